// Serves the browser application, and sets every answer's security headers.
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import helmet from 'helmet';
import { API_PATH_PATTERN, deploymentFor, FAMILIES_PATH, type Deployment } from '@/config';
import { Code, Refusal } from '../refusal';
import { packagePath } from '../runtime/installation';
import type { Services } from './endpoint';

const SELF = "'self'";
const NONE = "'none'";

/** The page's own inline scripts, each allowed by its hash. */
function inlineScriptHashes(html: string): string[] {
  return [...html.matchAll(/<script(?![^>]*\ssrc=)[^>]*>(.+?)<\/script>/gs)].map(
    ([, script = '']) => `'sha256-${hash('sha256', script, 'base64')}'`,
  );
}

function originsOf(address: string | undefined): string[] {
  return address ? [new URL(address).origin] : [];
}

function headersFor(
  deployment: Deployment | undefined,
  bucketUrl: string | undefined,
  scripts: readonly string[],
): ReturnType<typeof helmet> {
  const origins = [SELF, ...originsOf(deployment?.apiBase)];
  const bucket = deployment?.upload === 'signed' ? originsOf(bucketUrl) : [];
  return helmet({
    contentSecurityPolicy: {
      // Helmet's own policy moves every request to HTTPS, which an intranet site does not have.
      useDefaults: false,
      directives: {
        defaultSrc: [NONE],
        scriptSrc: [SELF, ...scripts],
        // MUI and the rich-text editor write their styles into the page.
        styleSrc: [SELF, "'unsafe-inline'"],
        imgSrc: [...origins, 'blob:', 'data:'],
        mediaSrc: [...origins, 'blob:'],
        connectSrc: [...origins, ...bucket],
        manifestSrc: [SELF],
        baseUri: [NONE],
        formAction: [SELF],
        frameAncestors: [NONE],
      },
    },
    xFrameOptions: { action: 'deny' },
    // A page on another host shows this server's pictures.
    crossOriginResourcePolicy: false,
    // These hold only over TLS, which is the proxy's. Over plain HTTP a browser complains of them.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

/** Each deployment's headers are built once. Helmet's Fastify plugin builds them for every call. */
export function securityHeaders({
  deployments,
  files,
}: Services): (request: FastifyRequest, reply: FastifyReply, done: () => void) => void {
  const page = packagePath('dist/web/index.html');
  const scripts = existsSync(page) ? inlineScriptHashes(readFileSync(page, 'utf8')) : [];
  const setters = new Map(
    [...deployments, undefined].map((each) => [each, headersFor(each, files.bucket?.url, scripts)]),
  );
  return (request, reply, done) => {
    setters.get(deploymentFor(request.hostname, deployments))?.(request.raw, reply.raw, () =>
      done(),
    );
  };
}

const API_PATH = new RegExp(API_PATH_PATTERN);

/** A public page's address may hold an ID number or a token, so it must not be passed on or indexed. */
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
    const folder = request.url.startsWith(`${FAMILIES_PATH}/`) ? FAMILIES_PATH : '';
    return request.url.startsWith(`${folder}/assets/`)
      ? reply.code(404).send()
      : reply.headers(PRIVATE_PAGE).sendFile(`${folder}/index.html`);
  });
}
