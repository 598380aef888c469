import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_BODY_BYTES } from '../../../config/constants';
import { Code, type Answer } from '../../core/wire/answer';
import { databaseErrorOf, DEADLOCK, withoutParameters } from '../database/connection';
import { outageBehind } from '../outage';
import { Refusal } from '../refusal';
import { languageOf } from './request';

/** A deadlock, or a reference to a row that has just gone. Both mean that two writes met. */
const COLLISIONS = new Set([DEADLOCK, '23503']);

function refusalFor(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) {
    return error;
  }
  if (COLLISIONS.has(databaseErrorOf(error)?.code ?? '')) {
    return new Refusal(Code.conflict, [
      '有人正在同时修改相关记录，请重试',
      'Someone is changing related records at this moment. Try again',
    ]);
  }
  const { statusCode = 500, message } = error as FastifyError;
  if (statusCode === 413) {
    const limit = `${MAX_BODY_BYTES / 1024 / 1024} MB`;
    return new Refusal(Code.tooLarge, [
      `请求内容不能超过 ${limit}`,
      `The body may be at most ${limit}`,
    ]);
  }
  return statusCode < 500
    ? new Refusal(Code.invalid, [`请求格式不正确：${message}`, `Malformed request: ${message}`])
    : undefined;
}

function apologyFor(error: unknown): Refusal {
  const outage = outageBehind(error);
  const [zh, en] = outage ?? ['服务器暂时无法处理', 'The server could not handle this'];
  return new Refusal(outage ? Code.unavailable : Code.failed, [
    `${zh}，请稍后重试`,
    `${en}. Try again later`,
  ]);
}

/** Any error in the protocol's own shape. Only the log learns an unforeseen one's cause. */
export function failureOf(error: unknown, request: FastifyRequest): Answer {
  let refusal = refusalFor(error);
  if (!refusal) {
    // The stack only: a database error's other properties quote the row.
    const { stack } = withoutParameters(error) as Error;
    request.log.error({ route: request.routeOptions.url, stack }, 'A call failed');
    refusal = apologyFor(error);
  }
  return refusal.answerIn(languageOf(request));
}

export function answerFailure(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  void reply.code(200).send(failureOf(error, request));
}
