import { resolve } from 'node:path';
import type { BackupPlan } from '../../core/wire/upkeep';
import { OperatorError } from '../operatorError';

export const BACKUP_DEFAULTS = { schedule: '0 2 * * *', keep: 14 } as const;

export interface BackupOptions {
  readonly backupFolder?: string;
  readonly backupSchedule?: string;
  readonly backupKeep?: number;
}

export function backupPlanOf(options: BackupOptions): BackupPlan | undefined {
  const { backupFolder: folder, backupSchedule: schedule, backupKeep: keep } = options;
  if (folder) {
    return {
      folder: resolve(folder),
      schedule: schedule ?? BACKUP_DEFAULTS.schedule,
      keep: keep ?? BACKUP_DEFAULTS.keep,
    };
  }
  if (schedule ?? keep) {
    throw new OperatorError(
      'Scheduled backups need --backup-folder, or ORAL_HEALTH_BACKUP_FOLDER.',
    );
  }
  return undefined;
}
