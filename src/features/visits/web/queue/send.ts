// Sends the waiting saves. Two windows may do so at once: the server answers a repeated request id with
// its first answer, and the store changes a save only while it still bears that id.
import { Code } from '@/engine/core/wire';
import { ApiError } from '@/engine/web/api/ApiError';
import type { Case, Unconfirmed } from '../../calls';
import { toSave, type Save, type SaveStore } from './saves';

export interface Sender {
  readonly store: SaveStore;
  readonly put: (save: Save) => Promise<Case>;
  readonly read: (caseId: number) => Promise<Case>;
  /** Told of each newer row, before the save that led to it leaves the store. */
  readonly onRow: (row: Case) => void;
  readonly onProgress: () => Promise<void>;
}

/** Sending again would get the same answer. Any other failure may pass by itself. */
const FINAL: readonly number[] = [
  Code.invalid,
  Code.forbidden,
  Code.notFound,
  Code.conflict,
  Code.tooLarge,
];

/** The child's saves that wait behind this one. */
async function behind(store: SaveStore, save: Save): Promise<Save[]> {
  return (await store.list()).filter(
    ({ caseId, requestId }) => caseId === save.caseId && requestId !== save.requestId,
  );
}

/** Makes a child's saves one, on top of `row`. Gives false, and leaves them, if they clash with it. */
async function rebase(store: SaveStore, saves: readonly Save[], row: Case): Promise<boolean> {
  const { mergeable, merged } = await import('./merge');
  const joined = mergeable(saves);
  const [first, ...absorbed] = joined;
  const { edit, clashes } = merged(joined, row);
  if (first && clashes.length === 0) {
    const isApplied = Object.keys(edit.changes).length === 0;
    await store.replace(first, isApplied ? undefined : toSave({ ...first, ...edit }), absorbed);
  }
  return clashes.length === 0;
}

/**
 * Removes a sent save, and moves the child's next one to the new version so that it is not stale.
 * Those behind it wait their turn, since each builds on the one before.
 */
async function finish({ store, onRow }: Sender, save: Save, row: Case): Promise<void> {
  onRow(row);
  const [next] = await behind(store, save);
  if (next && next.version < row.version) {
    await rebase(store, [next], row);
  }
  await store.replace(save);
}

/** All of the child's saves are merged at once, as none of them knew of the other's work. */
async function merge(sender: Sender, save: Save, message: string): Promise<void> {
  const { store } = sender;
  const row = await sender.read(save.caseId);
  sender.onRow(row);
  if (!(await rebase(store, [save, ...(await behind(store, save))], row))) {
    await store.replace(save, { ...save, hold: { kind: 'conflict', message } });
  }
}

async function send(sender: Sender, save: Save): Promise<void> {
  try {
    await finish(sender, save, await sender.put(save));
  } catch (error) {
    if (!(error instanceof ApiError && FINAL.includes(error.status) && !error.intercepted)) {
      throw error;
    }
    const { message, body } = error;
    const doubts = (body.question as Partial<Unconfirmed> | undefined)?.doubts;
    await (body.stale
      ? merge(sender, save, message)
      : sender.store.replace(save, { ...save, hold: { kind: 'refusal', message, doubts } }));
  }
}

/** Sends in order all but the saves of children who have one held. Rejects if any must be retried. */
export async function sendAll(sender: Sender): Promise<void> {
  const failures = new Map<number, ApiError>();
  for (;;) {
    const saves = await sender.store.list();
    const held = new Set(saves.filter(({ hold }) => hold).map(({ caseId }) => caseId));
    const next = saves.find(({ caseId }) => !held.has(caseId) && !failures.has(caseId));
    if (!next) {
      break;
    }
    await send(sender, next).catch((error: unknown) => {
      // The server may be failing on this one case, so the other children's saves are still sent.
      if (!(error instanceof ApiError && error.status === Code.failed)) {
        throw error;
      }
      failures.set(next.caseId, error);
    });
    await sender.onProgress();
  }
  const [failure] = failures.values();
  if (failure) {
    throw failure;
  }
}
