// What the logs and a record's history carry.
import type { Choice, Label, Role } from '@/config';

/** A log's `total` counts no further than this past the start of the page. */
export const COUNT_AHEAD = 10_000;

/** One field, or one part of a `data` field, in words. */
export interface Change {
  readonly label: Label;
  /** Null is empty. Both are left out where the trail says only that it changed. */
  readonly from?: Label | null;
  readonly to?: Label | null;
}

/** What one entry of the audit trail tells. */
export interface Story {
  readonly deed: Choice;
  readonly changes: readonly Change[];
  /** Why there is no name or no values, where one would expect them. */
  readonly note?: Label;
}

/** What tells a person in a log from their namesakes. All is null for the system and for parents. */
export interface Who {
  readonly role: Role | null;
  /** Its name. */
  readonly hospital: string | null;
  /** Masked. */
  readonly phone: string | null;
}

/** One step of a record's history, from `GET {api}/:id/changes`. */
export interface Step extends Who {
  readonly id: number;
  /** ISO 8601. */
  readonly at: string;
  readonly actor: string;
  readonly story: Story;
}

/** From `GET {api}/:id/steps`. Its story holds only what was answered. */
export interface WorkflowStep extends Step {
  /** The state in which it left the row. */
  readonly state: unknown;
}
