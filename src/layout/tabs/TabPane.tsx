import Box from '@mui/material/Box';
import { QueryClientProvider } from '@tanstack/react-query';
import { memoryStore, RouterProviderContext, StoreContextProvider } from 'ra-core';
import { memo, Suspense, useMemo, useState, type ReactNode } from 'react';
import { useNavigate, type NavigateFunction } from 'react-router';
import { useTabQueries } from '../../dataProvider/queryCache';
import { useSay } from '../../engine/web/i18n/say';
import { TabContext, useTab, type TabHandle } from '../../engine/web/useTab';
import { Boundary, OverlayBoundary } from '../../engine/web/widgets/Boundary';
import { Failure } from '../Failure';
import { Pending } from '../Pending';
import { closeDialog, closeTabs } from './actions';
import { Portals } from './Portals';
import { changeTab, currentTabs, renewTab, type Tab } from './store';
import { AddressedPage, tabRouter } from './tabRouter';
import { useRowAsSubject } from './useRowAsSubject';

function handleOf({ id, page }: Tab, navigate: NavigateFunction): Omit<TabHandle, 'active'> {
  const hold = (count: number): void => changeTab(id, ({ holds }) => ({ holds: holds + count }));
  return {
    routeName: page.name,
    close(options) {
      const own = currentTabs().all.filter((tab) => tab.id === id);
      void closeTabs(own, navigate, options);
    },
    closeDialog: () => closeDialog(id, navigate),
    holdWork() {
      hold(1);
      return () => hold(-1);
    },
    setSubject: (subject) => changeTab(id, () => ({ subject })),
  };
}

interface Props {
  readonly tab: Tab;
  readonly active: boolean;
}

/** Gives a page its own location, list state and cache, as if it were the only one open. */
function TabScope({ tab, active, children }: Props & { readonly children: ReactNode }): ReactNode {
  const navigate = useNavigate();
  const [own] = useState(() => ({
    router: tabRouter(tab.id, navigate),
    store: memoryStore(),
    handle: handleOf(tab, navigate),
  }));
  const handle = useMemo(() => ({ ...own.handle, active }), [own, active]);
  const queries = useTabQueries(active);
  useRowAsSubject(tab.page, queries, handle);
  return (
    <TabContext value={handle}>
      <RouterProviderContext value={own.router}>
        <StoreContextProvider value={own.store}>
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
              <Boundary fallback={<Failure onRetry={() => renewTab(tab.id)} />}>
                <Suspense fallback={<Pending />}>
                  <Box sx={{ p: { xs: 1.5, md: 2 } }}>
                    <AddressedPage page={page} params={params} location={pageLocation} />
                  </Box>
                </Suspense>
                <TabDialog tab={tab} />
              </Boundary>
            </Portals>
          </TabScope>
        )}
      </Box>
    </Box>
  );
});
