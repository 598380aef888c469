// Failures of what the server stands on, told apart from faults of its own.
import { DrizzleQueryError } from 'drizzle-orm';
import type { Label } from '../../config/label';
import { databaseErrorOf, withoutParameters } from './database/connection';
import { StorageFailure } from './files/storage';

/** Node's codes, then PostgreSQL's `disk_full` and `io_error`. */
const DISK_FAULTS = new Set(['ENOSPC', 'EDQUOT', 'EIO', 'EROFS', '53100', '58030']);

/** A broken connection, a server that is stopping or starting, or too many connections. */
const NOT_SERVING = /^(08(?!P01)|57P0|53300)/;

function isDatabaseAway(error: unknown): boolean {
  const answer = databaseErrorOf(error);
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
    return ['文件存储暂时不可用', 'The file storage is unavailable'];
  }
  return isDatabaseAway(error) ? ['数据库暂时不可用', 'The database is unavailable'] : undefined;
}
