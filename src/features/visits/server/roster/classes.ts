// How schools write a grade and a class: 二(3)班, 2年级3班, 2025级3班, 203, 初一2班, 大一班.
// Rosters and imported cases are both read with it.
import { findChoice, gradesBySchoolType, type SchoolType } from '@/config';
import { compact } from '@/engine/core/formats';
import {
  CHINESE_NUMBER,
  memoised,
  readDates,
  readNumber,
} from '@/engine/server/spreadsheet/values';
import type { RosterOptions } from '../../calls';

export interface GradeAndClass {
  /** As written: it may be one that the school does not have. */
  readonly grade?: number;
  readonly className?: string;
  /** A caption names more than one class, and so none. */
  readonly several?: boolean;
}

type GradeSpelling = readonly [pattern: string, grade: (word: string, year: number) => number];

const NUMBER = `\\d{1,2}|${CHINESE_NUMBER}`;
const DIGIT = '[1-9一二三四五六七八九]';
const KINDERGARTEN = 1;
const JUNIOR_HIGH = 3;
const MAX_CLASS_NAME_LENGTH = 20;

const KINDERGARTEN_GRADES: Readonly<Record<string, number>> = {
  小小: 1,
  托: 1,
  大大: 5,
  学前: 5,
  小: 2,
  中: 3,
  大: 4,
};

/** The character that opens a grade's name at each stage, as in 初一. */
const STAGE_MARKS = { 2: '小', 3: '初', 4: '高', 5: '大' };

/** 2025级 started in 2025, or in a kindergarten joined the small grade then. */
function cohort(firstGrade: number): GradeSpelling {
  return [
    '((?:20)?\\d\\d)年?级',
    (entered, year) => year - 2000 - (Number(entered) % 100) + firstGrade,
  ];
}

function gradeSpellings(schoolType: SchoolType): GradeSpelling[] {
  if (schoolType === KINDERGARTEN) {
    const words = Object.keys(KINDERGARTEN_GRADES).join('|');
    return [cohort(2), [`(${words})班?`, (word) => KINDERGARTEN_GRADES[word] ?? 0]];
  }
  // Junior high's grades are also counted on from primary school's, as 7 to 9.
  const grade = (word: string): number => {
    const counted = readNumber(word);
    return schoolType === JUNIOR_HIGH && counted >= 7 ? counted - 6 : counted;
  };
  const mark = STAGE_MARKS[schoolType];
  return [
    cohort(1),
    [`${mark}?(${DIGIT})年级?`, grade],
    [`${mark}(${DIGIT})`, grade],
    // A bare numeral is a grade only where a class can be told from it: 二3 and 2-3, but not 23.
    [`(${DIGIT})(?=[-—_./、(])`, grade],
    ['([一二三四五六七八九])(?=[\\dA-Z一二三四五六七八九])', grade],
  ];
}

function readClassName(text: string): string | undefined {
  const bare = text.replace(/^[-—_./、第]+|[()]|班级?/g, '');
  if (new RegExp(`^(${NUMBER})$`).test(bare)) {
    return readNumber(bare) > 0 ? String(readNumber(bare)) : undefined;
  }
  // A name such as 向日葵班, but not another stage's grade, such as 大一班 in a primary school.
  const named = /^\p{L}+\d{0,2}$/u.test(bare) && (text.includes('班') || bare.length === 1);
  const graded = new RegExp(`年级|^[初高大中小](${NUMBER})*$`).test(bare);
  return named && !graded && bare.length <= MAX_CLASS_NAME_LENGTH ? bare : undefined;
}

/** 203 is class 3 of grade 2, and 2503 or 202503 class 3 of those who entered in 2025. */
function spellOutCode(text: string): string {
  return text
    .replace(/^([1-9])([0-3]\d)班?$/, '$1-$2')
    .replace(/^((?:20)?\d\d)([01]\d)班?$/, '$1级$2');
}

/** Typed into a spreadsheet, 2-3 becomes the 3rd of February, and 2025-3 becomes March 2025. */
function undoDate(text: string, year: number): string {
  const [, month, day] = /^(\d\d?)月(\d\d?)[日号]$/.exec(text) ?? [];
  if (month) {
    return `${Number(month)}-${Number(day)}`;
  }
  const lacksYear = /^(\d\d?-[a-z]{3}|[a-z]{3}-\d)$/i.test(text);
  const [date = '', another] = readDates(lacksYear ? `${year} ${text}` : text);
  const [typedIn = 0, first, second] = date.split('-').map(Number);
  // An earlier date was not typed for this list: it is a birth date in the wrong column.
  if (second && !another && typedIn >= year - 1 && typedIn <= year + 30) {
    return `${first}-${second}`;
  }
  return first && !second && /\D/.test(text) && !/^\d+\.1$/.test(text)
    ? `${typedIn}级${first}`
    : text;
}

function tidy(text: string): string {
  // A space between two numbers is all that parts them.
  return compact(text.replace(/(?<=\d)\s+(?=\d)/g, '-'))
    .toUpperCase()
    .replace(/[[【]/g, '(')
    .replace(/[\]】]/g, ')')
    .replace(/^(幼儿园|小学|初中|高中)部?/, '');
}

/** What a row's two cells say together. Either may name both the grade and the class. */
interface ClassCells extends GradeAndClass {
  readonly badGrade: boolean;
  readonly badClass: boolean;
  /** The class cell names another grade than the grade cell. */
  readonly contradictory: boolean;
}

export interface ClassReader {
  readonly cells: (grade: string | undefined, className: string | undefined) => ClassCells;
  /** What a title or a sheet's name says, among whatever else it says. */
  readonly caption: (text: string) => GradeAndClass;
  /** Whether this type of school has the grade. */
  readonly hasGrade: (grade: number | undefined) => boolean;
}

export function classReader({ schoolType, year }: RosterOptions): ClassReader {
  const spellings = gradeSpellings(schoolType).map(([pattern, grade]) => ({
    leading: new RegExp(`^${pattern}`),
    within: new RegExp(`(?<!\\d)${pattern}[-(]?(?:${NUMBER})(?:\\)班?|班)`),
    grade,
  }));

  const classCell = memoised((written): GradeAndClass | undefined => {
    const text = spellOutCode(tidy(undoDate(written, year)));
    for (const { leading, grade } of spellings) {
      const [found, word] = leading.exec(text) ?? [];
      if (found && word) {
        const rest = text.slice(found.length);
        const className = readClassName(rest);
        return className || !rest ? { grade: grade(word, year), className } : undefined;
      }
    }
    const className = readClassName(text);
    return className ? { className } : undefined;
  });

  const gradeCell = memoised((written): GradeAndClass | undefined => {
    const text = tidy(written).replace(new RegExp(`^(${DIGIT}|20\\d\\d)$`), '$1年级');
    const listed = gradesBySchoolType[schoolType].find(({ label }) => label.includes(written));
    const found = listed ? { grade: listed.value } : classCell(text);
    return found?.grade === undefined ? undefined : found;
  });

  const cells: ClassReader['cells'] = (gradeText, classText) => {
    const byGrade = gradeText ? gradeCell(gradeText) : undefined;
    const byClass = classText ? classCell(classText) : undefined;
    const grade = byGrade?.grade ?? byClass?.grade;
    return {
      grade,
      className: byClass?.className ?? byGrade?.className,
      badGrade: gradeText !== undefined && !byGrade,
      badClass: classText !== undefined && !byClass,
      contradictory: grade !== (byClass?.grade ?? grade),
    };
  };

  const caption = (written: string): GradeAndClass => {
    const text = tidy(written);
    const whole = spellings
      .flatMap(({ within }) => within.exec(text)?.[0] ?? [])
      .concat(/^[^班]{1,8}班?$/.test(text) ? text : [])
      .map(classCell)
      .find((found) => found?.grade !== undefined && found.className);
    // 一至三年级 names several grades, and so none.
    const [grade] =
      new RegExp(
        `20\\d\\d级|(?<!${DIGIT}[-~、至到和]?)${DIGIT}年级|[初高]${DIGIT}|[大小]?[大中小]班`,
      ).exec(text) ?? [];
    const [className] = new RegExp(`(?<!\\d)(${NUMBER})\\)?班(?![级主])`).exec(text) ?? [];
    const named = text.match(
      new RegExp(`(${DIGIT}(年级)?\\(?)?(${NUMBER})\\)?(班(?![级主])|[、和及](?=.{1,6}班))`, 'g'),
    );
    if (new Set(named).size > 1) {
      const grades = spellings.flatMap(({ within }) => text.match(new RegExp(within, 'g')) ?? []);
      const [only, another] = new Set(grades.map((one) => classCell(one)?.grade));
      return {
        grade: another ? undefined : (only ?? gradeCell(grade ?? '')?.grade),
        several: true,
      };
    }
    return (
      whole ?? {
        grade: grade ? gradeCell(grade)?.grade : undefined,
        className: className && readClassName(className),
      }
    );
  };
  return {
    cells,
    caption,
    hasGrade: (grade) => Boolean(findChoice(gradesBySchoolType[schoolType], grade)),
  };
}
