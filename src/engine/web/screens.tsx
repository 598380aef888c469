import {
  Fragment,
  lazy,
  Suspense,
  use,
  useMemo,
  useState,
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

/** A screen whose scripts can be fetched before it is shown. */
export type Fetchable = ComponentType & { readonly fetchAhead?: () => Promise<unknown> };

/** Once fetched it does not suspend, after which React would hold it back for up to 300 ms. */
function fetchable(load: () => Promise<ComponentType>): Fetchable {
  let fetched: ComponentType | undefined;
  const fetchAhead = async (): Promise<ComponentType> => (fetched ??= await load());
  const Lazy = lazy(async () => ({ default: await fetchAhead() }));
  function FetchedScreen(): ReactElement {
    const [Shown] = useState(() => fetched ?? Lazy);
    return <Shown />;
  }
  return Object.assign(FetchedScreen, { fetchAhead });
}

/**
 * Gives a function that hands these extensions, as one, to a screen. They are fetched once, when
 * the first such screen opens.
 */
export function screenExtender(
  extensions: readonly (() => Promise<Extension>)[],
): (screen: ComponentType | { readonly load: ScreenLoader }) => Fetchable {
  let composed: Promise<Extension> | undefined;
  const fetchExtension = (): Promise<Extension> =>
    (composed ??= Promise.all(extensions.map((load) => load())).then(composeExtensions));
  const extended = (Shown: ComponentType, fetched?: Extension): ComponentType =>
    extensions.length === 0
      ? Shown
      : function ExtendedScreen(): ReactElement {
          const extension = fetched ?? use(fetchExtension());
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
      ? fetchable(async () => {
          const [module, extension] = await Promise.all([screen.load(), fetchExtension()]);
          return extended(module.default, extension);
        })
      : extended(screen);
}
