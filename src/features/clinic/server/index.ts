import type { ServerFeature } from '@/engine/server/feature';
import { appointBehaviour, expireBookings } from './bookings';
import { couponBehaviour, issuedCouponBehaviour } from './coupons';

export const clinicServer: ServerFeature = {
  behaviours: {
    appoint: appointBehaviour,
    coupon: couponBehaviour,
    issuedCoupon: issuedCouponBehaviour,
  },
  jobs: [expireBookings],
};
