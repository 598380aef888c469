// The job that works through the guardians' deliveries.
import { and, eq, exists, inArray, isNotNull, isNull, ne, not, sql, type SQL } from 'drizzle-orm';
import { groupedBy, idsOf } from '@/config';
import { columnOf, hasId, idsWhere, tableOf } from '@/engine/server/database';
import { assign, inTransaction, lockRows, readAll, type Context } from '@/engine/server/gateway';
import type { Job, JobContext } from '@/engine/server/jobs';
import { delivery } from '@/resources/delivery';
import { message } from '@/resources/message';
import { MAX_ATTEMPTS, tryOnce, WAIT_MINUTES } from './attempt';
import { concernedCases, currentAddresses } from './audience';
import { channelFor, channelsFrom, morningAfter, type Channel, type Channels } from './channels';
import {
  changeDeliveries,
  deliveryColumn,
  givenUp,
  isOpen,
  readdress,
  waitingFor,
  type Delivery,
  type Message,
} from './deliveries';

type Sending = Context & Partial<Pick<JobContext, 'signal'>>;

export const AT_ONCE = 10;

const isSending = eq(columnOf(message, 'status'), 'sending');

export const isBeingSent = inArray(deliveryColumn('messageId'), idsWhere(message, isSending));

/** An SMS that awaits a look for its receipt is not due, however long ago it was tried. */
const isDue = and(
  isBeingSent,
  isOpen,
  isNull(deliveryColumn('checkAt')),
  sql`coalesce(${deliveryColumn('nextAt')}, now()) <= now()`,
);

const dueOf = (messages: readonly Message[]): SQL | undefined =>
  and(hasId(delivery, idsOf(messages), 'messageId'), isDue);

const ofEachMessage = (where: SQL | undefined): SQL =>
  exists(idsWhere(delivery, and(eq(deliveryColumn('messageId'), columnOf(message, 'id')), where)));

/**
 * A channel that asks for a wait gets no other delivery either. That lasts ten minutes at most, since
 * a long wait may be about one phone.
 */
async function isResting({ db }: Context, { name }: Channel): Promise<boolean> {
  const asked = and(
    isBeingSent,
    eq(deliveryColumn('channel'), name),
    eq(deliveryColumn('answer'), 'busy'),
    sql`${deliveryColumn('nextAt')} > now() and ${deliveryColumn('triedAt')} > now() - interval '10 minutes'`,
  );
  return (await db.$count(tableOf(delivery), asked)) > 0;
}

/**
 * Takes the next few deliveries, and gives them as they were. Each is first stored as tried and
 * unanswered: that is true if the server dies now, and keeps other servers off it until its next
 * attempt is due.
 */
function claim(outer: Context, channel: Channel, due: SQL | undefined): Promise<Delivery[]> {
  return inTransaction(outer, async (context) => {
    const { db } = context;
    const attempts = deliveryColumn('attempts');
    const locked = await db
      .select({ id: sql<number>`${deliveryColumn('id')}` })
      .from(tableOf(delivery))
      .where(and(due, sql`${attempts} < ${MAX_ATTEMPTS}`))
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
      channel: channel.name,
      attempts: sql`${attempts} + 1`,
      triedAt: sql`now()`,
      nextAt: sql`now() + make_interval(mins => (${sql.param(WAIT_MINUTES)}::integer[])[${attempts} + 1])`,
      checkAt: channel.sms ? sql`now() + interval '2 minutes'` : null,
    });
    return rows;
  });
}

/** Gives up what may no longer go, and brings up to date what has waited out a night. */
async function weed(context: Context, channel: Channel, sent: Message): Promise<void> {
  const { db } = context;
  const due = dueOf([sent]);
  const slept = and(due, waitingFor(sent.id), isNotNull(deliveryColumn('nextAt')));
  if ((await db.$count(tableOf(delivery), slept)) > 0) {
    await inTransaction(context, (within) => readdress(within, sent, slept));
  }
  const spent = sql`${deliveryColumn('attempts')} >= ${MAX_ATTEMPTS}`;
  await changeDeliveries(db, and(due, spent), givenUp('failed'));
  // Another channel would not know it for a repeat.
  const elsewhere = and(
    sql`${deliveryColumn('inDoubt')}`,
    ne(deliveryColumn('channel'), channel.name),
  );
  await changeDeliveries(db, and(due, elsewhere), givenUp('failed'));
  // A retry may come days after its case was deleted or moved.
  const present = [...(await currentAddresses(context, sent)).keys()];
  await changeDeliveries(db, and(due, not(hasId(delivery, present, 'caseId'))), givenUp('noCase'));
  const concerned = await concernedCases(context, sent);
  if (concerned) {
    const settled = not(hasId(delivery, concerned, 'caseId'));
    await changeDeliveries(db, and(due, settled), givenUp('needless'));
  }
}

/** The messages all go by one channel. */
async function tryAllDue(
  context: Sending,
  channels: Channels,
  messages: readonly Message[],
): Promise<void> {
  const { db, signal } = context;
  const channel = channelFor(channels, messages[0]?.source?.smsTemplate);
  const due = dueOf(messages);
  if (!channel) {
    return changeDeliveries(db, due, givenUp('noChannel'));
  }
  for (const sent of messages) {
    await weed(context, channel, sent);
  }
  while (!signal?.aborted) {
    const morning = morningAfter(channels, new Date());
    if (morning) {
      return changeDeliveries(db, due, { nextAt: morning });
    }
    const rows = (await isResting(context, channel)) ? [] : await claim(context, channel, due);
    if (rows.length === 0) {
      return;
    }
    await Promise.all(
      messages.flatMap((sent) =>
        rows
          .filter(({ messageId }) => messageId === sent.id)
          .map((row) => tryOnce(context, channel, sent, row)),
      ),
    );
  }
}

export function finishMessages(outer: Context): Promise<void> {
  return inTransaction(outer, async (context) => {
    const isDone = and(isSending, not(ofEachMessage(isOpen)));
    // Asked twice, since whoever held the lock may have queued some again.
    const locked = await lockRows(context, message, isDone);
    const done = await readAll(context, message, and(hasId(message, locked), isDone));
    await assign(context, message, done, { status: 'finished' }, 'update');
  });
}

/**
 * Makes every attempt that is due, with no transaction open while it waits on the network. When
 * told to stop, it still waits for the calls under way.
 */
export async function callGuardians(context: Sending, channels: Channels = {}): Promise<void> {
  const due = await readAll(context, message, and(isSending, ofEachMessage(isDue)));
  const byChannel = groupedBy(due, ({ source }) => channelFor(channels, source?.smsTemplate)?.name);
  for (const messages of byChannel.values()) {
    await tryAllDue(context, channels, messages);
  }
  await finishMessages(context);
}

export const callWebhook: Job = {
  name: 'callWebhook',
  label: ['向家长发送消息', 'Send to guardians'],
  schedule: '* * * * *',
  run: (context) => callGuardians(context, channelsFrom(process.env)),
};
