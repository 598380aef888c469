// A model's earlier roster imports, and taking them back.
import { and, desc, eq, not, or, type SQL } from 'drizzle-orm';
import { FollowUp } from '@/dental/case';
import { hasId, tableOf } from '@/engine/server/database';
import {
  demand,
  inTransaction,
  lockRows,
  read,
  readLocked,
  record,
  removeMany,
  unrestricted,
  update,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import { model as models } from '@/resources/model';
import type { RosterImport, UndoResult } from '../../calls';
import { caseColumn, inModel, isExamined, notErased } from '../caseQueries';
import { lockRound } from '../enrol';
import { rosterImport, type Move } from '../tables';

function loadImports(
  { db }: Context,
  modelId: number,
): Promise<(typeof rosterImport.$inferSelect)[]> {
  return db
    .select()
    .from(rosterImport)
    .where(eq(rosterImport.modelId, modelId))
    .orderBy(desc(rosterImport.id));
}

/** A model's imports, latest first. */
export async function listImports(context: Context, modelId: number): Promise<RosterImport[]> {
  await read(context, models, modelId);
  const entries = await loadImports(context, modelId);
  return entries.map(({ id, fileName, added, moves, createdAt, createdBy, undone }) => ({
    id,
    fileName,
    added,
    moved: moves.length,
    createdAt: createdAt.toISOString(),
    createdBy,
    undone,
  }));
}

/** Call it before any write: locking rows later could deadlock (see `keepingCensus`). */
async function lockCases(
  system: Context,
  moves: readonly Move[],
  others: SQL | undefined,
): Promise<void> {
  const moved = moves.map(({ caseId }) => caseId);
  await lockRows(system, caseResource, or(hasId(caseResource, moved), others));
}

async function moveBack(
  system: Context,
  modelId: number,
  { caseId, before }: Move,
): Promise<boolean> {
  const [row] = await readLocked(
    system,
    caseResource,
    and(hasId(caseResource, [caseId]), inModel(modelId), not(isExamined), notErased),
  );
  const modelExists =
    (await system.db.$count(tableOf(models), hasId(models, [Number(before.modelId)]))) > 0;
  if (row && modelExists) {
    await update(system, caseResource, caseId, { ...before, version: row.version });
  }
  return row !== undefined && modelExists;
}

/** Before a model is deleted, the children whom its imports took from other rosters go back. */
export async function returnMovedCases(system: Context, modelId: number): Promise<void> {
  const moves = (await loadImports(system, modelId)).flatMap((entry) => entry.moves);
  await lockCases(system, moves, inModel(modelId));
  for (const move of moves) {
    await moveBack(system, modelId, move);
  }
}

/** Takes back what an import did, except to children who have been examined or revisited since. */
export function undoImport(outer: Context, modelId: number, importId: number): Promise<UndoResult> {
  return inTransaction(outer, async (context) => {
    const system = unrestricted(context);
    demand(context, 'import', models);
    await lockRound(context, await read(context, models, modelId));
    const thisImport = and(
      eq(rosterImport.id, importId),
      eq(rosterImport.modelId, modelId),
      not(rosterImport.undone),
    );
    const [entry] = await context.db
      .update(rosterImport)
      .set({ undone: true })
      .where(thisImport)
      .returning();
    if (!entry) {
      throw new Refusal(Code.notFound, [
        '该次导入不存在或已撤销',
        'There is no such import, or it has been undone',
      ]);
    }
    const added = and(inModel(modelId), eq(caseColumn('importId'), importId));
    await lockCases(system, entry.moves, added);
    const removed = await removeMany(
      system,
      caseResource,
      and(added, not(isExamined), eq(caseColumn('followUp'), FollowUp.none)),
    );
    let movedBack = 0;
    for (const move of entry.moves) {
      movedBack += Number(await moveBack(system, modelId, move));
    }
    await record(context, models, 'undoImport', [{ rowId: modelId }]);
    const kept =
      (await context.db.$count(tableOf(caseResource), added)) + entry.moves.length - movedBack;
    return { removed: removed.length, movedBack, kept };
  });
}
