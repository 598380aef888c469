// From bytes to sheets of typed cells, whatever the format of the file.
import { SSF, type CellObject, type Range, type WorkBook } from '@e965/xlsx';
import type { Label } from '@/config';
import { Code, Refusal } from '../refusal';
import { checkLimit } from './limits';
import { openWorkbook, UNREADABLE } from './openWorkbook';
import { NO_RESULT } from './repack';
import { STROKE, STRUCK_FORMAT } from './restyle';
import { memoised } from './values';

export interface Cell {
  /** `uncomputed` is a formula whose result the file does not hold. */
  readonly type: 'text' | 'number' | 'date' | 'error' | 'uncomputed';
  /**
   * Trimmed and never empty. A date is `yyyy-mm-dd`, or `yyyy-mm` if it gives no day. A number is
   * written without its format, but for the zeros that one such as `000` puts before it.
   */
  readonly text: string;
  /** For a number in a workbook that counts days from 1904: the date that it would be. */
  readonly asDate?: string;
  readonly struck?: boolean;
  /** `hh:mm`, for a date that has a time of day. */
  readonly time?: string;
}

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  readonly number: number;
  /** By a filter, or by hand. */
  readonly hidden?: boolean;
  /** Every place in a merged range holds the same object. */
  readonly cells: readonly (Cell | undefined)[];
}

export interface Sheet {
  readonly name: string;
  readonly hidden: boolean;
  /** Only those that hold something. */
  readonly rows: readonly SheetRow[];
}

/** The part of SheetJS's untyped number formatter that is used here. It knows no time zone. */
const formatter = SSF as {
  is_date(format: string): boolean;
  format(format: string, value: number, options: { date1904: boolean }): string;
};

/** Exports keep long numbers from being rounded by writing `="123"` or `'123`. */
function unguarded(text: string): string {
  return text.replace(/^="(.*)"$|^'(?=\w+$)/, '$1');
}

/** By the codes that SheetJS gives for them. */
const ERRORS: Readonly<Record<number, string>> = {
  0x07: '#DIV/0!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
  0x2a: '#N/A',
  0x2b: NO_RESULT,
};

/** What a number format shows. A file has few formats and many cells. */
const shownBy = memoised((format): 'number' | 'month' | 'day' => {
  if (format === STRUCK_FORMAT.code || !formatter.is_date(format)) {
    return 'number';
  }
  const codes = format.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');
  return /y/i.test(codes) && !/d/i.test(codes) ? 'month' : 'day';
});

function numberCell(value: number, format: string, date1904: boolean): Cell {
  const formatted = (code: string): string => formatter.format(code, value, { date1904 });
  const shown = shownBy(format);
  if (shown !== 'number' && value > 0 && value < 1) {
    return { type: 'text', text: formatted('hh:mm') };
  }
  // Day 0 is what a formula makes of an empty cell. A day past the range is formatted as nothing.
  const date = value >= 1 && (shown !== 'number' || date1904) && formatted('yyyy-mm-dd');
  if (!date || shown === 'number') {
    const isDayNumber = date && value >= 1e4 && value < 1e5;
    const isPadded = /^0+$/.test(format) && Number.isInteger(value) && value > 0;
    const text = String(value).padStart(isPadded ? format.length : 0, '0');
    return { type: 'number', text, ...(isDayNumber && { asDate: date }) };
  }
  // A spreadsheet stores a month as its first day.
  const text = shown === 'month' ? date.replace(/-01$/, '') : date;
  return { type: 'date', text, ...(value % 1 > 0 && { time: formatted('hh:mm') }) };
}

function textCell(written: string): Cell | undefined {
  const text = unguarded(written.replace(/\p{Cf}|\u0336/gu, '').trim()).trim();
  if (text === NO_RESULT) {
    return { type: 'uncomputed', text: '=…' };
  }
  const isError = /^#(N\/A|NAME\?|(VALUE|REF|DIV\/0|NUM|NULL|SPILL|CALC)!|#{4,})$/.test(text);
  return text ? { type: isError ? 'error' : 'text', text } : undefined;
}

function toCell({ t, v, z }: CellObject, date1904: boolean): Cell | undefined {
  const written = t === 'e' ? (ERRORS[Number(v)] ?? '#VALUE!') : String(v ?? '');
  const cell =
    t === 'n' && typeof v === 'number'
      ? numberCell(v, String(z ?? ''), date1904)
      : textCell(written);
  const struck = z === STRUCK_FORMAT.code || written.includes(STROKE);
  return cell && struck ? { ...cell, struck } : cell;
}

const EMPTY: Label = ['文件是空的', 'The file is empty.'];

type Grid = (Cell | undefined)[][];

/** The arrays are sparse, and `forEach` passes over their gaps. */
function toGrid(data: readonly (readonly CellObject[])[], date1904: boolean): Grid {
  const grid: Grid = [];
  data.forEach((row, rowIndex) =>
    row?.forEach((stored, column) => {
      const cell = stored && toCell(stored, date1904);
      if (cell) {
        checkLimit('columns', column + 1);
        (grid[rowIndex] ??= [])[column] = cell;
      }
    }),
  );
  return grid;
}

/** Spreads each range's value over the rows in use, and gives the number of cells visited. */
function fillMerged(grid: Grid, ranges: readonly Range[], filledBefore: number): number {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  let filled = filledBefore;
  for (const { s: first, e: last } of ranges) {
    const cell = grid[first.r]?.[first.c];
    const rows = cell ? grid.slice(first.r, last.r + 1) : [];
    const end = Math.min(last.c + 1, width);
    filled += rows.length * Math.max(end - first.c, 1);
    checkLimit('mergedCells', filled);
    rows.forEach((row) => {
      row.length = Math.max(row.length, end);
      row.fill(cell, first.c, end);
    });
  }
  return filled;
}

function toSheets({ SheetNames, Sheets, Workbook }: WorkBook): Sheet[] {
  const used = { rows: 0, mergedRanges: 0, mergedCells: 0 };
  return SheetNames.map((name, index) => {
    // SheetJS passes over a sheet that it cannot parse, which would lose its rows unnoticed.
    const stored = Sheets[name];
    if (!stored) {
      throw new Refusal(Code.invalid, UNREADABLE);
    }
    const { '!data': data = [], '!merges': ranges = [], '!rows': looks = [] } = stored;
    const grid = toGrid(data as CellObject[][], Workbook?.WBProps?.date1904 ?? false);
    checkLimit('mergedRanges', (used.mergedRanges += ranges.length));
    used.mergedCells = fillMerged(grid, ranges, used.mergedCells);
    const rows = grid.flatMap((cells, at): SheetRow => ({
      number: at + 1,
      hidden: looks[at]?.hidden,
      cells,
    }));
    checkLimit('rows', (used.rows += rows.length));
    return { name, hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden), rows };
  });
}

/** The sheets of a spreadsheet, a web page or delimited text. It blocks: only the reading thread calls it. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = await openWorkbook(bytes);
  const sheets = toSheets(workbook).filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) {
    throw new Refusal(Code.invalid, EMPTY);
  }
  return sheets;
}
