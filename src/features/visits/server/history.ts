// A child's exams over the years.
import { and } from 'drizzle-orm';
import { groupedBy, idsOf, pick } from '@/config';
import { isErased, Verify } from '@/dental/case';
import { Round } from '@/dental/form';
import { hasId } from '@/engine/server/database';
import { read, readAll, record, unrestricted, type Context } from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case, PastExam } from '../calls';
import { isExamined } from './caseQueries';

function toPastExam(row: Case, inScope: boolean): PastExam {
  return {
    ...pick(row, 'year', 'yearType', 'treatmentDate', 'fluorideApplied', 'verify'),
    id: inScope ? row.id : null,
    modelTypeName: String(row.names.modelTypeId),
    programme: row.form?.programme ?? 0,
    examDate: row.examDate ?? '',
    teeth: row.teeth ?? {},
  };
}

/** For each of the cases, the child's examined cases, latest first. */
async function loadExams(context: Context, cases: readonly Case[]): Promise<(row: Case) => Case[]> {
  const childIds = cases.map(({ childId }) => childId);
  const exams = await readAll(
    unrestricted(context),
    caseResource,
    and(
      hasId(caseResource, childIds, 'childId'),
      isExamined,
      await context.behaviours[caseResource.name]?.disclosable?.(context),
    ),
  );
  exams.sort(
    (one, other) => (other.examDate ?? '').localeCompare(one.examDate ?? '') || other.id - one.id,
  );
  const byChild = groupedBy(exams, ({ childId }) => childId);
  return (row) => byChild.get(row.childId) ?? [];
}

/** Whether an exam came before this case. Later ones are shown only within the user's scope. */
function precedes(exam: Case, row: Case): boolean {
  const sameYearEarlier =
    exam.year === row.year && (!row.examDate || (exam.examDate ?? '') <= row.examDate);
  return (
    exam.id === row.firstCaseId ||
    (exam.id !== row.id && exam.firstCaseId !== row.id && (exam.year < row.year || sameYearEarlier))
  );
}

/** The child's exams that are in the user's scope, and those from before this case wherever they were. */
export async function childHistory(context: Context, id: number): Promise<PastExam[]> {
  const row = await read(context, caseResource, id);
  // An erased case keeps its link to the other round, for the statistics. Showing the two together
  // would name the erased child.
  const exams = (await loadExams(context, [row]))(row).filter(
    (exam) => isErased(exam) === isErased(row),
  );
  const inScope = await readAll(context, caseResource, hasId(caseResource, idsOf(exams)));
  await record(context, caseResource, 'read', [{ rowId: id }]);
  return exams.flatMap((exam) => {
    const isInScope = inScope.some((each) => each.id === exam.id);
    return isInScope || (precedes(exam, row) && exam.verify !== Verify.rejected)
      ? toPastExam(exam, isInScope)
      : [];
  });
}

export async function lastExams(
  context: Context,
  cases: readonly Case[],
): Promise<Record<number, PastExam>> {
  const examsFor = await loadExams(context, cases);
  const found = cases.flatMap((row) => {
    const exams = examsFor(row);
    const last = exams.find((exam) =>
      row.yearType === Round.revisit
        ? exam.id === row.firstCaseId
        : precedes(exam, row) && exam.verify !== Verify.rejected,
    );
    return last ? [[row.id, toPastExam(last, false)] as const] : [];
  });
  return Object.fromEntries(found);
}
