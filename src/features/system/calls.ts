// The system page's calls, for super admins.
import type {
  BackupBucket,
  BackupPlan,
  BackupRun,
  DiskSpace,
  JobStatus,
  RecoveryKey,
} from '@/engine/core/wire';

export const SYSTEM_PAGE = '/system/status';

export const SYSTEM_CALLS = {
  status: '/api/system/status',
  calls: '/api/system/calls',
  openApi: '/api/system/openapi',
  /** Runs the scheduled backup now. */
  backUp: '/api/system/backup',
  key: '/api/system/backup/key',
  bucket: '/api/system/backup/bucket',
  stopCopies: '/api/system/backup/bucket/stop',
  /** A POST gives an address that starts with this, from which the file can be had for a minute. */
  download: '/api/system/backup/download',
} as const;

/** `copy` is the latest backup's, and `waiting` until it is whole. */
export interface BucketStatus extends BackupBucket {
  readonly lastCopy: { readonly name: string; readonly at: string } | null;
  readonly copy: 'succeeded' | 'failed' | 'waiting';
  readonly error: string | null;
}

export interface ListedBackup extends BackupRun {
  /** It is encrypted, and in this server's folder or in the bucket. */
  readonly downloadable: boolean;
}

export interface BackupStatus {
  /** Null if no backups are scheduled. */
  readonly plan: (BackupPlan & { readonly nextAt: string }) | null;
  /** The newest first. */
  readonly recent: readonly ListedBackup[];
  readonly lastSuccess: BackupRun | null;
  readonly key: RecoveryKey | null;
  readonly bucket: BucketStatus | null;
}

/** Sizes are in bytes. `server` is whichever one answered. */
export interface SystemStatus {
  readonly server: {
    readonly host: string;
    readonly version: string;
    readonly uptimeSeconds: number;
    readonly memory: number;
    readonly disks: readonly DiskSpace[];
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
