export const Code = {
  ok: 200,
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  /** Also the answer for a row outside the caller's scope. */
  notFound: 404,
  /** A stale version, a duplicate, or a row that is still in use. */
  conflict: 409,
  tooLarge: 413,
  tooMany: 429,
  permissionsChanged: 498,
  failed: 500,
  /** The database, the disk or the file storage is out of order. The call may be repeated. */
  unavailable: 503,
} as const;

export type Code = (typeof Code)[keyof typeof Code];

/** Every API call is answered with this, under HTTP 200. Any message is shown to the user. */
export interface Answer<Data = unknown> {
  readonly code: number;
  readonly message: string;
  readonly data: Data;
}

/** The `data` of a refusal. */
export interface RefusalData {
  /** A message for each field at fault. */
  readonly errors?: Readonly<Record<string, string>>;
  /** What the caller may decide, and then call again. Each call that asks has its own shape. */
  readonly question?: object;
  /** When a `requestId` comes again with other content: the answer that it got first. */
  readonly earlier?: unknown;
  /** With 401: the session only ran out of time, and the account may sign in again. */
  readonly lapsed?: boolean;
  /** On a stale write: the row's current version, and who made it when. */
  readonly stale?: {
    readonly version: number;
    readonly updatedBy: string;
    readonly updatedAt: string;
  };
}

/** By field: a number, money as a decimal string, or null when there is nothing to add up. */
export type Totals = Readonly<Record<string, number | string | null>>;

export interface Page<Item> {
  readonly list: Item[];
  readonly total: number;
  /** The manifest's `list.totals`, over all the rows that match. Not repeated after a cursor. */
  readonly totals?: Totals;
  /** For an export, or a call with a `cursor`: the cursor of the next page, or null on the last. */
  readonly next?: string | null;
}

export const FIRST_CURSOR = 'start';

/** What the `lookup` right shows of a row. */
export interface Option {
  readonly id: number;
  readonly name: string;
}
