// Finds the header of a sheet whose headings nobody has declared yet.
import { OperatorError } from '../../src/engine/server/runtime/installation';
import { distinctCells, exactKey } from '../../src/engine/server/spreadsheet/headings';
import { PERSON } from '../../src/engine/server/spreadsheet/names';
import { repeatLabel, unheadedLabel } from '../../src/engine/server/spreadsheet/places';
import type { Cell, Sheet, SheetRow } from '../../src/engine/server/spreadsheet/readSheets';

export interface Header {
  /** What the import knows the column by. */
  readonly text: string;
  /** It only numbers the rows. */
  readonly isSerial: boolean;
}

const SEARCHED_ROWS = 30;
const MAX_LENGTH = 100;

/** Headings over people's names. */
export const OF_PEOPLE =
  /[人者名员师生长任手童]$|经办|负责|签[名字]|name|owner|person|\b(by|who)\b/i;

const isWord = ({ type, text }: Cell): boolean =>
  type === 'text' && !/^[\d\s.,/:-]+$|\d{7}/.test(text);

/** As 填表人：王芳 is, or 日期： with its value in the next cell. */
const isCaption = ({ text }: Cell): boolean => /[:：]/.test(text.replace(/[(（].*/s, ''));

const width = (row: SheetRow): number => distinctCells(row).length;

/** A record taken for the header would put a person's details in the manifest. */
function isHeader(row: SheetRow, below: readonly SheetRow[]): boolean {
  const numbers = distinctCells(row).filter((cell) => !isWord(cell));
  const areYears = numbers.every(({ text }) => /^(19|20)\d\d$/.test(text));
  const areDays = numbers.length > 2 && numbers.every(({ text }, at) => Number(text) === at + 1);
  const isName = (text = '', at: number): boolean =>
    PERSON.test(text) &&
    !OF_PEOPLE.test(text) &&
    below.filter(({ cells }) => PERSON.test(cells[at]?.text ?? '')).length * 2 > below.length;
  return (areYears || areDays) && !row.cells.some((cell, at) => isName(cell?.text, at));
}

/** Whether the next row divides some of this one's headings, as 联系人 into 姓名 and 电话. */
function goesOn({ cells }: SheetRow, next: SheetRow): boolean {
  const isOwn = (at: number): boolean => Boolean(next.cells[at]) && next.cells[at] !== cells[at];
  const divides = next.cells.some(
    (_, at) => isOwn(at) && isOwn(at - 1) && (!cells[at] || cells[at] === cells[at - 1]),
  );
  return divides && !isOwn(cells.findIndex(Boolean)) && distinctCells(next).every(isWord);
}

/** Printed lists set the same columns side by side. Gives how many one of them has. */
function periodOf(keys: readonly string[]): number | undefined {
  const period = keys.indexOf(keys[0] ?? '', 2);
  const repeats = period > 0 && keys.every((key, at) => key === keys[at % period]);
  return repeats && keys.length % period === 0 && keys[0] !== keys[1] ? period : undefined;
}

function tidy(cell: Cell | undefined): string {
  const text = (cell?.text ?? '').slice(0, MAX_LENGTH).replace(/\s+|\p{C}/gu, ' ');
  const bare = text.replace(/(?<=\p{Script=Han}) (?=[\p{Script=Han}(（])|^[*＊]|[*＊:：]$/gu, '');
  return exactKey(bare) ? bare.trim() : '';
}

function isSerial(text: string, cells: readonly Cell[]): boolean {
  const counting = cells.filter((cell, at) =>
    text ? /^[1-9]\d{0,4}$/.test(cell.text) : cell.text === String(at + 1),
  );
  return /^(序号?|行号|no|sn|)$/.test(exactKey(text)) && counting.length * 2 >= cells.length;
}

export function findHeaders({ name, rows }: Sheet): Header[] {
  const first = rows.slice(0, SEARCHED_ROWS);
  const widest = Math.max(...first.map(width));
  const at = first.findIndex(
    (row, nth) =>
      distinctCells(row).filter(isCaption).length * 2 < width(row) &&
      (width(row) * 2 > widest ||
        (width(row) > 1 && (width(row) * 2 === widest || goesOn(row, rows[nth + 1] ?? row)))),
  );
  const [upper, next] = [rows[at], rows[at + 1]];
  if (!upper || !isHeader(upper, rows.slice(at + 1))) {
    throw new OperatorError(
      `"${name}" has no row of headings above its values. Add one, in words, and try again.`,
    );
  }
  const lower = next && goesOn(upper, next) ? next : upper;
  const body = rows.slice(rows.indexOf(lower) + 1);
  const length = rows.slice(at).reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const own = Array.from({ length }, (_, index) => {
    const cellAt = (place: number): Cell | undefined => lower.cells[place] ?? upper.cells[place];
    return cellAt(index) === cellAt(index - 1) ? '' : tidy(cellAt(index));
  });
  const texts = own.map((text, index) => {
    const isShared = lower !== upper && text && own.indexOf(text) !== own.lastIndexOf(text);
    const group = tidy(upper.cells.slice(0, index + 1).findLast(Boolean));
    return isShared && group !== text ? group + text : text;
  });
  const keys = texts.map(exactKey);
  const period = periodOf(keys.filter(Boolean));
  const headers = texts.flatMap((text, index) => {
    const cells = body.flatMap((row) =>
      row.cells[index] === row.cells[index - 1] ? [] : (row.cells[index] ?? []),
    );
    const nth = keys.slice(0, index + 1).filter((key) => key === keys[index]).length;
    const label = nth > 1 ? repeatLabel(text, nth) : text;
    const isUsed = text || (cells.length > 0 && !period);
    return isUsed
      ? { text: text ? label : unheadedLabel(index), isSerial: isSerial(text, cells) }
      : [];
  });
  return headers.slice(0, period);
}
