import { useEffect, useRef, useState } from 'react';
import type { Resource, Values } from '../../core/resource';
import { MAX_BULK_BATCH, type BulkOutcome, type RefusedRow, type SeenRow } from '../../core/wire';
import { newRequestId, type ApiError } from '../api/ApiError';
import { useApi } from '../api/providers';

export interface Run {
  /** With a batch's place, it names the batch, so that sending one again does it once. */
  readonly id: string;
  readonly rows: readonly SeenRow[];
  readonly answers: Values;
  readonly taken: number;
  readonly refused: readonly RefusedRow[];
  readonly going: boolean;
  /** Why it has paused. */
  readonly error?: ApiError;
}

interface BulkRun {
  readonly run: Run | undefined;
  readonly start: (rows: readonly SeenRow[], answers: Values) => void;
  readonly resume: () => void;
  /** After the batch that is under way. */
  readonly stop: () => void;
}

/** Sends the counted rows a batch at a time. `onEnd` is told whenever it ends, stops or fails. */
export function useBulkRun(
  resource: Resource,
  path: string,
  ticked: boolean,
  onEnd: (run: Run) => void,
): BulkRun {
  const api = useApi();
  const [run, setRun] = useState<Run>();
  // A ref, since a second click can come before the render that takes the button away.
  const state = useRef<'idle' | 'going' | 'stopping'>('idle');
  const stop = (): void => {
    state.current = state.current === 'idle' ? 'idle' : 'stopping';
  };
  useEffect(() => stop, []);

  const nextBatch = async (from: Run): Promise<Run> => {
    const { id, rows, answers, taken, refused } = from;
    const batch = rows.slice(taken, taken + MAX_BULK_BATCH);
    const body = { rows: batch, answers, ticked, requestId: `${id}-${taken}` };
    return api.call<BulkOutcome>('POST', path, { body, quiet: true }).then(
      (done) => ({ ...from, taken: taken + done.taken, refused: [...refused, ...done.refused] }),
      (error: ApiError) => ({ ...from, error }),
    );
  };

  const work = async (from: Run): Promise<void> => {
    if (state.current !== 'idle') {
      return;
    }
    state.current = 'going';
    let now: Run = { ...from, going: true, error: undefined };
    while (state.current === 'going' && !now.error && now.taken < now.rows.length) {
      setRun(now);
      now = await nextBatch(now);
    }
    state.current = 'idle';
    setRun({ ...now, going: false });
    await api.announceWrite(resource.name);
    onEnd(now);
  };

  return {
    run,
    start: (rows, answers) =>
      void work({ id: newRequestId(), rows, answers, taken: 0, refused: [], going: true }),
    resume: () => run && void work(run),
    stop,
  };
}
