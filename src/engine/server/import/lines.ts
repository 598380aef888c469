// Finds a resource's rows in a workbook. It runs in the reader's thread, and knows only headings.
import type { Label } from '../../../config/label';
import { Code } from '../../core/wire/answer';
import type { ImportResult, SheetPlace, UnreadColumn } from '../../core/wire/import';
import { Refusal } from '../refusal';
import { readDates } from '../spreadsheet/dates';
import { headingReader, type Heading, type Synonyms } from '../spreadsheet/headings';
import { distinctCells, type Sheet, type SheetRow } from '../spreadsheet/sheet';
import { findTables, isFooter, sideBySide, type Table } from '../spreadsheet/tables';
import * as fault from './faults';
import type { Line, Written } from './job';

export interface Sought {
  readonly name: string;
  readonly label: Label;
  readonly aliases?: readonly string[];
  readonly dated?: boolean;
  readonly unread?: UnreadColumn['reason'];
}

export interface Search {
  readonly columns: readonly Sought[];
  /** The column that every header has. */
  readonly title: string;
  readonly maxRows: number;
}

export interface Found {
  readonly lines: Line[];
  /** Each column's heading as the file has it. */
  readonly headings: Record<string, string>;
  readonly unread: UnreadColumn[];
  readonly skipped: ImportResult['skipped'][number][];
  /** The headers of lists on hidden sheets. */
  readonly hidden: SheetPlace[];
}

type Known = Heading<string> & { readonly sought: Sought };

/** Unlike a roster's, these headings may differ in nothing but a number. */
function keyOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\d+[.、](?=\D)|[^\p{L}\d]/gu, '');
}

/** A word belongs to the first column that has it as its label, or else as an alias. */
function synonymsOf(columns: readonly Sought[]): Synonyms<string> {
  const taken = new Set<string>();
  const free = (words: readonly string[] = []): string[] =>
    words.filter((word) => keyOf(word) && !taken.has(keyOf(word)) && taken.add(keyOf(word)));
  const labels = columns.map(({ label }) => free(label));
  return Object.fromEntries(
    columns.map(({ name, aliases }, at) => [name, [...(labels[at] ?? []), ...free(aliases)]]),
  );
}

/** The best heading for each column: 电话 before 电话(备用). The others are noted as unread. */
function chooseHeadings(
  headings: readonly Heading<string>[],
  search: Search,
  found: Found,
): Known[] {
  const demerit = ({ text, rank }: Heading<string>): number =>
    rank + (/[(（]/.test(text) ? 100 : 0);
  return headings.flatMap((heading) => {
    const sought = search.columns.find(({ name }) => name === heading.column);
    const [best] = headings
      .filter(({ column }) => column === heading.column)
      .sort((one, other) => demerit(one) - demerit(other));
    if (sought && !sought.unread && best === heading) {
      found.headings[sought.name] ??= heading.text;
      return { ...heading, sought };
    }
    if (!found.unread.some((noted) => noted.heading === heading.text)) {
      const reason = sought ? (sought.unread ?? 'repeated') : 'unknown';
      found.unread.push({ heading: heading.text, reason });
    }
    return [];
  });
}

function cellsOf({ cells }: SheetRow, headings: readonly Known[]): Record<string, Written> {
  return Object.fromEntries(
    headings.flatMap(({ index, sought: { name, dated } }) => {
      const cell = cells[index];
      return cell ? [[name, dated ? { ...cell, dates: readDates(cell.text) } : cell]] : [];
    }),
  );
}

/** In doubt a row is a record, since it then shows up as a problem rather than vanishing. */
function isRemark(row: SheetRow): boolean {
  const [opening, ...rest] = distinctCells(row);
  const spansRow = rest.length === 0 && row.cells.filter(Boolean).length > 1;
  const telling = rest.filter(({ text }) => !isFooter(text) && !/^\d{1,5}\D?$/.test(text));
  return spansRow || (isFooter(opening?.text ?? '') && telling.length < 2);
}

function readTable(sheet: string, table: Table<string>, search: Search, found: Found): void {
  const copies = sideBySide(table.headings).map((copy) => chooseHeadings(copy, search, found));
  for (const row of table.rows) {
    const place = { sheet, row: row.number };
    if (isRemark(row)) {
      found.skipped.push(place);
      continue;
    }
    const filled = copies
      .map((headings) => cellsOf(row, headings))
      .filter((cells) => Object.keys(cells).length > 0);
    if (found.lines.push(...filled.map((cells) => ({ ...place, cells }))) > search.maxRows) {
      throw new Refusal(Code.tooLarge, fault.tooManyRows(search.maxRows));
    }
  }
}

export function linesOf(sheets: readonly Sheet[], search: Search): Found {
  const headingsOf = headingReader(synonymsOf(search.columns), {}, keyOf);
  const found: Found = { lines: [], headings: {}, unread: [], skipped: [], hidden: [] };
  const titled = sheets.map((sheet) => ({
    ...sheet,
    tables: findTables(sheet, headingsOf, search.title).tables.filter(({ headings }) =>
      headings.some(({ column }) => column === search.title),
    ),
  }));
  // A sheet of notes may mention the title's column, but beside a real list it names no other.
  const isList = ({ tables }: (typeof titled)[number], columns: number): boolean =>
    tables.some(({ headings }) => headings.filter(({ column }) => column).length >= columns);
  const least = titled.some((sheet) => isList(sheet, 2)) ? 2 : 1;
  if (!titled.some((sheet) => isList(sheet, least))) {
    const title = search.columns.find(({ name }) => name === search.title);
    throw new Refusal(Code.invalid, fault.noHeader(title?.label ?? ['', '']));
  }
  for (const sheet of titled) {
    const { name, hidden, tables } = sheet;
    if (!isList(sheet, least)) {
      found.skipped.push(...(hidden ? [] : [{ sheet: name, row: null }]));
    } else if (hidden) {
      found.hidden.push({ sheet: name, row: tables[0]?.row ?? 1 });
    } else {
      tables.forEach((table) => readTable(name, table, search, found));
    }
  }
  if (found.lines.length + found.hidden.length === 0) {
    throw new Refusal(Code.invalid, fault.NO_ROWS);
  }
  return found;
}
