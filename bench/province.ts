// A server on a PostgreSQL database of 1,000,000 cases. Seeding takes minutes, so the database stays
// for the next run, until the migrations change.
import assert from 'node:assert/strict';
import pg from 'pg';
import { runCommand, serve } from '../test/support/command';
import { digestOf, removeFolder, scratchFolder } from '../test/support/demoFolder';
import { addressOf, ensureDatabase } from '../test/support/postgres';

const NAME = 'oral_health_bench';
const CASES = 1_000_000;

export async function withProvince(work) {
  const data = scratchFolder();
  const flags = ['--data', data, '--database-url', addressOf(NAME)];
  await ensureDatabase(NAME, digestOf(['migrations']), async () => {
    console.log(`Seeding ${CASES} cases into the database ${NAME}`);
    const { status, output } = await runCommand(['seed', '--exams', String(CASES), ...flags]);
    assert.equal(status, 0, output);
  });
  const server = await serve(flags);
  const database = new pg.Pool({ connectionString: addressOf(NAME) });
  try {
    await work({ url: server.url, database });
  } finally {
    await database.end();
    await server.stop();
    removeFolder(data);
  }
}
