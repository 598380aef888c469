// From a sheet to its tables: where the headers are, and which column each heading names.
import { groupedBy } from '@/config';
import type { Cell, Sheet, SheetRow } from './readSheets';

type Meaning<Column extends string> = Column | 'ignored';

/** The words for each column, the best first. `ignored` holds those known to mean something else. */
export type Synonyms<Column extends string> = Readonly<Record<Meaning<Column>, readonly string[]>>;

export interface Vocabulary<Column extends string> {
  readonly synonyms: Synonyms<Column>;
  /** What the user says that some headings mean, by their text. It overrules the synonyms. */
  readonly mapping?: Readonly<Record<string, Meaning<Column>>>;
  /** Headings that differ only in a number name different columns, and 电话 beats 电话(备用). */
  readonly exact?: boolean;
}

export interface Heading<Column extends string> {
  /** The column's place in the row. */
  readonly index: number;
  readonly text: string;
  /** Null when unknown. */
  readonly column: Meaning<Column> | null;
  /** Among headings for one column, the lowest is the best. */
  readonly rank: number;
}

/** Gives a row's headings. A row above may group them, as 联系人 does over 姓名 and 电话. */
type HeadingReader<Column extends string> = (row: SheetRow, above?: SheetRow) => Heading<Column>[];

const MAX_HEADING_LENGTH = 100;
const UNKNOWN = { column: null, rank: 0 };
const BRACKETED_RANK = 100;

/** A row's cells, a merged range counting once. */
export function distinctCells({ cells }: SheetRow): Cell[] {
  return [...new Set(cells)].filter((cell) => cell !== undefined);
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/**
 * Spaces, marks, numbering and 信息 say nothing about what a column holds. An opening numeral
 * stays, or values such as 二组 and 3组 would pass for the heading 组.
 */
function looseKey(text: string): string {
  return folded(text).replace(/^\d+[.、]|(?<!^)[\d一二]|[^\p{L}\d]|信息|情况/gu, '');
}

export function exactKey(text: string): string {
  return folded(text).replace(/^\d+[.、](?=\D)|[^\p{L}\d]/gu, '');
}

export function headingReader<Column extends string>(
  vocabulary: Vocabulary<Column>,
): HeadingReader<Column> {
  const { synonyms, mapping = {}, exact } = vocabulary;
  const toKey = exact ? exactKey : looseKey;
  const known = new Map(
    (Object.keys(synonyms) as Meaning<Column>[]).flatMap((column) =>
      synonyms[column].map((word, rank) => [toKey(word), { column, rank }] as const),
    ),
  );
  const mapped = new Map(
    Object.entries(mapping).map(([text, column]) => [text, { column, rank: -1 }]),
  );
  // Brackets may say whose name it is, as in 姓名(联系人), or only give a hint, as in 姓名(必填).
  const lookUp = (text: string): Pick<Heading<Column>, 'column' | 'rank'> | undefined =>
    mapped.get(text) ?? known.get(toKey(text)) ?? known.get(toKey(text.replace(/[(（].*/s, '')));

  return (row, above) => {
    const groups = above && distinctCells(above).length > 1 ? above.cells : [];
    const width = Math.max(row.cells.length, groups.length);
    return Array.from({ length: width }).flatMap((_, index) => {
      const [group = '', lower = ''] = [groups[index], row.cells[index]].map((cell) =>
        cell?.text.slice(0, MAX_HEADING_LENGTH),
      );
      const both = `${group} ${lower}`.trim();
      // A cell with a colon is a form's caption, which only happens to stand above the column.
      const grouped = /^[^:：]+$/.test(group);
      const text = grouped && (!lower || known.has(toKey(both))) ? both : lower;
      // A heading that is merged across columns belongs to the first of them.
      const continued = text === lower && row.cells[index] === row.cells[index - 1];
      if (!text || continued) {
        return [];
      }
      const { column, rank } = lookUp(text) ?? UNKNOWN;
      return {
        index,
        text,
        column,
        rank: rank + (exact && /[(（]/.test(text) ? BRACKETED_RANK : 0),
      };
    });
  };
}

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

/** The headings of each column, the best first. */
export function byColumn<Column extends string>(
  headings: readonly Heading<Column>[],
): Map<Column, Heading<Column>[]> {
  const known = headings.filter(({ column }) => column && column !== 'ignored');
  const ranked = known.sort((one, other) => one.rank - other.rank);
  return groupedBy(ranked, ({ column }) => column as Column);
}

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
    tables.push({ row: row.number, headings: readHeadings(row, groups), rows: [] });
  });
  return tables.length > 0 ? { titles, tables } : guessHeader(rows, readHeadings);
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
