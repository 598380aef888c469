import { resources } from '../database/tables';
import { reading, type Endpoint } from '../http/endpoint';
import { historyOf } from './history';
import { logins } from './logins';
import { operations } from './operations';
import { endpointsOfLog } from './paging';

export const logEndpoints: readonly Endpoint[] = [
  ...endpointsOfLog(operations),
  ...endpointsOfLog(logins),
  ...resources.records.map((resource) =>
    reading(`${resource.api}/:id/changes`, (call) => historyOf(call, resource), [
      'page',
      'perPage',
    ]),
  ),
];
