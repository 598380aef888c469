// Keeps the deliveries that have not gone out in step with their cases.
import { and, inArray, or, sql } from 'drizzle-orm';
import type { Values } from '@/engine/core/resource';
import { hasId, tableOf, updateRows } from '@/engine/server/database';
import { readLocked, unrestricted, type Context, type RowChange } from '@/engine/server/gateway';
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
  const rewritten: (Values & { id: number })[] = [];
  const lost: Record<'noPhone' | 'noCase', number[]> = { noPhone: [], noCase: [] };
  for (const row of await readLocked(unrestricted(context), delivery, ofCases)) {
    const edit = edits.get(Number(row.caseId));
    if (!edit || edit.before.childId !== edit.after.childId) {
      lost.noCase.push(row.id);
      continue;
    }
    const { before, after } = edit;
    const renamed = (text: string): string => text.split(before.name).join(after.name);
    const isRedirected = !MISSED.includes(row.outcome) && row.phone === before.guardianPhone;
    const phone = isRedirected ? after.guardianPhone : row.phone;
    const [name, title, body] = [row.name, row.title, row.body].map(renamed);
    const particulars = row.particulars && { ...row.particulars, child: after.name };
    rewritten.push({ id: row.id, name, title, body, phone, particulars });
    if (row.phone && !phone) {
      lost.noPhone.push(row.id);
    }
  }
  await updateRows(context.db, tableOf(delivery), rewritten, [sql`updated_at = now()`]);
  for (const why of (['noPhone', 'noCase'] as const).filter((one) => lost[one].length > 0)) {
    await changeDeliveries(context.db, hasId(delivery, lost[why]), givenUp(why));
  }
}
