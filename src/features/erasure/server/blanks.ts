// What replaces each field that identifies a child.
import { ERASED } from '@/dental/case';
import type { Resource, ValuesOf } from '@/engine/core/resource';
import type { appoint } from '@/resources/appoint';
import type { caseResource } from '@/resources/case';
import type { child } from '@/resources/child';
import type { delivery } from '@/resources/delivery';
import type { issuedCoupon } from '@/resources/issuedCoupon';

type Blanks<R extends Resource> = Partial<Record<keyof ValuesOf<R>, unknown>>;

const [name] = ERASED;

const PERSON = { name, gender: null, birthDate: null } as const;

/**
 * The class goes too, since a teacher could tell the child by it. No statistic reads these fields.
 */
export const IDENTITY = { ...PERSON, grade: null, className: null } as const;

/**
 * By resource name. A test checks this against the manifests. A booking is deleted whole, so its
 * fields matter only for the log.
 */
export const BLANKS = {
  child: PERSON satisfies Blanks<typeof child>,
  diagnose: {
    ...IDENTITY,
    idCard: null,
    documentType: null,
    documentNumber: null,
    guardianPhone: null,
    answers: {},
    photos: [],
    note: null,
    rejectReason: null,
  } satisfies Blanks<typeof caseResource>,
  appoint: { name, guardianPhone: null, note: null } satisfies Blanks<typeof appoint>,
  issuedCoupon: { phone: null } satisfies Blanks<typeof issuedCoupon>,
  delivery: {
    name,
    phone: null,
    title: name,
    body: name,
    detail: null,
    particulars: null,
    serial: null,
    checkAt: null,
  } satisfies Blanks<typeof delivery>,
};

/** The log shows a reference by the name of its row, which may live on beyond the admin's scope. */
export const LOGGED_LINKS = { childId: null, firstCaseId: null, caseId: null, targetId: null };
