// Tencent Cloud's SMS service, through its own SDK.
import { createRequire } from 'node:module';
import type * as Sdk from 'tencentcloud-sdk-nodejs-sms';
import { z } from 'zod';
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
  [/^Ok$/, 'accepted'],
  // Siblings share a phone, so this one is common.
  [/^LimitExceeded\.PhoneNumberThirtySecond/, 'limited', 30],
  [/^LimitExceeded\.(PhoneNumber|DeliveryFrequency)/, 'limited', 3600],
  [/^LimitExceeded/, 'busy', 3600],
  [/^RequestLimitExceeded/, 'busy', 60],
  [/^(AuthFailure|UnauthorizedOperation|InternalError\.(Sig|RequestTime))/, 'blocked'],
  [/^FailedOperation\.(InsufficientBalance|Signature|Template(Incorrect|Unapproved))/, 'blocked'],
  [/^InvalidParameterValue\.SdkAppIdNotExist/, 'blocked'],
  // Among these are its own timeouts, after which the SMS may have gone.
  [/^(InternalError|ServiceUnavailable)/, 'silent'],
];

/** The SDK keeps nothing of a network's failure but its message. */
function replyToError(error: unknown): Reply {
  const { code, httpCode, message } = error as Error & { code?: string; httpCode?: number };
  if (httpCode) {
    return replyToStatus(httpCode);
  }
  return code ? replyToCode(MEANINGS, code) : replyToFailure(message.replace(/\S*\/\/\S*/g, ''));
}

function outcomeOf(status: string | undefined): Receipt['outcome'] {
  if (status === 'SUCCESS') {
    return 'delivered';
  }
  return status === 'FAIL' ? 'undelivered' : 'accepted';
}

const pushed = z.array(
  z
    .object({ sid: z.string(), report_status: z.string(), errmsg: z.string().nullish() })
    .transform(({ sid, report_status, errmsg }): Receipt => ({
      serial: sid,
      outcome: outcomeOf(report_status),
      code: errmsg ?? undefined,
    })),
);

/** Its signatures allow five minutes between the two clocks. */
const DRIFT_SECONDS = 300;

export function tencent(settings: SmsSettings): Sms {
  const SmsSdkAppId = settings.ORAL_HEALTH_SMS_APP_ID;
  const connect = (): InstanceType<typeof Sdk.sms.v20210111.Client> => {
    const { sms } = createRequire(import.meta.url)('tencentcloud-sdk-nodejs-sms') as typeof Sdk;
    const url = new URL(settings.ORAL_HEALTH_SMS_ENDPOINT ?? 'https://sms.tencentcloudapi.com');
    return new sms.v20210111.Client({
      credential: {
        secretId: settings.ORAL_HEALTH_SMS_KEY_ID,
        secretKey: settings.ORAL_HEALTH_SMS_KEY_SECRET,
      },
      region: settings.ORAL_HEALTH_SMS_REGION,
      profile: {
        httpProfile: {
          endpoint: url.host,
          protocol: `${url.protocol}//`,
          reqTimeout: settings.ORAL_HEALTH_SMS_TIMEOUT,
        },
      },
    });
  };
  return {
    name: 'tencent',
    variableLength: settings.ORAL_HEALTH_SMS_VARIABLE_LENGTH ?? 6,
    // It lists an SMS only once the carrier has reported.
    listsAll: false,
    pushed,
    acknowledgement: { result: 0, errmsg: 'OK' },
    async send({ id, phone, template, smsVariables }): Promise<Reply> {
      try {
        const { SendStatusSet: [status] = [] } = await connect().SendSms({
          SmsSdkAppId,
          PhoneNumberSet: [`+86${phone}`],
          SignName: settings.ORAL_HEALTH_SMS_SIGN_NAME,
          TemplateId: template.smsTemplate ?? '',
          TemplateParamSet: smsVariables.map(([, value]) => value),
          SessionContext: id,
        });
        return { ...replyToCode(MEANINGS, status?.Code), serial: status?.SerialNo };
      } catch (error) {
        return replyToError(error);
      }
    },
    async receiptsOf(phone, triedAt): Promise<Receipt[]> {
      const { PullSmsSendStatusSet: found = [] } = await connect().PullSmsSendStatusByPhoneNumber({
        SmsSdkAppId,
        PhoneNumber: `+86${phone}`,
        BeginTime: Math.floor(triedAt.getTime() / 1000) - DRIFT_SECONDS,
        Offset: 0,
        Limit: 100,
      });
      return found.map((each) => ({
        serial: each.SerialNo,
        // It is empty unless Tencent's support has switched it on.
        key: each.SessionContext || undefined,
        outcome: outcomeOf(each.ReportStatus),
        code: each.Description,
        time: Number(each.UserReceiveTime) * 1000,
      }));
    },
  };
}
