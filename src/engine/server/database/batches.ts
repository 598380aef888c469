/** Keeps an INSERT of up to 64 columns under the 32,767 parameters that a statement may have. */
const BATCH_SIZE = 500;

export function* inBatches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
  }
}
