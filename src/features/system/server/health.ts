import { hostname } from 'node:os';
import { count, sql } from 'drizzle-orm';
import type { SystemStatus } from '../../../engine/core/wire/system';
import type { Database } from '../../../engine/server/database/connection';
import { upload } from '../../../engine/server/database/systemTables';
import { tryStorage } from '../../../engine/server/files/checks';
import type { FileService } from '../../../engine/server/files/service';
import { version } from '../../../engine/server/packageRoot';

export function serverHealth(): SystemStatus['server'] {
  const uptimeSeconds = Math.round(process.uptime());
  return { host: hostname(), version, uptimeSeconds, memory: process.memoryUsage.rss() };
}

export async function databaseHealth(
  db: Database,
): Promise<Omit<SystemStatus['database'], 'kind'>> {
  const began = performance.now();
  await db.execute(sql`select 1`);
  const latencyMs = Number((performance.now() - began).toFixed(1));
  const { rows } = await db.execute<{ version: string; size: string }>(sql`
    select split_part(current_setting('server_version'), ' ', 1) as version,
      pg_database_size(current_database()) as size`);
  return { version: String(rows[0]?.version), size: Number(rows[0]?.size), latencyMs };
}

export async function storageHealth(
  db: Database,
  files: FileService,
): Promise<SystemStatus['storage']> {
  const [held] = await db
    .select({ files: count(), size: sql`coalesce(sum(${upload.size}), 0)`.mapWith(Number) })
    .from(upload);
  const error = await tryStorage(files).then(
    () => null,
    ({ message }: Error) => message,
  );
  return { kind: files.storage.kind, files: 0, size: 0, ...held, error };
}
