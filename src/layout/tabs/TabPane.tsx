import { Box, useTheme } from '@mui/material';
import DefaultPropsProvider from '@mui/material/DefaultPropsProvider';
import { QueryClientProvider, type QueryClient } from '@tanstack/react-query';
import { memo, useEffect, useMemo, useState, type ReactNode } from 'react';
import { RouterProviderContext, StoreContextProvider } from 'react-admin';
import { useNavigate, type NavigateFunction } from 'react-router';
import { useTabQueries } from '@/dataProvider/queryCache';
import type { Row } from '@/engine/core/resource';
import { useSay } from '@/engine/web/i18n/say';
import type { Page } from '@/engine/web/page';
import { TabContext, useTab, type TabHandle } from '@/engine/web/useTab';
import { OverlayBoundary } from '@/engine/web/widgets/Boundary';
import { PageBoundary } from '../PageBoundary';
import { closeDialog, closeTabs } from './actions';
import {
  changeTab,
  currentTabs,
  forgetInTabs,
  holdTab,
  isUnsaved,
  renewTab,
  type Tab,
} from './store';
import { AddressedPage, tabRouter } from './tabRouter';
import { tabStore } from './views';

interface PortalsProps {
  readonly container: HTMLElement;
  readonly children: ReactNode;
}

/** Dialogs, menus and poppers mount inside the tab rather than the body, and so hide with it. */
function Portals({ container, children }: PortalsProps): ReactNode {
  const { components = {} } = useTheme();
  const defaults = useMemo(() => {
    // The provider replaces the theme's defaults rather than adding to them.
    const themed = Object.entries(components as Record<string, { defaultProps?: object }>).map(
      ([name, { defaultProps }]) => [name, defaultProps] as const,
    );
    return {
      ...Object.fromEntries(themed),
      MuiModal: { container },
      MuiPopover: { container },
      MuiPopper: { container },
    };
  }, [components, container]);
  return <DefaultPropsProvider value={defaults}>{children}</DefaultPropsProvider>;
}

/** Names an edit or detail tab after the row that its screen fetches, generated or hand-built. */
function useRowAsSubject(page: Page, client: QueryClient, { setSubject }: TabHandle): void {
  const owner = page.right?.resource;
  // A hidden list is left out: it caches each row as a `getOne`, which would rename its tab.
  const resource = page.hidden && page.path !== owner?.route ? owner?.name : undefined;
  useEffect(
    () =>
      client.getQueryCache().subscribe(({ type, query }) => {
        const [name, method] = query.queryKey as unknown[];
        const row = query.state.data as Row | undefined;
        if (type === 'updated' && name === resource && method === 'getOne' && row) {
          setSubject(row.displayName);
        }
      }),
    [client, resource, setSubject],
  );
}

function tabHandle({ id, page }: Tab, navigate: NavigateFunction): Omit<TabHandle, 'active'> {
  return {
    id,
    routeName: page.name,
    close(options) {
      const closing = currentTabs().all.filter((tab) => tab.id === id);
      void closeTabs(closing, navigate, options);
    },
    closeDialog: () => closeDialog(id, navigate),
    holdWork: () => holdTab(id),
    setSubject: (subject) => changeTab(id, () => ({ subject })),
    forget: (names, sparingSelf) => forgetInTabs(names, sparingSelf ? id : undefined),
  };
}

interface Props {
  readonly tab: Tab;
  readonly active: boolean;
}

/** Gives a page its own location, list state and cache, as if it were the only one open. */
function TabScope({ tab, active, children }: Props & { readonly children: ReactNode }): ReactNode {
  const navigate = useNavigate();
  const [scope] = useState(() => ({
    router: tabRouter(tab.id, navigate),
    store: tabStore(tab.id),
    handle: tabHandle(tab, navigate),
  }));
  const handle = useMemo(() => ({ ...scope.handle, active }), [scope, active]);
  const queries = useTabQueries(active ? tab.location : undefined, isUnsaved(tab));
  useRowAsSubject(tab.page, queries, handle);
  return (
    <TabContext value={handle}>
      <RouterProviderContext value={scope.router}>
        <StoreContextProvider value={scope.store}>
          <QueryClientProvider client={queries}>{children}</QueryClientProvider>
        </StoreContextProvider>
      </RouterProviderContext>
    </TabContext>
  );
}

function TabDialog({ tab: { dialog, location } }: Pick<Props, 'tab'>): ReactNode {
  const { closeDialog: close } = useTab();
  return (
    dialog && (
      <OverlayBoundary key={location.pathname} onClose={close}>
        <AddressedPage {...dialog} location={location} />
      </OverlayBoundary>
    )
  );
}

/** A tab's page. It stays mounted while hidden, and so keeps its state and scroll position. */
export const TabPane = memo(function TabPane({ tab, active }: Props): ReactNode {
  const say = useSay();
  const [container, setContainer] = useState<HTMLElement | null>(null);
  const { page, params, pageLocation } = tab;
  return (
    <Box
      ref={setContainer}
      role="tabpanel"
      aria-label={say(page.label)}
      hidden={!active}
      sx={{ flex: 1, minHeight: 0 }}
    >
      <Box sx={{ height: '100%', overflow: 'auto', position: 'relative' }}>
        {container && (
          <TabScope tab={tab} active={active}>
            <Portals container={container}>
              <PageBoundary onRetry={() => renewTab(tab.id)}>
                <Box sx={{ p: { xs: 1.5, md: 2 } }}>
                  <AddressedPage page={page} params={params} location={pageLocation} />
                </Box>

                <TabDialog tab={tab} />
              </PageBoundary>
            </Portals>
          </TabScope>
        )}
      </Box>
    </Box>
  );
});
