// Settles whom an erasure is of, and what their records hold or once held.
import { and, inArray, max, or } from 'drizzle-orm';
import { idsOf } from '@/config';
import type { Sighting } from '@/dental/matching';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  notFound,
  read,
  readableScope,
  readAll,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import { formerIdentity } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { delivery } from '@/resources/delivery';
import { issuedCoupon } from '@/resources/issuedCoupon';
import {
  distinct,
  findLookalikes,
  modelsInScope,
  recordsOf,
  sightings,
  withMerged,
  type Records,
} from './records';

/** The case or the child that a call names. */
export interface Target {
  readonly resource: Resource;
  readonly id: number;
}

/** The lookalikes that the admin has ticked, by one of their cases or by themselves. */
export interface Ticked {
  readonly caseIds: readonly number[];
  readonly alsoChildren: readonly number[];
}

export interface Child extends Records {
  /** The child's own id, then those of the ticked lookalikes and of all who were merged in. */
  readonly ids: number[];
  readonly coupons: readonly RowOf<typeof issuedCoupon>[];
}

export interface Found extends Child {
  readonly lookalikes: Records;
}

async function childIdOf(context: Context, { resource, id }: Target): Promise<number> {
  return resource === child ? id : (await read(context, caseResource, id)).childId;
}

/** Only a clinic's admin may read its coupons, but a higher admin's erasure covers them too. */
export function findCoupons(context: Context, records: Records): Promise<Child['coupons']> {
  const phones = distinct(sightings(records), 'guardianPhone');
  const held = inArray(columnOf(issuedCoupon, 'phone'), phones);
  const inScope = readableScope(issuedCoupon, context.principal);
  return readAll(unrestricted(context), issuedCoupon, and(inScope, held));
}

export async function findChild(context: Context, target: Target, ticked: Ticked): Promise<Found> {
  const id = await childIdOf(context, target);
  const own = await recordsOf(context, await withMerged(context, [id]));
  if (sightings(own).length === 0) {
    const isInScope = (await readAll(context, child, hasId(child, [id]))).length > 0;
    throw isInScope
      ? new Refusal(Code.conflict, ['身份信息已经删除', 'The identity has been erased already'])
      : notFound(child);
  }
  const lookalikes = await recordsOf(context, await findLookalikes(context, own));
  const chosen = [
    ...lookalikes.cases.filter((row) => ticked.caseIds.includes(row.id)),
    ...sightings(lookalikes).filter(({ childId }) => ticked.alsoChildren.includes(childId)),
  ];
  const family = await withMerged(context, [id, ...distinct(chosen, 'childId')]);
  const ids = [...new Set([id, ...family])];
  const records = await recordsOf(context, ids);
  return { ...records, ids, lookalikes, coupons: await findCoupons(context, records) };
}

/** The rows of one resource that are the child's, or were. */
export interface Held {
  /** Live or deleted, and the child's to the last. */
  readonly ids: number[];
  /** Since then rewritten as another child's, as when a mix-up was put right. */
  readonly handedOverIds: number[];
}

export interface Past {
  readonly childIds: number[];
  readonly cases: Held;
  readonly bookings: Held;
  /** Cases that have moved beyond the admin's scope, and stay as they are. */
  readonly departedIds: number[];
  readonly formerIds: number[];
  readonly records: Sighting[];
  readonly names: string[];
  /** What to look for in other people's texts. */
  readonly words: string[];
  /** Only those in the admin's scope. */
  readonly modelIds: number[];
  readonly schoolIds: number[];
  readonly hospitalIds: number[];
}

/** Sorts out the rows that the child lost within the admin's scope, by whose they are or last were. */
async function heldRows(
  { db }: Context,
  found: Child,
  resource: Resource,
  key: 'caseId' | 'bookingId',
  live: readonly { readonly id: number }[],
): Promise<Held> {
  const gone = found.formers.filter((former) => former.gone);
  const lost = distinct(gone, key).filter((id) => !idsOf(live).includes(id));
  const existing = await db
    .select({ id: columnOf(resource, 'id') })
    .from(tableOf(resource))
    .where(hasId(resource, lost));
  const lastFormers = await db
    .select({ id: max(formerIdentity.id) })
    .from(formerIdentity)
    .where(inArray(formerIdentity[key], lost))
    .groupBy(formerIdentity[key]);
  const lastOwn = gone.filter((former) => lastFormers.some(({ id }) => id === former.id));
  const deleted = distinct(lastOwn, key).filter((id) => !existing.some((row) => row.id === id));
  return {
    ids: [...idsOf(live), ...deleted],
    handedOverIds: lost.filter((id) => !deleted.includes(id)),
  };
}

/** Call it before anything is blanked. */
export async function readPast(context: Context, found: Child): Promise<Past> {
  const cases = await heldRows(context, found, caseResource, 'caseId', found.cases);
  const bookings = await heldRows(context, found, appoint, 'bookingId', found.bookings);
  // A case's past goes with it, wherever the case was then.
  const formers = await context.db
    .select()
    .from(formerIdentity)
    .where(
      and(
        inArray(formerIdentity.childId, found.ids),
        or(
          inArray(formerIdentity.id, idsOf(found.formers)),
          inArray(formerIdentity.caseId, cases.ids),
        ),
      ),
    );
  const records = sightings({ ...found, formers });
  const names = distinct(records, 'name');
  // Phones from before there were former records are known only from the messages sent to them.
  const sent = await readAll(unrestricted(context), delivery, hasId(delivery, cases.ids, 'caseId'));
  const numbers = (['idCard', 'documentNumber', 'guardianPhone'] as const).flatMap((name) =>
    distinct(records, name),
  );
  return {
    childIds: found.ids,
    cases,
    bookings,
    departedIds: distinct(formers, 'caseId').filter(
      (id) => ![...cases.ids, ...cases.handedOverIds].includes(id),
    ),
    formerIds: idsOf(formers),
    records,
    names,
    // One character alone would be found everywhere.
    words: [...new Set([...names, ...numbers, ...distinct(sent, 'phone')])].filter(
      (word) => word.length > 1,
    ),
    modelIds: await modelsInScope(context, distinct(records, 'modelId')),
    schoolIds: distinct(records, 'schoolId'),
    hospitalIds: distinct(records, 'hospitalId'),
  };
}
