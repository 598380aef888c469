// Makes the decisions that a backup lacks hold again, in the restore's transaction.
import { min, sql, TransactionRollbackError } from 'drizzle-orm';
import { formatTime } from '@/config';
import { audit, decision, inBatches, withoutParameters, type Database } from '../database';
import { migrate } from '../database/migrate';
import type { Context } from '../gateway';
import { Refusal } from '../refusal';
import { inMicroseconds, replaying, type Decision, type DecisionKind, type Replayed } from '.';
import { beginLedger } from './keep';
import { ledgerKey, monthOf, readMonth, startOf, type Shelf } from './shelves';

/** What one place knows. */
export interface Copy {
  readonly place: string;
  /** Tells whose it is. */
  readonly key: string;
  readonly decisions: readonly Decision[];
}

/**
 * The decisions of the site that is about to be replaced. One from before the ledger is migrated to
 * learn them, and put back. A site that is too broken to tell must not stop its own restore.
 */
export async function readReplaced(
  database: Database,
  kinds: readonly DecisionKind[],
): Promise<Copy | undefined> {
  let copy: Copy | undefined;
  await database
    .transaction(async (db) => {
      await migrate(db);
      await beginLedger(db, kinds);
      const decisions = await db.select().from(decision);
      copy = { place: 'the replaced site', key: await ledgerKey(db), decisions };
      throw new TransactionRollbackError();
    })
    .catch(() => {});
  return copy;
}

/** From the site's first log entry to a year from now, in case its clock ran ahead. */
async function monthsToRead(db: Database): Promise<string[]> {
  const [first] = await db.select({ at: inMicroseconds(min(audit.at)) }).from(audit);
  const now = Date.now() * 1000;
  const [start, months] = [monthOf(first?.at ?? now), [] as string[]];
  while (startOf(start, months.length - 12) < Math.max(now, first?.at ?? 0)) {
    months.push(monthOf(startOf(start, months.length)));
  }
  return months;
}

interface Search {
  readonly copies: Copy[];
  readonly faults: string[];
}

async function search(db: Database, key: string, shelves: readonly Shelf[]): Promise<Search> {
  const months = await monthsToRead(db);
  const found: Search = { copies: [], faults: [] };
  for (const shelf of shelves) {
    const { place } = shelf;
    const pages = [];
    try {
      for (const month of months) {
        pages.push(...[(await readMonth(shelf, key, month)) ?? []].flat());
      }
    } catch (error) {
      found.faults.push(`Cannot read the ledger in ${place}: ${(error as Error).message}`);
    }
    if (pages.length > 0) {
      found.copies.push({ place, key, decisions: pages.flatMap(({ decisions }) => decisions) });
    }
    const damaged = pages.reduce((sum, page) => sum + page.damaged, 0);
    if (damaged > 0) {
      found.faults.push(`Damaged lines passed over in ${place}: ${damaged}`);
    }
  }
  return found;
}

function timeOf({ at }: Decision): string {
  return formatTime(new Date(at / 1000).toISOString());
}

/** Adds the decisions to the site's own, and gives those that it lacked and no later one overrules. */
async function adopt(db: Database, decisions: readonly Decision[]): Promise<Decision[]> {
  const lacked = new Set<string>();
  for (const batch of inBatches(decisions)) {
    const added = await db.insert(decision).values(batch).onConflictDoNothing().returning();
    added.forEach(({ id }) => lacked.add(id));
  }
  const last = await db
    .selectDistinctOn([decision.kind, decision.subject])
    .from(decision)
    .orderBy(decision.kind, decision.subject, sql`${decision.at} desc`);
  return last.filter(({ id }) => lacked.has(id)).sort((one, other) => one.at - other.at);
}

async function replayAll(
  system: Context,
  kinds: readonly DecisionKind[],
  decisions: readonly Decision[],
): Promise<string[]> {
  const counts = new Map(kinds.map((kind) => [kind, 0]));
  const notes: string[] = [];
  for (const decided of decisions) {
    const kind = kinds.find(({ name }) => name === decided.kind);
    const failure = (cause: string): void =>
      void notes.push(`NOT replayed: "${decided.kind}" of ${timeOf(decided)}. ${cause}`);
    if (!kind) {
      failure('A later version wrote it.');
      continue;
    }
    const outcome = await system.db
      .transaction((db): Promise<Replayed> => kind.replay({ ...system, db }, decided))
      .catch((error: unknown) =>
        error instanceof Refusal
          ? failure(error.answerIn('en').message)
          : Promise.reject(withoutParameters(error)),
      );
    counts.set(kind, Number(counts.get(kind)) + (outcome ? 1 : 0));
    notes.push(...(typeof outcome === 'string' ? [outcome] : []));
  }
  const totals = [...counts].flatMap(([{ summary }, count]) =>
    count > 0 ? `${summary}: ${count}` : [],
  );
  const lines = [...totals, ...notes];
  return lines.length > 0 ? lines : ['It holds nothing to replay.'];
}

const NO_LEDGER =
  'Found no ledger of this site. Children erased, accounts disabled, passwords changed and links revoked since the backup are back. Restore again with --replace --ledger FOLDER, or repeat those by hand.';

/** Gives lines for the operator, and the places that had this site's ledger. */
export async function replayLedger(
  system: Context,
  kinds: readonly DecisionKind[],
  shelves: readonly Shelf[],
  replaced: Copy | undefined,
): Promise<{ lines: string[]; places: string[] }> {
  const { db } = system;
  const key = await ledgerKey(db);
  const { copies, faults } = await search(db, key, shelves);
  copies.push(...(replaced?.key === key ? [replaced] : []));
  const places = copies.map(({ place }) => place);
  if (copies.length === 0) {
    return { lines: [...faults, NO_LEDGER], places };
  }
  const all = new Map(copies.flatMap(({ decisions }) => decisions).map((one) => [one.id, one]));
  const known = [...all.values()].sort((one, other) => one.at - other.at);
  const last = known.at(-1);
  const heading = `Read the ledger in ${places.join(', ')}.${last ? ` Its last entry is of ${timeOf(last)}.` : ''}`;
  replaying.add(db._.session);
  const replayed = await replayAll(system, kinds, await adopt(db, known));
  replaying.delete(db._.session);
  return { lines: [heading, ...faults, ...replayed], places };
}
