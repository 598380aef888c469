// The staff's side of a report: reading it, and giving or revoking the parents' link.
import { randomBytes } from 'node:crypto';
import { eq, inArray } from 'drizzle-orm';
import { isExamined } from '../../../dental/case';
import { isForParents, type Report } from '../../../dental/report';
import { Code } from '../../../engine/core/wire/answer';
import { inBatches } from '../../../engine/server/database/batches';
import {
  demand,
  inTransaction,
  read,
  readAll,
  record,
  show,
  type Context,
} from '../../../engine/server/gateway';
import { Refusal } from '../../../engine/server/refusal';
import { caseResource } from '../../../resources/case';
import { model } from '../../../resources/model';
import type { Case } from '../../visits/calls';
import { inModel } from '../../visits/server/caseQueries';
import type { Notice } from '../calls';
import { reporterFor, reportFor } from './reports';
import { reportLink } from './tables';

const TOKEN_BYTES = 16;

/** By case id. A token is made when it is first needed, and stays until it is revoked. */
function tokensOf(outer: Context, cases: readonly Case[]): Promise<Map<number, string>> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const links: (typeof reportLink.$inferSelect)[] = [];
    for (const ids of inBatches(cases.map(({ id }) => id))) {
      const made = await db
        .insert(reportLink)
        .values(ids.map((caseId) => ({ caseId, token: randomBytes(TOKEN_BYTES).toString('hex') })))
        .onConflictDoNothing()
        .returning({ rowId: reportLink.caseId });
      await record(context, caseResource, 'link', made);
      links.push(...(await db.select().from(reportLink).where(inArray(reportLink.caseId, ids))));
    }
    return new Map(links.map(({ caseId, token }) => [caseId, token]));
  });
}

export async function staffReport(context: Context, id: number): Promise<Report> {
  const row = await show(context, caseResource, id);
  if (!isExamined(row)) {
    throw new Refusal(Code.conflict, [
      '尚未检查，还没有报告',
      'The child has not been examined, so there is no report',
    ]);
  }
  return reportFor(context, row);
}

export async function linkOf(context: Context, id: number): Promise<string | undefined> {
  const row = await read(context, caseResource, id);
  if (!isForParents(row)) {
    throw new Refusal(Code.conflict, [
      '未检查、已驳回或已删除身份信息的个案没有家长链接',
      'A case that is unexamined, rejected or erased has no link for parents',
    ]);
  }
  return (await tokensOf(context, [row])).get(id);
}

export function revokeLink(outer: Context, id: number): Promise<void> {
  return inTransaction(outer, async (context) => {
    demand(context, 'update', caseResource);
    await read(context, caseResource, id);
    const revoked = await context.db
      .delete(reportLink)
      .where(eq(reportLink.caseId, id))
      .returning({ rowId: reportLink.caseId });
    await record(context, caseResource, 'revokeLink', revoked);
  });
}

export async function noticesOf(context: Context, modelId: number): Promise<Notice[]> {
  const reportOf = await reporterFor(context, await read(context, model, modelId));
  const cases = (await readAll(context, caseResource, inModel(modelId))).filter(isForParents);
  const tokens = await tokensOf(context, cases);
  await record(context, model, 'print', [{ rowId: modelId }]);
  return cases.flatMap((row) => {
    const token = tokens.get(row.id);
    return token ? { caseId: row.id, token, report: reportOf(row) } : [];
  });
}
