// Importing a roster, and undoing that.
import { and, desc, eq, not } from 'drizzle-orm';
import { inLanguage, type Language } from '../../config/label';
import { ageOn, FollowUp } from '../../dental/case';
import { Code } from '../../protocol/answer';
import type { RosterImport, RosterResult, UndoResult } from '../../protocol/programme';
import type { Place, RosterChild, RosterProblem, RosterReading } from '../../protocol/roster';
import { diagnose } from '../../resources/diagnose';
import { model as models } from '../../resources/model';
import { rosterImport, type Move } from '../database/systemTables';
import { hasId, tableOf } from '../database/tables';
import {
  demand,
  inTransaction,
  read,
  readLocked,
  record,
  removeMany,
  unrestricted,
  update,
  type Context,
} from '../gateway';
import { Refusal } from '../refusal';
import { caseColumn, inModel, isExamined } from './caseQueries';
import { enrol, lockRound } from './enrol';
import { placementsOf, type Child, type Placement } from './placement';
import { schoolTypeFor, type Round } from './round';

export interface ImportRequest {
  readonly reading: RosterReading;
  readonly fileName: string;
  readonly preview: boolean;
  readonly withoutIdCard: readonly Place[];
  readonly language: Language;
}

function childOf({ sheet: _sheet, row: _row, ...child }: RosterChild): Child {
  return child;
}

/** The children to enrol, with those whose damaged number the user has waived, and the rest. */
function sortOut({ reading, withoutIdCard }: ImportRequest): [RosterChild[], RosterProblem[]] {
  const waived = new Set(withoutIdCard.map(({ sheet, row }) => `${row} ${sheet}`));
  const childIn = (problem: RosterProblem): RosterChild | undefined =>
    waived.has(`${problem.row} ${problem.sheet}`) ? problem.withoutIdCard : undefined;
  return [
    [...reading.children, ...reading.problems.flatMap((problem) => childIn(problem) ?? [])],
    reading.problems.filter((problem) => !childIn(problem)),
  ];
}

async function commit(
  context: Context,
  { model }: Round,
  fileName: string,
  children: Child[],
  placements: Placement[],
): Promise<number | null> {
  const { db, principal } = context;
  const changesRoster = placements.some(
    ({ outcome }) => outcome === 'added' || outcome === 'moved',
  );
  const [entry] = changesRoster
    ? await db
        .insert(rosterImport)
        .values({ modelId: model.id, fileName, createdBy: principal.name })
        .returning()
    : [];
  const { addedIds, moves } = await enrol(context, model, children, placements, entry?.id ?? null);
  if (entry) {
    await db
      .update(rosterImport)
      .set({ added: addedIds.length, moves })
      .where(eq(rosterImport.id, entry.id));
    await record(context, models, 'import', [{ rowId: model.id }]);
  }
  return entry?.id ?? null;
}

/** Enrols the rows that have no problem, in one transaction; or, as a preview, tells what that would do. */
export function importRoster(
  outer: Context,
  round: Round,
  request: ImportRequest,
): Promise<RosterResult> {
  const { model, type } = round;
  const [rows, problems] = sortOut(request);
  const children = rows.map(childOf);
  return inTransaction(outer, async (context) => {
    if (!request.preview) {
      await lockRound(context, model);
    }
    const placements = await placementsOf(context, model, children);
    const accepted = rows.flatMap((row, index) => {
      const placement = placements[index] as Placement;
      if (placement.outcome === 'refused') {
        problems.push({ sheet: row.sheet, row: row.row, message: placement.reason });
        return [];
      }
      const age = ageOn(model.startDate, row.birthDate);
      return {
        ...row,
        outcome: placement.outcome,
        outOfAge: age < (type.minAge ?? 0) || age > (type.maxAge ?? Infinity),
      };
    });
    return {
      schoolType: schoolTypeFor(round),
      headers: request.reading.headers,
      children: accepted,
      problems: problems.map((problem) => ({
        ...problem,
        message: inLanguage(problem.message, request.language),
      })),
      importId: request.preview
        ? null
        : await commit(context, round, request.fileName, children, placements),
    };
  });
}

export async function importsOf(context: Context, modelId: number): Promise<RosterImport[]> {
  await read(context, models, modelId);
  const entries = await context.db
    .select()
    .from(rosterImport)
    .where(eq(rosterImport.modelId, modelId))
    .orderBy(desc(rosterImport.id));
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

async function moveBack(own: Context, modelId: number, { caseId, before }: Move): Promise<boolean> {
  const [row] = await readLocked(
    own,
    diagnose,
    and(hasId(diagnose, [caseId]), inModel(modelId), not(isExamined)),
  );
  const hasHome =
    (await own.db.$count(tableOf(models), hasId(models, [Number(before.modelId)]))) > 0;
  if (row && hasHome) {
    await update(own, diagnose, caseId, { ...before, version: row.version });
  }
  return row !== undefined && hasHome;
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
    const removed = await removeMany(
      own,
      diagnose,
      and(added, not(isExamined), eq(caseColumn('followUp'), FollowUp.none)),
    );
    let movedBack = 0;
    for (const move of entry.moves) {
      movedBack += Number(await moveBack(own, modelId, move));
    }
    await record(context, models, 'undoImport', [{ rowId: modelId }]);
    const kept =
      (await context.db.$count(tableOf(diagnose), added)) + entry.moves.length - movedBack;
    return { removed: removed.length, movedBack, kept };
  });
}
