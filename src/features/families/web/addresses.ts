export const PARENT_PAGES = {
  byIdCard: '/xtskqyy/diagnose/:idCard',
  byToken: '/xtskqyy/diagnose/detail/:id',
} as const;

/** The whole address that a QR code holds. */
export function parentLink(token: string): string {
  return location.origin + PARENT_PAGES.byToken.replace(':id', token);
}

/** The number or token that the open page's address ends in. */
export function keyInAddress(): string {
  const key = location.pathname.split('/').findLast(Boolean) ?? '';
  // A document's number may hold brackets or a slash, which an address escapes.
  return key.replace(/%2[89f]/gi, (escaped) => decodeURIComponent(escaped));
}
