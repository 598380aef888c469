// Reading a roster and writing its template. Neither needs the database.
import { genders, gradesBySchoolType, type Enumeration, type SchoolType } from '@/config';
import { consents } from '@/dental/case';
import { documentTypes } from '@/dental/child';
import type { Template, TemplateColumn } from '@/engine/server/spreadsheet/template';
import { readInThread } from '@/engine/server/spreadsheet/thread';
import {
  ROSTER_COLUMNS,
  type RosterColumn,
  type RosterOptions,
  type RosterReading,
} from '../../calls';
import type { findChildren } from './reading';

/** Reads a school's class list. A file that cannot be read at all throws a `Refusal`. */
export function readRoster(bytes: Uint8Array, options: RosterOptions): Promise<RosterReading> {
  return readInThread<typeof findChildren>('roster', bytes, options);
}

const ANSWERS = consents.filter(({ value }) => value !== 'withdrawn');

function column(
  name: RosterColumn,
  width: number,
  hint: string,
  offered?: Enumeration,
): TemplateColumn {
  const choices = offered?.map(({ label }) => label[0]);
  return { heading: ROSTER_COLUMNS[name][0], width, hint, choices, strict: true };
}

export function describeTemplate(schoolType: SchoolType): Template {
  const columns = [
    column('name', 16, '必填，与户口本一致。'),
    column('gender', 8, '男或女。填了身份证号可不填。', genders),
    column('birthDate', 14, '如 2018-09-01。填了身份证号可不填。'),
    { ...column('idCard', 24, '18 位，没有可不填。粘贴时请选“只粘贴值”。'), length: 18 },
    column('grade', 10, '必填，从列表中选择。', gradesBySchoolType[schoolType]),
    column('className', 10, '必填，如 3班。'),
    column('guardianPhone', 16, '11 位手机号，家长查询结果时用于核对。'),
    column('documentType', 26, '没有身份证号时填写，从列表中选择。', documentTypes),
    column('documentNumber', 18, '护照、通行证等的号码。有身份证号可不填。'),
    column('consent', 10, '家长的答复。尚未收回可不填。', ANSWERS),
  ];
  return { sheetName: '学生名单', columns, rows: 4999 };
}
