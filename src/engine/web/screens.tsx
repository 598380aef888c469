import { lazy, Suspense, useMemo, type ComponentType, type ReactElement } from 'react';
import { conditionOf } from '../core/actions';
import type { Screen } from '../core/paths';
import { applies } from '../core/record';
import type { Resource } from '../core/resource';
import { composeExtensions, ExtensionContext, useExtension, type Extension } from './extension';
import type { ScreenLoader } from './feature';
import { ListScreen } from './list/ListScreen';
import { LoadingLines } from './widgets/Placeholder';

const RowPage = lazy(async () => ({ default: (await import('./RowPage')).RowPage }));

/** A screen generated from a manifest. The features' extensions apply after `base`. */
export function generatedScreen(
  resource: Resource,
  page: Screen,
  base: Extension = {},
): ComponentType {
  const conditions: Extension = {
    allows: (right, row) => applies({ when: conditionOf(resource, right) }, row),
  };
  return function GeneratedScreen(): ReactElement {
    const added = useExtension();
    const extension = useMemo(() => composeExtensions([conditions, base, added]), [added]);
    return (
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
  };
}

/** Hands a screen its extensions as one. They are fetched when it first opens, along with it. */
export function extendedScreen(
  screen: ComponentType | { readonly load: ScreenLoader },
  extensions: readonly (() => Promise<Extension>)[],
): ComponentType {
  if (extensions.length === 0) {
    return 'load' in screen ? lazy(screen.load) : screen;
  }
  return lazy(async () => {
    const [{ default: Shown }, ...loaded] = await Promise.all([
      'load' in screen ? screen.load() : { default: screen },
      ...extensions.map((load) => load()),
    ]);
    const extension = composeExtensions(loaded);
    return {
      default: () => (
        <ExtensionContext value={extension}>
          <Shown />
        </ExtensionContext>
      ),
    };
  });
}
