// Where an exam's referral stands, given the child's other exams, their bookings and what people said.
import type { ReferralStatus, Source } from './referral';
import {
  conditionOf,
  hasErupted,
  isPrimary,
  successorOf,
  teethCounting,
  type ConditionName,
  type Teeth,
} from './teeth';

/** The last word of a guardian or of staff. `notified` takes an earlier one back. */
export interface Answer {
  readonly answer: ReferralStatus | null;
  readonly answeredBy: Source | null;
  readonly answeredAt: string | null;
}

export interface Standing {
  /** FDI numbers, with spaces between. */
  readonly teeth: string;
  readonly status: ReferralStatus;
  readonly source: Source | null;
  readonly bookedFor: string | null;
}

export interface ReferredExam {
  readonly id: number;
  readonly examDate: string | null;
  readonly hospitalId: number;
  /** Null unless the exam stands: a rejected one opens no referral, and closes none. */
  readonly teeth: Teeth | null;
  readonly erasedAt: string | null;
  /** Its referral so far. */
  readonly stored?: Standing & Answer & { readonly createdAt: string };
}

/** A booking for the chair, and not for a programme's exam, that is neither cancelled nor missed. */
export interface Visit {
  readonly id: number;
  readonly hospitalId: number;
  readonly date: string;
  readonly arrivedAt: string | null;
  readonly updatedAt: string;
}

const NO_ANSWER: Answer = { answer: null, answeredBy: null, answeredAt: null };
const RESTORED: readonly unknown[] = [
  'filled',
  'crown',
  'missingFromCaries',
] satisfies ConditionName[];
const UNRESOLVED: readonly unknown[] = [undefined, 'caries', 'filledWithCaries', 'notRecorded'];

function decayIn({ teeth }: ReferredExam): number[] {
  return teethCounting(teeth, 'decayed');
}

function isLater(one: ReferredExam, other: ReferredExam): boolean {
  return ((one.examDate ?? '').localeCompare(other.examDate ?? '') || one.id - other.id) > 0;
}

/** The teeth that still need a dentist. One that was shed needs none, though nobody treated it. */
function sinceExam(
  exam: ReferredExam,
  exams: readonly ReferredExam[],
): { left: number[]; isAnyRestored: boolean } {
  const charts = exams.filter((other) => isLater(other, exam)).map(({ teeth }) => teeth ?? {});
  const found = (tooth: number): unknown[] =>
    charts.map((chart) => conditionOf(tooth, chart[tooth]?.code));
  const isShed = (tooth: number): boolean =>
    isPrimary(tooth) && charts.some((chart) => hasErupted(chart, successorOf(tooth)));
  const decayed = decayIn(exam);
  return {
    left: decayed.filter(
      (tooth) => !isShed(tooth) && found(tooth).every((one) => UNRESOLVED.includes(one)),
    ),
    isAnyRestored: decayed.flatMap(found).some((one) => RESTORED.includes(one)),
  };
}

/** What was said before a correction added a tooth was not said of that tooth. */
function ownAnswer(exam: ReferredExam): Answer {
  const { stored } = exam;
  const told = stored?.teeth.split(' ').map(Number) ?? [];
  return stored && decayIn(exam).every((tooth) => told.includes(tooth))
    ? { answer: stored.answer, answeredBy: stored.answeredBy, answeredAt: stored.answeredAt }
    : NO_ANSWER;
}

/** One from before the exam, or at which the exam was done, is not for its findings. */
export function visitsAfter(exam: Omit<ReferredExam, 'teeth'>, visits: readonly Visit[]): Visit[] {
  const day = exam.examDate ?? '';
  const isAfter = ({ date, arrivedAt }: Visit): boolean =>
    date > day ||
    (date === day && (!arrivedAt || (!!exam.stored && arrivedAt > exam.stored.createdAt)));
  return visits
    .filter((visit) => visit.hospitalId === exam.hospitalId && isAfter(visit))
    .sort(
      (one, other) =>
        Number(!!one.arrivedAt) - Number(!!other.arrivedAt) || one.date.localeCompare(other.date),
    );
}

function standingOf(
  exam: ReferredExam,
  exams: readonly ReferredExam[],
  visits: readonly Visit[],
): Omit<Standing, 'teeth'> {
  const { left, isAnyRestored } = sinceExam(exam, exams);
  const plain = { source: null, bookedFor: null };
  if (left.length === 0 && isAnyRestored) {
    return { ...plain, status: 'treated', source: 'exam' };
  }
  // A guardian with two notices about the same teeth need answer only one of them.
  const alike = exams.filter(
    (other) =>
      other === exam || (left.length > 0 && left.every((tooth) => decayIn(other).includes(tooth))),
  );
  const opened = exam.stored?.createdAt;
  const [said = NO_ANSWER] = alike
    .flatMap((other) => {
      const one = ownAnswer(other);
      return one.answeredAt && (other === exam || (opened && one.answeredAt >= opened)) ? one : [];
    })
    .sort((one, other) => String(other.answeredAt).localeCompare(String(one.answeredAt)));
  if (said.answer === 'treated') {
    return { ...plain, status: 'treated', source: said.answeredBy };
  }
  const refusedAt = (said.answer === 'declined' && said.answeredAt) || '';
  const visit = visitsAfter(exam, visits).find(({ updatedAt }) => updatedAt > refusedAt);
  if (refusedAt && !visit) {
    return { ...plain, status: 'declined', source: said.answeredBy };
  }
  if (alike.some((other) => isLater(other, exam))) {
    return { ...plain, status: 'renewed' };
  }
  if (left.length === 0) {
    return { ...plain, status: 'void' };
  }
  return { ...plain, status: visit ? 'booked' : 'notified', bookedFor: visit?.date ?? null };
}

/** `exams` and `visits` are all the child's. Nothing, if the exam should have no referral. */
export function referralOf(
  exam: ReferredExam,
  exams: readonly ReferredExam[],
  visits: readonly Visit[],
): (Standing & Answer) | undefined {
  const { stored, erasedAt } = exam;
  const teeth = decayIn(exam).join(' ');
  const said = ownAnswer(exam);
  const now = teeth ? { teeth, ...standingOf(exam, exams, visits) } : undefined;
  if (now && (!erasedAt || now.status === 'treated')) {
    return { ...now, ...said };
  }
  // An erased child still counts as treated, though their later exams are no longer tied to them.
  if (now && stored?.status === 'treated') {
    return { teeth, status: 'treated', source: stored.source, bookedFor: null, ...said };
  }
  // What was said is kept, since a rejected exam may yet be put right.
  return stored && said.answeredAt
    ? { teeth: stored.teeth, status: 'void', source: null, bookedFor: null, ...said }
    : undefined;
}
