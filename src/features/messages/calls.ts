import type { Particulars, Readers } from '../../config/placeholders';
import type { Outcome } from '../../resources/delivery';

export const PUSH_CALLS = {
  reach: '/api/msg/message/reach',
  tallies: '/api/msg/message/tallies',
} as const;

/** Whom an audience's fields come to, as things stand. */
export interface Reach {
  /** Those who can be written to. */
  readonly recipients: number;
  /** The further children, whose guardians have no phone on record. */
  readonly withoutPhone: number;
  /** False for guardians while the operator has set up no webhook. */
  readonly hasChannel: boolean;
  /** The first recipient's, for a preview. */
  readonly sample: Particulars | null;
}

/** How many of a message's recipients have each outcome. */
export interface Tally {
  readonly id: number;
  readonly outcomes: Readonly<Partial<Record<Outcome, number>>>;
}

export function readersOf(audience: unknown): Readers {
  return audience === 'model' || audience === 'school' ? 'guardians' : 'staff';
}
