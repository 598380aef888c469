// Where and when a booking may be made. The rules apply again to an edit that moves one.
import { and, eq } from 'drizzle-orm';
import { today } from '../../../config/calendar';
import { UTC_OFFSET } from '../../../config/constants';
import type { Problems } from '../../../engine/core/problems';
import type { ValuesOf } from '../../../engine/core/resource';
import { Code } from '../../../engine/core/wire/answer';
import { takeTurn } from '../../../engine/server/database/connection';
import { columnOf, tableOf } from '../../../engine/server/database/tables';
import {
  read,
  unrestricted,
  type Behaviour,
  type Completion,
  type Context,
} from '../../../engine/server/gateway';
import { refuseProblems } from '../../../engine/server/refusal';
import { appoint, Booking, HalfDay } from '../../../resources/appoint';
import { campus } from '../../../resources/campus';
import { model } from '../../../resources/model';
import { arrive } from './arrival';

type Values = ValuesOf<typeof appoint>;
type Change = Completion<typeof appoint>;

/** The fields that together name the half-day whose places a booking shares. */
const SLOT = ['campusId', 'date', 'halfDay'] as const;

function alters({ values, before }: Change, names: readonly (keyof Values)[]): boolean {
  return names.some((name) => values[name] !== before?.[name]);
}

function pastProblems({ date, halfDay }: Values): Problems {
  if (date < today()) {
    return { date: ['不能预约已过去的日期', 'This day has passed'] };
  }
  const noon = Date.parse(`${date}T12:00${UTC_OFFSET}`);
  return halfDay === HalfDay.morning && Date.now() >= noon
    ? { halfDay: ['今天上午已过', 'This morning has passed'] }
    : {};
}

async function modelProblems(own: Context, { modelId, date }: Values): Promise<Problems> {
  if (modelId === null) {
    return {};
  }
  const { startDate, endDate } = await read(own, model, modelId);
  return date < startDate || date > endDate
    ? {
        date: [
          `须在模型的执行期内（${startDate} 至 ${endDate}）`,
          `Must be within the model's dates (${startDate} to ${endDate})`,
        ],
      }
    : {};
}

/** Both editions count, since the chairs are the same. `added` are the batch's other bookings. */
async function refuseIfFull(own: Context, values: Values, added: readonly Values[]): Promise<void> {
  const { halfDayCapacity } = await read(own, campus, values.campusId);
  if (halfDayCapacity === null) {
    return;
  }
  const inSlot = SLOT.map((name) => eq(columnOf(appoint, name), values[name]));
  const held = and(...inSlot, eq(columnOf(appoint, 'status'), Booking.booked));
  const alongside = added.filter((other) => SLOT.every((name) => other[name] === values[name]));
  if ((await own.db.$count(tableOf(appoint), held)) + alongside.length >= halfDayCapacity) {
    const problem = [
      `该院区此时段的${halfDayCapacity}个名额已约满`,
      `The campus is fully booked then (places: ${halfDayCapacity})`,
    ] as const;
    refuseProblems({ halfDay: problem }, appoint.fields, Code.conflict);
  }
}

async function holdPlaces(own: Context, bookings: readonly Values[]): Promise<void> {
  // Two bookings at once could each count one place left. The order keeps batches from deadlock.
  const campusIds = [...new Set(bookings.map(({ campusId }) => campusId))].sort((a, b) => a - b);
  for (const campusId of campusIds) {
    await takeTurn(own.db, `bookings at ${campusId}`);
  }
  for (const [index, values] of bookings.entries()) {
    await refuseIfFull(own, values, bookings.slice(0, index));
  }
}

export const appointBehaviour: Behaviour<typeof appoint> = {
  async complete(context, changes) {
    const own = unrestricted(context);
    const moved = changes.filter((change) => alters(change, SLOT)).map(({ values }) => values);
    // The system may record a booking after the fact.
    for (const values of context.principal.viewer ? moved : []) {
      refuseProblems(pastProblems(values), appoint.fields);
    }
    for (const { values } of changes.filter((change) => alters(change, ['modelId', 'date']))) {
      refuseProblems(await modelProblems(own, values), appoint.fields);
    }
    await holdPlaces(own, moved);
    return changes.map(({ values }) => values);
  },

  actions: { arrive },
};
