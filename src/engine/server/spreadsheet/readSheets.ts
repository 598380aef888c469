// From bytes to sheets of typed cells, whatever the format of the file.
import { read, SSF, type CellObject, type Range, type WorkBook } from '@e965/xlsx';
import type { Label } from '@/config';
import { Code, Refusal } from '../refusal';
import { checkLimit } from './limits';
import { repack } from './repack';

export interface Cell {
  readonly type: 'text' | 'number' | 'date';
  /** Trimmed and never empty. A date is `yyyy-mm-dd`, and a number is written without its format. */
  readonly text: string;
  /** `hh:mm`, for a date that has a time of day. */
  readonly time?: string;
}

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  readonly number: number;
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

function toCell({ t, v, z }: CellObject, date1904: boolean): Cell | undefined {
  if (t === 'n' && typeof v === 'number') {
    const formatted = (format: string): string => formatter.format(format, v, { date1904 });
    // A day number that is out of range is formatted as nothing.
    const date = typeof z === 'string' && formatter.is_date(z) && formatted('yyyy-mm-dd');
    const time = date && v % 1 > 0 && { time: formatted('hh:mm') };
    return date ? { type: 'date', text: date, ...time } : { type: 'number', text: String(v) };
  }
  // An error's value is a code, which must not pass for a number.
  const written = t === 'e' ? '#N/A' : String(v ?? '');
  const text = unguarded(written.replace(/\p{Cf}/gu, '').trim()).trim();
  return text ? { type: 'text', text } : undefined;
}

const ENCRYPTED: Label = [
  '文件已加密，请在 Excel 或 WPS 中取消密码后重新保存',
  'The file is encrypted. Remove its password in Excel or WPS and save it again.',
];
const UNREADABLE: Label = [
  '文件已损坏，或不是 .xlsx、.xls、.csv 表格',
  'The file is damaged, or is not an .xlsx, .xls or .csv spreadsheet.',
];
const EMPTY: Label = ['文件是空的', 'The file is empty.'];

const ZIP = '504b0304';
const COMPOUND_FILE = 'd0cf11e0';

// Without `raw`, an ID number in a text file becomes a rounded number. Dates stay day numbers,
// since SheetJS's own Date objects depend on the time zone.
const OPTIONS = {
  raw: true,
  dense: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
};

/** Goes by the content, as files are often misnamed. */
async function parse(bytes: Buffer): Promise<WorkBook> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === ZIP) {
    // The lowest bit of the first entry's flags says that the zip is encrypted.
    if (bytes.readUInt16LE(6) % 2 === 1) {
      throw new Refusal(Code.invalid, ENCRYPTED);
    }
    return read(Buffer.from(repack(bytes)), OPTIONS);
  }
  if (signature === COMPOUND_FILE) {
    return read(bytes, OPTIONS);
  }
  // The decoder's tables are slow to load, and most files are not text.
  const { decodeText } = await import('./decodeText');
  const text = await decodeText(bytes);
  if (text.includes('\0') || text.startsWith('%PDF')) {
    throw new Refusal(Code.invalid, UNREADABLE);
  }
  return read(text, { ...OPTIONS, type: 'string' });
}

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
    const { '!data': data = [], '!merges': ranges = [] } = stored;
    const grid = toGrid(data as CellObject[][], Workbook?.WBProps?.date1904 ?? false);
    checkLimit('mergedRanges', (used.mergedRanges += ranges.length));
    used.mergedCells = fillMerged(grid, ranges, used.mergedCells);
    const rows = grid.flatMap((cells, at): SheetRow => ({ number: at + 1, cells }));
    checkLimit('rows', (used.rows += rows.length));
    return { name, hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden), rows };
  });
}

/** The sheets of an `.xlsx`, `.xls` or delimited text file. It blocks: only the reading thread calls it. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = await parse(Buffer.from(bytes)).catch((error: unknown) => {
    const reason = /password|encrypt/i.test(String(error)) ? ENCRYPTED : UNREADABLE;
    throw error instanceof Refusal ? error : new Refusal(Code.invalid, reason);
  });
  const sheets = toSheets(workbook).filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) {
    throw new Refusal(Code.invalid, EMPTY);
  }
  return sheets;
}
