// Reads what the admin's scope holds of children: cases, bookings, and what those once said. Every
// query keeps to that scope, so none reaches or reveals more.
import { and, eq, inArray, isNull, or, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { areaAdmins, groupedBy, idsOf } from '@/config';
import { compare, type Sighting } from '@/dental/matching';
import type { Resource, RowOf, Values } from '@/engine/core/resource';
import { columnIn, columnOf, hasId, tableOf } from '@/engine/server/database';
import { readableScope, readAll, type Context } from '@/engine/server/gateway';
import { inRegion } from '@/engine/server/gateway/scope';
import { accepted, Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { formerIdentity, notErased, toSighting } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { school } from '@/resources/school';
import { SEARCH_FIELDS } from '../calls';
import { deletedIds } from './auditTrail';

type Former = typeof formerIdentity.$inferSelect;

export interface Records {
  readonly cases: readonly Case[];
  readonly bookings: readonly RowOf<typeof appoint>[];
  readonly formers: readonly Former[];
}

type OfChild = Sighting & { readonly childId: number };

/** The different values that the rows have in a field. */
export function distinct<Row, Name extends keyof Row>(
  rows: readonly Row[],
  name: Name,
): NonNullable<Row[Name]>[] {
  const values = rows.map((row) => row[name]);
  return [...new Set(values.filter((value) => value !== null && value !== undefined))];
}

/** The latest first. */
export function sightings({ cases, bookings, formers }: Records): OfChild[] {
  return [cases, bookings, formers].flatMap((rows) =>
    rows.toReversed().map((row) => Object.assign(toSighting(row), { childId: row.childId })),
  );
}

/**
 * A former record is in scope where its model is, or was until it was deleted. A booking's is where
 * its hospital is.
 */
async function formersInScope(context: Context, where: SQL | undefined): Promise<Former[]> {
  const { db, principal } = context;
  const ofEdition = eq(formerIdentity.edition, principal.edition);
  const all = await db
    .select()
    .from(formerIdentity)
    .where(and(ofEdition, where))
    .orderBy(formerIdentity.id);
  const modelIds = distinct(all, 'modelId');
  const models = await modelsInScope(context, modelIds);
  const hospitals = await db
    .select({ id: columnOf(hospital, 'id') })
    .from(tableOf(hospital))
    .where(and(hasId(hospital, distinct(all, 'hospitalId')), readableScope(hospital, principal)));
  return all.filter(({ modelId, bookingId, hospitalId }) =>
    modelId && !bookingId
      ? models.includes(modelId)
      : hospitals.some(({ id }) => id === hospitalId),
  );
}

/** Those of the models that are in scope, or were when they were deleted. */
export async function modelsInScope(context: Context, ids: readonly number[]): Promise<number[]> {
  const { principal } = context;
  // A model that was deleted before models had a place counted where its school is.
  const schools = sql`select ${columnOf(school, 'id')} from ${tableOf(school)}
    where ${inRegion(columnOf(school, 'regionCode'), principal.viewer?.territory ?? null)}`;
  const bySchool = areaAdmins.some((role) => role === principal.viewer?.role)
    ? and(
        isNull(columnOf(model, 'regionCode')),
        sql`${columnOf(model, 'schoolId')} in (${schools})`,
      )
    : undefined;
  const inScope = and(hasId(model, ids), or(readableScope(model, principal), bySchool));
  return [
    ...idsOf(await readAll(context, model, hasId(model, ids))),
    ...(await deletedIds(context, model, inScope)),
  ];
}

/** Whether a record has in a field a value that one of the rows has there. */
type Shares = (name: keyof OfChild, rows: readonly Partial<OfChild>[]) => SQL;

async function recordsWhere(
  context: Context,
  where: (shares: Shares) => SQL | undefined,
): Promise<Records> {
  const by = (column: (name: string) => SQLWrapper | false): SQL | undefined =>
    where((name, rows) => {
      const held = column(name);
      return held ? inArray(held, distinct(rows, name)) : sql`false`;
    });
  const of = (resource: Resource): SQL | undefined =>
    by((name) => name in resource.fields && columnOf(resource, name));
  return {
    cases: await readAll(context, caseResource, and(notErased, of(caseResource)), sql`id`),
    bookings: await readAll(context, appoint, of(appoint), sql`id`),
    formers: await formersInScope(
      context,
      by((name) => columnIn(formerIdentity, name)),
    ),
  };
}

export function recordsOf(context: Context, childIds: readonly number[]): Promise<Records> {
  const rows = childIds.map((childId) => ({ childId }));
  return recordsWhere(context, (shares) => shares('childId', rows));
}

/** The children, and all who were merged into them. */
export async function withMerged({ db }: Context, ids: readonly number[]): Promise<number[]> {
  const { rows } = await db.execute<{ id: number }>(sql`
    with recursive family as (
      select id from ${tableOf(child)} where ${hasId(child, ids)}
      union select merged.id from ${tableOf(child)} as merged
        join family on merged.merged_into_id = family.id)
    select id from family`);
  return idsOf(rows);
}

const DETAILS = ['idCard', 'documentNumber', 'guardianPhone', 'birthDate'] as const;

/** A booking that was deleted before there were former records left only its name and hospital. */
function isBare(record: Sighting): boolean {
  return DETAILS.every((name) => record[name] === null);
}

/** The admin may read both records, so it does not count against them that two hospitals made them. */
function areAlike(own: Sighting, other: Sighting): boolean {
  return isBare(own) || isBare(other)
    ? own.name === other.name && own.hospitalId === other.hospitalId
    : compare(own, { ...other, hospitalId: own.hospitalId }).verdict !== 'new';
}

/** The ids of the other children who may be the child of these records. */
export async function findLookalikes(context: Context, records: Records): Promise<number[]> {
  const own = sightings(records);
  const near = await recordsWhere(context, (shares) =>
    or(
      ...(['name', 'idCard', 'documentNumber', 'guardianPhone'] as const).map((name) =>
        shares(name, own),
      ),
      and(shares('hospitalId', own), shares('birthDate', own)),
    ),
  );
  const alike = sightings(near).filter((other) => own.some((each) => areAlike(each, other)));
  return distinct(alike, 'childId').filter((id) => !own.some(({ childId }) => childId === id));
}

/** The ids of the children who have or had the name, and one of the other details. */
export async function searchChildren(context: Context, given: Values): Promise<number[]> {
  const asked = accepted(SEARCH_FIELDS, given) as Partial<Sighting>;
  const details = DETAILS.filter((name) => asked[name]);
  if (details.length === 0) {
    throw new Refusal(Code.invalid, [
      '除姓名外，还须填写证件号码、家长电话或出生日期中的一项',
      "Besides the name, give a number, the guardian's phone or the birth date",
    ]);
  }
  const named = await recordsWhere(context, (shares) => shares('name', [asked]));
  const all = await recordsOf(context, distinct(sightings(named), 'childId'));
  return [...groupedBy(sightings(all), ({ childId }) => childId)]
    .filter(
      ([, records]) =>
        records.every(isBare) ||
        records.some((record) => details.some((name) => record[name] === asked[name])),
    )
    .map(([id]) => id);
}
