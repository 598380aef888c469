// Booking, moving and cancelling with no login. The caller has settled whose the booking is.
import { and, between, count, eq, type SQL } from 'drizzle-orm';
import { addDays, editionOf, formatTime, pick, today } from '@/config';
import type { RowOf } from '@/engine/core/resource';
import { columnOf, columnsNamed, hasId, tableOf } from '@/engine/server/database';
import {
  act,
  create,
  inTransaction,
  notFound,
  readAll,
  readLocked,
  systemPrincipal,
  update,
  type Context,
} from '@/engine/server/gateway';
import type { OpenCall } from '@/engine/server/http/endpoint';
import { Code, Refusal, refuseField } from '@/engine/server/refusal';
import { takeTurnToMatch } from '@/features/visits/server';
import { appoint, BookedBy, Booking, HalfDay } from '@/resources/appoint';
import { campus, UNSTATED_CAPACITY } from '@/resources/campus';
import { hospital } from '@/resources/hospital';
import type { FreeCampus, GuardianBooking, Slot } from '../calls';

type Booked = RowOf<typeof appoint>;

const SLOT = ['campusId', 'date', 'halfDay'] as const;

/** What a call's body says of a `Slot`. */
export const SLOT_FIELDS = pick(appoint.fields, ...SLOT);

const DAYS_OFFERED = 30;

/** In China's time. A guardian who books any later could not get there. */
const LAST_BOOKED_AT = [
  [HalfDay.morning, '11:00'],
  [HalfDay.afternoon, '16:00'],
] as const;

/** It has no permissions or scope, and its writes run every hook. */
export function guardianContext({ db, behaviours, deployment }: OpenCall): Context {
  const principal = { ...systemPrincipal('家长'), edition: editionOf(deployment) };
  return { db, behaviours, principal };
}

function halfDaysAhead(date: string): number[] {
  const now = formatTime(new Date().toISOString());
  return LAST_BOOKED_AT.flatMap(([halfDay, time]) => (now < `${date} ${time}` ? halfDay : []));
}

/** The campuses of an enabled hospital, but for those whose capacity is 0. */
async function openCampuses(context: Context, hospitalId: number): Promise<RowOf<typeof campus>[]> {
  const isEnabled = and(hasId(hospital, [hospitalId]), eq(columnOf(hospital, 'enabled'), true));
  const all = (await context.db.$count(tableOf(hospital), isEnabled))
    ? await readAll(context, campus, hasId(campus, [hospitalId], 'hospitalId'))
    : [];
  return all.filter(({ halfDayCapacity }) => halfDayCapacity !== 0).sort((a, b) => a.id - b.id);
}

export async function freeHalfDays(context: Context, hospitalId: number): Promise<FreeCampus[]> {
  const dates = Array.from({ length: DAYS_OFFERED }, (_, days) => addDays(today(), days));
  const taken = (await context.db
    .select({ ...columnsNamed(appoint, SLOT), places: count() })
    .from(tableOf(appoint))
    .where(
      and(
        hasId(appoint, [hospitalId], 'hospitalId'),
        eq(columnOf(appoint, 'status'), Booking.booked),
        between(columnOf(appoint, 'date'), dates[0], dates.at(-1)),
      ),
    )
    .groupBy(...SLOT.map((name) => columnOf(appoint, name)))) as (Slot & { places: number })[];
  const placesTaken = (slot: Slot): number => taken.find((one) => isAt(one, slot))?.places ?? 0;
  const days = dates.map((date) => ({ date, ahead: halfDaysAhead(date) }));
  return (await openCampuses(context, hospitalId)).map((row) => ({
    ...pick(row, 'id', 'name', 'address', 'telephone'),
    days: days.map(({ date, ahead }) => ({
      date,
      free: ahead.filter(
        (halfDay) =>
          placesTaken({ campusId: row.id, date, halfDay }) <
          (row.halfDayCapacity ?? UNSTATED_CAPACITY),
      ),
    })),
  }));
}

export function isAt(one: Slot, other: Slot): boolean {
  return SLOT.every((name) => one[name] === other[name]);
}

/** Whether a place is left is for the booking's own hook to say, under its lock. */
async function refuseUnlessOffered(
  context: Context,
  hospitalId: number,
  { campusId, date, halfDay }: Slot,
): Promise<void> {
  if (!(await openCampuses(context, hospitalId)).some(({ id }) => id === campusId)) {
    refuseField(SLOT_FIELDS, 'campusId', ['该院区不接受预约', 'This campus takes no bookings']);
  }
  if (date >= addDays(today(), DAYS_OFFERED)) {
    refuseField(SLOT_FIELDS, 'date', [
      `只能预约${DAYS_OFFERED}天之内`,
      `Must be within ${DAYS_OFFERED} days`,
    ]);
  }
  if (!halfDaysAhead(date).includes(halfDay)) {
    refuseField(SLOT_FIELDS, 'halfDay', ['该时段已停止预约', 'It is too late to book this one']);
  }
}

export interface Wanted extends Slot {
  readonly hospitalId: number;
  readonly name: string;
  readonly guardianPhone: string;
  /** Without it, the child is matched by the name and the phone. */
  readonly childId?: number;
  readonly bookedBy?: number;
  readonly serviceId?: number | null;
  readonly doctorId?: number | null;
}

function inSlot(slot: Slot): SQL | undefined {
  const same = SLOT.map((name) => eq(columnOf(appoint, name), slot[name]));
  return and(...same, eq(columnOf(appoint, 'status'), Booking.booked));
}

/** A child who is named by id and holds the half-day already gets that booking, as on a double tap. */
export function bookAsGuardian(outer: Context, wanted: Wanted): Promise<Booked> {
  return inTransaction(outer, async (context) => {
    const { edition } = context.principal;
    await takeTurnToMatch(context, edition);
    await refuseUnlessOffered(context, wanted.hospitalId, wanted);
    const ofChild = hasId(appoint, [wanted.childId ?? 0], 'childId');
    const [held] = await readAll(context, appoint, and(ofChild, inSlot(wanted)));
    return held ?? create(context, appoint, { bookedBy: BookedBy.guardian, ...wanted, edition });
  });
}

/** In the order of a booking's `state`. */
const STATES = ['booked', 'cancelled', 'expired', 'arrived'] as const;

async function locked(context: Context, id: number): Promise<Booked> {
  const [row] = await readLocked(context, appoint, hasId(appoint, [id]));
  if (!row) {
    throw notFound(appoint);
  }
  return row;
}

function refuseUnlessAwaited(row: Booked): void {
  if (row.state !== Booking.booked) {
    throw new Refusal(Code.conflict, [
      '该预约已到院、已取消或已过期，不能再更改',
      'This booking was kept, cancelled or missed, and can no longer be changed',
    ]);
  }
}

export function moveAsGuardian(outer: Context, id: number, slot: Slot): Promise<Booked> {
  return inTransaction(outer, async (context) => {
    await takeTurnToMatch(context, context.principal.edition);
    const row = await locked(context, id);
    refuseUnlessAwaited(row);
    if (isAt(row, slot)) {
      return row;
    }
    await refuseUnlessOffered(context, row.hospitalId, slot);
    // A doctor works at one campus.
    const doctorId = slot.campusId === row.campusId ? row.doctorId : null;
    return update(context, appoint, id, { ...pick(slot, ...SLOT), doctorId, version: row.version });
  });
}

/** Cancelling twice is no fault. */
export function cancelAsGuardian(outer: Context, id: number): Promise<Booked> {
  return inTransaction(outer, async (context) => {
    const row = await locked(context, id);
    if (row.status === Booking.cancelled) {
      return row;
    }
    refuseUnlessAwaited(row);
    return act(context, appoint, id, 'cancel');
  });
}

export function toGuardianBooking(row: Booked): GuardianBooking {
  const nameOf = (field: string): string | null => row.names[field]?.toString() ?? null;
  return {
    ...pick(row, 'id', 'name', ...SLOT),
    campusName: nameOf('campusId') ?? '',
    serviceName: nameOf('serviceId'),
    doctorName: nameOf('doctorId'),
    state: STATES[Number(row.state) - 1] ?? 'expired',
  };
}
