// An authenticator app, written from RFC 6238 and sharing no code with the product.
import { createHmac } from 'node:crypto';
import { PASSWORD } from './client';

export const FACTOR = '/api/sys/user/factor';

/** The code of the 30-second step that is `ahead` of the present one. */
export function codeFor(secret, ahead = 0) {
  const bits = secret
    .replaceAll(' ', '')
    .replace(/./g, (letter) =>
      'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'),
    );
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000) + ahead));
  const digest = createHmac('sha1', key).update(step).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7f_ff_ff_ff) % 1e6).padStart(6, '0');
}

/** Gives the client's account a second factor. The next code that works is one step ahead. */
export async function addFactor(client, { password = PASSWORD, code = '' } = {}) {
  const { secret } = await client.post(`${FACTOR}/start`, { password, code });
  return { secret, ...(await client.post(`${FACTOR}/confirm`, { code: codeFor(secret) })) };
}
