// Sends the waiting work in batches. Two windows or devices may do so at once: the server carries out
// each id once, and the store changes only what is still as it was read.
import { groupedBy } from '@/config';
import { isErased } from '@/dental/case';
import { MAX_SAVES_IN_BATCH, type SaveOutcome } from '@/dental/saves';
import { Code, type RefusalData } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import type { Case, Question, Unconfirmed } from '../../calls';
import { mergeable, merged } from './merge';
import { photosIn, withSentPhotos } from './photos';
import {
  aboutOf,
  idsIn,
  inheritedFrom,
  isSave,
  laneOf,
  revised,
  toSave,
  type Hold,
  type QueuedCall,
  type Save,
  type Work,
} from './saves';
import type { Answered } from './state';
import type { SaveStore, Swap } from './store';

export interface Sender {
  readonly store: SaveStore;
  /** Gets at most one save of each child, and gives their outcomes in order. */
  readonly post: (saves: readonly Save[]) => Promise<readonly SaveOutcome<Case>[]>;
  readonly call: (queued: QueuedCall) => Promise<void>;
  /** Told of each row, before the save that led to it leaves the store. */
  readonly onRows: (answered: readonly Answered[]) => Promise<void>;
}

/** Batches start small and double, so that a weak network still gets some through. */
const FIRST_BATCH = 5;
const WITH_PHOTOS = 5;

/** Sending again would get the same answer. Any other failure may pass by itself. */
const FINAL: readonly number[] = [
  Code.invalid,
  Code.forbidden,
  Code.notFound,
  Code.conflict,
  Code.tooLarge,
];

function isFinal(error: unknown): error is ApiError {
  return error instanceof ApiError && FINAL.includes(error.status) && !error.intercepted;
}

function refusalHold(message: string, data: RefusalData | null): Hold {
  const asked = data?.question as Unconfirmed | Question | undefined;
  return asked?.kind === 'confirm'
    ? { kind: 'refusal', message, doubts: asked.doubts }
    : { kind: 'refusal', message, question: asked };
}

/**
 * The saves as one, on top of `row`, or undefined if they clash with it. With nothing left to change it
 * is still sent, so that the server knows its ids from then on.
 */
function rebased(saves: readonly Save[], row: Case): Save | undefined {
  const { edit, clashes } = merged(saves, row);
  const [id = '', ...absorbed] = saves.flatMap(idsIn);
  return clashes.length > 0
    ? undefined
    : { ...toSave({ ...inheritedFrom(saves), ...edit }), id, absorbed };
}

/** A walk-in's save follows to the real case, and an erased child's loses the name. */
function following(save: Save, row: Case): Save {
  const about = { ...(save.modelId === row.modelId && save.about), ...aboutOf(row) };
  return { ...withSentPhotos(save, row), caseId: row.id, modelId: row.modelId, about };
}

/** What takes the place of a child's saves, once the first has had this outcome. */
function after(lane: readonly Save[], { row, refusal, fresh }: SaveOutcome<Case>): Save[] {
  const saves = lane.map((one) => (row ? following(one, row) : one));
  const [save, ...later] = saves as [Save, ...Save[]];
  const held = (hold: Hold): Save[] => [{ ...save, hold }, ...later];
  if (!refusal) {
    // The next moves to the new version, so that it is not stale. Each builds on the one before.
    const moved = row && fresh && later[0] && !later[0].hold && rebased([later[0]], row);
    return moved ? [moved, ...later.slice(1)] : later;
  }
  const { code, message, data } = refusal;
  if (row ? isErased(row) : code === Code.notFound) {
    return held({ kind: 'gone', message });
  }
  if (!row || !data?.stale) {
    return held(refusalHold(message, data));
  }
  // All of them are merged at once, as none of them knew of the other's work.
  const joined = mergeable(saves);
  const one = rebased(joined, row);
  return one ? [one, ...saves.slice(joined.length)] : held({ kind: 'conflict', message });
}

async function sendSaves(sender: Sender, saves: readonly Save[]): Promise<void> {
  const outcomes = await sender.post(saves);
  await sender.onRows(
    outcomes.flatMap(({ row }, at) => (row ? [[(saves[at] as Save).caseId, row] as const] : [])),
  );
  // Listed again, since the user has gone on saving.
  const lanes = groupedBy((await sender.store.list()).filter(isSave), ({ caseId }) => caseId);
  const swaps = saves.flatMap(({ caseId, requestId }, at): Swap[] => {
    const old = lanes.get(caseId) ?? [];
    return old[0]?.requestId === requestId
      ? [
          {
            old,
            next: after(old, outcomes[at] as SaveOutcome<Case>).map((one) => revised(one, {})),
          },
        ]
      : [];
  });
  await sender.store.take({ swaps });
}

/** The oldest work of each child who has nothing held. A call goes alone. */
function nextBatch(
  all: readonly Work[],
  skipped: ReadonlyMap<unknown, unknown>,
  size: number,
): Work[] {
  const heads = [...groupedBy(all, laneOf)].flatMap(([lane, work]) =>
    skipped.has(lane) || work.some(({ hold }) => hold) ? [] : work.slice(0, 1),
  );
  const call = heads.find((work) => !isSave(work));
  if (call) {
    return [call];
  }
  // Saves with photos go last, so that a weak signal or a file store that is down holds up no others.
  const light = heads.filter((work) => photosIn([work]).length === 0);
  return light.length > 0 ? light.slice(0, size) : heads.slice(0, Math.min(size, WITH_PHOTOS));
}

/** Sends all but the work of children who have some held. Rejects if any must be retried. */
export async function sendAll(sender: Sender): Promise<void> {
  const { store } = sender;
  const failures = new Map<number | string, ApiError>();
  const send = async (batch: readonly Work[]): Promise<void> => {
    const first = batch[0] as Work;
    try {
      await (isSave(first)
        ? sendSaves(sender, batch as Save[])
        : sender.call(first).then(() => store.take({ remove: [first] })));
    } catch (error) {
      if (!isFinal(error) && !(error instanceof ApiError && error.status === Code.failed)) {
        throw error;
      }
      // The trouble may be with one save, so the other children's are still sent.
      if (batch.length > 1) {
        const half = Math.ceil(batch.length / 2);
        await send(batch.slice(0, half));
        await send(batch.slice(half));
      } else if (isFinal(error)) {
        const hold = refusalHold(error.message, error.body);
        await store.take({ swaps: [{ old: batch, next: [revised(first, { hold })] }] });
      } else {
        failures.set(laneOf(first), error);
      }
    }
  };
  for (let size = FIRST_BATCH; ; size = Math.min(size * 2, MAX_SAVES_IN_BATCH)) {
    const batch = nextBatch(await store.list(), failures, size);
    if (batch.length === 0) {
      break;
    }
    await send(batch);
  }
  const [failure] = failures.values();
  if (failure) {
    throw failure;
  }
}
