import type { ServerFeature } from '@/engine/server/feature';
import { bookedModelBehaviour } from './bookedModels';
import { appointBehaviour, expireBookings } from './bookings';
import { couponBehaviour, issuedCouponBehaviour } from './coupons';
import { clinicEndpoints } from './endpoints';
import { forgetExpiredGuardians, revokedGuardians } from './guardians';
import { guardian, holding, phoneCode } from './tables';
import { wechatBase } from './wechat';

export { eraseGuardians, signUpsOf } from './guardians';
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
  checkSettings: wechatBase,
  decisions: [revokedGuardians],
  endpoints: clinicEndpoints,
  jobs: [expireBookings],
  sweep: forgetExpiredGuardians,
  tables: [guardian, holding, phoneCode],
};
