import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { isFoundIn, isPlace, isWithin, plainText, type RegionNode } from '@/config';
import { CALLS } from '../../../core/wire';
import { useApi } from '../../api/providers';

/** The nodes from a root of the region tree down to one region. */
export type Path = readonly RegionNode[];

/** The roots, then the children of each node on the path that has any. */
function openColumns(roots: Path, path: Path): Path[] {
  return [roots, ...path.map(({ children }) => children)].filter((column) => column.length > 0);
}

/** The path of every node, each before those of its children. */
function allPaths(nodes: Path, above: Path = []): Path[] {
  return nodes.flatMap((node) => [[...above, node], ...allPaths(node.children, [...above, node])]);
}

/** The path down through the levels that offer no choice. */
function forcedPath(nodes: Path): Path {
  const [node] = nodes;
  return node && nodes.length === 1 ? [node, ...forcedPath(node.children)] : [];
}

/** The item `step` places from `current`, going round at the ends. */
function neighbour<Item>(
  items: readonly Item[],
  current: Item | undefined,
  step: 1 | -1,
): Item | undefined {
  const index = current === undefined ? -1 : items.indexOf(current);
  return items.at(index < 0 ? Math.min(step, 0) : (index + step) % items.length);
}

/** The path after an arrow key. */
function moved(roots: Path, path: Path, key: string): Path {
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
export function fullName(path: Path): string {
  return [...new Set(path.map(({ name }) => name))].join(' / ');
}

const MAX_MATCHES = 50;

export interface CascadeOptions {
  readonly value: string | null;
  readonly onChange: (code: string | null) => void;
  /** The user's territory, within which the choice must lie. Null is the whole country. */
  readonly root: string | null;
  /** A whole province or city will do. */
  readonly anyLevel?: boolean;
  /** What the value is called, if that is known without the regions. */
  readonly name?: string;
  /** For a narrow box that finds records: names the last region only, and offers retired ones. */
  readonly filtering?: boolean;
}

export interface Cascade {
  readonly status: 'pending' | 'error' | 'success';
  readonly name: string;
  /** One column of matches while searching; otherwise one for each open level. */
  readonly columns: readonly (readonly Path[])[];
  readonly highlighted: Path;
  readonly move: (arrowKey: string) => void;
  /** Acts on a click or on Enter, and says whether that finished the choice. */
  readonly pick: (path: Path, by: 'pointer' | 'keyboard') => boolean;
  readonly forget: () => void;
}

/** Without retired regions, but for the user's own territory. */
function offered(nodes: Path, root: string | null): Path {
  return nodes
    .filter(({ code, retired }) => !retired || (root !== null && isWithin(root, code)))
    .map((node) => ({ ...node, children: offered(node.children, root) }));
}

/** The state of a cascader. The regions load when it opens, or when a name is needed. */
export function useCascade(options: CascadeOptions, open: boolean, search: string): Cascade {
  const { value, onChange, root, anyLevel, name, filtering } = options;
  const api = useApi();
  const { data, status, refetch } = useQuery({
    queryKey: ['regions', root],
    queryFn: () =>
      api.call<Path>('GET', CALLS.areaTree, {
        query: { retired: true, country: root === null || undefined },
        quiet: true,
      }),
    enabled: value !== null && name === undefined,
    staleTime: Infinity,
  });
  // A super admin may have changed the regions since it was last open.
  useEffect(() => void (open && refetch({ cancelRefetch: false })), [open, refetch]);
  const roots = useMemo(
    () => (filtering ? (data ?? []) : offered(data ?? [], root)),
    [data, filtering, root],
  );
  const paths = useMemo(() => allPaths(roots), [roots]);
  const isValue = (path: Path): boolean => path.at(-1)?.code === value;
  const chosen = paths.find(isValue);
  const named = chosen ?? (value ? allPaths(data ?? []).find(isValue) : undefined);
  const chosenName = named ? fullName(named.slice(filtering ? -1 : 0)) : name;
  const [visited, visit] = useState<Path>();

  const canChoose = (path: Path): boolean => {
    const node = path.at(-1);
    return !!node && isWithin(node.code, root) && (anyLevel || isPlace(node));
  };
  const words = plainText(search).split(/[\s/]+/);
  const isMatch = (path: Path): boolean =>
    canChoose(path) && words.every((word) => isFoundIn(fullName(path), word));
  const matches = search ? paths.filter(isMatch).slice(0, MAX_MATCHES) : undefined;
  const highlighted = matches
    ? (matches.find((path) => path === visited) ?? matches[0] ?? [])
    : (visited ?? chosen ?? forcedPath(roots));

  return {
    status: data ? 'success' : status,
    name: value === null ? '' : (chosenName ?? ''),
    columns: matches
      ? [matches].filter(({ length }) => length > 0)
      : openColumns(roots, highlighted).map((nodes, level) =>
          nodes.map((node) => [...highlighted.slice(0, level), node]),
        ),
    highlighted,
    move: (key) =>
      visit(
        matches
          ? neighbour(matches, highlighted, key === 'ArrowUp' ? -1 : 1)
          : moved(roots, highlighted, key),
      ),
    pick(path, by) {
      const node = path.at(-1);
      if (node && canChoose(path)) {
        onChange(node.code);
        // A click on a city chooses it and still shows its districts.
        if (matches || by === 'keyboard' || node.children.length === 0) {
          return true;
        }
      }
      visit(by === 'keyboard' ? moved(roots, path, 'ArrowRight') : path);
      return false;
    },
    forget: () => visit(undefined),
  };
}
