import { DrizzleQueryError, sql } from 'drizzle-orm';
import { drizzle, NodePgSession, type NodePgQueryResultHKT } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgDatabase } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { OperatorError, version } from '../runtime/installation';
import { startEmbedded } from './embedded/start';
import { postgresPoolConfig } from './postgres';

/** The database, or a transaction on it. */
export type Database = PgDatabase<NodePgQueryResultHKT>;

export interface Connection {
  readonly db: Database;
  readonly close: () => Promise<void>;
}

export interface DatabaseLocation {
  /** The site's folder. The embedded database lives in it. */
  readonly data: string;
  readonly databaseUrl?: string;
}

/** A call that waits this long for a connection fails, where it would otherwise hang. */
const CONNECTION_WAIT_MS = 30_000;

/** Every connection shares this lock, which is how a restore knows whether it is alone. */
const SITE_LOCK = "hashtext('site')";
/** Taken first, so a connection that has the site's lock without this one is another version's. */
const VERSION_LOCK = `hashtext('version ${version}')`;
const SHARE_LOCKS = [VERSION_LOCK, SITE_LOCK]
  .map((lock) => `select pg_advisory_lock_shared(${lock});`)
  .join(' ');

/** What the code relies on, whatever the defaults of the server, the database or the role. */
const SESSION_SETTINGS = [
  // How values are written and read as text.
  "client_encoding = 'UTF8'",
  "datestyle = 'ISO, YMD'",
  "intervalstyle = 'postgres'",
  "timezone = 'UTC'",
  'extra_float_digits = 1',
  "bytea_output = 'hex'",
  'standard_conforming_strings = on',
  'array_nulls = on',
  // A statement after a lock must see what the lock's last holder committed.
  "default_transaction_isolation = 'read committed'",
  // Compiling a wide query takes seconds, longer than any of ours runs.
  'jit = off',
];

/** With these, PostgreSQL frees within a minute the locks of a server that has vanished. */
const KEEPALIVE = [
  'tcp_keepalives_idle = 30',
  'tcp_keepalives_interval = 10',
  'tcp_keepalives_count = 3',
];

/** Drizzle's own transactions never give back a connection that is lost at `begin`. */
function databaseOn(pool: pg.Pool): Database {
  const db: Database = drizzle(pool);
  const dialect = new PgDialect();
  db.transaction = async (work, config) => {
    const client = await pool.connect().catch((error: Error) => {
      throw new DrizzleQueryError('begin', [], error);
    });
    return new NodePgSession<Record<string, never>, Record<string, never>>(
      client,
      dialect,
      undefined,
    )
      .transaction(work, config)
      .finally(() => client.release());
  };
  return db;
}

/** Opens PostgreSQL if there is an address for it, and the embedded database if not. */
export async function connect({ data, databaseUrl }: DatabaseLocation): Promise<Connection> {
  const embedded = databaseUrl === undefined ? await startEmbedded(data) : undefined;
  const settings = [...SESSION_SETTINGS, ...(embedded ? [] : KEEPALIVE)]
    .map((setting) => `set ${setting};`)
    .join(' ');
  const pool = new pg.Pool({
    connectionTimeoutMillis: CONNECTION_WAIT_MS,
    // An idle server keeps its share of the site's lock.
    min: 1,
    // The embedded database's one session outlives a connection, and its prepared statements too.
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, whatever its type says.
    onConnect: (client) => client.query(`${settings} deallocate all; ${SHARE_LOCKS}`),
    ...(embedded?.poolConfig ?? postgresPoolConfig(databaseUrl as string)),
  });
  // A lost connection fails its query and leaves the pool. With no listener, the process would end.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  const close = async (): Promise<void> => {
    await pool.end();
    await embedded?.stop();
  };
  try {
    const { rows } = await pool.query<{ server_encoding: string }>('show server_encoding');
    const encoding = rows[0]?.server_encoding;
    if (encoding !== 'UTF8') {
      throw new Error(
        `its encoding is ${encoding}, and names need UTF8. Make one with "createdb --encoding=UTF8 --template=template0 --locale=C NAME", and move any data into it with pg_dump.`,
      );
    }
  } catch (error) {
    await close();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`Cannot connect to the database: ${message || code}`);
  }
  return { db: databaseOn(pool), close };
}

/** Whether a transaction on this database makes every other call wait, as on the embedded one. */
export function hasOneConnection(db: Database): boolean {
  return (db as { readonly $client?: pg.Pool }).$client?.options.max === 1;
}

/** Makes other transactions that ask for the same name wait until this one ends. */
export async function takeTurn(transaction: Database, ...names: readonly string[]): Promise<void> {
  await transaction.execute(
    sql`select pg_advisory_xact_lock(hashtext(name)) from unnest(${sql.param(names.toSorted())}::text[]) as name`,
  );
}

/** False if a server or command is connected. If true, none can connect until the transaction ends. */
export async function keepOthersOut(transaction: Database): Promise<boolean> {
  const { rows } = await transaction.execute<{ alone: boolean }>(
    sql.raw(`select pg_try_advisory_xact_lock(${SITE_LOCK}) as alone`),
  );
  return rows[0]?.alone === true;
}

/** A server of an earlier version would go on writing, by its own rules, to the migrated tables. */
export async function refuseOtherVersions(db: Database): Promise<void> {
  const { rows } = await db.execute<{ pid: number }>(
    sql.raw(`
      select pid from pg_locks where locktype = 'advisory'
        and database = (select oid from pg_database where datname = current_database())
      group by pid
      having bool_or(objid = ${SITE_LOCK}::oid) and not bool_or(objid = ${VERSION_LOCK}::oid)`),
  );
  if (rows.length > 0) {
    throw new OperatorError(
      `The site was not upgraded, because another version is using its database. Stop every server first. PostgreSQL's process ids: ${rows.map(({ pid }) => pid).join(', ')}`,
    );
  }
}

/** Drizzle's wrapper quotes the query's parameters, which must reach neither a log nor a user. */
export function withoutParameters(error: unknown): unknown {
  return error instanceof DrizzleQueryError ? error.cause : error;
}

export const DEADLOCK = '40P01';

export function postgresError(error: unknown): pg.DatabaseError | undefined {
  const cause = withoutParameters(error);
  return cause instanceof pg.DatabaseError ? cause : undefined;
}
