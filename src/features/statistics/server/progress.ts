// How far models, revisits and quotas have come. It is all read from the tally, not from cases.
import { and, eq, isNotNull, isNull, notInArray, sql, type SQL } from 'drizzle-orm';
import { idsOf, MAX_PAGE_SIZE, pick } from '@/config';
import { countsFrom, doneTowardQuota, type Counts } from '@/dental/counts';
import { revisitDueOn, treatedCountName } from '@/dental/schedule';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, columnsNamed, hasId, tableOf, type Database } from '@/engine/server/database';
import {
  demand,
  list,
  readableScope,
  readAll,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import type { Parameters } from '@/engine/server/gateway/filters';
import { inRegion } from '@/engine/server/gateway/scope';
import { titleSql } from '@/engine/server/gateway/selection';
import type { Call } from '@/engine/server/http/endpoint';
import { PROGRESS_COUNTS, type Model, type ModelProgress } from '@/features/visits/calls';
import type { ModelType } from '@/features/visits/server';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { quota } from '@/resources/quota';
import type { Group, QuotaFigures, QuotaProgress, QuotaQuery, QuotaStatistics } from '../calls';
import { placeNote, regionGroup } from './figures';
import {
  countsByModel,
  FILTER,
  hasAny,
  LEVEL,
  NO_COUNTS,
  OF_MODELS,
  parseQuery,
  summed,
} from './filter';
import { tally } from './tables';

/** The counts of both rounds, for each quota that meets the condition and has any work. */
async function countsByQuota(db: Database, where?: SQL): Promise<Map<number, Counts>> {
  const keys = ['hospitalId', 'edition', 'modelTypeId', 'year'];
  const id = sql<number>`${columnOf(quota, 'id')}`;
  const rows = await db
    .select({ id, ...countsFrom((name) => summed(name)) })
    .from(tableOf(quota))
    .innerJoin(
      tableOf(model),
      and(...keys.map((key) => eq(columnOf(model, key), columnOf(quota, key)))),
    )
    .innerJoin(tally, eq(tally.modelId, columnOf(model, 'id')))
    .where(and(OF_MODELS, where))
    .groupBy(id);
  return new Map(rows.map(({ id: quotaId, ...counts }) => [quotaId, counts]));
}

/** Those of the call's `ids` that are in the user's scope. */
async function askedIds(call: Call, resource: Resource): Promise<number[]> {
  const query = { ids: call.query.ids ?? '', perPage: String(MAX_PAGE_SIZE) };
  return idsOf((await list(call, resource, query)).list);
}

export async function modelProgress(call: Call): Promise<ModelProgress[]> {
  const ids = await askedIds(call, model);
  const counts = await countsByModel(call.db, hasId(model, ids));
  return ids.map((id) => ({ id, ...pick(counts.get(id) ?? NO_COUNTS, ...PROGRESS_COUNTS) }));
}

export async function quotaProgress(call: Call): Promise<QuotaProgress[]> {
  const ids = await askedIds(call, quota);
  const counts = await countsByQuota(call.db, hasId(quota, ids));
  return ids.map((id) => ({ id, done: doneTowardQuota(counts.get(id) ?? NO_COUNTS) }));
}

const SUMMARY_FIELDS = [
  'id',
  'name',
  'type',
  'modelTypeId',
  'year',
  'yearType',
  'hospitalId',
  'edition',
  'startDate',
  'endDate',
] as const;

type ModelSummary = Pick<Model, (typeof SUMMARY_FIELDS)[number]>;

export type CountedModel = ModelSummary & {
  readonly counts: Counts;
  readonly modelType: ModelType;
};

/** The models that meet a condition, whatever the principal's scope. Light enough for thousands. */
export async function countedModels(context: Context, where?: SQL): Promise<CountedModel[]> {
  const { db } = context;
  const columns = columnsNamed(model, SUMMARY_FIELDS);
  const rows = (await db.select(columns).from(tableOf(model)).where(where)) as ModelSummary[];
  const counts = await countsByModel(db, where);
  const types = await readAll(unrestricted(context), modelType);
  return types.flatMap((type) =>
    rows
      .filter(({ modelTypeId }) => modelTypeId === type.id)
      .map((row) =>
        Object.assign(row, { modelType: type, counts: counts.get(row.id) ?? NO_COUNTS }),
      ),
  );
}

export interface AwaitedRevisit {
  readonly first: CountedModel;
  readonly dueOn: string;
  /** Those sealed, or given fluoride, at the first visit. */
  readonly children: number;
}

/**
 * The first visits that treated children, and whose revisit has examined nobody yet, in or out of
 * the user's scope.
 */
export async function awaitedRevisits(context: Context, where?: SQL): Promise<AwaitedRevisit[]> {
  const firstModelId = columnOf(model, 'firstModelId');
  const begun = context.db
    .select({ firstModelId })
    .from(tableOf(model))
    .where(and(isNotNull(firstModelId), hasAny('examined')));
  const firsts = await countedModels(
    context,
    and(where, isNull(firstModelId), notInArray(columnOf(model, 'id'), begun)),
  );
  return firsts
    .map((first) => ({
      first,
      dueOn: revisitDueOn(first.endDate, first.modelType.revisitMonths),
      children: first.counts[treatedCountName(first.type)],
    }))
    .filter(({ children }) => children > 0);
}

export type QuotaDone = RowOf<typeof quota> & { readonly done: number };

/** The quotas in scope that meet a condition, each with what has been done toward it. */
export async function quotasDone(context: Context, where?: SQL): Promise<QuotaDone[]> {
  const quotas = await readAll(context, quota, where);
  const counts = await countsByQuota(context.db, hasId(quota, idsOf(quotas)));
  return quotas.map((row) => ({ ...row, done: doneTowardQuota(counts.get(row.id) ?? NO_COUNTS) }));
}

const { modelTypeId, regionCode, hospitalId } = FILTER;
const QUERY = { modelTypeId, regionCode, hospitalId, year: quota.fields.year, level: LEVEL };

function sumFigures(rows: readonly (QuotaFigures | undefined)[]): QuotaFigures {
  const total = (figure: keyof QuotaFigures): number =>
    rows.reduce((sum, row) => sum + (row?.[figure] ?? 0), 0);
  return { quota: total('quota'), done: total('done'), applications: total('applications') };
}

export async function quotaStatistics(
  context: Context,
  parameters: Parameters,
): Promise<QuotaStatistics> {
  const { db, principal } = context;
  demand(context, 'read', quota);
  const query = parseQuery<QuotaQuery>(QUERY, parameters);
  const quotas = await db
    .select({
      id: sql<number>`${columnOf(quota, 'id')}`,
      amount: sql<number>`${columnOf(quota, 'amount')}`,
      ownerId: sql<number>`${columnOf(hospital, 'id')}`,
      name: titleSql(hospital, principal.edition),
      region: sql<string>`${columnOf(hospital, 'regionCode')}`,
    })
    .from(tableOf(quota))
    .innerJoin(tableOf(hospital), eq(columnOf(hospital, 'id'), columnOf(quota, 'hospitalId')))
    .where(
      and(
        readableScope(quota, principal),
        eq(columnOf(quota, 'modelTypeId'), query.modelTypeId),
        eq(columnOf(quota, 'year'), query.year),
        query.hospitalId ? hasId(hospital, [query.hospitalId]) : undefined,
        inRegion(columnOf(hospital, 'regionCode'), query.regionCode ?? null),
      ),
    )
    .orderBy(columnOf(hospital, 'id'));
  const counted = await countsByQuota(db, hasId(quota, idsOf(quotas)));
  const rows = new Map<Group['id'], Group & QuotaFigures>();
  for (const { id, amount, ownerId, name, region } of quotas) {
    const counts = counted.get(id) ?? NO_COUNTS;
    const group = query.level
      ? regionGroup(region, query.level)
      : { id: ownerId, name, note: placeNote(region) };
    const figures = {
      quota: amount,
      done: doneTowardQuota(counts),
      applications: counts.fluorideChildren,
    };
    rows.set(group.id, { ...group, ...sumFigures([figures, rows.get(group.id)]) });
  }
  return { list: [...rows.values()], total: rows.size, sum: sumFigures([...rows.values()]) };
}
