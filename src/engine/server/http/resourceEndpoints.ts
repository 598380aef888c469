import type { Resource, Values } from '../../core/resource';
import { isCensusUnit } from '../database/census';
import { withAddresses } from '../files/addresses';
import {
  act,
  create,
  findAndAct,
  list,
  lookup,
  removeAsked,
  show,
  update,
  type Context,
} from '../gateway';
import { bulkEndpoints } from './bulkEndpoints';
import { readEndpoint, type Call, type Endpoint } from './endpoint';
import { plannedEndpoint, writeEndpoint } from './once';
import { idIn } from './request';

type Write = (context: Context, values: Values, id: () => number) => Promise<unknown>;

/** File addresses expire, so they are added after a repeated request's stored answer is read. */
function addressing(resource: Resource, endpoint: ReturnType<typeof writeEndpoint>): Endpoint {
  return {
    ...endpoint,
    handle: async (call: Call) =>
      withAddresses(call.files, resource, (await endpoint.handle(call)) as Values),
  };
}

function writingRow(
  resource: Resource,
  method: Endpoint['method'],
  path: string,
  write: Write,
): Endpoint {
  return addressing(
    resource,
    writeEndpoint(method, path, (context, values, call) =>
      write(context, values, () => idIn(call, resource)),
    ),
  );
}

/** A row that a large list is counted under may take thousands along, so its deletion is planned. */
function deletionEndpoint(resource: Resource): Endpoint {
  const path = `${resource.api}/:id`;
  if (!isCensusUnit(resource)) {
    return writingRow(resource, 'DELETE', path, (context, _, id) =>
      removeAsked(context, resource, id()),
    );
  }
  return addressing(
    resource,
    plannedEndpoint('DELETE', path, async (context, call) => {
      const row = await removeAsked(context, resource, idIn(call, resource));
      return async () => row;
    }),
  );
}

/** The calls that a manifest gives its resource. */
export function resourceEndpoints(resource: Resource): Endpoint[] {
  const { api } = resource;

  async function listRows(call: Call): Promise<unknown> {
    const page = await list(call, resource, call.query);
    return { ...page, list: page.list.map((row) => withAddresses(call.files, resource, row)) };
  }

  return [
    readEndpoint(`${api}/list`, listRows, 'any'),
    readEndpoint(`${api}/lookup`, (call) => lookup(call, resource, call.query), 'any'),
    readEndpoint(`${api}/:id`, async (call) =>
      withAddresses(call.files, resource, await show(call, resource, idIn(call, resource))),
    ),
    writingRow(resource, 'POST', api, (context, values) => create(context, resource, values)),
    writingRow(resource, 'PUT', `${api}/:id`, (context, values, id) =>
      update(context, resource, id(), values),
    ),
    deletionEndpoint(resource),
    ...bulkEndpoints(resource),
    ...Object.keys(resource.actions).map((action) =>
      writingRow(resource, 'POST', `${api}/:id/${action}`, (context, values, id) =>
        act(context, resource, id(), action, values),
      ),
    ),
    ...Object.entries(resource.actions)
      .filter(([, { by }]) => by)
      .map(([action]) =>
        writingRow(resource, 'POST', `${api}/${action}`, (context, values) =>
          findAndAct(context, resource, action, values),
        ),
      ),
  ];
}
