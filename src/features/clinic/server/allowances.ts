// How much one phone or one address may take. What was typed without a code is counted apart, so a
// stranger can use up nothing of a proved phone's.
import { and, gte, isNull, ne, sql, type SQL } from 'drizzle-orm';
import { today, type Label } from '@/config';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, tableOf } from '@/engine/server/database';
import { readAll, type Context } from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { countAttempt } from '@/engine/server/http/limits';
import { limitedNetwork } from '@/engine/server/http/request';
import { Code, Refusal } from '@/engine/server/refusal';
import { appoint, BookedBy, Booking } from '@/resources/appoint';
import { Issue } from '@/resources/coupon';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { signUp } from '@/resources/signUp';
import { isAt } from './guardianBookings';
import type { Visitor } from './guardians';
import { bearsPhone, heldBy, mustProve, type HoldingKey } from './holdings';
import { BOOKINGS_A_DAY, DAY, hashed, limit } from './phones';
import { demandPage, is } from './showcase';
import { holding } from './tables';

/** Bookings that are still to be kept, and children at one activity. */
const BY_PHONE = 3;

/** A waiting room or a mobile network shares an address, so proved phones are allowed more. */
const BY_ADDRESS = {
  unproved: { awaited: 10, inHalfDay: 3, ofOneADay: 5 },
  proved: { awaited: 40, inHalfDay: 8, ofOneADay: 20 },
} as const;

const CROWDED: Label = ['当前网络领取或报名的次数过多', 'Too many were taken from this network'];

function allowance({ proved }: Visitor): (typeof BY_ADDRESS)[keyof typeof BY_ADDRESS] {
  return BY_ADDRESS[proved ? 'proved' : 'unproved'];
}

export function networkOf({ ip }: OpenCall): string {
  return hashed(limitedNetwork(ip));
}

function refuseIf(isSo: boolean, reason: Label, code: Code = Code.tooMany): void {
  if (isSo) {
    throw new Refusal(code, reason);
  }
}

/** A link outlives its clinic's page, and a change to proved phones, but takes nothing new. */
function demandWelcome(visitor: Visitor): void {
  demandPage(visitor.clinic);
  refuseIf(mustProve(visitor), ['请先验证手机号', 'Prove your phone first'], Code.forbidden);
}

/** An unproved phone gets a new link at each sign-in, so it is counted across them. */
function ofPhone(visitor: Visitor, resource: Resource, key: HoldingKey): SQL | undefined {
  return visitor.proved ? heldBy(visitor, resource, key) : bearsPhone(visitor, resource, key);
}

function awaitedAt({ hospitalId }: Visitor): SQL | undefined {
  return and(
    is(appoint, 'hospitalId', hospitalId),
    is(appoint, 'edition', 'business'),
    is(appoint, 'status', Booking.booked),
    isNull(columnOf(appoint, 'arrivedAt')),
    gte(columnOf(appoint, 'date'), today()),
  );
}

/** Moves count with bookings, or a stranger could try every half-day for the one that a child holds. */
export function countChange({ db }: Context, { proved, phone }: Visitor): Promise<void> {
  return countAttempt(db, BOOKINGS_A_DAY[proved ? 'proved' : 'unproved'], hashed(phone));
}

export async function allowBooking(
  context: Context,
  call: OpenCall,
  visitor: Visitor,
): Promise<void> {
  demandWelcome(visitor);
  const own = and(
    awaitedAt(visitor),
    ofPhone(visitor, appoint, 'bookingId'),
    ne(columnOf(appoint, 'bookedBy'), BookedBy.staff),
  );
  refuseIf((await context.db.$count(tableOf(appoint), own)) >= BY_PHONE, [
    `一个手机号最多同时保留${BY_PHONE}个预约。请先取消一个，或致电诊所`,
    `A phone may hold ${BY_PHONE} bookings at a time. Cancel one, or telephone the clinic`,
  ]);
  await countChange(context, visitor);
  if (!visitor.proved) {
    await countAttempt(
      context.db,
      BOOKINGS_A_DAY.unproved,
      `${visitor.hospitalId} ${networkOf(call)}`,
    );
  }
}

/** Call it after the write, which a refusal rolls back. It counts by where the booking was made. */
export async function refuseIfHoarded(
  context: Context,
  visitor: Visitor,
  booked: RowOf<typeof appoint>,
): Promise<void> {
  const { bookingId, network } = holding;
  const ofNetwork = sql`select ${bookingId} from ${holding}
    where ${network} = (select ${network} from ${holding} where ${bookingId} = ${booked.id})`;
  const awaited = await readAll(
    context,
    appoint,
    and(sql`${columnOf(appoint, 'id')} in (${ofNetwork})`, awaitedAt(visitor)),
  );
  refuseIf(awaited.length > allowance(visitor).awaited, [
    '当前网络的预约过多，请致电诊所预约',
    'Too many bookings were made from this network. Telephone the clinic',
  ]);
  refuseIf(awaited.filter((row) => isAt(row, booked)).length > allowance(visitor).inHalfDay, [
    '当前网络在该时段的预约过多，请另选时段或致电诊所',
    'Too many bookings of this half-day came from this network. Pick another, or telephone the clinic',
  ]);
}

/** `what` is one coupon or one activity. */
function countTaking(
  { db }: Context,
  call: OpenCall,
  visitor: Visitor,
  what: string,
): Promise<void> {
  demandWelcome(visitor);
  const daily = limit('takings', allowance(visitor).ofOneADay, DAY, CROWDED);
  return countAttempt(db, daily, `${what} ${networkOf(call)}`);
}

export async function allowCoupon(
  context: Context,
  call: OpenCall,
  visitor: Visitor,
  id: number,
): Promise<void> {
  await countTaking(context, call, visitor, `coupon ${id}`);
  const held = and(
    is(issuedCoupon, 'couponId', id),
    ofPhone(visitor, issuedCoupon, 'issuedId'),
    ne(columnOf(issuedCoupon, 'status'), Issue.revoked),
  );
  refuseIf(
    (await context.db.$count(tableOf(issuedCoupon), held)) > 0,
    [
      '该手机号已领过这张券。请打开当时的专属链接，或向前台查询券码',
      'This phone has claimed the coupon. Open the link that you got then, or ask reception for the code',
    ],
    Code.conflict,
  );
}

export async function allowSignUp(
  context: Context,
  call: OpenCall,
  visitor: Visitor,
  id: number,
): Promise<void> {
  await countTaking(context, call, visitor, `activity ${id}`);
  const joined = and(
    is(signUp, 'activityId', id),
    is(signUp, 'hospitalId', visitor.hospitalId),
    ofPhone(visitor, signUp, 'signUpId'),
  );
  refuseIf((await context.db.$count(tableOf(signUp), joined)) >= BY_PHONE, [
    `一个手机号在每个活动最多为${BY_PHONE}个孩子报名`,
    `A phone may sign up ${BY_PHONE} children for one activity`,
  ]);
}
