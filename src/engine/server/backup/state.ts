// What the site remembers about its backups: the recovery key, the bucket and the copies there.
import { basename } from 'node:path';
import { identityToRecipient } from 'age-encryption';
import { eq, sql, type SQL } from 'drizzle-orm';
import type { BackupBucket, RecoveryKey } from '../../core/wire';
import { backup, setting, type Database } from '../database';

const PREFIX = 'backups ';

export interface BucketSettings extends BackupBucket {
  readonly secretKey: string;
}

export interface Copy {
  readonly name: string;
  /** When it was finished, or last tried. */
  readonly at: string;
  readonly done?: boolean;
  /** Of an upload that was begun, whose parts the bucket may still hold. */
  readonly uploadId?: string;
  readonly error?: string;
}

type State = { key: RecoveryKey; bucket: BucketSettings } & Record<`copy ${string}`, Copy>;

function startingWith(start: string): SQL {
  return sql`starts_with(${setting.name}, ${PREFIX + start})`;
}

export async function recall<Name extends keyof State>(
  db: Database,
  name: Name,
): Promise<State[Name] | undefined> {
  const [row] = await db
    .select()
    .from(setting)
    .where(eq(setting.name, PREFIX + name));
  return row && (JSON.parse(row.value) as State[Name]);
}

/** With no value, it forgets. */
export async function remember<Name extends keyof State>(
  db: Database,
  name: Name,
  given: State[Name] | undefined,
): Promise<void> {
  const value = JSON.stringify(given);
  await (given
    ? db
        .insert(setting)
        .values({ name: PREFIX + name, value })
        .onConflictDoUpdate({ target: setting.name, set: { value } })
    : db.delete(setting).where(eq(setting.name, PREFIX + name)));
}

/** The latest first. */
export async function copiesIn(db: Database, { url }: BackupBucket): Promise<Copy[]> {
  const rows = await db
    .select()
    .from(setting)
    .where(startingWith(`copy ${url} `));
  return rows
    .map(({ value }) => JSON.parse(value) as Copy)
    .sort((one, other) => other.at.localeCompare(one.at));
}

/**
 * Call it before a restore, and what it gives afterwards. A replaced site's key and bucket stay,
 * since the backup's may have been given up for a reason.
 */
export async function carryBackupState(
  db: Database,
  keys: readonly string[] = [],
): Promise<() => Promise<void>> {
  const { rows } = await db.execute(sql`
    select from information_schema.columns
    where table_schema = 'public' and table_name = 'setting' and column_name in ('name', 'value')`);
  const former = rows.length === 2 ? await db.select().from(setting).where(startingWith('')) : [];
  return async () => {
    if (former.length > 0) {
      await db.delete(setting).where(startingWith(''));
      await db.insert(setting).values(former);
      return;
    }
    // A backup that was encrypted after it was made does not know its own key.
    if (keys[0] && !(await recall(db, 'key'))) {
      const publicKey = await identityToRecipient(keys[0]);
      await remember(db, 'key', { publicKey, madeAt: new Date().toISOString() });
    }
    // This may be a drill, whose backups must not push the real site's out of the bucket.
    const bucket = await recall(db, 'bucket');
    if (bucket) {
      await remember(db, 'bucket', { ...bucket, paused: true });
      // The backup itself was copied after it was made, and must expire there like the others.
      for (const run of await db.select().from(backup).where(eq(backup.outcome, 'running'))) {
        const copy = { name: basename(run.file), at: run.startedAt.toISOString() };
        await remember(db, `copy ${bucket.url} ${copy.name}`, run.scheduled ? copy : undefined);
      }
    }
  };
}
