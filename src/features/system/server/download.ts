// Downloads an encrypted backup: a call that asks for the password gives a short-lived address.
import { open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Readable } from 'node:stream';
import { eq } from 'drizzle-orm';
import { ID, objectOf, TEXT } from '@/engine/core/openapi/schemas';
import { isId } from '@/engine/core/parse';
import type { BackupPlan, BackupRun } from '@/engine/core/wire';
import { isEncrypted } from '@/engine/server/backup/encryption';
import { isOurName } from '@/engine/server/backup/folder';
import { copiesIn, recall } from '@/engine/server/backup/state';
import { backup, type Database } from '@/engine/server/database';
import { issuePass, isValidPass, nowInSeconds } from '@/engine/server/files/addresses';
import { bucketClient } from '@/engine/server/files/bucket';
import { inTransaction } from '@/engine/server/gateway';
import { endpoint, type Call } from '@/engine/server/http/endpoint';
import { noSuchFile } from '@/engine/server/http/fileRoutes';
import { parseTexts } from '@/engine/server/http/request';
import { DOWNLOAD, type Route } from '@/engine/server/http/routes';
import { Code, Refusal } from '@/engine/server/refusal';
import { SYSTEM_CALLS } from '../calls';
import { announce, demandOwnPassword, SUPER_ADMINS } from './superAdmins';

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

export const downloadEndpoint = endpoint({
  method: 'POST',
  path: SYSTEM_CALLS.download,
  summary: ['取得备份的下载地址，一分钟内有效', "A backup's address, which is good for a minute"],
  access: SUPER_ADMINS,
  body: objectOf({ id: ID, password: TEXT }),
  answer: objectOf({ url: TEXT }),
  handle: permitDownload,
});

export const downloadRoute: Route = {
  ...DOWNLOAD,
  path: `${SYSTEM_CALLS.download}/:name`,
  summary: ['下载加密的备份', "An encrypted backup's bytes"],
  params: { name: TEXT },
  async handle(request, reply, { db, files, installation }) {
    const { name } = request.params as { name: string };
    const { pass } = request.query as { pass?: unknown };
    if (!isValidPass(files.secret, `backup ${name}`, String(pass))) {
      throw noSuchFile();
    }
    const opener = await openerOf(db, installation.plan, { file: name });
    if (!opener) {
      throw outOfReach();
    }
    const { content, size } = await opener();
    return reply
      .headers({
        'Content-Type': DOWNLOAD.bare,
        'Content-Disposition': `attachment; filename="${name}"`,
        'Cache-Control': 'no-store',
        // Or nginx would first copy it to a disk of its own.
        'X-Accel-Buffering': 'no',
        ...(size && { 'Content-Length': size }),
      })
      .send(content);
  },
};
