import type { Label } from '@/config';

/** How far long work has come. Without a `total`, only its stage is known. */
export interface Progress {
  readonly stage: Label;
  readonly done?: number;
  readonly total?: number;
}

export type Report = (progress: Progress) => void;

/** The `Accept` header of a call that wants to hear of its progress. */
export const WITH_PROGRESS = 'application/json; progress=1';

/** A slow call's answer then begins with this key. Each report in it is sent at once, as a line. */
export const PROGRESS_OPENING = '{"progress":[\n';

/** The last whole report in as much of an answer as has arrived. */
export function latestProgress(text: string): Progress | undefined {
  const line = text.startsWith(PROGRESS_OPENING) && /\n,?(.+)\n.*$/.exec(text)?.[1];
  return line ? (JSON.parse(line) as Progress) : undefined;
}
