import type { Progress, Report } from '../../core/wire';

/** Runs `work`, and passes on its latest report at each interval. So quick work sends none. */
export async function sampling<Result>(
  intervalMs: number,
  send: Report,
  work: (report: Report) => Promise<Result>,
): Promise<Result> {
  let unsent: Progress | undefined;
  const timer = setInterval(() => {
    if (unsent) {
      send(unsent);
      unsent = undefined;
    }
  }, intervalMs);
  try {
    return await work((progress) => (unsent = progress));
  } finally {
    clearInterval(timer);
  }
}
