// Erasing a child on a guardian's request.
import type { Case } from '@/features/visits/calls';
import { childFields, derivedFields } from '@/resources/case';

/**
 * By a case or by the child. GET: the `ErasurePlan`, with the lookalikes that `also=ID,ID` (cases)
 * or `alsoChildren=ID,ID` name. POST `ErasureOrder`: `Erased`.
 */
export const ERASURE_CALLS = {
  diagnose: '/api/fad/diagnose/:id/erasure',
  child: '/api/fad/child/:id/erasure',
} as const;

/** POST `SEARCH_FIELDS`, so that no number is in an address: `FoundChild[]`. */
export const SEARCH_CALL = '/api/fad/erasure/search';

/** The name, and at least one of the others. */
export const SEARCH_FIELDS = {
  name: childFields.name,
  idCard: childFields.idCard,
  documentNumber: childFields.documentNumber,
  guardianPhone: childFields.guardianPhone,
  birthDate: { ...childFields.birthDate, required: false, when: undefined },
};

export const REQUEST_FIELD = { ...derivedFields.erasureRequest, computed: false, required: true };

/** Enough to tell whose a case is, and from which round. */
export interface PlannedCase extends Pick<
  Case,
  | 'id'
  | 'childId'
  | 'name'
  | 'birthDate'
  | 'year'
  | 'yearType'
  | 'examDate'
  | 'schoolType'
  | 'grade'
  | 'className'
> {
  readonly modelTypeName: string;
  /** The school, or the hospital in appointment mode. */
  readonly place: string;
  readonly photos: number;
}

/** What the admin's scope holds of a child. */
export interface FoundChild {
  readonly childId: number;
  /** The present one first. */
  readonly names: readonly string[];
  readonly birthDate: string | null;
  readonly places: readonly string[];
  readonly cases: number;
  readonly bookings: number;
  /** What cases and bookings said before they were edited or deleted. */
  readonly formerRecords: number;
}

/** It reveals nothing outside the admin's scope, not even that something is there. */
export interface ErasurePlan {
  /** The child, and then the lookalikes that are ticked. */
  readonly children: readonly FoundChild[];
  readonly cases: readonly PlannedCase[];
  /** The cases of the children who may be this one. */
  readonly lookalikes: readonly PlannedCase[];
  /** Those children, including any who have no case. */
  readonly lookalikeChildren: readonly FoundChild[];
  readonly bookings: number;
  readonly coupons: number;
  /** For activities, under the child's name and the guardian's phone. */
  readonly signUps: number;
}

export interface ErasureOrder {
  /** The plan's `cases`, as the admin saw them. */
  readonly caseIds: readonly number[];
  /** The ticked lookalikes. Only those without a case need be named. */
  readonly alsoChildren: readonly number[];
  /** What the guardian's request is filed under. */
  readonly request: string;
}

export interface Erased {
  readonly cases: number;
  /** Photos that stay, since another record in the admin's scope holds the same picture. */
  readonly sharedPhotos: number;
  /** Storage failed. No record has the photos any more, and the hourly sweep will delete them. */
  readonly photosPending: boolean;
}
