// Finds the rows that are one child's, now and in the past. Every query keeps to the admin's scope,
// so none reaches or reveals more.
import { and, eq, inArray, isNull, not, or, type SQL } from 'drizzle-orm';
import { idsOf } from '@/config';
import type { RowOf } from '@/engine/core/resource';
import { columnOf, hasId } from '@/engine/server/database';
import {
  demand,
  read,
  readableScope,
  readAll,
  readLocked,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { caseColumn, notErased, withIdCard, withName } from '@/features/visits/server';
import { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { delivery } from '@/resources/delivery';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { model } from '@/resources/model';
import { deletedIds, entriesAbout, formerValues } from './auditTrail';

export interface Child {
  readonly cases: readonly Case[];
  readonly lookalikes: readonly Case[];
  readonly bookings: readonly RowOf<typeof appoint>[];
  readonly coupons: readonly RowOf<typeof issuedCoupon>[];
}

/** The different values that the rows have in a field. */
export function distinct<Row, Name extends keyof Row>(
  rows: readonly Row[],
  name: Name,
): NonNullable<Row[Name]>[] {
  const values = rows.map((row) => row[name]);
  return [...new Set(values.filter((value) => value !== null && value !== undefined))];
}

function lockCases(context: Context, where: SQL | undefined): Promise<Case[]> {
  const inScope = readableScope(caseResource, context.principal);
  return readLocked(context, caseResource, and(inScope, notErased, where));
}

/**
 * The cases, with all others that share an ID number or a revisit link. It repeats until it finds
 * no more, so it also finds a revisit that was made while it waited for a lock.
 */
async function withLinkedCases(context: Context, cases: readonly Case[]): Promise<Case[]> {
  const ids = idsOf(cases);
  const found = await lockCases(
    context,
    or(
      hasId(caseResource, [...ids, ...distinct(cases, 'firstCaseId')]),
      hasId(caseResource, ids, 'firstCaseId'),
      withIdCard(distinct(cases, 'idCard')),
    ),
  );
  return found.length > cases.length ? withLinkedCases(context, found) : found;
}

async function findLookalikes(context: Context, cases: readonly Case[]): Promise<Case[]> {
  const isNumbered = cases.some(({ idCard }) => idCard);
  return lockCases(
    context,
    and(
      withName(distinct(cases, 'name')),
      inArray(caseColumn('birthDate'), distinct(cases, 'birthDate')),
      inArray(caseColumn('gender'), distinct(cases, 'gender')),
      isNumbered ? isNull(caseColumn('idCard')) : undefined,
      not(hasId(caseResource, idsOf(cases))),
    ),
  );
}

/** The bookings that led to a case, and those under the child's name with a guardian's phone. */
function findBookings(context: Context, cases: readonly Case[]): Promise<Child['bookings']> {
  const named = and(
    inArray(columnOf(appoint, 'name'), distinct(cases, 'name')),
    inArray(columnOf(appoint, 'guardianPhone'), distinct(cases, 'guardianPhone')),
  );
  const kept = hasId(appoint, idsOf(cases), 'caseId');
  const inScope = readableScope(appoint, context.principal);
  return readLocked(context, appoint, and(inScope, or(kept, named)));
}

/** Only a clinic's admin may read its coupons, but a higher admin's erasure covers them too. */
function findCoupons(context: Context, phones: string[]): Promise<Child['coupons']> {
  const held = inArray(columnOf(issuedCoupon, 'phone'), phones);
  const inScope = readableScope(issuedCoupon, context.principal);
  return readLocked(unrestricted(context), issuedCoupon, and(inScope, held));
}

/**
 * Finds and locks the child of case `id`. Lookalikes whose ids are in `also` count as the child
 * too.
 */
export async function lockChild(
  context: Context,
  id: number,
  also: readonly number[],
): Promise<Child> {
  demand(context, 'erase', caseResource);
  await read(context, caseResource, id);
  const asked = await lockCases(context, eq(caseColumn('id'), id));
  if (asked.length === 0) {
    throw new Refusal(Code.conflict, [
      '该个案的身份信息已经删除',
      'The identity of this case has been erased already',
    ]);
  }
  const certain = await withLinkedCases(context, asked);
  const lookalikes = await findLookalikes(context, certain);
  const chosen = lookalikes.filter((row) => also.includes(row.id));
  const cases =
    chosen.length > 0 ? await withLinkedCases(context, [...certain, ...chosen]) : certain;
  const bookings = await findBookings(context, cases);
  const phones = distinct([...cases, ...bookings], 'guardianPhone');
  return { cases, lookalikes, bookings, coupons: await findCoupons(context, phones) };
}

/**
 * What the child's rows hold or once held, counting corrected names, transfers and deleted cases.
 */
export interface Past {
  readonly caseIds: number[];
  readonly bookingIds: number[];
  /** What to look for in other people's texts. */
  readonly words: string[];
  /** Only those in the admin's scope. */
  readonly modelIds: number[];
  readonly schoolIds: number[];
  readonly hospitalIds: number[];
}

type LoggedField = 'name' | 'gender' | 'birthDate' | 'modelId' | 'schoolId' | 'hospitalId';
type EverHeld = (name: LoggedField) => unknown[];

/** Gives every value that a field has had, in the child's present and deleted cases. */
async function everHeld(
  context: Context,
  { cases }: Child,
  deletedCaseIds: number[],
): Promise<EverHeld> {
  const entries = await entriesAbout(context, caseResource, [...idsOf(cases), ...deletedCaseIds]);
  return (name) => [...new Set([...distinct(cases, name), ...formerValues(entries, name)])];
}

function allNames({ bookings }: Child, held: EverHeld): string[] {
  return [...held('name').map(String), ...distinct(bookings, 'name')];
}

/**
 * The child's deleted cases, such as those of an undone import. The log has no ID numbers, so this
 * goes by name, gender and birth date. A case with both a former name and a former birth date is
 * left alone: those were another child's, entered here by mistake.
 */
async function deletedCases(
  context: Context,
  child: Child,
  deletedModelIds: number[],
): Promise<number[]> {
  const held = await everHeld(context, child, []);
  return deletedIds(
    context,
    caseResource,
    and(
      withName(allNames(child, held)),
      inArray(caseColumn('gender'), held('gender')),
      inArray(caseColumn('birthDate'), held('birthDate')),
      or(
        withName(distinct(child.cases, 'name')),
        inArray(caseColumn('birthDate'), distinct(child.cases, 'birthDate')),
      ),
      or(
        readableScope(caseResource, context.principal),
        hasId(caseResource, deletedModelIds, 'modelId'),
      ),
    ),
  );
}

/** The log has no phone to tell namesakes apart, so this keeps to the hospitals that saw the child. */
function deletedBookings(context: Context, child: Child, names: string[]): Promise<number[]> {
  return deletedIds(
    context,
    appoint,
    and(
      inArray(columnOf(appoint, 'name'), names),
      hasId(appoint, distinct(child.cases, 'hospitalId'), 'hospitalId'),
      readableScope(appoint, context.principal),
    ),
  );
}

/** Call it before anything is blanked. */
export async function readPast(context: Context, child: Child): Promise<Past> {
  const { cases, bookings } = child;
  const deletedModelIds = await deletedIds(context, model, readableScope(model, context.principal));
  const deletedCaseIds = await deletedCases(context, child, deletedModelIds);
  const held = await everHeld(context, child, deletedCaseIds);
  const caseIds = [...idsOf(cases), ...deletedCaseIds];
  const names = allNames(child, held);
  // The log keeps no earlier phone, but a message that went to one does.
  const sent = await readAll(unrestricted(context), delivery, hasId(delivery, caseIds, 'caseId'));
  const phones = [
    ...distinct([...cases, ...bookings], 'guardianPhone'),
    ...distinct(sent, 'phone'),
  ];
  const modelIds = held('modelId').map(Number);
  return {
    caseIds,
    bookingIds: [...idsOf(bookings), ...(await deletedBookings(context, child, names))],
    // One character alone would be found everywhere.
    words: [...new Set([...names, ...distinct(cases, 'idCard'), ...phones])].filter(
      (word) => word.length > 1,
    ),
    modelIds: [
      ...distinct(await readAll(context, model, hasId(model, modelIds)), 'id'),
      ...modelIds.filter((id) => deletedModelIds.includes(id)),
    ],
    schoolIds: held('schoolId').map(Number),
    hospitalIds: held('hospitalId').map(Number),
  };
}
