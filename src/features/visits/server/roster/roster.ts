import { Code } from '../../../../engine/core/wire/answer';
import { Refusal } from '../../../../engine/server/refusal';
import { headingReader } from '../../../../engine/server/spreadsheet/headings';
import {
  distinctCells,
  HIDDEN_SHEET,
  type Sheet,
  type SheetRow,
} from '../../../../engine/server/spreadsheet/sheet';
import {
  findTables,
  sideBySide,
  type Layout,
  type Table,
} from '../../../../engine/server/spreadsheet/tables';
import type {
  RosterChild,
  RosterColumn,
  RosterHeader,
  RosterOptions,
  RosterProblem,
  RosterReading,
} from '../../calls';
import { readChild } from './child';
import { classReader, type ClassReader, type Placement } from './classes';
import { entryReader, isAboutChild, looksLikeChild } from './entries';
import { ABOVE_HEADER, NO_NAME_COLUMN, NOT_A_ROSTER, repeats } from './faults';
import { SYNONYMS } from './synonyms';

type Outcome = RosterChild | RosterProblem;
type RosterSheet = Sheet & Layout<RosterColumn>;

const MAX_CAPTION_LENGTH = 200;

function hasNames({ headings }: Table<RosterColumn>): boolean {
  return headings.some(({ column }) => column === 'name');
}

/** A caption holds for the rows below it. One that starts another grade ends the class too. */
function afterCaption(before: Placement, row: SheetRow, classes: ClassReader): Placement {
  const text = distinctCells(row).map((cell) => cell.text);
  const { grade = before.grade, className } = classes.caption(
    text.join(',').slice(0, MAX_CAPTION_LENGTH),
  );
  const sameGrade = grade === (before.grade ?? grade);
  return { grade, className: className ?? (sameGrade ? before.className : undefined) };
}

function* readSheet(sheet: RosterSheet, options: RosterOptions): Generator<Outcome> {
  const { schoolType, year } = options;
  const classes = classReader(options);
  let placement = classes.caption(sheet.name);
  for (const row of sheet.titles) {
    if (looksLikeChild(row)) {
      yield { sheet: sheet.name, row: row.number, message: ABOVE_HEADER };
    } else {
      placement = afterCaption(placement, row, classes);
    }
  }
  for (const { headings, rows } of sheet.tables) {
    const readers = sideBySide(headings).map(entryReader);
    const entries = rows.map((row) => ({ row, found: readers.map((entryOf) => entryOf(row)) }));
    const unclearGenderCodes = entries.some(({ found }) =>
      found.some(({ gender }) => gender?.text === '0'),
    );
    const names = new Set();
    for (const { row, found } of entries) {
      const children = found.filter((entry) => isAboutChild(entry, row));
      if (children.length === 0) {
        placement = afterCaption(placement, row, classes);
      }
      const setting = { schoolType, year, classes, placement, unclearGenderCodes };
      for (const entry of children) {
        // A name that is merged over a row for each guardian is still one child.
        if (!entry.name || !names.has(entry.name)) {
          yield readChild(entry, { sheet: sheet.name, row: row.number }, setting);
        }
        names.add(entry.name);
      }
    }
  }
}

function outcomesOf(sheet: RosterSheet, options: RosterOptions): Outcome[] {
  const place = { sheet: sheet.name, row: sheet.tables[0]?.row ?? 1 };
  if (sheet.hidden) {
    return [{ ...place, message: HIDDEN_SHEET }];
  }
  return sheet.tables.some(hasNames)
    ? [...readSheet(sheet, options)]
    : [{ ...place, message: NO_NAME_COLUMN }];
}

/** Two rows are one child by ID number or, where either has none, by everything else. */
function rejectRepeats(outcomes: readonly Outcome[]): Outcome[] {
  const firstBy = new Map<string | null, RosterChild>();
  return outcomes.map((outcome) => {
    const child = 'message' in outcome ? outcome.withoutIdCard : outcome;
    if (!child) {
      return outcome;
    }
    const { sheet, row, idCard, name, gender, birthDate, grade, className } = child;
    const details = JSON.stringify([name, gender, birthDate, grade, className]);
    const alike = firstBy.get(details);
    const first = idCard && alike?.idCard !== null ? firstBy.get(idCard) : alike;
    if (first) {
      return { sheet, row, message: repeats(first) };
    }
    if (child === outcome) {
      firstBy.set(details, child).set(idCard, child);
    }
    return outcome;
  });
}

function headersOf(sheets: readonly RosterSheet[]): RosterHeader[] {
  const headers = new Map<string, RosterHeader>();
  for (const { headings, rows } of sheets.flatMap(({ tables }) => tables)) {
    for (const { text, column, index } of headings.filter((one) => !headers.has(one.text))) {
      const example = rows.find(({ cells }) => cells[index])?.cells[index]?.text ?? '';
      headers.set(text, { text, column, example: example.slice(0, MAX_CAPTION_LENGTH) });
    }
  }
  return [...headers.values()];
}

/** Leaves out the notes and totals that workbooks carry beside their lists. */
function listsAmong(sheets: readonly RosterSheet[]): RosterSheet[] {
  const columnsKnown = ({ tables }: RosterSheet): number =>
    tables[0]?.headings.filter(({ column }) => column && column !== 'ignored').length ?? 0;
  const lists = sheets.filter(
    (sheet) =>
      (sheet.tables.some(hasNames) && columnsKnown(sheet) > 1) ||
      (!sheet.hidden && sheet.rows.some((row) => row.cells.length > 1 && looksLikeChild(row))),
  );
  const mayBeList = (sheet: RosterSheet): boolean =>
    sheet.tables.some(
      (table) => hasNames(table) || (table.headings.length > 1 && columnsKnown(sheet) > 0),
    );
  return lists.length > 0 ? lists : sheets.filter(mayBeList);
}

/** The children and problems in a workbook's sheets. */
export function rosterOf(sheets: readonly Sheet[], options: RosterOptions): RosterReading {
  const headingsOf = headingReader(SYNONYMS, options.mapping);
  const lists = listsAmong(
    sheets.map((sheet) => ({ ...sheet, ...findTables(sheet, headingsOf, 'name') })),
  );
  if (lists.length === 0) {
    throw new Refusal(Code.invalid, NOT_A_ROSTER);
  }
  const outcomes = rejectRepeats(lists.flatMap((sheet) => outcomesOf(sheet, options)));
  return {
    children: outcomes.filter((outcome) => 'name' in outcome),
    problems: outcomes.filter((outcome) => 'message' in outcome),
    headers: headersOf(lists),
  };
}
