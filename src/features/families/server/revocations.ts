// Revokes parents' links, in a way that a restore does not undo.
import { and, eq, gt, max, type SQL } from 'drizzle-orm';
import { audit, tableOf } from '@/engine/server/database';
import { record, type Context } from '@/engine/server/gateway';
import {
  decideAbout,
  findMarked,
  inMicroseconds,
  markOf,
  type DecisionKind,
} from '@/engine/server/ledger';
import { caseColumn } from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { reportLink } from './tables';

/** Gives whether there was any such link. */
export async function revokeLinks(context: Context, where: SQL | undefined): Promise<boolean> {
  const { db } = context;
  const revoked = await db.delete(reportLink).where(where).returning({ rowId: reportLink.caseId });
  const ids = revoked.map(({ rowId }) => rowId);
  await record(context, caseResource, 'revokeLink', revoked);
  await decideAbout(db, revokedLinks, caseResource, ids);
  return ids.length > 0;
}

function logged(action: string): SQL | undefined {
  return and(eq(audit.resource, caseResource.name), eq(audit.action, action));
}

export const revokedLinks: DecisionKind = {
  name: 'link',
  summary: "Parents' links revoked again",
  async replay(system, { subject, at }) {
    const [id = 0] = await findMarked(system.db, caseResource, [subject]);
    const madeSince = and(logged('link'), eq(audit.rowId, id), gt(inMicroseconds(audit.at), at));
    const isReplacement = (await system.db.$count(audit, madeSince)) > 0;
    return !isReplacement && revokeLinks(system, eq(reportLink.caseId, id));
  },
  earlier: (db) =>
    db
      .select({ subject: markOf(caseResource), at: inMicroseconds(max(audit.at)) })
      .from(audit)
      .innerJoin(tableOf(caseResource), eq(caseColumn('id'), audit.rowId))
      .where(logged('revokeLink'))
      .groupBy(caseColumn('id')),
};
