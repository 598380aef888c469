// Finds the children in a workbook. It runs in the reading thread.
import { findRepeats } from '@/dental/matchList';
import { compact } from '@/engine/core/formats';
import { Code, Refusal } from '@/engine/server/refusal';
import { findLists, isFooter, type List } from '@/engine/server/spreadsheet/lists';
import type { Sheet, SheetRow } from '@/engine/server/spreadsheet/readSheets';
import { distinctCells } from '@/engine/server/spreadsheet/tables';
import { isBlank, isRounded, readGender } from '@/engine/server/spreadsheet/values';
import type {
  RosterChild,
  RosterColumn,
  RosterHeader,
  RosterOptions,
  RosterProblem,
  RosterReading,
} from '../../calls';
import { readChild, type ChildCells } from './child';
import { classReader, type ClassReader, type GradeAndClass } from './classes';
import * as fault from './faults';
import { SYNONYMS } from './synonyms';

type Outcome = RosterChild | RosterProblem;

const MAX_CAPTION_LENGTH = 200;

function looksLikeIdCard(text: string): boolean {
  return /^g?\d{17}[\dx]$/i.test(compact(text));
}

/** For a row with no header to go by. */
function looksLikeChild(row: SheetRow): boolean {
  return distinctCells(row).some(({ text }) => /^[男女]$/.test(text) || looksLikeIdCard(text));
}

/** Tells a child's row from the captions and footers around it. */
function isAboutChild(cells: ChildCells, row: SheetRow): boolean {
  const { name, gender, birthDate, idCard, guardianPhone } = cells;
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
    // Blank forms have serial numbers and classes filled in below the last name.
    return Boolean(
      (gender && readGender(gender.text) !== undefined) || (birthDate && guardianPhone),
    );
  }
  const isCaption = distinctCells(row).length === 1 && /年级|班$|\d.*[年月./-]/.test(name.text);
  return !isCaption;
}

/** A caption holds for the rows below it. One that starts another grade ends the class too. */
function afterCaption(before: GradeAndClass, row: SheetRow, classes: ClassReader): GradeAndClass {
  const text = distinctCells(row).map((cell) => cell.text);
  const { grade = before.grade, className } = classes.caption(
    text.join(',').slice(0, MAX_CAPTION_LENGTH),
  );
  const sameGrade = grade === (before.grade ?? grade);
  return { grade, className: className ?? (sameGrade ? before.className : undefined) };
}

function* readList(list: List<RosterColumn>, options: RosterOptions): Generator<Outcome> {
  const { sheet, place, problem, titles, tables } = list;
  if (problem || !tables.some(({ hasKey }) => hasKey)) {
    yield problem ?? { ...place, message: fault.NO_NAME_COLUMN };
    return;
  }
  const classes = classReader(options);
  let captions = classes.caption(sheet.name);
  for (const row of titles) {
    if (looksLikeChild(row)) {
      yield { ...place, row: row.number, message: fault.ABOVE_HEADER };
    } else {
      captions = afterCaption(captions, row, classes);
    }
  }
  for (const { best, rows } of tables) {
    const unclearGenderCodes = best.some(
      ({ column, index }) =>
        column === 'gender' && rows.some(({ row }) => row.cells[index]?.text === '0'),
    );
    const nameCells = new Set();
    for (const { row, lines } of rows) {
      if (lines.length === 0) {
        captions = afterCaption(captions, row, classes);
      }
      for (const line of lines) {
        // A name that is merged over a row for each guardian is still one child.
        if (!line.cells.name || !nameCells.has(line.cells.name)) {
          yield readChild(line, { ...options, classes, captions, unclearGenderCodes });
        }
        nameCells.add(line.cells.name);
      }
    }
  }
}

/** What all rows of a file have in common. The matcher only asks whether two rows agree in it. */
const ONE_LIST = { hospitalId: 0, schoolId: 0, modelId: 0 };

function rejectRepeats(outcomes: readonly Outcome[], { year }: RosterOptions): Outcome[] {
  // A row with a damaged number comes last, so that it never displaces a sound row of its child.
  const rows = [
    ...outcomes.filter((outcome) => 'name' in outcome),
    ...outcomes.filter((outcome) => 'withoutIdCard' in outcome),
  ];
  const repeats = findRepeats(
    rows.map((row) => ({
      documentType: null,
      documentNumber: null,
      year,
      ...ONE_LIST,
      ...('name' in row ? row : (row.withoutIdCard as RosterChild)),
    })),
  );
  const firsts = new Map(rows.map((row, at) => [row, rows[repeats[at] ?? -1]]));
  return outcomes.map((outcome) => {
    const [{ sheet, row }, first] = [outcome, firsts.get(outcome)];
    return first ? { sheet, row, message: fault.repeats(first) } : outcome;
  });
}

function listHeaders(lists: readonly List<RosterColumn>[]): RosterHeader[] {
  const headers = new Map<string, RosterHeader>();
  for (const { headings, rows } of lists.flatMap(({ tables }) => tables)) {
    for (const { text, column, index } of headings.filter((one) => !headers.has(one.text))) {
      const example = rows.find(({ row }) => row.cells[index])?.row.cells[index]?.text ?? '';
      headers.set(text, { text, column, example: example.slice(0, MAX_CAPTION_LENGTH) });
    }
  }
  return [...headers.values()];
}

export function findChildren(sheets: readonly Sheet[], options: RosterOptions): RosterReading {
  const lists = findLists<RosterColumn>(sheets, {
    synonyms: SYNONYMS,
    mapping: options.mapping ?? {},
    key: 'name',
    // The phone comes from whichever guardian has one, and a number may stand under 证件号码 alone.
    pick: (column, cells) =>
      (column === 'guardianPhone' || column === 'idCard' ? cells : [cells[0]]).find(
        (cell) => cell && !isBlank(cell),
      ),
    isRecord: isAboutChild,
    looksLikeRecord: looksLikeChild,
  });
  if (lists.length === 0) {
    throw new Refusal(Code.invalid, fault.NOT_A_ROSTER);
  }
  const outcomes = rejectRepeats(
    lists.flatMap((list) => [...readList(list, options)]),
    options,
  );
  return {
    children: outcomes.filter((outcome) => 'name' in outcome),
    problems: outcomes.filter((outcome) => 'message' in outcome),
    headers: listHeaders(lists),
  };
}
