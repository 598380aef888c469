// Reads one line of a roster into a child, or into everything that is wrong with it.
import { joinedBy, today, type Label, type SchoolType } from '@/config';
import { birthDateInId, genderInId } from '@/dental/child';
import { compact, isDate } from '@/engine/core/formats';
import type { Cells, Line } from '@/engine/server/spreadsheet/lists';
import {
  isRounded,
  memoised,
  readDates,
  readGender,
  readIdCard,
  readName,
  readPhone,
} from '@/engine/server/spreadsheet/values';
import type { RosterChild, RosterColumn, RosterOptions, RosterProblem } from '../../calls';
import type { ClassReader, GradeAndClass } from './classes';
import * as fault from './faults';

// Each file is read by a new thread, so these last for one file.
const TODAY = today();
const datesIn = memoised(readDates);

export type ChildCells = Cells<RosterColumn>;

/** What a row takes from its surroundings. */
interface Surroundings extends RosterOptions {
  readonly classes: ClassReader;
  /** What the captions above it and the sheet's name say. */
  readonly captions: GradeAndClass;
  /** The gender column uses 0, so its 1 may mean either. */
  readonly unclearGenderCodes: boolean;
}

/** Notes a fault. Its `undefined` stands for the value that could not be read. */
type Reject = (fault: Label) => undefined;

/** The highest age at each type of school. It is generous, being there to catch a parent's ID number. */
const OLDEST: Readonly<Record<SchoolType, number>> = { 1: 15, 2: 20, 3: 24, 4: 28, 5: 80 };

function nameIn({ name }: ChildCells, reject: Reject): string | undefined {
  return name
    ? (readName(name.text) ?? reject(fault.unreadable('name', name)))
    : reject(fault.missing('name'));
}

/** Only G numbers are made from an ID number. J and L numbers merely look as if they were. */
export function idCardInStudentNumber(text: string): string | undefined {
  const number = compact(text);
  return /^g/i.test(number) ? readIdCard(number.slice(1)) : undefined;
}

function idCardIn({ idCard, studentNumber }: ChildCells, reject: Reject): string | undefined {
  if (!idCard) {
    return studentNumber && idCardInStudentNumber(studentNumber.text);
  }
  return isRounded(idCard)
    ? reject(fault.ROUNDED_ID_CARD)
    : (readIdCard(idCard.text) ?? reject(fault.unreadable('idCard', idCard)));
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
  const [first, ...others] = datesIn(cell.text);
  if (!first) {
    return reject(fault.unreadable('birthDate', cell));
  }
  if (derived) {
    const agrees = [first, ...others].some((date) => derived.startsWith(date));
    return agrees ? derived : reject(fault.contradicts('birthDate', cell, 'idCard'));
  }
  return isDate(first) && others.length === 0 ? first : reject(fault.unclear('birthDate', cell));
}

function classIn(
  cells: ChildCells,
  around: Surroundings,
  reject: Reject,
): GradeAndClass | undefined {
  const { classes, captions, year } = around;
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

export function readChild(
  { sheet, row, cells }: Line<RosterColumn>,
  around: Surroundings,
): RosterChild | RosterProblem {
  const idFaults: Label[] = [];
  const faults: Label[] = [];
  const reject: Reject = (found) => void faults.push(found);

  const name = nameIn(cells, reject);
  const idCard = idCardIn(cells, (found) => void idFaults.push(found));
  const gender = genderIn(cells, idCard, around, reject);
  const birthDate = birthDateIn(cells, idCard, reject);
  const age = around.year - Number(birthDate?.slice(0, 4));
  if (birthDate && (age < 0 || age > OLDEST[around.schoolType] || birthDate > TODAY)) {
    reject(fault.unlikelyAge(birthDate));
  }
  const { grade, className } = classIn(cells, around, reject) ?? {};
  const guardianPhone = phoneIn(cells, reject) ?? null;

  const message = joinedBy(['；', ' '], [...idFaults, ...faults]);
  if (faults.length > 0 || !name || gender === undefined || !birthDate || !grade || !className) {
    return { sheet, row, message };
  }
  const details = { name, gender, birthDate, idCard: idCard ?? null, grade, className };
  const child = { sheet, row, ...details, guardianPhone };
  return idFaults.length > 0 ? { sheet, row, message, withoutIdCard: child } : child;
}
