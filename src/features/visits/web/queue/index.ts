// The signed-in user's queue. Work is kept in the browser first, and sent when it can be.
import { ApiError, newRequestId } from '@/engine/web/api/ApiError';
import { writeChild, type KeptChild } from '../kept/store';
import {
  photosIn,
  readPhoto,
  releasePhotos,
  securePhotos,
  storePhotos,
  withSentPhotos,
  type Photos,
} from './photos';
import {
  idsIn,
  inheritedFrom,
  isDisplaced,
  isSave,
  revised,
  toSave,
  type CallToQueue,
  type Edit,
  type QueuedCall,
  type Work,
} from './saves';
import { sendAll, type Sender } from './send';
import {
  answeredRows,
  inTurn,
  queue,
  queueTrouble,
  rememberRows,
  RETRY_MS,
  waitingSaves,
} from './state';
import { appendWork, changeWork, listWork, type Step, type Swap } from './store';
import { makeCall, postSaves } from './transport';

export {
  answeredRows,
  enrolledAs,
  queueTrouble,
  rememberRow,
  waitingSaves,
  waitingWork,
} from './state';

let sending: Promise<void> | undefined;
let wanted = false;
/** Whether this page has cleared away the photos of abandoned drafts. */
let swept = false;
let timer: number | undefined;

/** Changes the store. `shown` is the new work to show as waiting before it is stored. */
async function take(step: Step, shown?: readonly Work[]): Promise<void> {
  const { owner, otherWindows } = queue;
  const { add = [], remove = [], swaps = [] } = step;
  await inTurn(async (known) => {
    await securePhotos(owner, add);
    return shown && remove.length + swaps.length === 0
      ? appendWork(owner, add).then(() => [...known, ...add])
      : changeWork(owner, step);
  }, shown);
  otherWindows.postMessage(null);
  const left = [...remove, ...swaps.flatMap(({ old }) => old)];
  if (photosIn(left).length > 0 || (left.length > 0 && !swept)) {
    swept = true;
    await inTurn(async () => {
      const all = await listWork(owner);
      await releasePhotos(owner, left, all);
      return all;
    }).catch(() => undefined);
  }
}

const callListeners = new Set<(queued: QueuedCall, answer: unknown) => unknown>();

/** Tells of each call's answer, before the call leaves the list. Returns the function that unsubscribes. */
export function onCallAnswered(
  listener: (queued: QueuedCall, answer: unknown) => unknown,
): () => void {
  callListeners.add(listener);
  return () => callListeners.delete(listener);
}

const sender: Sender = {
  store: { list: () => inTurn(async (known) => known), take },
  post: postSaves,
  async call(queued) {
    const answer = await makeCall(queued);
    if (queued.keptIn) {
      await writeChild(queued.keptIn, answer as KeptChild).catch(() => undefined);
    }
    await Promise.allSettled([...callListeners].map(async (listener) => listener(queued, answer)));
  },
  async onRows(answered) {
    rememberRows(answered);
    queue.otherWindows.postMessage(answered);
  },
};

async function sendWhileWanted(): Promise<void> {
  while (wanted) {
    wanted = false;
    clearTimeout(timer);
    try {
      await sendAll(sender);
      queueTrouble.set(undefined);
    } catch (error) {
      queueTrouble.set(error instanceof ApiError ? 'network' : 'storage');
      timer = window.setTimeout(() => void sendNow(), RETRY_MS);
    }
  }
  sending = undefined;
}

/** Tries at once, and keeps trying. Resolves when this try has ended, however that was. */
export function sendNow(): Promise<void> {
  wanted = true;
  return (sending ??= sendWhileWanted());
}

/** Takes a user's step, and sends what it has made ready. Rejects if the browser cannot keep it. */
async function changeQueue(step: Step, shown?: readonly Work[]): Promise<void> {
  await take(step, shown);
  // While the server is out of reach the timer goes on trying, so the next child waits for no sealed request.
  if (!shown || step.remove?.length || queueTrouble.get() !== 'network') {
    void sendNow();
  }
}

/** Saves for a case that a restore has lost make way for the child who now has its id. */
function makingWay(added: readonly Work[]): Swap[] {
  const cases = new Map(
    added.filter(isSave).map(({ caseId, about }) => [caseId, about?.createdAt]),
  );
  return waitingSaves
    .get()
    .filter((save) => isDisplaced(save, cases.get(save.caseId)))
    .map((save) => ({ old: [save], next: [revised(save, { caseId: -save.caseId })] }));
}

/** Queues the edits, and deletes the work that they replace. */
export function enqueue(edits: readonly Edit[], replaced: readonly Work[] = []): Promise<void> {
  const earlier = replaced.filter(isSave);
  const add = edits.map((edit) => {
    const { about, grounds, taken } = inheritedFrom([edit, ...earlier]);
    const ofChild = earlier.filter(
      (one) => one.caseId === edit.caseId && !isDisplaced(one, edit.about?.createdAt),
    );
    const save = {
      ...toSave(edit),
      ...(ofChild.length > 0 ? inheritedFrom(ofChild) : { about, grounds }),
      taken: edit.enrol ? undefined : taken,
      absorbed: ofChild.flatMap(idsIn),
    };
    const row = answeredRows.get().get(save.caseId);
    return row ? withSentPhotos(save, row) : save;
  });
  return changeQueue({ add, remove: replaced, swaps: makingWay(add) }, add);
}

/** Sends held work again, as it is given here. */
export function retry(held: Work): Promise<void> {
  return changeQueue({ swaps: [{ old: [held], next: [revised(held, { hold: undefined })] }] });
}

export function enqueueCall(call: CallToQueue, replaced: readonly Work[] = []): Promise<void> {
  const id = newRequestId();
  const add = [{ ...call, id, requestId: id }];
  return changeQueue({ add, remove: replaced }, add);
}

/** A user's work, as it moves between devices. All of `work` survives JSON. */
export interface Bundle {
  readonly work: readonly Work[];
  readonly photos: Photos;
}

export async function readAllWork(): Promise<Bundle> {
  const work = await inTurn(() => listWork(queue.owner));
  const photos = new Map<string, Blob>();
  for (const { key } of photosIn(work)) {
    const blob = await readPhoto(queue.owner, key);
    if (blob) {
      photos.set(key, blob);
    }
  }
  return { work, photos };
}

/** Adds what is not waiting here already, and gives how much that was. Nothing is carried out twice. */
export async function addWork({ work, photos }: Bundle): Promise<number> {
  const waiting = await inTurn(() => listWork(queue.owner));
  const known = new Set(waiting.flatMap(idsIn));
  // It is tried afresh, since the other device may have settled it by now.
  const add = work
    .filter(({ id }) => !known.has(id))
    .map((one) => revised(one, { hold: undefined }));
  const needed = new Set(photosIn(add).map(({ key }) => key));
  await storePhotos(queue.owner, new Map([...photos].filter(([key]) => needed.has(key))));
  await changeQueue({ add, swaps: makingWay(add) });
  return add.length;
}
