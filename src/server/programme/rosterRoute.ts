// The multipart form that carries a roster.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { MAX_INTEGER } from '../../config/constants';
import { REQUIRED } from '../../manifest/problems';
import { Code, type Answer } from '../../protocol/answer';
import { PROGRAMME_CALLS, type RosterResult } from '../../protocol/programme';
import { ROSTER_COLUMNS, type RosterColumn } from '../../protocol/roster';
import { contextOf, type Services } from '../http/endpoint';
import { languageOf } from '../http/request';
import { Refusal, refusalOf, refuseUnknown } from '../refusal';
import { readRoster } from '../roster';
import { checkLimit, LIMITS } from '../spreadsheet/limits';
import { refuseUnlessOpen } from './enrol';
import { importRoster } from './rosterImport';
import { roundOf, schoolTypeFor } from './round';

const FORM_LIMITS = { files: 1, fields: 10, fieldSize: 1024 * 1024, fileSize: LIMITS.bytes };

function json<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.preprocess((text: string) => {
    try {
      return JSON.parse(text) as unknown;
    } catch {
      return null;
    }
  }, schema);
}

const column = z.enum([...(Object.keys(ROSTER_COLUMNS) as RosterColumn[]), 'ignored']);

const form = z.object({
  modelId: z.coerce.number().int().min(1).max(MAX_INTEGER),
  preview: z.stringbool().default(false),
  mapping: json(z.record(z.string(), column)).optional(),
  withoutIdCard: json(z.array(z.object({ sheet: z.string(), row: z.number() }))).optional(),
});

interface Received {
  readonly fields: Record<string, unknown>;
  file?: { readonly name: string; readonly bytes: Buffer };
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
      `名单须以含一个文件的 multipart 表单上传（${message}）`,
      `Send a roster as a multipart form with one file (${message})`,
    ]);
  }
  return received;
}

async function upload(services: Services, request: FastifyRequest): Promise<RosterResult> {
  const context = await contextOf(services, request);
  checkLimit('bytes', Number(request.headers['content-length'] ?? 0) - 2 * FORM_LIMITS.fieldSize);
  const { fields, file } = await receive(request);
  refuseUnknown(fields, Object.keys(form.shape));
  const { data, error } = form.safeParse(fields);
  if (!data || !file) {
    const name = String(error?.issues[0]?.path[0] ?? 'file');
    throw refusalOf({ [name]: name in fields ? ['格式不正确', 'Malformed'] : REQUIRED });
  }
  const { modelId, mapping, preview, withoutIdCard = [] } = data;
  const round = await roundOf(context, modelId);
  refuseUnlessOpen(context, round.model);
  const reading = await readRoster(file.bytes, {
    schoolType: schoolTypeFor(round),
    year: round.model.year,
    mapping,
  });
  return importRoster(context, round, {
    reading,
    fileName: file.name,
    preview,
    withoutIdCard,
    language: languageOf(request),
  });
}

export function rosterRoute(app: FastifyInstance, services: Services): void {
  const path = PROGRAMME_CALLS.rosterUpload;
  for (const url of [path, path.slice(0, -1)]) {
    app.post(url, async (request): Promise<Answer> => ({
      code: Code.ok,
      message: '',
      data: await upload(services, request),
    }));
  }
}
