// What a guardian's phone and the server share about a report's referral.
import type { ReferralStatus, Source } from '@/dental/referral';
import type { FreeCampus, GuardianBooking } from '@/features/clinic/calls';

/** Each is a POST with no login, whose body has the report's `ReportKey`, and answers `GuardianReferral`. */
export const REFERRAL_CALLS = {
  read: '/api/parent/referral',
  /** With a `Slot`, and `guardianPhone` if it `needsPhone`. It moves a booking that is awaited. */
  book: '/api/parent/referral/book',
  cancel: '/api/parent/referral/cancel',
  /** With `answer`: treated, declined, or notified to take the guardian's own word back. */
  answer: '/api/parent/referral/answer',
} as const;

export interface GuardianReferral {
  readonly status: ReferralStatus;
  readonly source: Source | null;
  /** The visit that is still to come. */
  readonly booking: GuardianBooking | null;
  /** The hospital's free half-days, while the child may be booked. */
  readonly campuses: readonly FreeCampus[];
  /** No mobile number is on record, so a booking must give one. */
  readonly needsPhone: boolean;
}
