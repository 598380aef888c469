// Finds the child whom a guardian names. Nothing found here may show in the answer to them.
import { and } from 'drizzle-orm';
import { idsOf } from '@/config';
import { columnsNamed, hasId, tableOf } from '@/engine/server/database';
import { lockFields, read, type Context } from '@/engine/server/gateway';
import { countAttempt, isExhausted, type Limit } from '@/engine/server/http/limits';
import { lastFourDigits, normaliseName } from '@/features/families/server';
import type { Case } from '@/features/visits/calls';
import { notErased } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import type { Claim, ConsentResponse } from '../calls';
import { digest, inClass, type Class } from './classes';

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
  // Nobody is refused, since they are counted with no bound.
  message: () => ['', ''],
};
const PER_ADDRESS: Limit = { ...GUESSES, attempts: 5 };
const PER_CHILD: Limit = { ...GUESSES, attempts: 15 };

type Counter = readonly [Limit, subject: string];

/** Those that a wrong proof would count against. None, if either is spent. */
async function countersOf({ db }: Context, child: string, network: string): Promise<Counter[]> {
  const counters: Counter[] = [
    [PER_ADDRESS, `${child} ${network}`],
    [PER_CHILD, child],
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

type Pupil = Pick<Case, 'id' | 'name'>;

export async function pupilsOf({ db }: Context, one: Class): Promise<Pupil[]> {
  const pupils = await db
    .select(columnsNamed(caseResource, ['id', 'name']))
    .from(tableOf(caseResource))
    .where(and(inClass(one), notErased));
  return pupils as Pupil[];
}

export interface Attempt {
  readonly claim: Claim;
  readonly network: string;
  readonly pupils: readonly Pupil[];
}

/**
 * The case that it gives is locked. A name that the class lacks takes the same statements as a wrong
 * proof: many responses sent at once would add up any difference, past what a delay can hide.
 */
export async function matchClaim(
  system: Context,
  one: Class,
  { claim, network, pupils }: Attempt,
): Promise<Match> {
  const wanted = normaliseName(claim.name);
  const ids = idsOf(pupils.filter(({ name }) => normaliseName(name) === wanted));
  const where = and(inClass(one), notErased, hasId(caseResource, ids.length > 0 ? ids : [0]));
  const named = await lockFields(system, caseResource, where, ['guardianPhone', 'birthDate']);
  const [proven, namesake] = named.filter((each) => isProvenBy(claim, each));
  if (proven) {
    if ((await countersOf(system, String(proven.id), network)).length === 0) {
      return { mismatch: 'guessing' };
    }
    return namesake
      ? { mismatch: 'namesakes' }
      : { row: await read(system, caseResource, proven.id) };
  }
  // Too little of the digest to tell the name, which may be a child's of another class.
  const nobody = `${one.modelId}:${digest(wanted).slice(0, 4)}`;
  for (const child of named.length > 0 ? idsOf(named).map(String) : [nobody]) {
    for (const [limit, subject] of await countersOf(system, child, network)) {
      await countAttempt(system.db, { ...limit, attempts: 2 ** 30 }, subject);
    }
  }
  return { mismatch: named.length > 0 ? 'proof' : 'name' };
}
