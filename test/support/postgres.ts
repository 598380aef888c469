// Filling the demo takes seconds, so tests on PostgreSQL copy a database that holds it already.
import { createHash } from 'node:crypto';
import pg from 'pg';
import { ROOT, serve } from './command';
import { fingerprint, removeFolder, scratchFolder } from './demoFolder';

/** One for each checkout, since several may share a server. */
export const TEMPLATE = `oral_health_demo_${createHash('sha256').update(ROOT).digest('hex').slice(0, 8)}`;

export async function administer(statement) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  try {
    return (await client.query(statement)).rows;
  } finally {
    await client.end();
  }
}

export function addressOf(database) {
  const url = new URL(process.env.TEST_DATABASE_URL);
  url.pathname = database;
  return url.href;
}

/** Makes and fills the database, unless an earlier run left it with the same stamp. */
export async function ensureDatabase(name, stamp, fill) {
  const [found] = await administer(
    `select shobj_description(oid, 'pg_database') as stamp from pg_database where datname = '${name}'`,
  );
  if (found?.stamp !== stamp) {
    await administer(`drop database if exists ${name} with (force)`);
    await administer(`create database ${name}`);
    await fill();
    await administer(`comment on database ${name} is '${stamp}'`);
  }
}

export function prepareDemoDatabase() {
  return ensureDatabase(TEMPLATE, fingerprint(), async () => {
    const data = scratchFolder();
    await (await serve(['--demo', '--data', data, '--database-url', addressOf(TEMPLATE)])).stop();
    removeFolder(data);
  });
}
