// Printed lists often set two or three blocks of much the same columns side by side.
import { byColumn, exactKey, type Heading } from './headings';
import type { SheetRow } from './readSheets';

/** One list of a table. Most tables are a single block. */
export interface Block<Column extends string> {
  /** Its first place in a row, and the one after its last. */
  readonly from: number;
  readonly to: number;
  /** Each column's headings, the best first. Some may stand outside it, and serve every block. */
  readonly columns: ReadonlyMap<Column, readonly Heading<Column>[]>;
}

/** The row with only the block's own cells, in their places. */
export function within({ from, to }: Block<string>, row: SheetRow): SheetRow {
  return from === 0 && to === Infinity
    ? row
    : { ...row, cells: row.cells.slice(0, to).fill(undefined, 0, from) };
}

function sense<Column extends string>({ column, text }: Heading<Column>): string {
  return column && column !== 'ignored' ? column : exactKey(text);
}

/** Where in `headings` each block begins. A further key column may also be another person's name. */
function findStarts<Column extends string>(
  headings: readonly Heading<Column>[],
  key: Column,
): number[] {
  const senses = headings.map(sense);
  const keys = headings.flatMap(({ column }, at) => (column === key ? at : []));
  const [first = 0, ...later] = keys;
  /** How many of the headings before a key are those before the first, as 序号 often is. */
  const lead = (at: number, previous: number): number => {
    let count = 0;
    while (at - count - 1 > previous && senses[at - count - 1] === senses[first - count - 1]) {
      count += 1;
    }
    return count;
  };
  const starts = later.map((at, nth) => at - lead(at, keys[nth] ?? 0));
  const columnsIn = (from?: number, to?: number): Column[] =>
    [...byColumn(headings.slice(from, to)).keys()].filter((column) => column !== key);
  const firstStart = first - ((later[0] ?? 0) - (starts[0] ?? 0));
  const model = columnsIn(firstStart, starts[0]);
  const copies = starts.filter((start, nth) => {
    const own = columnsIn(start, starts[nth + 1]);
    const repeated = model.filter((column) => own.includes(column)).length;
    // Beside a bare name, a name with columns of its own is a guardian's or a contact's.
    return model.length > 0 ? repeated * 2 >= model.length : firstStart < first || !own.length;
  });
  return copies.length > 0 ? [firstStart, ...copies] : [];
}

/** What stands before the first block holds for all, and so does a `shared` column that comes once. */
export function findBlocks<Column extends string>(
  headings: readonly Heading<Column>[],
  key: Column,
  shared: readonly Column[] = [],
): Block<Column>[] {
  const starts = findStarts(headings, key);
  const all = byColumn(headings);
  if (starts.length === 0) {
    return [{ from: 0, to: Infinity, columns: all }];
  }
  const common = [
    ...byColumn(headings.slice(0, starts[0])),
    ...[...all].filter(([column, group]) => shared.includes(column) && group.length === 1),
  ];
  const edge = (nth: number): number =>
    nth < starts.length ? (headings[(starts[nth] ?? 0) - 1]?.index ?? -1) + 1 : Infinity;
  return starts.map((start, nth) => ({
    from: nth > 0 ? edge(nth) : 0,
    to: edge(nth + 1),
    columns: new Map([...common, ...byColumn(headings.slice(start, starts[nth + 1]))]),
  }));
}
