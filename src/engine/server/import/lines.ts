// Finds a resource's records in a workbook. It runs in the reading thread, and knows only headings.
import type { Label } from '@/config';
import type { ImportResult, RowProblem, UnreadColumn } from '../../core/wire';
import { Code, Refusal } from '../refusal';
import { findLists, isRemark, type Line, type ListTable } from '../spreadsheet/lists';
import type { Sheet } from '../spreadsheet/readSheets';
import { exactKey, type Synonyms } from '../spreadsheet/tables';
import * as fault from './faults';

export interface SearchColumn {
  readonly name: string;
  readonly label: Label;
  readonly aliases?: readonly string[];
  /** Set for a column that is recognised but not imported. */
  readonly unread?: UnreadColumn['reason'];
}

export interface Search {
  readonly columns: readonly SearchColumn[];
  /** The column that every header has. */
  readonly title: string;
  readonly maxRows: number;
}

export interface FoundLines extends Pick<ImportResult, 'unread' | 'skipped'> {
  readonly lines: readonly Line[];
  /** Each column's heading as the file has it, in the file's order. */
  readonly headings: Readonly<Record<string, string>>;
  /** One for each list on a hidden sheet. */
  readonly hidden: readonly RowProblem<Label>[];
}

/** A word belongs to the first column that has it as its label, or else as an alias. */
function columnSynonyms(columns: readonly SearchColumn[]): Synonyms<string> {
  const taken = new Set(['']);
  const free = (words: readonly string[] = []): string[] =>
    words.filter((word) => !taken.has(exactKey(word)) && taken.add(exactKey(word)));
  const labels = columns.map(({ label }) => free(label));
  return Object.fromEntries(
    columns.map(({ name, aliases }, at) => [name, [...(labels[at] ?? []), ...free(aliases)]]),
  );
}

function sortHeadings(
  tables: readonly ListTable<string>[],
  columns: ReadonlyMap<string | null, SearchColumn>,
): Pick<FoundLines, 'headings' | 'unread'> {
  const read: Record<string, string> = {};
  const unread = new Map<string, UnreadColumn>();
  for (const { headings, best } of tables) {
    for (const heading of headings) {
      const column = columns.get(heading.column);
      if (column && !column.unread && best.includes(heading)) {
        read[column.name] ??= heading.text;
      } else if (!unread.has(heading.text)) {
        const reason = column ? (column.unread ?? 'repeated') : 'unknown';
        unread.set(heading.text, { heading: heading.text, reason });
      }
    }
  }
  return { headings: read, unread: [...unread.values()] };
}

export function findLines(sheets: readonly Sheet[], search: Search): FoundLines {
  const columns = new Map(search.columns.map((column) => [column.name, column]));
  const lists = findLists(sheets, {
    synonyms: columnSynonyms(search.columns),
    exact: true,
    key: search.title,
    pick: (name, [best]) => (columns.get(name)?.unread ? undefined : best),
    isRecord: (_, row) => !isRemark(row),
  }).map((list) => ({ ...list, tables: list.tables.filter(({ hasKey }) => hasKey) }));
  if (lists.length === 0) {
    throw new Refusal(Code.invalid, fault.noHeader(columns.get(search.title)?.label ?? ['', '']));
  }
  const hidden = lists.flatMap(({ problem }) => problem ?? []);
  const tables = lists.flatMap((list) => (list.problem ? [] : list.tables));
  const lines = tables.flatMap(({ rows }) => rows.flatMap((row) => row.lines));
  if (lines.length > search.maxRows) {
    throw new Refusal(Code.tooLarge, fault.tooManyRows(search.maxRows));
  }
  if (lines.length + hidden.length === 0) {
    throw new Refusal(Code.invalid, fault.NO_ROWS);
  }
  const skipped = sheets.flatMap((sheet): ImportResult['skipped'] => {
    const rows = lists.find((list) => list.sheet === sheet)?.tables.flatMap((table) => table.rows);
    const remarks = rows?.filter(({ row }) => isRemark(row)).map(({ row }) => row.number);
    return sheet.hidden ? [] : (remarks ?? [null]).map((row) => ({ sheet: sheet.name, row }));
  });
  return { lines, hidden, skipped, ...sortHeadings(tables, columns) };
}
