import type { Deployment } from '@/config';

/** An encrypted request body: the JSON under DES, and the DES secret under RSA. Both Base64. */
export interface Envelope {
  readonly data: string;
  readonly key: string;
}

/** Sent with the value `en` to get messages in English. */
export const LANGUAGE_HEADER = 'Language';

/** The seconds since the user last touched the page. A call without it counts as activity. */
export const IDLE_HEADER = 'Idle';

/** Sent with a sign-in: a random key that the browser keeps, by which it is known the next time. */
export const DEVICE_HEADER = 'Device';

type QueryValue = string | number | boolean | null | undefined;

export type Query = Readonly<Record<string, QueryValue | readonly QueryValue[]>>;

/** The query as it travels: arrays joined by commas, empty values dropped. */
export function cleanQuery(query: Query): Record<string, string> {
  const written = Object.entries(query).map(([name, value]): [string, string] => [
    name,
    [value].flat().join(','),
  ]);
  return Object.fromEntries(written.filter(([, value]) => value !== ''));
}

/** The text that the `Sign` header encrypts. */
export function signText(query: Query, order: Deployment['signOrder']): string {
  const cleaned = cleanQuery(query);
  const values =
    order === 'name'
      ? Object.keys(cleaned)
          .sort()
          .map((name) => cleaned[name])
      : Object.values(cleaned).sort();
  return values.join('');
}

export function withQuery(path: string, query: Query): string {
  const search = String(new URLSearchParams(cleanQuery(query)));
  return search ? `${path}?${search}` : path;
}
