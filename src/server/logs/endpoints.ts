import { resources } from '../database/tables';
import type { Call, Endpoint } from '../http/endpoint';
import { historyOf } from './history';
import { logins } from './logins';
import { operations } from './operations';
import { endpointsOfLog } from './paging';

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
