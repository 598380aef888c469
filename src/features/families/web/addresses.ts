export const PARENT_PAGES = {
  byIdCard: '/xtskqyy/diagnose/:idCard',
  byToken: '/xtskqyy/diagnose/detail/:id',
} as const;

/** The whole address that a QR code holds. */
export function parentLink(token: string): string {
  return location.origin + PARENT_PAGES.byToken.replace(':id', token);
}

/** The ID number or token that the open page's address ends in. */
export function keyInAddress(): string {
  return location.pathname.split('/').findLast(Boolean) ?? '';
}
