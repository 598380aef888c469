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

/** Parts that make no date are joined too, so that the problem quotes them. */
function joined(parts: Cells): Cell | undefined {
  const [year, month, day] = parts;
  if (!year || !/^(\d\d|\d{4})年?$/.test(compact(year.text)) || year === month) {
    return year;
  }
  const number = (cell: Cell | undefined): string =>
    compact(cell?.text ?? '').replace(/[年月日号]$/, '');
  const text = `${number(year)}年${number(month)}月${day ? `${number(day)}日` : ''}`;
  return { type: 'text', text, struck: parts.some((cell) => cell?.struck) };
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
    // Words in all three places are the header of another table.
    const goesOn = (at: number): boolean =>
      new Set(row.cells.slice(at, at + 3).filter((cell) => /^\D+$/.test(word(cell)))).size < 3;
    starts = headings.size > 0 ? [...headings.keys()] : starts.filter(goesOn);
    const cells = [...row.cells];
    for (const at of starts) {
      const parts = cells.slice(at, at + 3);
      const whole = headings.get(at) ?? (/^\d\d?\D?$/.test(word(parts[1])) && joined(parts));
      if (whole && (headings.has(at) || whole !== parts[0])) {
        cells.splice(at, 3, whole, whole, whole);
      }
    }
    return starts.length > 0 ? { ...row, cells } : row;
  });
  return { ...sheet, rows };
}
