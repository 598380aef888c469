import type { Label } from '../../config/label';
import { describeTooth } from '../../dental/describe';
import { entriesOf, type Teeth } from '../../dental/teeth';

/** A chart in words, as in “16, 26: Sound, sealed”. Teeth of which the same is true share a line. */
export function teethAlike(teeth: Teeth | null): Label[] {
  const groups = new Map<string, { readonly words: Label; readonly numbers: number[] }>();
  for (const [number, tooth] of entriesOf(teeth)) {
    const words = describeTooth(number, tooth);
    groups.set(words[0], { words, numbers: [...(groups.get(words[0])?.numbers ?? []), number] });
  }
  return [...groups.values()].map(({ words: [zh, en], numbers }) => [
    `${numbers.join('、')}：${zh}`,
    `${numbers.join(', ')}: ${en}`,
  ]);
}
