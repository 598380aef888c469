// The private links that this phone was given, so that the class's code leads back to them.
import { readStored, writeStored } from '@/engine/web/browser/storage';
import { CONSENT_PAGES, type Claim } from '../calls';

export interface Remembered extends Pick<Claim, 'name' | 'guardianName'> {
  /** The class's token. */
  readonly code: string;
  readonly token: string;
}

declare module '@/engine/web/browser/storage' {
  interface Stored {
    receipts: readonly Remembered[];
  }
}

export function receiptPath(token: string): string {
  return CONSENT_PAGES.receipt.replace(':token', token);
}

export function rememberedReceipts(): readonly Remembered[] {
  return readStored('receipts') ?? [];
}

/** With no `receipt`, it only forgets the token. */
export function rememberReceipt(token: string, receipt?: Remembered): void {
  const others = rememberedReceipts().filter((one) => one.token !== token);
  try {
    writeStored('receipts', receipt ? [...others, receipt] : others);
  } catch {
    // A browser that stores nothing still has the link in its address bar.
  }
}
