// The call to the operator's SMS or WeChat gateway. docs/reference/protocol.md has its contract.
import { createHmac } from 'node:crypto';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { z } from 'zod';
import { settingsFrom } from '@/engine/server/runtime/settings';
import type { GatewayAnswer } from '@/resources/delivery';
import { timeoutSeconds, type Letter, type Reply } from './letter';

export interface Webhook {
  readonly url: URL;
  readonly secret: string;
  readonly timeoutMs: number;
}

const MAX_ANSWER_BYTES = 4096;
const MAX_REASON_LENGTH = 200;

const SECRET = 'Give a secret of at least 16 characters';

const settings = z.object({
  ORAL_HEALTH_WEBHOOK_URL: z.url({ protocol: /^https?$/, error: 'Give an http or https address' }),
  ORAL_HEALTH_WEBHOOK_SECRET: z.string(SECRET).min(16, SECRET),
  ORAL_HEALTH_WEBHOOK_TIMEOUT: timeoutSeconds,
});

/** The environment is the only place that names the webhook, and there is no default. */
export function webhookFrom(environment: NodeJS.ProcessEnv): Webhook | undefined {
  const data = settingsFrom(environment, settings, "The webhook's settings");
  return (
    data && {
      url: new URL(data.ORAL_HEALTH_WEBHOOK_URL),
      secret: data.ORAL_HEALTH_WEBHOOK_SECRET,
      timeoutMs: Math.round(data.ORAL_HEALTH_WEBHOOK_TIMEOUT * 1000),
    }
  );
}

function classifyStatus(status: number): GatewayAnswer {
  // 502 and 504 come from a proxy, behind which the gateway may well have acted.
  if (status < 200 || status === 502 || status === 504) {
    return 'silent';
  }
  if (status >= 500 || status === 408 || status === 429) {
    return 'error';
  }
  if (status >= 400) {
    return 'refused';
  }
  return status >= 300 ? 'redirected' : 'accepted';
}

/** The `message` of a JSON answer, if it comes whole, in time and within the cap. */
async function reasonIn(response: IncomingMessage, letter: Letter): Promise<string> {
  try {
    let bytes = Buffer.alloc(0);
    for await (const chunk of response as AsyncIterable<Buffer>) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > MAX_ANSWER_BYTES) {
        return '';
      }
    }
    const { message } = z.object({ message: z.string() }).parse(JSON.parse(bytes.toString()));
    // A gateway may quote the phone, the name or the link.
    const { child, link } = letter.values;
    const plain = [letter.name, child, link?.split('/').at(-1)]
      .flatMap((word) => (word ? [word, encodeURIComponent(word)] : []))
      .reduce((text, word) => text.replaceAll(word, '***'), message)
      .replace(/\d[\d -]{5,}\d/g, '***')
      .replace(/[\p{Cc}\p{Cs}]/gu, ' ');
    return Array.from(plain).slice(0, MAX_REASON_LENGTH).join('');
  } catch {
    return '';
  }
}

/** A date is read by the gateway's own clock, since an intranet's drifts. */
function secondsToWait({ headers }: IncomingMessage): number | undefined {
  const asked = headers['retry-after'] ?? '';
  if (/^\d+$/.test(asked)) {
    return Number(asked);
  }
  // Of HTTP's three forms of a date, one leaves out that it is in GMT.
  const until = /^[a-z]{3}/i.test(asked) ? Date.parse(`${asked.replace(' GMT', '')} GMT`) : NaN;
  const now = Date.parse(headers.date ?? '') || Date.now();
  return Number.isNaN(until) ? undefined : (until - now) / 1000;
}

async function replyTo(response: IncomingMessage, letter: Letter): Promise<Reply> {
  const { statusCode = 500 } = response;
  const answer = classifyStatus(statusCode);
  const reason = answer === 'accepted' ? '' : await reasonIn(response, letter);
  response.destroy();
  const detail = `HTTP ${statusCode} ${reason}`.trim();
  const waitSeconds = ['error', 'silent'].includes(answer) ? secondsToWait(response) : undefined;
  return waitSeconds === undefined
    ? { answer, detail }
    : { answer: answer === 'error' ? 'busy' : answer, detail, waitSeconds };
}

/**
 * Makes one attempt. It uses `node:http` and not `fetch` in order to know whether a connection was
 * made, and to have one of its own: on a shared one, a second answer could pass for the next call's.
 */
export function post(webhook: Webhook, letter: Letter): Promise<Reply> {
  const { url, secret, timeoutMs } = webhook;
  const secure = url.protocol === 'https:';
  const { name: _name, smsVariables: _variables, ...payload } = letter;
  const body = JSON.stringify(payload);
  const timestamp = Math.floor(Date.now() / 1000);
  const signature = createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex');
  const headers = {
    'Content-Type': 'application/json; charset=utf-8',
    'X-Delivery-Id': payload.id,
    'X-Timestamp': timestamp,
    'X-Signature': `sha256=${signature}`,
  };
  return new Promise((resolve) => {
    let connected = false;
    const options = {
      method: 'POST',
      headers,
      agent: false,
      signal: AbortSignal.timeout(timeoutMs),
    };
    (secure ? https : http)
      .request(url, options, (response) => resolve(replyTo(response, letter)))
      .on('socket', (socket) =>
        socket.once(secure ? 'secureConnect' : 'connect', () => (connected = true)),
      )
      .on('error', ({ code }: NodeJS.ErrnoException) =>
        resolve({
          answer: connected ? 'silent' : 'unreachable',
          detail: code === 'ABORT_ERR' ? 'ETIMEDOUT' : (code ?? null),
        }),
      )
      // An answer that switches protocols ends the request with neither of the events above.
      .on('close', () => resolve({ answer: 'silent', detail: null }))
      .end(body);
  });
}
