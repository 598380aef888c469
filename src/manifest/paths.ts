import type { Resource } from './resource';

/** Paths below a resource's route. Where one has no `:id`, the id travels as `?id=`. */
export interface Pages {
  readonly create: string;
  readonly edit: string;
  readonly show: string;
}

export const DEFAULT_PAGES: Pages = { create: 'add', edit: 'edit/:id', show: 'detail/:id' };

/** The address of one of a resource's pages. With dialogs, every page is the list. */
export function pathTo(resource: Resource, page: keyof Pages | 'list', id?: number): string {
  if (page === 'list' || resource.pages === 'dialog') {
    return resource.route;
  }
  const path = `${resource.route}/${resource.pages[page]}`;
  if (id === undefined) {
    return path;
  }
  return path.includes(':id') ? path.replace(':id', String(id)) : `${path}?id=${id}`;
}
