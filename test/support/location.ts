import { randomBytes } from 'node:crypto';
import { copyOfDemo, prepareDemoFolder, removeFolder, scratchFolder } from './demoFolder';
import { addressOf, administer, prepareDemoDatabase, TEMPLATE } from './postgres';

/** Tests use PostgreSQL where there is one, except the server suite's run on the embedded database. */
export const onPostgres =
  Boolean(process.env.TEST_DATABASE_URL) && process.env.TEST_DATABASE !== 'embedded';

/** The global set-up of the browser tests. */
export default onPostgres ? prepareDemoDatabase : prepareDemoFolder;

/** Where a test's data lives, as options and as flags. Unless `empty`, it holds the demo. */
export async function newLocation({ empty = false } = {}) {
  const data = onPostgres || empty ? scratchFolder() : copyOfDemo();
  if (!onPostgres) {
    return { options: { data }, flags: ['--data', data], remove: async () => removeFolder(data) };
  }
  const name = `test_${randomBytes(6).toString('hex')}`;
  await administer(`create database ${name} ${empty ? '' : `template ${TEMPLATE}`}`);
  const url = addressOf(name);
  return {
    options: { data, databaseUrl: url },
    flags: ['--data', data, '--database-url', url],
    async remove() {
      removeFolder(data);
      await administer(`drop database ${name} with (force)`);
    },
  };
}
