// The multipart form that carries a spreadsheet.
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { REQUIRED } from '../../core/problems';
import { Code } from '../../core/wire/answer';
import { Refusal, refusalOf, refuseUnknown } from '../refusal';
import { checkLimit, LIMITS } from './limits';

const FORM_LIMITS = { files: 1, fields: 10, fieldSize: 1024 * 1024, fileSize: LIMITS.bytes };

interface Upload {
  readonly name: string;
  readonly bytes: Buffer;
}

interface Received {
  readonly fields: Record<string, unknown>;
  file?: Upload;
}

async function receive(request: FastifyRequest): Promise<Received> {
  const received: Received = { fields: { ...(request.query as object) } };
  try {
    for await (const part of request.parts({ limits: FORM_LIMITS })) {
      if (part.type === 'file') {
        const name = (part.filename ?? '').replace(/[\p{Cc}\p{Cs}]/gu, '');
        received.file = {
          name: Array.from(name).slice(-100).join(''),
          bytes: await part.toBuffer(),
        };
      } else {
        received.fields[part.fieldname] = part.value;
      }
    }
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    checkLimit('bytes', code === 'FST_REQ_FILE_TOO_LARGE' ? Infinity : 0);
    throw new Refusal(Code.invalid, [
      `表格须以含一个文件的 multipart 表单上传（${message}）`,
      `Send a spreadsheet as a multipart form with one file (${message})`,
    ]);
  }
  return received;
}

/** The request's one file, with its other fields as `form` reads them. */
export async function receiveSpreadsheet<Form extends z.ZodObject>(
  request: FastifyRequest,
  form: Form,
): Promise<Upload & { readonly fields: z.output<Form> }> {
  checkLimit('bytes', Number(request.headers['content-length'] ?? 0) - 2 * FORM_LIMITS.fieldSize);
  const { fields, file } = await receive(request);
  refuseUnknown(fields, Object.keys(form.shape));
  const { data, error } = form.safeParse(fields);
  if (!data || !file) {
    const name = String(error?.issues[0]?.path[0] ?? 'file');
    throw refusalOf({ [name]: name in fields ? ['格式不正确', 'Malformed'] : REQUIRED });
  }
  return { ...file, fields: data };
}
