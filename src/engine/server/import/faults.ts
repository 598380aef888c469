// What can be wrong with a cell, a row or a file, each with the way to put it right.
import { joinWithCommas, joinWithSemicolons, type Label } from '@/config';
import type { SheetPlace } from '../../core/wire';

const MAX_LISTED = 8;

export function quoted(text: string, most = 60): string {
  return `“${text.replace(new RegExp(`^(.{${most}}).+`, 'su'), '$1…')}”`;
}

function firstFew(options: readonly (Label | string)[]): Label {
  const labels = options.map((one): Label => (typeof one === 'string' ? [one, one] : one));
  const [zh, en] = joinWithCommas(labels.slice(0, MAX_LISTED));
  return labels.length > MAX_LISTED ? [`${zh}等`, `${en}, …`] : [zh, en];
}

export function notAChoice(text: string, choices: readonly Label[]): Label {
  const [zh, en] = firstFew(choices);
  return [`${quoted(text)}不是可选的值，请填：${zh}`, `${quoted(text)} is not one of: ${en}`];
}

export function notAColumn(text: string, columns: readonly Label[]): Label {
  const [zh, en] = firstFew(columns);
  return [
    `${quoted(text)}对应不到栏目，或与前面的重复。每行写一条，形如“栏目：内容；栏目：内容”，栏目有：${zh}`,
    `${quoted(text)} fits no column, or repeats one. Write a row a line, as “column: text; column: text”, with: ${en}`,
  ];
}

export const CUT_SHORT: Label = [
  '此格在导出时因过长被截断，导入会丢失内容。请清空此格，在页面上修改',
  'The export cut this cell short, so rows would be lost. Empty it, and edit them in the form',
];

export function notADate(text: string, example: string): Label {
  return [
    `${quoted(text)}不是完整、有效的日期，请按 ${example} 的格式填写`,
    `${quoted(text)} is not a whole, real date. Write it like ${example}`,
  ];
}

export function ambiguous(text: string, meanings: readonly string[]): Label {
  const [zh, en] = firstFew(meanings);
  return [
    `${quoted(text)}有不止一种理解，请改写为其中之一：${zh}`,
    `${quoted(text)} can mean more than one. Write one of: ${en}`,
  ];
}

export function unknownName(text: string, [zh, en]: Label, alike: readonly string[]): Label {
  const [zhAlike, enAlike] = firstFew(alike);
  return [
    `您可选的${zh}中没有${quoted(text)}。${zhAlike ? `是否指：${zhAlike}？` : `请核对全名，或先添加该${zh}`}`,
    `No ${en.toLowerCase()} that you may choose is called ${quoted(text)}. ${enAlike ? `Did you mean: ${enAlike}?` : 'Check the full name, or add it first'}`,
  ];
}

export function unknownRegion(text: string): Label {
  return [
    `没有找到地区${quoted(text)}，请按“浙江省杭州市西湖区”的格式填写，或填六位区划代码`,
    `No region is called ${quoted(text)}. Write it like 浙江省杭州市西湖区, or give its six-digit code`,
  ];
}

export function mustChoose(names: readonly string[]): Label {
  const [zh, en] = firstFew(names);
  return [`不止一个，请填写其中之一：${zh}`, `There are several. Fill in one of: ${en}`];
}

export function otherTitle([zh, en]: Label, title: string): Label {
  return [
    `${zh}相同的记录是${quoted(title)}。请核对；如需改名，请编辑该记录`,
    `The record with this ${en.toLowerCase()} is ${quoted(title)}. Check both; to rename it, edit it`,
  ];
}

export function severalMatches([zh, en]: Label): Label {
  return [
    `与多条已有记录相符，请填写${zh}`,
    `It matches several records. Fill in the ${en.toLowerCase()}`,
  ];
}

export function repeats({ sheet, row }: SheetPlace): Label {
  return [`与“${sheet}”第 ${row} 行是同一条记录`, `The same record as row ${row} of “${sheet}”`];
}

export function noHeader([zh, en]: Label): Label {
  return [
    `没有找到表头：其中须有“${zh}”一列。请下载模板，按模板填写`,
    `No header was found: it needs a column “${en}”. Download the template and follow it.`,
  ];
}

export function tooManyRows(most: number): Label {
  return [
    `一次最多导入 ${most} 行，请分成几个文件`,
    `At most ${most} rows can be imported at once. Split the file.`,
  ];
}

export function tooSlow(seconds: number): Label {
  return [
    `处理超过 ${seconds} 秒，未导入任何记录。请分成几个文件`,
    `This took over ${seconds} seconds, and nothing was imported. Split the file.`,
  ];
}

export const NO_ROWS: Label = ['表头下面没有数据', 'There are no rows under the header.'];

export const NO_RESULT: Label = [
  '是公式，但文件中没有保存它的结果。请用 Excel 或 WPS 打开文件，重新保存后再导入',
  'It is a formula whose result the file does not hold. Open the file in Excel or WPS and save it again',
];

export function formulaError(text: string): Label {
  return [
    `是公式的错误值 ${text}，请改正公式，或直接填写`,
    `It is the formula error ${text}. Mend the formula, or type the value`,
  ];
}

export const SEVERAL_NAMES: Label = [
  '一格中像是写了不止一个名字，请每行只写一个，且不要在格内换行',
  'The cell seems to hold more than one name. Give each its own row, with no line break in the cell',
];

export const ROUNDED: Label = [
  '被存成了数字，末几位已丢失。请把该列的单元格格式设为“文本”后重新输入',
  'It was stored as a number and has lost its last digits. Format the column as Text and type it again',
];

export const LOST_ZERO: Label = [
  '被存成了数字，区号开头的 0 已丢失。请按 0571-88886666 的格式重新输入',
  'It was stored as a number and has lost the 0 of its area code. Type it again like 0571-88886666',
];

export const MASKED: Label = [
  '含有星号，是脱敏后的值。请填写完整的值，或留空',
  'It is masked with asterisks. Give the whole value, or leave it empty',
];

export const LOST_CHARACTER: Label = [
  '含有无法识别的字符，请重新输入后另存为 .xlsx',
  'It holds a character that was lost in saving. Type it again and save as .xlsx',
];

export const NOT_APPLICABLE: Label = [
  '按本行其他列的内容，此项不适用，请留空',
  'Given the rest of the row, this does not apply. Leave it empty',
];

export const MAY_NOT_UPDATE: Label = [
  '该记录已存在，您无权修改',
  'The record exists, and you may not change it',
];

export function together(faults: readonly Label[]): Label {
  return joinWithSemicolons(faults.slice(0, MAX_LISTED));
}
