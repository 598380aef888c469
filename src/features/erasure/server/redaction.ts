import { isPlainObject } from '../../../engine/core/parse';

const GAP = '***';

/** Keys of a supervision's steps that hold no typed words. A doctor may share the child's name. */
const UNTYPED = ['action', 'by', 'at'];

export type Redact = <Value>(value: Value) => Value;

function literal(word: string): string {
  return word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Takes `words` out of a text, or of the texts in an object. A longer name in `spared` stays whole. */
export function redactionOf(words: readonly string[], spared: readonly string[]): Redact {
  const longestFirst = [...words, ...spared].sort((one, other) => other.length - one.length);
  const pattern = new RegExp(longestFirst.map(literal).join('|'), 'g');
  function redact(value: unknown): unknown {
    if (typeof value === 'string') {
      return value.replace(pattern, (found) => (words.includes(found) ? GAP : found));
    }
    if (Array.isArray(value)) {
      return value.map(redact);
    }
    return isPlainObject(value)
      ? Object.fromEntries(
          Object.entries(value).map(([key, part]) => [
            key,
            UNTYPED.includes(key) ? part : redact(part),
          ]),
        )
      : value;
  }
  return redact as Redact;
}
