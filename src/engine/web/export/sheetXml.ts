// The parts of a workbook with one sheet, as Office Open XML (ECMA-376) lays them out.
import { fitToCell } from '../../core/cellText';
import { MAIN_SCHEMA as MAIN, STYLE_SHEET, styleNumber, type StyleName } from './sheetStyles';

/**
 * Text is never read as a number or a formula, and empty text leaves the cell empty. Without a
 * style, `yyyy-mm-dd` and `yyyy-mm-dd hh:mm` are written as dates.
 */
type SheetValue = string | number;

export interface StyledCell {
  readonly value: SheetValue;
  readonly style: StyleName;
  /** The columns and rows that it is merged over. The cells it covers keep their places. */
  readonly across?: number;
  readonly down?: number;
}

export type SheetRow = readonly (SheetValue | StyledCell)[];

export const SHEET_PATH = 'xl/worksheets/sheet1.xml';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIP = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const WORKBOOK_TYPE = `${CONTENT}.sheet`;

const MAX_NAME_LENGTH = 31;
/** Spreadsheets disagree about earlier days. */
const FIRST_DAY = '1900-03-01';
const WIDTH = { min: 8, max: 50, padding: 3 };
/** In points. A merged cell does not grow to fit its text, so its row is given a height. */
const LINE_HEIGHT = { title: 32, other: 16 };
const MAX_ROW_HEIGHT = 409;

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
    'xl/styles.xml': STYLE_SHEET,
  }).map(([path, xml]) => [path, PROLOGUE + xml]);
}

/** A for 0, Z for 25, AA for 26. */
function columnLetters(index: number): string {
  const letter = String.fromCharCode(65 + (index % 26));
  return index < 26 ? letter : columnLetters(Math.floor(index / 26) - 1) + letter;
}

function styled(cell: SheetRow[number]): StyledCell {
  if (typeof cell === 'object') {
    return cell;
  }
  if (typeof cell === 'number' || cell === '') {
    return { value: cell, style: 'plain' };
  }
  const [, day = '', time] = /^(\d{4}-\d\d-\d\d)( ([01]\d|2[0-3]):[0-5]\d)?$/.exec(cell) ?? [];
  const isDated = day >= FIRST_DAY && new Date(day).getUTCDate() === Number(day.slice(8));
  return { value: cell, style: isDated ? (time ? 'moment' : 'date') : 'text' };
}

/** Days since 30 December 1899. The time is kept as it reads, since a cell has no time zone. */
function dayNumber(text: string): number {
  const time = Date.parse(`${text.slice(0, 10)}T${text.slice(11) || '00:00'}Z`);
  return (time - Date.UTC(1899, 11, 30)) / 86_400_000;
}

function cellXml({ value: given, style }: StyledCell, address: string): string {
  const value = style === 'date' || style === 'moment' ? dayNumber(String(given)) : given;
  const start = `<c r="${address}" s="${styleNumber(style)}"`;
  if (value === '') {
    return style === 'plain' ? '' : `${start}/>`;
  }
  return typeof value === 'number'
    ? `${start}><v>${value}</v></c>`
    : `${start} t="inlineStr"><is><t xml:space="preserve">${escape(fitToCell(value))}</t></is></c>`;
}

/** In digits, of which a Chinese character takes two. */
function textWidth(value: SheetValue): number {
  return String(value).replace(/\P{ASCII}/gu, '00').length + WIDTH.padding;
}

function rowHeight(cells: readonly StyledCell[], widths: readonly number[]): number {
  const heights = cells.map(({ value, style, across }, index) => {
    if (across === undefined) {
      return 0;
    }
    const room = widths.slice(index, index + across).reduce((sum, width) => sum + width);
    return Math.ceil(textWidth(value) / room) * LINE_HEIGHT[style === 'title' ? style : 'other'];
  });
  return Math.min(Math.max(0, ...heights), MAX_ROW_HEIGHT);
}

/** `number` counts from 1. */
export function rowXml(row: SheetRow, number: number, widths: readonly number[]): string {
  const cells = row.map(styled);
  const height = rowHeight(cells, widths);
  const xml = cells.map((cell, index) => cellXml(cell, `${columnLetters(index)}${number}`));
  return `<row r="${number}"${height ? ` ht="${height}" customHeight="1"` : ''}>${xml.join('')}</row>`;
}

/** The ranges, such as `B4:D4`, that the row's cells are merged over. */
export function mergedRanges(row: SheetRow, number: number): string[] {
  return row
    .map(styled)
    .flatMap(({ across = 1, down = 1 }, index) =>
      across * down > 1
        ? `${columnLetters(index)}${number}:${columnLetters(index + across - 1)}${number + down - 1}`
        : [],
    );
}

/** Wide enough for each cell of the sample that is not laid across columns. */
export function columnWidths(sample: readonly SheetRow[]): number[] {
  const widths: number[] = [];
  for (const row of sample) {
    row.map(styled).forEach(({ value, across }, index) => {
      const needed = across ? 0 : Math.min(textWidth(value), WIDTH.max);
      widths[index] = Math.max(widths[index] ?? WIDTH.min, needed);
    });
  }
  return widths;
}

/** The sheet up to its first row. The first `frozen` rows stay in view. */
export function sheetStart(widths: readonly number[], frozen: number, printed: boolean): string {
  const columns = widths.map(
    (width, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  return `${PROLOGUE}<worksheet xmlns="${MAIN}">
${printed ? '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>' : ''}
<sheetViews><sheetView workbookViewId="0">
<pane ySplit="${frozen}" topLeftCell="A${frozen + 1}" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>
<cols>${columns.join('')}</cols>
<sheetData>`;
}

/** A sheet that is `printed` fits the width of A4 on its side. */
export function sheetEnd(merges: readonly string[], printed: boolean): string {
  const ranges = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return `</sheetData>
${ranges && `<mergeCells count="${merges.length}">${ranges}</mergeCells>`}
${printed ? '<pageSetup paperSize="9" orientation="landscape" fitToHeight="0"/>' : ''}
</worksheet>`;
}
