// Home's lists of work. Some are worked out from the models' counts; the rest are plain rows.
import { and, desc, eq, gte, inArray, isNotNull, lt, lte, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { addDays, idsOf, pick, Role, schoolYearOf } from '@/config';
import { regionNames } from '@/config/regions';
import { Verify } from '@/dental/case';
import { firstRecentYear } from '@/dental/schedule';
import { WARNING_KINDS } from '@/dental/warnings';
import type { Resource, RowOf } from '@/engine/core/resource';
import { masked } from '@/engine/core/sensitive';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  may,
  readableScope,
  readAll,
  unrestricted,
  type Context,
  type Principal,
} from '@/engine/server/gateway';
import { waitingResponses } from '@/features/consent/server';
import {
  awaitedRevisits,
  countedModels,
  hasAny,
  quotasDone,
  rosterCounts,
  type CountedModel,
} from '@/features/statistics/server';
import type { Model } from '@/features/visits/calls';
import { caseColumn } from '@/features/visits/server';
import { appoint, Booking } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { quota } from '@/resources/quota';
import { supervision } from '@/resources/supervision';
import { warning } from '@/resources/warning';
import {
  HOME_PAGE_SIZE,
  type HomeList,
  type HomePage,
  type HomeRows,
  type ModelLine,
} from '../calls';

/** What each of Home's lists is made from. */
interface ListContext {
  readonly context: Context;
  readonly user: NonNullable<Principal['viewer']>;
  readonly day: string;
  /** The condition on models that keeps to the user's scope. */
  readonly modelScope: SQL | undefined;
}

/** Gives one page of a list, or nothing if the list does not concern this user. */
type Lister<Name extends HomeList> = (
  listing: ListContext,
  page: number,
) => Promise<HomePage<HomeRows[Name]> | undefined>;

/** The wanted page, or the last one if finished work has shortened the list. */
function clampPage(total: number, wanted: number): { page: number; offset: number } {
  const page = Math.max(1, Math.min(wanted, Math.ceil(total / HOME_PAGE_SIZE)));
  return { page, offset: (page - 1) * HOME_PAGE_SIZE };
}

function slicePage<Row>(rows: readonly Row[], wanted: number): HomePage<Row> {
  const { page, offset } = clampPage(rows.length, wanted);
  return { list: rows.slice(offset, offset + HOME_PAGE_SIZE), total: rows.length, page };
}

/** A revisit shows this long before it is due, which leaves time to arrange it with the school. */
const NOTICE_DAYS = 30;

function toModelLine(row: Model): ModelLine {
  return {
    ...pick(row, 'id', 'type', 'appointment', 'modelTypeId', 'yearType', 'startDate', 'endDate'),
    name: row.displayName,
    hospital: String(row.names.hospitalId),
  };
}

/** One page of the rows, each with the description of the model that its `id` names. */
async function pageWithModels<Row extends { readonly id: number }>(
  context: Context,
  rows: readonly Row[],
  wanted: number,
): Promise<HomePage<Row & ModelLine>> {
  const page = slicePage(rows, wanted);
  const models = await readAll(context, model, hasId(model, idsOf(page.list)));
  const list = page.list.flatMap((row) =>
    models.filter(({ id }) => id === row.id).map((each) => ({ ...toModelLine(each), ...row })),
  );
  return { ...page, list };
}

/** The user's models that meet a condition, the first to end first. */
async function modelsWhere(
  { context, modelScope }: ListContext,
  ...conditions: SQL[]
): Promise<CountedModel[]> {
  const models = await countedModels(context, and(modelScope, ...conditions));
  return models.sort((one, other) => one.endDate.localeCompare(other.endDate) || one.id - other.id);
}

const visits: Lister<'visits'> = async (listing, page) => {
  const models = await modelsWhere(
    listing,
    lte(columnOf(model, 'startDate'), listing.day),
    gte(columnOf(model, 'endDate'), listing.day),
  );
  const rows = models.map(({ id, counts }) => ({
    id,
    ...pick(rosterCounts(counts), 'enrolled', 'examined', 'awaitingTreatment'),
  }));
  return pageWithModels(listing.context, rows, page);
};

const reviews: Lister<'reviews'> = async (listing, page) => {
  if (!may(listing.context, 'review', caseResource)) {
    return undefined;
  }
  const models = await modelsWhere(listing, hasAny('toReview'));
  const rows = models.map(({ id, counts: { toReview } }) => ({ id, toReview })).reverse();
  const sum = rows.reduce((cases, { toReview }) => cases + toReview, 0);
  return { ...(await pageWithModels(listing.context, rows, page)), sum };
};

const revisits: Lister<'revisits'> = async ({ context, modelScope, day }, page) => {
  const recent = gte(columnOf(model, 'year'), firstRecentYear(day));
  const rows = (await awaitedRevisits(context, and(modelScope, recent)))
    .map(({ first: { id }, dueOn, children }) => ({ id, dueOn, children }))
    .filter(({ dueOn }) => dueOn <= addDays(day, NOTICE_DAYS))
    .sort((one, other) => one.dueOn.localeCompare(other.dueOn) || one.id - other.id);
  const lines = await pageWithModels(context, rows, page);
  const plans = await readAll(context, model, hasId(model, idsOf(lines.list), 'firstModelId'));
  const list = lines.list.map((line) => {
    const plan = plans.find(({ firstModelId }) => firstModelId === line.id);
    return { ...line, planned: plan ? { id: plan.id, startDate: plan.startDate } : null };
  });
  return { ...lines, list };
};

/** Those furthest behind come first. */
const quotas: Lister<'quotas'> = async ({ context, day }, page) => {
  if (!may(context, 'read', quota)) {
    return undefined;
  }
  const stored = await quotasDone(context, eq(columnOf(quota, 'year'), schoolYearOf(day)));
  const rows = stored
    .sort((one, other) => one.done * other.amount - other.done * one.amount)
    .map((row) => ({
      ...pick(row, 'id', 'hospitalId', 'regionCode', 'modelTypeId', 'year', 'amount', 'done'),
      hospital: String(row.names.hospitalId),
      region: (row.regionCode && regionNames(row.regionCode).at(-1)) ?? null,
    }));
  return {
    ...slicePage(rows, page),
    sum: rows.filter(({ done, amount }) => done >= amount).length,
  };
};

async function readPage<R extends Resource>(
  context: Context,
  resource: R,
  condition: SQL | undefined,
  wanted: number,
  order: SQL = desc(columnOf(resource, 'id')),
): Promise<HomePage<RowOf<R>>> {
  const { db, principal } = context;
  const where = and(readableScope(resource, principal), condition);
  const total = await db.$count(tableOf(resource), where);
  const { page, offset } = clampPage(total, wanted);
  const ids = db
    .select({ id: columnOf(resource, 'id') })
    .from(tableOf(resource))
    .where(where)
    .orderBy(order)
    .limit(HOME_PAGE_SIZE)
    .offset(offset);
  const list = await readAll(context, resource, inArray(columnOf(resource, 'id'), ids), order);
  return { list, total, page };
}

/** Many hospitals never have any of these, and are spared an empty list. */
function ifAny<Row>(page: HomePage<Row>): HomePage<Row> | undefined {
  return page.total > 0 ? page : undefined;
}

/** Those who are still to arrive come first. */
const appointments: Lister<'appointments'> = async ({ context, user, day }, page) => {
  if (user.role !== Role.hospitalAdmin) {
    return undefined;
  }
  const column = (name: string): PgColumn => columnOf(appoint, name);
  const booked = and(eq(column('date'), day), eq(column('status'), Booking.booked));
  const order = sql`${isNotNull(column('arrivedAt'))}, ${column('halfDay')}, ${column('id')}`;
  const bookings = await readPage(context, appoint, booked, page, order);
  return ifAny({ ...bookings, list: bookings.list.map((row) => masked(appoint, row)) });
};

/** The cases that the review sent back: those a doctor examined or treated, or has taken over. */
const rejected: Lister<'rejected'> = async ({ context, user, modelScope }, page) => {
  if (user.role !== Role.doctor) {
    return undefined;
  }
  // The tally says which models to look in, so that the other cases are never read.
  const models = await countedModels(context, and(modelScope, hasAny('rejected')));
  const sentBack = and(
    hasId(caseResource, idsOf(models), 'modelId'),
    eq(caseColumn('verify'), Verify.rejected),
    or(
      eq(caseColumn('examinerId'), user.id),
      eq(caseColumn('operatorId'), user.id),
      sql`jsonb_path_exists(${caseColumn('teeth')}, '$.**.operatorId ? (@ == $id)', ${JSON.stringify({ id: user.id })})`,
      isNotNull(caseColumn('countedInId')),
    ),
  );
  const cases = await readPage(context, caseResource, sentBack, page);
  const list = cases.list.map((row) => ({
    ...pick(row, 'id', 'modelId', 'name', 'rejectReason'),
    model: String(row.names.modelId),
  }));
  return { ...cases, list };
};

const consents: Lister<'consents'> = async ({ context, user }, page) => {
  if (user.role !== Role.hospitalAdmin && user.role !== Role.doctor) {
    return undefined;
  }
  const rows = await waitingResponses(context);
  const sum = rows.reduce((all, { unmatched, disputed }) => all + unmatched + disputed, 0);
  return ifAny({ ...(await pageWithModels(context, rows, page)), sum });
};

const supervisions: Lister<'supervisions'> = async ({ context, user }, page) => {
  const status = columnOf(supervision, 'status');
  if (user.role === Role.hospitalAdmin) {
    return ifAny(await readPage(context, supervision, eq(status, 'ordered'), page));
  }
  const where = and(
    eq(columnOf(supervision, 'supervisorId'), user.id),
    inArray(status, ['waiting', 'answered']),
  );
  return user.role === Role.doctor && may(context, 'read', supervision)
    ? readPage(context, supervision, where, page)
    : undefined;
};

/** The gravest kinds come first, and the warnings about long-past years last. */
const warnings: Lister<'warnings'> = async ({ context, day }, page) => {
  if (!may(context, 'readOnHome', warning)) {
    return undefined;
  }
  const where = and(
    eq(columnOf(warning, 'status'), 'open'),
    readableScope(warning, context.principal),
  );
  const order = [
    lt(columnOf(warning, 'year'), firstRecentYear(day)),
    sql`array_position(${sql.param(WARNING_KINDS)}::text[], ${columnOf(warning, 'kind')})`,
    desc(columnOf(warning, 'id')),
  ];
  return readPage(unrestricted(context), warning, where, page, sql.join(order, sql`, `));
};

export const LISTERS: { readonly [Name in HomeList]: Lister<Name> } = {
  visits,
  appointments,
  consents,
  rejected,
  reviews,
  supervisions,
  warnings,
  revisits,
  quotas,
};
