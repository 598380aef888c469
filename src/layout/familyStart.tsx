// The entry of the families' pages. They are built apart from the admin, with Preact in React's place.
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { LOGIN_PATH } from '@/authProvider/addresses';
import { preloadCiphers } from '@/dataProvider/request';
import { applySettingsToDocument } from '@/engine/web/browser/settings';
import { codeMissing, loadSite } from '@/engine/web/browser/site';
import { admitBrowser, fillGaps } from '@/engine/web/browser/support';
import { FeedbackHost } from '@/engine/web/feedback/FeedbackHost';
import { FAMILY_PAGES } from './familyPages';
import { StartFailure } from './StartFailure';

const opened = FAMILY_PAGES.find(({ path }) =>
  new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}/?$`).test(location.pathname),
);

function show(page: ReactNode): void {
  const root = document.getElementById('root') as HTMLElement;
  root.textContent = '';
  createRoot(root).render(
    <>
      {page}
      <FeedbackHost />
    </>,
  );
}

async function start({ load }: (typeof FAMILY_PAGES)[number]): Promise<void> {
  preloadCiphers();
  await fillGaps().catch(codeMissing);
  const [Page] = await Promise.all([load().catch(codeMissing), loadSite()]);
  show(<Page />);
}

if (!opened) {
  location.replace(LOGIN_PATH);
} else if (admitBrowser('parents')) {
  applySettingsToDocument();
  start(opened).catch((error: Error) => show(<StartFailure reason={error.message} />));
}
