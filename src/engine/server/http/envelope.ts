// Opens the request envelope. It is a compatibility format: secrecy comes from TLS.
import {
  constants,
  createDecipheriv,
  createHmac,
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  privateDecrypt,
  type KeyObject,
} from 'node:crypto';
import { SECRET_LENGTH, type Deployment } from '@/config';
import { signText, type Envelope } from '../../core/wire';
import { Code, Refusal } from '../refusal';

const KEY_BYTES = 256;

export interface EnvelopeKey {
  /** PEM. */
  readonly publicKey: string;
  readonly privateKey: KeyObject;
  /** Seeds the stand-in secrets. */
  readonly pem: string;
}

export function newPrivateKey(): string {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: KEY_BYTES * 8 });
  return privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

export function envelopeKeyFrom(pem: string): EnvelopeKey {
  const publicKey = createPublicKey(pem).export({ type: 'spki', format: 'pem' }).toString();
  return { publicKey, privateKey: createPrivateKey(pem), pem };
}

/**
 * Node refuses PKCS#1 v1.5 decryption, because telling bad padding from good leaks the secret. So
 * this checks the one layout possible without branching, and bad padding yields a stand-in secret
 * that fails later, like any other wrong one.
 */
function openSecret(key: EnvelopeKey, sealed: string): Buffer {
  const cipher = Buffer.from(sealed, 'base64');
  const block = privateDecrypt({ key: key.privateKey, padding: constants.RSA_NO_PADDING }, cipher);
  const start = KEY_BYTES - SECRET_LENGTH;
  let wrong = block.readUInt8(0) | (block.readUInt8(1) ^ 2) | block.readUInt8(start - 1);
  for (let index = 2; index < start - 1; index++) {
    wrong |= (block.readUInt8(index) - 1) >>> 31;
  }
  const mask = -wrong >> 31;
  const standIn = createHmac('sha256', key.pem).update(cipher).digest();
  return Buffer.from(
    block.subarray(start).map((byte, index) => (byte & ~mask) | (standIn.readUInt8(index) & mask)),
  );
}

function decrypt(secret: Buffer, base64: string): string {
  // OpenSSL 3 has dropped single DES. Triple DES under one key three times over is the same cipher.
  const des = createDecipheriv('des-ede3-ecb', Buffer.concat([secret, secret, secret]), null);
  const bytes = Buffer.concat([des.update(base64, 'base64'), des.final()]);
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
}

interface Sealed {
  readonly keyHeader: unknown;
  readonly signHeader: unknown;
  readonly query: Readonly<Record<string, string>>;
  /** The body's text, if there is one. */
  readonly body: string | undefined;
}

function open(key: EnvelopeKey, order: Deployment['signOrder'], sealed: Sealed): unknown {
  const { keyHeader, signHeader, query, body } = sealed;
  if (typeof keyHeader !== 'string' || typeof signHeader !== 'string') {
    throw new Error('No Key or no Sign.');
  }
  const secret = openSecret(key, keyHeader);
  if (decrypt(secret, signHeader) !== signText(query, order)) {
    throw new Error('Sign does not match the query.');
  }
  if (!body) {
    return {};
  }
  const envelope = JSON.parse(body) as Partial<Envelope>;
  if (typeof envelope.key !== 'string' || typeof envelope.data !== 'string') {
    throw new Error('No key or no data.');
  }
  const bodySecret = envelope.key === keyHeader ? secret : openSecret(key, envelope.key);
  return JSON.parse(decrypt(bodySecret, envelope.data));
}

/** Checks `Sign` and gives the body's JSON. All failures get the same answer, which reveals nothing. */
export function openEnvelope(
  key: EnvelopeKey,
  order: Deployment['signOrder'],
  sealed: Sealed,
): unknown {
  try {
    return open(key, order, sealed);
  } catch {
    throw new Refusal(Code.invalid, [
      '请求的签名或加密内容无效，请刷新页面后重试',
      "The request's signature or encryption is invalid. Reload the page and try again",
    ]);
  }
}
