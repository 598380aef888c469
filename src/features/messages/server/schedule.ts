// Sets messages going when their time has come.
import { and, eq, inArray, lte, sql, type SQL } from 'drizzle-orm';
import { columnOf, hasId, idsWhere, tableOf } from '@/engine/server/database';
import {
  assign,
  inTransaction,
  lockRows,
  readAll,
  readLocked,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { makeDue, type Job } from '@/engine/server/jobs';
import { Code, Refusal } from '@/engine/server/refusal';
import { notifyEach } from '@/features/notices/server';
import { admin } from '@/resources/admin';
import { delivery, MISSED } from '@/resources/delivery';
import { message } from '@/resources/message';
import { readersOf } from '../calls';
import {
  changeDeliveries,
  deliveryColumn,
  readdress,
  settleWaiting,
  waitingFor,
  withOutcome,
  type Delivery,
  type Message,
} from './deliveries';
import { callWebhook } from './sending';

async function notifyStaff(context: Context, { id, createdBy }: Message): Promise<void> {
  const { db, principal } = context;
  const present = and(waitingFor(id), inArray(deliveryColumn('accountId'), idsWhere(admin)));
  const rows = await readAll(context, delivery, present);
  // The notice must name the message's author, not the job that sends it.
  await notifyEach(
    { ...context, principal: { ...principal, name: createdBy } },
    rows.map(({ accountId, title, body }) => ({ accountId: Number(accountId), title, body })),
  );
  await changeDeliveries(db, present, { outcome: 'notified', attempts: 1, triedAt: sql`now()` });
  await settleWaiting(db, id, 'noAccount');
}

async function queueGuardians(
  context: Context,
  row: Message,
  which: SQL | undefined,
): Promise<void> {
  await readdress(context, row, which);
  await makeDue(context.db, callWebhook.name);
}

/** Staff get their notices in this transaction. Guardians are left to their job. */
export async function startSending(context: Context, row: Message): Promise<void> {
  const toStaff = readersOf(row.audience) === 'staff';
  await assign(context, message, [row], { status: toStaff ? 'finished' : 'sending' }, 'send');
  await (toStaff
    ? notifyStaff(context, row)
    : queueGuardians(context, row, withOutcome(row.id, ['waiting', 'noPhone'])));
}

/** Leaves alone the deliveries that are still being tried. */
export async function resend(context: Context, row: Message, among?: SQL): Promise<void> {
  const missed = await lockRows(
    unrestricted(context),
    delivery,

    and(withOutcome(row.id, MISSED), among),
  );
  const chosen = hasId(delivery, missed);
  await queueGuardians(context, row, chosen);
  if ((await context.db.$count(tableOf(delivery), and(waitingFor(row.id), chosen))) === 0) {
    throw new Refusal(Code.conflict, [
      '没有可以补发的家长：其余的已收到、可能已收到，或仍然没有电话',
      'There is nobody to send it to: the rest have it, may have it, or still have no phone',
    ]);
  }
}

export async function resendOne(context: Context, { id, messageId }: Delivery): Promise<void> {
  const system = unrestricted(context);
  for (const row of await readLocked(system, message, hasId(message, [messageId]))) {
    await assign(system, message, [row], { status: 'sending' }, 'resend');
    await resend(context, row, hasId(delivery, [id]));
  }
}

export const beginMessages: Job = {
  name: 'beginMessages',
  label: ['启动定时消息', 'Start scheduled messages'],
  schedule: '* * * * *',
  async run(outer): Promise<void> {
    const isDue = and(
      eq(columnOf(message, 'status'), 'scheduled'),
      lte(columnOf(message, 'sendAt'), sql`now()`),
    );
    for (const { id } of (await readAll(outer, message, isDue)).reverse()) {
      outer.signal.throwIfAborted();
      await inTransaction(outer, async (context) => {
        // It may have been cancelled since.
        for (const row of await readLocked(context, message, and(hasId(message, [id]), isDue))) {
          await startSending(context, row);
        }
      });
    }
  },
};
