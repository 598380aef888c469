// What a guardian takes through their link.
import { and, eq, notInArray } from 'drizzle-orm';
import { idsOf, pick, plainText } from '@/config';
import type { Resource, RowOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import { act, create, notFound, readAll, remove, type Context } from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { idIn } from '@/engine/server/http/request';
import { accepted, refuseField } from '@/engine/server/refusal';
import { addChildren } from '@/features/visits/server';
import { activity } from '@/resources/activity';
import { appoint, BookedBy, Booking } from '@/resources/appoint';
import { coupon } from '@/resources/coupon';
import { issuedCoupon } from '@/resources/issuedCoupon';
import { signUp } from '@/resources/signUp';
import type { GuardianBooking, HeldCoupon, HeldSignUp, Slot } from '../calls';
import {
  allowBooking,
  allowCoupon,
  allowSignUp,
  countChange,
  networkOf,
  refuseIfHoarded,
} from './allowances';
import { everHadCase } from './bookedChild';
import {
  bookAsGuardian,
  cancelAsGuardian,
  isAt,
  moveAsGuardian,
  SLOT_FIELDS,
  toGuardianBooking,
  type Wanted,
} from './guardianBookings';
import { asVisitor, KEPT_DAYS, keptFor, type Visitor } from './guardians';
import { bookingsOf, couponsOf, signUpsHeld, type HoldingKey } from './holdings';
import { doctorsAtWork, is, offeredCoupons, openActivities, servicesOnSale } from './showcase';
import { guardian, holding } from './tables';

type Booked = RowOf<typeof appoint>;

const { name: childName, serviceId, doctorId } = appoint.fields;

export const NAME_FIELD = { name: childName };

export const BOOKING_FIELDS = {
  ...NAME_FIELD,
  ...SLOT_FIELDS,
  serviceId: { ...serviceId, when: undefined, within: undefined },
  doctorId: { ...doctorId, within: undefined },
};

/** A row that is not among these is not found, whether or not it exists. */
function among<Row extends { readonly id: number }>(
  rows: readonly Row[],
  call: OpenCall,
  resource: Resource,
): Row {
  const found = rows.find(({ id }) => id === idIn(call, resource));
  if (!found) {
    throw notFound(resource);
  }
  return found;
}

async function hold(
  { db }: Context,
  call: OpenCall,
  visitor: Visitor,
  taken: Partial<Record<HoldingKey, number>>,
): Promise<void> {
  const row = { guardianId: visitor.id, network: networkOf(call), ...taken };
  await db.insert(holding).values(row).onConflictDoNothing();
  const expiresAt = keptFor(KEPT_DAYS.taking);
  await db.update(guardian).set({ expiresAt }).where(eq(guardian.id, visitor.id));
}

/**
 * Anybody can type a name and a phone, so an unproved booking is of a child known only to its link.
 * Reception joins the two records when the child arrives.
 */
async function unprovedChild(
  context: Context,
  name: string,
  namesakes: readonly Booked[],
): Promise<number> {
  for (const { childId } of namesakes) {
    const others = notInArray(columnOf(appoint, 'id'), idsOf(namesakes));
    const elsewhere = and(hasId(appoint, [childId], 'childId'), others);
    const isShared = (await context.db.$count(tableOf(appoint), elsewhere)) > 0;
    if (!isShared && !(await everHadCase(context, childId))) {
      return childId;
    }
  }
  const child = { name, gender: null, birthDate: null };
  const [added = 0] = await addChildren(context, context.principal.edition, [child]);
  return added;
}

async function refuseUnlessShown(
  context: Context,
  { clinic }: Visitor,
  asked: Partial<Wanted>,
): Promise<void> {
  const shown = [
    ['serviceId', await servicesOnSale(context, clinic)],
    ['doctorId', await doctorsAtWork(context, clinic)],
  ] as const;
  for (const [name, rows] of shown) {
    if (asked[name] && !rows.some(({ id }) => id === asked[name])) {
      refuseField(BOOKING_FIELDS, name, ['已不可预约，请另选', 'No longer offered. Pick another']);
    }
  }
}

export function book(call: OpenCall): Promise<GuardianBooking> {
  const asked = accepted(BOOKING_FIELDS, call.body) as unknown as Slot & { name: string };
  return asVisitor(call, async (context, visitor) => {
    const { hospitalId, phone: guardianPhone, proved } = visitor;
    const own = await bookingsOf(context, visitor);
    const namesakes = own.filter(({ name }) => plainText(name) === plainText(asked.name));
    const repeated = namesakes.find((row) => row.status === Booking.booked && isAt(row, asked));
    if (repeated) {
      return toGuardianBooking(repeated);
    }
    await allowBooking(context, call, visitor);
    await refuseUnlessShown(context, visitor, asked);
    const booked = await bookAsGuardian(context, {
      ...asked,
      hospitalId,
      guardianPhone,
      ...(!proved && {
        bookedBy: BookedBy.unproved,
        childId: await unprovedChild(context, asked.name, namesakes),
      }),
    });
    await hold(context, call, visitor, { bookingId: booked.id });
    await refuseIfHoarded(context, visitor, booked);
    return toGuardianBooking(booked);
  });
}

export function move(call: OpenCall): Promise<GuardianBooking> {
  const slot = accepted(SLOT_FIELDS, call.body) as unknown as Slot;
  return asVisitor(call, async (context, visitor) => {
    const held = among(await bookingsOf(context, visitor), call, appoint);
    if (!isAt(held, slot)) {
      await countChange(context, visitor);
    }
    const moved = await moveAsGuardian(context, held.id, slot);
    await refuseIfHoarded(context, visitor, moved);
    return toGuardianBooking(moved);
  });
}

export function cancel(call: OpenCall): Promise<GuardianBooking> {
  return asVisitor(call, async (context, visitor) => {
    const { id } = among(await bookingsOf(context, visitor), call, appoint);
    return toGuardianBooking(await cancelAsGuardian(context, id));
  });
}

/** One of each coupon: asking again gives the one that is held. */
export function claim(call: OpenCall): Promise<HeldCoupon> {
  return asVisitor(call, async (context, visitor) => {
    const held = async (): Promise<HeldCoupon | undefined> =>
      (await couponsOf(context, visitor)).find(({ couponId }) => couponId === idIn(call, coupon));
    if (!(await held())) {
      const { id } = among(await offeredCoupons(context, visitor.clinic), call, coupon);
      await allowCoupon(context, call, visitor, id);
      const { code } = await act(context, coupon, id, 'issue', pick(visitor, 'phone'));
      const [issued] = await readAll(context, issuedCoupon, is(issuedCoupon, 'code', code));
      await hold(context, call, visitor, { issuedId: issued?.id });
    }
    return (await held()) as HeldCoupon;
  });
}

export function join(call: OpenCall): Promise<HeldSignUp> {
  const name = String(accepted(NAME_FIELD, call.body).name);
  return asVisitor(call, async (context, visitor) => {
    const { id } = among(await openActivities(context, visitor.clinic), call, activity);
    const joined = async (): Promise<HeldSignUp[]> =>
      (await signUpsHeld(context, visitor)).filter(({ activityId }) => activityId === id);
    const isChild = (row: HeldSignUp): boolean => plainText(row.name) === plainText(name);
    if (!(await joined()).some(isChild)) {
      await allowSignUp(context, call, visitor, id);
      const { hospitalId, phone: guardianPhone } = visitor;
      const values = { activityId: id, name, guardianPhone, hospitalId, edition: 'business' };
      await hold(context, call, visitor, { signUpId: (await create(context, signUp, values)).id });
    }
    return (await joined()).find(isChild) as HeldSignUp;
  });
}

export function leave(call: OpenCall): Promise<void> {
  return asVisitor(call, async (context, visitor) => {
    await remove(context, signUp, among(await signUpsHeld(context, visitor), call, signUp).id);
  });
}
