import { useState } from 'react';
import type { Progress, Report } from '../../core/wire';

type Follow = <Result>(work: (onProgress: Report) => Promise<Result>) => Promise<Result>;

/** The latest report of the call that is being followed, until it ends. */
export function useProgress(): [Progress | undefined, Follow] {
  const [progress, setProgress] = useState<Progress>();
  return [progress, (work) => work(setProgress).finally(() => setProgress(undefined))];
}
