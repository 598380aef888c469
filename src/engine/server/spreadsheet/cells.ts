import { SSF, type CellObject } from '@e965/xlsx';
import type { Cell } from './sheet';

/** The part of SheetJS's untyped number formatter that is used here. It knows no time zone. */
const formatter = SSF as {
  is_date(format: string): boolean;
  format(format: string, value: number, options: { date1904: boolean }): string;
};

/** The date that a spreadsheet's day number stands for, or nothing if it is out of range. */
export function dateOfSerial(serial: number, date1904 = false): string {
  return formatter.format('yyyy-mm-dd', serial, { date1904 });
}

/** Exports keep long numbers from being rounded by writing `="123"` or `'123`. */
function unguarded(text: string): string {
  return text.replace(/^="(.*)"$|^'(?=\w+$)/, '$1');
}

export function toCell({ t, v, z }: CellObject, date1904: boolean): Cell | undefined {
  if (t === 'n' && typeof v === 'number') {
    const date = typeof z === 'string' && formatter.is_date(z) && dateOfSerial(v, date1904);
    const time = date && v % 1 > 0 && { time: formatter.format('hh:mm', v, { date1904 }) };
    return date ? { type: 'date', text: date, ...time } : { type: 'number', text: String(v) };
  }
  // An error's value is a code, which must not pass for a number.
  const written = t === 'e' ? '#N/A' : String(v ?? '');
  const text = unguarded(written.replace(/\p{Cf}/gu, '').trim()).trim();
  return text ? { type: 'text', text } : undefined;
}
