// What lets a form without a session upload: a token, or a signed policy.
import { randomBytes } from 'node:crypto';
import { MAX_UPLOAD_BYTES } from '../../../config/files';
import { Code } from '../../core/wire/answer';
import { FILE_CALLS, type UploadSignature } from '../../core/wire/files';
import { sha256 } from '../digest';
import { Refusal } from '../refusal';
import { signPolicy, type CosKeys } from './cos';
import type { FileService } from './service';
import { issuePass, isValidPass, nowInSeconds, sameSignature } from './signing';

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

function ownKeys({ secret }: FileService): CosKeys {
  return { secretId: 'local', secretKey: sha256(`policy ${secret}`) };
}

export function issueSignature(service: FileService, accountId: number): UploadSignature {
  const { bucket } = service;
  const { secretId, secretKey } = bucket ?? ownKeys(service);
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
  if (!sameSignature(given, signPolicy(ownKeys(service).secretKey, keyTime, policy))) {
    throw notPermitted();
  }
  const { expiration, conditions } = JSON.parse(Buffer.from(policy, 'base64').toString()) as Policy;
  const [[, , folder]] = conditions;
  if (Date.parse(expiration) <= Date.now() || !key.startsWith(folder)) {
    throw notPermitted();
  }
  return key;
}
