// The lists that are worked out from the models' counts.
import { eq } from 'drizzle-orm';
import { addDays, schoolYearOf } from '../../config/calendar';
import { firstRecentYear } from '../../dental/schedule';
import type { HomePage, HomeRows, ModelLine } from '../../protocol/home';
import { diagnose } from '../../resources/diagnose';
import { model } from '../../resources/model';
import { quota } from '../../resources/quota';
import { YearType } from '../../dental/form';
import { columnOf, hasId } from '../database/tables';
import { may, readAll, type Context } from '../gateway';
import { awaitedRevisits, countedModels, quotasDone } from '../programme/standing';
import { pageOf, type Lister } from './desk';

/** A revisit shows this long before it is due, which leaves time to arrange it with the school. */
const NOTICE_DAYS = 30;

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
    models
      .filter(({ id }) => id === row.id)
      .map(({ displayName, names, type, modelTypeId, yearType, startDate, endDate }) => ({
        name: displayName,
        hospital: String(names.hospitalId),
        type,
        modelTypeId,
        yearType,
        startDate,
        endDate,
        ...row,
      })),
  );
  return { ...page, list };
}

export const visits: Lister<HomeRows['visits']> = ({ context, models, day }, page) => {
  const rows = models
    .filter(({ startDate, endDate }) => startDate <= day && day <= endDate)
    .map(({ id, counts: { enrolled, examined, awaitingTreatment } }) => ({
      id,
      enrolled,
      examined,
      awaitingTreatment,
    }));
  return linesOf(context, rows, page);
};

export const reviews: Lister<HomeRows['reviews']> = async ({ context, models }, page) => {
  if (!may(context, 'review', diagnose)) {
    return undefined;
  }
  const rows = models
    .map(({ id, counts: { toReview } }) => ({ id, toReview }))
    .filter(({ toReview }) => toReview > 0);
  const sum = rows.reduce((cases, { toReview }) => cases + toReview, 0);
  return { ...(await linesOf(context, rows, page)), sum };
};

export const revisits: Lister<HomeRows['revisits']> = async ({ context, models, day }, page) => {
  const firsts = models.filter(
    ({ year, yearType }) => yearType === YearType.firstVisit && year >= firstRecentYear(day),
  );
  // A revisit that other doctors make is out of the user's scope, and settles the matter too.
  const ids = firsts.map(({ id }) => id);
  const following = await countedModels(context, hasId(model, ids, 'firstModelId'));
  const seen = new Set(models.map(({ id }) => id));
  const rows = awaitedRevisits([...firsts, ...following])
    .filter(({ dueOn }) => dueOn <= addDays(day, NOTICE_DAYS))
    .sort((one, other) => one.dueOn.localeCompare(other.dueOn))
    .map(({ first: { id }, dueOn, children, planned }) => ({
      id,
      dueOn,
      children,
      planned:
        planned && seen.has(planned.id) ? { id: planned.id, startDate: planned.startDate } : null,
    }));
  return linesOf(context, rows, page);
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
