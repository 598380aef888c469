// The lists that are worked out from the models' counts.
import { and, eq, gte, lte, type SQL } from 'drizzle-orm';
import { addDays, schoolYearOf } from '../../../config/calendar';
import { firstRecentYear } from '../../../dental/schedule';
import { columnOf, hasId } from '../../../engine/server/database/tables';
import { may, readAll, type Context } from '../../../engine/server/gateway';
import { caseResource } from '../../../resources/case';
import { model } from '../../../resources/model';
import { quota } from '../../../resources/quota';
import { hasAny } from '../../statistics/server';
import {
  awaitedRevisits,
  countedModels,
  quotasDone,
  type CountedModel,
} from '../../statistics/server/standing';
import type { Model } from '../../visits/calls';
import type { HomePage, HomeRows, ModelLine } from '../calls';
import { pageOf, type Desk, type Lister } from './desk';

/** A revisit shows this long before it is due, which leaves time to arrange it with the school. */
const NOTICE_DAYS = 30;

function lineOf(row: Model): ModelLine {
  const { id, type, appointment, modelTypeId, yearType, startDate, endDate } = row;
  const names = { name: row.displayName, hospital: String(row.names.hospitalId) };
  return { id, ...names, type, appointment, modelTypeId, yearType, startDate, endDate };
}

/** One page of the rows, each with the description of the model that its `id` names. */
async function linesOf<Row extends { readonly id: number }>(
  context: Context,
  rows: readonly Row[],
  wanted: number,
): Promise<HomePage<Row & ModelLine>> {
  const page = pageOf(rows, wanted);
  const models = await readAll(
    context,
    model,
    hasId(
      model,
      page.list.map(({ id }) => id),
    ),
  );
  const list = page.list.flatMap((row) =>
    models.filter(({ id }) => id === row.id).map((each) => ({ ...lineOf(each), ...row })),
  );
  return { ...page, list };
}

/** The user's models that meet a condition, the first to end first. */
async function modelsWhere(
  { context, theirs }: Desk,
  ...conditions: SQL[]
): Promise<CountedModel[]> {
  const models = await countedModels(context, and(theirs, ...conditions));
  return models.sort((one, other) => one.endDate.localeCompare(other.endDate) || one.id - other.id);
}

export const visits: Lister<HomeRows['visits']> = async (desk, page) => {
  const models = await modelsWhere(
    desk,
    lte(columnOf(model, 'startDate'), desk.day),
    gte(columnOf(model, 'endDate'), desk.day),
  );
  const rows = models.map(({ id, counts: { enrolled, examined, awaitingTreatment } }) => ({
    id,
    enrolled,
    examined,
    awaitingTreatment,
  }));
  return linesOf(desk.context, rows, page);
};

export const reviews: Lister<HomeRows['reviews']> = async (desk, page) => {
  if (!may(desk.context, 'review', caseResource)) {
    return undefined;
  }
  const models = await modelsWhere(desk, hasAny('toReview'));
  const rows = models.map(({ id, counts: { toReview } }) => ({ id, toReview })).reverse();
  const sum = rows.reduce((cases, { toReview }) => cases + toReview, 0);
  return { ...(await linesOf(desk.context, rows, page)), sum };
};

export const revisits: Lister<HomeRows['revisits']> = async ({ context, theirs, day }, page) => {
  const recent = gte(columnOf(model, 'year'), firstRecentYear(day));
  const rows = (await awaitedRevisits(context, and(theirs, recent)))
    .map(({ first: { id }, dueOn, children }) => ({ id, dueOn, children }))
    .filter(({ dueOn }) => dueOn <= addDays(day, NOTICE_DAYS))
    .sort((one, other) => one.dueOn.localeCompare(other.dueOn) || one.id - other.id);
  const lines = await linesOf(context, rows, page);
  const ids = lines.list.map(({ id }) => id);
  const plans = await readAll(context, model, hasId(model, ids, 'firstModelId'));
  const list = lines.list.map((line) => {
    const plan = plans.find(({ firstModelId }) => firstModelId === line.id);
    return { ...line, planned: plan ? { id: plan.id, startDate: plan.startDate } : null };
  });
  return { ...lines, list };
};

/** Those furthest behind come first. */
export const quotas: Lister<HomeRows['quotas']> = async ({ context, day }, page) => {
  if (!may(context, 'read', quota)) {
    return undefined;
  }
  const stored = await quotasDone(context, eq(columnOf(quota, 'year'), schoolYearOf(day)));
  const rows = stored
    .sort((one, other) => one.done * other.amount - other.done * one.amount)
    .map(({ id, hospitalId, modelTypeId, year, amount, done, names }) => ({
      id,
      hospitalId,
      modelTypeId,
      year,
      amount,
      done,
      hospital: String(names.hospitalId),
    }));
  return { ...pageOf(rows, page), sum: rows.filter(({ done, amount }) => done >= amount).length };
};
