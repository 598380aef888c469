// The queue of deliveries, and the job that works through the guardians'. These writes bypass the
// gateway: each row is its own record of what happened, and an audit row for every attempt would
// bury the log.
import { and, eq, inArray, notExists, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { groupedBy, idsOf, joinedBy, verbatim, type Label } from '@/config';
import { declinedWords, treatmentName } from '@/dental/reportWords';
import type { RowOf, Values } from '@/engine/core/resource';
import {
  columnOf,
  columnsNamed,
  hasId,
  idsWhere,
  tableOf,
  type Database,
} from '@/engine/server/database';
import { assign, inTransaction, readAll, readLocked, type Context } from '@/engine/server/gateway';
import type { Job, JobContext } from '@/engine/server/jobs';
import { delivery, type Outcome } from '@/resources/delivery';
import { message } from '@/resources/message';
import { currentAddresses, type Address } from './audience';
import { post, webhookFrom, type Reply, type Webhook } from './webhook';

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
  const live = ['waiting', 'retrying', 'accepted', 'unconfirmed'] as const;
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
 * Starts afresh the guardians' deliveries that have these outcomes, from the cases as they are now:
 * a phone may since have been found to be wrong, or a consent given or withdrawn.
 */
export async function readdress(
  context: Context,
  row: RowOf<typeof message>,
  outcomes: readonly Outcome[],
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
  await changeDeliveries(context.db, withOutcome(row.id, outcomes), {
    phone,
    body: sql`concat(regexp_replace(${deliveryColumn('body')}, ${earlierLine}, ''), ${line})`,
    outcome: sql`case when ${phone} is not null then 'waiting' when ${isPresent} then 'noPhone' else 'noCase' end`,
    // A gateway may remember an id that it has refused.
    key: sql`gen_random_uuid()`,
    attempts: 0,
    triedAt: null,
    answer: null,
    detail: null,
  });
  await cancelRepeats(context, row.id, addresses);
}

type Delivery = RowOf<typeof delivery>;
type Sending = Context & Partial<Pick<JobContext, 'signal'>>;

/** After each attempt. The last wait is only for a server that dies during the last attempt. */
const WAIT_MINUTES = [1, 5, 30, 120, 5];
const MAX_ATTEMPTS = WAIT_MINUTES.length;
const AT_ONCE = 10;

const isSending = eq(columnOf(message, 'status'), 'sending');

const isDue = and(
  inArray(deliveryColumn('messageId'), idsWhere(message, isSending)),
  isOpen,
  sql`coalesce(${deliveryColumn('nextAt')}, now()) <= now()`,
);

/** The values that give a delivery up. It is "unconfirmed" if any attempt may have got through. */
export function givenUp(otherwise: Outcome): Values {
  const outcome = sql`case when ${deliveryColumn('inDoubt')} then 'unconfirmed' else ${otherwise} end`;
  return { outcome, nextAt: null };
}

/**
 * Takes the next few deliveries, and gives them as they were. Each is first stored as tried and
 * unanswered: that is true if the server dies now, and keeps other servers off it until its next
 * attempt is due.
 */
function claim(outer: Context): Promise<Delivery[]> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const attempts = deliveryColumn('attempts');
    const locked = await db
      .select({ id: sql<number>`${deliveryColumn('id')}` })
      .from(tableOf(delivery))
      .where(and(isDue, sql`${attempts} < ${MAX_ATTEMPTS}`))
      .orderBy(attempts, deliveryColumn('id'))
      .limit(AT_ONCE)
      .for('update', { skipLocked: true });
    const taken = hasId(delivery, idsOf(locked));
    const rows = await readAll(context, delivery, taken);
    await changeDeliveries(db, taken, {
      outcome: 'retrying',
      inDoubt: true,
      answer: null,
      detail: null,
      attempts: sql`${attempts} + 1`,
      triedAt: sql`now()`,
      nextAt: sql`now() + make_interval(mins => (${sql.param(WAIT_MINUTES)}::integer[])[${attempts} + 1])`,
    });
    return rows;
  });
}

function outcomeAfter({ answer }: Reply, attempt: number, inDoubt: boolean): Outcome {
  if (answer === 'accepted') {
    return answer;
  }
  if (answer !== 'refused' && attempt < MAX_ATTEMPTS) {
    return 'retrying';
  }
  return inDoubt ? 'unconfirmed' : 'failed';
}

async function tryOnce(db: Database, webhook: Webhook, row: Delivery): Promise<void> {
  const { id, key, messageId, phone, title, body } = row;
  const reply = await post(webhook, { id: String(key), messageId, phone, title, body });
  const attempt = row.attempts + 1;
  const inDoubt = row.inDoubt || reply.answer === 'silent';
  const outcome = outcomeAfter(reply, attempt, inDoubt);
  // A stalled server may report after a later attempt has begun. Then only an acceptance is stored.
  const isCurrent =
    outcome === 'accepted' ? undefined : and(isOpen, eq(deliveryColumn('attempts'), attempt));
  await changeDeliveries(db, and(hasId(delivery, [id]), isCurrent), {
    ...reply,
    outcome,
    inDoubt,
    ...(outcome !== 'retrying' && { nextAt: null }),
  });
}

function finishMessages(outer: Context): Promise<void> {
  return inTransaction(outer, async (context) => {
    const ofMessage = eq(deliveryColumn('messageId'), columnOf(message, 'id'));
    const open = idsWhere(delivery, and(ofMessage, isOpen));
    const done = await readLocked(context, message, and(isSending, notExists(open)));
    await assign(context, message, done, { status: 'finished' }, 'update');
  });
}

async function tryAllDue(context: Sending, webhook: Webhook): Promise<void> {
  const { db, signal } = context;
  const spent = sql`${deliveryColumn('attempts')} >= ${MAX_ATTEMPTS}`;
  await changeDeliveries(db, and(isDue, spent), givenUp('failed'));
  let rows: Delivery[];
  while (!signal?.aborted && (rows = await claim(context)).length > 0) {
    await Promise.all(rows.map((row) => tryOnce(db, webhook, row)));
  }
}

/**
 * Makes every attempt that is due, with no transaction open while it waits on the network. When
 * told to stop, it still waits for the calls under way.
 */
export async function callGuardians(context: Sending, webhook?: Webhook): Promise<void> {
  const { db } = context;
  await (webhook ? tryAllDue(context, webhook) : changeDeliveries(db, isDue, givenUp('noChannel')));
  await finishMessages(context);
}

export const callWebhook: Job = {
  name: 'callWebhook',
  label: ['向家长发送消息', 'Send to guardians'],
  schedule: '* * * * *',
  run: (context) => callGuardians(context, webhookFrom(process.env)),
};
