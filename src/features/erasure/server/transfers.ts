// Schoolmates whom an import took elsewhere. That emptied their notes, which stay in the log and,
// for undoing it, in the import's record.
import { and, eq, lte } from 'drizzle-orm';
import { audit } from '../../../engine/server/database/systemTables';
import type { Context } from '../../../engine/server/gateway';
import { caseResource } from '../../../resources/case';
import { rosterImport, type Move } from '../../visits/server/tables';
import { valuesOf } from './child';
import type { Past } from './past';
import { quoting, type Search } from './search';
import { about, rewriteEntries } from './trail';

interface Transfer {
  readonly id: number;
  readonly moves: readonly Move[];
  /** The moves out of the child's models, and whose they were. */
  readonly leavers: readonly Move[];
  readonly names: readonly string[];
}

/** The imports whose records quote the child, locked. */
export async function transfersFrom(
  { db }: Context,
  { modelIds, words }: Past,
): Promise<Transfer[]> {
  const entries = await db
    .select({ id: rosterImport.id, moves: rosterImport.moves })
    .from(rosterImport)
    .where(quoting(rosterImport.moves, words))
    .for('no key update');
  return entries.flatMap((entry) => {
    const leavers = entry.moves.filter(({ before }) => modelIds.includes(Number(before.modelId)));
    const names = valuesOf(
      leavers.map(({ before }) => before),
      'name',
    ).map(String);
    return leavers.length > 0 ? { ...entry, leavers, names } : [];
  });
}

export async function redactTransfers(
  { context, redact }: Search,
  transfers: readonly Transfer[],
): Promise<void> {
  const { db } = context;
  for (const { id, moves, leavers } of transfers) {
    const thisImport = eq(rosterImport.id, id);
    const redacted = moves.map((move) =>
      leavers.includes(move)
        ? { ...move, before: { ...move.before, note: redact(move.before.note) } }
        : move,
    );
    await db.update(rosterImport).set({ moves: redacted }).where(thisImport);
    // What was written since is the new school's, and may be beyond the admin's scope.
    const movedAt = db.select({ at: rosterImport.createdAt }).from(rosterImport).where(thisImport);
    const earlier = and(about(caseResource, valuesOf(leavers, 'caseId')), lte(audit.at, movedAt));
    await rewriteEntries(context, earlier, ['note'], redact);
  }
}
