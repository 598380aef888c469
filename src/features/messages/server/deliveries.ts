// The deliveries as a queue. These writes pass the gateway by: each row is its own record of what
// happened, and an audit row for every attempt would bury the log.
import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { RowOf, Values } from '../../../engine/core/resource';
import type { Database } from '../../../engine/server/database/connection';
import { columnOf, hasId, tableOf } from '../../../engine/server/database/tables';
import type { Context } from '../../../engine/server/gateway';
import { delivery, type Outcome } from '../../../resources/delivery';
import type { message } from '../../../resources/message';
import { phonesNow } from './audience';

export function deliveryColumn(name: keyof typeof delivery.fields | 'id'): PgColumn {
  return columnOf(delivery, name);
}

export const isOpen: SQL = inArray(deliveryColumn('outcome'), ['waiting', 'retrying']);

export async function changeDeliveries(
  db: Database,
  where: SQL | undefined,
  values: Values,
): Promise<void> {
  await db
    .update(tableOf(delivery))
    .set({ ...values, updatedAt: sql`now()` })
    .where(where);
}

function withOutcome(messageId: number, outcomes: readonly Outcome[]): SQL | undefined {
  return and(
    eq(deliveryColumn('messageId'), messageId),
    inArray(deliveryColumn('outcome'), [...outcomes]),
  );
}

export function waitingFor(messageId: number): SQL | undefined {
  return withOutcome(messageId, ['waiting']);
}

export function settleWaiting(db: Database, messageId: number, outcome: Outcome): Promise<void> {
  return changeDeliveries(db, waitingFor(messageId), { outcome });
}

/**
 * Starts afresh the guardians' deliveries that have these outcomes, from the cases as they are now:
 * a text that names a child must not go to a phone that has since been found to be wrong.
 */
export async function address(
  context: Context,
  row: RowOf<typeof message>,
  outcomes: readonly Outcome[],
): Promise<void> {
  const phones = await phonesNow(context, row);
  const phone = sql`${JSON.stringify(Object.fromEntries(phones))}::jsonb ->> ${deliveryColumn('caseId')}::text`;
  const isPresent = hasId(delivery, [...phones.keys()], 'caseId');
  await changeDeliveries(context.db, withOutcome(row.id, outcomes), {
    phone,
    outcome: sql`case when ${phone} is not null then 'waiting' when ${isPresent} then 'noPhone' else 'noCase' end`,
    // A gateway may remember an id that it has refused.
    key: sql`gen_random_uuid()`,
    attempts: 0,
    triedAt: null,
    answer: null,
    detail: null,
  });
}
