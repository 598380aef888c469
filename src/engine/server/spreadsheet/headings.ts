// Which column each heading of a header names, and whose it is.
import { groupedBy } from '@/config';
import type { Cell, SheetRow } from './readSheets';
import { memoised } from './values';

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
  /** What it is instead if it goes with the column before it, as 电话 may with 班主任. */
  readonly ofNeighbour?: Heading<Column>;
  /** A phone's heading that does not say whose it is, where a list may hold another person's. */
  readonly unowned?: boolean;
}

/** Gives a row's headings. A row above may group them, as 联系人 does over 姓名 and 电话. */
export type HeadingReader<Column extends string> = (
  row: SheetRow,
  above?: SheetRow,
) => Heading<Column>[];

const MAX_HEADING_LENGTH = 100;
const NAME = /\s*(姓名|名字|name)\d*$/i;
export const PHONE = /电话|手机|联系|phone|mobile/i;
const UNKNOWN = { column: null, rank: 0 };
const BRACKETED_RANK = 100;

/** A row's cells, a merged range counting once. */
export function distinctCells({ cells }: SheetRow): Cell[] {
  return [...new Set(cells)].filter((cell) => cell !== undefined);
}

const clipped = (cell: Cell | undefined): string => cell?.text.slice(0, MAX_HEADING_LENGTH) ?? '';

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
    known.get(toKey(text)) ?? known.get(toKey(text.replace(/[(（].*/s, '')));

  const isKnown = (owner: string, text: string): boolean => known.has(toKey(`${owner} ${text}`));

  const mayBeOthers = memoised(
    (text): boolean =>
      synonyms.ignored.some(
        (owner) => known.get(toKey(owner + text.replace(/[(（].*/s, '')))?.column === 'ignored',
      ) && !(/[(（]/.test(text) && known.has(toKey(text))),
  );

  /** A group that is not merged reaches as far as the headings below it make sense with it. */
  const groupsOver = (row: SheetRow, above: SheetRow): string[] => {
    const isAlone = distinctCells(above).length === 1;
    let open = { group: '', below: new Set<string>() };
    return Array.from({ length: Math.max(row.cells.length, above.cells.length) }, (_, index) => {
      const [cell, lower] = [above.cells[index], clipped(row.cells[index])];
      // A form's caption only happens to stand above the column. It has a colon, or a value beside it.
      const [next, nextLower] = [above.cells[index + 1], row.cells[index + 1]];
      const hasValue =
        next && nextLower && ![cell, nextLower].includes(next) && cell !== above.cells[index - 1]
          ? !isKnown(clipped(next), clipped(nextLower))
          : false;
      const written = /[:：]/.test(cell?.text ?? '') || (lower && hasValue) ? '' : clipped(cell);
      const group = cell ? written : open.below.has(lower) ? '' : open.group;
      const fits = lower ? group !== '' && isKnown(group, lower) : Boolean(cell) && !isAlone;
      if (cell || !fits) {
        const reaches = fits && lower && cell !== above.cells[index - 1];
        open = { group: reaches ? group : '', below: new Set() };
      }
      open.below.add(lower);
      // A title across the whole table is no group.
      return fits && !(isAlone && above.cells[0] && above.cells[1]) ? group : '';
    });
  };

  const heading = (index: number, text: string, lower = text): Heading<Column> => {
    const { column, rank } = mapped.get(text) ?? mapped.get(lower) ?? lookUp(text) ?? UNKNOWN;
    const unowned = rank >= 0 && column !== null && PHONE.test(text) && mayBeOthers(text);
    const hinted = exact && /[(（]/.test(text);
    return { index, text, column, rank: rank + (hinted ? BRACKETED_RANK : 0), unowned };
  };

  return (row, above) => {
    const groups = above ? groupsOver(row, above) : [];
    let owner = '';
    return Array.from({ length: Math.max(row.cells.length, groups.length) }).flatMap((_, index) => {
      const lower = clipped(row.cells[index]);
      const text = `${groups[index] ?? ''} ${lower}`.trim();
      // A heading that is merged across columns belongs to the first of them.
      if (!text || (text === lower && row.cells[index] === row.cells[index - 1])) {
        return [];
      }
      const own = heading(index, text, lower);
      const bare = text.replace(/[(（].*/s, '');
      const isName = NAME.test(bare);
      if (owner && !isName && isKnown(owner, bare)) {
        return { ...own, ofNeighbour: heading(index, `${owner} ${bare}`, text) };
      }
      owner = own.column === 'ignored' ? bare.replace(NAME, '') : '';
      return own;
    });
  };
}

/** The headings of each column, the best first. */
export function byColumn<Column extends string>(
  headings: readonly Heading<Column>[],
): Map<Column, Heading<Column>[]> {
  const known = headings.filter(({ column }) => column && column !== 'ignored');
  const ranked = known.sort((one, other) => one.rank - other.rank);
  return groupedBy(ranked, ({ column }) => column as Column);
}
