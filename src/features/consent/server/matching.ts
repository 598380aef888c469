// Finds the child whom a guardian names. Nothing found here may show in the answer to them.
import { and } from 'drizzle-orm';
import { idsOf } from '@/config';
import { columnsNamed, hasId, tableOf } from '@/engine/server/database';
import { readLocked, type Context } from '@/engine/server/gateway';
import { countAttempt, isExhausted, type Limit } from '@/engine/server/http/limits';
import { isSameName, lastFourDigits } from '@/features/families/server';
import type { Case } from '@/features/visits/calls';
import { notErased } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import type { Claim, ConsentResponse } from '../calls';
import { inClass, type Class } from './classes';

export type Match =
  | { readonly row: Case; readonly mismatch?: undefined }
  | { readonly row?: undefined; readonly mismatch: ConsentResponse['mismatch'] };

/**
 * Past these, even the right proof waits for staff: a guesser gains nothing, and the true guardian
 * is not turned away. They outlast a model, or a birth date would fall to a few tries a day.
 */
const GUESSES: Omit<Limit, 'attempts'> = {
  kind: 'consentGuess',
  minutes: 180 * 24 * 60,
  // Nobody is refused, since a spent counter is not counted again.
  message: () => ['', ''],
};
const PER_ADDRESS: Limit = { ...GUESSES, attempts: 5 };
const PER_CHILD: Limit = { ...GUESSES, attempts: 15 };

type Counter = readonly [Limit, subject: string];

/** Those that a wrong proof would count against. None, if either is spent. */
async function countersOf({ db }: Context, { id }: Case, network: string): Promise<Counter[]> {
  const counters: Counter[] = [
    [PER_ADDRESS, `${id} ${network}`],
    [PER_CHILD, String(id)],
  ];
  for (const [limit, subject] of counters) {
    if (await isExhausted(db, limit, subject)) {
      return [];
    }
  }
  return counters;
}

function isProvenBy(
  { phoneDigits, birthDate }: Pick<Claim, 'phoneDigits' | 'birthDate'>,
  child: Pick<Case, 'guardianPhone' | 'birthDate'>,
): boolean {
  return child.guardianPhone
    ? lastFourDigits(child.guardianPhone) === phoneDigits
    : Boolean(birthDate) && child.birthDate === birthDate;
}

/** The case that it gives is locked. */
export async function matchClaim(
  system: Context,
  one: Class,
  claim: Claim,
  network: string,
): Promise<Match> {
  const ofClass = and(inClass(one), notErased);
  const pupils = (await system.db
    .select(columnsNamed(caseResource, ['id', 'name']))
    .from(tableOf(caseResource))
    .where(ofClass)) as Pick<Case, 'id' | 'name'>[];
  const ids = idsOf(pupils.filter(({ name }) => isSameName(name, claim.name)));
  const named = await readLocked(system, caseResource, and(ofClass, hasId(caseResource, ids)));
  const [row, namesake] = named.filter((each) => isProvenBy(claim, each));
  if (row) {
    if ((await countersOf(system, row, network)).length === 0) {
      return { mismatch: 'guessing' };
    }
    return namesake ? { mismatch: 'namesakes' } : { row };
  }
  for (const each of named) {
    for (const [limit, subject] of await countersOf(system, each, network)) {
      await countAttempt(system.db, limit, subject);
    }
  }
  return { mismatch: named.length > 0 ? 'proof' : 'name' };
}
