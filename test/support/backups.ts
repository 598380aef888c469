// Ways to look into a site that no server has open, and to make spoilt backups.
import { createHash } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { generateX25519Identity, identityToRecipient } from 'age-encryption';
import { sql } from 'drizzle-orm';
import { readArchive, writeArchive } from '../../src/engine/server/backup/archive';
import { remember } from '../../src/engine/server/backup/state';
import { connect } from '../../src/engine/server/database/connection';

export const hashOf = (content) => createHash('sha256').update(content).digest('hex');

/** Of the names in a backup folder or a bucket, all but the ledger's. */
export const besidesLedger = (names) => [...names].filter((name) => !/^ledger\b/.test(name));

export async function inDatabase(options, work) {
  const { db, close } = await connect(options);
  return work(async (statement) => (await db.execute(sql.raw(statement))).rows, db).finally(close);
}

/** Gives the site a new recovery key, and writes its secret half to `file`. */
export async function giveRecoveryKey(db, file) {
  const secret = await generateX25519Identity();
  const publicKey = await identityToRecipient(secret);
  await remember(db, 'key', { publicKey, madeAt: new Date().toISOString() });
  writeFileSync(file, `# public key: ${publicKey}\n${secret}\n`);
  return secret;
}

/** A digest of each table that is the same on both databases, and each sequence's last number. */
export function digestsAt(options) {
  return inDatabase(options, async (query) => {
    await query("set timezone = 'UTC'");
    const tables = await query(
      "select tablename from pg_tables where schemaname = 'public' and tablename not in ('backup', 'migration')",
    );
    const digests = tables.map(
      ({ tablename }) =>
        `(select md5(string_agg(t::text, '' order by t::text collate "C")) from "${tablename}" t) as "${tablename}"`,
    );
    const sequences = await query(
      "select sequencename, last_value::text from pg_sequences where sequencename <> 'backup_id_seq'",
    );
    const [indexes] = await query(`select
      (select count(*)::int from pg_indexes where schemaname = 'public') as indexes,
      (select count(*)::int from pg_constraint where contype = 'f') as "references"`);
    return {
      ...(await query(`select ${digests.join(', ')}`))[0],
      ...Object.fromEntries(sequences.map(Object.values)),
      ...indexes,
    };
  });
}

/** The names of the contents in a site's folder. */
export function filesAt({ data }) {
  return readdirSync(join(data, 'files'), { recursive: true })
    .filter((name) => name.includes('/'))
    .map((name) => name.split('/')[1])
    .sort();
}

/** By name, in order. */
export async function entriesOf(file) {
  const entries = {};
  for await (const { name, content } of readArchive(file)) {
    entries[name] = await buffer(content);
  }
  return entries;
}

/** Writes a well-formed archive of any entries. */
export async function archiveOf(file, entries) {
  await writeArchive(file, async (add) => {
    for (const [name, value] of Object.entries(entries).filter(([, each]) => each)) {
      const content = Buffer.from(value);
      await add({ name, size: content.length, content: Readable.from(content) });
    }
  });
  return file;
}
