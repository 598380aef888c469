// Makes a key as `age-keygen` does. age's own library needs crypto.subtle, which plain HTTP lacks.
import { x25519 } from '@noble/curves/ed25519.js';
import { bech32 } from '@scure/base';

export interface NewKey {
  readonly secret: string;
  readonly publicKey: string;
  /** The text of a file that `age -i` and `restore --key` take. */
  readonly file: string;
}

export function newKey(site: string): NewKey {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const secret = bech32.encodeFromBytes('age-secret-key-', bytes).toUpperCase();
  const publicKey = bech32.encodeFromBytes('age', x25519.getPublicKey(bytes));
  const lines = [
    `# The recovery key of ${site}. Its backups open only with this file.`,
    `# created: ${new Date().toISOString()}`,
    `# public key: ${publicKey}`,
    secret,
  ];
  return { secret, publicKey, file: `${lines.join('\n')}\n` };
}
