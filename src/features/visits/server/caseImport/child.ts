// Reads who a row is about.
import type { Label } from '@/config';
import { ERASED } from '@/dental/case';
import { birthDateInId, classLabel, genderInId } from '@/dental/child';
import { mask } from '@/engine/core/formats';
import { only } from '@/engine/core/record';
import { personalFields } from '@/engine/core/sensitive';
import type { Entry } from '@/engine/server/import/entries';
import { LOST_CHARACTER, quoted, SEVERAL_NAMES } from '@/engine/server/import/faults';
import { holdsSeveralNames, readName } from '@/engine/server/spreadsheet/names';
import { isBlank, isZero, readDates, readGender } from '@/engine/server/spreadsheet/values';
import { caseResource, childFields } from '@/resources/case';
import type { Case } from '../../calls';
import type { Child } from '../placement';
import type { ClassReader } from '../roster/classes';
import { readNumbers } from '../roster/numbers';

const IS_ERASED: Label = [
  '该儿童的身份信息已删除，其个案不能再导入，请删去这一行',
  "This child's identity has been erased, so the case cannot be imported. Remove the row",
];

function unknownClass(text: string): Label {
  return [
    `${quoted(text)}不是该学校的年级或班级，请按“二年级”“大班”“3班”的格式填写`,
    `${quoted(text)} is no grade or class of this school. Write it like 二年级, 大班 or 3班`,
  ];
}

const CONTRADICTS_GRADE: Label = ['与年级不符，请核对', 'It contradicts the grade. Check both'];

/** The row's name in both spellings that a case may have: tidied by a roster, or as typed. */
export function namesIn({ cells: { name } }: Entry): string[] {
  return name ? [...new Set([readName(name.text) ?? name.text, name.text])] : [];
}

/** As in a roster, a document may stand in the ID column, and its type may say 居民身份证. */
function readDocument({ cells, values, problems }: Entry): void {
  const filled = only(cells, (name) => {
    const cell = cells[name];
    return !!cell && !isBlank(cell) && !isZero(cell) && !cell.text.includes('**');
  });
  const { idCard, document, faults } = readNumbers(filled);
  if (document || idCard || !cells.documentNumber) {
    delete problems.documentType;
  }
  if (!cells.documentNumber) {
    delete values.documentType;
  }
  if (document && filled.idCard && !faults.idCard) {
    delete problems.idCard;
  }
  Object.assign(values, document);
  Object.assign(problems, { ...faults, ...only(problems, (name) => name in faults) });
}

/** An ID number supplies the gender and the birth date, and settles those that are unclear. */
export function readChild(entry: Entry): void {
  const { cells, values, problems } = entry;
  const settle = (name: string, value: unknown): void => {
    values[name] = value;
    delete problems[name];
  };
  readDocument(entry);
  if (/[?？]/.test(cells.name?.text ?? '')) {
    problems.name = LOST_CHARACTER;
  } else if (holdsSeveralNames(cells.name?.text ?? '')) {
    problems.name = SEVERAL_NAMES;
  } else if (ERASED.includes(cells.name?.text ?? '')) {
    problems.name = IS_ERASED;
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
    const isEmpty = !('birthDate' in values || 'birthDate' in problems);
    if (
      isEmpty ||
      readDates(cells.birthDate?.text ?? '').some((date) => birthDate.startsWith(date))
    ) {
      settle('birthDate', birthDate);
    }
  }
}

export function readClass({ cells, values, problems }: Entry, classes: ClassReader): void {
  const [gradeCell, classCell] = [cells.grade, cells.className].map((cell) =>
    cell && !isBlank(cell) ? cell : undefined,
  );
  const written = classCell?.text.replace(/^Class /, '');
  const read = classes.cells(gradeCell?.text.replace(/^Grade /, ''), written);
  // The form takes any name for a class, so an export may hold one that no roster would.
  const className = read.badClass ? written?.replace(/班$/, '') : read.className;
  if (read.badGrade || (read.grade !== undefined && !classes.hasGrade(read.grade))) {
    const text = (gradeCell ?? classCell)?.text ?? '';
    problems[gradeCell ? 'grade' : 'className'] = unknownClass(text);
  } else if (read.grade !== undefined) {
    values.grade = read.grade;
  }
  if (classCell?.type === 'date' && read.badClass) {
    problems.className = unknownClass(classCell.text);
  } else if (read.contradictory) {
    problems.className = CONTRADICTS_GRADE;
  } else if (className) {
    values.className = className;
  }
}

/** An export spells the name and the class as the case does, which may not be as a roster would. */
export function adoptSpelling(entry: Entry, namesakes: readonly Case[]): void {
  const { cells, values, problems } = entry;
  const named = namesakes.find(({ name }) => name === cells.name?.text) ?? namesakes[0];
  const classmate = namesakes.find(
    ({ className }) =>
      className && classLabel(null, null, className).includes(cells.className?.text ?? ''),
  );
  if (named) {
    values.name = named.name;
    delete problems.name;
  }
  if (classmate) {
    values.className = classmate.className;
    values.grade = cells.grade ? (values.grade ?? classmate.grade) : classmate.grade;
    delete problems.className;
  }
}

/** The row's child. A masked number or phone stands for that of the one namesake whom it fits. */
export function childIn({ cells, values }: Entry, namesakes: readonly Case[]): Child {
  const child = only(values, (name) => name in childFields);
  for (const name of personalFields(caseResource)) {
    const [fitting, another] = namesakes
      .map((row) => row[name])
      .filter((value) => typeof value === 'string' && mask(value) === cells[name]?.text);
    child[name] ??= another ? null : fitting;
  }
  return child as Child;
}
