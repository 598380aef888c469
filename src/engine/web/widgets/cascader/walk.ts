// Moving about a tree that is shown as columns. A path runs from a root to the highlighted node.
import type { RegionNode } from '../../../../config/regions';

export type Path = readonly RegionNode[];

/** The roots, then the children of each node on the path that has any. */
export function columnsOf(roots: Path, path: Path): Path[] {
  return [roots, ...path.map(({ children }) => children)].filter((column) => column.length > 0);
}

/** The path of every node, each before those of its children. */
export function allPaths(nodes: Path, above: Path = []): Path[] {
  return nodes.flatMap((node) => [[...above, node], ...allPaths(node.children, [...above, node])]);
}

/** The path down through the levels that offer no choice. */
export function onlyWay(nodes: Path): Path {
  const [node] = nodes;
  return node && nodes.length === 1 ? [node, ...onlyWay(node.children)] : [];
}

/** The item `step` places from `current`, going round at the ends. */
export function neighbour<Item>(
  items: readonly Item[],
  current: Item | undefined,
  step: 1 | -1,
): Item | undefined {
  const index = current === undefined ? -1 : items.indexOf(current);
  return items.at(index < 0 ? Math.min(step, 0) : (index + step) % items.length);
}

/** The path after an arrow key. */
export function moved(roots: Path, path: Path, key: string): Path {
  const above = path.slice(0, -1);
  const node = path.at(-1);
  if (key === 'ArrowLeft') {
    return above.length > 0 ? above : path;
  }
  if (key === 'ArrowRight') {
    return [...path, ...(node?.children ?? roots).slice(0, 1)];
  }
  const next = neighbour(above.at(-1)?.children ?? roots, node, key === 'ArrowUp' ? -1 : 1);
  return next ? [...above, next] : path;
}

/** A municipality, being its own city, is named once. */
export function nameOf(path: Path): string {
  return [...new Set(path.map(({ name }) => name))].join(' / ');
}
