import { isEmpty } from './parse';
import type { Resource, Row, Values } from './resource';

/** Paths below a resource's route. Where one has no `:id`, the id travels as `?id=`. */
export interface Pages {
  readonly create: string;
  readonly edit: string;
  readonly show: string;
}

export type Screen = keyof Pages | 'list';

/** The right that each screen needs. react-admin's actions have the screens' names. */
export const SCREEN_RIGHTS = {
  list: 'read',
  create: 'create',
  edit: 'update',
  show: 'read',
} as const;

export const DEFAULT_PAGES: Pages = { create: 'add', edit: 'edit/:id', show: 'detail/:id' };

const PARAMETER = /:(\w+)/g;

export function parametersOf(pattern: string): string[] {
  return [...pattern.matchAll(PARAMETER)].map(([, name = '']) => name);
}

function fill(pattern: string, values: Values): string {
  return pattern.replace(PARAMETER, (_, name: string) => encodeURIComponent(String(values[name])));
}

/** The pattern with each `:field` filled from the row; nothing if the row lacks one. */
export function filledPath(pattern: string, row: Values): string | undefined {
  return parametersOf(pattern).some((name) => isEmpty(row[name])) ? undefined : fill(pattern, row);
}

/**
 * The address of one of a resource's pages, with each `:field` filled from `row`, for which an id
 * alone may do. Without a row it is the route's pattern.
 */
export function pathTo(resource: Resource, page: Screen, row?: Values | number): string {
  if (page === 'list') {
    return resource.route;
  }
  const pages = resource.pages === 'dialog' ? DEFAULT_PAGES : resource.pages;
  const pattern = `${resource.route}/${pages[page]}`;
  if (row === undefined) {
    return pattern;
  }
  const values = typeof row === 'number' ? { id: row } : row;
  const path = fill(pattern, values);
  return page === 'create' || pattern.includes(':id') ? path : `${path}?id=${String(values.id)}`;
}

/** The query parameter that says what a new row starts from. No field can have this name. */
export const SEED = 'start-from';

/** A row to copy, a parent in a tree, or a day. Only an id or a date ever stands in the address. */
export function seedQuery(kind: 'copy' | 'parent' | 'day', subject: number | string): string {
  return `?${SEED}=${kind}_${subject}`;
}

export function copyPath(resource: Resource, row: Row): string {
  return pathTo(resource, 'create', row) + seedQuery('copy', row.id);
}
