export function idsOf(rows: readonly { readonly id: number }[]): number[] {
  return rows.map(({ id }) => id);
}

export function pick<Row, Name extends keyof Row>(row: Row, ...names: Name[]): Pick<Row, Name> {
  const picked = {} as Pick<Row, Name>;
  for (const name of names) {
    picked[name] = row[name];
  }
  return picked;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) {
      group.push(item);
    } else {
      groups.set(key, [item]);
    }
  }
  return groups;
}

interface Branch {
  readonly id: number;
  readonly parentId: number | null;
}

/** The rows that have no parent as nodes, each with those under it, in the order given. */
export function buildTree<Row extends Branch, Node>(
  rows: readonly Row[],
  toNode: (row: Row, children: Node[]) => Node,
): Node[] {
  const byParent = groupedBy(rows, ({ parentId }) => parentId);
  const nodesUnder = (parentId: number | null): Node[] =>
    (byParent.get(parentId) ?? []).map((row) => toNode(row, nodesUnder(row.id)));
  return nodesUnder(null);
}

/** Caches `work`'s result for each object, which must never change. */
export function remembered<Key extends object, Value>(
  work: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) {
      known.set(key, work(key));
    }
    return known.get(key) as Value;
  };
}
