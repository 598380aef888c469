// Whose name or phone a column holds, where its heading alone does not say so.
import { groupedBy } from '@/config';
import { PHONE, type Heading } from './headings';
import type { Cell, SheetRow } from './readSheets';
import { isBlank, isZero } from './values';

function isLost({ ofNeighbour }: Heading<string>): boolean {
  return ofNeighbour?.column === 'ignored';
}

/**
 * Passes over a name or a phone that many records share, since that is a teacher's. A phone or a
 * number goes to the person beside it if its heading comes again, or if it repeats with their name.
 */
export function settleOwners<Column extends string>(
  headings: readonly Heading<Column>[],
  rows: readonly SheetRow[],
  key: Column,
): Heading<Column>[] {
  const filledAt = (...places: number[]): SheetRow[] =>
    rows.filter(({ cells }) => places.every((at) => cells[at]));
  const countIn = (filled: readonly SheetRow[], ...places: number[]): number =>
    new Set(filled.map(({ cells }) => places.map((at) => cells[at]?.text).join())).size;
  const goesWith = (owner: number, index: number, isPhone: boolean): boolean => {
    const filled = filledAt(owner, index);
    const count = (...places: number[]): number => countIn(filled, ...places);
    return count(owner, index) === count(owner) && (isPhone || count(owner) * 2 < filled.length);
  };
  const othersFor = (one: Heading<Column>): Heading<Column>[] =>
    headings.filter((other) => other !== one && other.column === one.column);
  /** Whether most of its values stand beside more than `most` names. 无 and the like are no values. */
  const isShared = (one: Heading<Column>, most: number): boolean => {
    const value = one.column === key ? /^\p{L}.*\p{L}/u : /(\d\D*){7}/;
    const filled = filledAt(one.index).filter(({ cells }) => {
      const cell = cells[one.index] as Cell;
      return value.test(cell.text.slice(0, 30)) && !isBlank(cell) && !isZero(cell);
    });
    const groups = [...groupedBy(filled, ({ cells }) => cells[one.index]?.text).values()];
    const names = headings.filter((other) => other !== one && other.column === key);
    const shared = groups.filter(
      (group) => group.length > most && names.some(({ index }) => countIn(group, index) > most),
    );
    return shared.length * 2 > groups.length;
  };
  const isCommon = (one: Heading<Column>): boolean => {
    const others = othersFor(one);
    const hasTwin = others.some((other) => other.text === one.text && !isShared(other, 2));
    // The only phone of a short list may be that of triplets.
    return one.unowned
      ? isShared(one, others.length > 0 ? 2 : 3)
      : hasTwin && (one.column === key || PHONE.test(one.text)) && isShared(one, 2);
  };
  let owner = 0;
  return headings.map((heading): Heading<Column> => {
    const { ofNeighbour, index, text, rank } = heading;
    owner = ofNeighbour ? owner : index;
    if (rank >= 0 && (ofNeighbour?.rank ?? 0) >= 0 && isCommon(heading)) {
      return { ...heading, text: ofNeighbour?.text ?? text, column: 'ignored' };
    }
    if (!ofNeighbour) {
      return heading;
    }
    const hasOther = othersFor(heading).some((other) => !isLost(other) && !isCommon(other));
    return hasOther || goesWith(owner, index, PHONE.test(text)) ? ofNeighbour : heading;
  });
}
