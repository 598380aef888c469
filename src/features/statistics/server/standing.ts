// Where models and quotas stand, read from the stored counts: no case is touched.
import { and, isNotNull, isNull, notInArray, type SQL } from 'drizzle-orm';
import { doneTowardQuota, type Counts } from '../../../dental/counts';
import { revisitDueOn, treatedCountName } from '../../../dental/schedule';
import type { RowOf } from '../../../engine/core/resource';
import { columnOf, columnsNamed, hasId, tableOf } from '../../../engine/server/database/tables';
import { readAll, unrestricted, type Context } from '../../../engine/server/gateway';
import { model } from '../../../resources/model';
import { modelType } from '../../../resources/modelType';
import { quota } from '../../../resources/quota';
import type { Model } from '../../visits/calls';
import type { ModelType } from '../../visits/server/modelTypes';
import { countsByModel, countsByQuota, hasAny, NO_COUNTS } from '.';

const FACTS = [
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

type Facts = Pick<Model, (typeof FACTS)[number]>;

export type CountedModel = Facts & { readonly counts: Counts; readonly modelType: ModelType };

/** The models that meet a condition, whatever the principal's scope. Light enough for thousands. */
export async function countedModels(context: Context, where?: SQL): Promise<CountedModel[]> {
  const { db } = context;
  const columns = columnsNamed(model, FACTS);
  const rows = (await db.select(columns).from(tableOf(model)).where(where)) as Facts[];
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

/** The first visits that treated children, and whose revisit has not begun, in anyone's hands. */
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
  const ids = quotas.map(({ id }) => id);
  const counts = await countsByQuota(context.db, hasId(quota, ids));
  return quotas.map((row) => ({ ...row, done: doneTowardQuota(counts.get(row.id) ?? NO_COUNTS) }));
}
