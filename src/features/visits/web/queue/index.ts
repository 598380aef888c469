// The signed-in user's queue of saves. Each is kept in the browser first, and sent when it can be.
import { call } from '@/dataProvider/client';
import { announceWrite, readRow, updateRow } from '@/dataProvider/rows';
import { masked } from '@/engine/core/sensitive';
import { ApiError, NO_ANSWER } from '@/engine/web/api/ApiError';
import { observable } from '@/engine/web/browser/observable';
import { currentDeployment } from '@/engine/web/browser/site';
import { readStored } from '@/engine/web/browser/storage';
import { caseResource } from '@/resources/case';
import { VISIT_CALLS, withId, type Case } from '../../calls';
import { openSaveStore, toSave, type Edit, type Save, type SaveStore } from './saves';
import { sendAll, type Sender } from './send';

const RETRY_MS = 5000;
/** On a weak network a request may hang rather than fail. */
const TIMEOUT_MS = 20_000;

/** Oldest first. */
export const waitingSaves = observable<readonly Save[]>([]);
/** The cases as the server last answered, by id. */
export const answeredRows = observable<ReadonlyMap<number, Case>>(new Map());
/** What stopped the last try. */
export const queueTrouble = observable<'network' | 'storage' | undefined>(undefined);

let store: SaveStore;
let sender: Sender;
let otherWindows: BroadcastChannel;
/** Shown as waiting already, and still on their way into the store. */
let arriving: readonly Save[] = [];
let turn: Promise<unknown> = Promise.resolve();
let sending = false;
let wanted = false;
let retry: number | undefined;

/** Keeps this window's reads and writes of the store in the order they were asked for. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const done = turn.then(work);
  turn = done.catch(() => undefined);
  return done;
}

function refresh(): Promise<void> {
  return inTurn(async () => waitingSaves.set([...(await store.list()), ...arriving]));
}

export function rememberRow(row: Case): void {
  const known = answeredRows.get();
  if (row.version > (known.get(row.id)?.version ?? 0)) {
    answeredRows.set(new Map(known).set(row.id, row));
  }
}

export function forgetRows(ids: readonly number[]): void {
  if (ids.length > 0) {
    answeredRows.set(new Map([...answeredRows.get()].filter(([id]) => !ids.includes(id))));
  }
}

/** Tries at once, and keeps trying. */
async function sendNow(): Promise<void> {
  wanted = true;
  while (wanted && !sending) {
    [wanted, sending] = [false, true];
    clearTimeout(retry);
    try {
      await refresh();
      await sendAll(sender);
      queueTrouble.set(undefined);
    } catch (error) {
      queueTrouble.set(error instanceof ApiError ? 'network' : 'storage');
      retry = window.setTimeout(() => void sendNow(), RETRY_MS);
    }
    sending = false;
  }
}

/** Queues the edits, and deletes the saves that they replace. Rejects if the browser cannot keep them. */
export async function enqueue(
  edits: readonly Edit[],
  replaced: readonly Save[] = [],
): Promise<void> {
  const saves = edits.map(toSave);
  const others = (all: readonly Save[]): Save[] => all.filter((save) => !saves.includes(save));
  arriving = [...arriving, ...saves];
  waitingSaves.set([...waitingSaves.get(), ...saves]);
  await inTurn(async () => {
    try {
      await store.add(saves);
    } catch (error) {
      waitingSaves.set(others(waitingSaves.get()));
      throw error;
    } finally {
      arriving = others(arriving);
    }
    // The held save is deleted last: while it exists, the child's later saves cannot be sent.
    for (const save of [...replaced].reverse()) {
      await store.replace(save);
    }
  });
  otherWindows.postMessage(null);
  void refresh().then(sendNow, sendNow);
}

/** Asks the server about one case, unless another user has signed in from another window. */
async function ask(
  token: string | undefined,
  caseId: number,
  request: (signal: AbortSignal) => Promise<Case | null>,
): Promise<Case> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const row =
    readStored('token') === token &&
    (await request(signal).catch((error: unknown) => {
      if (!signal.aborted) {
        throw error;
      }
    }));
  // A Wi-Fi sign-in page may have answered instead of the server.
  if (!row || row.id !== caseId) {
    throw new ApiError(NO_ANSWER, 'The server did not answer.');
  }
  return row;
}

async function put(save: Save, signal: AbortSignal): Promise<Case> {
  const { caseId, changes, version, requestId } = save;
  if (!changes.sittings) {
    const meta = { requestId, quiet: true };
    return updateRow(caseResource.name, caseId, { ...changes, version }, meta, signal);
  }
  const body = { ...changes, version, requestId };
  const path = withId(VISIT_CALLS.sittings, caseId);
  const row = await call<Case>('PUT', path, { body, quiet: true, signal });
  announceWrite(caseResource.name);
  return row;
}

/** Resumes the user's queue. A session ends with a page load, so this runs once. */
export function startQueue(userId: number): void {
  const owner = `${currentDeployment().name} ${userId}`;
  const token = readStored('token');
  store = openSaveStore(owner);
  otherWindows = new BroadcastChannel(`saves ${owner}`);
  sender = {
    store,
    put: (save) => ask(token, save.caseId, (signal) => put(save, signal)),
    read: (caseId) =>
      ask(token, caseId, (signal) =>
        readRow(caseResource.name, caseId, { meta: { quiet: true }, signal }),
      ),
    onRow(answered) {
      const row = masked(caseResource, answered);
      rememberRow(row);
      otherWindows.postMessage(row);
    },
    onProgress() {
      otherWindows.postMessage(null);
      return refresh();
    },
  };
  otherWindows.addEventListener('message', ({ data }: MessageEvent<Case | null>) => {
    if (data) {
      rememberRow(data);
    } else {
      // The other window is sending. This one takes over if that one is closed.
      clearTimeout(retry);
      retry = window.setTimeout(() => void sendNow(), RETRY_MS);
      refresh().catch(() => queueTrouble.set('storage'));
    }
  });
  window.addEventListener('online', () => void sendNow());
  void sendNow();
}
