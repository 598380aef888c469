// The multipart form that carries a roster.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { MAX_INTEGER } from '../../../config/constants';
import { Code, type Answer } from '../../../engine/core/wire/answer';
import { contextOf, type Services } from '../../../engine/server/http/endpoint';
import { languageOf } from '../../../engine/server/http/request';
import { receiveSpreadsheet } from '../../../engine/server/spreadsheet/receive';
import { PROGRAMME_CALLS, ROSTER_COLUMNS, type RosterColumn, type RosterResult } from '../calls';
import { refuseUnlessOpen } from './enrol';
import { loadModelSetup, schoolTypeFor } from './modelSetup';
import { readRoster } from './roster';
import { importRoster } from './rosterImport';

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

async function upload(services: Services, request: FastifyRequest): Promise<RosterResult> {
  const context = await contextOf(services, request);
  const file = await receiveSpreadsheet(request, form);
  const { modelId, mapping, preview, withoutIdCard = [] } = file.fields;
  const round = await loadModelSetup(context, modelId);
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
