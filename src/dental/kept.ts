// What the server and a device agree on about the visits that the device keeps.

/** A kept visit goes this long after its end. */
export const KEPT_DAYS = 7;

/** A visit that starts within this many days can be fetched ahead. */
export const COMING_DAYS = 7;

interface KeptState {
  readonly id: number;
  readonly version: number;
  readonly caseIds: readonly number[];
  /** The sum of those children's versions, which any change to one raises. */
  readonly revision: number;
}

export function revisionOf(children: readonly { readonly version?: number }[]): number {
  return children.reduce((sum, { version = 0 }) => sum + version, 0);
}

export interface KeptStates {
  /** Those asked about that are still the user's, with their children who are not erased. */
  readonly kept: readonly KeptState[];
  /** What the user is soon to work on. */
  readonly coming: readonly number[];
}
