/** The query parameters of every list. Any other is a filter. */
export const LIST_PARAMETERS: readonly string[] = [
  'page',
  'perPage',
  'order',
  'keyword',
  'ids',
  'reveal',
];

/** Keys of a write's body that steer the write and are not stored. */
export const WRITE_ONLY_KEYS: readonly string[] = ['requestId'];
