// From sheets to lines: which sheets hold a list, and which of their rows are records.
import type { Label } from '@/config';
import { compact } from '../../core/formats';
import type { RowProblem, SheetPlace } from '../../core/wire';
import { findBlocks, within, type Block } from './blocks';
import { byColumn, distinctCells, headingReader, type Heading, type Vocabulary } from './headings';
import { settleOwners } from './owners';
import type { Cell, Sheet, SheetRow } from './readSheets';
import { findTables, type Table } from './tables';
import { readDates } from './values';

export type Cells<Column extends string> = Readonly<Partial<Record<Column, Cell>>>;

/** One record as the file has it. A row holds several if lists are set side by side. */
export interface Line<Column extends string = string> extends SheetPlace {
  readonly cells: Cells<Column>;
  /** Which of its table's blocks it stands in. */
  readonly block: number;
  /** Why it is left out, whatever its cells say. */
  readonly leftOut?: Label;
}

/** What an importer looks for in a workbook. */
interface ListFormat<Column extends string> extends Vocabulary<Column> {
  /** The column that every header has. */
  readonly key: Column;
  /** Columns that may stand once for all the blocks of a table, or for a run of rows. */
  readonly shared?: readonly Column[];
  /** Chooses among a row's cells for one column, which come with the best heading's first. */
  readonly pick: (column: Column, cells: readonly (Cell | undefined)[]) => Cell | undefined;
  /** In doubt it says yes, since a record shows up as a problem where another row would vanish. */
  readonly isRecord: (cells: Cells<Column>, row: SheetRow) => boolean;
  /** Adds or changes headings, once the header is found. */
  readonly amend?: (headings: readonly Heading<Column>[]) => Heading<Column>[];
  /** Recognises a record that has no header above it. */
  readonly looksLikeRecord?: (row: SheetRow) => boolean;
}

export interface ListTable<Column extends string> {
  /** The number of the header's last row. */
  readonly row: number;
  readonly headings: readonly Heading<Column>[];
  readonly blocks: readonly Block<Column>[];
  /** Those of the headings that are the best for their column. */
  readonly best: readonly Heading<Column>[];
  readonly hasKey: boolean;
  /** A caption, a footer or an unused row has no lines. */
  readonly rows: readonly { readonly row: SheetRow; readonly lines: readonly Line<Column>[] }[];
}

export interface List<Column extends string> {
  readonly sheet: Sheet;
  /** The place of its first header. */
  readonly place: SheetPlace;
  /** Why the whole list must be left out. */
  readonly problem?: RowProblem<Label>;
  /** The rows above the first header: all of them, if there is none. */
  readonly titles: readonly SheetRow[];
  readonly tables: readonly ListTable<Column>[];
}

const HIDDEN_SHEET: Label = [
  '隐藏的工作表不会导入，如需导入请先取消隐藏',
  'A hidden sheet is not imported. Unhide it if it should be.',
];

const HIDDEN_ROW: Label = [
  '这一行被隐藏或筛选掉了，不会导入。如需导入，请先清除筛选或取消隐藏',
  'This row is hidden or filtered out, and so not imported. If it should be, clear the filter or unhide it.',
];

const STRUCK_OUT: Label = [
  '这一行有内容被划掉了，不会导入。如需导入，请去掉删除线，或删去划掉的内容',
  'Something in this row is struck out, so it is not imported. If it should be, remove the stroke or what it strikes out.',
];

const FOOTER_WORDS = new RegExp(
  '^([合总共小]计|总人数|人数|[男女]生|备注|说明|填[表报写]|制表|审核|班主任|负责人|以下空白|total)' +
    '|^共?\\d+[人名]|^(?=.{4}).*(名单|名册|登记表|盖章|签[字名]|第\\d+页)|^[^:]{1,12}:|^\\d[.、].{8}',
  'i',
);

/** Whether a cell reads like a total, a signature or a note. */
export function isFooter(text: string): boolean {
  return FOOTER_WORDS.test(compact(text).slice(0, 100));
}

/** Whether a row is a caption merged across the table, or a footer with little else in it. */
export function isRemark(row: SheetRow): boolean {
  const [opening, ...rest] = distinctCells(row);
  const spansRow = rest.length === 0 && row.cells.filter(Boolean).length > 1;
  const isData = ({ text }: Cell): boolean => !isFooter(text) && !/^\d{1,5}\D?$/.test(text);
  const firstWords = [opening, ...rest].find((cell) => !/^-?[\d,.]+$/.test(cell?.text ?? ''));
  const isTotal = /^([合总小]计|total):?$/i.test(compact(firstWords?.text ?? ''));
  return spansRow || isTotal || (isFooter(opening?.text ?? '') && rest.filter(isData).length < 2);
}

const isMonth = (date: string): boolean => /^\d+-\d+(-01)?$/.test(date);

/** Under a heading such as 出生年月, dates that all fall on the 1st are months. */
function holdsMonths({ text, index }: Heading<string>, rows: readonly SheetRow[]): boolean {
  const dates = /年月(?!日)|月份|month/i.test(text)
    ? rows.map(({ cells }) => readDates(cells[index]?.text ?? '')).filter(({ length }) => length)
    : [];
  return dates.length > 1 && dates.every((readings) => readings.some(isMonth));
}

function asMonth(cell: Cell | undefined): Cell | undefined {
  const [date, another] = cell ? readDates(cell.asDate ?? cell.text).filter(isMonth) : [];
  return date && !another
    ? { ...cell, type: 'date', asDate: undefined, text: date.slice(0, 7) }
    : cell;
}

/** A class may be written only beside its first child, as if it were merged down to the next. */
function fillDown<Column extends string>(
  rows: ListTable<Column>['rows'],
  block: number,
  column: Column,
): void {
  const lines = rows.flatMap((row) => row.lines.filter((line) => line.block === block));
  const given = lines.filter(({ cells }) => cells[column]);
  if (given[0] !== lines[0] || given.length * 2 >= lines.length) {
    return;
  }
  let above: Cell | undefined;
  for (const row of rows) {
    // A caption or a total ends the run.
    const line = row.lines.find((one) => one.block === block);
    above = line && (line.cells[column] ?? above);
    if (line && above) {
      Object.assign(line.cells, { [column]: above });
    }
  }
}

function readTable<Column extends string>(
  sheet: Sheet,
  table: Table<Column>,
  { key, shared, pick, isRecord, amend }: ListFormat<Column>,
): ListTable<Column> {
  const { rows } = table;
  const headings = settleOwners(amend?.(table.headings) ?? table.headings, rows, key);
  const blocks = findBlocks(headings, key, shared);
  const months = new Set(headings.filter((heading) => holdsMonths(heading, rows)));
  const linesIn = (row: SheetRow): Line<Column>[] =>
    blocks.flatMap((block, nth) => {
      const cells: Partial<Record<Column, Cell>> = {};
      let [isFilled, isStruck] = [false, false];
      for (const [column, group] of block.columns) {
        const offered = group.map((heading) =>
          months.has(heading) ? asMonth(row.cells[heading.index]) : row.cells[heading.index],
        );
        const cell = pick(column, offered);
        if (cell) {
          cells[column] = cell;
          // A cell that serves several blocks does not make a record in one that has ended.
          const isOwn =
            blocks.length === 1 ||
            blocks.every((other) => other === block || other.columns.get(column)?.[0] !== group[0]);
          isFilled ||= isOwn;
          isStruck ||= isOwn && cell.struck === true;
        }
      }
      const leftOut = row.hidden ? HIDDEN_ROW : isStruck ? STRUCK_OUT : undefined;
      return isFilled && isRecord(cells, within(block, row))
        ? { sheet: sheet.name, row: row.number, block: nth, cells, leftOut }
        : [];
    });
  const read = rows.map((row) => ({ row, lines: linesIn(row) }));
  blocks.forEach((_, nth) => shared?.forEach((column) => fillDown(read, nth, column)));
  return {
    row: table.row,
    headings,
    blocks,
    best: blocks.flatMap(({ columns }) => [...columns.values()].flatMap(([best]) => best ?? [])),
    hasKey: byColumn(headings).has(key),
    rows: read,
  };
}

/** The lists in a workbook, without the sheets of notes and totals that come with them. */
export function findLists<Column extends string>(
  sheets: readonly Sheet[],
  format: ListFormat<Column>,
): List<Column>[] {
  const { key, mapping, looksLikeRecord } = format;
  const readHeadings = headingReader(format);
  const all = sheets.map((sheet) => ({ sheet, ...findTables(sheet, readHeadings, key) }));
  const hasKey = ({ headings }: Table<Column>): boolean => byColumn(headings).has(key);
  const countKnown = ({ headings }: Table<Column>): number =>
    [...byColumn(headings).values()].flat().length;
  // A sheet of notes may mention the key column, but it names no other beside it.
  const certain = all.filter(
    ({ sheet, tables }) =>
      tables.some((table) => hasKey(table) && countKnown(table) > 1) ||
      (!sheet.hidden && sheet.rows.some((row) => row.cells.length > 1 && looksLikeRecord?.(row))),
  );
  // Where the user can map headings, the key column may still be pointed out.
  const isMappable = (table: Table<Column>): boolean =>
    mapping !== undefined && table.headings.length > 1 && countKnown(table) > 0;
  const possible = all.filter(({ tables }) => tables.some(hasKey) || tables.some(isMappable));
  return (certain.length > 0 ? certain : possible).map(({ sheet, titles, tables }) => {
    const place = { sheet: sheet.name, row: tables[0]?.row ?? 1 };
    const problem = sheet.hidden ? { ...place, message: HIDDEN_SHEET } : undefined;
    const read = tables.map((table) => readTable(sheet, table, format));
    return { sheet, place, problem, titles, tables: read };
  });
}
