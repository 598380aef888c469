// The two ends of a booking that is not cancelled: the child comes, or the day passes.
import { and, eq, isNull, lt } from 'drizzle-orm';
import { today } from '../../../config/calendar';
import { isSealantRevisit } from '../../../dental/form';
import type { RowOf, Values } from '../../../engine/core/resource';
import { columnOf } from '../../../engine/server/database/tables';
import {
  assign,
  inTransaction,
  read,
  readLocked,
  type Context,
  type Extras,
} from '../../../engine/server/gateway';
import type { Job } from '../../../engine/server/jobs';
import { appoint, Booking } from '../../../resources/appoint';
import { model as models } from '../../../resources/model';
import { enrolWalkIn } from '../../visits/server/enrol';
import { closedToNewcomers } from '../../visits/server/modelSetup';
import { placeChildren, type Child } from '../../visits/server/placement';

/** A sealant revisit takes no newcomer, so there the child must be on the roster already. */
async function caseFor(context: Context, modelId: number, child: Values): Promise<number> {
  const model = await read(context, models, modelId);
  if (!isSealantRevisit(model)) {
    return (await enrolWalkIn(context, modelId, child)).id;
  }
  const [placement] = await placeChildren(context, model, [child as Child]);
  if (placement?.outcome !== 'present') {
    throw closedToNewcomers();
  }
  return placement.caseId;
}

export async function arrive(
  context: Context,
  { name, guardianPhone, modelId }: RowOf<typeof appoint>,
  answers: Values,
): Promise<Extras> {
  const child = { ...answers, name, guardianPhone, grade: null, className: null };
  return {
    arrivedAt: new Date().toISOString(),
    caseId: modelId && (await caseFor(context, modelId, child)),
  };
}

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
