// Finds a resource's records in a workbook. It runs in the reading thread, and knows only headings.
import { groupedBy, type Label } from '@/config';
import type { ImportResult, RowProblem, UnreadColumn } from '../../core/wire';
import { Code, Refusal } from '../refusal';
import { exactKey, type Synonyms } from '../spreadsheet/headings';
import { findLists, isRemark, type Line, type ListTable } from '../spreadsheet/lists';
import { claimPlaces } from '../spreadsheet/places';
import type { Cell, Sheet } from '../spreadsheet/readSheets';
import { findStrays } from '../spreadsheet/strays';
import { isBlank, isZero } from '../spreadsheet/values';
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
  /** Headings that are known to be about someone else. */
  readonly ignored?: readonly string[];
}

export interface FoundLines extends Pick<ImportResult, 'unread' | 'skipped'> {
  readonly lines: readonly Line[];
  /** Each column's heading as the file has it, in the file's order. */
  readonly headings: Readonly<Record<string, string>>;
  /** One for each list on a hidden sheet, and for each row that is hidden or struck out. */
  readonly hidden: readonly RowProblem<Label>[];
  readonly warnings: readonly RowProblem<Label>[];
}

/** A word belongs to the first column that has it as its label, or else as an alias. */
function columnSynonyms({ columns, ignored }: Search): Synonyms<string> {
  const taken = new Set(['']);
  const free = (words: readonly string[] = []): string[] =>
    words.filter((word) => !taken.has(exactKey(word)) && taken.add(exactKey(word)));
  const labels = columns.map(({ label }) => free(label));
  const words = columns.map(({ name, aliases }, at) => [
    name,
    [...(labels[at] ?? []), ...free(aliases)],
  ]);
  return { ...(Object.fromEntries(words) as Synonyms<string>), ignored: free(ignored) };
}

function saysNothing(cell: Cell | undefined): boolean {
  return !cell || cell.type === 'error' || isBlank(cell) || isZero(cell);
}

/** A form's unused lines: formulas or a drop-down's value, filled down below the last record. */
function unusedLines({ rows }: ListTable<string>, title: string): Line[] {
  const lines = rows.flatMap((row) => row.lines);
  const tail = lines.slice(lines.findLastIndex(({ cells }) => !saysNothing(cells[title])) + 1);
  const content = ({ cells }: Line): string =>
    Object.values(cells)
      .flatMap((cell) => (saysNothing(cell) || cell?.type === 'uncomputed' ? [] : cell?.text))
      .join();
  return [...groupedBy(tail, content)].flatMap(([text, alike]) =>
    !text || alike.length > 1 ? alike : [],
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
  const labels = new Map(search.columns.map(({ name, label }) => [name, label[0]]));
  const lists = findLists(sheets, {
    synonyms: columnSynonyms(search),
    exact: true,
    key: search.title,
    amend: (headings) => claimPlaces(headings, labels),
    pick: (name, [best]) => (columns.get(name)?.unread ? undefined : best),
    isRecord: (_, row) => !isRemark(row),
  }).map((list) => ({ ...list, tables: list.tables.filter(({ hasKey }) => hasKey) }));
  if (lists.length === 0) {
    throw new Refusal(Code.invalid, fault.noHeader(columns.get(search.title)?.label ?? ['', '']));
  }
  const tables = lists.flatMap((list) => (list.problem ? [] : list.tables));
  const unused = new Set(tables.flatMap((table) => unusedLines(table, search.title)));
  const used = tables
    .flatMap(({ rows }) => rows.flatMap((row) => row.lines))
    .filter((line) => !unused.has(line));
  const lines = used.filter(({ leftOut }) => !leftOut);
  const hidden = [
    ...lists.flatMap(({ problem }) => problem ?? []),
    ...used.flatMap(({ sheet, row, leftOut }) => (leftOut ? { sheet, row, message: leftOut } : [])),
  ];
  if (lines.length > search.maxRows) {
    throw new Refusal(Code.tooLarge, fault.tooManyRows(search.maxRows));
  }
  if (lines.length + hidden.length === 0) {
    throw new Refusal(Code.invalid, fault.NO_ROWS);
  }
  const skipped = sheets.flatMap((sheet): ImportResult['skipped'] => {
    const rows = lists.find((list) => list.sheet === sheet)?.tables.flatMap((table) => table.rows);
    const remarks = rows
      ?.filter((each) => isRemark(each.row) || each.lines.some((line) => unused.has(line)))
      .map(({ row }) => row.number);
    return sheet.hidden ? [] : (remarks ?? [null]).map((row) => ({ sheet: sheet.name, row }));
  });
  const warnings = findStrays(sheets, lists, search.title);
  return { lines, hidden, warnings, skipped, ...sortHeadings(tables, columns) };
}
