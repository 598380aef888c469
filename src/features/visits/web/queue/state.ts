// What every page knows of the queue. The rest of it is loaded only when there is work.
import { observable } from '@/engine/web/browser/observable';
import { currentDeployment } from '@/engine/web/browser/site';
import { readStored } from '@/engine/web/browser/storage';
import type { Case } from '../../calls';
import type { Save, Work } from './saves';
import { listWork } from './store';

/** All that waits or is held, oldest first. */
export const waitingWork = observable<readonly Work[]>([]);
/** The part of it that changes cases. */
export const waitingSaves = observable<readonly Save[]>([]);
/** The cases as the server last answered, by id. */
export const answeredRows = observable<ReadonlyMap<number, Case>>(new Map());
/** The case that each sent walk-in has become, by the device's number for them. */
export const enrolledAs = observable<ReadonlyMap<number, number>>(new Map());
/** What stopped the last try. */
export const queueTrouble = observable<'network' | 'storage' | undefined>(undefined);

export const RETRY_MS = 5000;

/** A case that the server has answered with, and the id under which its save waited. */
export type Answered = readonly [caseId: number, row: Case];

interface Queue {
  readonly owner: string;
  readonly token: string | undefined;
  readonly otherWindows: BroadcastChannel;
  readonly loadSender: () => Promise<{ readonly sendNow: () => Promise<void> }>;
}

/** The signed-in user's. A session ends with a page load, so it is set once. */
export let queue: Queue;

let stored: readonly Work[] = [];
/** Shown as waiting already, and still on its way into the store. */
let arriving: readonly Work[] = [];
let turn: Promise<unknown> = Promise.resolve();
let takeover: number | undefined;

function publish(): void {
  const all = [...stored, ...arriving];
  const shown = waitingWork.get();
  // Work that has just reached the store is on show already.
  if (all.length === shown.length && all.every((work, at) => work === shown[at])) {
    return;
  }
  waitingWork.set(all);
  waitingSaves.set(all.filter((work) => 'caseId' in work));
}

/** Runs this window's reads and writes of the store in order. Each gives the list as it then is. */
export function inTurn(
  work: (known: readonly Work[]) => Promise<readonly Work[]>,
  added: readonly Work[] = [],
): Promise<readonly Work[]> {
  if (added.length > 0) {
    arriving = [...arriving, ...added];
    publish();
  }
  const done = turn.then(async () => {
    const known = stored;
    try {
      const listed = await work(known);
      // Unchanged work stays the same object, so that the sheet need not work it out again.
      const same = new Map(known.map((one) => [one.requestId, one]));
      stored = listed === known ? known : listed.map((one) => same.get(one.requestId) ?? one);
      return stored;
    } finally {
      if (stored !== known || added.length > 0) {
        arriving = arriving.filter((one) => !added.includes(one));
        publish();
      }
    }
  });
  turn = done.catch(() => undefined);
  return done;
}

export function rememberRows(answered: readonly Answered[]): void {
  const [rows, aliases] = [new Map(answeredRows.get()), new Map(enrolledAs.get())];
  for (const [caseId, row] of answered) {
    if (row.version >= (rows.get(row.id)?.version ?? 0)) {
      rows.set(row.id, row);
    }
    if (caseId !== row.id) {
      aliases.set(caseId, row.id);
    }
  }
  answeredRows.set(rows);
  if (aliases.size > enrolledAs.get().size) {
    enrolledAs.set(aliases);
  }
}

export function rememberRow(row: Case): void {
  rememberRows([[row.id, row]]);
}

export function forgetRows(ids: readonly number[]): void {
  if (ids.length > 0) {
    answeredRows.set(new Map([...answeredRows.get()].filter(([id]) => !ids.includes(id))));
  }
}

function reread(): Promise<readonly Work[]> {
  return inTurn(() => listWork(queue.owner));
}

async function resume(): Promise<void> {
  clearTimeout(takeover);
  let trouble: 'network' | 'storage' = 'storage';
  try {
    if ((await reread()).length > 0) {
      trouble = 'network';
      await (await queue.loadSender()).sendNow();
    }
  } catch {
    queueTrouble.set(trouble);
    takeover = window.setTimeout(() => void resume(), RETRY_MS);
  }
}

export function startQueue(userId: number, loadSender: Queue['loadSender']): void {
  const owner = `${currentDeployment().name} ${userId}`;
  const otherWindows = new BroadcastChannel(`work ${owner}`);
  queue = { owner, token: readStored('token'), otherWindows, loadSender };
  otherWindows.addEventListener('message', ({ data }: MessageEvent<Answered[] | null>) => {
    if (data) {
      return rememberRows(data);
    }
    // The other window is sending. This one takes over if that one is closed.
    clearTimeout(takeover);
    takeover = window.setTimeout(() => void resume(), RETRY_MS);
    reread().catch(() => queueTrouble.set('storage'));
  });
  window.addEventListener('online', () => void resume());
  void resume();
}
