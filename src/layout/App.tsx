import { CssBaseline } from '@mui/material';
import { useMemo, useState, type ReactNode } from 'react';
import { AdminContext } from 'react-admin';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { authProvider } from '@/authProvider';
import { keepsVisits } from '@/authProvider/offline';
import { currentSession } from '@/authProvider/session';
import { dataProvider } from '@/dataProvider';
import { newQueryClient } from '@/dataProvider/queryCache';
import { useSettings } from '@/engine/web/browser/settings';
import { startsOffline } from '@/engine/web/browser/site';
import { SelectorsContext } from '@/engine/web/feature';
import { useI18nProvider } from '@/engine/web/i18n/i18nProvider';
import { Boundary } from '@/engine/web/widgets/Boundary';
import { features } from './features';
import { Frame } from './Frame';
import { registerWorker } from './installed/register';
import { Failure } from './PageBoundary';
import { followAddress } from './RouteGuard';
import { BASENAME, ResourceDefinitions } from './routes/resourceRoutes';
import { pages } from './routes/table';
import { resumeWork } from './tabs/resume';
import { activeTab, restoreTabs } from './tabs/store';
import { themeFor } from './theme/theme';

/** For what lies outside the tabs: the frame's dialogs and bare pages. */
const queryClient = newQueryClient();

const WORKER_DELAY_MS = 2000;

const selectors = Object.fromEntries(
  features.flatMap((feature) => Object.entries(feature.selectors ?? {})),
);

/** react-admin's providers without its layout, which shows one page at a time and so cannot keep tabs. */
function Admin(): ReactNode {
  const { theme: colour, language, size: chosenSize } = useSettings();
  // A new size takes effect at the reload that follows its choice.
  const [size] = useState(chosenSize);
  const theme = useMemo(
    () => themeFor({ theme: colour, size, language }),
    [colour, size, language],
  );
  const i18nProvider = useI18nProvider();
  return (
    <AdminContext
      basename={BASENAME}
      theme={theme}
      authProvider={authProvider}
      dataProvider={dataProvider}
      i18nProvider={i18nProvider}
      queryClient={queryClient}
    >
      <CssBaseline />
      <Boundary fallback={<Failure />}>
        <SelectorsContext value={selectors}>
          <ResourceDefinitions>
            <Frame />
          </ResourceDefinitions>
        </SelectorsContext>
      </Boundary>
    </AdminContext>
  );
}

/** For the login page. Imported from there, its shared modules would split off into more scripts. */
export async function pruneLocked(): Promise<void> {
  await (await import('@/features/home/web/keptKinds')).pruneKept();
}

/** Has the worker hand over the first pages' scripts while the frame is being drawn. */
function fetchFirstPages(): void {
  for (const page of [activeTab()?.page, ...pages.filter(({ opensKept }) => opensKept)]) {
    // The page reports a failure when it is shown.
    page?.component.fetchAhead?.().catch(() => undefined);
  }
}

/** Everything a signed-in user sees. Call it once, when the session is ready. */
export function startAdmin(): ReactNode {
  const { user, viewer } = currentSession();
  restoreTabs();
  resumeWork();
  for (const { onStart } of features) {
    onStart?.(user.id);
  }
  if (import.meta.env.PROD) {
    // Its downloads wait for the first page's. Home tells a user with kept visits if it fails.
    setTimeout(() => void registerWorker().catch(() => undefined), WORKER_DELAY_MS);
  }
  const router = createBrowserRouter([{ path: '*', Component: Admin }]);
  // Opens the first tab now, or the frame would be drawn once empty and then again with its page.
  followAddress(viewer, router.state.location);
  if (startsOffline() && keepsVisits()) {
    fetchFirstPages();
  }
  // Without transitions, the tab strip and the page it points at change in the same paint.
  return <RouterProvider router={router} useTransitions={false} />;
}
