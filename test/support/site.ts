// A server inside the test's own process, on the database that the test project names.
import { sql } from 'drizzle-orm';
import { afterAll, onTestFinished } from 'vitest';
import { makeDue } from '../../src/engine/server/jobs';
import { startServer } from '../../src/server/start';
import { Client } from './client';
import { newLocation, onPostgres } from './location';

export { newLocation, onPostgres };

/** A location that goes when the running test ends. */
export async function locationForTest(settings) {
  const location = await newLocation(settings);
  onTestFinished(() => location.remove());
  return location;
}

/** Starts the demo for the rest of the test file. */
export async function startSite(options = {}) {
  const location = await newLocation();
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    demo: true,
    // A job in the background would change rows under a test. `runJob` runs one at a known moment.
    jobs: false,
    logLevel: 'warn',
    ...location.options,
    ...options,
  });
  afterAll(async () => {
    await server.stop();
    await location.remove();
  });
  const url = `http://127.0.0.1:${server.port}`;
  const query = async (statement) => (await server.db.execute(sql.raw(statement))).rows;
  return {
    url,
    db: server.db,
    keeper: server.keeper,
    data: location.options.data,
    query,
    anonymous: (host) => Client.at(url, host),
    signIn: (phone, settings) => Client.signIn(url, phone, settings),
    /** Runs the named job to its end, as its schedule would, and throws if it fails. */
    async runJob(name) {
      await query("update job set next_at = now() + interval '1 day', outcome = null");
      await makeDue(server.db, name);
      await server.runner.runDue();
      const [ran] = await query(`select outcome, error from job where name = '${name}'`);
      if (ran?.outcome !== 'succeeded') {
        throw new Error(`The job ${name} did not succeed: ${JSON.stringify(ran)}`);
      }
    },
    /** Equal before and after exactly when no record has changed. */
    async contents() {
      const tables = await query(
        "select tablename from pg_tables where schemaname = 'public' and tablename not in ('session', 'attempt', 'login') order by 1",
      );
      const digests = tables.map(
        ({ tablename }) =>
          `(select md5(string_agg(t::text, '' order by t::text)) from "${tablename}" t) as "${tablename}"`,
      );
      return (await query(`select ${digests.join(', ')}`))[0];
    },
  };
}
