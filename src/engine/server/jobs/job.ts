import type { Label } from '../../../config/label';
import type { FileService } from '../files/service';
import type { Context } from '../gateway';

/** The gateway's context for the system. Its `db` is no transaction: a job opens its own. */
export interface JobContext extends Context {
  readonly files: FileService;
  /** Aborts when the server stops. A long job checks it between steps; the rest is run later. */
  readonly signal: AbortSignal;
}

/** Recurring work. A run that is cut short is repeated, so it must be safe to repeat. */
export interface Job {
  readonly name: string;
  /** What the system page calls it. */
  readonly label: Label;
  /** A cron pattern, in China's time. */
  readonly schedule: string;
  readonly run: (context: JobContext) => Promise<unknown>;
}
