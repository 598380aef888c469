// What a child's earlier exams found, and what a tooth cannot have become since.
import { conditionOf, isPrimary, successorOf, type ConditionName } from './teeth';

type ByTooth<Value> = Readonly<Partial<Record<number, Value>>>;

/** As much of an earlier exam as the rules read. */
export interface EarlierExam {
  readonly examDate: string;
  /** It is the first visit that this case revisits. */
  readonly isFirstVisit: boolean;
  readonly codes: ByTooth<string>;
  /** The day on which each tooth was sealed or resealed. */
  readonly sealedOn: ByTooth<string>;
}

export interface EarlierFinding {
  readonly number: number;
  readonly code: string;
  readonly condition: ConditionName;
  readonly examDate: string;
}

/** The finding that each tooth is held against. */
export type Baseline = ByTooth<EarlierFinding>;

function canBecome(from: ConditionName, to: ConditionName): boolean {
  if (from === to || from === 'unerupted' || to === 'notRecorded') {
    return true;
  }
  if (to === 'unerupted' || from === 'missingFromCaries' || from === 'missingOtherwise') {
    return false;
  }
  const isHealthy = (name: ConditionName): boolean => name === 'sound' || name === 'sealant';
  return isHealthy(from) || !isHealthy(to);
}

/** Earliest first. An exam that is keyed in late is not held against those that followed it. */
function upTo(exams: readonly EarlierExam[], day: string | null): EarlierExam[] {
  return exams
    .filter(({ examDate, isFirstVisit }) => isFirstVisit || !day || examDate <= day)
    .sort((one, other) => one.examDate.localeCompare(other.examDate));
}

/** Each tooth's latest finding by `day`, but the first visit's where a later one contradicts it. */
export function baselineOn(exams: readonly EarlierExam[], day: string | null): Baseline {
  const baseline: Record<number, EarlierFinding> = {};
  const atFirstVisit: Partial<Record<number, EarlierFinding>> = {};
  for (const { codes, examDate, isFirstVisit } of upTo(exams, day)) {
    for (const [key, code] of Object.entries(codes)) {
      const number = Number(key);
      const condition = conditionOf(number, code);
      if (code && condition && condition !== 'notRecorded') {
        const found = { number, code, condition, examDate };
        const first = isFirstVisit ? (atFirstVisit[number] = found) : atFirstVisit[number];
        baseline[number] = first && !canBecome(first.condition, condition) ? first : found;
      }
    }
  }
  return baseline;
}

/** By tooth, the last day on which an earlier case sealed it. */
export function sealingsOn(exams: readonly EarlierExam[], day: string | null): ByTooth<string> {
  return Object.fromEntries(upTo(exams, day).flatMap(({ sealedOn }) => Object.entries(sealedOn)));
}

/** The earlier finding that rules this one out: the tooth's own, or its erupted successor's. */
export function contradicted(
  number: number,
  code: string,
  baseline: Baseline = {},
): EarlierFinding | undefined {
  const condition = conditionOf(number, code);
  const successor = isPrimary(number) ? baseline[successorOf(number)] : undefined;
  if (successor && successor.condition !== 'unerupted') {
    return successor;
  }
  const earlier = baseline[number];
  return earlier && condition && !canBecome(earlier.condition, condition) ? earlier : undefined;
}
