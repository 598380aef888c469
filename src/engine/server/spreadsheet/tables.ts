// From a sheet to its tables: where the headers are.
import { byColumn, distinctCells, type Heading, type HeadingReader } from './headings';
import type { Sheet, SheetRow } from './readSheets';

export interface Table<Column extends string> {
  /** The number of the header's last row. */
  readonly row: number;
  readonly headings: readonly Heading<Column>[];
  /** Down to the next header, footers and captions included. */
  readonly rows: SheetRow[];
}

interface Layout<Column extends string> {
  /** The rows above the first header: all of them, if there is none. */
  readonly titles: readonly SheetRow[];
  readonly tables: readonly Table<Column>[];
}

/** How far down a sheet a header is guessed at, when none is recognised. */
const GUESSED_ROWS = 20;

/** Headings hold no dates or long numbers. Testing that first spares most rows the look-up. */
function mayBeHeader({ cells }: SheetRow): boolean {
  return !cells.some((cell) => cell && /^\w?[\d./-]{8}|\d{7}/.test(cell.text));
}

/** The widest of the first rows, for the user to say what its headings mean. */
function guessHeader<Column extends string>(
  rows: readonly SheetRow[],
  readHeadings: HeadingReader<Column>,
): Layout<Column> {
  const [header] = rows
    .slice(0, GUESSED_ROWS)
    .filter(mayBeHeader)
    .map((row) => ({
      row,
      known: byColumn(readHeadings(row)).size,
      width: distinctCells(row).length,
    }))
    .filter(({ known, width }) => known > 0 || width > 1)
    .sort((one, other) => other.known - one.known || other.width - one.width);
  if (!header) {
    return { titles: rows, tables: [] };
  }
  const { row } = header;
  const at = rows.indexOf(row);
  const table = { row: row.number, headings: readHeadings(row), rows: rows.slice(at + 1) };
  return { titles: rows.slice(0, at), tables: [table] };
}

/**
 * Splits a sheet at each header: a row that names the `key` column and another. A header may take
 * two rows, and may come again further down.
 */
export function findTables<Column extends string>(
  { rows }: Sheet,
  readHeadings: HeadingReader<Column>,
  key: Column,
): Layout<Column> {
  const titles: SheetRow[] = [];
  const tables: Table<Column>[] = [];
  rows.forEach((row, at) => {
    const current = tables.at(-1);
    const above = rows[at - 1];
    const named = mayBeHeader(row) ? byColumn(readHeadings(row)) : new Set();
    const continues = current?.rows.length === 0;
    if (named.size < 2 || !(named.has(key) || continues)) {
      (current?.rows ?? titles).push(row);
      return;
    }
    if (continues) {
      tables.pop();
    }
    const groups = above && mayBeHeader(above) ? above : undefined;
    const grouped = readHeadings(row, groups);
    // 班主任 may stand above the only 姓名 as a form's caption, with the teacher's name beside it.
    const headings = named.has(key) && !byColumn(grouped).has(key) ? readHeadings(row) : grouped;
    tables.push({ row: row.number, headings, rows: [] });
  });
  return tables.length > 0 ? { titles, tables } : guessHeader(rows, readHeadings);
}
