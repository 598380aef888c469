// Lets a form without a session upload, by a token or by a policy signed as Tencent COS signs it.
import { createHmac, hash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { MAX_UPLOAD_BYTES } from '@/config';
import { FILE_CALLS, type UploadSignature } from '../../core/wire';
import { Code, Refusal } from '../refusal';
import { settingsFrom } from '../runtime/settings';
import { issuePass, isValidPass, nowInSeconds, sameSignature } from './addresses';
import type { FileService } from './service';

interface CosKeys {
  readonly secretId: string;
  readonly secretKey: string;
}

export interface Bucket extends CosKeys {
  /** Such as `https://name-1250000000.cos.ap-shanghai.myqcloud.com`. */
  readonly url: string;
  /** Comes with temporary keys. */
  readonly securityToken?: string;
}

const settings = z.object({
  COS_BUCKET_URL: z.url({ protocol: /^https?$/, error: "Give the bucket's address" }),
  COS_SECRET_ID: z.string('Give the SecretId'),
  COS_SECRET_KEY: z.string('Give the SecretKey'),
  COS_SECURITY_TOKEN: z.string().optional(),
});

export function bucketFrom(environment: NodeJS.ProcessEnv): Bucket | undefined {
  const data = settingsFrom(environment, settings, 'The COS settings');
  if (!data) {
    return undefined;
  }
  return {
    url: new URL(data.COS_BUCKET_URL).origin,
    secretId: data.COS_SECRET_ID,
    secretKey: data.COS_SECRET_KEY,
    securityToken: data.COS_SECURITY_TOKEN,
  };
}

function sign(secretKey: string, keyTime: string, text: string): string {
  const signKey = createHmac('sha1', secretKey).update(keyTime).digest('hex');
  return createHmac('sha1', signKey).update(text).digest('hex');
}

/** The `q-signature` of a POST Object form. `policy` is in Base64, as the form carries it. */
export function signPolicy(secretKey: string, keyTime: string, policy: string): string {
  return sign(secretKey, keyTime, hash('sha1', Buffer.from(policy, 'base64')));
}

/** The `Authorization` header for reading the object at `url`. */
export function authorizeGet({ secretId, secretKey }: CosKeys, keyTime: string, url: URL): string {
  const request = `get\n${url.pathname}\n\nhost=${encodeURIComponent(url.host)}\n`;
  const signature = sign(secretKey, keyTime, `sha1\n${keyTime}\n${hash('sha1', request)}\n`);
  return [
    'q-sign-algorithm=sha1',
    `q-ak=${secretId}`,
    `q-sign-time=${keyTime}`,
    `q-key-time=${keyTime}`,
    'q-header-list=host',
    'q-url-param-list=',
    `q-signature=${signature}`,
  ].join('&');
}

export type FormFields = Readonly<Record<string, string | undefined>>;

const LIFE_SECONDS = 1800;

interface Policy {
  readonly expiration: string;
  readonly conditions: readonly [readonly ['starts-with', '$key', string], ...unknown[]];
}

function notPermitted(): Refusal {
  return new Refusal(Code.forbidden, [
    '上传凭证无效或已过期，请重新上传',
    'The upload credentials are invalid or have expired. Upload the file again',
  ]);
}

/** The start of a key. It names the owner, and its random part keeps addresses unguessable. */
export function newFolder(accountId: number): string {
  return `uploads/${accountId}/${randomBytes(12).toString('hex')}/`;
}

export function ownerOfKey(key: string): number {
  return Number(/^uploads\/(\d+)\//.exec(key)?.[1]);
}

export function newKeyTime(): string {
  const now = nowInSeconds();
  return `${now};${now + LIFE_SECONDS}`;
}

export function issueToken({ secret }: FileService, accountId: number): string {
  return `${accountId}:${issuePass(secret, `upload ${accountId}`, nowInSeconds() + LIFE_SECONDS)}`;
}

export function ownerOfToken({ secret }: FileService, token: string = ''): number {
  const [accountId, pass = ''] = token.split(':');
  if (!isValidPass(secret, `upload ${accountId}`, pass)) {
    throw notPermitted();
  }
  return Number(accountId);
}

function localKeys({ secret }: FileService): CosKeys {
  return { secretId: 'local', secretKey: hash('sha256', `policy ${secret}`) };
}

export function issueSignature(service: FileService, accountId: number): UploadSignature {
  const { bucket } = service;
  const { secretId, secretKey } = bucket ?? localKeys(service);
  const path = newFolder(accountId);
  const keyTime = newKeyTime();
  const terms: Policy = {
    expiration: new Date(Number(keyTime.split(';')[1]) * 1000).toISOString(),
    conditions: [
      ['starts-with', '$key', path],
      ['content-length-range', 1, MAX_UPLOAD_BYTES],
      { 'q-sign-algorithm': 'sha1' },
      { 'q-ak': secretId },
      { 'q-sign-time': keyTime },
    ],
  };
  const policy = Buffer.from(JSON.stringify(terms)).toString('base64');
  return {
    url: bucket?.url ?? FILE_CALLS.signedUpload,
    path,
    policy,
    'q-sign-algorithm': 'sha1',
    'q-ak': secretId,
    'q-key-time': keyTime,
    'q-signature': signPolicy(secretKey, keyTime, policy),
    'x-oss-security-token': bucket?.securityToken,
  };
}

/** The form's key, if a policy of ours that is still valid covers it. */
export function keyUnderPolicy(service: FileService, fields: FormFields): string {
  const { key = '', policy = '', 'q-key-time': keyTime = '', 'q-signature': given = '' } = fields;
  if (!sameSignature(given, signPolicy(localKeys(service).secretKey, keyTime, policy))) {
    throw notPermitted();
  }
  const { expiration, conditions } = JSON.parse(Buffer.from(policy, 'base64').toString()) as Policy;
  const [[, , folder]] = conditions;
  if (Date.parse(expiration) <= Date.now() || !key.startsWith(folder)) {
    throw notPermitted();
  }
  return key;
}
