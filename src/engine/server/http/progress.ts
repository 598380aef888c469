// Progress travels in the call's own response, ahead of the answer. So it needs no database, reaches
// nobody else, and comes from the server that does the work.
import type { OutgoingHttpHeaders } from 'node:http';
import { pipeline, type Writable } from 'node:stream';
import { constants, createGzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import { PROGRESS_OPENING, WITH_PROGRESS, type Answer, type Report } from '../../core/wire';
import { sampling } from '../runtime/progress';
import { failureAnswer } from './failures';

const EVERY_MS = 300;

/** Fastify's own compression, and nginx's buffer, would hold the reports back. */
function beginBody(reply: FastifyReply): Writable {
  const zips = /\bgzip\b(?!; *q=0(?!\.\d*[1-9]))/.test(
    String(reply.request.headers['accept-encoding']),
  );
  reply.hijack().raw.writeHead(200, {
    ...(reply.getHeaders() as OutgoingHttpHeaders),
    'Content-Type': 'application/json; charset=utf-8',
    'X-Accel-Buffering': 'no',
    ...(zips && { 'Content-Encoding': 'gzip' }),
  });
  if (!zips) {
    return reply.raw;
  }
  const zipped = createGzip({ flush: constants.Z_SYNC_FLUSH });
  // A caller who has gone does not stop the work.
  pipeline(zipped, reply.raw, () => {});
  return zipped;
}

/** Gives the answer for Fastify to send, or nothing if it has followed some reports. */
export async function answering(
  reply: FastifyReply,
  work: (progress?: Report) => Promise<Answer>,
): Promise<Answer | undefined> {
  const { request } = reply;
  reply.header('Cache-Control', 'no-store');
  if (request.headers.accept !== WITH_PROGRESS) {
    return work();
  }
  let body: Writable | undefined;
  const send: Report = (progress) => {
    const line = `${body ? ',' : PROGRESS_OPENING}${JSON.stringify(progress)}\n`;
    (body ??= beginBody(reply)).write(line);
  };
  const answer = await sampling(EVERY_MS, send, work).catch((error: unknown) =>
    failureAnswer(error, request),
  );
  request.answerCode = answer.code;
  body?.end(`],${JSON.stringify(answer).slice(1)}`);
  return body ? undefined : answer;
}
