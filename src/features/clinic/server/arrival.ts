// A booked child's arrival, which for a model puts them on its roster.
import { and, eq } from 'drizzle-orm';
import type { Label } from '@/config';
import { isSealantRevisit } from '@/dental/form';
import type { RowOf, Values } from '@/engine/core/resource';
import { demand, read, unrestricted, type Context, type Extras } from '@/engine/server/gateway';
import type { Model, Settlement } from '@/features/visits/calls';
import {
  closedToNewcomers,
  enrol,
  formerIdentity,
  joinChildren,
  placeChildren,
  readSettlement,
  refusalOf,
  takeTurnToMatch,
  type Child,
} from '@/features/visits/server';
import type { appoint } from '@/resources/appoint';
import { caseResource } from '@/resources/case';
import { model as models } from '@/resources/model';
import { childOnArrival, everHadCase } from './bookedChild';

const PERHAPS: Label = [
  '可能是已登记过的儿童，请确认是否为同一人',
  'This may be a child who is known already. Say whether it is',
];

/** A newcomer becomes `freeChildId`, if there is one. A sealant revisit takes no newcomer. */
async function caseIdFor(
  context: Context,
  model: Model,
  child: Child,
  settlement: Settlement | undefined,
  freeChildId: number | null,
): Promise<number> {
  const options = { settlements: [settlement], withoutBookings: true };
  const [placement] = await placeChildren(context, model, [child], options);
  const isClosed = isSealantRevisit(model);
  if (placement?.outcome === 'refused') {
    const isMoot = isClosed && placement.question?.kind === 'erased';
    const reason = placement.question?.kind === 'perhaps' ? PERHAPS : placement.reason;
    throw isMoot ? closedToNewcomers() : refusalOf(child, { ...placement, reason });
  }
  if (!placement || (isClosed && placement.outcome !== 'present')) {
    throw closedToNewcomers();
  }
  if (placement.outcome !== 'added') {
    await enrol(context, model, [child], [placement], null);
    return placement.found.case.id;
  }
  const childId = placement.childId ?? freeChildId;
  const { addedIds } = await enrol(context, model, [child], [{ ...placement, childId }], null);
  return addedIds[0] ?? 0;
}

/** The booking and its case end up with one child. */
export async function arrive(
  context: Context,
  booking: RowOf<typeof appoint>,
  { match, ...answers }: Values,
): Promise<Extras> {
  const arrivedAt = new Date().toISOString();
  if (!booking.modelId) {
    return { arrivedAt, childId: await childOnArrival(unrestricted(context), booking) };
  }
  const system = unrestricted(context);
  const model = await read(context, models, booking.modelId);
  demand(context, 'import', models);
  const settlement = readSettlement(Number(match) || match);
  await takeTurnToMatch(context, model.edition);
  const freeChildId = (await everHadCase(system, booking.childId)) ? null : booking.childId;
  const child = { ...answers, name: booking.name, guardianPhone: booking.guardianPhone };
  const caseId = await caseIdFor(context, model, child, settlement, freeChildId);
  const { childId } = await read(system, caseResource, caseId);
  if (freeChildId && freeChildId !== childId) {
    await joinChildren(system, freeChildId, childId);
  }
  await system.db
    .update(formerIdentity)
    .set({ childId })
    .where(and(eq(formerIdentity.bookingId, booking.id), eq(formerIdentity.gone, false)));
  return { arrivedAt, caseId, childId };
}
