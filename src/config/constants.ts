export const REQUEST_TIMEOUT_MS = 300_000;
export const SECRET_LENGTH = 8;
export const MAX_BODY_BYTES = 1024 * 1024;

export const PAGE_SIZES = [5, 10, 20, 30, 40, 50] as const;
export const DEFAULT_PAGE_SIZE = 10;
export const DICTIONARY_PAGE_SIZE = 99;
export const MAX_PAGE_SIZE = 500;
export const MAX_PAGE = 1_000_000;
/** Ids and versions are PostgreSQL `integer`s. */
export const MAX_INTEGER = 2_147_483_647;

export const PASSWORD_LENGTH = { min: 4, max: 64 } as const;
export const DECIMALS = { default: 2, max: 10 } as const;
/** How long a draft waits for its user to sign in again. Long enough for a weekend. */
export const DRAFT_DAYS = 3;
export const SEARCH_DELAY_MS = 200;
export const TIME_ZONE = 'Asia/Shanghai';
export const UTC_OFFSET = '+08:00';

/** For date inputs. Without a maximum, the browser's year takes six digits. */
export const MAX_DATE = '9999-12-31';

/** `strict` serves sites under 等保. The server's operator chooses. */
export const PASSWORD_POLICIES = ['standard', 'strict'] as const;

export type PasswordPolicy = (typeof PASSWORD_POLICIES)[number];

export const STRICT = { minLength: 8, kinds: 3, lifeDays: 90, idleMinutes: 30 } as const;

/** Why a password must be changed before anything else. */
export type PasswordDue = 'oneTime' | 'weak' | 'expired';

/** The paths that are the server's and never a page. A proxy must pass them all on. */
export const API_PATH_PATTERN = '^/(api/|(user|doctor|skills|healthz|deployments\\.json)(\\?|$))';

/** Windows 7 ends at Chrome 109, and WeChat on an older Android phone has Chrome 86. */
export const OLDEST_BROWSERS = {
  admin: { chrome: 109, ios: 16.4 },
  parents: { chrome: 86, ios: 14 },
} as const;

/** Below this are the pages for families and teachers, which need no login. */
export const FAMILIES_PATH = '/xtskqyy';
