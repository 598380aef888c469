import { FILE_CALLS, type UploadSignature } from '../../engine/core/wire/files';
import { call } from '../client';

const EXPIRY_MARGIN_MS = 180_000;

let held: { readonly signature: Promise<UploadSignature>; usableUntil: number } | undefined;

/** If this computer's clock is behind the server's, the signature's lifetime is the better guide. */
function expiryOf(signature: UploadSignature): number {
  const [start = 0, end = 0] = signature['q-key-time']
    .split(';')
    .map((time) => Number(time) * 1000);
  return Math.min(end, Date.now() + end - start);
}

export function forgetSignature(): void {
  held = undefined;
}

/** The credentials for the signed form, fetched once and reused until shortly before they expire. */
export async function currentSignature(): Promise<UploadSignature> {
  if (held && Date.now() < held.usableUntil) {
    return held.signature;
  }
  const asked = { signature: call<UploadSignature>('GET', FILE_CALLS.sign), usableUntil: Infinity };
  held = asked;
  try {
    asked.usableUntil = expiryOf(await asked.signature) - EXPIRY_MARGIN_MS;
  } catch {
    forgetSignature();
  }
  return asked.signature;
}
