// One row's cells, made into a child or into everything that is wrong with them.
import { today } from '../../../../config/calendar';
import { findChoice, gradesBySchoolType, type SchoolType } from '../../../../config/enumerations';
import type { Label } from '../../../../config/label';
import { birthDateInId, genderInId } from '../../../../dental/child';
import { isDate } from '../../../../engine/core/formats';
import type { SheetPlace } from '../../../../engine/core/wire/import';
import { readDates } from '../../../../engine/server/spreadsheet/dates';
import type { Cell } from '../../../../engine/server/spreadsheet/sheet';
import {
  idCardInStudentNumber,
  isRounded,
  readGender,
  readIdCard,
  readName,
  readPhone,
} from '../../../../engine/server/spreadsheet/values';
import type { RosterChild, RosterColumn, RosterOptions, RosterProblem } from '../../calls';
import type { ClassReader, Placement } from './classes';
import * as fault from './faults';

/** Each file is read by a new thread, so this does not go stale. */
const TODAY = today();

export type Entry = Readonly<Partial<Record<RosterColumn, Cell>>>;

/** What a row takes from its surroundings. */
export interface Setting extends RosterOptions {
  readonly classes: ClassReader;
  /** What the captions above it and the sheet's name say. */
  readonly placement: Placement;
  /** The gender column uses 0, so its 1 may mean either. */
  readonly unclearGenderCodes: boolean;
}

/** Notes a fault, and stands for the value that could not be read. */
type Reject = (fault: Label) => undefined;

/** Generous: it is there to catch a parent's ID number. */
const OLDEST: Readonly<Record<SchoolType, number>> = { 1: 15, 2: 20, 3: 24, 4: 28, 5: 80 };

function nameIn({ name }: Entry, reject: Reject): string | undefined {
  return name
    ? (readName(name.text) ?? reject(fault.unreadable('name', name)))
    : reject(fault.missing('name'));
}

function idCardIn({ idCard, studentNumber }: Entry, reject: Reject): string | undefined {
  if (!idCard) {
    return studentNumber && idCardInStudentNumber(studentNumber.text);
  }
  return isRounded(idCard)
    ? reject(fault.ROUNDED_ID_CARD)
    : (readIdCard(idCard.text) ?? reject(fault.unreadable('idCard', idCard)));
}

function genderIn(
  { gender: cell }: Entry,
  idCard: string | undefined,
  { unclearGenderCodes }: Setting,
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
  { birthDate: cell }: Entry,
  idCard: string | undefined,
  reject: Reject,
): string | undefined {
  const derived = idCard && birthDateInId(idCard);
  if (!cell) {
    return derived ?? reject(fault.missing('birthDate'));
  }
  const [first, ...others] = readDates(cell.text);
  if (!first) {
    return reject(fault.unreadable('birthDate', cell));
  }
  if (derived) {
    const agrees = [first, ...others].some((date) => derived.startsWith(date));
    return agrees ? derived : reject(fault.contradicts('birthDate', cell, 'idCard'));
  }
  return isDate(first) && others.length === 0 ? first : reject(fault.unclear('birthDate', cell));
}

function placementIn(entry: Entry, setting: Setting, reject: Reject): Placement | undefined {
  const { classes, placement, schoolType, year } = setting;
  const byGrade = entry.grade && classes.gradeCell(entry.grade.text);
  const byClass = entry.className && classes.classCell(entry.className.text);
  if (entry.grade && !byGrade) {
    return reject(fault.unreadable('grade', entry.grade));
  }
  if (entry.className && !byClass) {
    return reject(fault.unreadable('className', entry.className));
  }
  const grade = byGrade?.grade ?? byClass?.grade ?? placement.grade;
  if (entry.className && grade !== (byClass?.grade ?? grade)) {
    return reject(fault.contradicts('className', entry.className, 'grade'));
  }
  if (!findChoice(gradesBySchoolType[schoolType], grade)) {
    reject(grade === undefined ? fault.missing('grade') : fault.noSuchGrade(year));
  }
  // A class that is called by its grade alone, such as 大班, is that grade's only one.
  const named = byClass?.className ?? byGrade?.className ?? placement.className;
  return { grade, className: named ?? (byClass ? '1' : reject(fault.missing('className'))) };
}

function phoneIn({ guardianPhone: cell }: Entry, reject: Reject): string | undefined {
  return cell && (readPhone(cell.text) ?? reject(fault.unreadable('guardianPhone', cell)));
}

export function readChild(
  entry: Entry,
  { sheet, row }: SheetPlace,
  setting: Setting,
): RosterChild | RosterProblem {
  const idFaults: Label[] = [];
  const faults: Label[] = [];
  const reject: Reject = (found) => void faults.push(found);

  const name = nameIn(entry, reject);
  const idCard = idCardIn(entry, (found) => void idFaults.push(found));
  const gender = genderIn(entry, idCard, setting, reject);
  const birthDate = birthDateIn(entry, idCard, reject);
  const age = setting.year - Number(birthDate?.slice(0, 4));
  if (birthDate && (age < 0 || age > OLDEST[setting.schoolType] || birthDate > TODAY)) {
    reject(fault.unlikelyAge(birthDate));
  }
  const { grade, className } = placementIn(entry, setting, reject) ?? {};
  const guardianPhone = phoneIn(entry, reject) ?? null;

  const message = fault.together([...idFaults, ...faults]);
  if (faults.length > 0 || !name || gender === undefined || !birthDate || !grade || !className) {
    return { sheet, row, message };
  }
  const child = {
    sheet,
    row,
    name,
    gender,
    birthDate,
    idCard: idCard ?? null,
    grade,
    className,
    guardianPhone,
  };
  return idFaults.length > 0 ? { sheet, row, message, withoutIdCard: child } : child;
}
