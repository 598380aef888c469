import { and, count, sql } from 'drizzle-orm';
import { IDS, listOf, shape } from '@/engine/core/openapi/schemas';
import type { ValuesOf } from '@/engine/core/resource';
import { tableOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import { readableScope } from '@/engine/server/gateway';
import { listFilters } from '@/engine/server/gateway/filters';
import { validated } from '@/engine/server/gateway/prepare';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { delivery, type Outcome } from '@/resources/delivery';
import { audienceFields, message } from '@/resources/message';
import { pushTemplate } from '@/resources/pushTemplate';
import { PUSH_CALLS, type Reach, type SiteChannels, type Tally } from '../calls';
import { channelsFrom } from './channels';
import { messageBehaviour } from './compose';
import { followCorrections } from './corrections';
import { deliveryColumn } from './deliveries';
import { holdMessages } from './hold';
import { reachOf } from './plan';
import { pushedReceipts, readReceipts } from './receipts';
import { remindDue, remindGuardians } from './reminders';
import { beginMessages, resendOne } from './schedule';
import { callWebhook } from './sending';
import { templateBehaviour, testSend } from './templates';

export { takeTurnWithErasures } from './audience';
export { canSendCodes, sendCode } from './codes';
export { changeDeliveries, givenUp, isOpen } from './deliveries';
export { callGuardians } from './sending';

const REACH_FIELDS = { ...audienceFields, templateId: message.fields.templateId };

async function reach(call: Call): Promise<Reach> {
  const [checked] = await validated(call, { ...message, fields: REACH_FIELDS }, [
    { given: call.body },
  ]);
  return reachOf(call, checked?.values as ValuesOf<typeof message>);
}

async function siteChannels(): Promise<SiteChannels> {
  const { webhook, sms } = channelsFrom(process.env);
  return {
    webhook: webhook !== undefined,
    sms: sms ? { name: sms.name, variableLength: sms.variableLength } : null,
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
    delivery: { actions: { resend: resendOne } },
    diagnose: { afterChanges: followCorrections },
  },
  endpoints: [
    endpoint({
      method: 'POST',
      path: PUSH_CALLS.reach,
      summary: ['接收对象的人数', 'How many people an audience would reach'],
      access: { right: 'create', of: message },
      fields: REACH_FIELDS,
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
    endpoint({
      path: PUSH_CALLS.channels,
      summary: ['本站的消息通道', "The site's channels to guardians, and their limits"],
      access: { right: 'read', of: pushTemplate },
      answer: shape<SiteChannels>('SiteChannels'),
      handle: siteChannels,
    }),
    testSend,
  ],
  routes: [pushedReceipts],
  jobs: [beginMessages, callWebhook, readReceipts, remindGuardians],
  async afterRestore(system) {
    // A reminder that is due may have gone since the backup, so it is held with the rest.
    await remindDue(system, []);
    return holdMessages(system);
  },
  checkSettings: () => channelsFrom(process.env),
};
