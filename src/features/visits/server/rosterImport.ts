import { desc, eq } from 'drizzle-orm';
import { inLanguage, type Language } from '../../../config/label';
import { ageOn, isOutOfAge } from '../../../dental/case';
import type { SheetPlace } from '../../../engine/core/wire/import';
import { inTransaction, read, record, type Context } from '../../../engine/server/gateway';
import { model as models } from '../../../resources/model';
import type {
  RosterChild,
  RosterImport,
  RosterProblem,
  RosterReading,
  RosterResult,
} from '../calls';
import { enrol, lockRound } from './enrol';
import { schoolTypeFor, type ModelSetup } from './modelSetup';
import { placeChildren, type Child, type Placement } from './placement';
import { rosterImport } from './tables';

export interface ImportRequest {
  readonly reading: RosterReading;
  readonly fileName: string;
  readonly preview: boolean;
  readonly withoutIdCard: readonly SheetPlace[];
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
  { model }: ModelSetup,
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
  round: ModelSetup,
  request: ImportRequest,
): Promise<RosterResult> {
  const { model, type } = round;
  const [rows, unsound] = sortOut(request);
  const children = rows.map(childOf);
  return inTransaction(outer, async (context) => {
    if (!request.preview) {
      await lockRound(context, model);
    }
    const placements = await placeChildren(context, model, children);
    const problems = [...unsound];
    const accepted = rows.flatMap((row, index) => {
      const placement = placements[index] as Placement;
      if (placement.outcome === 'refused') {
        problems.push({ sheet: row.sheet, row: row.row, message: placement.reason });
        return [];
      }
      const age = ageOn(model.startDate, row.birthDate);
      return { outcome: placement.outcome, outOfAge: isOutOfAge(age, type), ...row };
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
