// A model's earlier roster imports, and taking them back.
import { and, desc, eq, not, or, type SQL } from 'drizzle-orm';
import { groupedBy, idsOf, type Label } from '@/config';
import { only } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { hasId, tableOf } from '@/engine/server/database';
import {
  lockRows,
  read,
  readAll,
  readLocked,
  record,
  removeMany,
  unrestricted,
  later,
  planUpdates,
  type Write,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal } from '@/engine/server/refusal';
import { caseResource } from '@/resources/case';
import { child } from '@/resources/child';
import { model as models } from '@/resources/model';
import type { Case, RosterImport, UndoResult } from '../../calls';
import { caseColumn, inModel, isExamined, notErased } from '../caseQueries';
import { takeTurnToMatch } from '../identity/known';
import { isChangedSince, movesOf } from '../moves';
import { isRevisitedHere } from '../roundLinks';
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

/** An import's record has the cases that it moved here, and those that it only changed. */
function movedInto(modelId: number, moves: readonly Move[]): Move[] {
  return moves.filter(({ before }) => before.modelId !== modelId);
}

/** A model's imports, latest first. */
export async function listImports(context: Context, modelId: number): Promise<RosterImport[]> {
  await read(context, models, modelId);
  const entries = await loadImports(context, modelId);
  return entries.map(({ id, fileName, added, moves, createdAt, createdBy, undone }) => ({
    id,
    fileName,
    added,
    moved: movedInto(modelId, moves).length,
    changed: moves.length - movedInto(modelId, moves).length,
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

/**
 * A later correction stays, as do a guardian's refusal or withdrawal and a number that the case
 * lacked. A case that goes back to its old school has its old class again.
 */
function valuesToRestore(row: Case, move: Move): Values {
  const { before } = move;
  const seat = before.modelId === row.modelId ? [] : ['modelId', 'grade', 'className'];
  const restores = (name: string): boolean =>
    seat.includes(name) || !isChangedSince(move, row, name);
  const keepsNumber = row.idCard !== null && !(before.idCard && restores('idCard'));
  const hasDeclined = row.consent === 'refused' || row.consent === 'withdrawn';
  const isDeclined = before.consent === 'refused' || before.consent === 'withdrawn';
  const stays = [
    ...(hasDeclined && !isDeclined ? ['consent', 'consentDate'] : []),
    ...(keepsNumber ? ['idCard', 'gender', 'birthDate'] : []),
  ];
  return only(before, (name) => !stays.includes(name) && restores(name));
}

/** Gives a function for the child that each of these is now, since some may have been merged. */
async function followMerges(
  system: Context,
  ids: readonly number[],
): Promise<(id: number) => number> {
  if (ids.length === 0) {
    return (id) => id;
  }
  const merged = (await readAll(system, child, hasId(child, ids))).flatMap(
    ({ id, mergedIntoId }) => (mergedIntoId ? [[id, mergedIntoId] as const] : []),
  );
  const into = new Map(merged);
  const further = await followMerges(system, [...into.values()]);
  return (id) => further(into.get(id) ?? id);
}

/** Gives the cases their earlier values, unless examined or now another child's. Answers with those moves. */
async function moveBack(system: Context, modelId: number, moves: readonly Move[]): Promise<Move[]> {
  if (moves.length === 0) {
    return [];
  }
  const caseIds = moves.map(({ caseId }) => caseId);
  const here = and(hasId(caseResource, caseIds), inModel(modelId), not(isExamined), notErased);
  const rows = new Map((await readLocked(system, caseResource, here)).map((row) => [row.id, row]));
  const modelIds = moves.map(({ before }) => Number(before.modelId));
  const existing = idsOf(await readAll(system, models, hasId(models, modelIds)));
  const possible = moves.filter(
    ({ caseId, before }) => rows.has(caseId) && existing.includes(Number(before.modelId)),
  );
  const formerChild = ({ caseId, childId }: Move): number[] =>
    childId === undefined || childId === rows.get(caseId)?.childId ? [] : [childId];
  const nowIs = await followMerges(system, possible.flatMap(formerChild));
  const undone = possible.filter((move) =>
    formerChild(move).every((id) => nowIs(id) === rows.get(move.caseId)?.childId),
  );
  // Latest first, so a case that came here twice goes back to where it last was.
  const edits = [...groupedBy(undone, ({ caseId }) => caseId).values()].map(([move]) => {
    const before = rows.get(move.caseId) as Case;
    return { before, given: valuesToRestore(before, move) };
  });
  await later(system, await planUpdates(system, caseResource, edits));
  return undone;
}

/** Before a model is deleted, the children whom its imports took from other rosters go back. Answers whether any do. */
export async function returnMovedCases(system: Context, modelId: number): Promise<boolean> {
  const moves: Move[] = [];
  for (const entry of await loadImports(system, modelId)) {
    moves.push(...movedInto(modelId, await movesOf(system.db, entry)));
  }
  await lockCases(system, moves, inModel(modelId));
  return (await moveBack(system, modelId, moves)).length > 0;
}

/** Takes back what an import did, except to children who have been examined or revisited since. */
export async function planUndo(
  context: Context,
  modelId: number,
  importId: number,
): Promise<Write<UndoResult>> {
  const system = unrestricted(context);
  await takeTurnToMatch(context, (await read(context, models, modelId)).edition);
  const thisImport = and(
    eq(rosterImport.id, importId),
    eq(rosterImport.modelId, modelId),
    not(rosterImport.undone),
  );
  const [entry] = await context.db.select().from(rosterImport).where(thisImport).for('update');
  if (!entry) {
    throw new Refusal(Code.notFound, [
      '该次导入不存在或已撤销',
      'There is no such import, or it has been undone',
    ]);
  }
  const stage: Label = ['正在撤销', 'Undoing'];
  context.progress?.({ stage });
  const added = and(inModel(modelId), eq(caseColumn('importId'), importId));
  await lockCases(system, entry.moves, added);
  const removed = await removeMany(
    system,
    caseResource,
    and(added, not(isExamined), not(isRevisitedHere())),
  );
  context.progress?.({ stage });
  const undone = await moveBack(system, modelId, await movesOf(context.db, entry));
  const movedBack = movedInto(modelId, undone).length;
  await record(context, models, 'undoImport', [{ rowId: modelId }]);
  return async ({ db }) => {
    await db.update(rosterImport).set({ undone: true }).where(thisImport);
    const kept =
      (await db.$count(tableOf(caseResource), added)) + entry.moves.length - undone.length;
    return { removed: removed.length, movedBack, kept };
  };
}
