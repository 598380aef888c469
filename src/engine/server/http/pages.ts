import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { API_PATH_PATTERN } from '../../../config/constants';
import { Code } from '../../core/wire/answer';
import { packagePath } from '../packageRoot';
import { Refusal } from '../refusal';

const API_PATH = new RegExp(API_PATH_PATTERN);

/** The address of a parent's page holds an ID number, or the token that opens a report. */
const PRIVATE_PAGE = { 'Referrer-Policy': 'no-referrer', 'X-Robots-Tag': 'noindex' };

/** Serves the built browser application. Any path that is not a file or a call is one of its pages. */
export async function servePages(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: packagePath('dist/web'),
    cacheControl: false,
    setHeaders(response, path) {
      // The build names each asset by its content.
      const isAsset = /[\\/]assets[\\/][^\\/]+$/.test(path);
      response.setHeader('Cache-Control', isAsset ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
  app.setNotFoundHandler((request, reply) => {
    if (API_PATH.test(request.url) || !['GET', 'HEAD'].includes(request.method)) {
      throw new Refusal(Code.notFound, ['接口不存在', 'There is no such call']);
    }
    return request.url.startsWith('/assets/')
      ? reply.code(404).send()
      : reply.headers(PRIVATE_PAGE).sendFile('index.html');
  });
}
