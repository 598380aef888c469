// Reads a backup from end to end, touching nothing, and says what is wrong with it.
import { text } from 'node:stream/consumers';
import { MB } from '@/config';
import { knownMigrations } from '../database/migrate';
import { OperatorError } from '../runtime/installation';
import {
  END,
  endSchema,
  entryRank,
  FORMAT_VERSION,
  hashContent,
  hashOfFile,
  labelSchema,
  MANIFEST,
  manifestSchema,
  readArchive,
  type BackupManifest,
  type Entry,
} from './archive';
import { Fault } from './encryption';

const MAX_MANIFEST_BYTES = 10 * MB;

const FOREIGN = 'is not a backup of oral-health-admin, or its start is damaged';
const LATER = 'was written by a later version. Restore it with that version, or a later one';
const REPACKED = `was unpacked and packed again in another form. Give the original, or pack it inside its folder with "tar czf NEW.tar.gz ${MANIFEST} tables files ${END}"`;

/** Whether it is a backup's entry, in whatever folder. macOS adds a `._` twin to each. */
function looksLikeOurs(name: string): boolean {
  const folders = name.replaceAll('._', '').split('/');
  return folders.some((_, depth) => entryRank(folders.slice(depth).join('/')) >= 0);
}

async function manifestIn({ name, size, content }: Entry): Promise<BackupManifest> {
  if (name !== MANIFEST || size > MAX_MANIFEST_BYTES) {
    throw new Fault(name !== MANIFEST && looksLikeOurs(name) ? REPACKED : FOREIGN);
  }
  const given: unknown = JSON.parse(await text(content));
  if (labelSchema.parse(given).version > FORMAT_VERSION) {
    throw new Fault(LATER);
  }
  return manifestSchema.parse(given);
}

async function checkMigrations({ migrations }: BackupManifest): Promise<void> {
  const known = await knownMigrations();
  for (const [index, { name, checksum }] of migrations.entries()) {
    if (!known[index]) {
      throw new Fault(`has migration ${name}, so it ${LATER}`);
    }
    if (known[index].checksum !== checksum) {
      throw new Fault(`has a migration ${name} that differs from this version's`);
    }
  }
}

async function checkEntries(entries: AsyncIterable<Entry>): Promise<void> {
  let count = 0;
  let stage = 0;
  let isWhole = false;
  for await (const { name, content } of entries) {
    count++;
    // A file that came before its table would be taken for one that no upload names.
    if (entryRank(name) < stage) {
      throw new Fault(REPACKED);
    }
    stage = entryRank(name);
    if (name === END) {
      isWhole = endSchema.parse(JSON.parse(await text(content))).entries === count;
    } else if (![await hashContent(content), undefined].includes(hashOfFile(name))) {
      throw new Fault(`is damaged: ${name} does not match its checksum`);
    }
  }
  if (!isWhole) {
    throw new Fault('is damaged: some of its parts are missing');
  }
}

function describeFault(error: unknown, hasManifest: boolean): string {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (error instanceof Fault) {
    return message;
  }
  if (syscall) {
    return `cannot be read: ${message}`;
  }
  if (code === 'Z_BUF_ERROR' || (hasManifest && message === 'Unexpected end of data')) {
    return 'is cut short. Copy it again';
  }
  return hasManifest ? `is damaged: ${message}` : FOREIGN;
}

export async function verifyBackup(
  file: string,
  keys?: readonly string[],
): Promise<BackupManifest> {
  const entries = readArchive(file, keys);
  let manifest: BackupManifest | undefined;
  try {
    const first = await entries.next();
    if (first.done) {
      throw new Fault(FOREIGN);
    }
    manifest = await manifestIn(first.value);
    await checkMigrations(manifest);
    await checkEntries(entries);
    return manifest;
  } catch (error) {
    throw new OperatorError(
      `${file} ${describeFault(error, Boolean(manifest))}. Nothing was changed.`,
    );
  } finally {
    await entries.return(undefined);
  }
}
