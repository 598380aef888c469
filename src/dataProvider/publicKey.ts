// WebCrypto could read the key, but a site on plain HTTP has none.
import type { PublicKey } from 'micro-rsa-dsa-dh/rsa.js';
import { OS2IP as numberOf } from 'micro-rsa-dsa-dh/utils.js';

const TAG = { integer: 0x02, bitString: 0x03, sequence: 0x30 } as const;
/** Added to the first byte of a length, which then says how many bytes the length takes. */
const LONG_FORM = 0x80;

/** The integers in DER-encoded bytes, however deep. */
function integersIn(der: Uint8Array): bigint[] {
  const [tag, size = 0] = der;
  if (tag === undefined) {
    return [];
  }
  const start = 2 + Math.max(size - LONG_FORM, 0);
  const end = start + (start > 2 ? Number(numberOf(der.subarray(2, start))) : size);
  if (end > der.length) {
    return [];
  }
  const content = der.subarray(start, end);
  const later = integersIn(der.subarray(end));
  switch (tag) {
    case TAG.integer:
      return [numberOf(content), ...later];
    case TAG.sequence:
      return [...integersIn(content), ...later];
    case TAG.bitString:
      return [...integersIn(content.subarray(1)), ...later];
    default:
      return later;
  }
}

/** Takes PEM, with or without its first and last lines. */
export function readPublicKey(pem: string): PublicKey {
  const der = atob(pem.replace(/-----.+?-----/g, ''));
  const [n, e, more] = integersIn(Uint8Array.from(der, (byte) => byte.charCodeAt(0)));
  if (!n || !e || more) {
    throw new Error("The site's public key is not an RSA key.");
  }
  return { n, e };
}
