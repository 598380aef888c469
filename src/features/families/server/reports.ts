// A case's report, and the staff's calls to read it and to give or revoke the parents' link.
import { inArray, sql } from 'drizzle-orm';
import { idsOf, pick } from '@/config';
import { isExamined } from '@/dental/case';
import { buildReport, isForParents, outdatesLink, type Report } from '@/dental/report';
import { hasId, idArray, inBatches } from '@/engine/server/database';
import {
  inTransaction,
  read,
  readAll,
  record,
  show,
  unrestricted,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import type { Call } from '@/engine/server/http/endpoint';
import { idIn } from '@/engine/server/http/request';
import { newToken } from '@/engine/server/http/token';
import { Code, Refusal } from '@/engine/server/refusal';
import type { Case } from '@/features/visits/calls';
import { inModel } from '@/features/visits/server';
import { campus } from '@/resources/campus';
import { caseResource } from '@/resources/case';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { pathogen } from '@/resources/pathogen';
import type { Notice } from '../calls';
import { revokeLinks } from './revocations';
import { reportLink } from './tables';

/** Loads what the reports of one model share, and gives a function that makes each case's. */
async function loadReportMaker(context: Context, modelId: number): Promise<(row: Case) => Report> {
  const system = unrestricted(context);
  const { modelTypeId, hospitalId, campusId } = await read(system, model, modelId);
  const [place] = await readAll(system, campus, hasId(campus, [campusId ?? 0]));
  const { aftercare, revisitMonths } = await read(system, modelType, modelTypeId);
  const { telephone: hospitalTelephone } = await read(system, hospital, hospitalId);
  const pathogens = await readAll(system, pathogen);
  const sources = {
    aftercare,
    revisitMonths,
    hospitalTelephone,
    pathogens,
    campus: place ? pick(place, 'name', 'address', 'telephone') : null,
  };
  return (row) => buildReport(row, sources);
}

export async function reportFor(context: Context, row: Case): Promise<Report> {
  return (await loadReportMaker(context, row.modelId))(row);
}

/** By case id. A token is made when it is first needed, and stays until it is revoked. */
export function ensureTokens(outer: Context, cases: readonly Case[]): Promise<Map<number, string>> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const links: (typeof reportLink.$inferSelect)[] = [];
    for (const ids of inBatches(idsOf(cases))) {
      const made = await db
        .insert(reportLink)
        .values(ids.map((caseId) => ({ caseId, token: newToken() })))
        .onConflictDoNothing()
        .returning({ rowId: reportLink.caseId });
      await record(context, caseResource, 'link', made);
      links.push(...(await db.select().from(reportLink).where(inArray(reportLink.caseId, ids))));
    }
    return new Map(links.map(({ caseId, token }) => [caseId, token]));
  });
}

export async function staffReport(call: Call): Promise<Report> {
  const row = await show(call, caseResource, idIn(call, caseResource));
  if (!isExamined(row)) {
    throw new Refusal(Code.conflict, [
      '尚未检查，还没有报告',
      'The child has not been examined, so there is no report',
    ]);
  }
  return reportFor(call, row);
}

export async function parentLink(call: Call): Promise<string | undefined> {
  const row = await read(call, caseResource, idIn(call, caseResource));
  if (!isForParents(row)) {
    throw new Refusal(Code.conflict, [
      '未检查、已驳回或已删除身份信息的个案没有家长链接',
      'A case that is unexamined, rejected or erased has no link for parents',
    ]);
  }
  return (await ensureTokens(call, [row])).get(row.id);
}

async function revokeLinksOf(context: Context, caseIds: readonly number[]): Promise<void> {
  if (caseIds.length > 0) {
    await revokeLinks(context, sql`${reportLink.caseId} = any(${idArray(caseIds)})`);
  }
}

/** A code printed for one child must never open another's report. */
export function revokeOutdatedLinks(
  context: Context,
  changes: readonly RowChange<typeof caseResource>[],
): Promise<void> {
  return revokeLinksOf(
    context,
    changes.flatMap(({ before, after }) => (after && outdatesLink(before, after) ? before.id : [])),
  );
}

export function revokeLink(call: Call): Promise<void> {
  const id = idIn(call, caseResource);
  return inTransaction(call, async (context) => {
    await read(context, caseResource, id);
    await revokeLinksOf(context, [id]);
  });
}

export async function parentNotices(call: Call): Promise<Notice[]> {
  const modelId = idIn(call, model);
  await read(call, model, modelId);
  const toReport = await loadReportMaker(call, modelId);
  const cases = (await readAll(call, caseResource, inModel(modelId))).filter(isForParents);
  const tokens = await ensureTokens(call, cases);
  await record(call, model, 'print', [{ rowId: modelId }]);
  return cases.flatMap((row) => {
    const token = tokens.get(row.id);
    return token ? { caseId: row.id, token, report: toReport(row) } : [];
  });
}
