import { lazy, Suspense, type ComponentType } from 'react';
import { conditionOf } from '../core/actions';
import type { Pages } from '../core/paths';
import { applies } from '../core/record';
import type { Resource } from '../core/resource';
import { ExtensionContext, type Extension } from './extension';
import { ListScreen } from './list/ListScreen';
import { LoadingLines } from './widgets/Placeholder';

const RowPage = lazy(async () => ({ default: (await import('./RowPage')).RowPage }));

/** One of the pages that are generated from a manifest. */
export function screenOf(
  resource: Resource,
  page: keyof Pages | 'list',
  extension: Extension = {},
): ComponentType {
  const allows: Extension['allows'] = (right, row) =>
    applies({ when: conditionOf(resource, right) }, row) &&
    (extension.allows?.(right, row) ?? true);
  const narrowed = { ...extension, allows };
  return () => (
    <ExtensionContext value={narrowed}>
      {page === 'list' ? (
        <ListScreen resource={resource} />
      ) : (
        <Suspense fallback={<LoadingLines />}>
          <RowPage resource={resource} page={page} />
        </Suspense>
      )}
    </ExtensionContext>
  );
}
