import CssBaseline from '@mui/material/CssBaseline';
import { ThemeProvider } from '@mui/material/styles';
import { CoreAdmin, Resource } from 'ra-core';
import { useMemo, useState, type ReactNode } from 'react';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { authProvider } from '../authProvider';
import { currentSession } from '../authProvider/session';
import { useSettings } from '../browser/settings';
import { inLanguage, type Language } from '../config/label';
import { dataProvider } from '../dataProvider';
import { startQueue } from '../dataProvider/queue';
import { useI18nProvider } from '../i18n/i18nProvider';
import { resources } from '../resources';
import { Failure } from './Failure';
import { Frame } from './Frame';
import { restoreTabs } from './tabs/memory';
import { newQueryClient } from './tabs/useTabQueries';
import { themeFor } from './theme/theme';

/**
 * These give react-admin each resource's definition. The frame routes by the route table instead
 * of by them, since several pages stay mounted at once.
 */
function definitionsIn(language: Language): ReactNode[] {
  return resources.all.map(({ name, label }) => (
    <Resource
      key={name}
      name={name}
      options={{ label: inLanguage(label, language) }}
      recordRepresentation="displayName"
    />
  ));
}

/** For what lies outside the tabs: the frame's dialogs and bare pages. */
const queryClient = newQueryClient();

function Admin(): ReactNode {
  const { theme: colour, language, size: chosenSize } = useSettings();
  // A new size takes effect at the reload that follows its choice.
  const [size] = useState(chosenSize);
  const theme = useMemo(
    () => themeFor({ theme: colour, size, language }),
    [colour, size, language],
  );
  const definitions = useMemo(() => definitionsIn(language), [language]);
  const i18nProvider = useI18nProvider();
  return (
    <ThemeProvider theme={theme}>
      <CssBaseline />
      <CoreAdmin
        authProvider={authProvider}
        dataProvider={dataProvider}
        i18nProvider={i18nProvider}
        queryClient={queryClient}
        layout={Frame}
        error={() => <Failure />}
        disableTelemetry
      >
        {definitions}
      </CoreAdmin>
    </ThemeProvider>
  );
}

// This module loads once, when the session is ready.
restoreTabs();
startQueue(currentSession().user.id);
const router = createBrowserRouter([{ path: '*', Component: Admin }]);

/** Everything a signed-in user sees. */
export function App(): ReactNode {
  // Without transitions, the tab strip and the page it points at change in the same paint.
  return <RouterProvider router={router} useTransitions={false} />;
}
