// A model's bookings hold its dates and its campus.
import { and, eq } from 'drizzle-orm';
import { columnOf, hasId } from '@/engine/server/database';
import { readAll, unrestricted, type Behaviour } from '@/engine/server/gateway';
import { Code, refuseField } from '@/engine/server/refusal';
import { appoint, Booking } from '@/resources/appoint';
import { model } from '@/resources/model';

const HELD = ['startDate', 'endDate', 'campusId'] as const;

export const bookedModelBehaviour: Behaviour<typeof model> = {
  async afterUpdate(context, row, before) {
    if (!row.appointment || HELD.every((name) => row[name] === before[name])) {
      return;
    }
    const standing = and(
      hasId(appoint, [row.id], 'modelId'),
      eq(columnOf(appoint, 'status'), Booking.booked),
    );
    const bookings = await readAll(unrestricted(context), appoint, standing);
    // One that lay outside already does not stand in the way of other changes.
    const leftOut = {
      startDate: bookings.filter(({ date }) => date < row.startDate && date >= before.startDate),
      endDate: bookings.filter(({ date }) => date > row.endDate && date <= before.endDate),
      campusId: bookings.filter(
        ({ campusId, state }) =>
          state === Booking.booked && campusId !== row.campusId && campusId === before.campusId,
      ),
    };
    for (const name of HELD) {
      const dates = leftOut[name].map(({ date }) => date).sort();
      const days = [...new Set([dates[0], dates.at(-1)])];
      if (dates.length > 0) {
        refuseField(
          model.fields,
          name,
          [
            `会使${dates.length}个预约（${days.join(' 至 ')}）落在模型之外。未到院的，请先改期或取消`,
            `This would leave out bookings (${dates.length}: ${days.join(' to ')}). Move or cancel those still awaited first`,
          ],
          Code.conflict,
        );
      }
    }
  },
};
