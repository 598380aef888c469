// A child is no row of its own: it is the cases that share an ID number, or that a revisit links.
import { and, eq, or } from 'drizzle-orm';
import { isErased, Verify } from '../../../dental/case';
import { Round } from '../../../dental/form';
import { hasId } from '../../../engine/server/database/tables';
import { read, readAll, record, unrestricted, type Context } from '../../../engine/server/gateway';
import { caseResource } from '../../../resources/case';
import { notWithheld } from '../../supervision/server/blindness';
import type { Case, Visit } from '../calls';
import { caseColumn, isExamined, withIdCard } from './caseQueries';

function toVisit(row: Case, inScope: boolean): Visit {
  const { year, yearType, treatmentDate, fluorideApplied, verify } = row;
  return {
    id: inScope ? row.id : null,
    modelTypeName: String(row.names.modelTypeId),
    programme: row.form?.programme ?? 0,
    year,
    yearType,
    examDate: row.examDate ?? '',
    treatmentDate,
    teeth: row.teeth ?? {},
    fluorideApplied,
    verify,
  };
}

/** The name must match too, so that typing in a stranger's ID number shows nothing of theirs. */
function identityOf({ idCard, name }: Case): string | undefined {
  return idCard ? `${idCard} ${name}` : undefined;
}

/** For each of the cases, the child's examined cases in this edition, latest first. */
async function examsOf(context: Context, cases: readonly Case[]): Promise<(row: Case) => Case[]> {
  const related = or(
    withIdCard(cases.map(({ idCard }) => idCard)),
    hasId(
      caseResource,
      cases.flatMap(({ id, firstCaseId }) => [id, firstCaseId ?? id]),
    ),
    hasId(
      caseResource,
      cases.map(({ id }) => id),
      'firstCaseId',
    ),
  );
  const exams = await readAll(
    unrestricted(context),
    caseResource,
    and(
      related,
      isExamined,
      eq(caseColumn('edition'), context.principal.edition),
      await notWithheld(context),
    ),
  );
  const keysOf = (row: Case): (string | number)[] => [
    row.firstCaseId ?? row.id,
    identityOf(row) ?? row.id,
  ];
  const byKey = new Map<string | number, Case[]>();
  for (const exam of exams) {
    for (const key of keysOf(exam)) {
      byKey.set(key, [...(byKey.get(key) ?? []), exam]);
    }
  }
  return (row) =>
    [...new Set(keysOf(row).flatMap((key) => byKey.get(key) ?? []))].sort(
      (one, other) => (other.examDate ?? '').localeCompare(one.examDate ?? '') || other.id - one.id,
    );
}

/** Whether an exam came before the case's own round of work. Later ones are not this user's to see. */
function precedes(exam: Case, row: Case): boolean {
  const sameYearEarlier =
    exam.year === row.year && (!row.examDate || (exam.examDate ?? '') <= row.examDate);
  return (
    exam.id === row.firstCaseId ||
    (exam.id !== row.id && exam.firstCaseId !== row.id && (exam.year < row.year || sameYearEarlier))
  );
}

/** The child's exams that are in the user's scope, and those from before this case wherever they were. */
export async function historyOf(context: Context, id: number): Promise<Visit[]> {
  const row = await read(context, caseResource, id);
  // A link outlives an erasure for the counts' sake, and must not put a name to the erased visit.
  const exams = (await examsOf(context, [row]))(row).filter(
    (exam) => isErased(exam) === isErased(row),
  );
  const inScope = await readAll(
    context,
    caseResource,
    hasId(
      caseResource,
      exams.map((exam) => exam.id),
    ),
  );
  await record(context, caseResource, 'read', [{ rowId: id }]);
  return exams.flatMap((exam) => {
    const own = inScope.some((each) => each.id === exam.id);
    return own || (precedes(exam, row) && exam.verify !== Verify.rejected)
      ? toVisit(exam, own)
      : [];
  });
}

export async function lastVisitsOf(
  context: Context,
  cases: readonly Case[],
): Promise<Record<number, Visit>> {
  const examsFor = await examsOf(context, cases);
  const found = cases.flatMap((row) => {
    const exams = examsFor(row);
    const last = exams.find((exam) =>
      row.yearType === Round.revisit
        ? exam.id === row.firstCaseId
        : precedes(exam, row) && exam.verify !== Verify.rejected,
    );
    return last ? [[row.id, toVisit(last, false)] as const] : [];
  });
  return Object.fromEntries(found);
}
