// The steps of every import: receive the file, read it in a thread, apply it in one transaction.
// An `Importer` supplies what is particular to one kind of file.
import { hash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { inLanguage, type Label } from '@/config';
import type { UserCall } from '../../core/openapi/operations';
import { objectOf, shape } from '../../core/openapi/schemas';
import { REQUIRED } from '../../core/problems';
import type { Resource } from '../../core/resource';
import type { Workbook } from '../../core/wire';
import {
  inPlannedTransaction,
  inTransaction,
  record,
  savingStage,
  type Context,
  type Plan,
  type Write,
} from '../gateway';
import { endpoint, type Call, type Endpoint } from '../http/endpoint';
import { FILE_PART } from '../http/fileRoutes';
import { onceUnder } from '../http/once';
import { answering } from '../http/progress';
import { languageOf } from '../http/request';
import type { Route } from '../http/routes';
import { Code, fieldRefusal, Refusal, refuseUnknown } from '../refusal';
import { checkLimit, LIMITS } from '../spreadsheet/limits';
import { writeTemplate, type Template } from '../spreadsheet/template';
import { tooSlow } from './faults';

export type Say = (label: Label) => string;

interface Upload<Fields> {
  readonly fileName: string;
  readonly fields: Fields;
  /** Puts a label into the user's language. */
  readonly say: Say;
}

interface Applied {
  readonly answer: unknown;
  /** The rows of the importer's resource that get an `import` entry in the log. */
  readonly rowIds: readonly number[];
}

/** The steps for one uploaded file, in the order in which they run. */
interface ImportSteps<Reading> {
  /** Calls `readInThread`. */
  read(bytes: Uint8Array): Promise<Reading>;
  /** Makes a second import of the same rows wait, so that it finds what the first one wrote. */
  lock(context: Context): Promise<void>;
  /**
   * In a preview (`context.preview`) its writes are rolled back. After a deadlock it runs again.
   * It calls `checkTime` before each batch of writes, and gives the step that ends the import.
   */
  apply(context: Context, reading: Reading, checkTime: () => void): Promise<Write<Applied>>;
  /** `apply` writes only through `later`, so that it can be rehearsed: see `inPlannedTransaction`. */
  readonly planned?: boolean;
}

export interface Importer<Form extends z.ZodObject = z.ZodObject, Reading = unknown> {
  readonly resource: Resource;
  /** Where the file is posted. */
  readonly paths: readonly string[];
  /** The form's fields besides `file`, `preview` and `requestId`. */
  readonly form: Form;
  /** Its access is demanded before the file is received. */
  readonly uploadCall: Pick<UserCall, 'id' | 'summary' | 'access' | 'answer'>;
  readonly templateCall: Pick<UserCall, 'path' | 'id' | 'summary' | 'access' | 'query'>;
  template(call: Call): Promise<Template & { readonly fileName: string }>;
  open(context: Context, upload: Upload<z.output<Form>>): Promise<ImportSteps<Reading>>;
}

const FORM_LIMITS = { files: 1, fields: 10, fieldSize: 1024 * 1024, fileSize: LIMITS.bytes };

/** The embedded database serves nobody else during an import's transaction. */
const MAX_SECONDS = 120;

interface Received {
  readonly fields: Record<string, unknown>;
  file?: { readonly fileName: string; readonly bytes: Buffer };
}

async function receiveParts(request: FastifyRequest): Promise<Received> {
  checkLimit('bytes', Number(request.headers['content-length'] ?? 0) - 2 * FORM_LIMITS.fieldSize);
  const received: Received = { fields: { ...(request.query as object) } };
  try {
    for await (const part of request.parts({ limits: FORM_LIMITS })) {
      if (part.type === 'file') {
        const name = (part.filename ?? '').replace(/[\p{Cc}\p{Cs}]/gu, '');
        const fileName = Array.from(name).slice(-100).join('');
        received.file = { fileName, bytes: await part.toBuffer() };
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
async function receive(request: FastifyRequest, form: z.ZodObject): Promise<Required<Received>> {
  const { fields, file } = await receiveParts(request);
  refuseUnknown(fields, Object.keys(form.shape));
  const { data, error } = form.safeParse(fields);
  if (!data || !file) {
    const name = String(error?.issues[0]?.path[0] ?? 'file');
    throw fieldRefusal({ [name]: name in fields ? ['格式不正确', 'Malformed'] : REQUIRED });
  }
  return { file, fields: data };
}

function startTimeLimit(): () => void {
  const deadline = Date.now() + MAX_SECONDS * 1000;
  return () => {
    if (Date.now() > deadline) {
      throw new Refusal(Code.tooLarge, tooSlow(MAX_SECONDS));
    }
  };
}

/** Thrown to roll a preview's transaction back. */
class Previewed extends Error {
  answer: unknown;
}

function wholeForm({ form }: Importer): z.ZodObject {
  return form.extend({
    preview: z.stringbool().default(false).describe('Tell what would happen, and change nothing'),
    requestId: z.string().optional().describe('Makes the import safe to repeat'),
  });
}

async function runImport(
  importer: Importer,
  outer: Context,
  request: FastifyRequest,
): Promise<unknown> {
  const { file, fields } = await receive(request, wholeForm(importer));
  const language = languageOf(request);
  const say: Say = (label) => inLanguage(label, language);
  const steps = await importer.open(outer, { fileName: file.fileName, fields, say });
  outer.progress?.({ stage: ['正在读取文件', 'Reading the file'] });
  const reading = await steps.read(file.bytes);
  outer.progress?.({ stage: ['正在核对', 'Checking'] });
  const plan: Plan<unknown> = async (planning) => {
    await steps.lock(planning);
    const finish = await steps.apply(planning, reading, startTimeLimit());
    return async (context) => {
      const { answer, rowIds } = await finish(context);
      if (context.preview) {
        throw Object.assign(new Previewed(), { answer });
      }
      const logged = rowIds.map((rowId) => ({ rowId }));
      await record(context, importer.resource, 'import', logged);
      return answer;
    };
  };
  const { requestId, ...asked } = fields;
  const content = [importer.paths, asked, hash('sha256', file.bytes)];
  const once = (context: Context, write: Write<unknown>): Promise<unknown> =>
    onceUnder(context, requestId, content, write);
  const asking = { ...outer, preview: fields.preview === true };
  const imported = steps.planned
    ? inPlannedTransaction(asking, plan, (context, write) => {
        context.progress?.({ stage: savingStage(context) });
        return once(context, write);
      })
    : inTransaction(asking, (context) => once(context, async (now) => (await plan(now))(now)));
  return imported.catch((error: unknown) =>
    error instanceof Previewed ? error.answer : Promise.reject(error),
  );
}

export function importRoutes(importer: Importer): Route[] {
  const { properties, required = [] } = z.toJSONSchema(wholeForm(importer), { io: 'input' });
  return importer.paths.map((path) => ({
    ...importer.uploadCall,
    method: 'POST',
    path,
    form: objectOf({ file: FILE_PART, ...properties }, ['file', ...required]),
    forUser: (request, reply, context) =>
      answering(reply, async (progress) => ({
        code: Code.ok,
        message: '',
        data: await runImport(importer, { ...context, progress }, request),
      })),
  }));
}

export function templateEndpoint(importer: Importer): Endpoint {
  const handle = async (call: Call): Promise<Workbook> => {
    const template = await importer.template(call);
    const bytes = await writeTemplate(template);
    return { name: template.fileName, base64: bytes.toString('base64') };
  };
  return endpoint({ ...importer.templateCall, answer: shape<Workbook>('Workbook'), handle });
}
