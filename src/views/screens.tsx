import { lazy, Suspense, type ComponentType } from 'react';
import type { Pages } from '../manifest/paths';
import type { Resource } from '../manifest/resource';
import { LoadingLines } from '../widgets/Placeholder';
import { ExtensionContext, type Extension } from './extension';
import { ListScreen } from './list/ListScreen';

const RowPage = lazy(async () => ({ default: (await import('./RowPage')).RowPage }));

/** One of the pages that are generated from a manifest. */
export function screenOf(
  resource: Resource,
  page: keyof Pages | 'list',
  extension: Extension = {},
): ComponentType {
  return () => (
    <ExtensionContext value={extension}>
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
