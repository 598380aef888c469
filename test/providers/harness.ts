// A fresh page for each test, and an API that opens envelopes with node:crypto alone.
import { constants, createDecipheriv, generateKeyPairSync, privateDecrypt } from 'node:crypto';
import 'fake-indexeddb/auto';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, afterEach, beforeAll, vi } from 'vitest';
import { shippedDeployments } from '../../src/config/deployments';

const keys = generateKeyPairSync('rsa', { modulusLength: 2048 });
const publicKey = keys.publicKey.export({ type: 'spki', format: 'pem' });

export const api = setupServer();

beforeAll(() => api.listen({ onUnhandledRequest: 'error' }));
afterAll(() => api.close());
afterEach(() => {
  api.resetHandlers();
  vi.useRealTimers();
  vi.restoreAllMocks();
  localStorage.clear();
  sessionStorage.clear();
});

function secretIn(key: string) {
  const block = privateDecrypt(
    { key: keys.privateKey, padding: constants.RSA_NO_PADDING },
    Buffer.from(key, 'base64'),
  );
  return block.subarray(block.indexOf(0, 2) + 1).toString();
}

function decrypt(text: string, secret: string) {
  const des = createDecipheriv('des-ede3-ecb', secret.repeat(3), null);
  return Buffer.concat([des.update(text, 'base64'), des.final()]).toString();
}

async function opened(request: Request) {
  const { origin, pathname, searchParams } = new URL(request.url);
  const headers = Object.fromEntries(request.headers);
  const secret = secretIn(headers.key);
  const raw = await request.text();
  const envelope = raw ? JSON.parse(raw) : undefined;
  return {
    line: `${request.method} ${pathname}`,
    origin,
    query: Object.fromEntries(searchParams),
    headers,
    secret,
    sign: decrypt(headers.sign, secret),
    envelope,
    body: envelope && JSON.parse(decrypt(envelope.data, secretIn(envelope.key))),
  };
}

type Sent = Awaited<ReturnType<typeof opened>>;

export const ok = (data: unknown = null, message = '') =>
  HttpResponse.json({ code: 200, message, data });

export const refuse = (code: number, message: string, data: unknown = null) =>
  HttpResponse.json({ code, message, data });

/** Answers every API call with `reply`, and gives the list in which the calls are recorded. */
export function answerWith(reply: (sent: Sent) => Response | Promise<Response>) {
  const calls: Sent[] = [];
  api.use(
    http.all(/\/api\//, async ({ request }) => {
      const sent = await opened(request);
      calls.push(sent);
      return reply(sent);
    }),
  );
  return calls;
}

/** Loads the modules anew at `address`, as a page load does. `changes` alter every deployment. */
export async function openPage(address = 'http://zj.localhost/org/doctor?page=2', changes = {}) {
  vi.resetModules();
  vi.stubGlobal('location', Object.assign(new URL(address), { replace: vi.fn(), reload: vi.fn() }));
  const deployments = shippedDeployments.map((deployment) => ({ ...deployment, ...changes }));
  api.use(http.get('*/deployments.json', () => HttpResponse.json({ publicKey, deployments })));
  const page = {
    ...(await import('../../src/authProvider')),
    ...(await import('../../src/authProvider/credentials')),
    ...(await import('../../src/authProvider/session')),
    ...(await import('../../src/authProvider/watch')),
    ...(await import('../../src/engine/web/browser/settings')),
    ...(await import('../../src/engine/web/browser/site')),
    ...(await import('../../src/engine/web/browser/storage')),
    ...(await import('../../src/dataProvider')),
    ...(await import('../../src/dataProvider/client')),
    ...(await import('../../src/dataProvider/download')),
    ...(await import('../../src/engine/web/feedback')),
  };
  await page.loadSite();
  return {
    ...page,
    shown: () => page.toasts.get().map(({ kind, text }) => `${kind}: ${text}`),
  };
}
