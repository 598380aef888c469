// Downloads an encrypted backup: a call that asks for the password gives a short-lived address.
import { open } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { basename, join } from 'node:path';
import type { Readable } from 'node:stream';
import { eq } from 'drizzle-orm';
import { isId } from '@/engine/core/parse';
import type { BackupPlan, BackupRun } from '@/engine/core/wire';
import { isEncrypted } from '@/engine/server/backup/encryption';
import { isOurName } from '@/engine/server/backup/folder';
import { copiesIn, recall } from '@/engine/server/backup/state';
import { backup, type Database } from '@/engine/server/database';
import { issuePass, isValidPass, nowInSeconds } from '@/engine/server/files/addresses';
import { bucketClient } from '@/engine/server/files/bucket';
import { inTransaction } from '@/engine/server/gateway';
import type { Call, Endpoint, FormRoutes } from '@/engine/server/http/endpoint';
import { failWithStatus, noSuchFile } from '@/engine/server/http/fileRoutes';
import { parseTexts } from '@/engine/server/http/request';
import { Code, Refusal } from '@/engine/server/refusal';
import { SYSTEM_CALLS } from '../calls';
import { announce, demandOwnPassword, demandSuperAdmin } from './superAdmins';

const LIFE_SECONDS = 60;

type Opener = () => Promise<{ readonly content: Readable; readonly size?: number }>;

/** Undefined unless the backup is encrypted, and this server can reach it. */
export async function openerOf(
  db: Database,
  { folder }: BackupPlan,
  run: Pick<BackupRun, 'file'>,
): Promise<Opener | undefined> {
  const name = basename(run.file);
  const file = join(folder, name);
  if (isOurName(name) && (await isEncrypted(file).catch(() => false))) {
    return async () => {
      const handle = await open(file);
      return { size: (await handle.stat()).size, content: handle.createReadStream() };
    };
  }
  const bucket = await recall(db, 'bucket');
  return bucket && (await copiesIn(db, bucket)).some((copy) => copy.done && copy.name === name)
    ? async () => ({ content: await bucketClient(bucket).read(name) })
    : undefined;
}

function outOfReach(): Refusal {
  return new Refusal(Code.notFound, [
    '这份备份未加密、已删除，或在另一台服务器上。多台服务器须共用备份目录或设置存储桶才能下载',
    'This backup is not encrypted, is deleted, or is on another server. Several servers need a shared backup folder or a bucket for downloads',
  ]);
}

async function permitDownload(call: Call): Promise<{ url: string }> {
  demandSuperAdmin(call);
  const { db, files, installation } = call;
  const { id, ...rest } = call.body;
  const [run] = isId(id) ? await db.select().from(backup).where(eq(backup.id, id)) : [];
  if (!run || !(await openerOf(db, installation.plan, run))) {
    throw outOfReach();
  }
  await demandOwnPassword(call, parseTexts(rest, ['password']).password);
  const name = basename(run.file);
  await inTransaction(call, (context) =>
    announce(context, 'download', ['下载了备份', 'downloaded a backup'], name),
  );
  const pass = issuePass(files.secret, `backup ${name}`, nowInSeconds() + LIFE_SECONDS);
  return { url: `${SYSTEM_CALLS.download}/${name}?pass=${pass}` };
}

export const downloadEndpoint: Endpoint = {
  method: 'POST',
  path: SYSTEM_CALLS.download,
  handle: permitDownload,
};

export const downloadRoute: FormRoutes = (app, { db, files, installation }) => {
  // A download may last for hours, and would keep the server from stopping.
  const downloads = new Set<ServerResponse>();
  app.addHook('preClose', async () => downloads.forEach((download) => download.destroy()));
  app.get<{ Params: { name: string }; Querystring: { pass?: unknown } }>(
    `${SYSTEM_CALLS.download}/:name`,
    { compress: false, errorHandler: failWithStatus },
    async ({ params: { name }, query }, reply) => {
      if (!isValidPass(files.secret, `backup ${name}`, String(query.pass))) {
        throw noSuchFile();
      }
      const opener = await openerOf(db, installation.plan, { file: name });
      if (!opener) {
        throw outOfReach();
      }
      const { content, size } = await opener();
      downloads.add(reply.raw.once('close', () => downloads.delete(reply.raw)));
      return reply
        .headers({
          'Content-Type': 'application/octet-stream',
          'Content-Disposition': `attachment; filename="${name}"`,
          'Cache-Control': 'no-store',
          // Or nginx would first copy it to a disk of its own.
          'X-Accel-Buffering': 'no',
          ...(size && { 'Content-Length': size }),
        })
        .send(content);
    },
  );
};
