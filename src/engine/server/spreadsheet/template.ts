// Writes an empty workbook for people to fill in.
import type { DataValidation, Workbook, Worksheet } from 'exceljs';

export interface TemplateColumn {
  readonly heading: string;
  readonly width: number;
  /** Appears when a cell is selected, so there is no example row to forget to delete. */
  readonly hint: string;
  readonly choices?: readonly string[];
  /** The one length that its text may have. */
  readonly length?: number;
  /** The spreadsheet refuses anything but the choices, or the length. */
  readonly strict: boolean;
}

export interface Template {
  readonly sheetName: string;
  readonly columns: readonly TemplateColumn[];
  /** How many rows get the hints and drop-downs. */
  readonly rows: number;
}

/** exceljs has this, and its types do not. It takes a whole range without creating the cells. */
interface Validated {
  readonly dataValidations: { add(range: string, rule: DataValidation): void };
}

/** Excel calls a file damaged if a hint or a written-out list is longer. */
const MAX_LENGTH = 255;

const LISTS = 'lists';

/** Choices that cannot be written out go on a hidden sheet. */
function listFormula(workbook: Workbook, letter: string, choices: readonly string[]): string {
  if (choices.join().length < MAX_LENGTH && !/[,"]/.test(choices.join(''))) {
    return `"${choices.join()}"`;
  }
  const sheet = workbook.getWorksheet(LISTS) ?? workbook.addWorksheet(LISTS, { state: 'hidden' });
  sheet.getColumn(letter).values = [...choices];
  return `${LISTS}!$${letter}$1:$${letter}$${choices.length}`;
}

function validationRule(
  workbook: Workbook,
  letter: string,
  column: TemplateColumn,
): DataValidation {
  const { choices = [], length, strict } = column;
  const hint = column.hint.slice(0, MAX_LENGTH);
  const rule: Pick<DataValidation, 'type' | 'operator' | 'formulae'> =
    choices.length > 0
      ? { type: 'list', formulae: [listFormula(workbook, letter, choices)] }
      : { type: 'textLength', operator: length ? 'equal' : 'greaterThan', formulae: [length ?? 0] };
  return {
    ...rule,
    allowBlank: true,
    showInputMessage: true,
    prompt: hint,
    showErrorMessage: strict,
    error: hint,
  };
}

/** Every column is text, so no ID number gets rounded. */
export async function writeTemplate({ sheetName, columns, rows }: Template): Promise<Buffer> {
  const { default: ExcelJS } = await import('exceljs');
  const workbook = new ExcelJS.Workbook();
  const sheet = workbook.addWorksheet(sheetName, { views: [{ state: 'frozen', ySplit: 1 }] });
  sheet.columns = columns.map(({ heading, width }) => ({
    header: heading,
    width,
    style: { numFmt: '@' },
  }));
  sheet.getRow(1).eachCell((cell) => {
    cell.font = { bold: true };
    cell.fill = { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFE8EEF7' } };
  });
  columns.forEach((column, index) => {
    const { letter } = sheet.getColumn(index + 1);
    const rule = validationRule(workbook, letter, column);
    (sheet as Worksheet & Validated).dataValidations.add(`${letter}2:${letter}${rows + 1}`, rule);
  });
  return Buffer.from(await workbook.xlsx.writeBuffer());
}
