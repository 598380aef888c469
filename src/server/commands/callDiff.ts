// The part of `resources --diff` that compares the calls.
import { z } from 'zod';
import type { Grant } from '@/engine/core/permissions';
import { describeGrants } from '@/engine/core/review/fieldRules';

/** Each lets in more than the one before. */
const KINDS = ['granted', 'session', 'token', 'key', 'anyone'] as const;

export const CALLS = z.array(
  z.object({
    method: z.string(),
    path: z.string(),
    resource: z.string().nullable(),
    access: z.enum(KINDS),
    right: z.string().optional(),
    grants: z.array(z.union([z.string(), z.number()])).default([]),
    who: z.tuple([z.string(), z.string()]),
  }),
);

type Call = z.infer<typeof CALLS>[number];

export interface Difference {
  readonly resource: string;
  readonly widens: boolean;
  readonly words: string;
}

function* changes(old: Call | undefined, now: Call | undefined): Generator<[boolean, string]> {
  if (!now) {
    yield [false, 'is gone'];
  } else if (!old) {
    yield [now.access !== 'granted' || now.grants.length > 0, `is new, for ${now.who[1]}`];
  } else if (old.access !== now.access) {
    const widens = KINDS.indexOf(now.access) > KINDS.indexOf(old.access);
    yield [widens, `is now for ${now.who[1]}; it was for ${old.who[1]}`];
  } else if (!now.right || now.right !== old.right) {
    // Under the same right, the resource's own lines tell who gains or loses it.
    for (const [widens, one, other] of [
      [true, now, old],
      [false, old, now],
    ] as const) {
      const holders = one.grants.filter((grant) => !other.grants.includes(grant)) as Grant[];
      if (holders.length > 0) {
        yield [widens, `is ${widens ? 'opened' : 'closed'} to ${describeGrants(holders)[1]}`];
      }
    }
  }
}

export function callDiff(older: readonly Call[], newer: readonly Call[]): Difference[] {
  const byName = (calls: readonly Call[]): Record<string, Call> =>
    Object.fromEntries(calls.map((call) => [`${call.method} ${call.path}`, call]));
  const [before, after] = [byName(older), byName(newer)];
  return Object.entries({ ...before, ...after }).flatMap(([name, { resource }]) =>
    [...changes(before[name], after[name])].map(([widens, words]) => ({
      resource: resource ?? 'other calls',
      widens,
      words: `the call ${name} ${words}`,
    })),
  );
}
