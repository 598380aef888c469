// The system page's calls, for super admins.
import type { BackupPlan, BackupRun, JobStatus } from '@/engine/core/wire';

export const SYSTEM_PAGE = '/system/status';

export const SYSTEM_CALLS = {
  status: '/api/system/status',
  /** Runs the scheduled backup now. */
  backUp: '/api/system/backup',
} as const;

export interface BackupStatus {
  /** Null if no backups are scheduled. */
  readonly plan: (BackupPlan & { readonly nextAt: string }) | null;
  /** The newest first. */
  readonly recent: readonly BackupRun[];
  readonly lastSuccess: BackupRun | null;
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
