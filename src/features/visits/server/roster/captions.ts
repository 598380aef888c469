// Which class the titles and captions above a row name. Blocks side by side may each have their own.
import { within, type Block } from '@/engine/server/spreadsheet/blocks';
import { distinctCells } from '@/engine/server/spreadsheet/headings';
import type { SheetRow } from '@/engine/server/spreadsheet/readSheets';
import type { ClassReader, GradeAndClass } from './classes';

const MAX_CAPTION_LENGTH = 200;

function textOf(row: SheetRow): string {
  const texts = distinctCells(row).map(({ text }) => text);
  return texts.join(',').slice(0, MAX_CAPTION_LENGTH);
}

/** A caption holds for the rows below it. One that starts another grade ends the class too. */
function after(before: GradeAndClass, caption: GradeAndClass): GradeAndClass {
  const { grade = before.grade, className, several } = caption;
  const goesOn = !several && grade === (before.grade ?? grade);
  return { grade, className: className ?? (goesOn ? before.className : undefined) };
}

function inCommon([first = {}, ...others]: readonly GradeAndClass[]): GradeAndClass {
  const sameGrade = others.every(({ grade }) => grade === first.grade);
  const sameClass = sameGrade && others.every(({ className }) => className === first.className);
  return {
    grade: sameGrade ? first.grade : undefined,
    className: sameClass ? first.className : undefined,
  };
}

const saysAny = ({ grade, className }: GradeAndClass): boolean => Boolean(grade ?? className);

/** What holds for each block, once the row has been passed. `taken` blocks have a child in it. */
export function afterCaptions(
  before: readonly GradeAndClass[],
  row: SheetRow,
  blocks: readonly Block<string>[],
  classes: ClassReader,
  taken: readonly number[] = [],
): GradeAndClass[] {
  const held = blocks.map((_, nth) =>
    before.length === blocks.length ? (before[nth] ?? {}) : inCommon(before),
  );
  // One cell across the page may hold a caption for each block, with spaces between.
  const spaced = distinctCells(row).length === 1 ? textOf(row).split(/\s+/) : [];
  const listed = spaced.map(classes.caption).filter(({ className }) => className);
  const own =
    blocks.length > 1 && listed.length === blocks.length
      ? listed
      : blocks.map((block, nth) =>
          taken.includes(nth) ? {} : classes.caption(textOf(within(block, row))),
        );
  const naming = own.filter(({ className }) => className).length;
  const areApart = held.some(({ className }) => className) && !inCommon(held).className;
  if (taken.length > 0 || (naming === 1 && areApart)) {
    return held.map((each, nth) => after(each, own[nth] ?? {}));
  }
  const whole = classes.caption(textOf(row));
  // A title that is not merged stands over one block, and is meant for all.
  const isTitle = naming < 2 && own.filter(({ grade }) => grade).length < 2;
  return held.map((each, nth) => {
    const caption = own[nth] ?? {};
    return isTitle || !saysAny(caption)
      ? after(each, whole)
      : after(each, { ...caption, grade: caption.grade ?? whole.grade });
  });
}
