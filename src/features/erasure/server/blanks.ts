// What erasure puts in each field that tells who the child is. A test holds this to the manifests.
import { ERASED } from '../../../dental/case';
import type { Resource, ValuesOf } from '../../../engine/core/resource';
import type { appoint } from '../../../resources/appoint';
import type { caseResource } from '../../../resources/case';
import type { delivery } from '../../../resources/delivery';
import type { issuedCoupon } from '../../../resources/issuedCoupon';

type Blanks<R extends Resource> = Partial<Record<keyof ValuesOf<R>, unknown>>;

const [name] = ERASED;

/** A case's class goes too: with it, a teacher could tell whose the case was. No count reads these. */
export const IDENTITY = {
  name,
  gender: null,
  birthDate: null,
  grade: null,
  className: null,
} as const;

/** By resource name. A booking is deleted whole, so only the log needs to know its fields. */
export const BLANKS = {
  diagnose: {
    ...IDENTITY,
    idCard: null,
    guardianPhone: null,
    answers: {},
    photos: [],
    note: null,
    rejectReason: null,
  } satisfies Blanks<typeof caseResource>,
  appoint: { name, guardianPhone: null, note: null } satisfies Blanks<typeof appoint>,
  issuedCoupon: { phone: null } satisfies Blanks<typeof issuedCoupon>,
  delivery: { name, phone: null, title: name, body: name, detail: null } satisfies Blanks<
    typeof delivery
  >,
};
