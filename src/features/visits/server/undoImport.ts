import { and, desc, eq, not, or, type SQL } from 'drizzle-orm';
import { FollowUp } from '../../../dental/case';
import { Code } from '../../../engine/core/wire/answer';
import { hasId, tableOf } from '../../../engine/server/database/tables';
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
} from '../../../engine/server/gateway';
import { Refusal } from '../../../engine/server/refusal';
import { caseResource } from '../../../resources/case';
import { model as models } from '../../../resources/model';
import type { UndoResult } from '../calls';
import { caseColumn, inModel, isExamined, notErased } from './caseQueries';
import { lockRound } from './enrol';
import { rosterImport, type Move } from './tables';

/** Before any write, for the reason that `keepingCensus` gives. */
async function lockCases(
  own: Context,
  moves: readonly Move[],
  others: SQL | undefined,
): Promise<void> {
  const moved = moves.map(({ caseId }) => caseId);
  await lockRows(own, caseResource, or(hasId(caseResource, moved), others));
}

async function moveBack(own: Context, modelId: number, { caseId, before }: Move): Promise<boolean> {
  const [row] = await readLocked(
    own,
    caseResource,
    and(hasId(caseResource, [caseId]), inModel(modelId), not(isExamined), notErased),
  );
  const hasHome =
    (await own.db.$count(tableOf(models), hasId(models, [Number(before.modelId)]))) > 0;
  if (row && hasHome) {
    await update(own, caseResource, caseId, { ...before, version: row.version });
  }
  return row !== undefined && hasHome;
}

/** Before a model is deleted, the children whom its imports took from other rosters go back. */
export async function returnMovedCases(own: Context, modelId: number): Promise<void> {
  const entries = await own.db
    .select()
    .from(rosterImport)
    .where(eq(rosterImport.modelId, modelId))
    .orderBy(desc(rosterImport.id));
  const moves = entries.flatMap((entry) => entry.moves);
  await lockCases(own, moves, inModel(modelId));
  for (const move of moves) {
    await moveBack(own, modelId, move);
  }
}

/** Takes back what an import did, except to children who have been examined or revisited since. */
export function undoImport(outer: Context, modelId: number, importId: number): Promise<UndoResult> {
  return inTransaction(outer, async (context) => {
    const own = unrestricted(context);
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
    await lockCases(own, entry.moves, added);
    const removed = await removeMany(
      own,
      caseResource,
      and(added, not(isExamined), eq(caseColumn('followUp'), FollowUp.none)),
    );
    let movedBack = 0;
    for (const move of entry.moves) {
      movedBack += Number(await moveBack(own, modelId, move));
    }
    await record(context, models, 'undoImport', [{ rowId: modelId }]);
    const kept =
      (await context.db.$count(tableOf(caseResource), added)) + entry.moves.length - movedBack;
    return { removed: removed.length, movedBack, kept };
  });
}
