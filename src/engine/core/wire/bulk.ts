// A bulk action takes two calls at `{api}/bulk/{action}`. GET counts the rows that match, and names
// those that it applies to. POST then works through just those, a batch at a time.

export const MAX_BULK_ROWS = 10_000;
export const MAX_BULK_BATCH = 500;

/** A row as the user was shown it. One that has changed since is left alone. */
export interface SeenRow {
  readonly id: number;
  readonly version: number;
}

interface Skipped<Text = string> {
  readonly reason: Text;
  readonly count: number;
  /** Of the first few. */
  readonly names: readonly string[];
}

export interface BulkCount<Text = string> {
  readonly rows: readonly SeenRow[];
  /** Of the first few. */
  readonly names: readonly string[];
  readonly skipped: readonly Skipped<Text>[];
}

export interface RefusedRow<Text = string> {
  readonly id: number;
  /** Null for a row that is gone, or out of scope. */
  readonly name: string | null;
  readonly reason: Text;
}

export interface BulkOutcome<Text = string> {
  /** How many of the batch's rows were dealt with, from its start. The rest are to be sent again. */
  readonly taken: number;
  /** Those of them that were left as they were. */
  readonly refused: readonly RefusedRow<Text>[];
}
