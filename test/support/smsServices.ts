// Loopback stand-ins for the three channels, written from their documents. Each has the same face:
// `settings` point the server at it, `taken` is what would reach a phone, and `mood` picks its answer.
import { execFileSync } from 'node:child_process';
import { createHash, createHmac, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { today } from '../../src/config/calendar';
import { startSmsGateway } from './smsGateway';

const SELF_SIGNED =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';

export function certificateIn(folder) {
  execFileSync('openssl', SELF_SIGNED.split(' '), { cwd: folder, stdio: 'pipe' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, `${name}.pem`)));
  return { key, cert };
}

export const RECEIPT_SECRET = 'r'.repeat(32);
const KEY_SECRET = 'the secret of a test key';

const sha = (text) => createHash('sha256').update(text).digest('hex');
const mac = (key, text) => createHmac('sha256', key).update(text).digest();
const json = (response, body, status = 200, headers = {}) =>
  response
    .writeHead(status, { 'Content-Type': 'application/json', ...headers })
    .end(JSON.stringify(body));

/** Both services sign the same digest of a request. */
function canonical({ path, headers, raw }, lineOf = (name) => `${name}:${headers[name]}\n`) {
  const names = /SignedHeaders=([^,]+)/.exec(headers.authorization)[1];
  const query = (path.split('?')[1] ?? '').split('&').toSorted().join('&');
  const lines = names.split(';').map(lineOf).join('');
  return sha(['POST', '/', query, lines, names, sha(raw)].join('\n'));
}

/**
 * Moods: `fine`; `refuses` this phone; `throttles` the account; `limits` this phone; `broke`; `hangs`
 * after taking the SMS; `loses` the request before taking it. `mood` may be a function of the phone.
 */
async function standIn(tls, serve) {
  const gateway = await startSmsGateway(tls);
  const service = {
    calls: gateway.calls,
    origin: new URL(gateway.url).origin,
    stop: () => gateway.stop(),
    taken: [],
    reset() {
      Object.assign(service, { mood: 'fine', deaf: false, taken: [] });
      gateway.calls.length = 0;
    },
    /** Gives the mood, and the SMS if it was taken. */
    receive(phone, parts) {
      const mood = typeof service.mood === 'function' ? service.mood(phone) : service.mood;
      const sms = { phone, ...parts, serial: randomUUID(), at: new Date() };
      service.taken.push(...(mood === 'fine' || mood === 'hangs' ? [sms] : []));
      return [mood, sms];
    },
  };
  service.reset();
  gateway.answer = (response, call) => serve(service, response, call);
  return service;
}

const smsSettings = (name, { origin }) => ({
  ORAL_HEALTH_SMS: name,
  ORAL_HEALTH_SMS_ENDPOINT: origin,
  ORAL_HEALTH_SMS_KEY_ID: 'testKey',
  ORAL_HEALTH_SMS_KEY_SECRET: KEY_SECRET,
  ORAL_HEALTH_SMS_SIGN_NAME: '示例口腔',
  ORAL_HEALTH_SMS_RECEIPT_SECRET: RECEIPT_SECRET,
});

function serveAliyun(service, response, call) {
  const signature = mac(KEY_SECRET, `ACS3-HMAC-SHA256\n${canonical(call)}`).toString('hex');
  if (!call.headers.authorization.endsWith(signature)) {
    return json(response, { Code: 'SignatureDoesNotMatch', Message: call.path }, 400);
  }
  const asked = Object.fromEntries(new URL(call.path, service.origin).searchParams);
  if (call.headers['x-acs-action'] === 'QuerySendDetails') {
    const found = service.taken.filter(
      ({ phone, at }) =>
        phone === asked.PhoneNumber && today(at).replaceAll('-', '') === asked.SendDate,
    );
    const page = found.slice((asked.CurrentPage - 1) * asked.PageSize).slice(0, +asked.PageSize);
    const SmsSendDetailDTO = page.map(({ phone, id, report }) => ({
      PhoneNum: phone,
      OutId: id,
      SendStatus: { arrived: 3, lost: 2 }[report] ?? 1,
      ErrCode: { arrived: 'DELIVERED', lost: 'MOBILE_NOT_ON_SERVICE' }[report],
    }));
    const listed = { TotalCount: found.length, SmsSendDetailDTOs: { SmsSendDetailDTO } };
    return json(response, service.deaf ? { Code: 'isp.SYSTEM_ERROR' } : { Code: 'OK', ...listed });
  }
  const [mood, sms] = service.receive(asked.PhoneNumbers, {
    id: asked.OutId,
    sign: asked.SignName,
    template: asked.TemplateCode,
    variables: JSON.parse(asked.TemplateParam),
  });
  const [Code, status] =
    {
      fine: ['OK'],
      refuses: ['isv.MOBILE_NUMBER_ILLEGAL'],
      limits: ['isv.BUSINESS_LIMIT_CONTROL'],
      throttles: ['Throttling.User', 400],
      broke: ['isv.AMOUNT_NOT_ENOUGH'],
    }[mood] ?? [];
  const Message = `${asked.PhoneNumbers} ${asked.TemplateParam}`;
  const BizId = Code === 'OK' ? sms.serial : undefined;
  return Code && json(response, { Code, Message, BizId }, status);
}

export async function startAliyun(tls) {
  const service = await standIn(tls, serveAliyun);
  return Object.assign(service, {
    settings: smsSettings('aliyun', service),
    receiptOf: ({ phone, serial, id }, arrived) => ({
      phone_number: phone,
      success: arrived,
      err_code: arrived ? 'DELIVERED' : 'MOBILE_NOT_ON_SERVICE',
      biz_id: serial,
      out_id: id,
    }),
  });
}

function serveTencent(service, response, call) {
  const { headers } = call;
  const answer = (body) => json(response, { Response: { ...body, RequestId: randomUUID() } });
  const scope = /Credential=[^/]+\/([^,]+)/.exec(headers.authorization)[1];
  const digest = canonical(call, (name) => `${name}:${headers[name].replace(/:\d+$/, '')}\n`);
  const signed = ['TC3-HMAC-SHA256', headers['x-tc-timestamp'], scope, digest].join('\n');
  const signature = [...scope.split('/'), signed].reduce(mac, `TC3${KEY_SECRET}`).toString('hex');
  if (!headers.authorization.endsWith(signature) || call.SmsSdkAppId !== '1400000001') {
    return answer({ Error: { Code: 'AuthFailure.SignatureFailure', Message: call.raw } });
  }
  if (headers['x-tc-action'] === 'PullSmsSendStatusByPhoneNumber') {
    const PullSmsSendStatusSet = service.taken
      .filter(({ phone, report }) => report && `+86${phone}` === call.PhoneNumber)
      .map(({ serial, report, at }) => ({
        SerialNo: serial,
        ReportStatus: report === 'arrived' ? 'SUCCESS' : 'FAIL',
        Description: report === 'arrived' ? 'DELIVRD' : 'MOBILE_NOT_ON_SERVICE',
        UserReceiveTime: Math.floor(at / 1000),
        SessionContext: '',
      }));
    return answer(service.deaf ? { Error: { Code: 'InternalError' } } : { PullSmsSendStatusSet });
  }
  const [PhoneNumber] = call.PhoneNumberSet;
  const [mood, sms] = service.receive(PhoneNumber.slice(3), {
    sign: call.SignName,
    template: call.TemplateId,
    variables: call.TemplateParamSet,
  });
  if (mood === 'throttles') {
    return answer({ Error: { Code: 'RequestLimitExceeded', Message: call.raw } });
  }
  const Code = {
    fine: 'Ok',
    refuses: 'FailedOperation.PhoneNumberInBlacklist',
    limits: 'LimitExceeded.PhoneNumberThirtySecondLimit',
    broke: 'FailedOperation.InsufficientBalanceInSmsPackage',
  }[mood];
  const SerialNo = Code === 'Ok' ? sms.serial : '';
  return Code && answer({ SendStatusSet: [{ Code, PhoneNumber, SerialNo, Message: call.raw }] });
}

export async function startTencent(tls) {
  const service = await standIn(tls, serveTencent);
  return Object.assign(service, {
    settings: {
      ...smsSettings('tencent', service),
      ORAL_HEALTH_SMS_APP_ID: '1400000001',
      // The SDK would send everything through it.
      http_proxy: '',
    },
    receiptOf: ({ phone, serial }, arrived) => ({
      nationcode: '86',
      mobile: phone,
      report_status: arrived ? 'SUCCESS' : 'FAIL',
      errmsg: arrived ? 'DELIVRD' : 'MOBILE_NOT_ON_SERVICE',
      sid: serial,
    }),
  });
}

/** A receiver written for 0.1.0: it sends each id once. */
function serveWebhook(service, response, { id, phone, body, raw }) {
  if (service.taken.some((sms) => sms.id === id)) {
    return response.end();
  }
  const [mood] = service.receive(phone, { id, body });
  const status = { fine: 200, refuses: 422, throttles: 429 }[mood];
  return status && json(response, { message: raw }, status, { 'Retry-After': service.wait ?? 60 });
}

export async function startWebhook(tls) {
  const service = await standIn(tls, serveWebhook);
  const settings = {
    ORAL_HEALTH_WEBHOOK_URL: service.origin,
    ORAL_HEALTH_WEBHOOK_SECRET: KEY_SECRET,
  };
  return Object.assign(service, { settings });
}
