// Opens the referrals of the exams that a site had before there were any. It runs after the start,
// the latest first and in short transactions, so that the upgrade takes no longer.
import { desc, eq, lte, max } from 'drizzle-orm';
import { idsOf } from '@/config';
import { setting, settingOr, tableOf, type Database } from '@/engine/server/database';
import { inTransaction, type Context } from '@/engine/server/gateway';
import { enrol, makeDue, type Job } from '@/engine/server/jobs';
import { giveWay } from '@/engine/server/runtime/giveWay';
import { caseColumn } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { followCases } from './follow';

/** The highest id among the cases that are still to be looked at, or 0. */
const SETTING = 'referrals due up to';
const BATCH = 500;

async function dueUpTo(db: Database): Promise<number> {
  const stored = await settingOr(db, SETTING, async () => {
    const [last] = await db.select({ id: max(caseColumn('id')) }).from(tableOf(caseResource));
    return String(Number(last?.id ?? 0));
  });
  return Number(stored);
}

async function openBatch(context: Context, upTo: number): Promise<number> {
  const { db } = context;
  const rows = (await db
    .select({ id: caseColumn('id') })
    .from(tableOf(caseResource))
    .where(lte(caseColumn('id'), upTo))
    .orderBy(desc(caseColumn('id')))
    .limit(BATCH)) as { id: number }[];
  await followCases(context, idsOf(rows));
  const next = (rows[BATCH - 1]?.id ?? 1) - 1;
  await db
    .update(setting)
    .set({ value: String(next) })
    .where(eq(setting.name, SETTING));
  return next;
}

export const referEarlierExams: Job = {
  name: 'refer earlier exams',
  label: ['为以往的检查建立转诊', 'Open referrals for earlier exams'],
  // Only to go on after a failure: once done, a run reads one setting.
  schedule: '41 * * * *',
  async run(context) {
    const total = await dueUpTo(context.db);
    for (let left = total; left > 0 && !context.signal.aborted;) {
      context.progress?.({ stage: referEarlierExams.label, done: total - left, total });
      const upTo = left;
      left = await inTransaction(context, (transaction) => openBatch(transaction, upTo));
      await giveWay();
    }
  },
};

export async function startIfDue({ db }: Context): Promise<void> {
  if ((await dueUpTo(db)) > 0) {
    await enrol(db, [referEarlierExams]);
    await makeDue(db, referEarlierExams.name);
  }
}
