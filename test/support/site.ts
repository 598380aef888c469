// A server inside the test's own process, on the database that the test project names.
import { sql } from 'drizzle-orm';
import { afterAll } from 'vitest';
import { startServer } from '../../src/server/start';
import { Client } from './client';
import { newLocation, onPostgres } from './location';

export { newLocation, onPostgres };

/** Starts the demo for the rest of the test file. */
export async function startSite(options = {}) {
  const location = await newLocation();
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    demo: true,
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
    data: location.options.data,
    query,
    anonymous: (host) => Client.at(url, host),
    signIn: (phone, settings) => Client.signIn(url, phone, settings),
    /** Equal before and after exactly when no record has changed. */
    async contents() {
      const tables = await query(
        "select tablename from pg_tables where schemaname = 'public' and tablename not in ('session', 'attempt') order by 1",
      );
      const digests = tables.map(
        ({ tablename }) =>
          `(select md5(string_agg(t::text, '' order by t::text)) from "${tablename}" t) as "${tablename}"`,
      );
      return (await query(`select ${digests.join(', ')}`))[0];
    },
  };
}
