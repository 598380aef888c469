import { isId } from '../../manifest/parse';
import type { Resource, Values } from '../../manifest/resource';
import { withAddresses } from '../files/addresses';
import {
  act,
  create,
  list,
  lookup,
  notFound,
  read,
  remove,
  update,
  type Context,
} from '../gateway';
import type { Call, Endpoint } from './endpoint';
import { once } from './once';

type Write = (context: Context, values: Values, id: () => number) => Promise<unknown>;

/** The calls that a manifest gives its resource. */
export function endpointsOf(resource: Resource): Endpoint[] {
  const { api } = resource;

  function idOf({ path }: Call): number {
    const id = /^\d+$/.test(path.id ?? '') ? Number(path.id) : NaN;
    if (!isId(id)) {
      throw notFound(resource);
    }
    return id;
  }

  function writing(method: Endpoint['method'], path: string, write: Write): Endpoint {
    return {
      method,
      path,
      query: ['requestId'],
      async handle(call: Call): Promise<unknown> {
        const { requestId = call.query.requestId, ...values } = call.body;
        const content = [method, path, call.path, values];
        const row = await once(call, requestId, content, (context) =>
          write(context, values, () => idOf(call)),
        );
        return withAddresses(call.files, resource, row as Values);
      },
    };
  }

  return [
    {
      method: 'GET',
      path: `${api}/list`,
      query: 'any',
      async handle(call: Call): Promise<unknown> {
        const page = await list(call, resource, call.query);
        return { ...page, list: page.list.map((row) => withAddresses(call.files, resource, row)) };
      },
    },
    {
      method: 'GET',
      path: `${api}/lookup`,
      query: 'any',
      handle: (call: Call) => lookup(call, resource, call.query),
    },
    {
      method: 'GET',
      path: `${api}/:id`,
      handle: async (call: Call) =>
        withAddresses(call.files, resource, await read(call, resource, idOf(call))),
    },
    writing('POST', api, (context, values) => create(context, resource, values)),
    writing('PUT', `${api}/:id`, (context, values, id) => update(context, resource, id(), values)),
    writing('DELETE', `${api}/:id`, (context, _, id) => remove(context, resource, id())),
    ...Object.keys(resource.actions).map((action) =>
      writing('POST', `${api}/:id/${action}`, (context, _, id) =>
        act(context, resource, id(), action),
      ),
    ),
  ];
}
