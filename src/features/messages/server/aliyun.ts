// Aliyun's SMS service, through its own SDK.
import { createRequire } from 'node:module';
import type * as Sdk from '@alicloud/dysmsapi20170525';
import { z } from 'zod';
import { today } from '@/config';
import type { Reply } from './letter';
import {
  replyToCode,
  replyToFailure,
  replyToStatus,
  type Meanings,
  type Receipt,
  type Sms,
  type SmsSettings,
} from './sms';

const MEANINGS: Meanings = [
  [/^OK$/, 'accepted'],
  [/^isv\.BUSINESS_LIMIT_CONTROL/, 'limited', 600],
  [/^isv\.(DAY|MONTH)_LIMIT_CONTROL/, 'busy', 3600],
  [/Throttling/, 'busy', 60],
  [/^isp\.SYSTEM_ERROR/, 'error'],
  [/^isv\.(AMOUNT_NOT|OUT_OF_SERVICE|ACCOUNT_|PRODUCT_|SMS_SIGN|SMS_TEMPLATE|DENY_IP)/, 'blocked'],
  [/^(isp\.RAM_|InvalidAccessKey|InvalidTimeStamp|SignatureDoesNot|Forbidden|NoPerm)/, 'blocked'],
];

/** By `SendStatus`. */
const OUTCOMES: Readonly<Record<string, Receipt['outcome']>> = { 2: 'undelivered', 3: 'delivered' };

const PAGE_SIZE = 50;
/** Aliyun takes a signed request for this long, so it may file an SMS under a neighbouring day. */
const SIGNED_FOR_MS = 15 * 60_000;

/** The message of the SDK's error quotes the request's address, with the phone and the name. */
function replyToError(error: unknown): Reply {
  const { statusCode, code, name } = error as { statusCode?: number; code?: string; name: string };
  if (statusCode === undefined) {
    return replyToFailure(`${code} ${name}`);
  }
  const reply = replyToCode(MEANINGS, code === 'undefined' ? undefined : code);
  const isExplained = statusCode < 500 ? reply.answer !== 'silent' : reply.answer === 'busy';
  return isExplained ? reply : replyToStatus(statusCode);
}

const pushed = z.array(
  z
    .object({
      success: z.boolean(),
      biz_id: z.string(),
      out_id: z.string().nullish(),
      err_code: z.string().nullish(),
    })
    .transform(({ success, biz_id, out_id, err_code }): Receipt => ({
      serial: biz_id,
      key: out_id ?? undefined,
      outcome: success ? 'delivered' : 'undelivered',
      code: err_code ?? undefined,
    })),
);

export function aliyun(settings: SmsSettings): Sms {
  // Loading takes over half a second. `import` would wrap this CommonJS default export differently
  // in tests and in the built server.
  const load = (): typeof Sdk =>
    createRequire(import.meta.url)('@alicloud/dysmsapi20170525') as typeof Sdk;
  const connect = (): Sdk.default => {
    const url = new URL(settings.ORAL_HEALTH_SMS_ENDPOINT ?? 'https://dysmsapi.aliyuncs.com');
    const timeout = settings.ORAL_HEALTH_SMS_TIMEOUT * 1000;
    return new (load().default)({
      accessKeyId: settings.ORAL_HEALTH_SMS_KEY_ID,
      accessKeySecret: settings.ORAL_HEALTH_SMS_KEY_SECRET,
      endpoint: url.host,
      protocol: url.protocol.slice(0, -1),
      connectTimeout: timeout,
      readTimeout: timeout,
    } as ConstructorParameters<typeof Sdk.default>[0]);
  };

  async function sentOn(phoneNumber: string, day: string, currentPage = 1): Promise<Receipt[]> {
    const sendDate = day.replaceAll('-', '');
    const asked = { phoneNumber, sendDate, currentPage, pageSize: PAGE_SIZE };
    const { body } = await connect().querySendDetails(new (load().QuerySendDetailsRequest)(asked));
    if (body?.code !== 'OK') {
      throw new Error('Aliyun refused the query.');
    }
    const page = (body.smsSendDetailDTOs?.smsSendDetailDTO ?? []).map(
      ({ outId, sendStatus, errCode }): Receipt => ({
        key: outId,
        outcome: OUTCOMES[String(sendStatus)] ?? 'accepted',
        code: errCode,
      }),
    );
    const isLast = page.length < PAGE_SIZE || currentPage * PAGE_SIZE >= Number(body.totalCount);
    return isLast ? page : [...page, ...(await sentOn(phoneNumber, day, currentPage + 1))];
  }

  return {
    name: 'aliyun',
    variableLength: settings.ORAL_HEALTH_SMS_VARIABLE_LENGTH ?? 35,
    listsAll: true,
    pushed,
    acknowledgement: { code: 0, msg: 'OK' },
    async send({ id, phone, template, smsVariables }): Promise<Reply> {
      try {
        const { body } = await connect().sendSms(
          new (load().SendSmsRequest)({
            phoneNumbers: phone,
            signName: settings.ORAL_HEALTH_SMS_SIGN_NAME,
            templateCode: template.smsTemplate,
            templateParam: JSON.stringify(Object.fromEntries(smsVariables)),
            outId: id,
          }),
        );
        return { ...replyToCode(MEANINGS, body?.code), serial: body?.bizId };
      } catch (error) {
        return replyToError(error);
      }
    },
    async receiptsOf(phone, triedAt): Promise<Receipt[]> {
      const time = triedAt.getTime();
      const times = [time - SIGNED_FOR_MS, Math.min(time + SIGNED_FOR_MS, Date.now())];
      const days = new Set(times.map((each) => today(new Date(each))));
      return (await Promise.all([...days].map((day) => sentOn(phone, day)))).flat();
    },
  };
}
