// Who a row is about, read as a roster would be, and which case is that child's.
import { findChoice, gradesBySchoolType, type SchoolType } from '../../../../config/enumerations';
import { ERASED } from '../../../../dental/case';
import { birthDateInId, classLabel, genderInId } from '../../../../dental/child';
import { mask } from '../../../../engine/core/personal';
import { LOST_CHARACTER } from '../../../../engine/server/import/faults';
import type { Entry } from '../../../../engine/server/import/job';
import { isBlank, readGender, readName } from '../../../../engine/server/spreadsheet/values';
import type { Case } from '../../calls';
import type { ClassReader } from '../roster/classes';
import * as fault from './faults';

/** As a roster would store it, and as a form would have. */
export function namesIn({ cells: { name } }: Entry): string[] {
  return name ? [...new Set([readName(name.text) ?? name.text, name.text])] : [];
}

/** An ID number supplies the gender and the birth date, and settles those that are unclear. */
export function readChild(entry: Entry): void {
  const { cells, values, problems } = entry;
  const settle = (name: string, value: unknown): void => {
    values[name] = value;
    delete problems[name];
  };
  if (/[?？]/.test(cells.name?.text ?? '')) {
    problems.name = LOST_CHARACTER;
  } else if (ERASED.includes(cells.name?.text ?? '')) {
    problems.name = fault.IS_ERASED;
    entry.unmatched = true;
  } else if (values.name) {
    values.name = namesIn(entry)[0];
  }
  // Registers number the genders from 0 or from 1, so a digit alone says nothing.
  const numbered = /^\d+$/.test(cells.gender?.text ?? '');
  const worded = numbered ? undefined : readGender(cells.gender?.text ?? '');
  if (worded !== undefined) {
    settle('gender', worded);
  }
  if (typeof values.idCard === 'string') {
    const birthDate = birthDateInId(values.idCard);
    if (numbered || !('gender' in values || 'gender' in problems)) {
      settle('gender', genderInId(values.idCard));
    }
    const unsaid = !('birthDate' in values || 'birthDate' in problems);
    if (unsaid || cells.birthDate?.dates?.some((date) => birthDate.startsWith(date))) {
      settle('birthDate', birthDate);
    }
  }
}

export function readClass(entry: Entry, classes: ClassReader, schoolType: SchoolType): void {
  const { cells, values, problems } = entry;
  const [gradeCell, classCell] = [cells.grade, cells.className].map((cell) =>
    cell && !isBlank(cell) ? cell : undefined,
  );
  const byGrade = gradeCell && classes.gradeCell(gradeCell.text.replace(/^Grade /, ''));
  const written = classCell?.text.replace(/^Class /, '');
  const byClass = written ? classes.classCell(written) : undefined;
  const grade = byGrade?.grade ?? byClass?.grade;
  if (
    (gradeCell && !byGrade) ||
    (grade !== undefined && !findChoice(gradesBySchoolType[schoolType], grade))
  ) {
    problems[gradeCell ? 'grade' : 'className'] = fault.unknownClass(
      (gradeCell ?? classCell)?.text ?? '',
    );
  } else if (grade !== undefined) {
    values.grade = grade;
  }
  if (classCell?.type === 'date') {
    problems.className = fault.unknownClass(classCell.text);
  } else if (grade !== (byClass?.grade ?? grade)) {
    problems.className = fault.CONTRADICTS_GRADE;
  } else {
    // The form takes any name for a class, so an export may hold one that no roster would.
    const className = written && (byClass ? byClass.className : written.replace(/班$/, ''));
    Object.assign(
      values,
      (className ?? byGrade?.className) && { className: className ?? byGrade?.className },
    );
  }
}

function showsClassOf({ cells }: Entry, { className }: Case): boolean {
  return (
    className !== null && classLabel(null, null, className).includes(cells.className?.text ?? '')
  );
}

const DETAILS = ['gender', 'birthDate', 'grade', 'className'] as const;

/**
 * Among cases of the row's name, those that may be its child: by ID number, or else by whatever
 * details both have. A register that gives only names and classes thus finds the roster's cases.
 */
export function casesOfChild(entry: Entry, namesakes: readonly Case[]): Case[] {
  const { cells, values } = entry;
  const numbered = namesakes.filter(({ idCard }) => idCard === values.idCard);
  const masked = cells.idCard?.text.includes('*') ? cells.idCard.text : undefined;
  const same = (row: Case, name: (typeof DETAILS)[number] | 'idCard'): boolean =>
    row[name] === (values[name] ?? null) || (name === 'className' && showsClassOf(entry, row));
  const possible = namesakes.filter(
    (row) =>
      !(row.idCard && values.idCard) &&
      (!masked || masked === mask(row.idCard ?? '')) &&
      DETAILS.every((name) => same(row, name) || row[name] === null || !(name in values)),
  );
  const exact = possible.filter(
    (row) => same(row, 'idCard') && DETAILS.every((name) => same(row, name)),
  );
  return [numbered, exact].find((found) => found.length > 0) ?? possible;
}

/** The case's own spelling of the name and the class stands. */
export function adoptSpelling(entry: Entry, row: Case): void {
  entry.values.name = row.name;
  delete entry.problems.name;
  if (showsClassOf(entry, row)) {
    entry.values.className = row.className;
    entry.values.grade = entry.cells.grade ? (entry.values.grade ?? row.grade) : row.grade;
    delete entry.problems.className;
  }
}
