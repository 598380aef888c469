// Serves what users uploaded, in a way that no browser will run.
import contentDisposition from 'content-disposition';
import { and, eq } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import parseRange from 'range-parser';
import { mediaTypeOf } from '../../../config/files';
import { Code } from '../../core/wire/answer';
import type { Database } from '../database/connection';
import { attachment } from '../database/systemTables';
import type { Services } from '../http/endpoint';
import { Refusal } from '../refusal';
import { mayRead } from './addresses';
import { UNKNOWN_MIME } from './arrival';
import { findUpload, type Upload } from './uploads';

export interface ContentRoute {
  Params: { '*': string };
  Querystring: { pass?: unknown };
}

/** Said of a file that the caller may not have, too. */
export function noSuchFile(): Refusal {
  return new Refusal(Code.notFound, [
    '文件不存在，或其地址已过期',
    'The file does not exist, or its address has expired',
  ]);
}

async function isPublished(db: Database, key: string): Promise<boolean> {
  return (
    (await db.$count(attachment, and(eq(attachment.key, key), eq(attachment.public, true)))) > 0
  );
}

function headersFor({ mime, name }: Upload, signed: boolean): Record<string, string> {
  const isMedia = mediaTypeOf(mime) !== 'any';
  return {
    'Content-Type': isMedia ? mime : UNKNOWN_MIME,
    'Content-Disposition': contentDisposition(name, {
      type: isMedia ? 'inline' : 'attachment',
      fallback: name.replace(/[^\x20-\x7e]/g, '_'),
    }),
    'Content-Security-Policy': "sandbox; default-src 'none'",
    'X-Content-Type-Options': 'nosniff',
    'Accept-Ranges': 'bytes',
    'Cache-Control': signed ? 'private, max-age=300' : 'public, max-age=3600',
  };
}

export async function sendContent(
  { db, files }: Services,
  request: FastifyRequest<ContentRoute>,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const key = request.params['*'];
  const signed = mayRead(files, key, request.query.pass);
  const found = await findUpload(db, key);
  if (!found || !(signed || (await isPublished(db, key)))) {
    throw noSuchFile();
  }
  const { size, hash } = found;
  const ranges = parseRange(size, request.headers.range ?? '');
  if (ranges === -1) {
    return reply.code(416).header('Content-Range', `bytes */${size}`).send();
  }
  // Players ask for one range. Whoever asks for several gets the whole file, as HTTP allows.
  const range =
    ranges !== -2 && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
  const content = await files.storage.read(hash, range);
  if (range) {
    reply.code(206).header('Content-Range', `bytes ${range.start}-${range.end}/${size}`);
  }
  return reply
    .headers(headersFor(found, signed))
    .header('Content-Length', range ? range.end - range.start + 1 : size)
    .send(content);
}
