// The system page's calls, for super admins.
import type { Label } from '../../../config/label';

export const SYSTEM_PAGE = '/system/status';

export const SYSTEM_CALLS = {
  status: '/api/system/status',
  /** Runs the scheduled backup now. */
  backUp: '/api/system/backup',
} as const;

export const BACKUP_JOB = 'backup';

export type JobOutcome = 'succeeded' | 'failed' | 'interrupted';
export type BackupOutcome = JobOutcome | 'running' | 'incomplete';

export interface BackupPlan {
  readonly folder: string;
  /** A cron pattern, in China's time. */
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

export interface BackupStatus {
  /** Null if no backups are scheduled. */
  readonly plan: (BackupPlan & { readonly nextAt: string }) | null;
  /** The newest first. */
  readonly recent: readonly BackupRun[];
  readonly lastSuccess: BackupRun | null;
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
}

/** Sizes are in bytes. `server` is whichever one answered. */
export interface SystemStatus {
  readonly server: {
    readonly host: string;
    readonly version: string;
    readonly uptimeSeconds: number;
    readonly memory: number;
  };
  readonly database: {
    readonly kind: 'embedded' | 'postgres';
    readonly version: string;
    readonly size: number;
    readonly latencyMs: number;
  };
  readonly storage: {
    readonly kind: 'disk' | 's3';
    readonly files: number;
    readonly size: number;
    /** Why a trial file could not be written, read and removed. */
    readonly error: string | null;
  };
  readonly backups: BackupStatus;
  readonly jobs: readonly JobStatus[];
}

export function lostFilesLabel(count: number): Label {
  return [
    `有 ${count} 个文件在存储中丢失或损坏，未能备份`,
    `The backup lacks files that are missing from storage or damaged there: ${count}`,
  ];
}
