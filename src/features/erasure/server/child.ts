// Which rows are one child's. Every query takes the admin's scope, so none reaches or reveals more.
import { and, eq, inArray, isNull, not, or, type SQL } from 'drizzle-orm';
import type { RowOf } from '../../../engine/core/resource';
import { Code } from '../../../engine/core/wire/answer';
import { columnOf, hasId } from '../../../engine/server/database/tables';
import {
  demand,
  read,
  readLocked,
  scopeOf,
  unrestricted,
  type Context,
} from '../../../engine/server/gateway';
import { Refusal } from '../../../engine/server/refusal';
import { appoint } from '../../../resources/appoint';
import { caseResource } from '../../../resources/case';
import { issuedCoupon } from '../../../resources/issuedCoupon';
import type { Case } from '../../visits/calls';
import { caseColumn, notErased, withIdCard, withName } from '../../visits/server/caseQueries';

export interface Child {
  readonly cases: readonly Case[];
  readonly lookalikes: readonly Case[];
  readonly bookings: readonly RowOf<typeof appoint>[];
  readonly coupons: readonly RowOf<typeof issuedCoupon>[];
}

/** The different values that the rows have in a field. */
export function valuesOf<Row, Name extends keyof Row>(
  rows: readonly Row[],
  name: Name,
): NonNullable<Row[Name]>[] {
  return [
    ...new Set(
      rows.map((row) => row[name]).filter((value) => value !== null && value !== undefined),
    ),
  ];
}

function casesWhere(context: Context, where: SQL | undefined): Promise<Case[]> {
  return readLocked(
    context,
    caseResource,
    and(scopeOf(caseResource, context.principal), notErased, where),
  );
}

/**
 * The cases, and all that ID numbers and revisits join to them. It asks until no more come, so it
 * also finds a revisit that was made while it waited for a lock.
 */
async function joinedTo(context: Context, cases: readonly Case[]): Promise<Case[]> {
  const ids = valuesOf(cases, 'id');
  const found = await casesWhere(
    context,
    or(
      hasId(caseResource, [...ids, ...valuesOf(cases, 'firstCaseId')]),
      hasId(caseResource, ids, 'firstCaseId'),
      withIdCard(valuesOf(cases, 'idCard')),
    ),
  );
  return found.length > cases.length ? joinedTo(context, found) : found;
}

async function lookalikesOf(context: Context, cases: readonly Case[]): Promise<Case[]> {
  const isNumbered = cases.some(({ idCard }) => idCard);
  return casesWhere(
    context,
    and(
      withName(valuesOf(cases, 'name')),
      inArray(caseColumn('birthDate'), valuesOf(cases, 'birthDate')),
      inArray(caseColumn('gender'), valuesOf(cases, 'gender')),
      isNumbered ? isNull(caseColumn('idCard')) : undefined,
      not(hasId(caseResource, valuesOf(cases, 'id'))),
    ),
  );
}

/** Those that led to a case, and those under the child's name and a guardian's phone. */
function bookingsOf(context: Context, cases: readonly Case[]): Promise<Child['bookings']> {
  const named = and(
    inArray(columnOf(appoint, 'name'), valuesOf(cases, 'name')),
    inArray(columnOf(appoint, 'guardianPhone'), valuesOf(cases, 'guardianPhone')),
  );
  const kept = hasId(appoint, valuesOf(cases, 'id'), 'caseId');
  return readLocked(context, appoint, and(scopeOf(appoint, context.principal), or(kept, named)));
}

/** Only a clinic's own admin manages its coupons, but whoever is above it erases them too. */
function couponsOf(context: Context, phones: string[]): Promise<Child['coupons']> {
  const held = inArray(columnOf(issuedCoupon, 'phone'), phones);
  const inScope = scopeOf(issuedCoupon, context.principal);
  return readLocked(unrestricted(context), issuedCoupon, and(inScope, held));
}

/** The child of case `id`, locked. Of `also`, the lookalikes count as the child's too. */
export async function childOf(
  context: Context,
  id: number,
  also: readonly number[],
): Promise<Child> {
  demand(context, 'erase', caseResource);
  await read(context, caseResource, id);
  const asked = await casesWhere(context, eq(caseColumn('id'), id));
  if (asked.length === 0) {
    throw new Refusal(Code.conflict, [
      '该个案的身份信息已经删除',
      'The identity of this case has been erased already',
    ]);
  }
  const certain = await joinedTo(context, asked);
  const lookalikes = await lookalikesOf(context, certain);
  const chosen = lookalikes.filter((row) => also.includes(row.id));
  const cases = chosen.length > 0 ? await joinedTo(context, [...certain, ...chosen]) : certain;
  const bookings = await bookingsOf(context, cases);
  const phones = valuesOf([...cases, ...bookings], 'guardianPhone');
  return { cases, lookalikes, bookings, coupons: await couponsOf(context, phones) };
}
