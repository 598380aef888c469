// What a guardian's phone and the server share about a clinic.
import { FAMILIES_PATH, type Label } from '@/config';

export const CLINIC_PAGES = {
  clinic: `${FAMILIES_PATH}/clinic/:id`,
  mine: `${FAMILIES_PATH}/mine/:token`,
} as const;

/** Only the last needs a login. The writes under a guardian's token are safe to repeat. */
export const CLINIC_CALLS = {
  clinic: '/api/parent/clinic/:id',
  halfDays: '/api/parent/clinic/:id/halfDays',
  code: '/api/parent/clinic/:id/code',
  signIn: '/api/parent/clinic/:id/signIn',
  wechat: '/api/parent/clinic/:id/wechat',
  holdings: '/api/parent/guardian/:token',
  renew: '/api/parent/guardian/:token/renew',
  bookings: '/api/parent/guardian/:token/booking',
  booking: '/api/parent/guardian/:token/booking/:id',
  coupon: '/api/parent/guardian/:token/coupon/:id',
  activity: '/api/parent/guardian/:token/activity/:id',
  signUp: '/api/parent/guardian/:token/signUp/:id',
  revoke: '/api/sys/hospital/:id/revokeGuardian',
} as const;

/** A half-day at a campus. */
export interface Slot {
  readonly campusId: number;
  readonly date: string;
  /** 1 morning, 2 afternoon. */
  readonly halfDay: number;
}

export interface FreeCampus {
  readonly id: number;
  readonly name: string;
  readonly address: string | null;
  readonly telephone: string | null;
  /** Each day that may be booked, from today, with those of its half-days that have a place. */
  readonly days: readonly { readonly date: string; readonly free: readonly number[] }[];
}

/** A booking as its guardian sees it, without what staff have noted. */
export interface GuardianBooking extends Slot {
  readonly id: number;
  /** The child's, as it was given. */
  readonly name: string;
  readonly campusName: string;
  readonly serviceName: string | null;
  readonly doctorName: string | null;
  /** Only a `booked` one can be moved or cancelled. */
  readonly state: 'booked' | 'arrived' | 'cancelled' | 'expired';
}

export interface ClinicBanner {
  readonly id: number;
  readonly title: string;
  /** Like every file here, a path below the API's address. */
  readonly image: string | null;
  /** It is among the clinic's lists. */
  readonly target: {
    readonly page: 'doctor' | 'activity' | 'service' | 'coupon';
    readonly id: number;
  } | null;
}

export interface ClinicService {
  readonly id: number;
  readonly name: string;
  /** In yuan. */
  readonly price: string;
  readonly minutes: number | null;
  readonly cover: string | null;
  readonly video: string | null;
  /** HTML. */
  readonly details: string | null;
}

export interface ClinicDoctor {
  readonly id: number;
  readonly name: string;
  readonly level: Label;
  readonly campusId: number;
  readonly campusName: string;
  readonly skills: readonly string[];
  readonly introduction: string | null;
  readonly avatar: string | null;
}

export interface ActivityFacts {
  readonly title: string;
  readonly place: string | null;
  readonly startDate: string;
  readonly endDate: string;
}

export interface ClinicActivity extends ActivityFacts {
  readonly id: number;
  readonly cover: string | null;
  /** HTML. */
  readonly content: string;
}

export interface CouponTerms {
  readonly name: string;
  readonly amountOff: string | null;
  readonly percentOff: number | null;
  readonly minimumSpend: string | null;
  /** Empty if it holds for all. */
  readonly services: readonly string[];
  readonly startDate: string;
  readonly endDate: string;
}

export interface ClinicCoupon extends CouponTerms {
  readonly id: number;
  readonly isLeft: boolean;
}

/** What a clinic has published. */
export interface Clinic {
  readonly id: number;
  readonly name: string;
  readonly address: string | null;
  readonly telephone: string | null;
  readonly logo: string | null;
  /** HTML. */
  readonly introduction: string | null;
  /** Whether signing in takes a code by SMS. */
  readonly provesPhones: boolean;
  readonly banners: readonly ClinicBanner[];
  readonly services: readonly ClinicService[];
  readonly doctors: readonly ClinicDoctor[];
  readonly activities: readonly ClinicActivity[];
  readonly coupons: readonly ClinicCoupon[];
}

export interface HeldCoupon extends CouponTerms {
  readonly couponId: number;
  readonly code: string;
  readonly state: 'unused' | 'redeemed' | 'revoked' | 'ended' | 'paused';
}

export interface HeldSignUp extends ActivityFacts {
  readonly id: number;
  readonly activityId: number;
  /** The child's. */
  readonly name: string;
  readonly state: 'joined' | 'ended' | 'withdrawn';
}

/** What a guardian's token opens, the latest first. */
export interface Holdings {
  readonly clinic: Pick<Clinic, 'id' | 'name' | 'telephone'>;
  /** Masked. */
  readonly phone: string;
  /** The site has begun to prove phones, so the guardian must sign in again to take anything new. */
  readonly mustProve: boolean;
  readonly bookings: readonly GuardianBooking[];
  readonly coupons: readonly HeldCoupon[];
  readonly signUps: readonly HeldSignUp[];
}

export const HALF_DAYS: readonly [Label, Label] = [
  ['上午', 'Morning'],
  ['下午', 'Afternoon'],
];

export function dayLabel(date: string): Label {
  const day = new Date(date);
  const inEnglish = { weekday: 'short', day: 'numeric', month: 'short', timeZone: 'UTC' } as const;
  return [
    `${day.getUTCMonth() + 1}月${day.getUTCDate()}日 周${'日一二三四五六'[day.getUTCDay()]}`,
    day.toLocaleDateString('en-GB', inEnglish),
  ];
}

export function slotLabel({ date, halfDay }: Pick<Slot, 'date' | 'halfDay'>): Label {
  const [day, half] = [dayLabel(date), HALF_DAYS[halfDay - 1] ?? HALF_DAYS[0]];
  return [`${day[0]} ${half[0]}`, `${day[1]}, ${half[1]}`];
}
