import compress from '@fastify/compress';
import cors from '@fastify/cors';
import multipart from '@fastify/multipart';
import Fastify, { LogController, type FastifyInstance, type RouteOptions } from 'fastify';
import { MAX_BODY_BYTES } from '@/config';
import { Code } from '../../core/wire';
import { logOptions } from '../runtime/log';
import { logCalls, logWhenOver, requestIds } from './callLog';
import { closeWhenAnswered, connectionOptions } from './connections';
import { addEndpoint, admitAnonymous, type Endpoint, type Services } from './endpoint';
import { answerFailure } from './failures';
import { securityHeaders, servePages } from './pages';
import { hostOfOrigin } from './request';
import { addRoutes, siteRoutes, type Route } from './routes';

/** The two wildcards are the libraries' own: the pages' files, and preflights. */
export function refuseUndeclared({ method, url, config }: RouteOptions): void {
  const { access, answer } = config?.declared ?? {};
  if (!(access && answer) && url !== '/*' && url !== '*') {
    throw new Error(`${String(method)} ${url} does not declare its access and its answer.`);
  }
}

export async function buildApp(
  services: Services,
  endpoints: readonly Endpoint[],
  formRoutes: Route[],
): Promise<FastifyInstance> {
  const { deployments, safeguards } = services;
  const addHeaders = securityHeaders(services);
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    ...connectionOptions(safeguards.requestTimeout),
    logger: logOptions(safeguards.logLevel),
    // Fastify's own lines about a request give its URL.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: requestIds(),
    // An address that cannot be read has no route, and so passes through no hook.
    frameworkErrors(error, request, reply) {
      request.answerCode = Code.invalid;
      logWhenOver(request, reply);
      addHeaders(request, reply, () => answerFailure(error, request, reply));
    },
    trustProxy: safeguards.trustProxy,
  });
  app.addHook('onRoute', refuseUndeclared);
  app.setErrorHandler(answerFailure);
  // A client that is refused mid-upload, nginx included, reads the answer only once its body is drained.
  app.addHook('onError', async ({ raw }, reply) => {
    reply.removeHeader('Connection');
    raw.unpipe().resume();
  });
  logCalls(app);
  closeWhenAnswered(app);
  app.addHook('onRequest', addHeaders);

  // Bodies stay text until the envelope is opened, so a broken one fails as every envelope does.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (_request, body, done) => done(null, body));

  // One record fits in the first packets anyway, and compressing it costs more than it saves.
  await app.register(compress, {
    encodings: ['gzip'],
    threshold: 4096,
    globalDecompression: false,
  });
  await app.register(cors, {
    origin(origin, decide) {
      const host = hostOfOrigin(origin) ?? '';
      decide(
        null,
        deployments.some(({ hosts }) => hosts.includes(host)),
      );
    },
    methods: ['GET', 'POST', 'PUT', 'DELETE'],
    maxAge: 7200,
  });

  addRoutes(app, services, siteRoutes(deployments));
  for (const endpoint of endpoints) {
    addEndpoint(app, services, endpoint);
  }
  await app.register(async (forms) => {
    await forms.register(multipart);
    forms.addHook('onRequest', async (request) => admitAnonymous(services, request));
    addRoutes(forms, services, formRoutes);
  });
  await servePages(app);
  return app;
}
