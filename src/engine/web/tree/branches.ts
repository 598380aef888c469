// The order and the ancestry of a tree's rows.
import { groupedBy, MAX_PAGE_SIZE } from '@/config';
import { isId } from '../../core/parse';
import type { Row } from '../../core/resource';

export interface Branch {
  readonly row: Row;
  /** 0 for a row whose parent is not listed: it has none, or the search or the scope leaves it out. */
  readonly depth: number;
  readonly hasChildren: boolean;
}

/** Each row followed by those under it. Rows of one parent keep their order. */
export function inTreeOrder(rows: readonly Row[], parent: string): Branch[] {
  const under = groupedBy(rows, (row) => row[parent]);
  const listed = new Set<unknown>(rows.map(({ id }) => id));
  const roots = rows.filter((row) => !listed.has(row[parent]));
  const branches = new Map<number, Branch>();
  // Rows that were moved between the reading of two pages can seem to form a loop, with no root.
  const waiting = [...roots, ...rows].reverse().map((row) => ({ row, depth: 0 }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { row, depth } = next;
    if (!branches.has(row.id)) {
      const children = under.get(row.id) ?? [];
      branches.set(row.id, { row, depth, hasChildren: children.length > 0 });
      children.toReversed().forEach((child) => waiting.push({ row: child, depth: depth + 1 }));
    }
  }
  return [...branches.values()];
}

/** Leaves out what lies under the folded rows. */
export function unfolded(branches: readonly Branch[], folded: ReadonlySet<number>): Branch[] {
  let foldedAt = Infinity;
  return branches.filter(({ row, depth }) => {
    if (depth > foldedAt) {
      return false;
    }
    foldedAt = folded.has(row.id) ? depth : Infinity;
    return true;
  });
}

/** The rows, and those above them that `read` can give, by id. It is asked a level at a time. */
export async function withAncestors(
  rows: readonly Row[],
  parent: string,
  read: (ids: number[]) => Promise<Row[]>,
): Promise<Map<unknown, Row | undefined>> {
  const known = new Map<unknown, Row | undefined>(rows.map((row) => [row.id, row]));
  for (let level = rows; level.length > 0;) {
    const parents = new Set(level.map((row) => row[parent]).filter(isId));
    const missing = [...parents].filter((id) => !known.has(id));
    const found: Row[] = [];
    for (let from = 0; from < missing.length; from += MAX_PAGE_SIZE) {
      found.push(...(await read(missing.slice(from, from + MAX_PAGE_SIZE))));
    }
    missing.forEach((id) => known.set(id, undefined));
    found.forEach((row) => known.set(row.id, row));
    level = found;
  }
  return known;
}

/** The names above a row, from the top. Of those outside the scope, it knows only the nearest. */
export function namesAbove(
  row: Row,
  parent: string,
  known: ReadonlyMap<unknown, Row | undefined>,
): string[] {
  const chain = new Set([row]);
  // A set's loop also visits what is added meanwhile, once.
  for (const each of chain) {
    chain.add(known.get(each[parent]) ?? each);
  }
  return [...chain].flatMap(({ names }) => names[parent] ?? []).reverse();
}
