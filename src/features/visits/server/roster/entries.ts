// Tells the rows that are about a child from the titles, captions and footers around them.
import { compact } from '../../../../engine/core/formats';
import type { Heading } from '../../../../engine/server/spreadsheet/headings';
import { distinctCells, type SheetRow } from '../../../../engine/server/spreadsheet/sheet';
import { cellsUnder, isFooter } from '../../../../engine/server/spreadsheet/tables';
import { isBlank, isRounded, readGender } from '../../../../engine/server/spreadsheet/values';
import { ROSTER_COLUMNS, type RosterColumn } from '../../calls';
import type { Entry } from './child';

function looksLikeIdCard(text: string): boolean {
  return /^g?\d{17}[\dx]$/i.test(compact(text));
}

/** For a row with no header to go by. */
export function looksLikeChild(row: SheetRow): boolean {
  return distinctCells(row).some(({ text }) => /^[男女]$/.test(text) || looksLikeIdCard(text));
}

/** Takes the best heading for each column. Phones come from whichever guardian has one. */
export function entryReader(headings: readonly Heading<RosterColumn>[]): (row: SheetRow) => Entry {
  const columns = (Object.keys(ROSTER_COLUMNS) as RosterColumn[]).map(
    (column) => [column, cellsUnder(headings, column)] as const,
  );
  return (row) =>
    Object.fromEntries(
      columns.map(([column, cellsOf]) => {
        const cells = cellsOf(row).slice(0, column === 'guardianPhone' ? undefined : 1);
        return [column, cells.find((cell) => cell && !isBlank(cell))];
      }),
    );
}

/** In doubt a row is a child's, since it then shows up as a problem rather than vanishing. */
export function isAboutChild(entry: Entry, row: SheetRow): boolean {
  const { name, gender, birthDate, idCard, guardianPhone } = entry;
  if (idCard && (looksLikeIdCard(idCard.text) || isRounded(idCard))) {
    return true;
  }
  if (name && gender && birthDate && readGender(gender.text) !== undefined) {
    return true;
  }
  const opening = [row.cells.find(Boolean), name];
  if (opening.some((cell) => cell && isFooter(cell.text))) {
    return false;
  }
  if (!name) {
    // Forms come with their numbers and classes filled in further down than the names.
    return Boolean(
      (gender && readGender(gender.text) !== undefined) || (birthDate && guardianPhone),
    );
  }
  const isCaption = distinctCells(row).length === 1 && /年级|班$|\d.*[年月./-]/.test(name.text);
  return !isCaption;
}
