// The service worker. It answers for the admin's page and scripts, and lets all else pass. Workbox's
// precache would delete the last version's scripts from under the windows that still run it.
import { API_PATH_PATTERN, FAMILIES_PATH } from '../../config/constants';

interface LastingEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends LastingEvent {
  readonly request: Request;
  readonly clientId: string;
  readonly resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript's own types for workers cannot be loaded beside those for pages. */
declare const self: {
  /** The build puts its files here. Those without a revision are named by their content. */
  readonly __WB_MANIFEST: readonly { readonly url: string; readonly revision: string | null }[];
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void>; matchAll(): Promise<{ readonly id: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
  addEventListener(type: string, listener: (event: LastingEvent) => void): void;
};

// oxlint-disable-next-line no-underscore-dangle -- The build looks for this name.
const BUILT = self.__WB_MANIFEST;
const FILES = BUILT.map(({ url }) => `/${url}`).filter((path) => path !== '/index.html');
const CACHE = `admin ${BUILT.map(({ revision }) => revision?.slice(0, 8) ?? '').join('')}`;
const PAGE = '/';
const PAGE_PATIENCE_MS = 10_000;

const API_PATH = new RegExp(API_PATH_PATTERN);
/** The families' pages, the wall, and any file. */
const OTHER_PAGE = new RegExp(`^${FAMILIES_PATH}(/|$)|\\.\\w+$`);

/** The windows that show one of those. */
const outsiders = new Set<string>();

/** The site last answered its page with a redirect, as it does once it has moved. */
let redirects = false;

/** Its headers follow the site's settings, which change between versions too. */
async function keepPage(cache: Cache): Promise<void> {
  const signal = AbortSignal.timeout(PAGE_PATIENCE_MS);
  const response = await fetch(PAGE, { cache: 'no-cache', redirect: 'manual', signal });
  redirects = response.type === 'opaqueredirect';
  const text = await response.clone().text();
  if (text.includes('"admin-scripts"') && !text.includes('rel="manifest"')) {
    // The site has gone back to a version with no worker, so none would ever replace this one.
    await self.registration.unregister();
  }
  if (!text.match(/\/assets\/[\w.-]+/g)?.every((path) => FILES.includes(path))) {
    throw new Error("The page is another version's, or a Wi-Fi network's own.");
  }
  await cache.put(PAGE, response);
}

async function keepFile(cache: Cache, path: string): Promise<void> {
  const response =
    (path.startsWith('/assets/') && (await caches.match(path))) || (await fetch(path));
  if (!response.ok || response.headers.get('Content-Type')?.includes('text/html')) {
    throw new Error(`${path} could not be fetched.`);
  }
  await cache.put(path, response);
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await keepPage(cache);
  await Promise.all(FILES.map((path) => keepFile(cache, path)));
}

/** Other versions go once no window can be running one, and none is about to take over. */
async function tidy({ resultingClientId }: FetchEvent): Promise<void> {
  const windows = await self.clients.matchAll();
  const names = await caches.keys();
  const { installing, waiting } = self.registration;
  if (windows.every(({ id }) => id === resultingClientId) && !installing && !waiting) {
    await Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  }
  await keepPage(await caches.open(CACHE));
}

async function answer(request: Request, path: string): Promise<Response> {
  const kept =
    (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ??
    (path !== PAGE && (await caches.match(path, { ignoreVary: true })));
  return kept || fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
// The only message is the user's word that this version may take over.
self.addEventListener('message', (event) => event.waitUntil(self.skipWaiting()));

self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin || API_PATH.test(pathname + search)) {
    return;
  }
  if (request.mode !== 'navigate') {
    const isOurs = pathname.startsWith('/assets/') || FILES.includes(pathname);
    if (isOurs && !outsiders.has(event.clientId)) {
      event.respondWith(answer(request, pathname));
    }
  } else if (OTHER_PAGE.test(pathname)) {
    outsiders.add(event.resultingClientId);
  } else {
    // With no network the kept page still opens, so that unsent work can be saved to a file.
    const kept = (): Promise<Response> => answer(request, PAGE);
    event.respondWith(redirects ? fetch(request).catch(kept) : kept());
    event.waitUntil(tidy(event).catch(() => undefined));
  }
});
