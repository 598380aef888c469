import {
  actionCall,
  finderCall,
  standardCalls,
  type UserCall,
} from '../../core/openapi/operations';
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
import { endpoint, type Call, type Endpoint, type UserEndpoint } from './endpoint';
import { plannedEndpoint, writeEndpoint } from './once';
import { idIn } from './request';

type Write = (context: Context, values: Values, id: () => number) => Promise<unknown>;

/** File addresses expire, so they are added after a repeated request's stored answer is read. */
function addressing(resource: Resource, writing: UserEndpoint): Endpoint {
  return {
    ...writing,
    handle: async (call: Call) =>
      withAddresses(call.files, resource, (await writing.handle(call)) as Values),
  };
}

function writingRow(resource: Resource, declared: UserCall, write: Write): Endpoint {
  return addressing(
    resource,
    writeEndpoint({
      ...declared,
      write: (context, values, call) => write(context, values, () => idIn(call, resource)),
    }),
  );
}

/** A row that a large list is counted under may take thousands along, so its deletion is planned. */
function deletionEndpoint(resource: Resource, declared: UserCall): Endpoint {
  if (!isCensusUnit(resource)) {
    return writingRow(resource, declared, (context, _, id) => removeAsked(context, resource, id()));
  }
  return addressing(
    resource,
    plannedEndpoint({
      ...declared,
      async plan(context, call) {
        const row = await removeAsked(context, resource, idIn(call, resource));
        return async () => row;
      },
    }),
  );
}

/** The calls that a manifest gives its resource. */
export function resourceEndpoints(resource: Resource): Endpoint[] {
  const calls = standardCalls(resource);

  async function listRows(call: Call): Promise<unknown> {
    const page = await list(call, resource, call.query);
    return { ...page, list: page.list.map((row) => withAddresses(call.files, resource, row)) };
  }

  return [
    endpoint({ ...calls.list, handle: listRows }),
    endpoint({ ...calls.lookup, handle: (call) => lookup(call, resource, call.query) }),
    endpoint({
      ...calls.read,
      handle: async (call) =>
        withAddresses(call.files, resource, await show(call, resource, idIn(call, resource))),
    }),
    writingRow(resource, calls.create, (context, values) => create(context, resource, values)),
    writingRow(resource, calls.update, (context, values, id) =>
      update(context, resource, id(), values),
    ),
    deletionEndpoint(resource, calls.delete),
    ...bulkEndpoints(resource),
    ...Object.keys(resource.actions).map((name) =>
      writingRow(resource, actionCall(resource, name), (context, values, id) =>
        act(context, resource, id(), name, values),
      ),
    ),
    ...Object.entries(resource.actions)
      .filter(([, { by }]) => by)
      .map(([name, action]) =>
        writingRow(resource, finderCall(resource, name, action), (context, values) =>
          findAndAct(context, resource, name, values),
        ),
      ),
  ];
}
