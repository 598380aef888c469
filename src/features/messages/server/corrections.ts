// Keeps the deliveries that have not gone out in step with their cases.
import { and, inArray, or } from 'drizzle-orm';
import { hasId } from '@/engine/server/database';
import { readAll, unrestricted, type Context, type RowChange } from '@/engine/server/gateway';
import type { caseResource } from '@/resources/case';
import { delivery, MISSED } from '@/resources/delivery';
import { changeDeliveries, deliveryColumn, givenUp, isOpen } from './deliveries';

const FOLLOWED = ['childId', 'name', 'guardianPhone'] as const;

/** A text that names one child must reach neither another's guardian nor a phone found to be wrong. */
export async function followCorrections(
  context: Context,
  changes: readonly RowChange<typeof caseResource>[],
): Promise<void> {
  const edits = new Map(
    changes.flatMap(({ before, after }) =>
      after && FOLLOWED.some((name) => before[name] !== after[name])
        ? [[before.id, { before, after }] as const]
        : [],
    ),
  );
  if (edits.size === 0) {
    return;
  }
  const isUnsent = or(isOpen, inArray(deliveryColumn('outcome'), [...MISSED]));
  const ofCases = and(hasId(delivery, [...edits.keys()], 'caseId'), isUnsent);
  for (const row of await readAll(unrestricted(context), delivery, ofCases)) {
    const edit = edits.get(Number(row.caseId));
    if (edit) {
      const { before, after } = edit;
      const renamed = (text: string): string => text.split(before.name).join(after.name);
      const phone = after.guardianPhone;
      const isRedirected =
        !MISSED.includes(row.outcome) && row.phone === before.guardianPhone && row.phone !== phone;
      await changeDeliveries(
        context.db,
        and(hasId(delivery, [row.id]), isUnsent),
        before.childId === after.childId
          ? {
              name: renamed(row.name),
              title: renamed(row.title),
              body: renamed(row.body),
              ...(isRedirected && { phone, ...(!phone && givenUp('noPhone')) }),
            }
          : givenUp('noCase'),
      );
    }
  }
}
