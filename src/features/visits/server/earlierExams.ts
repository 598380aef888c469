// The exams that a case's findings are held against.
import { and, ne } from 'drizzle-orm';
import { groupedBy } from '@/config';
import { isErased, Verify } from '@/dental/case';
import type { EarlierExam } from '@/dental/earlier';
import { isTreated, toothEntries } from '@/dental/teeth';
import { columnsNamed, hasId, tableOf } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import type { Case } from '../calls';
import { caseColumn, isExamined, notErased } from './caseQueries';

const READ = ['id', 'childId', 'year', 'examDate', 'firstCaseId', 'teeth'] as const;

type Stored = Pick<Case, (typeof READ)[number]>;
type Subject = Pick<Case, 'childId' | 'year' | 'examDate' | 'firstCaseId' | 'erasedAt'>;

/** `id` is absent for a case that is being created. */
export type EarlierExams = (row: Subject, id?: number) => EarlierExam[];

function precedes(exam: Stored, row: Subject, id?: number): boolean {
  const isEarlier =
    exam.year < row.year ||
    (exam.year === row.year && (!row.examDate || (exam.examDate ?? '') <= row.examDate));
  return exam.id === row.firstCaseId || (isEarlier && exam.id !== id && exam.firstCaseId !== id);
}

function toEarlierExam({ id, examDate, teeth }: Stored, row: Subject): EarlierExam {
  const entries = toothEntries(teeth);
  const sealed = entries.filter(([, tooth]) => isTreated(tooth));
  return {
    examDate: examDate ?? '',
    isFirstVisit: id === row.firstCaseId,
    codes: Object.fromEntries(entries.map(([number, { code }]) => [number, code])),
    sealedOn: Object.fromEntries(sealed.map(([number, { treatedOn }]) => [number, treatedOn])),
  };
}

/** Reads beyond the user's scope, and so gives findings only. A rejected exam proves nothing. */
export async function loadEarlierExams(
  context: Context,
  cases: readonly Pick<Case, 'childId'>[],
): Promise<EarlierExams> {
  if (cases.length === 0) {
    return () => [];
  }
  const childIds = cases.map(({ childId }) => childId);
  const exams = await context.db
    .select(columnsNamed(caseResource, [...READ]))
    .from(tableOf(caseResource))
    .where(
      and(
        hasId(caseResource, childIds, 'childId'),
        isExamined,
        notErased,
        ne(caseColumn('verify'), Verify.rejected),
        await context.behaviours[caseResource.name]?.disclosable?.(context),
      ),
    )
    .orderBy(caseColumn('id'));
  const byChild = groupedBy(exams as Stored[], ({ childId }) => childId);
  return (row, id) =>
    (byChild.get(row.childId) ?? [])
      .filter((exam) => !isErased(row) && precedes(exam, row, id))
      .map((exam) => toEarlierExam(exam, row));
}
