// The calls behind a clinic's page and its mini-program.
import type { Label } from '@/config';
import type { Fields } from '@/engine/core/fields';
import {
  COUNT,
  listOf,
  NOTHING,
  orNull,
  shape,
  TEXT,
  type Shape,
} from '@/engine/core/openapi/schemas';
import {
  endpoint,
  keyEndpoint,
  openEndpoint,
  type Endpoint,
  type OpenCall,
} from '@/engine/server/http/endpoint';
import { hospital } from '@/resources/hospital';
import {
  CLINIC_CALLS as CALLS,
  type Clinic,
  type FreeCampus,
  type GuardianBooking,
  type HeldCoupon,
  type HeldSignUp,
  type Holdings,
} from '../calls';
import { freeHalfDays, guardianContext, SLOT_FIELDS } from './guardianBookings';
import { renewLink, revokeGuardian, signIn, visitorIn } from './guardians';
import { holdingsOf } from './holdings';
import { PHONE_FIELD, sendPhoneCode, SIGN_IN_FIELDS } from './phones';
import { clinicIn, showClinic } from './showcase';
import { book, BOOKING_FIELDS, cancel, claim, join, leave, move, NAME_FIELD } from './taking';
import { signInByWechat, WECHAT_FIELDS } from './wechat';

const BOOKING = shape<GuardianBooking>('GuardianBooking');

const BY_TOKEN = { access: 'key', params: { token: TEXT }, unlock: visitorIn } as const;

function guardianWrite<Data>(
  [method, path]: readonly [Endpoint['method'], string],
  summary: Label,
  answer: Shape<Data>,
  write: (call: OpenCall) => Promise<Data>,
  fields?: Fields,
): Endpoint {
  const declared = { method, path, summary, answer, fields };
  return keyEndpoint({ ...BY_TOKEN, ...declared, handle: (_, call) => write(call) });
}

export const clinicEndpoints: readonly Endpoint[] = [
  openEndpoint({
    method: 'GET',
    path: CALLS.clinic,
    summary: ['诊所主页的内容', 'What a clinic has published'],
    access: 'anyone',
    answer: shape<Clinic>('Clinic'),
    handle: showClinic,
  }),
  openEndpoint({
    method: 'GET',
    path: CALLS.halfDays,
    summary: ['诊所可预约的时段', "A clinic's free half-days"],
    access: 'anyone',
    answer: listOf(shape<FreeCampus>('FreeCampus')),
    handle: async (call) => freeHalfDays(guardianContext(call), (await clinicIn(call)).id),
  }),
  openEndpoint({
    method: 'POST',
    path: CALLS.code,
    summary: ['向家长发送验证码', "Send a code to a guardian's phone"],
    access: 'anyone',
    fields: PHONE_FIELD,
    answer: NOTHING,
    handle: sendPhoneCode,
  }),
  openEndpoint({
    method: 'POST',
    path: CALLS.signIn,
    summary: ['家长凭手机号取得令牌', "A guardian's token, for a phone"],
    access: 'anyone',
    fields: SIGN_IN_FIELDS,
    answer: TEXT,
    handle: signIn,
  }),
  openEndpoint({
    method: 'POST',
    path: CALLS.wechat,
    summary: [
      '家长在小程序中取得令牌',
      "A guardian's token, in a mini-program; null asks for a phone",
    ],
    access: 'anyone',
    fields: WECHAT_FIELDS,
    answer: orNull(TEXT),
    handle: signInByWechat,
  }),
  keyEndpoint({
    ...BY_TOKEN,
    path: CALLS.holdings,
    summary: ['家长的预约、优惠券和报名', "A guardian's bookings, coupons and sign-ups"],
    answer: shape<Holdings>('Holdings'),
    handle: (visitor, call) => holdingsOf(guardianContext(call), visitor),
  }),
  guardianWrite(['POST', CALLS.renew], ['更换家长的令牌', 'Replace the token'], TEXT, renewLink),
  guardianWrite(['POST', CALLS.bookings], ['家长预约', 'Book'], BOOKING, book, BOOKING_FIELDS),
  guardianWrite(['PUT', CALLS.booking], ['家长改期', 'Move a booking'], BOOKING, move, SLOT_FIELDS),
  guardianWrite(['DELETE', CALLS.booking], ['家长取消预约', 'Cancel a booking'], BOOKING, cancel),
  guardianWrite(
    ['POST', CALLS.coupon],
    ['家长领取优惠券', 'Claim a coupon'],
    shape<HeldCoupon>('HeldCoupon'),
    claim,
  ),
  guardianWrite(
    ['POST', CALLS.activity],
    ['家长报名活动', 'Join an activity'],
    shape<HeldSignUp>('HeldSignUp'),
    join,
    NAME_FIELD,
  ),
  guardianWrite(['DELETE', CALLS.signUp], ['家长取消报名', 'Leave an activity'], NOTHING, leave),
  endpoint({
    method: 'POST',
    path: CALLS.revoke,
    summary: ['作废某手机号的全部专属链接', "Revoke a phone's private links, and say how many"],
    access: { right: 'update', of: hospital },
    fields: PHONE_FIELD,
    answer: COUNT,
    handle: revokeGuardian,
  }),
];
