// The browser's ciphers. They are fetched on demand, so the login page shows without them.
import CryptoJS from 'crypto-js/core';
import 'crypto-js/aes';
import 'crypto-js/tripledes';
import 'crypto-js/mode-ecb';
import { JSEncrypt } from 'jsencrypt';
import { SECRET_LENGTH } from '@/config';
import type { Site } from '@/engine/core/wire';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

export function newSecret(): string {
  let secret = '';
  while (secret.length < SECRET_LENGTH) {
    for (const byte of crypto.getRandomValues(new Uint8Array(SECRET_LENGTH))) {
      // Six bits give 64 values. Skipping the two past the alphabet keeps the rest equally likely.
      secret += ALPHABET.charAt(byte % 64);
    }
  }
  return secret.slice(0, SECRET_LENGTH);
}

/** DES in ECB mode with PKCS#7 padding over UTF-8, as Base64. */
export function encryptText(text: string, secret: string): string {
  const key = CryptoJS.enc.Utf8.parse(secret);
  return CryptoJS.DES.encrypt(text, key, { mode: CryptoJS.mode.ECB }).toString();
}

/** AES-256 in CBC mode over JSON, after its IV. The browser's own ciphers are missing over plain HTTP. */
export function lock(value: unknown, hexKey: string): string {
  const { Hex } = CryptoJS.enc;
  const iv = CryptoJS.lib.WordArray.random(16);
  const locked = CryptoJS.AES.encrypt(JSON.stringify(value), Hex.parse(hexKey), { iv });
  return `${Hex.stringify(iv)} ${locked.toString()}`;
}

/** Undefined if the text is damaged, or was locked with another key. */
export function unlock(text: string, hexKey: string): unknown {
  const { Hex, Utf8 } = CryptoJS.enc;
  try {
    const [iv = '', locked = ''] = text.split(' ');
    const plain = CryptoJS.AES.decrypt(locked, Hex.parse(hexKey), { iv: Hex.parse(iv) });
    return JSON.parse(plain.toString(Utf8));
  } catch {
    return undefined;
  }
}

function parseKey(publicKey: string): JSEncrypt {
  const rsa = new JSEncrypt();
  rsa.setPublicKey(publicKey);
  // Setting a key says nothing of one that is cut short, and an empty one is made up.
  if (!publicKey || publicKey.includes('PRIVATE') || !rsa.getKey().parseKey(publicKey)) {
    throw new Error("The site's public key is not an RSA key.");
  }
  return rsa;
}

const parsedKeys = new Map<string, JSEncrypt>();

/** RSA with PKCS#1 v1.5 padding, as Base64. */
export function encryptSecret(secret: string, { publicKey }: Pick<Site, 'publicKey'>): string {
  const rsa = parsedKeys.get(publicKey) ?? parseKey(publicKey);
  parsedKeys.set(publicKey, rsa);
  return String(rsa.encrypt(secret));
}
