// Keeps the regions in memory equal to the database's, on every server. Each change of them sets a
// new stamp, and a server that reads a stamp which it has not loaded loads them again.
import { randomUUID } from 'node:crypto';
import { sql, type SQL } from 'drizzle-orm';
import { setRegions, type Region } from '@/config/regions';
import type { Database } from './connection';
import { setting } from './systemTables';

export type RegionReader = (db: Database) => Promise<Region[]>;

let readRegions: RegionReader | undefined;
let loadedStamp: string | undefined;

export function readRegionsWith(reader: RegionReader | undefined): void {
  readRegions = reader;
}

const STAMP = sql`select value from ${setting} where name = 'regions'`;

/** A column for a query that every call runs anyway, so that the check costs no round trip. */
export const REGIONS_STAMP: SQL<string | null> = sql`(${STAMP})`;

export async function followRegions(db: Database, stamp: string | null | undefined): Promise<void> {
  if (readRegions && stamp && stamp !== loadedStamp) {
    setRegions(await readRegions(db));
    loadedStamp = stamp;
  }
}

/** In a transaction, no region changes until it ends. So no write stores a code as it is merged away. */
export async function holdRegions(db: Database): Promise<void> {
  const { rows } = await db.execute<{ value: string }>(sql`${STAMP} for share`);
  await followRegions(db, rows[0]?.value);
}

/** Call it before a change of the regions. It waits for the transactions that hold them. */
export async function restampRegions(transaction: Database): Promise<void> {
  const value = randomUUID();
  await transaction
    .insert(setting)
    .values({ name: 'regions', value })
    .onConflictDoUpdate({ target: setting.name, set: { value } });
}
