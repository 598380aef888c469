// Whether two records are of one child. Rosters, walk-ins, imports, bookings and erasure all ask here.
import { plainText } from '@/config';
import type { Label } from '@/config';

/** What one record says of a child. Null is unknown, which neither agrees nor differs. */
export interface Sighting {
  readonly name: string;
  readonly gender: number | null;
  readonly birthDate: string | null;
  readonly idCard: string | null;
  readonly documentType: string | null;
  readonly documentNumber: string | null;
  readonly guardianPhone: string | null;
  readonly grade: number | null;
  readonly className: string | null;
  /** Where and when it was made. A booking has only the hospital. */
  readonly hospitalId: number;
  readonly schoolId: number | null;
  readonly modelId: number | null;
  readonly year: number | null;
}

/** The fields that say who a child is. A correction to one passes to the child's other cases. */
export const IDENTIFYING = [
  'name',
  'gender',
  'birthDate',
  'idCard',
  'documentType',
  'documentNumber',
  'guardianPhone',
] as const;

export type Identity = Pick<Sighting, (typeof IDENTIFYING)[number]>;

export const DETAILS = {
  name: ['姓名', 'name'],
  birthDate: ['出生日期', 'birth date'],
  class: ['班级', 'class'],
  guardianPhone: ['家长电话', "guardian's phone"],
  gender: ['性别', 'gender'],
} as const satisfies Record<string, Label>;

export type Detail = keyof typeof DETAILS;

export interface Likeness {
  readonly verdict: 'same' | 'perhaps' | 'new';
  readonly differing: readonly Detail[];
  /** How much agrees. A number outweighs all the details together. */
  readonly weight: number;
}

export const NUMBER_WEIGHT = 10;

const STRANGERS: Likeness = { verdict: 'new', differing: [], weight: 0 };

function agree<Value>(one: Value | null, other: Value | null): boolean | undefined {
  return one === null || other === null ? undefined : one === other;
}

/** Undefined unless both have a number of the same kind. */
export function numbersAgree(one: Identity, other: Identity): boolean | undefined {
  const sameKind = one.documentType === other.documentType;
  return (
    agree(one.idCard, other.idCard) ??
    (sameKind ? agree(one.documentNumber, other.documentNumber) : undefined)
  );
}

/** A class is the same one a year later and a grade higher. */
function classesAgree(one: Sighting, other: Sighting): boolean | undefined {
  const intake = ({ year, grade }: Sighting): number | null => year && grade && year - grade;
  if (
    agree(one.schoolId, other.schoolId) === false ||
    agree(intake(one), intake(other)) === false
  ) {
    return false;
  }
  return agree(one.className, other.className);
}

/** Equal, or with one character wrong, missing or added. In a name of two, that is another name. */
export function isNearName(one: string, other: string): boolean {
  const [left, right] = [Array.from(one), Array.from(other)];
  while (left.length > 0 && left[0] === right[0]) {
    left.shift();
    right.shift();
  }
  while (left.length > 0 && left.at(-1) === right.at(-1)) {
    left.pop();
    right.pop();
  }
  const longer = Math.max(one.length, other.length);
  return one === other || (left.length <= 1 && right.length <= 1 && longer > 2);
}

/** The name must match too, so that entering another child's number does not reveal their exams. */
function byNumber(one: Sighting, other: Sighting): Likeness {
  if (plainText(one.name) === plainText(other.name)) {
    return { verdict: 'same', differing: [], weight: NUMBER_WEIGHT };
  }
  const sameModel = agree(one.modelId, other.modelId);
  return one.hospitalId === other.hospitalId && (sameModel || isNearName(one.name, other.name))
    ? { verdict: 'perhaps', differing: ['name'], weight: NUMBER_WEIGHT }
    : STRANGERS;
}

function byDetails(one: Sighting, other: Sighting): Likeness {
  const found = {
    name: plainText(one.name) === plainText(other.name),
    birthDate: agree(one.birthDate, other.birthDate),
    class: classesAgree(one, other),
    guardianPhone: agree(one.guardianPhone, other.guardianPhone),
  };
  const details = Object.keys(found) as (keyof typeof found)[];
  const differing: Detail[] = details.filter((detail) => found[detail] === false);
  const weight = details.filter((detail) => found[detail]).length;
  // Another hospital's child is found only by someone who plainly knows them.
  const withinReach =
    one.hospitalId === other.hospitalId ||
    (found.name && found.birthDate && (found.guardianPhone || agree(one.schoolId, other.schoolId)));
  if (differing.length > 1 || !withinReach) {
    return STRANGERS;
  }
  if (agree(one.gender, other.gender) === false) {
    differing.push('gender');
  }
  const isSure =
    agree(one.modelId, other.modelId) || found.guardianPhone || (found.birthDate && found.class);
  if (differing.length === 0 && isSure) {
    return { verdict: 'same', differing, weight };
  }
  return weight >= 2 ? { verdict: 'perhaps', differing, weight } : STRANGERS;
}

export function compare(one: Sighting, other: Sighting): Likeness {
  const numbers = numbersAgree(one, other);
  if (numbers === undefined) {
    return byDetails(one, other);
  }
  if (numbers) {
    return byNumber(one, other);
  }
  // An ID number is for life, but a renewed passport has a new one.
  const likeness = one.idCard && other.idCard ? STRANGERS : byDetails(one, other);
  return likeness.verdict === 'same' && likeness.weight >= 2
    ? { ...likeness, verdict: 'perhaps' }
    : STRANGERS;
}

/** Whether an edit puts another child in a case, as when fixing a mix-up. If not, it is a correction. */
export function isAnotherChild(before: Identity, after: Identity): boolean {
  const numbers = numbersAgree(before, after);
  const differs = (name: keyof Identity): boolean => agree(before[name], after[name]) === false;
  if (numbers) {
    return false;
  }
  return differs('name')
    ? numbers === false || differs('birthDate')
    : differs('birthDate') && differs('guardianPhone');
}
