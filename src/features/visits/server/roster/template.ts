import {
  genders,
  gradesBySchoolType,
  type Enumeration,
  type SchoolType,
} from '../../../../config/enumerations';
import { blankWorkbook } from '../../../../engine/server/spreadsheet/blankWorkbook';
import { ROSTER_COLUMNS, type RosterColumn } from '../../calls';

interface TemplateColumn {
  readonly column: RosterColumn;
  readonly width: number;
  readonly hint: string;
  readonly choices?: Enumeration;
}

const GUIDED_ROWS = 5000;

function columnsFor(schoolType: SchoolType): TemplateColumn[] {
  const grades = gradesBySchoolType[schoolType];
  return [
    { column: 'name', width: 16, hint: '必填，与户口本一致。' },
    { column: 'gender', width: 8, hint: '男或女。填了身份证号可不填。', choices: genders },
    { column: 'birthDate', width: 14, hint: '如 2018-09-01。填了身份证号可不填。' },
    { column: 'idCard', width: 24, hint: '18 位，没有可不填。粘贴时请选“只粘贴值”。' },
    { column: 'grade', width: 10, hint: '必填，从列表中选择。', choices: grades },
    { column: 'className', width: 10, hint: '必填，如 3班。' },
    { column: 'guardianPhone', width: 16, hint: '11 位手机号，家长查询结果时用于核对。' },
  ];
}

/** An empty roster for a school to fill in. */
export function rosterTemplate(schoolType: SchoolType): Promise<Buffer> {
  const columns = columnsFor(schoolType).map(({ column, choices, ...rest }) => ({
    ...rest,
    heading: ROSTER_COLUMNS[column][0],
    choices: choices?.map(({ label }) => label[0]),
    length: column === 'idCard' ? 18 : undefined,
    strict: true,
  }));
  return blankWorkbook('学生名单', columns, GUIDED_ROWS - 1);
}
