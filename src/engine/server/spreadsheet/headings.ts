import { distinctCells, type SheetRow } from './sheet';

type Meaning<Column extends string> = Column | 'ignored';

/** The words for each column, the best first. `ignored` holds those known to mean something else. */
export type Synonyms<Column extends string> = Readonly<Record<Meaning<Column>, readonly string[]>>;

export interface Heading<Column extends string> {
  /** The column's place in the row. */
  readonly index: number;
  readonly text: string;
  /** Null when unknown. */
  readonly column: Meaning<Column> | null;
  /** Among headings for one column, the lowest is the best. */
  readonly rank: number;
}

/** Gives a row's headings. A row above may group them, as 家长 does over 姓名 and 电话. */
export type HeadingReader<Column extends string> = (
  row: SheetRow,
  above?: SheetRow,
) => Heading<Column>[];

const MAX_HEADING_LENGTH = 100;
const UNKNOWN = { column: null, rank: 0 };

/**
 * Spaces, marks, numbering and 信息 say nothing about what a column holds. An opening numeral
 * stays, or the values 二年级 and 3班 would pass for headings.
 */
function looseKeyOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\d+[.、]|(?<!^)[\d一二]|[^\p{L}\d]|信息|情况/gu, '');
}

/**
 * `mapping` is the user's word on some headings, by their text, and overrules the synonyms. Two
 * headings are the same if `keyOf` makes them so.
 */
export function headingReader<Column extends string>(
  synonyms: Synonyms<Column>,
  mapping: Readonly<Record<string, Meaning<Column>>> = {},
  keyOf: (text: string) => string = looseKeyOf,
): HeadingReader<Column> {
  const known = new Map(
    (Object.keys(synonyms) as Meaning<Column>[]).flatMap((column) =>
      synonyms[column].map((word, rank) => [keyOf(word), { column, rank }] as const),
    ),
  );
  const mapped = new Map(
    Object.entries(mapping).map(([text, column]) => [text, { column, rank: -1 }]),
  );
  // Brackets may say whose name it is, as in 姓名(家长), or only give a hint, as in 姓名(必填).
  const meaningOf = (text: string): Pick<Heading<Column>, 'column' | 'rank'> | undefined =>
    mapped.get(text) ?? known.get(keyOf(text)) ?? known.get(keyOf(text.replace(/[(（].*/s, '')));

  return (row, above) => {
    const groups = above && distinctCells(above).length > 1 ? above.cells : [];
    const width = Math.max(row.cells.length, groups.length);
    return Array.from({ length: width }).flatMap((_, index) => {
      const [group = '', own = ''] = [groups[index], row.cells[index]].map((cell) =>
        cell?.text.slice(0, MAX_HEADING_LENGTH),
      );
      const both = `${group} ${own}`.trim();
      // A cell with a colon is a form's caption, which only happens to stand above the column.
      const grouped = /^[^:：]+$/.test(group);
      const text = grouped && (!own || known.has(keyOf(both))) ? both : own;
      // A heading that is merged across columns belongs to the first of them.
      const continued = text === own && row.cells[index] === row.cells[index - 1];
      return text && !continued ? { index, text, ...(meaningOf(text) ?? UNKNOWN) } : [];
    });
  };
}
