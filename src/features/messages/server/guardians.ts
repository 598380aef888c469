// Works through the guardians' deliveries. No transaction is open while the network is awaited.
import { and, eq, inArray, notExists, sql, type SQL } from 'drizzle-orm';
import type { RowOf, Values } from '../../../engine/core/resource';
import type { Database } from '../../../engine/server/database/connection';
import { columnOf, hasId, tableOf } from '../../../engine/server/database/tables';
import {
  assign,
  inTransaction,
  readAll,
  readLocked,
  type Context,
} from '../../../engine/server/gateway';
import type { Job, JobContext } from '../../../engine/server/jobs';
import { delivery, type Outcome } from '../../../resources/delivery';
import { message } from '../../../resources/message';
import { changeDeliveries, deliveryColumn, isOpen } from './deliveries';
import { post, webhookFrom, type Reply, type Webhook } from './webhook';

type Delivery = RowOf<typeof delivery>;
type Sending = Context & Partial<Pick<JobContext, 'signal'>>;

/** After each attempt. The last wait is only for a server that dies during the last attempt. */
const WAIT_MINUTES = [1, 5, 30, 120, 5];
const MAX_ATTEMPTS = WAIT_MINUTES.length;
const AT_ONCE = 10;

const isSending = eq(columnOf(message, 'status'), 'sending');

function isDue(db: Database): SQL | undefined {
  const sending = db
    .select({ id: columnOf(message, 'id') })
    .from(tableOf(message))
    .where(isSending);
  return and(
    inArray(deliveryColumn('messageId'), sending),
    isOpen,
    sql`coalesce(${deliveryColumn('nextAt')}, now()) <= now()`,
  );
}

/** Gives up. One attempt that may have got through is enough to rule out "not sent". */
export function givenUp(otherwise: Outcome): Values {
  const outcome = sql`case when ${deliveryColumn('inDoubt')} then 'unconfirmed' else ${otherwise} end`;
  return { outcome, nextAt: null };
}

/**
 * Takes the next few, as they were. Each is first written down as tried and unanswered, which is
 * the truth if the server dies now, and keeps any other server off it until its next time.
 */
function claim(outer: Context): Promise<Delivery[]> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const attempts = deliveryColumn('attempts');
    const locked = await db
      .select({ id: sql<number>`${deliveryColumn('id')}` })
      .from(tableOf(delivery))
      .where(and(isDue(db), sql`${attempts} < ${MAX_ATTEMPTS}`))
      .orderBy(attempts, deliveryColumn('id'))
      .limit(AT_ONCE)
      .for('update', { skipLocked: true });
    const taken = hasId(
      delivery,
      locked.map(({ id }) => id),
    );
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

function outcomeOf({ answer }: Reply, attempt: number, inDoubt: boolean): Outcome {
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
  const outcome = outcomeOf(reply, attempt, inDoubt);
  // A server that stalled may be late with its news. Only an acceptance outranks a later attempt.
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
    const open = context.db
      .select({ id: deliveryColumn('id') })
      .from(tableOf(delivery))
      .where(and(eq(deliveryColumn('messageId'), columnOf(message, 'id')), isOpen));
    const done = await readLocked(context, message, and(isSending, notExists(open)));
    await assign(context, message, done, { status: 'finished' }, 'update');
  });
}

async function tryAllDue(context: Sending, webhook: Webhook): Promise<void> {
  const { db, signal } = context;
  const spent = sql`${deliveryColumn('attempts')} >= ${MAX_ATTEMPTS}`;
  await changeDeliveries(db, and(isDue(db), spent), givenUp('failed'));
  let rows: Delivery[];
  while (!signal?.aborted && (rows = await claim(context)).length > 0) {
    await Promise.all(rows.map((row) => tryOnce(db, webhook, row)));
  }
}

/** Makes every attempt that is due. Told to stop, it still waits for the answers in hand. */
export async function callGuardians(context: Sending, webhook?: Webhook): Promise<void> {
  const { db } = context;
  await (webhook
    ? tryAllDue(context, webhook)
    : changeDeliveries(db, isDue(db), givenUp('noChannel')));
  await finishMessages(context);
}

export const callWebhook: Job = {
  name: 'callWebhook',
  label: ['向家长发送消息', 'Send to guardians'],
  schedule: '* * * * *',
  run: (context) => callGuardians(context, webhookFrom(process.env)),
};
