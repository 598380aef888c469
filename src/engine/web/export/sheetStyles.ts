// How cells look. A style's number is its place in `STYLES`.

export const MAIN_SCHEMA = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';

/** Below 164 the formats are built in. `text` also holds when the cell is edited. */
const FORMAT = {
  general: 0,
  decimal: 2,
  whole: 3,
  percent: 10,
  text: 49,
  missed: 164,
  date: 165,
  moment: 166,
};
const FONT = { plain: 0, bold: 1, title: 2, alarmed: 3 };
const SHADED = 2;

interface Style {
  readonly format: keyof typeof FORMAT;
  readonly font?: keyof typeof FONT;
  readonly shaded?: boolean;
  readonly boxed?: boolean;
  readonly align?: 'left' | 'center' | 'right';
}

const boxed = { boxed: true, align: 'right' } as const;
const total = { ...boxed, font: 'bold', shaded: true } as const;

const STYLES = {
  plain: { format: 'general' },
  text: { format: 'text' },
  date: { format: 'date' },
  moment: { format: 'moment' },
  heading: { format: 'text', font: 'bold', shaded: true },
  // The rest are for a table that is printed.
  title: { format: 'text', font: 'title', align: 'center' },
  // Excel shows a long text in the `text` format as a row of # signs.
  note: { format: 'general', align: 'left' },
  header: { ...total, format: 'text', align: 'center' },
  name: { ...boxed, format: 'text', align: 'left' },
  whole: { ...boxed, format: 'whole' },
  decimal: { ...boxed, format: 'decimal' },
  percent: { ...boxed, format: 'percent' },
  missed: { ...boxed, format: 'missed', font: 'alarmed' },
  nameTotal: { ...total, format: 'text', align: 'left' },
  wholeTotal: { ...total, format: 'whole' },
  decimalTotal: { ...total, format: 'decimal' },
  percentTotal: { ...total, format: 'percent' },
  missedTotal: { ...total, format: 'missed', font: 'alarmed' },
} as const satisfies Record<string, Style>;

export type StyleName = keyof typeof STYLES;

const NAMES = Object.keys(STYLES);

export function styleNumber(name: StyleName): number {
  return NAMES.indexOf(name);
}

function styleXml({ format, font = 'plain', shaded, boxed: bordered, align }: Style): string {
  const alignment = align
    ? `<alignment horizontal="${align}" vertical="center" wrapText="1"/>`
    : '';
  return `<xf xfId="0" numFmtId="${FORMAT[format]}" fontId="${FONT[font]}" fillId="${shaded ? SHADED : 0}" borderId="${bordered ? 1 : 0}" applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">${alignment}</xf>`;
}

const BOX = ['left', 'right', 'top', 'bottom'].map((side) => `<${side} style="thin"/>`).join('');

export const STYLE_SHEET = `<styleSheet xmlns="${MAIN_SCHEMA}">
<numFmts count="3">
<numFmt numFmtId="${FORMAT.missed}" formatCode="&quot;▼&quot;0.00%"/>
<numFmt numFmtId="${FORMAT.date}" formatCode="yyyy-mm-dd"/>
<numFmt numFmtId="${FORMAT.moment}" formatCode="yyyy-mm-dd hh:mm"/>
</numFmts>
<fonts count="4">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="16"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><color rgb="FFC9252D"/><name val="Calibri"/></font>
</fonts>
<fills count="3">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE8EEF7"/></patternFill></fill>
</fills>
<borders count="2"><border/><border>${BOX}</border></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="${NAMES.length}">${Object.values(STYLES).map(styleXml).join('')}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;
