// The two calls of each resource that can be imported.
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Resource } from '../../core/resource';
import { Code, type Answer } from '../../core/wire/answer';
import { importPath, importTemplatePath, type ImportResult } from '../../core/wire/import';
import { resources } from '../database/tables';
import { demand, type Context } from '../gateway';
import { contextOf, type Call, type Endpoint, type FormRoutes } from '../http/endpoint';
import { languageOf } from '../http/request';
import { receiveSpreadsheet } from '../spreadsheet/receive';
import { inWorker } from '../spreadsheet/thread';
import { byUniqueKey } from './byUniqueKey';
import { columnsOf, soughtIn } from './columns';
import type { Importer, Job } from './job';
import type { Found, Search } from './lines';
import { resultOf } from './result';
import { runImport } from './run';
import { templateOf } from './template';

/** By resource name, for those whose unique key is not enough. */
export type Importers = Readonly<Record<string, Importer>>;

const importable = resources.all.filter((resource) => resource.import);

const form = z.object({
  preview: z.stringbool().default(false),
  addOnly: z.stringbool().default(false),
});

async function jobOf(context: Context, resource: Resource, importer: Importer): Promise<Job> {
  demand(context, 'create', resource);
  return { context, resource, columns: await columnsOf(context, resource, importer) };
}

async function upload(
  job: Job,
  importer: Importer,
  request: FastifyRequest,
): Promise<ImportResult> {
  const { context, resource, columns } = job;
  const { bytes, fields } = await receiveSpreadsheet(request, form);
  const options: Search = {
    columns: soughtIn(context, resource, columns),
    title: resource.title,
    maxRows: resource.import?.maxRows ?? 0,
  };
  const found = await inWorker<Found>('importWorker', { bytes, options });
  const run = await runImport(job, importer, found.lines, fields);
  return resultOf(job, found, run, languageOf(request));
}

export function importRoutes(importers: Importers): FormRoutes {
  return (app, services) => {
    for (const resource of importable) {
      const importer = importers[resource.name] ?? byUniqueKey;
      app.post(importPath(resource), async (request, reply): Promise<Answer> => {
        reply.header('Cache-Control', 'no-store');
        const job = await jobOf(await contextOf(services, request), resource, importer);
        return { code: Code.ok, message: '', data: await upload(job, importer, request) };
      });
    }
  };
}

export function importEndpoints(importers: Importers): Endpoint[] {
  return importable.map((resource) => ({
    method: 'GET',
    path: importTemplatePath(resource),
    query: ['language'],
    async handle(call: Call): Promise<unknown> {
      const job = await jobOf(call, resource, importers[resource.name] ?? byUniqueKey);
      return templateOf(job, call.query.language === 'en' ? 'en' : 'zh');
    },
  }));
}
