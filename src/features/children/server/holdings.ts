// All that a merged child has now, sorted by whose it will be.
import { and, eq, gt, inArray, or } from 'drizzle-orm';
import { idsOf } from '@/config';
import { IDENTIFYING, type Identity } from '@/dental/matching';
import { hasId } from '@/engine/server/database';
import { readLocked, type Context } from '@/engine/server/gateway';
import type { Case } from '@/features/visits/calls';
import { formerIdentity, toSighting } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import type { Booking } from './describe';
import { likeliestChild, ownership, ownIdentity, type Known, type Life } from './parting';
import { roundKey } from './plan';
import { asCase } from './setAside';
import type { Belongings, Undoing } from './tables';

type Former = typeof formerIdentity.$inferSelect;

interface Owned<Row> {
  readonly row: Row;
  readonly childId: number;
}

export interface Parted extends Owned<Case> {
  /** Without what it took from the other child. */
  readonly identity: Identity;
}

export interface Holdings {
  readonly cases: readonly Parted[];
  /** The cases that were set aside, first visits first. They have no `names`. */
  readonly returning: readonly Parted[];
  readonly bookings: readonly Owned<Booking>[];
  /** `stray`: it says something of the other child, or says that a returning case is gone. */
  readonly formers: readonly (Owned<Former> & { readonly stray: boolean })[];
}

export interface Pair {
  readonly stayingId: number;
  readonly mergedId: number;
}

function lifeOf(row: Case, edits: readonly Former[], childId: number | undefined): Life {
  const own = edits.filter(({ caseId, gone }) => caseId === row.id && !gone);
  const states = [...own, row].map((said, at) =>
    Object.assign(toSighting(said), { since: own[at - 1]?.id ?? 0 }),
  );
  return { id: row.id, firstCaseId: row.firstCaseId, childId, states: states as [never] };
}

export async function lockHoldings(
  system: Context,
  { stayingId, mergedId }: Pair,
  { staying, merged, setAside, winnerIds, lastFormerId }: Undoing,
): Promise<Holdings> {
  const live = await readLocked(system, caseResource, hasId(caseResource, [stayingId], 'childId'));
  const bookings = await readLocked(system, appoint, hasId(appoint, [stayingId], 'childId'));
  const returning = setAside.cases.map(asCase);
  const cases = [...returning, ...live].sort((one, other) => one.yearType - other.yearType);
  const isLater = gt(formerIdentity.id, lastFormerId);
  const formers = await system.db
    .select()
    .from(formerIdentity)
    .where(
      and(
        eq(formerIdentity.childId, stayingId),
        or(isLater, inArray(formerIdentity.id, [...merged.formerIds])),
      ),
    )
    .orderBy(formerIdentity.id);
  const edits = formers.filter(({ id }) => id > lastFormerId);
  const wasOf = (kind: keyof Belongings, id: number | null): number | undefined => {
    const had = (side: Belongings): boolean => id !== null && side[kind].includes(id);
    return had(merged) ? mergedId : had(staying) ? stayingId : undefined;
  };
  const lives = new Map(cases.map((row) => [row, lifeOf(row, edits, wasOf('caseIds', row.id))]));
  const known = [
    ...[...lives.values()].map(({ states, childId }) => ({ ...states[0], childId })),
    ...edits
      .filter(({ gone }) => gone)
      .map((row) => ({ ...row, childId: wasOf('caseIds', row.caseId) })),
    ...bookings.map((row) => ({ ...toSighting(row), childId: wasOf('bookingIds', row.id) })),
  ].filter(({ childId }) => childId !== undefined) as Known[];

  // A later revisit goes with its first visit. Any other later case goes to the child whom it is
  // most like, and in a tie to the one who has no case in its round.
  const owners = new Map<unknown, number>();
  for (const [row, { childId, states }] of lives) {
    const rival = cases.find((each) => each !== row && roundKey(each) === roundKey(row));
    const free = rival && (wasOf('caseIds', rival.id) === mergedId ? stayingId : mergedId);
    const likeliest = likeliestChild(states[0], known, free ?? stayingId);
    owners.set(row.id, childId ?? owners.get(row.firstCaseId) ?? likeliest);
  }
  const childOf = ({ id }: Pick<Life, 'id'>): number => owners.get(id) ?? stayingId;
  const wasOthersFirst = ownership([...lives.values()], childOf);
  // Both children may have had a number, but in a shared round it is the returning case's.
  const isTaken: typeof wasOthersFirst = (life, state, name) =>
    wasOthersFirst(life, state, name) ||
    (life.states[0][name] === null &&
      state[name] !== null &&
      winnerIds.includes(life.id) &&
      returning.some((row) => row[name] === state[name]));
  const parted = new Map<unknown, Parted>();
  for (const [row, life] of lives) {
    const fallback = parted.get(row.firstCaseId)?.identity ?? life.states[0];
    const identity = ownIdentity(life, isTaken, fallback);
    parted.set(row.id, { row, identity, childId: childOf(row) });
  }
  for (const row of bookings) {
    const childId = wasOf('bookingIds', row.id) ?? owners.get(row.caseId);
    owners.set(row, childId ?? likeliestChild(toSighting(row), known, stayingId));
  }
  const isReturning = (id: number | null): boolean => idsOf(returning).includes(id ?? 0);
  return {
    cases: [...parted.values()].filter(({ row }) => !isReturning(row.id)),
    returning: [...parted.values()].filter(({ row }) => isReturning(row.id)),
    bookings: bookings.map((row) => ({ row, childId: owners.get(row) ?? stayingId })),
    formers: formers.map((row) => {
      const life = [...lives.values()].find(({ id }) => id === row.caseId);
      const isMixed = life && IDENTIFYING.some((name) => isTaken(life, row, name));
      return {
        row,
        childId:
          wasOf('formerIds', row.id) ??
          wasOf('caseIds', row.caseId) ??
          wasOf('bookingIds', row.bookingId) ??
          owners.get(row.caseId) ??
          likeliestChild(row, known, stayingId),
        stray: row.id > lastFormerId && (isReturning(row.caseId) || Boolean(isMixed)),
      };
    }),
  };
}
