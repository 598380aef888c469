import type { ServerFeature } from '../../../engine/server/feature';
import { messageBehaviour, templateBehaviour } from './compose';
import { pushEndpoints } from './endpoints';
import { callWebhook } from './deliveries';
import { beginMessages } from './schedule';
import { webhookFrom } from './webhook';

export const messagesServer: ServerFeature = {
  behaviours: { message: messageBehaviour, pushTemplate: templateBehaviour },
  endpoints: pushEndpoints,
  jobs: [beginMessages, callWebhook],
  checkSettings: () => webhookFrom(process.env),
};
