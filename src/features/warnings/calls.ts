import type { RowOf } from '@/engine/core/resource';
import type { warning } from '@/resources/warning';
import type { warningRule } from '@/resources/warningRule';

export const WARNING_CALLS = {
  /** POST, for super admins: `Evaluation`. */
  evaluate: '/api/fad/warning/evaluate',
} as const;

export type Warning = RowOf<typeof warning>;
export type WarningRule = RowOf<typeof warningRule>;

/** How many warnings an evaluation raised, and how many it found to be no longer true. */
export interface Evaluation {
  readonly raised: number;
  readonly cleared: number;
}
