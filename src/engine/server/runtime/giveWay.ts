import { setImmediate } from 'node:timers/promises';

/** A sign-in takes dozens of turns of the event loop, and waits for a slice at each. */
const SLICE_MS = 1;

let sliceEnds = 0;

/** Await it in each turn of a long loop. Every millisecond it lets other calls be served. */
export async function giveWay(): Promise<void> {
  if (performance.now() > sliceEnds) {
    await setImmediate();
    sliceEnds = performance.now() + SLICE_MS;
  }
}

/** As `map`, giving way between the items. */
export async function mapGently<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, item] of items.entries()) {
    if (index > 0) {
      await giveWay();
    }
    results.push(work(item, index));
  }
  return results;
}
