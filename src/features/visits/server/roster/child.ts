// Reads one line of a roster into a child, or into everything that is wrong with it.
import { joinedBy, today, type Label, type SchoolType } from '@/config';
import { birthDateInId, genderInId } from '@/dental/child';
import { isDate } from '@/engine/core/formats';
import type { Cells, Line } from '@/engine/server/spreadsheet/lists';
import { holdsSeveralNames, readName } from '@/engine/server/spreadsheet/names';
import { memoised, readDates, readGender, readPhone } from '@/engine/server/spreadsheet/values';
import type { RosterChild, RosterColumn, RosterOptions, RosterProblem } from '../../calls';
import type { ClassReader, GradeAndClass } from './classes';
import { readConsent } from './consent';
import * as fault from './faults';
import { readNumbers } from './numbers';

// Each file is read by a new thread, so these last for one file.
const TODAY = today();
const datesIn = memoised(readDates);

export type ChildCells = Cells<RosterColumn>;

/** What a row takes from its surroundings. */
interface Surroundings extends RosterOptions {
  readonly classes: ClassReader;
  /** The gender column uses 0, so its 1 may mean either. */
  readonly unclearGenderCodes: boolean;
  /** The consent column uses 1, so its 0 is a no. Elsewhere that is what a look-up makes of nothing. */
  readonly numberedConsent: boolean;
}

/** Notes a fault. Its `undefined` stands for the value that could not be read. */
type Reject = (fault: Label) => undefined;

/** The highest age at each type of school. It is generous, being there to catch a parent's ID number. */
const OLDEST: Readonly<Record<SchoolType, number>> = { 1: 15, 2: 20, 3: 24, 4: 28, 5: 80 };

function nameIn({ name }: ChildCells, reject: Reject): string | undefined {
  if (!name) {
    return reject(fault.missing('name'));
  }
  return (
    readName(name.text) ??
    reject(holdsSeveralNames(name.text) ? fault.severalNames(name) : fault.unreadable('name', name))
  );
}

const LEFT =
  /(?<![未不]|曾经?)(已?(转出|转走|退学|休学|离校|退园|离园)|已转[学园校])(?!.*(复学|转回|返校))/;
/** In a sentence these may be about a parent, or about an arrival. */
const LEFT_IF_ALONE = /(?<=[\s(（])(转学|已转|已走|已离开|已?毕业|不在本[校园班])(?=[\s)）]|$)/;

/** Why the row cannot be judged by what its cells say. */
function obstacleIn(cells: ChildCells): Label | undefined {
  const notes = `${cells.name?.text} ${cells.remarks?.text}`;
  const [words] = LEFT.exec(notes) ?? LEFT_IF_ALONE.exec(notes) ?? [];
  const column = (Object.keys(cells) as RosterColumn[]).find(
    (name) => cells[name]?.type === 'uncomputed',
  );
  return words ? fault.hasLeft(words) : column && fault.uncomputed(column);
}

/** Gender and birth date are often formulas on the ID number, which then needs neither. */
function withoutFailedFormulas(cells: ChildCells): ChildCells {
  const works = (name: RosterColumn): boolean =>
    !['uncomputed', 'error'].includes(cells[name]?.type ?? '');
  return (works('gender') && works('birthDate')) || !readNumbers(cells).idCard
    ? cells
    : {
        ...cells,
        gender: works('gender') ? cells.gender : undefined,
        birthDate: works('birthDate') ? cells.birthDate : undefined,
      };
}

function genderIn(
  { gender: cell }: ChildCells,
  idCard: string | undefined,
  { unclearGenderCodes }: Surroundings,
  reject: Reject,
): 0 | 1 | undefined {
  const derived = idCard ? genderInId(idCard) : undefined;
  if (!cell) {
    return derived ?? reject(fault.missing('gender'));
  }
  if (unclearGenderCodes && /^[01]$/.test(cell.text)) {
    return derived ?? reject(fault.unclear('gender', cell));
  }
  const gender = readGender(cell.text) ?? reject(fault.unreadable('gender', cell));
  const agrees = gender === undefined || gender === (derived ?? gender);
  return agrees ? gender : reject(fault.contradicts('gender', cell, 'idCard'));
}

function birthDateIn(
  { birthDate: cell }: ChildCells,
  idCard: string | undefined,
  reject: Reject,
): string | undefined {
  const derived = idCard && birthDateInId(idCard);
  if (!cell) {
    return derived ?? reject(fault.missing('birthDate'));
  }
  const [first, ...others] = datesIn(cell.asDate ?? cell.text);
  if (!first) {
    return reject(fault.unreadable('birthDate', cell));
  }
  if (derived) {
    const agrees = [first, ...others].some((date) => derived.startsWith(date));
    return agrees ? derived : reject(fault.contradicts('birthDate', cell, 'idCard'));
  }
  if (!isDate(first)) {
    return reject(fault.noDay(cell));
  }
  return others.length === 0 ? first : reject(fault.unclear('birthDate', cell));
}

function classIn(
  cells: ChildCells,
  around: Surroundings,
  captions: GradeAndClass,
  reject: Reject,
): GradeAndClass | undefined {
  const { classes, year } = around;
  const read = classes.cells(cells.grade?.text, cells.className?.text);
  if (cells.grade && read.badGrade) {
    return reject(fault.unreadable('grade', cells.grade));
  }
  if (cells.className && read.badClass) {
    return reject(fault.unreadable('className', cells.className));
  }
  if (cells.className && read.contradictory) {
    return reject(fault.contradicts('className', cells.className, 'grade'));
  }
  const { grade = captions.grade, className = captions.className } = read;
  if (!classes.hasGrade(grade)) {
    reject(grade === undefined ? fault.missing('grade') : fault.noSuchGrade(year));
  }
  // A class that is called by its grade alone, such as 大班, is that grade's only one.
  return {
    grade,
    className: className ?? (cells.className ? '1' : reject(fault.missing('className'))),
  };
}

function phoneIn({ guardianPhone: cell }: ChildCells, reject: Reject): string | undefined {
  return cell && (readPhone(cell.text) ?? reject(fault.unreadable('guardianPhone', cell)));
}

function consentIn(
  { consent: cell }: ChildCells,
  { numberedConsent }: Surroundings,
  reject: Reject,
): RosterChild['consent'] {
  if (cell?.text === '0' && !numberedConsent) {
    return undefined;
  }
  const answer = cell && (readConsent(cell.text) ?? reject(fault.unclear('consent', cell)));
  return answer === 'unknown' ? undefined : answer;
}

/** `captions` is what the titles above the line and the sheet's name say. */
export function readChild(
  { sheet, row, cells: written, leftOut }: Line<RosterColumn>,
  around: Surroundings,
  captions: GradeAndClass,
): RosterChild | RosterProblem {
  const cells = withoutFailedFormulas(written);
  const obstacle = leftOut ?? obstacleIn(cells);
  if (obstacle) {
    return { sheet, row, message: obstacle };
  }
  const faults: Label[] = [];
  const reject: Reject = (found) => void faults.push(found);

  const name = nameIn(cells, reject);
  const { idCard, document, faults: ofNumbers } = readNumbers(cells);
  const idFaults = Object.values(ofNumbers);
  const gender = genderIn(cells, idCard, around, reject);
  const birthDate = birthDateIn(cells, idCard, reject);
  const age = around.year - Number(birthDate?.slice(0, 4));
  if (birthDate && (age < 0 || age > OLDEST[around.schoolType] || birthDate > TODAY)) {
    reject(fault.unlikelyAge(birthDate));
  }
  const { grade, className } = classIn(cells, around, captions, reject) ?? {};
  const guardianPhone = phoneIn(cells, reject) ?? null;
  const consent = consentIn(cells, around, reject);

  const message = joinedBy(['；', ' '], [...idFaults, ...faults]);
  if (faults.length > 0 || !name || gender === undefined || !birthDate || !grade || !className) {
    return { sheet, row, message };
  }
  const details = { name, gender, birthDate, idCard: idCard ?? null, grade, className };
  const child = { sheet, row, ...details, guardianPhone, ...document, ...(consent && { consent }) };
  return idFaults.length > 0 ? { sheet, row, message, withoutIdCard: child } : child;
}
