// Turns any error into the protocol's answer, telling an outage from a fault in the code.
import { DrizzleQueryError } from 'drizzle-orm';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_BODY_BYTES, type Label } from '@/config';
import type { Answer } from '../../core/wire';
import { DEADLOCK, postgresError, withoutParameters } from '../database';
import { StorageFailure } from '../files/transfer';
import { Code, Refusal } from '../refusal';
import { languageOf } from './request';

/** Node's codes, then PostgreSQL's `disk_full` and `io_error`. */
const DISK_FAULTS = new Set(['ENOSPC', 'EDQUOT', 'EIO', 'EROFS', '53100', '58030']);

/** A broken connection, a server that is stopping or starting, or too many connections. */
const NOT_SERVING = /^(08(?!P01)|57P0|53300)/;

function isDatabaseAway(error: unknown): boolean {
  const answer = postgresError(error);
  if (answer) {
    return NOT_SERVING.test(answer.code ?? '');
  }
  // The query got no answer at all. A TypeError is a value that could not be sent.
  return error instanceof DrizzleQueryError && !(error.cause instanceof TypeError);
}

/** What is out of order, if that is what the error means. */
export function outageBehind(error: unknown): Label | undefined {
  const { code = '' } = Object(withoutParameters(error)) as NodeJS.ErrnoException;
  if (DISK_FAULTS.has(code)) {
    return ['服务器磁盘已满或发生故障', "The server's disk is full or failing"];
  }
  if (error instanceof StorageFailure) {
    const answer = error.answer && ` (${error.answer})`;
    return [`文件存储暂时不可用${answer}`, `The file storage is unavailable${answer}`];
  }
  return isDatabaseAway(error) ? ['数据库暂时不可用', 'The database is unavailable'] : undefined;
}

/** A deadlock, or a reference to a row that has just gone. Both mean that two writes met. */
const COLLISIONS = new Set([DEADLOCK, '23503']);

function refusalFor(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) {
    return error;
  }
  if (COLLISIONS.has(postgresError(error)?.code ?? '')) {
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

/** Any error in the protocol's own shape. An unexpected one's cause goes only to the log. */
export function failureAnswer(error: unknown, request: FastifyRequest): Answer {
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
  void reply.code(200).send(failureAnswer(error, request));
}
