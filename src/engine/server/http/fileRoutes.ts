// The routes that carry a file's bytes, outside the envelope: three kinds of upload form, and downloads.
import contentDisposition from 'content-disposition';
import { and, eq } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import parseRange from 'range-parser';
import { DEFAULT_MAX_BYTES, MAX_UPLOAD_BYTES, MB, mediaTypeOf, type Deployment } from '@/config';
import { objectOf, shape, TEXT } from '../../core/openapi/schemas';
import { FILE_CALLS, type Answer, type UploadedFile } from '../../core/wire';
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
import { userContext, type Services } from './endpoint';
import { DOWNLOAD, type Route } from './routes';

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
  const { principal } = await userContext(services, request, 'session');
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

export const FILE_PART = { contentMediaType: 'application/octet-stream' };

const UPLOAD = {
  method: 'POST',
  summary: ['凭上传令牌或登录上传文件', 'Upload a file, with an upload token or a session'],
  access: 'key',
  form: objectOf({ token: TEXT, key: TEXT, path: TEXT, file: FILE_PART }, ['file']),
  answer: shape<UploadedFile>('UploadedFile'),
  async handle(request, _reply, services): Promise<Answer> {
    const acceptForm = request.headers.authorization ? acceptSessionForm : acceptTokenForm;
    const file = toFile(await acceptForm(services, request));
    return { code: Code.ok, message: '', data: withAddress(services.files, file) };
  },
} satisfies Partial<Route>;

export function fileRoutes(deployments: readonly Deployment[]): Route[] {
  const customPaths = deployments.flatMap(({ uploadPath }) => uploadPath ?? []);
  return [
    {
      ...DOWNLOAD,
      path: `${FILE_CALLS.content}*`,
      summary: ['下载文件；公开的文件无需凭证', "A file's bytes. A public one needs no pass"],
      params: { key: TEXT },
      handle: (request, reply, services) =>
        sendContent(services, request as FastifyRequest<ContentRoute>, reply),
    },
    {
      method: 'POST',
      path: FILE_CALLS.signedUpload,
      summary: ['凭上传签名上传文件', 'Upload a file with a signature, where no COS bucket is set'],
      access: 'key',
      form: objectOf({
        key: TEXT,
        policy: TEXT,
        'q-key-time': TEXT,
        'q-signature': TEXT,
        file: FILE_PART,
      }),
      bare: 'text/plain',
      answer: { const: '' },
      async handle(request, reply, services) {
        await acceptSignedForm(services, request);
        return reply.send();
      },
    },
    ...[...new Set([FILE_CALLS.upload, ...customPaths])].map((path) => ({ ...UPLOAD, path })),
  ];
}
