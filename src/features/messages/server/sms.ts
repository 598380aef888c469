// What the two SMS services have in common.
import { z } from 'zod';
import type { GatewayAnswer } from '@/resources/delivery';
import type { SmsLimits } from '../calls';
import { timeoutSeconds, type Letter, type Reply } from './letter';

const filled = (what: string): z.ZodString => z.string(`Give ${what}`);
const SECRET = 'Give at least 32 letters or digits';

export const smsSettings = z
  .object({
    ORAL_HEALTH_SMS: z.enum(['aliyun', 'tencent'], 'Give aliyun or tencent'),
    ORAL_HEALTH_SMS_KEY_ID: filled("the access key's id"),
    ORAL_HEALTH_SMS_KEY_SECRET: filled("the access key's secret"),
    ORAL_HEALTH_SMS_SIGN_NAME: filled('the approved signature, without its brackets'),
    ORAL_HEALTH_SMS_APP_ID: z.string().default(''),
    ORAL_HEALTH_SMS_REGION: z.string().default('ap-guangzhou'),
    ORAL_HEALTH_SMS_ENDPOINT: z
      .url({ protocol: /^https?$/, error: 'Give an http or https address' })
      .optional(),
    ORAL_HEALTH_SMS_TIMEOUT: timeoutSeconds,
    ORAL_HEALTH_SMS_VARIABLE_LENGTH: z.coerce.number().int().min(6).max(500).optional(),
    ORAL_HEALTH_SMS_CODE_TEMPLATE: z.string().optional(),
    // The router takes no longer parameter.
    ORAL_HEALTH_SMS_RECEIPT_SECRET: z
      .string()
      .regex(/^[\w-]{32,100}$/, SECRET)
      .optional(),
  })
  .refine((given) => given.ORAL_HEALTH_SMS !== 'tencent' || given.ORAL_HEALTH_SMS_APP_ID, {
    path: ['ORAL_HEALTH_SMS_APP_ID'],
    error: "Give Tencent Cloud's SdkAppId",
  });

export type SmsSettings = z.output<typeof smsSettings>;

/** What the service knows of one SMS. It has the service's id, ours, or both. */
export interface Receipt {
  readonly serial?: string;
  readonly key?: string;
  /** `accepted` while the carrier has not reported. */
  readonly outcome: 'accepted' | 'delivered' | 'undelivered';
  readonly code?: string;
  /** When the phone got it or was given up, in milliseconds. */
  readonly time?: number;
}

export interface Sms extends SmsLimits {
  /** Whether `receiptsOf` lists every SMS that was taken, so that one which is missing was not. */
  readonly listsAll: boolean;
  /** Makes one attempt, and never throws. */
  send(letter: Letter): Promise<Reply>;
  /** Those of one phone, for an SMS that was tried at this time. It throws if it cannot tell. */
  receiptsOf(phone: string, triedAt: Date): Promise<Receipt[]>;
  /** Reads the body of a push. */
  readonly pushed: z.ZodType<Receipt[]>;
  readonly acknowledgement: object;
}

/** A service's codes by what they mean. The first that matches counts; any other is a refusal. */
export type Meanings = readonly (readonly [RegExp, GatewayAnswer, waitSeconds?: number])[];

/** Only codes are kept: the services' sentences, and the SDKs' errors, may quote a phone or a name. */
export function safeCode(code: unknown): string | null {
  return typeof code === 'string' && /^[\w.: -]{1,100}$/.test(code)
    ? code.replace(/\d{7,}/g, '***')
    : null;
}

export function replyToCode(meanings: Meanings, code: string | undefined): Reply {
  if (!code) {
    return { answer: 'silent', detail: null };
  }
  const [, answer = 'refused', waitSeconds] = meanings.find(([codes]) => codes.test(code)) ?? [];
  return { answer, detail: safeCode(code), waitSeconds };
}

/** For an answer that the service's own code does not explain. After a 5xx it may well have acted. */
export function replyToStatus(status: number): Reply {
  const detail = `HTTP ${status}`;
  return status === 429
    ? { answer: 'busy', detail, waitSeconds: 60 }
    : { answer: status >= 400 && status < 500 ? 'error' : 'silent', detail };
}

const BEFORE_SENDING = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CERT|UNABLE_TO_VERIFY/i;

/** `cause` is the system's word for a failure of the network. */
export function replyToFailure(cause: string): Reply {
  const [word] = BEFORE_SENDING.exec(cause) ?? [];
  if (word) {
    return { answer: 'unreachable', detail: /^e/i.test(word) ? word : 'TLS certificate' };
  }
  return { answer: 'silent', detail: /time(d )?out/i.test(cause) ? 'ETIMEDOUT' : null };
}
