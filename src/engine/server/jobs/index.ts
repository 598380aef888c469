// Recurring work that lives in the database, so it survives a restart and runs on one server only.
import type { FastifyBaseLogger } from 'fastify';
import type { Deployment, Label } from '@/config';
import type { Report } from '../../core/wire';
import { withoutParameters } from '../database';
import { holdRegions } from '../database/regions';
import type { FileService } from '../files/service';
import type { Context } from '../gateway';
import { sampling } from '../runtime/progress';
import { claim, dueJobs, noteProgress, release, renew, type Ending } from './ledger';

export { enrol, makeDue, statusOfJobs } from './ledger';

/** The gateway's context for the system. Its `db` is no transaction: a job opens its own. */
export interface JobContext extends Context {
  readonly files: FileService;
  readonly deployments: readonly Deployment[];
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

const LOOK_EVERY_MS = 3000;
const RENEW_EVERY_MS = 15_000;
const NOTE_EVERY_MS = 1000;

/** Runs the jobs that are due, side by side, so that a slow one holds up no other. */
export class JobRunner {
  private readonly stopping = new AbortController();
  private readonly runs = new Map<string, Promise<void>>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly jobs: readonly Job[],
    private readonly context: Omit<JobContext, 'signal'>,
    private readonly log: Pick<FastifyBaseLogger, 'info' | 'error'>,
  ) {}

  /** Looks for due jobs now and every few seconds. */
  start(): void {
    const look = (): void => void this.runDue().catch((error) => this.report(error));
    this.timer = setInterval(look, LOOK_EVERY_MS);
    look();
  }

  /** Starts each due job that no server is running, and waits for those. */
  async runDue(): Promise<void> {
    const due = await dueJobs(this.context.db);
    const started = due.flatMap(({ name, now }) => {
      const job = this.jobs.find((each) => each.name === name);
      if (!job || this.runs.has(name) || this.stopping.signal.aborted) {
        return [];
      }
      const run = this.runIfFirst(job, now).finally(() => this.runs.delete(name));
      this.runs.set(name, run);
      return run;
    });
    await Promise.all(started);
  }

  /** Asks the running jobs to stop, and waits until they have. */
  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort();
    await Promise.allSettled(this.runs.values());
  }

  private async runIfFirst(job: Job, now: Date): Promise<void> {
    const { db } = this.context;
    const lease = await claim(db, job, now);
    if (!lease) {
      return;
    }
    const lost = new AbortController();
    const renewal = setInterval(() => {
      renew(db, lease).then(
        (held) => held || lost.abort(),
        (error) => this.report(error, job),
      );
    }, RENEW_EVERY_MS);
    const began = performance.now();
    const signal = AbortSignal.any([this.stopping.signal, lost.signal]);
    const ending = await sampling(
      NOTE_EVERY_MS,
      (progress) =>
        void noteProgress(db, lease, progress).catch((error) => this.report(error, job)),
      (progress) => this.attempt(job, signal, progress),
    );
    clearInterval(renewal);
    const ms = Math.round(performance.now() - began);
    this.log.info({ job: job.name, outcome: ending.outcome, ms }, 'job');
    await release(db, lease, ending);
  }

  private async attempt(job: Job, signal: AbortSignal, progress: Report): Promise<Ending> {
    try {
      await holdRegions(this.context.db);
      await job.run({ ...this.context, signal, progress });
    } catch (error) {
      if (!signal.aborted) {
        this.report(error, job);
        return { outcome: 'failed', error: String(withoutParameters(error)) };
      }
    }
    return { outcome: signal.aborted ? 'interrupted' : 'succeeded', error: null };
  }

  private report(error: unknown, job?: Job): void {
    // The stack only: a database error's other properties quote the row.
    const { stack } = Object(withoutParameters(error)) as Error;
    this.log.error({ job: job?.name, stack }, job ? 'A job failed' : 'Jobs could not be run');
  }
}
