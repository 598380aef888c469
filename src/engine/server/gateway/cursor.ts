// A cursor says where a page ended, so the next one costs the same however deep it lies.
import { z } from 'zod';
import { isId } from '../../core/parse';
import { FIRST_CURSOR } from '../../core/wire/answer';
import { refusalOf, type Refusal } from '../refusal';
import type { Place, Sorting } from './sorting';

const CONTENTS = z.tuple([z.string(), z.boolean(), z.string().nullable(), z.number().refine(isId)]);

export function badCursor(): Refusal {
  return refusalOf({
    cursor: [
      `须为 ${FIRST_CURSOR}，或同一排序下上一页的 next`,
      `Must be "${FIRST_CURSOR}", or the "next" of a page in the same order`,
    ],
  });
}

export function cursorAt({ name, descending }: Sorting, { key, id }: Place): string {
  return Buffer.from(JSON.stringify([name, descending, key, id])).toString('base64url');
}

function contentsOf(cursor: string): z.output<typeof CONTENTS> {
  try {
    return CONTENTS.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw badCursor();
  }
}

export function placeOf(sorting: Sorting, cursor: string | undefined): Place | undefined {
  if (cursor === undefined || cursor === FIRST_CURSOR) {
    return undefined;
  }
  const [name, descending, key, id] = contentsOf(cursor);
  if (name !== sorting.name || descending !== sorting.descending) {
    throw badCursor();
  }
  return { key, id };
}
