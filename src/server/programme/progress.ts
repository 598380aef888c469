// How far models and quotas have come. A rejected case is in no count but `enrolled`.
import { and, eq, ne, sql, type SQL } from 'drizzle-orm';
import { Status, Verify } from '../../dental/case';
import { Programme } from '../../dental/form';
import type { ModelProgress, QuotaProgress } from '../../protocol/programme';
import { diagnose } from '../../resources/diagnose';
import { model } from '../../resources/model';
import { modelType } from '../../resources/modelType';
import { quota } from '../../resources/quota';
import { hasId, tableOf } from '../database/tables';
import { list, read, unrestricted, type Context } from '../gateway';
import { caseColumn, isExamined } from './caseQueries';

const stands = ne(caseColumn('verify'), Verify.rejected);
const gotFluoride = and(stands, eq(caseColumn('fluorideApplied'), true));
const sealedTeeth = sql<number>`coalesce(sum(${caseColumn('sealedTeeth')}) filter (where ${stands}), 0)::integer`;

function countOf(condition: SQL | undefined): SQL<number> {
  return sql`(count(*) filter (where ${condition}))::integer`;
}

const COUNTS = {
  enrolled: countOf(sql`true`),
  examined: countOf(and(stands, isExamined)),
  awaitingTreatment: countOf(and(stands, eq(caseColumn('status'), Status.awaitingTreatment))),
  toReview: countOf(and(isExamined, eq(caseColumn('verify'), Verify.pending))),
  rejected: countOf(eq(caseColumn('verify'), Verify.rejected)),
  sealedTeeth,
  fluorideChildren: countOf(gotFluoride),
};

const NONE = {
  enrolled: 0,
  examined: 0,
  awaitingTreatment: 0,
  toReview: 0,
  rejected: 0,
  sealedTeeth: 0,
  fluorideChildren: 0,
};

export async function modelProgress(context: Context, ids: string): Promise<ModelProgress[]> {
  const { list: models } = await list(context, model, { ids, perPage: '500' });
  const counted = await context.db
    .select({ id: caseColumn('modelId'), ...COUNTS })
    .from(tableOf(diagnose))
    .where(
      hasId(
        diagnose,
        models.map(({ id }) => id),
        'modelId',
      ),
    )
    .groupBy(caseColumn('modelId'));
  return models.map(({ id }) => ({ ...NONE, ...counted.find((row) => row.id === id), id }));
}

/** A child who had both applications counts once: by the first visit's ID number, or else its id. */
const firstVisit = sql`(select coalesce(first.id_card, first.id::text) from ${tableOf(diagnose)} as first where first.id = ${caseColumn('firstCaseId')})`;
const child = sql`coalesce(${firstVisit}, ${caseColumn('idCard')}, ${caseColumn('id')}::text)`;
const distinctChildren = sql<number>`(count(distinct ${child}) filter (where ${gotFluoride}))::integer`;

export async function quotaProgress(context: Context, ids: string): Promise<QuotaProgress[]> {
  const progress: QuotaProgress[] = [];
  for (const row of (await list(context, quota, { ids, perPage: '500' })).list) {
    const { type } = await read(unrestricted(context), modelType, row.modelTypeId);
    const keys = ['hospitalId', 'edition', 'modelTypeId', 'year'] as const;
    const [counted] = await context.db
      .select({ done: type === Programme.sealant ? sealedTeeth : distinctChildren })
      .from(tableOf(diagnose))
      .where(and(...keys.map((key) => eq(caseColumn(key), row[key]))));
    progress.push({ id: row.id, done: counted?.done ?? 0 });
  }
  return progress;
}
