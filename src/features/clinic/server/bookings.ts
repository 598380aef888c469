// Bookings: where and when one may be made, and expiry when the day passes.
import { and, eq, isNull, lt, ne, or, type SQL } from 'drizzle-orm';
import { addMonths, plainText, today, UTC_OFFSET, type Label } from '@/config';
import type { ValuesOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf, takeTurn } from '@/engine/server/database';
import {
  assign,
  inTransaction,
  lockRows,
  read,
  readAll,
  readLocked,
  unrestricted,
  type Behaviour,
  type Completion,
  type Context,
} from '@/engine/server/gateway';
import type { Job } from '@/engine/server/jobs';
import { Code, refuseField } from '@/engine/server/refusal';
import { appoint, Booking, HalfDay } from '@/resources/appoint';
import { campus, UNSTATED_CAPACITY } from '@/resources/campus';
import { model as models } from '@/resources/model';
import { arrive } from './arrival';
import { assignChildren, followBookings } from './bookedChild';

/** It takes every earlier day, so one run makes up for any number that were missed. */
export const expireBookings: Job = {
  name: 'expire bookings',
  label: ['处理过期预约', 'Expire bookings'],
  // Hourly, so that a run which fails at midnight is not the day's only one.
  schedule: '0 * * * *',
  run: (outer) =>
    inTransaction(outer, async (context) => {
      const missed = and(
        eq(columnOf(appoint, 'status'), Booking.booked),
        isNull(columnOf(appoint, 'arrivedAt')),
        lt(columnOf(appoint, 'date'), today()),
      );
      const rows = await readLocked(context, appoint, missed);
      await assign(context, appoint, rows, { status: Booking.expired }, 'expire');
    }),
};

type BookingValues = ValuesOf<typeof appoint>;
type Change = Completion<typeof appoint>;

/** The fields that together name the half-day whose places a booking shares. */
const SLOT = ['campusId', 'date', 'halfDay'] as const;

function alters({ values, before }: Change, names: readonly (keyof BookingValues)[]): boolean {
  return names.some((name) => values[name] !== before?.[name]);
}

function refusePast({ date, halfDay }: BookingValues): void {
  if (date < today()) {
    refuseField(appoint.fields, 'date', ['不能预约已过去的日期', 'This day has passed']);
  }
  const noon = Date.parse(`${date}T12:00${UTC_OFFSET}`);
  if (halfDay === HalfDay.morning && Date.now() >= noon) {
    refuseField(appoint.fields, 'halfDay', ['今天上午已过', 'This morning has passed']);
  }
}

function refuseFarAhead({ date }: BookingValues): void {
  const last = addMonths(today(), 12);
  if (date > last) {
    refuseField(appoint.fields, 'date', [
      `只能预约一年之内，最晚到${last}`,
      `Must be within a year, so no later than ${last}`,
    ]);
  }
}

/**
 * At any campus, since a child cannot be in two places. An unproved booking has a child of its own,
 * so within a hospital the name and the phone count too.
 */
async function refuseTwice(system: Context, changes: readonly Change[]): Promise<void> {
  const held = ['childId', 'date', 'halfDay'] as const;
  const seen = new Set<string>();
  for (const { values, before } of changes.filter((change) => alters(change, held))) {
    if (values.status !== Booking.booked) {
      continue;
    }
    const key = held.map((name) => values[name]).join();
    await takeTurn(system.db, `booking ${key}`);
    const alike = (...names: (keyof BookingValues)[]): SQL | undefined =>
      and(...names.map((name) => eq(columnOf(appoint, name), values[name])));
    const near = and(
      alike('date', 'halfDay', 'status'),
      or(alike('childId'), alike('edition', 'hospitalId', 'guardianPhone')),
      ne(columnOf(appoint, 'id'), before?.id ?? 0),
    );
    const isHeld = (await readAll(system, appoint, near)).some(
      ({ childId, name }) =>
        childId === values.childId || plainText(name) === plainText(values.name),
    );
    if (seen.has(key) || isHeld) {
      const problem: Label = [
        '该儿童在此时段已有预约',
        'This child is booked for that half-day already',
      ];
      refuseField(appoint.fields, 'halfDay', problem, Code.conflict);
    }
    seen.add(key);
  }
}

async function refuseOutsideModel(system: Context, modelId: number, date: string): Promise<void> {
  // The lock keeps its dates from moving before this booking is there to hold them.
  await lockRows(system, models, hasId(models, [modelId]));
  const { startDate, endDate } = await read(system, models, modelId);
  if (date < startDate || date > endDate) {
    refuseField(appoint.fields, 'date', [
      `须在模型的执行期内（${startDate} 至 ${endDate}）`,
      `Must be within the model's dates (${startDate} to ${endDate})`,
    ]);
  }
}

/**
 * Bookings of both editions count, since they share the campus's chairs. `added` are earlier
 * bookings of the same batch.
 */
async function refuseIfFull(
  system: Context,
  values: BookingValues,
  added: readonly BookingValues[],
  unstated: number | null,
): Promise<void> {
  const halfDayCapacity = (await read(system, campus, values.campusId)).halfDayCapacity ?? unstated;
  if (halfDayCapacity === null) {
    return;
  }
  const inSlot = SLOT.map((name) => eq(columnOf(appoint, name), values[name]));
  const held = and(...inSlot, eq(columnOf(appoint, 'status'), Booking.booked));
  const alongside = added.filter((other) => SLOT.every((name) => other[name] === values[name]));
  if ((await system.db.$count(tableOf(appoint), held)) + alongside.length >= halfDayCapacity) {
    const problem: Label = [
      `该院区此时段的${halfDayCapacity}个名额已约满`,
      `The campus is fully booked then (places: ${halfDayCapacity})`,
    ];
    refuseField(appoint.fields, 'halfDay', problem, Code.conflict);
  }
}

async function holdPlaces(context: Context, bookings: readonly BookingValues[]): Promise<void> {
  const system = unrestricted(context);
  const unstated = context.principal.viewer ? null : UNSTATED_CAPACITY;
  // Two bookings at once could each count one place left. The order keeps batches from deadlock.
  const campusIds = [...new Set(bookings.map(({ campusId }) => campusId))].sort((a, b) => a - b);
  for (const campusId of campusIds) {
    await takeTurn(system.db, `bookings at ${campusId}`);
  }
  for (const [index, values] of bookings.entries()) {
    await refuseIfFull(system, values, bookings.slice(0, index), unstated);
  }
}

export const appointBehaviour: Behaviour<typeof appoint> = {
  async complete(context, changes) {
    const system = unrestricted(context);
    const moved = changes.filter((change) => alters(change, SLOT)).map(({ values }) => values);
    moved.forEach(refuseFarAhead);
    // The system may record a booking after the fact.
    if (context.principal.viewer) {
      moved.forEach(refusePast);
    }
    await assignChildren(system, changes);
    for (const { values } of changes.filter((change) => alters(change, ['modelId', 'date']))) {
      if (values.modelId !== null) {
        await refuseOutsideModel(system, values.modelId, values.date);
      }
    }
    await refuseTwice(system, changes);
    await holdPlaces(context, moved);
    return changes.map(({ values }) => values);
  },

  afterChanges: followBookings,
  actions: { arrive },
};
