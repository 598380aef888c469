// Comparing what people write with what things are called.
import { compact } from '../../core/formats';

/** Equal for two spellings that differ only in spaces, case, width or invisible marks. */
export function spelling(text: string): string {
  return compact(text)
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();
}

export function isAmong(text: string, words: readonly string[]): boolean {
  const written = spelling(text);
  return words.some((word) => spelling(word) === written);
}

const MAX_SEPARATORS_IN_ITEM = 4;

/** The items of a list in one cell. A known item may hold separators itself, so the longest wins. */
export function itemsIn(text: string, isKnown: (item: string) => boolean): string[] {
  // Items and separators take turns.
  const parts = text.split(/([、,，;；\n])/);
  const items: string[] = [];
  for (let start = 0; start < parts.length;) {
    let length = Math.min(MAX_SEPARATORS_IN_ITEM * 2 + 1, parts.length - start);
    while (length > 1 && !isKnown(parts.slice(start, start + length).join(''))) {
      length -= 2;
    }
    items.push(parts.slice(start, start + length).join(''));
    start += length + 1;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}
