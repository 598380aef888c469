// What parents are told of one exam. The staff's page, the parents' and the printed notice share it.
import { groupedBy, type SchoolType } from '@/config';
import { mask } from '@/engine/core/formats';
import type { Row } from '@/engine/core/resource';
import { ageOn, isErased, isExamined, Status, Verify, type CaseRecord } from './case';
import { isRejectedIn, type EarlierReviews } from './credit';
import type { ExamForm } from './form';
import { isNearName, numbersAgree, type Identity } from './matching';
import { toothEntries, withoutStamps, type Teeth } from './teeth';
import { namedSittings, shownTeeth, type NamedSitting } from './treatments';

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
  readonly sittingOperatorIds: readonly number[];
  readonly verify: number;
  readonly earlierReviews: EarlierReviews | null;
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
  /** Where decay can be treated: the campus that the exam's team works from. */
  readonly campus: Readonly<{
    name: string;
    address: string | null;
    telephone: string | null;
  }> | null;
  /** May hold others than those the exam ticked. */
  readonly pathogens: readonly Pathogen[];
}

const COPIED = [
  'name',
  'gender',
  'documentType',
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

/** It has no phone, birth date, answers, photos, batch or staff note, since a link is enough to read it. */
export interface Report
  extends Pick<Case, (typeof COPIED)[number]>, Omit<ReportSources, 'pathogens'> {
  /** Masked. */
  readonly idCard: string | null;
  /** Masked. */
  readonly documentNumber: string | null;
  /** On the day of the exam. Null once the child is erased. */
  readonly age: number | null;
  readonly schoolName: string | null;
  readonly hospitalName: string;
  readonly modelTypeName: string;
  readonly programme: number;
  readonly wholeMouth: boolean;
  /** A treatment is still to come. */
  readonly interim: boolean;
  /** The guardian's word, if it rules further treatment out. */
  readonly declined: 'refused' | 'withdrawn' | null;
  readonly examDate: string;
  readonly examinerName: string;
  readonly teeth: Teeth;
  /** Earliest first. */
  readonly sittings: readonly Pick<NamedSitting, 'treatedOn' | 'operatorName' | 'teeth'>[];
  readonly pathogens: readonly Omit<Pathogen, 'id'>[];
}

/** It is examined, and its review does not reject it. */
export function isStanding(
  row: Pick<
    Case,
    'status' | 'verify' | 'fluorideApplied' | 'countedInId' | 'earlierReviews' | 'teeth'
  >,
): boolean {
  const isRejected =
    row.verify === Verify.rejected || (row.fluorideApplied && isRejectedIn(row, row.countedInId));
  return isExamined(row) && !isRejected;
}

export function isForParents(row: Case): boolean {
  return isStanding(row) && !isErased(row);
}

type Shown = Identity & { readonly childId: number; readonly status: number };

function hasNumberBeyond(one: Identity, other: Identity): boolean {
  return (['idCard', 'documentNumber'] as const).some(
    (name) => one[name] !== null && one[name] !== other[name],
  );
}

/** Whether, after an edit, the guardian who was given a case's link may no longer be its child's. */
export function outdatesLink(before: Shown, after: Shown): boolean {
  return (
    before.childId !== after.childId ||
    !isNearName(before.name, after.name) ||
    // Without a number to vouch for it, a slip put right looks just like a twin or a namesake.
    (!numbersAgree(before, after) &&
      (before.name !== after.name || before.birthDate !== after.birthDate)) ||
    (hasNumberBeyond(before, after) && hasNumberBeyond(after, before)) ||
    (isExamined(before) && !isExamined(after))
  );
}

/** Two batches on one day by one dentist are one sitting to a parent. */
function sittingsForParents(row: Case): Report['sittings'] {
  const byDay = groupedBy(namedSittings(row), (one) => `${one.treatedOn} ${one.operatorId}`);
  return [...byDay.values()].map((alike) => ({
    treatedOn: alike[0].treatedOn,
    operatorName: alike[0].operatorName,
    teeth: [...new Set(alike.flatMap(({ teeth }) => teeth))].sort((one, other) => one - other),
  }));
}

/** A tooth that an earlier hospital rejected stays off the report, whatever the present one approves. */
function withoutRejected(row: Case): Teeth {
  return Object.fromEntries(
    toothEntries(row.teeth).filter(([, { modelId }]) => !modelId || !isRejectedIn(row, modelId)),
  );
}

/** The case must have been examined. */
export function buildReport(stored: Case, { pathogens, ...sources }: ReportSources): Report {
  const row = { ...stored, teeth: withoutRejected(stored) };
  const { names, consent } = row;
  const examDate = row.examDate ?? '';
  const copied = Object.fromEntries(COPIED.map((name) => [name, row[name]]));
  return {
    ...(copied as Pick<Case, (typeof COPIED)[number]>),
    ...sources,
    idCard: row.idCard && mask(row.idCard),
    documentNumber: row.documentNumber && mask(row.documentNumber),
    age: row.birthDate === null ? null : ageOn(examDate, row.birthDate),
    schoolName: row.schoolId ? String(names.schoolId) : null,
    hospitalName: String(names.hospitalId),
    modelTypeName: String(names.modelTypeId),
    programme: row.form?.programme ?? 0,
    wholeMouth: row.form?.wholeMouth ?? false,
    interim: row.status === Status.awaitingTreatment,
    declined: consent === 'refused' || consent === 'withdrawn' ? consent : null,
    examDate,
    examinerName: String(names.examinerId),
    teeth: withoutStamps(shownTeeth(row)),
    sittings: sittingsForParents(row),
    pathogens: pathogens
      .filter(({ id }) => row.pathogenIds.includes(id))
      .map(({ name, advice }) => ({ name, advice })),
  };
}
