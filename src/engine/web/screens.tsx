import {
  Fragment,
  lazy,
  Suspense,
  use,
  useMemo,
  type ComponentType,
  type ReactElement,
} from 'react';
import { conditionForRight } from '../core/actions';
import type { Screen } from '../core/paths';
import { applies } from '../core/record';
import type { Resource } from '../core/resource';
import { composeExtensions, ExtensionContext, useExtension, type Extension } from './extension';
import type { ScreenLoader } from './feature';
import { ListScreen } from './list/ListScreen';
import { LoadingLines } from './widgets/Placeholder';

const RowPage = lazy(async () => ({ default: (await import('./rowFrames')).RowPage }));
const ListDialog = lazy(async () => ({ default: (await import('./rowFrames')).ListDialog }));

function generatedContent(resource: Resource, page: Screen): ReactElement {
  if (page === 'list') {
    return <ListScreen resource={resource} />;
  }
  return resource.pages === 'dialog' ? (
    <ListDialog resource={resource} page={page} />
  ) : (
    <Suspense fallback={<LoadingLines />}>
      <RowPage resource={resource} page={page} />
    </Suspense>
  );
}

/** A screen generated from a manifest. The features' extensions apply after `base`. */
export function generatedScreen(
  resource: Resource,
  page: Screen,
  base: Extension = {},
): ComponentType {
  const conditions: Extension = {
    allows: (right, row) => applies({ when: conditionForRight(resource, right) }, row),
  };
  return function GeneratedScreen(): ReactElement {
    const added = useExtension();
    const extension = useMemo(() => composeExtensions([conditions, base, added]), [added]);
    return (
      <ExtensionContext value={extension}>{generatedContent(resource, page)}</ExtensionContext>
    );
  };
}

/**
 * Gives a function that hands these extensions, as one, to a screen. They are fetched once, when
 * the first such screen opens.
 */
export function screenExtender(
  extensions: readonly (() => Promise<Extension>)[],
): (screen: ComponentType | { readonly load: ScreenLoader }) => ComponentType {
  let composed: Promise<Extension> | undefined;
  const fetchExtension = (): Promise<Extension> =>
    (composed ??= Promise.all(extensions.map((load) => load())).then(composeExtensions));
  const extended = (Shown: ComponentType): ComponentType =>
    extensions.length === 0
      ? Shown
      : function ExtendedScreen(): ReactElement {
          const extension = use(fetchExtension());
          const { Around = Fragment } = extension;
          return (
            <ExtensionContext value={extension}>
              <Around>
                <Shown />
              </Around>
            </ExtensionContext>
          );
        };
  return (screen) =>
    'load' in screen
      ? lazy(async () => {
          const [module] = await Promise.all([screen.load(), fetchExtension()]);
          return { default: extended(module.default) };
        })
      : extended(screen);
}
