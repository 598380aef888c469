// Compares the tables that the code declares with those that the migrations have built.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Kit from 'drizzle-kit/api';
import { censusTable, largeResources } from '../src/engine/server/database/census';
import { MIGRATIONS_FOLDER } from '../src/engine/server/database/migrate';
import * as systemTables from '../src/engine/server/database/systemTables';
import { resources, tableOf } from '../src/engine/server/database/tables';
import { features } from '../src/server/features';

// The package's ES module build calls `require` and fails.
const kit = createRequire(import.meta.url)('drizzle-kit/api') as typeof Kit;

/** The part of drizzle-kit's snapshot that is read here. */
export interface Schema {
  readonly tables: Record<string, { readonly columns: Record<string, unknown> }>;
}

export const SNAPSHOT_FILE = join(MIGRATIONS_FOLDER, 'snapshot.json');

function schemaOf(tables: Record<string, unknown>): Schema {
  // The ids are random, and would make every snapshot differ.
  const snapshot = { ...(kit.generateDrizzleJson(tables) as Schema), id: '', prevId: '' };
  return JSON.parse(JSON.stringify(snapshot)) as Schema;
}

export function declaredSchema(): Schema {
  const added = features.flatMap(({ tables = [] }) => tables);
  const generated = [
    ...new Set(resources.stored.map(tableOf)),
    ...largeResources().map(censusTable),
  ];
  const tables = [...generated, ...added].entries();
  return schemaOf({ ...Object.fromEntries(tables), ...systemTables });
}

export function migratedSchema(): Schema {
  return existsSync(SNAPSHOT_FILE)
    ? (JSON.parse(readFileSync(SNAPSHOT_FILE, 'utf8')) as Schema)
    : schemaOf({});
}

/** The tables and columns that `from` has and `to` lacks. */
export function lostNames(from: Schema, to: Schema): string[] {
  return Object.entries(from.tables).flatMap(([table, { columns }]) => {
    const kept = to.tables[table]?.columns;
    const lost = Object.keys(columns).filter((column) => !kept?.[column]);
    return kept ? lost.map((column) => `${table}.${column}`) : [table];
  });
}

export function statementsBetween(from: Schema, to: Schema): Promise<string[]> {
  return kit.generateMigration(from, to);
}

/** After the highest and not after the count, so that a migration runs last even if there is a gap. */
export function nextSerial(migrations: readonly string[]): string {
  const highest = Math.max(0, ...migrations.map((name) => parseInt(name) || 0));
  return String(highest + 1).padStart(4, '0');
}
