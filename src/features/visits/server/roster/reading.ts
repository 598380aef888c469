// Finds the children in a workbook. It runs in the reading thread.
import { groupedBy, type Label } from '@/config';
import type { Sighting } from '@/dental/matching';
import { findRepeats } from '@/dental/matchList';
import { compact } from '@/engine/core/formats';
import type { RowProblem } from '@/engine/core/wire';
import { NO_ROWS } from '@/engine/server/import/faults';
import { Code, Refusal } from '@/engine/server/refusal';
import { distinctCells } from '@/engine/server/spreadsheet/headings';
import { findLists, isFooter, type List } from '@/engine/server/spreadsheet/lists';
import type { Cell, Sheet, SheetRow } from '@/engine/server/spreadsheet/readSheets';
import { withDatesJoined } from '@/engine/server/spreadsheet/splitDates';
import { findStrays } from '@/engine/server/spreadsheet/strays';
import {
  isBlank,
  isRounded,
  isZero,
  readDates,
  readGender,
  readPhone,
} from '@/engine/server/spreadsheet/values';
import type {
  RosterChild,
  RosterColumn,
  RosterHeader,
  RosterOptions,
  RosterProblem,
  RosterReading,
} from '../../calls';
import { afterCaptions } from './captions';
import { readChild, type ChildCells } from './child';
import { classReader } from './classes';
import * as fault from './faults';
import { SYNONYMS } from './synonyms';

type Outcome = RosterChild | RosterProblem;

const MAX_EXAMPLE_LENGTH = 200;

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
  if (!name || name.type === 'error') {
    // Blank forms have serial numbers, classes and formulas filled in below the last name.
    const [born = ''] = readDates(birthDate?.text ?? '');
    return born > '1950' || Boolean(gender && readPhone(guardianPhone?.text ?? ''));
  }
  const isCaption = distinctCells(row).length === 1 && /年级|班$|\d.*[年月./-]/.test(name.text);
  return !isCaption;
}

/** Where 0 is a code. Anywhere else it is what a formula makes of an empty cell. */
const CODED: readonly RosterColumn[] = ['gender', 'consent', 'grade', 'className'];

function pick(column: RosterColumn, cells: readonly (Cell | undefined)[]): Cell | undefined {
  // The phone comes from whichever guardian has one, and a number may stand under 证件号码 alone.
  const offered = column === 'guardianPhone' || column === 'idCard' ? cells : [cells[0]];
  return offered.find(
    (cell) =>
      cell &&
      !isBlank(cell) &&
      (CODED.includes(column) || !isZero(cell)) &&
      (column !== 'remarks' || cell.type === 'text'),
  );
}

/** Passing it fits what the captions have said so far to a new table's blocks. */
const NO_CAPTION: SheetRow = { number: 0, cells: [] };

function* readList(list: List<RosterColumn>, options: RosterOptions): Generator<Outcome> {
  const { sheet, place, problem, titles, tables } = list;
  if (problem || !tables.some(({ hasKey }) => hasKey)) {
    yield problem ?? { ...place, message: fault.NO_NAME_COLUMN };
    return;
  }
  const classes = classReader(options);
  let captions = [classes.caption(sheet.name)];
  // Captions wait for the next child, since those above a header go by the blocks below it.
  const waiting = titles.filter((row) => !looksLikeChild(row));
  for (const row of titles.filter(looksLikeChild)) {
    yield { ...place, row: row.number, message: fault.ABOVE_HEADER };
  }
  for (const { blocks, rows } of tables) {
    const uses = (column: RosterColumn, code: string): boolean =>
      rows.some(({ lines }) => lines.some(({ cells }) => cells[column]?.text === code));
    const around = {
      ...options,
      classes,
      unclearGenderCodes: uses('gender', '0'),
      numberedConsent: uses('consent', '1'),
    };
    const nameCells = new Set();
    waiting.push(NO_CAPTION);
    for (const { row, lines } of rows) {
      if (lines.length === 0) {
        waiting.push(row);
        continue;
      }
      for (const above of waiting.splice(0)) {
        captions = afterCaptions(captions, above, blocks, classes);
      }
      if (lines.length < blocks.length) {
        const taken = lines.map(({ block }) => block);
        captions = afterCaptions(captions, row, blocks, classes, taken);
      }
      for (const line of lines) {
        // A name that is merged over a row for each guardian is still one child.
        if (!line.cells.name || !nameCells.has(line.cells.name)) {
          yield readChild(line, around, captions[line.block] ?? {});
        }
        nameCells.add(line.cells.name);
      }
    }
  }
}

/** All rows of a file are of one model. The matcher only asks whether two rows agree in that. */
function toSighting(child: RosterChild, year: number): Sighting {
  const { name, gender, birthDate, idCard, guardianPhone, grade, className } = child;
  const { documentType = null, documentNumber = null } = child;
  return {
    name,
    gender,
    birthDate,
    idCard,
    documentType,
    documentNumber,
    guardianPhone,
    grade,
    className,
    year,
    hospitalId: 0,
    schoolId: 0,
    modelId: 0,
  };
}

function rejectRepeats(outcomes: readonly Outcome[], { year }: RosterOptions): Outcome[] {
  // A row with a damaged number comes last, so that it never displaces a sound row of its child.
  const rows = [
    ...outcomes.filter((outcome) => 'name' in outcome),
    ...outcomes.filter((outcome) => 'withoutIdCard' in outcome),
  ];
  const repeats = findRepeats(
    rows.map((row) => toSighting('name' in row ? row : (row.withoutIdCard as RosterChild), year)),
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
      headers.set(text, { text, column, example: example.slice(0, MAX_EXAMPLE_LENGTH) });
    }
  }
  return [...headers.values()];
}

const MAX_SIBLINGS = 3;

/** A teacher's number under a heading that does not say so would get every child's report. */
function sharedPhones(children: readonly RosterChild[]): RowProblem<Label>[] {
  const withPhone = children.filter(({ guardianPhone }) => guardianPhone);
  const sharing = [...groupedBy(withPhone, ({ guardianPhone }) => guardianPhone).values()].filter(
    ({ length }) => length > MAX_SIBLINGS,
  );
  return [...groupedBy(sharing.flat(), ({ sheet }) => sheet)].map(([sheet, all]) => ({
    sheet,
    row: all[0].row,
    message: fault.sharedPhone(sheet, all.length),
  }));
}

export function findChildren(written: readonly Sheet[], options: RosterOptions): RosterReading {
  const sheets = written.map(withDatesJoined);
  const lists = findLists<RosterColumn>(sheets, {
    synonyms: SYNONYMS,
    mapping: options.mapping ?? {},
    key: 'name',
    shared: ['grade', 'className'],
    pick,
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
  const children = outcomes.filter((outcome) => 'name' in outcome);
  const problems = outcomes.filter((outcome) => 'message' in outcome);
  // A list without a name column is a problem as a whole, and so is a row above a header.
  const nameless = lists.filter(({ tables }) => !tables.some(({ hasKey }) => hasKey));
  const strays = findStrays(
    sheets.filter((sheet) => !nameless.some((list) => list.sheet === sheet)),
    lists,
    'name',
    looksLikeChild,
  );
  const empty =
    outcomes.length > 0
      ? []
      : lists.slice(0, 1).map(({ place }) => ({ ...place, message: NO_ROWS }));
  return {
    children,
    problems,
    warnings: [...empty, ...strays, ...sharedPhones(children)],
    headers: listHeaders(lists),
  };
}
