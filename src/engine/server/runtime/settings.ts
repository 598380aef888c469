// What the operator sets by flags and environment variables, and the defaults.
import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { PasswordPolicy } from '@/config';
import type { BackupPlan } from '../../core/wire';
import { OperatorError } from './installation';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export interface Safeguards {
  readonly passwordPolicy: PasswordPolicy;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  /** The proxies whose `X-Forwarded-` headers are believed: addresses and CIDR ranges. */
  readonly trustProxy?: string;
  /** Calls a minute by one account. */
  readonly accountRate: number;
  /** Calls without a session, and file transfers, a minute from one address. */
  readonly addressRate: number;
  /** Failed sign-ins from one address in 15 minutes. */
  readonly signInRate: number;
  /** Seconds for a whole request to arrive. */
  readonly requestTimeout: number;
  /** Seconds that a stop waits for the calls and jobs under way. */
  readonly stopTimeout: number;
}

export const DEFAULT_SAFEGUARDS: Safeguards = {
  passwordPolicy: 'standard',
  logLevel: 'info',
  accountRate: 12_000,
  addressRate: 6000,
  signInRate: 300,
  requestTimeout: 1800,
  stopTimeout: 25,
};

export const BACKUP_DEFAULTS = { schedule: '0 2 * * *', keep: 14 } as const;

/** The schedule of a site that is backed up by other means. */
export const NO_SCHEDULE = 'off';

export interface BackupOptions {
  readonly backupFolder?: string;
  readonly backupSchedule?: string;
  readonly backupKeep?: number;
  /** False migrates without a backup first. */
  readonly upgradeBackup?: boolean;
}

export function backupPlan(options: BackupOptions & { readonly data: string }): BackupPlan {
  return {
    folder: resolve(options.backupFolder ?? join(options.data, 'backups')),
    schedule: options.backupSchedule ?? BACKUP_DEFAULTS.schedule,
    keep: options.backupKeep ?? BACKUP_DEFAULTS.keep,
  };
}

/** A group of environment variables that is given whole or not at all. An empty one is not given. */
export function settingsFrom<Settings extends z.ZodObject>(
  environment: NodeJS.ProcessEnv,
  settings: Settings,
  title: string,
): z.output<Settings> | undefined {
  const given = Object.keys(settings.shape).filter((name) => environment[name]);
  if (given.length === 0) {
    return undefined;
  }
  const { data, error } = settings.safeParse(
    Object.fromEntries(given.map((name) => [name, environment[name]])),
  );
  if (error) {
    throw new OperatorError(`${title} are not valid:\n${z.prettifyError(error)}`);
  }
  return data;
}
