// Records an erasure in the ledger, and repeats it on a restored site. There the child may have other
// cases, or be two children, so the entry names all that was theirs and the scope of the admin.
import { randomUUID } from 'node:crypto';
import { and, eq, isNotNull, or, sql } from 'drizzle-orm';
import { grantedTags, idsOf, pick, Role, type Edition } from '@/config';
import type { Viewer } from '@/engine/core/permissions';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import { assign, readAll, type Context } from '@/engine/server/gateway';
import {
  decide,
  findMarked,
  inMicroseconds,
  markOf,
  marksOf,
  type DecisionKind,
} from '@/engine/server/ledger';
import { caseColumn, describeChildren, formerOwners, notErased } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { hospital } from '@/resources/hospital';
import { merge } from '@/resources/merge';
import { findCoupons, readPast, type Child, type Past } from './child';
import { distinct, recordsOf, sightings, withMerged, type Records } from './records';
import { wipe } from './wipe';

/** By mark: the ids of the other children whose row it was, before a mix-up was put right. */
type Named = Readonly<Record<string, readonly number[]>>;

interface Erasure {
  readonly scope: Pick<Viewer, 'role' | 'tags' | 'edition' | 'territory'>;
  /** The mark of a hospital admin's hospital. */
  readonly hospital?: string;
  readonly children: readonly string[];
  readonly cases: Named;
  readonly bookings: Named;
  /** With the deleted ones. They tell the child's rows from those of another, once merged with them. */
  readonly caseIds: readonly number[];
  readonly bookingIds: readonly number[];
}

async function toNamed(
  { db }: Context,
  resource: Resource,
  key: 'caseId' | 'bookingId',
  rows: readonly { readonly id: number; readonly childId: number }[],
): Promise<Named> {
  const owners = await formerOwners(db, key, rows);
  const marks = await marksOf(db, resource, idsOf(rows));
  return Object.fromEntries([...marks].map(([id, mark]) => [mark, owners.get(id) ?? []]));
}

/** Call it before anything is blanked. */
export async function recordErasure(context: Context, found: Child, past: Past): Promise<void> {
  const { db, principal } = context;
  const { viewer } = principal;
  if (!viewer) {
    throw new Error('Only an admin erases a child.');
  }
  const hospitalIds = viewer.hospitalId ? [viewer.hospitalId] : [];
  const details: Erasure = {
    scope: pick(viewer, 'role', 'tags', 'edition', 'territory'),
    hospital: [...(await marksOf(db, hospital, hospitalIds)).values()][0],
    children: [...(await marksOf(db, child, found.ids)).values()],
    cases: await toNamed(context, caseResource, 'caseId', found.cases),
    bookings: await toNamed(context, appoint, 'bookingId', found.bookings),
    caseIds: [...past.cases.ids, ...past.cases.handedOverIds, ...past.departedIds],
    bookingIds: [...past.bookings.ids, ...past.bookings.handedOverIds],
  };
  await decide(db, erasures, [{ subject: randomUUID(), details }]);
}

async function asAdmin(system: Context, { scope, hospital: mark }: Erasure): Promise<Context> {
  const [hospitalId = null] = await findMarked(system.db, hospital, mark ? [mark] : []);
  const { edition, territory } = scope;
  const viewer = { ...scope, id: 0, hospitalId, editions: [edition], regionCode: territory };
  return { ...system, principal: { ...system.principal, edition, viewer } };
}

/** In scope or not, since a case may have been transferred to the admin after the backup. */
async function findNamed<R extends typeof caseResource | typeof appoint>(
  system: Context,
  resource: R,
  named: Named,
): Promise<RowOf<R>[]> {
  const ids = await findMarked(system.db, resource, Object.keys(named));
  const others = new Map(Object.entries(named).map(([mark, was]) => [parseInt(mark), was]));
  const rows = await readAll(system, resource, hasId(resource, ids));
  return rows.filter(({ id, childId }) => !others.get(id)?.includes(childId as number));
}

/** Whether the backup has the child merged with one who was not erased: the undoing was not replayed. */
async function isMixed({ db }: Context, ids: number[], ownIds: number[]): Promise<boolean> {
  const others = ids.filter((id) => !ownIds.includes(id));
  const withOther = or(hasId(merge, others, 'childId'), hasId(merge, others, 'mergedId'));
  const holds = eq(columnOf(merge, 'status'), 'merged');
  return (await db.$count(tableOf(merge), and(holds, withOther))) > 0;
}

function onlyNamed({ cases, bookings, formers }: Records, erasure: Erasure): Records {
  const isCase = (id: number | null): boolean => erasure.caseIds.includes(Number(id));
  const isBooking = (id: number | null): boolean => erasure.bookingIds.includes(Number(id));
  return {
    cases: cases.filter(({ id }) => isCase(id)),
    bookings: bookings.filter(({ id }) => isBooking(id)),
    formers: formers.filter(({ caseId, bookingId }) => isCase(caseId) || isBooking(bookingId)),
  };
}

function union<Row extends { readonly id: number }>(...lists: (readonly Row[])[]): Row[] {
  return [...new Map(lists.flat().map((row) => [row.id, row])).values()];
}

async function eraseAgain(system: Context, erasure: Erasure, at: number): Promise<boolean> {
  const context = await asAdmin(system, erasure);
  const named = {
    cases: (await findNamed(system, caseResource, erasure.cases)).filter((row) => !row.erasedAt),
    bookings: await findNamed(system, appoint, erasure.bookings),
  };
  const ownIds = await findMarked(system.db, child, erasure.children);
  const own = await readAll(system, child, hasId(child, ownIds));
  const ids = await withMerged(system, [
    ...ownIds,
    ...distinct(own, 'mergedIntoId'),
    ...distinct([...named.cases, ...named.bookings], 'childId'),
  ]);
  const mixed = await isMixed(system, ids, ownIds);
  const inScope = await recordsOf(context, ids);
  const { cases, bookings, formers } = mixed ? onlyNamed(inScope, erasure) : inScope;
  const records = {
    cases: union(cases, named.cases),
    bookings: union(bookings, named.bookings),
    formers,
  };
  if (sightings(records).length === 0) {
    return false;
  }
  if (mixed) {
    const joined = own.filter(({ mergedIntoId }) => mergedIntoId);
    await assign(system, child, joined, { mergedIntoId: null }, 'undo');
  }
  const found = { ...records, ids, coupons: await findCoupons(context, records) };
  const mark = {
    erasedAt: new Date(at / 1000).toISOString(),
    // The request's reference is typed text, so the ledger does not have it.
    erasureRequest: '恢复备份后重做',
  };
  await wipe(context, found, await readPast(context, found), mark);
  if (mixed) {
    const left = and(hasId(caseResource, ids, 'childId'), notErased);
    await describeChildren(system, (await readAll(system, caseResource, left)).slice(0, 1));
  }
  return true;
}

export const erasures: DecisionKind<Erasure> = {
  name: 'erasure',
  summary: 'Children erased again',
  replay: (system, { details, at }) => eraseAgain(system, details, at),

  /** Who erased them is not known, but their scope held the case's hospital. */
  async earlier(db) {
    const erased = await db
      .select({
        id: sql<number>`${caseColumn('id')}`,
        childId: sql<number>`${caseColumn('childId')}`,
        subject: markOf(caseResource),
        at: inMicroseconds(caseColumn('erasedAt')),
        edition: sql<Edition>`${caseColumn('edition')}`,
        place: markOf(hospital),
      })
      .from(tableOf(caseResource))
      .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), caseColumn('hospitalId')))
      .where(isNotNull(caseColumn('erasedAt')));
    const owners = await formerOwners(db, 'caseId', erased);
    const role = Role.hospitalAdmin;
    return erased.map(({ id, subject, at, edition, place }) => {
      const gov = edition === 'government';
      const tags = grantedTags({ role, gov, supervise: false, programmes: [] });
      const scope = { role, tags, edition, territory: null };
      const none = { children: [], bookings: {}, caseIds: [], bookingIds: [] };
      return {
        subject,
        at,
        details: { ...none, scope, hospital: place, cases: { [subject]: owners.get(id) ?? [] } },
      };
    });
  },
};
