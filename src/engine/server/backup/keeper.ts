// Looks after a server's backup folder. It is no job, since each server may have a folder of its own.
import { existsSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { and, desc, eq, inArray, notLike } from 'drizzle-orm';
import type { Label } from '@/config';
import { COPYING_PAUSED, explainError, lowDiskLabel } from '../../core/wire';
import type { BackupPlan, BackupRun, DiskSpace } from '../../core/wire';
import { backup, withoutParameters, type Database } from '../database';
import type { Context } from '../gateway';
import { countAttempt } from '../http/limits';
import { Refusal } from '../refusal';
import { copyToBucket, pruneCopies } from './copies';
import { disksAt } from './disk';
import {
  BEFORE,
  ENCRYPTED,
  encryptPlain,
  IDLE_MS,
  isOurName,
  removeOlder,
  removePartial,
} from './folder';
import { removeAbandoned, type Warn } from './schedule';
import { copiesIn, recall } from './state';

const MINUTE_MS = 60_000;
const DAY_MINUTES = 1440;

/** The last backup that a server wrote. */
export async function latestBackup(
  db: Database,
): Promise<Pick<BackupRun, 'file' | 'size'> | undefined> {
  const [run] = await db
    .select()
    .from(backup)
    .where(and(eq(backup.scheduled, true), inArray(backup.outcome, ['succeeded', 'incomplete'])))
    .orderBy(desc(backup.id))
    .limit(1);
  return run;
}

/** True once in so many minutes, on whichever server asks first. */
function isFirstIn(db: Database, minutes: number, subject: string): Promise<boolean> {
  return countAttempt(
    db,
    { kind: 'backup', attempts: 1, minutes, message: () => ['', ''] },
    subject,
  )
    .then(() => true)
    .catch((error: unknown) => (error instanceof Refusal ? false : Promise.reject(error)));
}

interface Surroundings {
  readonly context: Context;
  readonly plan: BackupPlan;
  /** The site's folder. */
  readonly data: string;
  readonly warn: Warn;
  readonly logError: (stack: string | undefined, message: string) => void;
}

export class BackupKeeper {
  private readonly stopping = new AbortController();
  private readonly db: Database;
  private timer?: NodeJS.Timeout;
  private last: Promise<void> = Promise.resolve();
  private waiting?: Promise<void>;
  private latestSeen?: number;

  constructor(private readonly surroundings: Surroundings) {
    this.db = surroundings.context.db;
  }

  /** A server that runs no jobs makes no nightly backups, and has less to look after. */
  start(runsJobs: boolean): void {
    this.timer = setInterval(() => void this.tidy(), runsJobs ? MINUTE_MS : 60 * MINUTE_MS);
    if (runsJobs) {
      void this.tidy();
    }
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort();
    await this.last;
  }

  /** One round, after any that is under way. It never fails: what went wrong is told. */
  tidy(): Promise<void> {
    // A copy may take hours, and a filling disk cannot wait for it.
    const watched = this.step(['无法检查磁盘', 'The disks could not be checked'], () =>
      this.watchDisks(),
    );
    this.waiting ??= this.last.then(async () => {
      this.waiting = undefined;
      await this.step(['无法清理备份目录', 'The backup folder could not be tidied'], () =>
        this.clearOut(),
      );
      await this.step(['此前的备份未能加密', 'Earlier backups could not be encrypted'], () =>
        encryptPlain(this.db, this.surroundings.plan.folder, this.stopping.signal),
      );
      await this.step(['备份复制到存储桶时出错', 'Copying backups to the bucket failed'], () =>
        this.copy(),
      );
    });
    this.last = Promise.all([watched, this.waiting]).then(() => {});
    return this.last;
  }

  async disks(): Promise<DiskSpace[]> {
    const { data, plan } = this.surroundings;
    return disksAt([data, plan.folder], (await latestBackup(this.db))?.size ?? 0);
  }

  private async step(failure: Label, work: () => Promise<void>): Promise<void> {
    const { signal } = this.stopping;
    try {
      await (signal.aborted || work());
    } catch (error) {
      if (!signal.aborted) {
        // The stack only: a database error's other properties quote the row.
        const { stack, message } = withoutParameters(error) as Error;
        this.surroundings.logError(stack, failure[1]);
        await this.warnDaily(failure, explainError(message)).catch(() => {});
      }
    }
  }

  private async warnDaily(title: Label, body: Label): Promise<void> {
    if (await isFirstIn(this.db, DAY_MINUTES, `${hostname()} ${title[1]}`)) {
      await this.surroundings.warn(this.surroundings.context, title, body);
    }
  }

  private async watchDisks(): Promise<void> {
    const low = (await this.disks()).find((disk) => disk.low);
    if (low) {
      await this.warnDaily(['磁盘空间不足', 'A disk is filling up'], lowDiskLabel(hostname(), low));
    }
  }

  private async clearOut(): Promise<void> {
    const { folder, keep } = this.surroundings.plan;
    await removePartial(folder, isOurName, IDLE_MS);
    await removeAbandoned(this.db);
    const good = await this.db
      .select({ id: backup.id, file: backup.file })
      .from(backup)
      .where(
        and(
          eq(backup.scheduled, true),
          eq(backup.outcome, 'succeeded'),
          notLike(backup.file, `%${BEFORE}%`),
        ),
      )
      .orderBy(desc(backup.id))
      .limit(keep);
    const [[latest], seen] = [good, this.latestSeen];
    this.latestSeen = latest?.id ?? 0;
    // Another server has made a backup in its own folder, which outdates one here just the same.
    const isNew = latest && seen !== undefined && latest.id !== seen;
    if (isNew && good.length === keep && !existsSync(join(folder, basename(latest.file)))) {
      await removeOlder(this.db, folder, String(good.map(({ file }) => basename(file)).sort()[0]));
    }
  }

  /** Only the server that holds the latest backup can copy it. */
  private async copy(): Promise<void> {
    const { db, stopping } = this;
    const { folder, keep } = this.surroundings.plan;
    const [bucket, latest] = [await recall(db, 'bucket'), await latestBackup(db)];
    if (bucket?.paused) {
      return this.warnDaily(
        ['备份暂未复制到存储桶', 'Backups are not being copied'],
        COPYING_PAUSED,
      );
    }
    const name = basename(latest?.file ?? '');
    if (!bucket || !name.endsWith(ENCRYPTED) || !existsSync(join(folder, name))) {
      return;
    }
    const copy = (await copiesIn(db, bucket)).find((each) => each.name === name);
    const isDue = !copy || (!copy.done && Date.now() - Date.parse(copy.at) > IDLE_MS);
    if (isDue && (await isFirstIn(db, 1, `${bucket.url} ${name} ${copy?.at}`))) {
      await copyToBucket(db, bucket, join(folder, name), stopping.signal);
      await pruneCopies(db, bucket, keep, stopping.signal);
    }
  }
}
