// Encrypts backups with age. The site knows only the public half of its recovery key.
import { createReadStream } from 'node:fs';
import { ReadableStream } from 'node:stream/web';
import { buffer } from 'node:stream/consumers';
import { Decrypter, Encrypter, identityToRecipient } from 'age-encryption';
import { OperatorError } from '../runtime/installation';

type Bytes = AsyncIterable<Uint8Array>;

/** Its message follows the name of the backup. */
export class Fault extends Error {}

const AGE_START = 'age-encryption.org/';
const MAX_KEY_FILE_BYTES = 100_000;

async function startOf(file: string, bytes: number): Promise<string> {
  return (await buffer(createReadStream(file, { end: bytes - 1 }))).toString('latin1');
}

export async function isEncrypted(file: string): Promise<boolean> {
  return (await startOf(file, AGE_START.length)) === AGE_START;
}

/** Not `Readable.toWeb`, which in Node 20 reads ahead without a useful limit. */
function webStream(source: Bytes): globalThis.ReadableStream<Uint8Array> {
  return ReadableStream.from(source) as globalThis.ReadableStream<Uint8Array>;
}

/** It takes one chunk at a time from a stream, so other work waits only milliseconds. */
export async function* encrypt(source: Bytes, publicKey: string): Bytes {
  const encrypter = new Encrypter();
  encrypter.addRecipient(publicKey);
  yield* (await encrypter.encrypt(webStream(source))) as unknown as Bytes;
}

/** Whether backups can be encrypted for it, and every release of `age` can open them. */
export async function isPublicKey(text: string): Promise<boolean> {
  try {
    const encrypter = new Encrypter();
    encrypter.addRecipient(text);
    await encrypter.encrypt('');
    return /^age1[\da-z]{58}$/.test(text);
  } catch {
    return false;
  }
}

/** A cut or changed file fails only where the fault is, after its earlier part has been given out. */
export async function* decrypt(source: Bytes, keys: readonly string[]): Bytes {
  if (keys.length === 0) {
    throw new Fault('is encrypted. Give the file with its recovery key: --key FILE');
  }
  const decrypter = new Decrypter();
  keys.forEach((key) => decrypter.addIdentity(key));
  try {
    yield* (await decrypter.decrypt(webStream(source))) as unknown as Bytes;
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException;
    if (syscall) {
      throw error;
    }
    throw new Fault(
      message.startsWith('no identity matched')
        ? 'was encrypted for another recovery key. Give the one that the site had when the backup was made'
        : 'is cut short or damaged. Copy it again',
    );
  }
}

/** The secret keys in a file, however an editor has saved it. No message may quote one. */
export async function readKeyFile(file: string): Promise<string[]> {
  if (/^AGE-SECRET-KEY-1\w{50}/i.test(file)) {
    throw new OperatorError('--key takes the name of a file that holds the key, not the key.');
  }
  const text = await startOf(file, MAX_KEY_FILE_BYTES).catch(({ message }: Error) => {
    throw new OperatorError(`The key file ${file} cannot be read: ${message}`);
  });
  // Windows may save it as UTF-16, and a key typed from paper may have spaces or small letters.
  const bare = text.replaceAll('\0', '').replace(/\s/g, '').toUpperCase();
  const keys = bare.match(/AGE-SECRET-KEY-1[\dA-Z]{0,58}/g);
  if (!keys) {
    throw new OperatorError(
      `${file} holds no recovery key, which is a line that starts with AGE-SECRET-KEY-1.`,
    );
  }
  await Promise.all(keys.map(async (key) => identityToRecipient(key))).catch(() => {
    throw new OperatorError(`The recovery key in ${file} is mistyped or incomplete.`);
  });
  return keys;
}
