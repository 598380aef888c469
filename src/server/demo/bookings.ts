// A week of appointments around today.
import { addDays, schoolYearOf, today } from '../../config/calendar';
import { UTC_OFFSET } from '../../config/constants';
import { Programme } from '../../dental/form';
import type { Values } from '../../engine/core/resource';
import { addMany, create, readAll, type Context } from '../../engine/server/gateway';
import { appoint, Booking, HalfDay } from '../../resources/appoint';
import { campus } from '../../resources/campus';
import { model } from '../../resources/model';
import { modelType } from '../../resources/modelType';
import { childName, demoPhone } from './people';

/** Each booking's days from today, and how it has ended, if it has. */
const WEEK: readonly (readonly [days: number, end?: 'arrived' | 'cancelled' | 'expired'])[] = [
  [-2, 'arrived'],
  [-1, 'expired'],
  [0],
  [0],
  [0, 'cancelled'],
  [1],
  [3],
];

function weekOfBookings(
  place: Values,
  purpose: (index: number) => Values,
  firstSerial: number,
): Values[] {
  return WEEK.map(([days, end], index) => {
    const [serial, date] = [firstSerial + index, addDays(today(), days)];
    return {
      ...place,
      name: childName(serial, serial % 2),
      guardianPhone: demoPhone(serial),
      date,
      halfDay: index % 2 === 0 ? HalfDay.morning : HalfDay.afternoon,
      status: end && end !== 'arrived' ? Booking[end] : Booking.booked,
      arrivedAt: end === 'arrived' ? `${date}T09:12${UTC_OFFSET}` : null,
      ...(days >= 0 && purpose(index)),
    };
  });
}

/** The hospitals book children into a sealant model, and the clinic books its services. */
export async function fillBookings(
  context: Context,
  hospitals: readonly Values[],
  { serviceIds, ...clinic }: Values & { serviceIds: readonly number[] },
): Promise<void> {
  const campuses = (await readAll(context, campus)).reverse();
  const atMainCampus = (owner: Values): Values => ({
    ...owner,
    campusId: campuses.find(({ hospitalId }) => hospitalId === owner.hospitalId)?.id,
  });
  const sealant = (await readAll(context, modelType)).find(
    ({ type }) => type === Programme.sealant,
  );
  const bookings = weekOfBookings(
    atMainCampus(clinic),
    (index) => ({ serviceId: serviceIds[index % serviceIds.length] }),
    6000,
  );
  for (const place of hospitals.map(atMainCampus)) {
    const { id: modelId } = await create(context, model, {
      ...place,
      modelTypeId: sealant?.id,
      appointment: true,
      year: schoolYearOf(today()),
      startDate: today(),
      endDate: addDays(today(), 90),
    });
    bookings.push(...weekOfBookings(place, () => ({ modelId }), 6000 + bookings.length));
  }
  await addMany(context, appoint, bookings);
}
