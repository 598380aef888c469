import type { DataValidation, Worksheet } from 'exceljs';
import {
  genders,
  gradesBySchoolType,
  type Enumeration,
  type SchoolType,
} from '../../config/enumerations';
import { ROSTER_COLUMNS, type RosterColumn } from '../../protocol/roster';

interface TemplateColumn {
  readonly column: RosterColumn;
  readonly width: number;
  readonly hint: string;
  readonly choices?: Enumeration;
}

/** exceljs has this, and its types do not. It takes a whole range without creating the cells. */
interface Validated {
  readonly dataValidations: { add(range: string, rule: DataValidation): void };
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

/** The hint appears when a cell is selected, so there is no example row to forget to delete. */
function guide(sheet: Worksheet, letter: string, { column, hint, choices }: TemplateColumn): void {
  const rule: Pick<DataValidation, 'type' | 'operator' | 'formulae'> = choices
    ? { type: 'list', formulae: [`"${choices.map(({ label }) => label[0]).join(',')}"`] }
    : column === 'idCard'
      ? { type: 'textLength', operator: 'equal', formulae: [18] }
      : { type: 'textLength', operator: 'lessThanOrEqual', formulae: [50] };
  (sheet as Worksheet & Validated).dataValidations.add(`${letter}2:${letter}${GUIDED_ROWS}`, {
    ...rule,
    allowBlank: true,
    showInputMessage: true,
    prompt: hint,
    showErrorMessage: true,
    error: hint,
  });
}

/** An empty roster for a school to fill in. Every column is text, so no ID number gets rounded. */
export async function rosterTemplate(schoolType: SchoolType): Promise<Buffer> {
  const { default: ExcelJS } = await import('exceljs');
  const workbook = new ExcelJS.Workbook();
  const sheet = workbook.addWorksheet('学生名单', { views: [{ state: 'frozen', ySplit: 1 }] });
  const columns = columnsFor(schoolType);
  sheet.columns = columns.map(({ column, width }) => ({
    header: ROSTER_COLUMNS[column][0],
    width,
    style: { numFmt: '@' },
  }));
  sheet.getRow(1).eachCell((cell) => {
    cell.font = { bold: true };
    cell.fill = { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFE8EEF7' } };
  });
  columns.forEach((column, index) => guide(sheet, sheet.getColumn(index + 1).letter, column));
  return Buffer.from(await workbook.xlsx.writeBuffer());
}
