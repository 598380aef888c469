// The record of what an import did to a case, and how to tell what has been changed since.
import { hash } from 'node:crypto';
import { and, eq, gt, inArray, sql } from 'drizzle-orm';
import { groupedBy, pick } from '@/config';
import { audit, type Database } from '@/engine/server/database';
import { caseResource } from '@/resources/case';
import type { Case } from '../calls';
import { rosterImport, type Move } from './tables';

/** Fields that say one thing, so that a change to one is a change to both. */
const PAIRS = [
  ['consent', 'consentDate'],
  ['documentType', 'documentNumber'],
];

function withPartner(name: string): string[] {
  return PAIRS.find((pair) => pair.includes(name)) ?? [name];
}

function digestOf(row: Case, name: string): string {
  const names = withPartner(name);
  return hash('sha256', JSON.stringify([row.id, ...names.map((each) => row[each])])).slice(0, 8);
}

export function toMove(before: Case, after: Case, names: readonly string[]): Move {
  return {
    caseId: before.id,
    childId: after.childId,
    before: pick(before, 'modelId', ...names),
    written: Object.fromEntries(names.map((name) => [name, digestOf(after, name)])),
  };
}

/** An import's moves. Those of release 0.1.0 have no digests, so the log tells what was edited since. */
export async function movesOf(
  db: Database,
  { id, moves }: { readonly id: number; readonly moves: readonly Move[] },
): Promise<readonly Move[]> {
  const caseIds = moves.flatMap(({ caseId, written }) => (written ? [] : caseId));
  if (caseIds.length === 0) {
    return moves;
  }
  const importedAt = sql`(select ${rosterImport.createdAt} from ${rosterImport} where ${eq(rosterImport.id, id)})`;
  const edits = await db
    .select({ rowId: audit.rowId, changes: audit.changes })
    .from(audit)
    .where(
      and(
        eq(audit.resource, caseResource.name),
        inArray(audit.rowId, caseIds),
        eq(audit.action, 'update'),
        gt(audit.at, importedAt),
      ),
    );
  const byCase = groupedBy(edits, ({ rowId }) => rowId);
  return moves.map((move) => {
    const names = (byCase.get(move.caseId) ?? []).flatMap(({ changes }) => Object.keys(changes));
    const written = Object.fromEntries(names.flatMap(withPartner).map((name) => [name, 'edited']));
    // No child has the id 0, so a case that has become another child's is left alone.
    return { written, ...(names.includes('childId') && { childId: 0 }), ...move };
  });
}

export function isChangedSince({ written }: Move, row: Case, name: string): boolean {
  const digest = written?.[name];
  return digest !== undefined && digest !== digestOf(row, name);
}
