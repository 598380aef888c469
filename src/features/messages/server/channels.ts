// The ways to guardians that the operator has set up. Only the environment names them.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { addDays, formatTime, type Label } from '@/config';
import { settingsFrom } from '@/engine/server/runtime/settings';
import type { Source } from '@/resources/message';
import {
  fillIn,
  placeholdersIn,
  variableNames,
  variableProblem,
  type Particulars,
  type Service,
} from '../calls';
import { aliyun } from './aliyun';
import type { Letter, Reply } from './letter';
import { smsSettings, type Sms } from './sms';
import { tencent } from './tencent';
import { post, webhookFrom, type Webhook } from './webhook';

export interface Channels {
  readonly webhook?: Webhook;
  readonly sms?: Sms;
  readonly codeTemplate?: string;
  readonly receiptSecret?: string;
  /** `hh:mm-hh:mm` in China's time, or `off`. */
  readonly quietHours?: string;
}

const quietSettings = z.object({
  ORAL_HEALTH_QUIET_HOURS: z
    .string()
    .regex(
      /^(off|([01]\d|2[0-3]):[0-5]\d-([01]\d|2[0-3]):[0-5]\d)$/,
      'Give 21:00-08:00 or the like',
    ),
});

export function channelsFrom(environment: NodeJS.ProcessEnv): Channels {
  const sms = settingsFrom(environment, smsSettings, 'The SMS settings');
  const quiet = settingsFrom(environment, quietSettings, 'The quiet hours');
  return {
    webhook: webhookFrom(environment),
    sms: sms && { aliyun, tencent }[sms.ORAL_HEALTH_SMS](sms),
    codeTemplate: sms?.ORAL_HEALTH_SMS_CODE_TEMPLATE,
    receiptSecret: sms?.ORAL_HEALTH_SMS_RECEIPT_SECRET,
    quietHours: quiet?.ORAL_HEALTH_QUIET_HOURS ?? '21:00-08:00',
  };
}

/** The end of the quiet hours, if this time is within them. */
export function morningAfter({ quietHours = 'off' }: Channels, when: Date): string | undefined {
  const [from, until] = quietHours.split('-');
  const [day = '', time = ''] = formatTime(when.toISOString()).split(' ');
  if (!from || !until) {
    return undefined;
  }
  const isQuiet = from <= until ? time >= from && time < until : time >= from || time < until;
  const morning = `${time < until ? day : addDays(day, 1)}T${until}+08:00`;
  return isQuiet ? new Date(morning).toISOString() : undefined;
}

export interface Channel {
  readonly name: Service | 'webhook';
  readonly sms?: Sms;
  readonly send: (letter: Letter) => Promise<Reply>;
}

/** The text of an approved template goes by SMS, and any other by the webhook. */
export function channelFor({ sms, webhook }: Channels, smsTemplate: unknown): Channel | undefined {
  if (sms && smsTemplate) {
    return { name: sms.name, sms, send: (letter) => sms.send(letter) };
  }
  return webhook && { name: 'webhook', send: (letter) => post(webhook, letter) };
}

/** Why the service would refuse to send this. */
export function smsProblem(
  sms: Sms,
  body: string,
  phone: string | null | undefined,
  particulars: Particulars,
): Label | undefined {
  return /^1\d{10}$/.test(phone ?? '')
    ? variableProblem(body, particulars, sms)
    : ['不是手机号', 'The phone is no mobile'];
}

export interface Wording {
  readonly title: string;
  readonly body: string;
  readonly source?: Source | null;
}

export function letterOf(wording: Wording, phone: string, values: Particulars): Letter {
  const { title, body, source } = wording;
  const names = variableNames(body, source?.smsVariables);
  return {
    id: randomUUID(),
    messageId: 0,
    phone,
    title: fillIn(title, values),
    body: fillIn(body, values),
    template: { name: source?.name ?? null, smsTemplate: source?.smsTemplate ?? null, title, body },
    values,
    smsVariables: placeholdersIn(body).map((each, at) => [names[at] ?? each, values[each] ?? '']),
  };
}
