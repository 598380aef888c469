// How far models and revisits have come. It is all read from the tally, not from cases.
import { and, isNotNull, isNull, notInArray, type SQL } from 'drizzle-orm';
import { idsOf, MAX_PAGE_SIZE, pick } from '@/config';
import type { Counts } from '@/dental/counts';
import { revisitDueOn } from '@/dental/schedule';
import type { Resource } from '@/engine/core/resource';
import { columnOf, columnsNamed, hasId, tableOf } from '@/engine/server/database';
import { list, readAll, unrestricted, type Context } from '@/engine/server/gateway';
import type { Call } from '@/engine/server/http/endpoint';
import { PROGRESS_COUNTS, type Model, type ModelProgress } from '@/features/visits/calls';
import type { ModelType } from '@/features/visits/server';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { countsByModel, hasAny, NO_COUNTS } from './filter';

/** A model's progress is through the roster that it now has, wherever a transferred child counts. */
export function rosterCounts(counts: Counts): Counts {
  return { ...counts, enrolled: counts.listed, examined: counts.listedExamined };
}

/** Those of the call's `ids` that are in the user's scope. */
export async function askedIds(call: Call, resource: Resource): Promise<number[]> {
  const query = { ids: call.query.ids ?? '', perPage: String(MAX_PAGE_SIZE) };
  return idsOf((await list(call, resource, query)).list);
}

export async function modelProgress(call: Call): Promise<ModelProgress[]> {
  const ids = await askedIds(call, model);
  const counts = await countsByModel(call.db, hasId(model, ids));
  return ids.map((id) => ({
    id,
    ...pick(rosterCounts(counts.get(id) ?? NO_COUNTS), ...PROGRESS_COUNTS),
  }));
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
      children: first.counts.dueForRevisit,
    }))
    .filter(({ children }) => children > 0);
}
