import { hash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { OperatorError, packagePath } from '../runtime/installation';
import { provideCollation } from './collation';
import { postgresError, takeTurn, type Database } from './connection';

export const MIGRATIONS_FOLDER = packagePath('migrations');

type Applied = { name: string; checksum: string };
type Migration = Readonly<Applied & { script: string }>;

export async function migrationNames(folder: string = MIGRATIONS_FOLDER): Promise<string[]> {
  return (await readdir(folder)).filter((name) => name.endsWith('.sql')).sort();
}

/** This version's migrations, in order. */
export async function knownMigrations(folder: string = MIGRATIONS_FOLDER): Promise<Migration[]> {
  const read = async (name: string): Promise<Migration> => {
    const script = await readFile(join(folder, name), 'utf8');
    return { name, script, checksum: hash('sha256', script) };
  };
  return Promise.all((await migrationNames(folder)).map(read));
}

export async function appliedMigrations(db: Database): Promise<Applied[]> {
  return (await db.execute<Applied>(sql`select name, checksum from migration order by name`)).rows;
}

async function apply(db: Database, { name, script, checksum }: Migration): Promise<void> {
  try {
    await db.execute(sql.raw(script));
  } catch (error) {
    const cause = postgresError(error)?.message ?? String(error);
    throw new OperatorError(`Migration ${name} failed, and nothing was changed: ${cause}`);
  }
  await db.execute(sql`insert into migration (name, checksum) values (${name}, ${checksum})`);
}

async function applyMissing(db: Database, migrations: readonly Migration[]): Promise<void> {
  await db.transaction(async (transaction) => {
    await takeTurn(transaction, 'migrate');
    await transaction.execute(sql`
      create table if not exists migration (
        name text primary key,
        checksum text not null,
        applied_at timestamptz not null default now()
      )`);
    const rows = await appliedMigrations(transaction);
    const unknown = rows.find(({ name }) => !migrations.some((each) => each.name === name));
    if (unknown) {
      throw new OperatorError(
        `The database has migration ${unknown.name}, which this version lacks. Run the version that wrote it, or a later one.`,
      );
    }
    await provideCollation(transaction);
    for (const migration of migrations) {
      const { name, checksum } = migration;
      const applied = rows.find((row) => row.name === name);
      if (!applied) {
        await apply(transaction, migration);
      } else if (applied.checksum !== checksum) {
        throw new OperatorError(
          `Migration ${name} was edited after it was applied. Restore it, and make the change in a new migration.`,
        );
      }
    }
  });
}

/** Applies the missing migrations, all or none. Servers that start together take turns. */
export async function migrate(db: Database, folder: string = MIGRATIONS_FOLDER): Promise<void> {
  await applyMissing(db, await knownMigrations(folder));
}

/** Gives an empty database the tables of the version that had `count` migrations. */
export async function migrateUpTo(db: Database, count: number): Promise<void> {
  await applyMissing(db, (await knownMigrations()).slice(0, count));
}
