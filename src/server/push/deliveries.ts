// The deliveries as a queue. These writes pass the gateway by: each row is its own record of what
// happened, and an audit row for every attempt would bury the log.
import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Values } from '../../manifest/resource';
import { delivery, type Outcome } from '../../resources/delivery';
import type { Database } from '../database/connection';
import { columnOf, tableOf } from '../database/tables';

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

export function waitingFor(messageId: number): SQL | undefined {
  return and(eq(deliveryColumn('messageId'), messageId), eq(deliveryColumn('outcome'), 'waiting'));
}

export function settleWaiting(db: Database, messageId: number, outcome: Outcome): Promise<void> {
  return changeDeliveries(db, waitingFor(messageId), { outcome });
}
