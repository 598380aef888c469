import { openDB, type IDBPDatabase } from 'idb';
import { say } from '../i18n/say';
import { readStored, writeStored } from './storage';

export interface TableDefinition {
  /** The field that identifies a record. */
  readonly key: string;
  /** A field to find records by. */
  readonly index?: string;
}

/** Each table's name, with the type of its records. */
type Records = Record<string, object>;

export interface LocalDatabase<Tables extends Records> {
  /** Adds the record, or replaces the one with its key. */
  put<Name extends keyof Tables & string>(table: Name, record: Tables[Name]): Promise<unknown>;
  get<Name extends keyof Tables & string>(
    table: Name,
    key: IDBValidKey,
  ): Promise<Tables[Name] | undefined>;
  /** Every record, or those whose indexed field has this value. */
  list<Name extends keyof Tables & string>(
    table: Name,
    indexed?: IDBValidKey,
  ): Promise<Tables[Name][]>;
  remove(table: keyof Tables & string, key: IDBValidKey): Promise<void>;
}

const INDEX = 'index';

const connections = new Map<string, IDBPDatabase>();

function connectionTo(name: string): IDBPDatabase {
  const connection = connections.get(name);
  if (!connection) {
    throw new Error(
      say([`数据库 ${name} 不存在或未打开`, `database ${name} does not exist or is not open`]),
    );
  }
  return connection;
}

function addTables(database: IDBPDatabase, tables: Record<string, TableDefinition>): void {
  for (const [name, { key, index }] of Object.entries(tables)) {
    if (!database.objectStoreNames.contains(name)) {
      const table = database.createObjectStore(name, { keyPath: key });
      if (index) {
        table.createIndex(INDEX, index);
      }
    }
  }
}

/**
 * Opens a database in the browser, which is deleted when the user signs out or changes. Raise
 * `version` to add tables to one that exists.
 */
export async function openLocalDatabase<Tables extends Records>(
  name: string,
  tables: Record<keyof Tables & string, TableDefinition>,
  version = 1,
): Promise<LocalDatabase<Tables>> {
  writeStored('databases', [...new Set([...(readStored('databases') ?? []), name])]);
  const connection = await openDB(name, version, {
    upgrade: (database) => addTables(database, tables),
    // An open connection would hold up the deletion or upgrade that someone else has asked for.
    blocking() {
      connection.close();
      connections.delete(name);
    },
  });
  connections.set(name, connection);
  return {
    put: async (table, record) => connectionTo(name).put(table, record),
    get: async <Name extends keyof Tables & string>(table: Name, key: IDBValidKey) =>
      (await connectionTo(name).get(table, key)) as Tables[Name] | undefined,
    list: async (table, indexed) =>
      indexed === undefined
        ? connectionTo(name).getAll(table)
        : connectionTo(name).getAllFromIndex(table, INDEX, indexed),
    remove: async (table, key) => connectionTo(name).delete(table, key),
  };
}

/** Empties every table. */
export async function clearLocalDatabase(name: string): Promise<void> {
  const connection = connectionTo(name);
  await Promise.all(Array.from(connection.objectStoreNames, (table) => connection.clear(table)));
}
