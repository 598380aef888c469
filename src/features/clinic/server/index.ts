import type { ServerFeature } from '@/engine/server/feature';
import { bookedModelBehaviour } from './bookedModels';
import { appointBehaviour, expireBookings } from './bookings';
import { couponBehaviour, issuedCouponBehaviour } from './coupons';

export {
  bookAsGuardian,
  cancelAsGuardian,
  freeHalfDays,
  guardianContext,
  moveAsGuardian,
  SLOT_FIELDS,
  toGuardianBooking,
} from './guardianBookings';

export const clinicServer: ServerFeature = {
  behaviours: {
    appoint: appointBehaviour,
    coupon: couponBehaviour,
    issuedCoupon: issuedCouponBehaviour,
    model: bookedModelBehaviour,
  },
  jobs: [expireBookings],
};
