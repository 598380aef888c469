// Reads every table as it was at one moment, a few blocks at a time, while saves go on. PostgreSQL
// keeps that moment in a transaction. On the embedded database a transaction would hold the only
// connection, so there a trigger sets aside each row of that moment as it is changed or deleted.
import { sql, type SQL } from 'drizzle-orm';
import { hasOneConnection, type Database } from '../database';
import { withTablesToItself } from '../database/embedded/turns';
import { listOfNames, tablesIn } from './tables';

/** Of 8 kB each. So few take some milliseconds to read, which is all that another call waits. */
const BLOCKS_IN_READ = 16;
const ROWS_IN_PART = 1000;

interface Extent {
  readonly name: string;
  readonly blocks: number;
  /** Changes when the table is truncated or rewritten, which moves its rows. */
  readonly file: string;
}

/** Each part is a JSON array of rows. Each value is PostgreSQL's text for it, which loads back exactly. */
type ReadParts = (table: string, columns: readonly string[]) => AsyncGenerator<string>;

export interface SnapshotUse<Head> {
  /** Runs at the snapshot's moment, and must be quick. */
  readonly begin: (transaction: Database) => Promise<Head>;
  readonly read: (head: Head, parts: ReadParts) => Promise<void>;
  readonly onRead?: (blocks: number, total: number) => void;
}

async function extentsIn(db: Database): Promise<Extent[]> {
  const { rows } = await db.execute<Pick<Extent, keyof Extent>>(sql`
    select relname as name, pg_relation_filenode(oid)::text as file,
      (pg_relation_size(oid) / current_setting('block_size')::integer)::integer as blocks
    from pg_class where relnamespace = 'public'::regnamespace and relkind = 'r'`);
  return rows;
}

/** The snapshot's rows that lie, or lay, at the places in a table that meet the condition. */
type RowsAt = (table: Extent, isWanted: (place: SQL) => SQL) => SQL;

function partReader(
  db: Database,
  extents: readonly Extent[],
  rowsAt: RowsAt,
  onRead: SnapshotUse<unknown>['onRead'],
): ReadParts {
  const total = extents.reduce((sum, { blocks }) => sum + blocks, 0);
  let done = 0;
  return async function* (name, columns) {
    const table = extents.find((one) => one.name === name) as Extent;
    const texts = columns.map((column) => sql`${sql.identifier(column)}::text`);
    const lines: string[] = [];
    for (let first = 0; first < table.blocks; first += BLOCKS_IN_READ) {
      const end = Math.min(first + BLOCKS_IN_READ, table.blocks);
      const [from, to] = [first, end].map((block) => sql.raw(`'(${block},0)'::tid`));
      const { rows } = await db.execute<{ line: string }>(sql`
        select to_json(array[${sql.join(texts, sql`, `)}])::text as line
        from (${rowsAt(table, (place) => sql`${place} >= ${from} and ${place} < ${to}`)}) as found`);
      lines.push(...rows.map(({ line }) => line));
      onRead?.((done += end - first), total);
      while (lines.length >= (end === table.blocks ? 1 : ROWS_IN_PART)) {
        yield `[\n${lines.splice(0, ROWS_IN_PART).join(',\n')}\n]\n`;
      }
    }
  };
}

const present: RowsAt = ({ name }, isWanted) =>
  sql`select * from only ${sql.identifier(name)} where ${isWanted(sql`ctid`)}`;

async function inOneTransaction<Head>(database: Database, use: SnapshotUse<Head>): Promise<void> {
  const names = (await tablesIn(database)).keys();
  const settings = { isolationLevel: 'repeatable read', accessMode: 'read only' } as const;
  await database.transaction(async (db) => {
    // Locked before the snapshot begins, since a migration or a `truncate` would show through it.
    await db.execute(sql`lock table ${listOfNames(names)} in access share mode`);
    const head = await use.begin(db);
    await use.read(head, partReader(db, await extentsIn(db), present, use.onRead));
  }, settings);
}

/**
 * The id of the snapshot's transaction. It is a setting of the session, so the triggers that a
 * killed backup leaves do nothing. Recovery empties their table, since that is unlogged.
 */
const MOMENT = `nullif(current_setting('snapshot.moment', true), '')::xid`;

const CLEAR = `reset snapshot.moment; drop schema if exists snapshot cascade`;

const SET_ASIDE = `
  ${CLEAR};
  create schema snapshot;
  create unlogged table snapshot.former (owner name, place tid, content text);
  create index on snapshot.former (owner, place);
  create function snapshot.set_aside() returns trigger language plpgsql as $$ begin
    insert into snapshot.former values (tg_table_name, old.ctid, old::text);
    return null;
  end $$;
  select set_config('snapshot.moment', pg_current_xact_id()::xid::text, false)`;

const isOlder = (xmin: string): SQL => sql.raw(`age(${xmin}) > age(${MOMENT})`);

const presentOrSetAside: RowsAt = (table, isWanted) => sql`
  ${present(table, isWanted)} and ${isOlder('xmin')}
  union all
  select former.* from snapshot.former as kept,
    unnest(array[kept.content::${sql.identifier('public')}.${sql.identifier(table.name)}]) as former
  where kept.owner = ${table.name} and ${isWanted(sql`kept.place`)}`;

async function settingAside<Head>(db: Database, use: SnapshotUse<Head>): Promise<void> {
  const [head, extents] = await db.transaction(async (transaction) => {
    const tables = await extentsIn(transaction);
    const triggers = tables.map(
      ({ name }) => sql`
        create trigger snapshot after update or delete on ${sql.identifier(name)} for each row
        when (${isOlder('old.xmin')}) execute function snapshot.set_aside()`,
    );
    await transaction.execute(sql.join([sql.raw(SET_ASIDE), ...triggers], sql`;`));
    return [await use.begin(transaction), tables] as const;
  });
  try {
    await use.read(head, partReader(db, extents, presentOrSetAside, use.onRead));
    const { rows } = await db.execute(sql.raw(`select where ${MOMENT} is not null`));
    const files = new Set((await extentsIn(db)).map(({ file }) => file));
    if (rows.length === 0 || extents.some(({ file }) => !files.has(file))) {
      throw new Error('The database was restarted, or a table rewritten, while it was being read.');
    }
  } finally {
    // If this fails the database has stopped, and the next snapshot clears up.
    await db.execute(sql.raw(CLEAR)).catch(() => {});
  }
}

export function inSnapshot<Head>(db: Database, use: SnapshotUse<Head>): Promise<void> {
  return hasOneConnection(db)
    ? withTablesToItself(() => settingAside(db, use))
    : inOneTransaction(db, use);
}
