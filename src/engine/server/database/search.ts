// Finds text whatever its width, case and invisible marks. The sought text becomes a pattern of
// every way to write it, since folding each stored row would be too slow for a large table.
import { and, inArray, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { getTableConfig, type PgColumn } from 'drizzle-orm/pg-core';
import { plainText, searchForm } from '@/config';

/** Any number of Unicode's default ignorable code points, which `plainText` drops. */
const MARKS = String.raw`[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]*`;

/** More characters than this hardly narrow a search, and each is a look into the index. */
const INDEXED_CHARACTERS = 6;

const TO_FULL_WIDTH = 0xfee0;

let otherForms: Map<string, string[]> | undefined;

function findOtherForms(): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (let code = 1; code <= 0xffff; code++) {
    const character = String.fromCodePoint(code);
    const form = searchForm(character);
    if (form !== character) {
      found.set(form, [...(found.get(form) ?? []), character]);
    }
  }
  return found;
}

/** For each character of the text, all those that stand for it. */
function formsIn(text: string): string[][] {
  const others = (otherForms ??= findOtherForms());
  return Array.from(plainText(text).trim(), searchForm).map((form) =>
    [form].concat(others.get(form) ?? []),
  );
}

function patternOf(forms: readonly string[][]): string {
  const escaped = (form: string): string => form.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
  return forms.map((alike) => `(?:${alike.map(escaped).join('|')})`).join(MARKS);
}

/** What a search is indexed by. Trigrams would not help with two characters, as most searches are. */
export function characterArray(written: SQLWrapper | string): SQL {
  return sql`string_to_array(lower(${written}), null)`;
}

/** `indexed` searches through the column's index of characters. */
export function holdsText(column: SQLWrapper, text: string, indexed: boolean): SQL | undefined {
  const forms = formsIn(text);
  const narrowing = forms
    .slice(0, indexed ? INDEXED_CHARACTERS : 0)
    .map((alike) => sql`${characterArray(column)} && ${characterArray(alike.join(''))}`);
  return and(sql`${column} ~ ${patternOf(forms)}`, ...narrowing);
}

export function isText(column: SQLWrapper, text: string): SQL {
  return sql`(${column}) ~ ${`^${MARKS}${patternOf(formsIn(text))}${MARKS}$`}`;
}

/** As `isText`. No index serves a pattern, so a log's indexed column is tried with the usual spellings. */
export function equalsText(column: PgColumn, text: string): SQL {
  const isIndexed = getTableConfig(column.table).indexes.some(
    ({
      config: {
        columns: [first = {}],
      },
    }) => 'name' in first && first.name === column.name,
  );
  const plain = plainText(text).trim();
  const wide = plain.replace(/[(),:;]/g, (mark) =>
    String.fromCharCode(mark.charCodeAt(0) + TO_FULL_WIDTH),
  );
  return isIndexed ? inArray(column, [...new Set([text, plain, wide])]) : isText(column, text);
}
