import type { Fields } from './fields';
import { defineResource, type Resource } from './resource';
import type { Grant } from './viewer';

type Manifest<F extends Fields> = Parameters<typeof defineResource<F>>[0];

type LogManifest<F extends Fields> = Pick<
  Manifest<F>,
  'name' | 'label' | 'route' | 'api' | 'fields' | 'title' | 'list'
> & { readonly read: readonly Grant[] };

/**
 * Declares a log: entries that the server appends to a table of its own, each with its time in `at`.
 * It gets a list, filters, export and detail. No call exists that could write to it.
 */
export function defineLog<F extends Fields>({ read, ...manifest }: LogManifest<F>): Resource<F> {
  return defineResource({
    ...manifest,
    log: true,
    pages: 'dialog',
    menu: { icon: 'log', label: manifest.label },
    access: { read, scope: {} },
    list: { ...manifest.list, order: '-at' } as Manifest<F>['list'],
  });
}
