// The routes that carry a file's bytes, outside the envelope: three kinds of upload form, and downloads.
import type { ServerResponse } from 'node:http';
import contentDisposition from 'content-disposition';
import { and, eq } from 'drizzle-orm';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import parseRange from 'range-parser';
import { DEFAULT_MAX_BYTES, MAX_UPLOAD_BYTES, MB, mediaTypeOf } from '@/config';
import { FILE_CALLS, type Answer } from '../../core/wire';
import { attachment, type Database } from '../database';
import { mayRead, withAddress } from '../files/addresses';
import {
  keyUnderPolicy,
  newFolder,
  ownerOfKey,
  ownerOfToken,
  type FormFields,
} from '../files/permits';
import { receive, tooLarge, UNKNOWN_MIME, withTemporaryFile, type Arrival } from '../files/service';
import { findUpload, keep, toFile, type Upload } from '../files/uploads';
import { Code, Refusal } from '../refusal';
import { OperatorError } from '../runtime/installation';
import { userContext, type Services } from './endpoint';
import { failureAnswer } from './failures';

interface Protocol {
  /** How large the file may be, given the fields ahead of it. Throws if they permit none. */
  readonly allowance: (fields: FormFields) => number;
  readonly keyOf: (fields: FormFields) => string;
}

const LIMITS = { files: 1, fields: 20, fieldSize: 8192, fileSize: MAX_UPLOAD_BYTES + 1 };

function malformed(cause: string): Refusal {
  return new Refusal(Code.invalid, [
    `上传内容须为含一个文件的 multipart 表单（${cause}）`,
    `An upload is a multipart form with one file (${cause})`,
  ]);
}

/** Reports an error as a malformed form, unless it is a refusal or a failure of the disk. */
function blameForm(error: unknown): never {
  const { syscall, message } = error as NodeJS.ErrnoException;
  throw error instanceof Refusal || syscall ? error : malformed(message);
}

async function readForm(
  request: FastifyRequest,
  path: string,
  { allowance }: Protocol,
): Promise<{ fields: FormFields; arrival: Arrival; name: string }> {
  const fields: Record<string, string> = {};
  let file: { arrival: Arrival; name: string } | undefined;
  for await (const part of request.parts({ limits: LIMITS })) {
    if (part.type === 'file') {
      const arrival = await receive(part.file, path, allowance(fields));
      file = { arrival, name: part.filename ?? '' };
    } else {
      fields[part.fieldname] = String(part.value);
    }
  }
  if (!file) {
    throw malformed('no file');
  }
  return { fields, ...file };
}

function accept(
  { authentication, db, files }: Services,
  request: FastifyRequest,
  protocol: Protocol,
): Promise<Upload> {
  if (Number(request.headers['content-length']) > MAX_UPLOAD_BYTES + MB) {
    throw tooLarge(MAX_UPLOAD_BYTES);
  }
  return withTemporaryFile(files, async (path) => {
    const { fields, arrival, name } = await readForm(request, path, protocol).catch(blameForm);
    const key = protocol.keyOf(fields);
    // A permit's signature stays valid for a while after its holder has lost their access.
    if (!(await authentication.isActive(db, ownerOfKey(key)))) {
      throw new Refusal(Code.forbidden, [
        '账号已删除，或账号、所属医院已停用，不能上传',
        'The account is deleted, or it or its hospital is disabled, so it cannot upload',
      ]);
    }
    return keep(db, files, arrival, { key, name });
  });
}

/** The path that a form asks for ends the key. The server chooses its start, so none can clash. */
function keyFor(accountId: number, { key, path }: FormFields): string {
  return newFolder(accountId) + (key || path || 'file').replace(/^\//, '');
}

function acceptTokenForm(services: Services, request: FastifyRequest): Promise<Upload> {
  const ownerOf = ({ token }: FormFields): number => ownerOfToken(services.files, token);
  return accept(services, request, {
    // The token may come after the file. The sender is then still unknown, so the limit is small.
    allowance: (fields) => (fields.token && ownerOf(fields) ? MAX_UPLOAD_BYTES : DEFAULT_MAX_BYTES),
    keyOf: (fields) => keyFor(ownerOf(fields), fields),
  });
}

async function acceptSessionForm(services: Services, request: FastifyRequest): Promise<Upload> {
  const { principal } = await userContext(services, request);
  return accept(services, request, {
    allowance: () => MAX_UPLOAD_BYTES,
    keyOf: (fields) => keyFor(principal.accountId, fields),
  });
}

function acceptSignedForm(services: Services, request: FastifyRequest): Promise<Upload> {
  const keyOf = (fields: FormFields): string => keyUnderPolicy(services.files, fields);
  return accept(services, request, {
    // As with COS, the signing fields must come first.
    allowance(fields) {
      keyOf(fields);
      return MAX_UPLOAD_BYTES;
    },
    keyOf,
  });
}

interface ContentRoute {
  Params: { '*': string };
  Querystring: { pass?: unknown };
}

/** Also the answer for a file that the caller may not read. */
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

/** Serves an upload with headers that keep any browser from running it. */
async function sendContent(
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

/** For clients that read the HTTP status alone: players, pictures and the signed form. */
export function failWithStatus(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const answer = failureAnswer(error, request);
  void reply.code(answer.code).send(answer);
}

function addUploadRoute(app: FastifyInstance, services: Services, url: string): void {
  if (app.hasRoute({ method: 'POST', url })) {
    throw new OperatorError(`The uploadPath ${url} is taken by another call. Choose another.`);
  }
  app.post(url, async (request): Promise<Answer> => {
    const acceptForm = request.headers.authorization ? acceptSessionForm : acceptTokenForm;
    const file = toFile(await acceptForm(services, request));
    return { code: Code.ok, message: '', data: withAddress(services.files, file) };
  });
}

function addContentRoute(app: FastifyInstance, services: Services): void {
  // A paused player keeps its download open, and would keep the server from stopping.
  const downloads = new Set<ServerResponse>();
  app.addHook('preClose', async () => downloads.forEach((download) => download.destroy()));
  app.get<ContentRoute>(
    `${FILE_CALLS.content}*`,
    { compress: false, errorHandler: failWithStatus },
    (request, reply) => {
      downloads.add(reply.raw.once('close', () => downloads.delete(reply.raw)));
      return sendContent(services, request, reply);
    },
  );
}

export function fileRoutes(app: FastifyInstance, services: Services): void {
  app.post(FILE_CALLS.signedUpload, { errorHandler: failWithStatus }, async (request, reply) => {
    await acceptSignedForm(services, request);
    return reply.send();
  });
  const customPaths = services.deployments.flatMap(({ uploadPath }) => uploadPath ?? []);
  for (const url of new Set([FILE_CALLS.upload, ...customPaths])) {
    addUploadRoute(app, services, url);
  }
  addContentRoute(app, services);
}
