import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { sha256 } from '../digest';
import { OperatorError } from '../operatorError';
import { packagePath } from '../packageRoot';
import { databaseErrorOf, takeTurn, type Database } from './connection';

export const MIGRATIONS_FOLDER = packagePath('migrations');

type Applied = { name: string; checksum: string };

export async function migrationNames(folder: string = MIGRATIONS_FOLDER): Promise<string[]> {
  return (await readdir(folder)).filter((name) => name.endsWith('.sql')).sort();
}

async function apply(db: Database, name: string, script: string): Promise<void> {
  try {
    await db.execute(sql.raw(script));
  } catch (error) {
    const cause = databaseErrorOf(error)?.message ?? String(error);
    throw new OperatorError(`Migration ${name} failed, and nothing was changed: ${cause}`);
  }
  await db.execute(sql`insert into migration (name, checksum) values (${name}, ${sha256(script)})`);
}

/** Applies the missing migrations, all or none. Servers that start together take turns. */
export async function migrate(db: Database, folder: string = MIGRATIONS_FOLDER): Promise<void> {
  const names = await migrationNames(folder);
  await db.transaction(async (transaction) => {
    await takeTurn(transaction, 'migrate');
    await transaction.execute(sql`
      create table if not exists migration (
        name text primary key,
        checksum text not null,
        applied_at timestamptz not null default now()
      )`);
    const { rows } = await transaction.execute<Applied>(sql`select name, checksum from migration`);
    const unknown = rows.find(({ name }) => !names.includes(name));
    if (unknown) {
      throw new OperatorError(
        `The database has migration ${unknown.name}, which this version lacks. Run the version that wrote it, or a later one.`,
      );
    }
    for (const name of names) {
      const script = await readFile(join(folder, name), 'utf8');
      const applied = rows.find((row) => row.name === name);
      if (!applied) {
        await apply(transaction, name, script);
      } else if (applied.checksum !== sha256(script)) {
        throw new OperatorError(
          `Migration ${name} was edited after it was applied. Restore it, and make the change in a new migration.`,
        );
      }
    }
  });
}
