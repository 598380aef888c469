// What parents are told of one exam. The staff's page, the parents' and the printed notice share it.
import type { SchoolType } from '@/config';
import { mask } from '@/engine/core/formats';
import type { Row } from '@/engine/core/resource';
import { ageOn, isErased, isExamined, Status, Verify, type CaseRecord } from './case';
import type { ExamForm } from './form';
import type { Teeth } from './teeth';

/** A stored case, as far as a report reads it. */
interface Case extends CaseRecord, Pick<Row, 'names'> {
  readonly name: string;
  readonly schoolId: number | null;
  readonly schoolType: SchoolType | null;
  readonly grade: number | null;
  readonly className: string | null;
  readonly year: number;
  readonly yearType: number;
  readonly form: ExamForm | null;
  readonly verify: number;
  readonly erasedAt: string | null;
}

interface Pathogen {
  readonly id: number;
  readonly name: string;
  readonly advice: string | null;
}

/** What a report needs besides its case. */
interface ReportSources {
  readonly aftercare: string | null;
  readonly revisitMonths: number;
  readonly hospitalTelephone: string | null;
  /** May hold others than those the exam ticked. */
  readonly pathogens: readonly Pathogen[];
}

const COPIED = [
  'name',
  'gender',
  'schoolType',
  'grade',
  'className',
  'year',
  'yearType',
  'treatmentDate',
  'fluorideApplied',
  'fluorideMethod',
  'fluorideReason',
  'contraindications',
] as const;

/** It has no phone, birth date, answers, photos or staff note, since a link is enough to read it. */
export interface Report
  extends Pick<Case, (typeof COPIED)[number]>, Omit<ReportSources, 'pathogens'> {
  /** Masked. */
  readonly idCard: string | null;
  /** On the day of the exam. Null once the child is erased. */
  readonly age: number | null;
  readonly schoolName: string | null;
  readonly hospitalName: string;
  readonly modelTypeName: string;
  readonly programme: number;
  readonly wholeMouth: boolean;
  /** A treatment is still to come. */
  readonly interim: boolean;
  readonly examDate: string;
  readonly examinerName: string;
  readonly teeth: Teeth;
  readonly pathogens: readonly Omit<Pathogen, 'id'>[];
}

/** Parents see a case once it is examined, unless its review rejects it or it is erased. */
export function isForParents(row: Pick<Case, 'status' | 'verify' | 'erasedAt'>): boolean {
  return isExamined(row) && row.verify !== Verify.rejected && !isErased(row);
}

/** The case must have been examined. */
export function buildReport(row: Case, { pathogens, ...sources }: ReportSources): Report {
  const { names } = row;
  const examDate = row.examDate ?? '';
  const copied = Object.fromEntries(COPIED.map((name) => [name, row[name]]));
  return {
    ...(copied as Pick<Case, (typeof COPIED)[number]>),
    ...sources,
    idCard: row.idCard && mask(row.idCard),
    age: row.birthDate === null ? null : ageOn(examDate, row.birthDate),
    schoolName: row.schoolId ? String(names.schoolId) : null,
    hospitalName: String(names.hospitalId),
    modelTypeName: String(names.modelTypeId),
    programme: row.form?.programme ?? 0,
    wholeMouth: row.form?.wholeMouth ?? false,
    interim: row.status === Status.awaitingTreatment,
    examDate,
    examinerName: String(names.examinerId),
    teeth: row.teeth ?? {},
    pathogens: pathogens
      .filter(({ id }) => row.pathogenIds.includes(id))
      .map(({ name, advice }) => ({ name, advice })),
  };
}
