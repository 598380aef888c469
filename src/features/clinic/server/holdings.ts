// What a guardian's link opens.
import { and, or, sql, type SQL } from 'drizzle-orm';
import { pick, today } from '@/config';
import { mask } from '@/engine/core/formats';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, tableOf } from '@/engine/server/database';
import { read, readAll, type Context } from '@/engine/server/gateway';
import { canSendCodes } from '@/features/messages/server';
import { activity } from '@/resources/activity';
import { appoint } from '@/resources/appoint';
import { coupon } from '@/resources/coupon';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { signUp } from '@/resources/signUp';
import type { HeldCoupon, HeldSignUp, Holdings } from '../calls';
import { toGuardianBooking } from './guardianBookings';
import type { Visitor } from './guardians';
import { factsOf, is, ofClinic, termsOf } from './showcase';
import { holding } from './tables';

export type HoldingKey = 'bookingId' | 'issuedId' | 'signUpId';

export function bearsPhone({ phone }: Visitor, resource: Resource, key: HoldingKey): SQL {
  return is(resource, key === 'issuedId' ? 'phone' : 'guardianPhone', phone);
}

/**
 * What the link took, while it bears the link's phone. A proved phone also gets what staff entered
 * under it, but not what another link took: whoever typed the phone there may be a stranger.
 */
export function heldBy(visitor: Visitor, resource: Resource, key: HoldingKey): SQL | undefined {
  const taken = sql`select from ${holding} where ${holding[key]} = ${columnOf(resource, 'id')}`;
  return and(
    bearsPhone(visitor, resource, key),
    or(
      sql`exists (${taken} and ${holding.guardianId} = ${visitor.id})`,
      visitor.proved ? sql`not exists (${taken})` : undefined,
    ),
  );
}

const LATEST_FIRST = sql`id desc`;

export function bookingsOf(context: Context, visitor: Visitor): Promise<RowOf<typeof appoint>[]> {
  const where = and(ofClinic(appoint, visitor.clinic), heldBy(visitor, appoint, 'bookingId'));
  return readAll(context, appoint, where, LATEST_FIRST);
}

/** In the order of an issued code's `state`. */
const CODE_STATES = ['unused', 'redeemed', 'revoked', 'ended', 'paused'] as const;

export async function couponsOf(context: Context, visitor: Visitor): Promise<HeldCoupon[]> {
  const own = sql`select id from ${tableOf(coupon)} where ${ofClinic(coupon, visitor.clinic)}`;
  const where = and(
    sql`${columnOf(issuedCoupon, 'couponId')} in (${own})`,
    heldBy(visitor, issuedCoupon, 'issuedId'),
  );
  const held: HeldCoupon[] = [];
  for (const row of await readAll(context, issuedCoupon, where, LATEST_FIRST)) {
    held.push({
      ...pick(row, 'couponId', 'code'),
      ...termsOf(await read(context, coupon, row.couponId)),
      state: CODE_STATES[Number(row.state) - 1] ?? 'ended',
    });
  }
  return held;
}

export async function signUpsHeld(context: Context, visitor: Visitor): Promise<HeldSignUp[]> {
  const where = and(ofClinic(signUp, visitor.clinic), heldBy(visitor, signUp, 'signUpId'));
  const held: HeldSignUp[] = [];
  for (const row of await readAll(context, signUp, where, LATEST_FIRST)) {
    const joined = await read(context, activity, row.activityId);
    const state = joined.published ? 'joined' : 'withdrawn';
    held.push({
      ...pick(row, 'id', 'activityId', 'name'),
      ...factsOf(joined),
      state: joined.endDate < today() ? 'ended' : state,
    });
  }
  return held;
}

export function mustProve({ proved }: Visitor): boolean {
  return !proved && canSendCodes();
}

export async function holdingsOf(context: Context, visitor: Visitor): Promise<Holdings> {
  const { id, displayName: name, telephone } = visitor.clinic;
  return {
    clinic: { id, name, telephone },
    phone: mask(visitor.phone),
    mustProve: mustProve(visitor),
    bookings: (await bookingsOf(context, visitor)).map(toGuardianBooking),
    coupons: await couponsOf(context, visitor),
    signUps: await signUpsHeld(context, visitor),
  };
}
