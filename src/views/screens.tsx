import { lazy, Suspense, type ComponentType } from 'react';
import type { Pages } from '../manifest/paths';
import type { Resource } from '../manifest/resource';
import { LoadingLines } from '../widgets/Placeholder';
import { ListScreen } from './list/ListScreen';

const RowPage = lazy(async () => ({ default: (await import('./RowPage')).RowPage }));

export interface Screens extends Partial<Record<keyof Pages, ComponentType>> {
  readonly list: ComponentType;
}

/** The pages generated from a manifest. One whose pages are dialogs has only its list. */
export function screensOf(resource: Resource): Screens {
  const list: ComponentType = () => <ListScreen resource={resource} />;
  if (resource.pages === 'dialog') {
    return { list };
  }
  const screen =
    (page: keyof Pages): ComponentType =>
    () => (
      <Suspense fallback={<LoadingLines />}>
        <RowPage resource={resource} page={page} />
      </Suspense>
    );
  return { list, create: screen('create'), edit: screen('edit'), show: screen('show') };
}
