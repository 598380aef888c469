// One line in the log for each call. It names the route's pattern: a URL may hold an ID number.
import { randomBytes } from 'node:crypto';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { API_PATH_PATTERN } from '@/config';
import { CALLS, type Answer } from '../../core/wire';
import { callerAddress } from './request';

declare module 'fastify' {
  interface FastifyRequest {
    /** Whose session it came with, once that is known. */
    accountId?: number;
    /** The protocol's code, which the HTTP status does not show. */
    answerCode?: number;
  }
}

const API_PATH = new RegExp(API_PATH_PATTERN);

/** Ids that differ between servers and between starts. */
export function requestIds(): () => string {
  const start = randomBytes(4).toString('hex');
  let count = 0;
  return () => `${start}-${(++count).toString(36)}`;
}

/** Writes the line when the answer has gone, or the caller has. */
export function logWhenOver(request: FastifyRequest, reply: FastifyReply): void {
  const began = performance.now();
  const ip = callerAddress(request);
  reply.header('X-Request-Id', request.id);
  // A compressed file's streams take nearly all the ten listeners that Node allows unwarned.
  reply.raw.setMaxListeners(20).once('close', () => {
    const { method, url, routeOptions, accountId, answerCode } = request;
    const isCall = API_PATH.test(url) && routeOptions.url !== CALLS.health;
    const line = {
      method,
      route: routeOptions.url,
      code: answerCode ?? reply.statusCode,
      accountId,
      ip,
      ms: Math.round(performance.now() - began),
    };
    request.log[isCall ? 'info' : 'debug'](
      reply.raw.writableFinished ? line : { ...line, code: null },
      'call',
    );
  });
}

export function logCalls(app: FastifyInstance): void {
  app.decorateRequest('accountId').decorateRequest('answerCode');
  app.addHook('onRequest', (request, reply, done) => {
    logWhenOver(request, reply);
    done();
  });
  app.addHook<Partial<Answer>>('preSerialization', (request, _reply, answer, done) => {
    request.answerCode = answer.code;
    done(null, answer);
  });
}
