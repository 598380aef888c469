// A child's exams over the years.
import { and } from 'drizzle-orm';
import { groupedBy, idsOf, pick } from '@/config';
import { isErased, Verify } from '@/dental/case';
import { Round } from '@/dental/form';
import { toothEntries, withoutStamps, type Teeth } from '@/dental/teeth';
import { hasId, tableOf } from '@/engine/server/database';
import {
  read,
  readableScope,
  readAll,
  record,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case, PastExam } from '../calls';
import { caseColumn, isExamined } from './caseQueries';

/** Beyond the user's scope a sitting keeps only its day, since the rest would tell where it was. */
function findingsOnly(teeth: Teeth | null): Teeth {
  const bare = toothEntries(withoutStamps(teeth)).map(([number, tooth]) => {
    const treatedOn = teeth?.[number]?.treatedOn;
    return [number, Object.assign(tooth, treatedOn && { treatedOn })];
  });
  return Object.fromEntries(bare) as Teeth;
}

function toPastExam(row: Case, inScope: boolean): PastExam {
  return {
    ...pick(row, 'year', 'yearType', 'treatmentDate', 'fluorideApplied', 'verify'),
    id: inScope ? row.id : null,
    modelTypeName: String(row.names.modelTypeId),
    programme: row.form?.programme ?? 0,
    examDate: row.examDate ?? '',
    teeth: inScope ? (row.teeth ?? {}) : findingsOnly(row.teeth),
  };
}

async function idsInScope(
  { db, principal }: Context,
  cases: readonly Case[],
): Promise<Set<unknown>> {
  const rows = await db
    .select({ id: caseColumn('id') })
    .from(tableOf(caseResource))
    .where(and(hasId(caseResource, idsOf(cases)), readableScope(caseResource, principal)));
  return new Set(rows.map(({ id }) => id));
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

/**
 * Whether someone who may read the case may know the findings of another of the child's. An erased
 * case keeps its link to the other round, for the statistics, and showing the two together would
 * name the erased child.
 */
function opens(row: Case, exam: Case): boolean {
  return isErased(exam) === isErased(row) && precedes(exam, row) && exam.verify !== Verify.rejected;
}

/** The child's exams that are in the user's scope, and those from before this case wherever they were. */
export async function childHistory(context: Context, id: number): Promise<PastExam[]> {
  const row = await read(context, caseResource, id);
  const exams = (await loadExams(context, [row]))(row).filter(
    (exam) => isErased(exam) === isErased(row),
  );
  const inScope = await idsInScope(context, exams);
  await record(context, caseResource, 'read', [{ rowId: id }]);
  return exams.flatMap((exam) =>
    inScope.has(exam.id) || opens(row, exam) ? toPastExam(exam, inScope.has(exam.id)) : [],
  );
}

/** `own`, which are one child's cases in the user's scope, and the exams from before any of them. */
export async function examsOfChild(context: Context, own: readonly Case[]): Promise<PastExam[]> {
  const [first] = own;
  const exams = first ? (await loadExams(context, [first]))(first) : [];
  const others = exams.filter(
    (exam) => !idsOf(own).includes(exam.id) && own.some((row) => opens(row, exam)),
  );
  return [
    ...own.map((row) => toPastExam(row, true)),
    ...others.map((row) => toPastExam(row, false)),
  ];
}

export async function lastExams(
  context: Context,
  cases: readonly Case[],
): Promise<Record<number, PastExam>> {
  const examsFor = await loadExams(context, cases);
  const found = cases.flatMap((row) => {
    const last = examsFor(row).find((exam) =>
      row.yearType === Round.revisit ? exam.id === row.firstCaseId : opens(row, exam),
    );
    return last ? { id: row.id, last } : [];
  });
  const inScope = await idsInScope(
    context,
    found.map(({ last }) => last),
  );
  return Object.fromEntries(
    found.map(({ id, last }) => [
      id,
      Object.assign(toPastExam(last, inScope.has(last.id)), { id: null }),
    ]),
  );
}
