// The queue of deliveries. Its writes bypass the gateway: each row is its own record of what
// happened, and an audit row for every attempt would bury the log.
import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { groupedBy, joinedBy, verbatim, type Label } from '@/config';
import { declinedWords, treatmentName } from '@/dental/reportWords';
import type { RowOf, Values } from '@/engine/core/resource';
import { columnOf, columnsNamed, hasId, tableOf, type Database } from '@/engine/server/database';
import type { Context } from '@/engine/server/gateway';
import { delivery, type Outcome } from '@/resources/delivery';
import type { message } from '@/resources/message';
import { currentAddresses, type Address } from './audience';

export type Delivery = RowOf<typeof delivery>;
export type Message = RowOf<typeof message>;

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

export function withOutcome(messageId: number, outcomes: readonly Outcome[]): SQL | undefined {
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

/** The last line of a text to a guardian who declined, in the language of the rest. */
function declinedLine({ body }: RowOf<typeof message>, treatments: readonly Label[]): string {
  const words = declinedWords(joinedBy(['和', ' or '], treatments));
  return `\n${words[/\p{Script=Han}/u.test(body) ? 0 : 1]}`;
}

/** Children may have been merged since the message was saved, and a guardian gets it once. */
async function cancelRepeats(
  context: Context,
  messageId: number,
  addresses: ReadonlyMap<unknown, Address>,
): Promise<void> {
  const live = ['waiting', 'retrying', 'accepted', 'delivered', 'unconfirmed'] as const;
  const rows = await context.db
    .select(columnsNamed(delivery, ['id', 'caseId', 'outcome']))
    .from(tableOf(delivery))
    .where(withOutcome(messageId, live))
    .orderBy(eq(deliveryColumn('outcome'), 'waiting'), deliveryColumn('id'));
  const present = rows.filter(({ caseId }) => addresses.has(caseId));
  const repeats = [...groupedBy(present, ({ caseId }) => addresses.get(caseId)?.childId).values()]
    .flatMap((ofChild) => ofChild.slice(1))
    .map(({ id }) => Number(id));
  await changeDeliveries(context.db, and(waitingFor(messageId), hasId(delivery, repeats)), {
    outcome: 'cancelled',
  });
}

/**
 * Starts afresh these deliveries of a message to guardians, from the cases as they are now:
 * a phone may since have been found to be wrong, or a consent given or withdrawn.
 */
export async function readdress(
  context: Context,
  row: RowOf<typeof message>,
  which: SQL | undefined,
): Promise<void> {
  const addresses = await currentAddresses(context, row);
  const byCase = (valueOf: (address: Address) => string | null): SQL => {
    const values = Object.fromEntries([...addresses].map(([id, one]) => [id, valueOf(one)]));
    return sql`(${JSON.stringify(values)}::jsonb ->> ${deliveryColumn('caseId')}::text)`;
  };
  const phone = byCase((address) => address.phone);
  const line = byCase(({ declined }) =>
    declined.length > 0 ? declinedLine(row, declined.map(treatmentName)) : null,
  );
  // A text that is sent again may end in the line already.
  const earlierLine = `${declinedLine(row, [verbatim('[^\\n]*')])}$`;
  const isPresent = hasId(delivery, [...addresses.keys()], 'caseId');
  await changeDeliveries(context.db, which, {
    phone,
    body: sql`concat(regexp_replace(${deliveryColumn('body')}, ${earlierLine}, ''), ${line})`,
    particulars: sql`jsonb_strip_nulls(${deliveryColumn('particulars')} || jsonb_build_object('declined', ltrim(${line}, chr(10))))`,
    outcome: sql`case when ${phone} is not null then 'waiting' when ${isPresent} then 'noPhone' else 'noCase' end`,
    // A gateway may remember an id that it has refused, and knows a repeat only by the same one.
    key: sql`coalesce(case when ${deliveryColumn('inDoubt')} then ${deliveryColumn('key')} end, gen_random_uuid()::text)`,
    queuedAt: sql`now()`,
    nextAt: null,
    checkAt: null,
    serial: null,
    channel: null,
    attempts: 0,
    triedAt: null,
    answer: null,
    detail: null,
  });
  await cancelRepeats(context, row.id, addresses);
}

/** The values that give a delivery up. It is "unconfirmed" if any attempt may have got through. */
export function givenUp(otherwise: Outcome): Values {
  const outcome = sql`case when ${deliveryColumn('inDoubt')} then 'unconfirmed' else ${otherwise} end`;
  return { outcome, nextAt: null };
}
