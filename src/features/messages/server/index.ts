import { and, count, sql } from 'drizzle-orm';
import { IDS, listOf, shape } from '@/engine/core/openapi/schemas';
import { tableOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { readableScope } from '@/engine/server/gateway';
import { listFilters } from '@/engine/server/gateway/filters';
import { validated } from '@/engine/server/gateway/prepare';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { delivery, type Outcome } from '@/resources/delivery';
import { audienceFields, message } from '@/resources/message';
import { PUSH_CALLS, readersOf, type Reach, type Tally } from '../calls';
import { findRecipients, isReachable, type Audience } from './audience';
import { messageBehaviour, templateBehaviour } from './compose';
import { followCorrections } from './corrections';
import { callWebhook, deliveryColumn } from './deliveries';
import { holdMessages } from './hold';
import { beginMessages } from './schedule';
import { webhookFrom } from './webhook';

export { takeTurnWithErasures } from './audience';
export { canSendCodes, sendCode } from './codes';
export { callGuardians, changeDeliveries, givenUp, isOpen } from './deliveries';

async function reach(call: Call): Promise<Reach> {
  const [checked] = await validated(call, { ...message, fields: audienceFields }, [
    { given: call.body },
  ]);
  const audience = checked?.values as Audience;
  const everybody = await findRecipients(call, audience);
  const reachable = everybody.filter(isReachable);
  return {
    recipients: reachable.length,
    withoutPhone: everybody.length - reachable.length,
    declined: reachable.filter(({ declined }) => declined?.length).length,
    hasChannel: readersOf(audience.audience) === 'staff' || webhookFrom(process.env) !== undefined,
    sample: reachable[0]?.particulars ?? null,
  };
}

async function tallies(call: Call): Promise<Tally[]> {
  const [messageId, outcome] = [deliveryColumn('messageId'), deliveryColumn('outcome')];
  const filters = listFilters(tableOf(delivery), [['messageId', delivery.fields.messageId]], []);
  const chosen = filters.messageId?.(call.query.ids ?? '', 'ids');
  const rows = await call.db
    .select({ id: sql<number>`${messageId}`, outcome: sql<Outcome>`${outcome}`, count: count() })
    .from(tableOf(delivery))
    .where(and(readableScope(delivery, call.principal), chosen))
    .groupBy(messageId, outcome);
  const byMessage = new Map<number, Tally['outcomes']>();
  for (const row of rows) {
    byMessage.set(row.id, { ...byMessage.get(row.id), [row.outcome]: row.count });
  }
  return [...byMessage].map(([id, outcomes]) => ({ id, outcomes }));
}

export const messagesServer: ServerFeature = {
  behaviours: {
    message: messageBehaviour,
    pushTemplate: templateBehaviour,
    diagnose: { afterChanges: followCorrections },
  },
  endpoints: [
    endpoint({
      method: 'POST',
      path: PUSH_CALLS.reach,
      summary: ['接收对象的人数', 'How many people an audience would reach'],
      access: { right: 'create', of: message },
      fields: audienceFields,
      answer: shape<Reach>('Reach'),
      handle: reach,
    }),
    endpoint({
      path: PUSH_CALLS.tallies,
      summary: ['消息的送达情况', "Some messages' recipients, counted by outcome"],
      access: { right: 'read', of: delivery },
      query: { ids: IDS },
      answer: listOf(shape<Tally>('Tally')),
      handle: tallies,
    }),
  ],
  jobs: [beginMessages, callWebhook],
  afterRestore: holdMessages,
  checkSettings: () => webhookFrom(process.env),
};
