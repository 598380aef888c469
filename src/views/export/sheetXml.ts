// The parts of a workbook with one sheet, as Office Open XML (ECMA-376) lays them out.

/** Text is never read as a number or a formula. Empty text leaves the cell empty. */
export type SheetValue = string | number;
export type SheetRow = readonly SheetValue[];

export const SHEET_PATH = 'xl/worksheets/sheet1.xml';
export const SHEET_END = '</sheetData></worksheet>';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONSHIP = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const WORKBOOK_TYPE = `${CONTENT}.sheet`;

const MAX_NAME_LENGTH = 31;
const WIDTH = { min: 8, max: 50, padding: 3 };

/** Places in `cellXfs` below. Number format 49 is "Text", which also holds when a cell is edited. */
const STYLE = { text: 1, heading: 2 };

const STYLES = `<styleSheet xmlns="${MAIN}">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="3">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE8EEF7"/></patternFill></fill>
</fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3">
<xf xfId="0"/>
<xf xfId="0" numFmtId="49" applyNumberFormat="1"/>
<xf xfId="0" numFmtId="49" fontId="1" fillId="2" applyNumberFormat="1" applyFont="1" applyFill="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** What XML cannot hold is written `_x0008_`, so text that looks like that needs escaping too. */
function escape(text: string): string {
  return text
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(
      /(?![\t\n])[\p{Cc}\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4}_)/gu,
      (mark) => `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    );
}

function relationships(targets: Readonly<Record<string, string>>): string {
  const links = Object.entries(targets).map(
    ([type, target]) =>
      `<Relationship Id="${type}" Type="${RELATIONSHIP}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

/** Every part but the sheet, with its path. */
export function frameParts(title: string): [path: string, xml: string][] {
  const name = title.replace(/[\\/?*[\]:']/g, ' ').slice(0, MAX_NAME_LENGTH);
  return Object.entries({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${CONTENT}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="${CONTENT}.styles+xml"/>
<Override PartName="/${SHEET_PATH}" ContentType="${CONTENT}.worksheet+xml"/>
</Types>`,
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIP}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="${escape(name)}" sheetId="1" r:id="worksheet"/></sheets>
</workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      styles: 'styles.xml',
    }),
    'xl/styles.xml': STYLES,
  }).map(([path, xml]) => [path, PROLOGUE + xml]);
}

/** A for 0, Z for 25, AA for 26. */
function columnLetters(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetters(Math.floor(index / 26) - 1) + letter;
}

/** `number` counts from 1, and the first row is the heading. */
export function rowXml(row: SheetRow, number: number): string {
  const style = number === 1 ? STYLE.heading : STYLE.text;
  const cells = row.map((value, index) => {
    if (value === '') {
      return '';
    }
    const address = `${columnLetters(index)}${number}`;
    return typeof value === 'number'
      ? `<c r="${address}"><v>${value}</v></c>`
      : `<c r="${address}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escape(value)}</t></is></c>`;
  });
  return `<row r="${number}">${cells.join('')}</row>`;
}

/** In digits, of which a Chinese character takes two. */
function widthOf(value: SheetValue = ''): number {
  const width = String(value).replace(/\P{ASCII}/gu, '00').length + WIDTH.padding;
  return Math.min(Math.max(width, WIDTH.min), WIDTH.max);
}

/** The sheet up to its frozen heading row, with columns wide enough for the sample. */
export function sheetStart(headings: readonly string[], sample: readonly SheetRow[]): string {
  const columns = headings.map((heading, index) => {
    const width = Math.max(widthOf(heading), ...sample.map((row) => widthOf(row[index])));
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  return `${PROLOGUE}<worksheet xmlns="${MAIN}">
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<cols>${columns.join('')}</cols>
<sheetData>${rowXml(headings, 1)}`;
}
