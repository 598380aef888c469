// The browsers that the pages run in. This file runs before the polyfills, so it uses none of them.
import { OLDEST_BROWSERS } from '@/config';

/** What `polyfills.ts` adds. A browser that has all of these never fetches it. */
export const POLYFILLED: readonly string[] = [
  'AbortSignal.any',
  'AbortSignal.timeout',
  'AbortSignal.prototype.throwIfAborted',
  'Array.prototype.at',
  'Array.prototype.findLast',
  'Array.prototype.findLastIndex',
  'Array.prototype.toReversed',
  'Array.prototype.toSorted',
  'Array.prototype.toSpliced',
  'Array.prototype.with',
  'Object.hasOwn',
  'String.prototype.at',
];

function isMissing(path: string): boolean {
  const step = (owner: unknown, name: string): unknown => Reflect.get(Object(owner), name);
  return path.split('.').reduce(step, window) === undefined;
}

export async function fillGaps(): Promise<void> {
  if (POLYFILLED.some(isMissing)) {
    (await import('./polyfills')).polyfillSignals();
  }
}

/** Together, these came with Chrome 109, Safari 16.4 and Firefox 121. */
const ADMIN_STYLES = '(width: 1lh) and selector(:has(a))';

/**
 * Removes the page's notice that the browser is too old, or else leaves only that. The page's own
 * styles have already shown it to a browser that is too old even for parents.
 */
export function admitBrowser(audience: keyof typeof OLDEST_BROWSERS): boolean {
  const notice = document.getElementById('outdated') as HTMLElement;
  const chrome = Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1] ?? Infinity);
  const admitted =
    getComputedStyle(notice).display === 'none' &&
    chrome >= OLDEST_BROWSERS[audience].chrome &&
    (audience === 'parents' || CSS.supports(ADMIN_STYLES));
  notice.style.display = 'block';
  (admitted ? notice : document.getElementById('root'))?.remove();
  return admitted;
}
