// Copies a site's decisions to its ledger.
import { setTimeout as sleep } from 'node:timers/promises';
import { and, gte, lt, sql } from 'drizzle-orm';
import { decision, settingOr, withoutParameters, type Database } from '../database';
import { Code, Refusal } from '../refusal';
import { decide, madeIn, type Decision, type DecisionKind } from '.';
import { addToMonth, ledgerKey, monthOf, startOf, type Shelf } from './shelves';

const BEGUN = 'ledger begun';

/** Once, records what a site decided before it had a ledger. The caller holds the set-up lock. */
export async function beginLedger(db: Database, kinds: readonly DecisionKind[]): Promise<void> {
  await settingOr(db, BEGUN, async () => {
    for (const kind of kinds) {
      await decide(db, kind, (await kind.earlier?.(db)) ?? []);
    }
    return 'yes';
  });
}

function decisionsOf(db: Database, month: string): Promise<Decision[]> {
  const within = and(gte(decision.at, startOf(month)), lt(decision.at, startOf(month, 1)));
  return db.select().from(decision).where(within).orderBy(decision.at);
}

/** The present month too: even an empty file tells a restore that it has found the ledger. */
async function allMonths(db: Database): Promise<string[]> {
  const days = await db.selectDistinct({ day: sql`${decision.at} / 86400000000` }).from(decision);
  return [Date.now() * 1000, ...days.map(({ day }) => Number(day) * 86_400_000_000)].map(monthOf);
}

async function copyTo(db: Database, shelf: Shelf, months: readonly string[]): Promise<void> {
  const key = await ledgerKey(db);
  for (const month of new Set(months)) {
    let [copied, latest] = [-1, await decisionsOf(db, month)];
    // Another server may have written a later decision meanwhile, which this write has replaced.
    while (latest.length > copied) {
      await addToMonth(shelf, key, month, latest);
      [copied, latest] = [latest.length, await decisionsOf(db, month)];
    }
  }
}

const RETRY_MS = 60_000;
const START_WAIT_MS = 3000;

export interface KeptLedger {
  /** Gives each place that is new, or has failed, all that it lacks: now, and then every minute. */
  start(): Promise<void>;
  stop(): Promise<unknown>;
}

/** From now on, a transaction of `db` that makes decisions returns only once the ledger has them. */
export function keepLedger(
  db: Database,
  findShelves: () => Promise<readonly Shelf[]>,
  warn: (message: string) => void,
): KeptLedger {
  /** By place: its last write, which the next one waits for, and whether that succeeded. */
  const writes = new Map<string, Promise<boolean>>();
  const [caughtUp, failing] = [new Set<string>(), new Set<string>()];

  function failed(error: unknown, place: string = 'any place'): false {
    warn(`Cannot write the ledger to ${place}: ${(withoutParameters(error) as Error).message}`);
    return false;
  }

  async function write(shelf: Shelf, months: readonly string[]): Promise<boolean> {
    const { place } = shelf;
    try {
      await copyTo(db, shelf, caughtUp.has(place) ? months : await allMonths(db));
      // Decisions passed a failing place by during this write too, so it gets one round more.
      if (!failing.delete(place)) {
        caughtUp.add(place);
      }
      return true;
    } catch (error) {
      caughtUp.delete(place);
      failing.add(place);
      return failed(error, place);
    }
  }

  /** Whether any of the places took them. */
  async function copy(shelves: readonly Shelf[], months: readonly string[]): Promise<boolean> {
    const queued = shelves.map((shelf) => {
      const next = Promise.resolve(writes.get(shelf.place)).then(() => write(shelf, months));
      writes.set(shelf.place, next);
      return next;
    });
    return (await Promise.all(queued)).includes(true);
  }

  /** Nobody waits again for a bucket that is away, unless no other place works. */
  async function copyMade(made: ReadonlySet<number>): Promise<boolean> {
    const shelves = await findShelves().catch((error: unknown) => {
      caughtUp.clear();
      throw error;
    });
    const months = [...made].map(monthOf);
    const away = shelves.filter(({ place }) => failing.has(place));
    const working = shelves.filter((shelf) => !away.includes(shelf));
    return (await copy(working, months)) || copy(away, months);
  }

  const begin = db.transaction.bind(db);
  db.transaction = async (work, config) => {
    let made: Set<number> | undefined;
    const result = await begin(async (transaction) => {
      const outcome = await work(transaction);
      made = madeIn.get(transaction._.session);
      return outcome;
    }, config);
    if (made && !(await copyMade(made).catch(failed))) {
      throw new Refusal(Code.unavailable, [
        '更改已生效，但服务器未能将它写入台账，此时恢复备份会使它失效。请告知管理员检查服务器磁盘',
        "The change holds, but the server could not write it to its ledger, so a restore would undo it. Ask an admin to check the server's disk",
      ]);
    }
    return result;
  };

  let timer: NodeJS.Timeout | undefined;
  let round: Promise<unknown> | undefined;
  function catchUp(): void {
    round ??= findShelves()
      .then((shelves) => shelves.filter(({ place }) => !caughtUp.has(place)))
      .then((behind) => copy(behind, []))
      .catch(failed)
      .finally(() => (round = undefined));
  }
  return {
    async start(): Promise<void> {
      catchUp();
      timer = setInterval(catchUp, RETRY_MS).unref();
      // A silent bucket must not hold the start up.
      await Promise.race([round, sleep(START_WAIT_MS, undefined, { ref: false })]);
    },
    async stop(): Promise<unknown> {
      clearInterval(timer);
      return round;
    },
  };
}
