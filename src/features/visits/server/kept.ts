// Tells a device what has become of the visits that it keeps. It names no child, so it is not logged.
import { and, eq, gte, lte } from 'drizzle-orm';
import { addDays, groupedBy, idsOf, MAX_PAGE_SIZE, Role, today } from '@/config';
import { COMING_DAYS, revisionOf, type KeptStates } from '@/dental/kept';
import { IDS, shape } from '@/engine/core/openapi/schemas';
import type { Resource, Row } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import { list, readAll } from '@/engine/server/gateway';
import { endpoint, type Call, type Endpoint } from '@/engine/server/http/endpoint';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { VISIT_CALLS } from '../calls';
import { caseColumn, notErased } from './caseQueries';

/** Those of the call's `ids` that are in the user's scope. */
export async function askedRows(call: Call, resource: Resource): Promise<readonly Row[]> {
  const { ids } = call.query;
  return ids ? (await list(call, resource, { ids, perPage: String(MAX_PAGE_SIZE) })).list : [];
}

/** `children` says which of the rows each child is in. */
export function keptStates(
  rows: readonly Row[],
  children: readonly { readonly id: number; readonly of: number; readonly version?: number }[],
): KeptStates['kept'] {
  const byRow = groupedBy(children, ({ of }) => of);
  return rows.map(({ id, version }) => {
    const own = byRow.get(id) ?? [];
    return { id, version, caseIds: idsOf(own), revision: revisionOf(own) };
  });
}

async function keptSheets(call: Call): Promise<KeptStates> {
  const models = await askedRows(call, model);
  const cases = await call.db
    .select({ id: caseColumn('id'), of: caseColumn('modelId'), version: caseColumn('version') })
    .from(tableOf(caseResource))
    .where(and(hasId(caseResource, idsOf(models), 'modelId'), notErased));
  const isComing = and(
    eq(columnOf(model, 'appointment'), false),
    gte(columnOf(model, 'endDate'), today()),
    lte(columnOf(model, 'startDate'), addDays(today(), COMING_DAYS)),
  );
  const isDoctor = call.principal.viewer?.role === Role.doctor;
  return {
    kept: keptStates(models, cases as { id: number; of: number; version: number }[]),
    coming: isDoctor ? idsOf(await readAll(call, model, isComing)) : [],
  };
}

/** What the calls for all kinds of kept visit share. */
export const KEPT_CALL = {
  // Someone who has ceased to be a supervisor must still learn that their samples are gone.
  access: { right: 'read', of: model },
  query: {
    ids: IDS,
    locked: { enum: ['1'], description: 'A session that has expired or gone idle will do' },
  },
  // The answer holds only ids, and a locked device must lose an erased child too.
  takesLapsed: ({ locked }) => locked === '1',
  answer: shape<KeptStates>('KeptStates'),
} satisfies Partial<Parameters<typeof endpoint<KeptStates>>[0]>;

export const keptEndpoint: Endpoint = endpoint({
  ...KEPT_CALL,
  path: VISIT_CALLS.kept,
  summary: [
    '本机保存的模型现状，及医生近期的入校',
    "Kept models' state, and a doctor's coming visits",
  ],
  handle: keptSheets,
});
