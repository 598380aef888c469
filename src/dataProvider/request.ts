import type { Deployment } from '@/config';
import {
  IDLE_HEADER,
  LANGUAGE_HEADER,
  signText,
  WITH_PROGRESS,
  withQuery,
  type Envelope,
  type Query,
  type Report,
} from '@/engine/core/wire';
import { idleSeconds } from '@/engine/web/browser/activity';
import { currentSettings } from '@/engine/web/browser/settings';
import { apiAddress, currentSite } from '@/engine/web/browser/site';
import { readStored } from '@/engine/web/browser/storage';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

export interface Payload {
  readonly query?: Query;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  readonly onProgress?: Report;
}

/** For when a call is sure to come. If this fails, so does that call, which tells the user. */
export function preloadCiphers(): void {
  import('./seal').catch(() => undefined);
}

export function languageHeaders(): Record<string, string> {
  return currentSettings().language === 'en' ? { [LANGUAGE_HEADER]: 'en' } : {};
}

function callerHeaders({ gov, province }: Deployment): Record<string, string> {
  const token = readStored('token');
  const user = readStored('userInfo');
  return {
    Platform: 'Web',
    Gov: String(gov),
    Province: gov ? province : (user?.province ?? province),
    ...(token && { Authorization: token }),
    ...(user?.passwordPolicy === 'strict' && { [IDLE_HEADER]: String(idleSeconds()) }),
    ...languageHeaders(),
  };
}

/** A call as it travels: signed, and with its body encrypted, under a secret of its own. */
export async function buildRequest(
  method: Method,
  path: string,
  { query = {}, body, headers, onProgress }: Payload,
): Promise<Request> {
  const site = currentSite();
  const { deployment } = site;
  // Read before the wait, during which another window could sign in as someone else.
  const caller = callerHeaders(deployment);
  const { encryptSecret, encryptText, newSecret } = await import('./seal');
  const secret = newSecret();
  const key = encryptSecret(secret, site);
  const envelope: Envelope | undefined =
    body === undefined ? undefined : { data: encryptText(JSON.stringify(body), secret), key };
  return new Request(apiAddress(withQuery(path, query)), {
    method,
    headers: {
      ...caller,
      ...headers,
      Sign: encryptText(signText(query, deployment.signOrder), secret),
      Key: key,
      ...(onProgress && { Accept: WITH_PROGRESS }),
      ...(envelope && { 'Content-Type': 'application/json' }),
    },
    body: envelope && JSON.stringify(envelope),
  });
}
