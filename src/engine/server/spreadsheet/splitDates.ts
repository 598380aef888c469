// Printed forms give a date three columns, 年, 月 and 日. This makes one column of them.
import { compact } from '../../core/formats';
import type { Cell, Sheet, SheetRow } from './readSheets';

type Cells = SheetRow['cells'];

/** What a heading says without its hint, though a bracket may also hold the unit: 出生(年). */
const word = (cell: Cell | undefined): string =>
  compact(cell?.text.slice(0, 30) ?? '').replace(/\([^)]{2,}\)|[()份]/g, '');

/** The heading for a date that takes the three places from `at`, if one does. */
function headingAt(cells: Cells, above: Cells, at: number): Cell | undefined {
  const [year, month, day] = [cells[at], cells[at + 1], cells[at + 2]];
  if (!year || !month || !day || year === cells[at - 1]) {
    return undefined;
  }
  if (year === day) {
    return day !== cells[at + 3] && /(日期|年月日?|生日|出生时间)$/.test(word(year))
      ? year
      : undefined;
  }
  const [, own] = /^(\D*)年$/.exec(word(year)) ?? [];
  if (own === undefined || !word(month).endsWith('月') || !/日期?$/.test(word(day))) {
    return undefined;
  }
  // A title runs on past the three places, or stands alone in its row.
  const top = above[at];
  const isGroup = top !== year && top !== above[at + 3] && above.some((one) => one && one !== top);
  const name = own || (isGroup ? word(top) : '');
  return { type: 'text', text: /日期|时间|年月|生日/.test(name) ? name : `${name}年月日` };
}

/** Without its unit, or what a number format adds: 2,018 and 9.0. */
const part = (cell: Cell | undefined): string =>
  compact(cell?.text ?? '')
    .replace(/^([12])[,.](?=\d{3}\b)/, '$1')
    .replace(/([年月日号]|\.0+)$/, '');

/** A wrong month or day is joined too, so that the problem quotes it. */
function joined(parts: Cells): Cell | undefined {
  const [year = '', month = '', day] = parts.map(part);
  const text = `${year}年${month}月${day ? `${day}日` : ''}`;
  return /^(\d\d|\d{4}) \d\d?$/.test(`${year} ${month}`) && parts[0] !== parts[1]
    ? { type: 'text', text, struck: parts.some((cell) => cell?.struck) }
    : undefined;
}

export function withDatesJoined(sheet: Sheet): Sheet {
  let starts: number[] = [];
  const rows = sheet.rows.map((row, nth): SheetRow => {
    const above = sheet.rows[nth - 1]?.cells ?? [];
    const headings = new Map<number, Cell>();
    row.cells.forEach((cell, at) => {
      const heading = cell?.type === 'text' && /[年日生]/.test(cell.text);
      const found = heading && headingAt(row.cells, above, at);
      if (found) {
        headings.set(at, found);
      }
    });
    // Three different words are the header of another table. A child's row may say 不详 thrice.
    const goesOn = (at: number): boolean =>
      new Set(row.cells.slice(at, at + 3).flatMap((cell) => /^\D+$/.exec(word(cell)) ?? [])).size <
      3;
    starts = headings.size > 0 ? [...headings.keys()] : starts.filter(goesOn);
    const cells = [...row.cells];
    for (const at of starts) {
      const whole = headings.get(at) ?? joined(cells.slice(at, at + 3));
      if (whole) {
        cells.splice(at, 3, whole, whole, whole);
      }
    }
    return starts.length > 0 ? { ...row, cells } : row;
  });
  return { ...sheet, rows };
}
