// Columns that no heading tells apart. A field claims one by a label such as 第4列 or 电话（2）.
import { exactKey, type Heading } from './headings';

export const unheadedLabel = (index: number): string => `第${index + 1}列`;

export const repeatLabel = (text: string, nth: number): string => `${text}（${nth}）`;

/** `labels` has each column's label, by name. */
export function claimPlaces(
  headings: readonly Heading<string>[],
  labels: ReadonlyMap<string, string>,
): Heading<string>[] {
  const placed = new Map(headings.map((heading) => [heading.index, heading]));
  for (const [column, label] of labels) {
    const [, place, text = '', nth] = /^第(\d+)列$|^(.+)（(\d+)）$/.exec(label) ?? [];
    const index = place
      ? Number(place) - 1
      : headings.filter((one) => nth && exactKey(one.text) === exactKey(text))[Number(nth) - 1]
          ?.index;
    // An export or a template has the label itself for a heading.
    const isHeaded = headings.some((one) => one.column === column);
    if (index !== undefined && !isHeaded && !(place && exactKey(placed.get(index)?.text ?? ''))) {
      placed.set(index, { index, text: label, column, rank: 0 });
    }
  }
  return [...placed.values()].sort((one, other) => one.index - other.index);
}
