import { Box } from '@mui/material';
import { useEffect, useState, type ReactNode } from 'react';
import { reactRouterProvider, RouterProviderContext, type RouterProvider } from 'react-admin';
import { useLocation } from 'react-router';
import { useSession } from '@/authProvider/session';
import { useSettings } from '@/engine/web/browser/settings';
import { currentDeployment } from '@/engine/web/browser/site';
import { NotificationBridge } from '@/engine/web/feedback/NotificationBridge';
import { useSay } from '@/engine/web/i18n/say';
import { AfterPage } from '@/engine/web/widgets/Placeholder';
import { Header } from './header/Header';
import { PageBoundary } from './PageBoundary';
import { permittedPlace, RouteGuard } from './RouteGuard';
import type { Place } from './routes/table';
import { Sidebar, useSidebar } from './sidebar/Sidebar';
import { useTabs } from './tabs/store';
import { TabPane } from './tabs/TabPane';
import { TAB_STRIP_HEIGHT, TabStrip } from './tabs/TabStrip';
import { LeaveGuard, useReloadWarning } from './tabs/unsavedWork';

/** A page outside the frame. It has no tab, so it cannot call `useTab`. */
function BarePage({ place: { page, params } }: { readonly place: Place }): ReactNode {
  const [router] = useState(() => ({
    ...reactRouterProvider,
    useParams: (() => params) as RouterProvider['useParams'],
  }));
  return (
    <RouterProviderContext value={router}>
      <PageBoundary>
        <page.component />
      </PageBoundary>
    </RouterProviderContext>
  );
}

function useDocumentTitle(place: Place | undefined): void {
  const say = useSay();
  const { dynamicTitle } = useSettings();
  const labels = [...(dynamicTitle && place ? [place.page.label] : []), currentDeployment().title];
  const title = labels.map((label) => say(label)).join(' - ');
  useEffect(() => {
    document.title = title;
  }, [title]);
}

function Panes(): ReactNode {
  const { all, activeKey } = useTabs();
  return all
    .filter(({ mounted }) => mounted)
    .map((tab) => <TabPane key={tab.id} tab={tab} active={tab.key === activeKey} />);
}

/** The sidebar, title bar and tabs. A bare page hides them without unmounting any tab. */
export function Frame(): ReactNode {
  const { tagsView } = useSettings();
  const location = useLocation();
  const place = permittedPlace(useSession().viewer, location);
  const sidebar = useSidebar();
  const bare = place?.page.bare;
  useDocumentTitle(place);
  useReloadWarning();
  return (
    <>
      <NotificationBridge />
      <Box sx={{ display: bare ? 'none' : 'flex', height: '100dvh' }}>
        <Sidebar state={sidebar} page={place?.page} />
        <Box sx={{ flex: 1, minWidth: 0, display: 'flex', flexDirection: 'column' }}>
          <Header sidebar={sidebar} page={place?.page} />
          <Box component="main" sx={{ flex: 1, minHeight: 0, display: 'flex', flexFlow: 'column' }}>
            {tagsView && (
              <div style={{ flex: 'none', height: TAB_STRIP_HEIGHT }}>
                <AfterPage>
                  <TabStrip />
                </AfterPage>
              </div>
            )}
            <LeaveGuard singlePage={!tagsView} />
            <RouteGuard />
            <Panes />
          </Box>
        </Box>
      </Box>
      {bare && <BarePage key={place.key} place={place} />}
    </>
  );
}
