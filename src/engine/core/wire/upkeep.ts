// How the recurring jobs and the backups stand, as a page may show it.
import { formatSize, type Label } from '@/config';
import type { Progress } from './progress';

export const BACKUP_JOB = 'backup';

export type JobOutcome = 'succeeded' | 'failed' | 'interrupted';
export type BackupOutcome = JobOutcome | 'running' | 'incomplete';

export interface BackupPlan {
  readonly folder: string;
  /** A cron pattern, in China's time, or `off`. */
  readonly schedule: string;
  readonly keep: number;
}

export interface BackupRun {
  readonly id: number;
  readonly file: string;
  /** False if it was made from the command line. */
  readonly scheduled: boolean;
  readonly startedAt: string;
  readonly outcome: BackupOutcome;
  readonly size: number | null;
  readonly lostFiles: number;
  readonly error: string | null;
}

/** All that the site knows of it. */
export interface RecoveryKey {
  readonly publicKey: string;
  readonly madeAt: string;
}

/** The S3 bucket that encrypted backups are copied to. */
export interface BackupBucket {
  readonly url: string;
  readonly region: string;
  readonly accessKey: string;
  /** In a site that was restored to a new place, until the bucket is saved again. */
  readonly paused?: boolean;
}

/** In bytes. */
export interface DiskSpace {
  readonly folder: string;
  readonly free: number;
  readonly size: number;
  readonly low: boolean;
}

export interface JobStatus {
  readonly name: string;
  readonly label: Label;
  readonly startedAt: string | null;
  readonly outcome: JobOutcome | 'running' | null;
  readonly error: string | null;
  readonly nextAt: string;
  readonly due: boolean;
  /** It has been due for minutes, so no server is running the jobs. */
  readonly overdue: boolean;
  /** While it runs, if it reports any. */
  readonly progress?: Progress;
}

export function lostFilesLabel(count: number): Label {
  return [
    `有 ${count} 个文件在存储中丢失或损坏，未能备份`,
    `The backup lacks files that are missing from storage or damaged there: ${count}`,
  ];
}

export function lowDiskLabel(host: string, { folder, free }: DiskSpace): Label {
  return [
    `服务器 ${host} 上 ${folder} 所在的磁盘只剩 ${formatSize(free)}。请运维人员在写满之前清理或扩容。`,
    `The disk of ${folder} on ${host} has ${formatSize(free)} left. Ask the operator to make room before it is full.`,
  ];
}

export const COPYING_PAUSED: Label = [
  '本站点从备份恢复而来，复制已暂停。如果它已取代原站点，请重新保存存储桶设置。',
  "This site was restored from a backup, so copying is paused. If it has taken the former site's place, save the bucket again.",
];

const CAUSES: readonly (readonly [RegExp, Label])[] = [
  [/\b(ENOSPC|EDQUOT)\b|No space left/, ['磁盘已满', 'The disk is full']],
  [/\bEIO\b/, ['磁盘发生故障', 'The disk is failing']],
  [/\b(EACCES|EPERM|EROFS)\b/, ['服务器无权写入该目录', 'The server may not write to the folder']],
  [/\b(ENOENT|ENOTDIR)\b/, ['找不到该目录或文件', 'A folder or file is missing']],
  [/S3 bucket.* 40[13] /, ['存储桶拒绝了访问密钥', 'The bucket refuses the keys']],
  [/S3 bucket/, ['文件存储暂时不可用', 'The file storage is unavailable']],
];

/** What an error's own text, which is meant for the operator, means to an admin. */
export function explainError(error: string): Label {
  const known = CAUSES.find(([pattern]) => pattern.test(error));
  return known?.[1] ?? ['发生了意外错误', 'Something unexpected went wrong'];
}
