// Erasing a child on a guardian's request.
import type { Case } from '@/features/visits/calls';
import { derivedFields } from '@/resources/case';

/** GET `?also=ID,ID`: the `ErasurePlan`, with those lookalikes. POST `ErasureOrder`: `Erased`. */
export const ERASURE_CALL = '/api/fad/diagnose/:id/erasure';

export const REQUEST_FIELD = { ...derivedFields.erasureRequest, computed: false, required: true };

/** Enough to tell whose a case is, and from which round. */
export interface PlannedCase extends Pick<
  Case,
  'id' | 'name' | 'year' | 'yearType' | 'examDate' | 'schoolType' | 'grade' | 'className'
> {
  readonly modelTypeName: string;
  /** The school, or the hospital in appointment mode. */
  readonly place: string;
  readonly photos: number;
}

/** It reveals nothing outside the admin's scope, not even that something is there. */
export interface ErasurePlan {
  readonly cases: readonly PlannedCase[];
  /** Of the same name, gender and birth date, with no ID number to say whether it is the child. */
  readonly lookalikes: readonly PlannedCase[];
  readonly bookings: number;
  readonly coupons: number;
}

export interface ErasureOrder {
  /** The plan's `cases`, as the admin saw them. */
  readonly caseIds: readonly number[];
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
