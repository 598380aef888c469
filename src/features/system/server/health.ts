import { hostname } from 'node:os';
import { and, count, eq, sql } from 'drizzle-orm';
import type { Label } from '../../../config/label';
import { Role } from '../../../config/roles';
import type { Database } from '../../../engine/server/database/connection';
import { upload } from '../../../engine/server/database/systemTables';
import { tableOf } from '../../../engine/server/database/tables';
import { tryStorage } from '../../../engine/server/files/checks';
import type { FileService } from '../../../engine/server/files/service';
import type { Context } from '../../../engine/server/gateway';
import { version } from '../../../engine/server/packageRoot';
import { admin } from '../../../resources/admin';
import { accountColumn } from '../../accounts/server';
import { notify } from '../../notices/server';
import { SYSTEM_PAGE, type SystemStatus } from '../calls';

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

/** Gives each enabled super admin a notice that leads to the system page. */
export async function notifySuperAdmins(
  context: Context,
  title: Label,
  body: Label,
): Promise<void> {
  const accounts = await context.db
    .select({ id: accountColumn('id') })
    .from(tableOf(admin))
    .where(and(eq(accountColumn('role'), Role.superAdmin), eq(accountColumn('enabled'), true)));
  const ids = accounts.map(({ id }) => Number(id));
  await notify(context, ids, { title, body, link: SYSTEM_PAGE });
}
