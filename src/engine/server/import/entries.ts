// What the steps of importing a resource's records share. A file's lines become entries, which
// are matched with stored rows, checked and saved.
import {
  findChoice,
  formatTime,
  joinWithCommas,
  PICTURE_ONLY,
  verbatim,
  wordsIn,
  type Label,
} from '@/config';
import { isTable, rowsIn, type TableField } from '../../core/childTable';
import { flagWords, isPersonal, type Field } from '../../core/fields';
import { filesIn, holdsFiles } from '../../core/fileFields';
import { mask } from '../../core/formats';
import type { Problems } from '../../core/problems';
import type { Resource, Row, Values } from '../../core/resource';
import { rowLine } from '../../core/rowLines';
import type { Context } from '../gateway';
import type { Line } from '../spreadsheet/lists';

export interface Column {
  readonly name: string;
  /** Says how its cells are read, and what the template tells of it. */
  readonly field: Field;
  /** Headings besides the field's label. */
  readonly aliases: readonly string[];
  /** The matcher reads this column's cells itself. */
  readonly custom?: boolean;
  /** The template's drop-down for it. Other text is allowed too. */
  readonly examples?: readonly Label[];
  /** For a column that is no field of the resource: its value in a row, and that value in words. */
  readonly part?: { readonly value: (row: Row) => unknown; readonly shown: (row: Row) => Label };
}

/** Stands for the column in a problem of the whole row. */
export const WHOLE_ROW = '';

export interface Entry extends Line {
  /** By field name. An empty cell gives no value. */
  readonly values: Values;
  /** By column name. */
  readonly problems: Problems;
  /** What the preview asks the user to check. The row is imported even so. */
  warning?: Label;
  /** The record that it matches, locked. */
  before?: Row;
  /** Equal for two entries that would add the same record. */
  identity?: string;
  /** A problem keeps it from being matched, so it may be new or not. */
  unmatched?: boolean;
  /** A new record begins with these, unrestricted, and is then edited as the user. */
  seed?: Values;
  /** Written first in place of some values, where the rules allow those only as a later change. */
  interim?: Values;
}

export interface ImportJob {
  readonly context: Context;
  readonly resource: Resource;
  readonly columns: readonly Column[];
  readonly matcher: Matcher;
}

/** How a file's lines meet a resource's stored rows. Most resources need only `byUniqueKey`. */
export interface Matcher {
  /** Changes or adds to the columns that the manifest gives. */
  columns?(context: Context, declared: readonly Column[]): Promise<Column[]>;
  /** Headings that are known to be about someone else, such as a teacher's phone. */
  readonly ignored?: readonly string[];
  /** Columns that the list works out and exports, besides the manifest's. They are passed over. */
  readonly derived?: readonly Label[];
  /** It only reads, and the resource's `complete` writes only through `later`. */
  readonly planned?: boolean;
  /** Resolves and matches the entries. Each batch is saved before the next is asked for. */
  match(job: ImportJob, entries: readonly Entry[]): AsyncIterable<readonly Entry[]>;
}

function showItem(field: Field, value: unknown): Label {
  const text = holdsFiles(field) ? (filesIn(value)[0]?.name ?? '') : String(value);
  switch (field.kind) {
    case 'flag':
      return flagWords(field)[value ? 'on' : 'off'];
    case 'choice':
    case 'choices':
      return findChoice(field.choices, value)?.label ?? verbatim(text);
    case 'richText':
      return wordsIn(text) ? verbatim(wordsIn(text)) : PICTURE_ONLY;
    case 'moment':
      return verbatim(formatTime(text));
    default:
      return verbatim(isPersonal(field) ? mask(text) : text);
  }
}

function shownRows({ columns }: TableField, value: unknown): Label {
  const lines = (language: 0 | 1, colon: string, semicolon: string): string =>
    rowsIn(value)
      .map((row) => {
        const cells = Object.entries(columns)
          .filter(([, { hidden }]) => !hidden)
          .map(([name, field]) => {
            const text = shown({ name, field, aliases: [] }, row as Row);
            return [field.label[language], text[language]] as const;
          });
        return rowLine(cells, colon, semicolon);
      })
      .join('\n');
  return [lines(0, '：', '；'), lines(1, ': ', '; ')];
}

/** A column's stored value in the words that a list shows and exports. */
export function shown({ name, field, part }: Column, row: Row): Label {
  if (isTable(field)) {
    return shownRows(field, row[name]);
  }
  const value = row.names[name] ?? row[name] ?? [];
  const items: unknown[] = Array.isArray(value) ? value : [value];
  return part ? part.shown(row) : joinWithCommas(items.map((item) => showItem(field, item)));
}
