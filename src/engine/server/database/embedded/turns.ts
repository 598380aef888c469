let queue: Promise<unknown> = Promise.resolve();

/** A backup finds rows by their places, and a vacuum moves them, so such work goes one at a time. */
export function withTablesToItself(work: () => Promise<void>): Promise<void> {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}
