// Whose a booking is. It gives only a name and a phone, so what is unsure waits until arrival.
import { and, eq, isNotNull, ne } from 'drizzle-orm';
import type { RowOf, ValuesOf } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  unrestricted,
  type Completion,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import {
  addChildren,
  describeChildren,
  formerIdentity,
  joinChildren,
  matchChildren,
  rememberFormer,
  takeTurnToMatch,
  toSighting,
} from '@/features/visits/server';
import { appoint, BookedBy } from '@/resources/appoint';
import { caseResource } from '@/resources/case';

type Booked = ValuesOf<typeof appoint>;

const IDENTIFYING = ['name', 'guardianPhone'] as const;

function countDifferences(before: Booked | undefined, after: Booked | undefined): number {
  return IDENTIFYING.filter((name) => before?.[name] !== after?.[name]).length;
}

/** Whether the child has a case, or had one that is deleted. */
export async function everHadCase({ db }: Context, childId: number): Promise<boolean> {
  const former = and(eq(formerIdentity.childId, childId), isNotNull(formerIdentity.caseId));
  return (
    (await db.$count(tableOf(caseResource), hasId(caseResource, [childId], 'childId'))) > 0 ||
    (await db.$count(formerIdentity, former)) > 0
  );
}

/** Whether nothing but this booking has ever told of its child. */
async function isOnlyRecord(
  system: Context,
  { id, childId }: RowOf<typeof appoint>,
): Promise<boolean> {
  const others = and(hasId(appoint, [childId], 'childId'), ne(columnOf(appoint, 'id'), id));
  return (
    (await system.db.$count(tableOf(appoint), others)) === 0 &&
    !(await everHadCase(system, childId))
  );
}

/** One detail mended is a correction, unless other records bear the old name: that is a sibling. */
async function childFor(
  system: Context,
  { values, before }: Completion<typeof appoint>,
): Promise<number> {
  // Only the system can name the child of a new booking.
  if (!before && values.childId) {
    return values.childId;
  }
  const row = toSighting({ ...values, modelId: null });
  const [match] = await matchChildren(system, values.edition, [row]);
  const known = match?.verdict === 'same' ? match.lookalikes[0]?.record.childId : undefined;
  if (known) {
    return known;
  }
  if (before && countDifferences(before, values) === 1) {
    if (before.name === values.name) {
      return before.childId;
    }
    if (await isOnlyRecord(system, before)) {
      await describeChildren(system, [{ ...row, childId: before.childId }]);
      return before.childId;
    }
  }
  const [added = 0] = await addChildren(system, values.edition, [row]);
  return added;
}

/** An unproved booking has a child of its own until staff have seen who came. */
export async function childOnArrival(
  system: Context,
  booking: RowOf<typeof appoint>,
): Promise<number> {
  const { bookedBy, childId, edition } = booking;
  if (bookedBy !== BookedBy.unproved) {
    return childId;
  }
  await takeTurnToMatch(system, edition);
  const [match] = await matchChildren(system, edition, [toSighting(booking)]);
  const known = match?.verdict === 'same' ? match.lookalikes[0]?.record.childId : undefined;
  if (!known || known === childId || (await everHadCase(system, childId))) {
    return childId;
  }
  await joinChildren(system, childId, known);
  return known;
}

/** Sets `childId` in the values of new bookings, and of those whose name or phone is edited. */
export async function assignChildren(
  system: Context,
  changes: readonly Completion<typeof appoint>[],
): Promise<void> {
  const inBatch = new Map<string, number>();
  for (const change of changes.filter(({ before, values }) => countDifferences(before, values))) {
    const { values } = change;
    const key = JSON.stringify([
      values.edition,
      values.hospitalId,
      values.name,
      values.guardianPhone,
    ]);
    await takeTurnToMatch(system, values.edition);
    values.childId = inBatch.get(key) ?? (await childFor(system, change));
    inBatch.set(key, values.childId);
  }
}

/** Keeps what a booking said before an edit or a deletion, for erasure to find and to remove. */
export async function followBookings(
  context: Context,
  changes: readonly RowChange<typeof appoint>[],
): Promise<void> {
  const system = unrestricted(context);
  const formers: Parameters<typeof rememberFormer>[1][number][] = [];
  const joining = new Map<number, number>();
  for (const { before, after } of changes) {
    const differences = countDifferences(before, after);
    if (differences === 0) {
      continue;
    }
    const intoId = after?.childId ?? before.childId;
    // A slip of the pen made a child of its own, who turns out to be one that was known.
    const joins =
      differences === 1 && intoId !== before.childId && (await isOnlyRecord(system, before));
    const gone = !joins && after?.childId !== before.childId;
    formers.push({ ...before, caseId: null, modelId: null, bookingId: before.id, gone });
    if (joins) {
      joining.set(before.childId, intoId);
    }
  }
  await rememberFormer(system, formers);
  for (const [fromId, intoId] of joining) {
    await joinChildren(system, fromId, intoId);
  }
}
