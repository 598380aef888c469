// Which cases a supervision keeps from being removed, told without giving a blind sample away.
import { sql } from 'drizzle-orm';
import { idsOf, type Label } from '@/config';
import { idArray } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { supervisionPool, supervisionSample } from './tables';

/** `pooled`: a blind sample may have it. `sampled`: a submitted one has. */
export type Hold = 'pooled' | 'sampled';

/** The holds on these cases, by id. Ask this, and never the sample itself, for anything a user is told. */
export async function loadHolds({ db }: Context, ids: number[]): Promise<Map<number, Hold>> {
  const { rows } = await db.execute<{ id: number; hold: Hold | null }>(sql`
    select asked.id, case
      when asked.id in (select unnest(${supervisionPool.caseIds}) from ${supervisionPool})
        then 'pooled'
      when exists (select from ${supervisionSample} where ${supervisionSample.caseId} = asked.id)
        then 'sampled'
      end as hold
    from unnest(${idArray(ids)}) as asked (id)`);
  return new Map(rows.flatMap(({ id, hold }) => (hold ? [[id, hold] as const] : [])));
}

export async function refuseIfHeld(context: Context, rows: readonly Case[]): Promise<void> {
  const holds = await loadHolds(context, idsOf(rows));
  const { id = 0, name } = rows.find((row) => holds.has(row.id)) ?? {};
  const reasons: Record<Hold, Label> = {
    pooled: [
      `“${name}”所在的一批儿童正在接受督导。无论是否被抽中，复核提交之前都不能删除`,
      `“${name}” is in a group under supervision. Drawn or not, none of them can be deleted until the re-examination is submitted`,
    ],
    sampled: [
      `“${name}”已被抽入督导样本，不能删除`,
      `“${name}” is in a supervision's sample, so cannot be deleted`,
    ],
  };
  const hold = holds.get(id);
  if (hold) {
    throw new Refusal(Code.conflict, reasons[hold]);
  }
}
