// Remembers each save that was carried out, however long ago and from whichever device.
import { and, eq, lt, sql } from 'drizzle-orm';
import { inBatches, type Database } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { receivedSave } from '../tables';

/** Longer than a school year. After that only the case's version guards it. */
const KEPT_DAYS = 400;

/** Under this id lies the case that a walk-in has become. A device's own ids have no space. */
export function walkInReceipt(caseId: number): string {
  return `walk-in ${caseId}`;
}

/** The case of each of these ids that the user has sent before. */
export async function readReceipts(
  { db, principal }: Context,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const { accountId, id, caseId } = receivedSave;
  const found = await db
    .select({ id, caseId })
    .from(receivedSave)
    .where(
      and(eq(accountId, principal.accountId ?? 0), sql`${id} = any(${sql.param(ids)}::text[])`),
    );
  return new Map(found.map((one) => [one.id, one.caseId]));
}

export async function writeReceipts(
  { db, principal }: Context,
  saves: readonly { readonly ids: readonly string[]; readonly caseId: number }[],
): Promise<void> {
  const accountId = principal.accountId ?? 0;
  const rows = saves.flatMap(({ ids, caseId }) => ids.map((id) => ({ accountId, id, caseId })));
  for (const batch of inBatches(rows)) {
    await db.insert(receivedSave).values(batch).onConflictDoNothing();
  }
}

export async function forgetOldSaves(db: Database): Promise<void> {
  const cutOff = sql`now() - make_interval(days => ${KEPT_DAYS})`;
  await db.delete(receivedSave).where(lt(receivedSave.createdAt, cutOff));
}
