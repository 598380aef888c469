import { compact } from '../../core/formats';
import type { Heading, HeadingReader } from './headings';
import { distinctCells, type Cell, type Sheet, type SheetRow } from './sheet';

export interface Table<Column extends string> {
  /** The number of the header's last row. */
  readonly row: number;
  readonly headings: readonly Heading<Column>[];
  /** Down to the next header, footers and captions included. */
  readonly rows: SheetRow[];
}

export interface Layout<Column extends string> {
  /** The rows above the first header: all of them, if there is none. */
  readonly titles: readonly SheetRow[];
  readonly tables: readonly Table<Column>[];
}

/** Past the titles, a header that needs guessing is not worth looking for. */
const GUESSED_ROWS = 20;

const FOOTER_WORDS = new RegExp(
  '^([合总共小]计|总人数|人数|[男女]生|备注|说明|填[表报写]|制表|审核|班主任|负责人|以下空白|total)' +
    '|^共?\\d+[人名]|^(?=.{4}).*(名单|名册|登记表|盖章|签[字名]|第\\d+页)|^[^:]{1,12}:|^\\d[.、].{8}',
  'i',
);

/** Whether a cell reads like a total, a signature or a note. */
export function isFooter(text: string): boolean {
  return FOOTER_WORDS.test(compact(text).slice(0, 100));
}

function columnsIn<Column extends string>(headings: readonly Heading<Column>[]): Set<string> {
  return new Set(headings.flatMap(({ column }) => (column && column !== 'ignored' ? column : [])));
}

/** Headings hold no dates or long numbers, and testing that first spares most rows the look-up. */
function isWordy({ cells }: SheetRow): boolean {
  return !cells.some((cell) => cell && /^\w?[\d./-]{8}/.test(cell.text));
}

/** The widest of the first rows, for the user to say what its headings mean. */
function guessHeader<Column extends string>(
  rows: readonly SheetRow[],
  headingsOf: HeadingReader<Column>,
): Layout<Column> {
  const [header] = rows
    .slice(0, GUESSED_ROWS)
    .filter(isWordy)
    .map((row) => ({
      row,
      known: columnsIn(headingsOf(row)).size,
      width: distinctCells(row).length,
    }))
    .filter(({ known, width }) => known > 0 || width > 1)
    .sort((one, other) => other.known - one.known || other.width - one.width);
  if (!header) {
    return { titles: rows, tables: [] };
  }
  const { row } = header;
  const at = rows.indexOf(row);
  const table = { row: row.number, headings: headingsOf(row), rows: rows.slice(at + 1) };
  return { titles: rows.slice(0, at), tables: [table] };
}

/**
 * Splits a sheet at each header: a row that names the `key` column and another. A header may take
 * two rows, and may come again further down.
 */
export function findTables<Column extends string>(
  { rows }: Sheet,
  headingsOf: HeadingReader<Column>,
  key: Column,
): Layout<Column> {
  const titles: SheetRow[] = [];
  const tables: Table<Column>[] = [];
  rows.forEach((row, at) => {
    const current = tables.at(-1);
    const above = rows[at - 1];
    const named = isWordy(row) ? columnsIn(headingsOf(row)) : new Set();
    const continues = current?.rows.length === 0;
    if (named.size < 2 || !(named.has(key) || continues)) {
      (current?.rows ?? titles).push(row);
      return;
    }
    if (continues) {
      tables.pop();
    }
    const groups = above && isWordy(above) ? above : undefined;
    tables.push({ row: row.number, headings: headingsOf(row, groups), rows: [] });
  });
  return tables.length > 0 ? { titles, tables } : guessHeader(rows, headingsOf);
}

/** Printed lists often set two or three copies of the same columns side by side. */
export function sideBySide<Column extends string>(
  headings: readonly Heading<Column>[],
): Heading<Column>[][] {
  const width = headings.findIndex(({ text }, at) => at > 1 && text === headings[0]?.text);
  if (width < 0 || headings.some(({ text }, at) => text !== headings[at % width]?.text)) {
    return [[...headings]];
  }
  return Array.from({ length: Math.ceil(headings.length / width) }, (_, copy) =>
    headings.slice(copy * width, (copy + 1) * width),
  );
}

/** For each heading of the column, the best first, the row's cell. */
export function cellsUnder<Column extends string>(
  headings: readonly Heading<Column>[],
  column: Column,
): (row: SheetRow) => (Cell | undefined)[] {
  const found = headings
    .filter((heading) => heading.column === column)
    .sort((one, other) => one.rank - other.rank);
  return ({ cells }) => found.map(({ index }) => cells[index]);
}
