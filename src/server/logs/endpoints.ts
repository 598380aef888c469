import { and, eq, notInArray } from 'drizzle-orm';
import type { Resource } from '../../manifest/resource';
import type { Page } from '../../protocol/answer';
import type { Step } from '../../protocol/logs';
import { LOOKS } from '../../resources/operationLog';
import { audit } from '../database/systemTables';
import { resources } from '../database/tables';
import { show } from '../gateway';
import { sliceOf } from '../gateway/listQuery';
import type { Call, Endpoint } from '../http/endpoint';
import { idIn } from '../http/request';
import { logins } from './logins';
import { operations } from './operations';
import { endpointsOfLog, entriesOf } from './paging';
import { tell } from './stories';

/** A record's changes, newest first, for whoever may read the record. */
async function historyOf(call: Call, resource: Resource): Promise<Page<Step>> {
  const slice = sliceOf(call.query, {});
  const { id } = await show(call, resource, idIn(call, resource));
  const where = and(
    eq(audit.resource, resource.name),
    eq(audit.rowId, id),
    notInArray(audit.action, [...LOOKS]),
  );
  const { list, total } = await entriesOf(call, audit, { ...slice, where });
  const steps = (await tell(call, list)).map(({ entry, story }) => ({
    id: entry.id,
    at: entry.at,
    actor: entry.actor,
    story,
  }));
  return { list: steps, total };
}

export const logEndpoints: readonly Endpoint[] = [
  ...endpointsOfLog(operations),
  ...endpointsOfLog(logins),
  ...resources.records.map((resource): Endpoint => ({
    method: 'GET',
    path: `${resource.api}/:id/changes`,
    query: ['page', 'perPage'],
    handle: (call: Call) => historyOf(call, resource),
  })),
];
