// The multipart forms of the three upload protocols.
import type { FastifyRequest } from 'fastify';
import { DEFAULT_MAX_BYTES, MAX_UPLOAD_BYTES, MB } from '../../../config/files';
import { Code } from '../../core/wire/answer';
import { contextOf, type Services } from '../http/endpoint';
import { Refusal } from '../refusal';
import { receive, tooLarge, withLandingPlace, type Arrival } from './arrival';
import { keyUnderPolicy, newFolder, ownerOfKey, ownerOfToken, type FormFields } from './permits';
import { keep, type Upload } from './uploads';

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

/** Blames the form for whatever is not a refusal already, or a failure of this machine's disk. */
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
  return withLandingPlace(files, async (path) => {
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

export function acceptTokenForm(services: Services, request: FastifyRequest): Promise<Upload> {
  const ownerOf = ({ token }: FormFields): number => ownerOfToken(services.files, token);
  return accept(services, request, {
    // The token may follow the file, but then nobody is known yet and little is taken on trust.
    allowance: (fields) => (fields.token && ownerOf(fields) ? MAX_UPLOAD_BYTES : DEFAULT_MAX_BYTES),
    keyOf: (fields) => keyFor(ownerOf(fields), fields),
  });
}

export async function acceptSessionForm(
  services: Services,
  request: FastifyRequest,
): Promise<Upload> {
  const { principal } = await contextOf(services, request);
  return accept(services, request, {
    allowance: () => MAX_UPLOAD_BYTES,
    keyOf: (fields) => keyFor(principal.accountId, fields),
  });
}

export function acceptSignedForm(services: Services, request: FastifyRequest): Promise<Upload> {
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
