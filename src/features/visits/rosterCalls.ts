import type { SchoolType } from '../../config/enumerations';
import type { Label } from '../../config/label';

/** What a column of a roster can be read as. */
export const ROSTER_COLUMNS = {
  name: ['姓名', 'Name'],
  gender: ['性别', 'Gender'],
  birthDate: ['出生日期', 'Birth date'],
  idCard: ['身份证号', 'ID number'],
  studentNumber: ['学籍号', 'Student number'],
  grade: ['年级', 'Grade'],
  className: ['班级', 'Class'],
  guardianPhone: ['家长电话', "Guardian's phone"],
} as const satisfies Record<string, Label>;

export type RosterColumn = keyof typeof ROSTER_COLUMNS;

/** The user's word on headers, by their `text`. It overrules the synonyms. */
export type RosterMapping = Readonly<Record<string, RosterColumn | 'ignored'>>;

export interface RosterOptions {
  readonly schoolType: SchoolType;
  /** The year in which the school year starts. */
  readonly year: number;
  readonly mapping?: RosterMapping;
}

export interface Place {
  readonly sheet: string;
  /** As the spreadsheet numbers it. */
  readonly row: number;
}

export interface RosterChild extends Place {
  readonly name: string;
  /** 0 male, 1 female. */
  readonly gender: 0 | 1;
  readonly birthDate: string;
  readonly idCard: string | null;
  readonly grade: number;
  /** Without the word for class: "3", or "向日葵". */
  readonly className: string;
  /** A mobile or a landline number. */
  readonly guardianPhone: string | null;
}

/** A row that is not among the children, and why. */
export interface RosterProblem extends Place {
  readonly message: Label;
  /** When a damaged ID number is the only fault: the child as it can be imported without it. */
  readonly withoutIdCard?: RosterChild;
}

export interface RosterHeader {
  readonly text: string;
  /** Null for a header that is unknown, and so not read. */
  readonly column: RosterColumn | 'ignored' | null;
  /** A value from below it, by which to recognise the column. */
  readonly example: string;
}

export interface RosterReading {
  readonly children: RosterChild[];
  readonly problems: RosterProblem[];
  /** Of all sheets, each text once. */
  readonly headers: RosterHeader[];
}
