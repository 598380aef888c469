// The calls outside the envelope: forms, files' bytes and plain JSON.
import type { ServerResponse } from 'node:http';
import { sql } from 'drizzle-orm';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Declaration, UserAccess } from '../../core/call';
import { listOf, objectOf, shape, TEXT } from '../../core/openapi/schemas';
import { CALLS, type Site } from '../../core/wire';
import type { Context } from '../gateway';
import { OperatorError } from '../runtime/installation';
import { userContext, type LoadedDeployment, type Services } from './endpoint';
import { failureAnswer } from './failures';

type Handler<Given> = (request: FastifyRequest, reply: FastifyReply, given: Given) => unknown;

type UserRoute = Declaration<unknown, UserAccess> & { readonly forUser: Handler<Context> };

/** A `key` is checked by `handle`, since it may arrive within the form that is being read. */
export type Route =
  UserRoute | (Declaration<unknown, 'anyone' | 'key'> & { readonly handle: Handler<Services> });

/** What a download answers, and the parameter that opens it. */
export const DOWNLOAD = {
  method: 'GET',
  access: 'key',
  query: { pass: { ...TEXT, description: 'Comes with the address, and soon expires' } },
  bare: 'application/octet-stream',
  answer: { contentMediaType: 'application/octet-stream' },
} as const;

/** For clients that read the HTTP status alone: players, pictures and the signed form. */
function failWithStatus(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const answer = failureAnswer(error, request);
  void reply.code(answer.code).send(answer);
}

export function addRoutes(app: FastifyInstance, services: Services, routes: Route[]): void {
  // A paused player or a long download would keep the server from stopping.
  const downloads = new Set<ServerResponse>();
  app.addHook('preClose', async () => downloads.forEach((download) => download.destroy()));
  for (const route of routes) {
    const { method, path: url, bare } = route;
    if (method === 'POST' && app.hasRoute({ method, url })) {
      throw new OperatorError(`The uploadPath ${url} is taken by another call. Choose another.`);
    }
    app.route({
      method,
      url,
      config: { declared: route },
      ...(bare && { errorHandler: failWithStatus }),
      ...(bare === DOWNLOAD.bare && { compress: false }),
      async handler(request, reply) {
        if (bare === DOWNLOAD.bare) {
          downloads.add(reply.raw.once('close', () => downloads.delete(reply.raw)));
        }
        return 'forUser' in route
          ? route.forUser(request, reply, await userContext(services, request, route.access))
          : route.handle(request, reply, services);
      },
    });
  }
}

const PUBLIC_JSON = { method: 'GET', access: 'anyone', bare: 'application/json' } as const;

const GEO_JSON = objectOf({
  features: listOf(
    objectOf({
      properties: { description: "Has the region's six-digit `code` or `adcode`" },
      geometry: { description: 'As in GeoJSON' },
    }),
  ),
});

/** These count against no limit on a caller's rate. */
export function siteRoutes(deployments: readonly LoadedDeployment[]): Route[] {
  return [
    {
      ...PUBLIC_JSON,
      path: CALLS.site,
      summary: ['各站点的配置和公钥', "The deployments, and the envelope's public key"],
      answer: shape<Site>('Site'),
      handle(_request, reply, { key }): Site {
        reply.header('Cache-Control', 'no-cache');
        return {
          publicKey: key.publicKey,
          deployments: deployments.map(({ geoJson: _served, ...settings }) => settings),
        };
      },
    },
    {
      ...PUBLIC_JSON,
      path: CALLS.health,
      summary: ['数据库有响应时为 200，否则为 503', 'HTTP 200 if the database answers, else 503'],
      answer: objectOf({ status: TEXT }),
      handle: (_request, reply, { db }) =>
        db.execute(sql`select 1`).then(
          () => ({ status: 'ok' }),
          () => reply.code(503).send({ status: 'The database does not answer' }),
        ),
    },
    ...deployments.flatMap(({ map, geoJson }): Route[] => {
      const summary = ['站点的地图', "A deployment's map"] as const;
      return map && geoJson
        ? [{ ...PUBLIC_JSON, path: map.url, summary, answer: GEO_JSON, handle: () => geoJson }]
        : [];
    }),
  ];
}
