// The visits kept on the device, in IndexedDB. A child's later states are stored apart from the
// visit, since writing a whole school again for each answered save would slow the queue.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { KEPT_DATABASE } from '@/authProvider/offline';
import { observable } from '@/engine/web/browser/observable';
import { readStored } from '@/engine/web/browser/storage';

export interface KeptChild {
  readonly id: number;
  readonly name: string;
  readonly version?: number;
}

/** What Home shows of a kept visit, and what is compared with the server. */
export interface KeptVisit {
  /** Its kind's name and its id. */
  readonly key: string;
  readonly kind: string;
  readonly id: number;
  readonly version: number;
  readonly title: string;
  /** The page that opens it. */
  readonly address: string;
  readonly dates?: readonly [string, string];
  /** The last day on which it is kept. */
  readonly until: string;
  /** Without erased children. */
  readonly caseIds: readonly number[];
  readonly fetchedAt: number;
}

interface LaterChild {
  readonly key: string;
  readonly child: KeptChild;
  readonly writtenAt: number;
}

interface Schema extends DBSchema {
  visits: { key: string; value: KeptVisit };
  sheets: { key: string; value: unknown };
  children: { key: [string, number]; value: LaterChild };
}

const TABLES = ['visits', 'sheets', 'children'] as const;

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof TABLES, Mode>;

/** Undefined until the store has been read. */
export const keptVisits = observable<readonly KeptVisit[] | undefined>(undefined);

/** Whose page this is. An answer that comes after the session has ended must not be stored. */
const token = readStored('token');
let otherWindows: BroadcastChannel | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>(KEPT_DATABASE, 1, {
    upgrade(database) {
      database.createObjectStore('visits', { keyPath: 'key' });
      database.createObjectStore('sheets');
      database.createObjectStore('children', { keyPath: ['key', 'child.id'] });
    },
  });
}

/** Opens a connection for each use, so that none holds up the deletion at sign-out. */
async function using<Mode extends IDBTransactionMode, Result>(
  mode: Mode,
  work: (transaction: Transaction<Mode>) => Promise<Result>,
): Promise<Result> {
  if (readStored('token') !== token) {
    throw new Error('The session has ended.');
  }
  const database = await open();
  try {
    const transaction = database.transaction(TABLES, mode);
    const [result] = await Promise.all([work(transaction), transaction.done]);
    return result;
  } finally {
    database.close();
  }
}

function childrenOf(key: string): IDBKeyRange {
  return IDBKeyRange.bound([key], [key, Infinity]);
}

export async function listVisits(): Promise<readonly KeptVisit[]> {
  if (!otherWindows) {
    otherWindows = new BroadcastChannel(KEPT_DATABASE);
    otherWindows.addEventListener('message', () => void listVisits().catch(() => undefined));
  }
  const visits = await using('readonly', (all) => all.objectStore('visits').getAll());
  keptVisits.set(visits);
  return visits;
}

async function write(
  work: (transaction: Transaction<'readwrite'>) => Promise<void>,
): Promise<void> {
  await using('readwrite', work);
  await listVisits();
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel takes none.
  otherWindows?.postMessage(null);
}

export interface StoredVisit {
  readonly visit: KeptVisit;
  readonly sheet: unknown;
  /** The children who have changed, or come, since the sheet was fetched. */
  readonly later: readonly KeptChild[];
}

export function readVisit(key: string): Promise<StoredVisit | undefined> {
  return using('readonly', async (all) => {
    const [visit, sheet, later] = await Promise.all([
      all.objectStore('visits').get(key),
      all.objectStore('sheets').get(key),
      all.objectStore('children').getAll(childrenOf(key)),
    ]);
    return visit && { visit, sheet, later: later.map(({ child }) => child) };
  });
}

/** `fetchedAt` is when the sheet was asked for, so children written since then may be newer, and stay. */
export function writeVisit(
  visit: KeptVisit,
  sheet: unknown,
  gone: readonly number[] = [],
): Promise<void> {
  const { key, fetchedAt } = visit;
  return write(async (all) => {
    const children = all.objectStore('children');
    const later = await children.getAll(childrenOf(key));
    const outdated = later.filter(
      ({ child, writtenAt }) => writtenAt < fetchedAt || gone.includes(child.id),
    );
    await Promise.all([
      all.objectStore('visits').put(visit),
      all.objectStore('sheets').put(sheet, key),
      ...outdated.map(({ child }) => children.delete([key, child.id])),
    ]);
  });
}

export function isAsNew(child: KeptChild, known: KeptChild | undefined): boolean {
  return (child.version ?? 0) >= (known?.version ?? 0);
}

function writeChildren(key: string, given: ReadonlyMap<number, KeptChild>): Promise<void> {
  return using('readwrite', async (all) => {
    const [visits, children] = [all.objectStore('visits'), all.objectStore('children')];
    const visit = await visits.get(key);
    if (visit) {
      const writes = [...given.values()].map(async (child) => {
        const known = await children.get([key, child.id]);
        if (isAsNew(child, known?.child)) {
          await children.put({ key, child, writtenAt: Date.now() });
        }
      });
      await Promise.all(writes);
      const caseIds = [...new Set([...visit.caseIds, ...given.keys()])];
      if (caseIds.length > visit.caseIds.length) {
        await visits.put({ ...visit, caseIds });
      }
    }
  });
}

/** By visit, the children who are about to be written. */
const gathering = new Map<string, { given: Map<number, KeptChild>; written: Promise<void> }>();

/** Does nothing unless the visit is kept. Children given together share one transaction. */
export function writeChild(key: string, child: KeptChild): Promise<void> {
  const given = gathering.get(key)?.given ?? new Map<number, KeptChild>();
  const written =
    gathering.get(key)?.written ??
    Promise.resolve().then(() => {
      gathering.delete(key);
      return writeChildren(key, given);
    });
  gathering.set(key, { given, written });
  if (isAsNew(child, given.get(child.id))) {
    given.set(child.id, child);
  }
  return written;
}

export function removeVisit(key: string): Promise<void> {
  return write(async (all) => {
    await Promise.all([
      all.objectStore('visits').delete(key),
      all.objectStore('sheets').delete(key),
      all.objectStore('children').delete(childrenOf(key)),
    ]);
  });
}
