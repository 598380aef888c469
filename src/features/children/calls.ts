// The calls about a child that no manifest generates. Un-merging is `POST /api/fad/merge/:id/undo`.
import type { Label } from '@/config';
import type { NamedSitting } from '@/dental/treatments';
import type { RowOf } from '@/engine/core/resource';
import type { Case, PastExam } from '@/features/visits/calls';
import type { child } from '@/resources/child';
import type { merge } from '@/resources/merge';

export const CHILD_CALLS = {
  /** GET: `TimelineEntry[]`, earliest first. */
  timeline: '/api/fad/child/:id/timeline',
  /** GET `?page=&perPage=&schoolId=&hospitalId=&regionCode=&distinct=`: `Duplicates`. */
  duplicates: '/api/fad/child/duplicates',
  /** POST: the two are different children, and leave the duplicates. DELETE takes that back. */
  distinct: '/api/fad/child/:id/distinct/:otherId',
  /** `:id` stays. GET: `MergePlan`. POST `{ drop }`, the cases that do not stay: the `Merge`. */
  merge: '/api/fad/child/:id/merge/:otherId',
} as const;

export function withPair(call: string, id: number, otherId: number): string {
  return call.replace(':id', String(id)).replace(':otherId', String(otherId));
}

export type Child = RowOf<typeof child>;
export type Merge = RowOf<typeof merge>;

export const SHOWN_OF_CHILD = [
  'childId',
  'name',
  'gender',
  'birthDate',
  'idCard',
  'documentType',
  'documentNumber',
  'guardianPhone',
  'schoolType',
  'grade',
  'className',
] as const;

/** What a case or a booking in the user's scope says of a child, with numbers and phone masked. */
export interface Description extends Pick<Case, (typeof SHOWN_OF_CHILD)[number]> {
  /** Null for a booking. */
  readonly caseId: number | null;
  readonly model: string | null;
  readonly school: string | null;
  readonly hospital: string;
}

export interface OwnCase extends Description, Pick<Case, 'status' | 'verify' | 'consent'> {
  readonly caseId: number;
  readonly examDate: string | null;
  readonly sealedTeeth: number;
  readonly fluorideApplied: boolean;
}

/** A case of the child. One that is not yet examined has an empty `examDate`. */
export interface TimelineEntry extends PastExam {
  /** Null beyond the user's scope. */
  readonly own: OwnCase | null;
  /** Beyond the user's scope, a sitting has only its day and its teeth. */
  readonly sittings: readonly NamedSitting[];
}

/** Why two children may be one, likeliest first. */
export const REASONS = {
  same: ['各项一致', 'All details agree'],
  number: ['号码相同，姓名不同', 'One number, two names'],
  perhaps: ['可能是同一人', 'Perhaps one child'],
  namesake: ['同名、同性别、同一天出生', 'Same name, gender and birth date'],
} as const satisfies Record<string, Label>;

export type Reason = keyof typeof REASONS;

export interface Duplicate {
  readonly reason: Reason;
  /** The two records that are most alike, the older child's first. */
  readonly sides: readonly [Description, Description];
  /** The keys that both fill in, and differently. Masked values may look alike even so. */
  readonly differing: readonly (keyof Description)[];
}

export interface Duplicates {
  readonly list: readonly Duplicate[];
  readonly total: number;
  /** Nothing was compared: narrow by school, hospital or region. */
  readonly tooMany: boolean;
}

export interface Rival {
  readonly childId: number;
  /** Null beyond the user's scope. */
  readonly own: OwnCase | null;
  /** Why this case cannot be the one that goes. */
  readonly mustStay: Label | null;
  /** A sealant revisit rechecks its first visit's teeth, so it goes if this case does. */
  readonly revisitId: number | null;
}

/** A round in which both children have a case. */
export interface SharedRound extends Pick<PastExam, 'modelTypeName' | 'year' | 'yearType'> {
  /** The staying child's first. */
  readonly rivals: readonly [Rival, Rival];
}

export interface MergePlan {
  readonly rounds: readonly SharedRound[];
}

/** What a merge that leaves a round unsettled is refused with, in `data.question`. */
export interface MergeQuestion extends MergePlan {
  readonly kind: 'whichCase';
}
