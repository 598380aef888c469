import { currentDeployment } from '@/engine/web/browser/site';
import { PARENT_PAGES } from '../calls';

export { PARENT_PAGES };

/** The whole address of a page, as a phone outside the staff's network must open it. */
export function publicLink(path: string): string {
  return (currentDeployment().publicUrl ?? location.origin) + path;
}

export function parentLink(token: string): string {
  return publicLink(PARENT_PAGES.byToken.replace(':id', token));
}

/** The number or token that the open page's address ends in. */
export function keyInAddress(): string {
  const key = location.pathname.split('/').findLast(Boolean) ?? '';
  // A document's number may hold brackets or a slash, which an address escapes.
  return key.replace(/%2[89f]/gi, (escaped) => decodeURIComponent(escaped));
}
