import { createHmac, timingSafeEqual } from 'node:crypto';

export function nowInSeconds(): number {
  return Math.floor(Date.now() / 1000);
}

export function sameSignature(one: string, other: string): boolean {
  const [first, second] = [Buffer.from(one), Buffer.from(other)];
  return first.length === second.length && timingSafeEqual(first, second);
}

/** Proof that this site allowed `claim` until `expires`, in Unix seconds. */
export function issuePass(secret: string, claim: string, expires: number): string {
  const signature = createHmac('sha256', secret).update(`${expires} ${claim}`).digest('base64url');
  return `${expires}.${signature}`;
}

export function isValidPass(secret: string, claim: string, pass: string): boolean {
  const expires = Number.parseInt(pass, 10);
  return expires > nowInSeconds() && sameSignature(pass, issuePass(secret, claim, expires));
}
