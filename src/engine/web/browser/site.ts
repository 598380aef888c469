import { deploymentFor, REQUEST_TIMEOUT_MS, type Deployment } from '@/config';
import { CALLS, type Site } from '../../core/wire';
import { say } from '../i18n/say';

export interface CurrentSite {
  readonly deployment: Deployment;
  readonly publicKey: string;
}

let current: CurrentSite | undefined;

async function fetchSite(): Promise<Site> {
  try {
    const response = await fetch(new URL(CALLS.site, location.origin), {
      cache: 'no-cache',
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const { publicKey, deployments } = (await response.json()) as Site;
    return { publicKey, deployments: [...deployments] };
  } catch (cause) {
    const message = say([
      '无法读取站点配置，请检查网络后重试',
      'The site settings could not be read. Check the network and try again.',
    ]);
    throw new Error(message, { cause });
  }
}

/** For a script that could not be fetched. */
export function codeMissing(cause: unknown): never {
  const message = say([
    '页面未能加载，请检查网络后重试',
    'The page could not be loaded. Check the network and try again.',
  ]);
  throw new Error(message, { cause });
}

/** Picks the deployment by the browser's host name. Runs before anything else. */
export async function loadSite(): Promise<void> {
  const { publicKey, deployments } = await fetchSite();
  const host = location.hostname;
  const deployment = deploymentFor(host, deployments);
  if (!deployment) {
    throw new Error(
      say([
        `域名 ${host} 尚未配置站点，请联系管理员`,
        `No site is set up for ${host}. Contact the administrator.`,
      ]),
    );
  }
  current = { deployment, publicKey };
}

/** Whether the service worker has the page and its scripts. There is none over plain HTTP. */
export function startsOffline(): boolean {
  return Boolean((navigator.serviceWorker as ServiceWorkerContainer | undefined)?.controller);
}

/** For a start without the server. */
export function assumeSite(site: CurrentSite): void {
  current = site;
}

export function currentSite(): CurrentSite {
  if (!current) {
    throw new Error('The site was used before loadSite() finished.');
  }
  return current;
}

export function currentDeployment(): Deployment {
  return currentSite().deployment;
}

/** A path of the API, which need not be at the page's own origin. */
export function apiAddress(path: string): string {
  const base = currentDeployment().apiBase?.replace(/\/$/, '') ?? '';
  return new URL(base + path, location.origin).href;
}

/** The server gives paths below the API's base, and a bucket gives whole addresses. */
export function fullAddress(url: string): string {
  return url.startsWith('/') ? apiAddress(url) : url;
}

/** Home, and the addresses that usually lead there. */
const TOWARDS_HOME = /^\/($|login$|home\/)/;

/** Fetches the scripts of the admin, and Home's if it is next. The build lists them in the page. */
export function fetchAdminScripts(): void {
  const { content } = document.getElementById('admin-scripts') as HTMLTemplateElement;
  const wanted = TOWARDS_HOME.test(location.pathname) ? 'link' : 'link:not([data-home])';
  document.head.append(...content.querySelectorAll(wanted));
}
