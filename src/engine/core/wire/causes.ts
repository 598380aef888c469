import type { Label } from '../../../config/label';

const CAUSES: readonly (readonly [RegExp, Label])[] = [
  [/\b(ENOSPC|EDQUOT)\b|No space left/, ['磁盘已满', 'The disk is full']],
  [/\bEIO\b/, ['磁盘发生故障', 'The disk is failing']],
  [/\b(EACCES|EPERM|EROFS)\b/, ['服务器无权写入该目录', 'The server may not write to the folder']],
  [/\b(ENOENT|ENOTDIR)\b/, ['找不到该目录或文件', 'A folder or file is missing']],
  [/S3 bucket/, ['文件存储暂时不可用', 'The file storage is unavailable']],
];

/** What an error's own text, which is meant for the operator, means to an admin. */
export function causeOf(error: string): Label {
  const known = CAUSES.find(([pattern]) => pattern.test(error));
  return known?.[1] ?? ['发生了意外错误', 'Something unexpected went wrong'];
}
