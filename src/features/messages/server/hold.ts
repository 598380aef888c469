// A backup cannot know which of its waiting messages have since been sent or cancelled, so a restore
// holds them all for an admin.
import { and, eq, inArray, isNotNull } from 'drizzle-orm';
import { idsOf, Role, SYSTEM } from '@/config';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import { assign, readAll, readLocked, unrestricted, type Context } from '@/engine/server/gateway';
import { makeDue } from '@/engine/server/jobs';
import { activeSuperAdminIds } from '@/features/accounts/server';
import { notify } from '@/features/notices/server';
import { admin } from '@/resources/admin';
import { delivery } from '@/resources/delivery';
import { message } from '@/resources/message';
import { changeDeliveries, deliveryColumn, isOpen, type Message } from './deliveries';
import { startSending } from './schedule';
import { callWebhook } from './sending';

function hasFallenDue({ sendAt }: Message): boolean {
  return Date.parse(sendAt ?? '') <= Date.now();
}

/** A hospital's messages are for its admins to settle, and the rest for the super admins. */
async function tellAdmins(system: Context, held: readonly Message[]): Promise<void> {
  // A programme's hospitals have no say in messages, though their models' reminders are theirs.
  const owners = held.flatMap(({ ownerId, createdBy, edition }) =>
    createdBy === SYSTEM[0] && edition === 'government' ? [] : (ownerId ?? []),
  );
  const ofOwners = and(
    eq(columnOf(admin, 'role'), Role.hospitalAdmin),
    hasId(admin, owners, 'hospitalId'),
  );
  const ids = [
    ...idsOf(await readAll(system, admin, ofOwners)),
    ...(owners.length < held.length ? await activeSuperAdminIds(system.db) : []),
  ];
  await notify(system, ids, {
    title: ['恢复备份后，有消息已暂缓', 'Messages are held after a restore'],
    body: [
      '这些消息在备份时尚未发完，此后可能已经发出或取消。请逐条核对，再发送或取消。',
      'They were waiting when the backup was made, and may have been sent or cancelled since. Check each, then send or cancel it.',
    ],
    link: `${message.route}?status=held`,
  });
}

export async function holdMessages(system: Context): Promise<string[]> {
  const isWaiting = inArray(columnOf(message, 'status'), ['scheduled', 'sending']);
  const held = await readLocked(system, message, isWaiting);
  if (held.length === 0) {
    return [];
  }
  await assign(system, message, held, { status: 'held' }, 'update');
  const mayHaveGone = hasId(delivery, idsOf(held.filter(hasFallenDue)), 'messageId');
  const toGuardians = isNotNull(deliveryColumn('caseId'));
  await changeDeliveries(system.db, and(mayHaveGone, toGuardians, isOpen), { inDoubt: true });
  await tellAdmins(system, held);
  return [
    `Messages held: ${held.length}. Their admins are told, and can send or cancel them at ${message.route}.`,
  ];
}

/** Deliveries that had begun keep their ids, by which a gateway knows a repeat. */
export async function release(context: Context, row: Message): Promise<void> {
  const system = unrestricted(context);
  const begun = and(hasId(delivery, [row.id], 'messageId'), isNotNull(deliveryColumn('key')));
  if ((await system.db.$count(tableOf(delivery), begun)) > 0) {
    await assign(system, message, [row], { status: 'sending' }, 'send');
    await makeDue(system.db, callWebhook.name);
  } else if (hasFallenDue(row)) {
    await startSending(system, row);
  }
}
