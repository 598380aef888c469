// What can be wrong with a row, each with the way to put it right.
import type { Label } from '@/config';
import type { SheetPlace } from '@/engine/core/wire';
import { NO_RESULT, quoted, SEVERAL_NAMES } from '@/engine/server/import/faults';
import type { Cell } from '@/engine/server/spreadsheet/readSheets';
import { ROSTER_COLUMNS, type RosterColumn } from '../../calls';

const MAX_QUOTED = 30;

const ADVICE: Readonly<Partial<Record<RosterColumn, Label>>> = {
  name: [
    '请核对；生僻字若变成了问号，请改正后另存为 .xlsx',
    'Check it. If a rare character became a question mark, retype it and save as .xlsx.',
  ],
  gender: ['请填“男”或“女”', 'Write 男 or 女.'],
  birthDate: ['请按 2018-09-01 的格式填写', 'Write it like 2018-09-01.'],
  idCard: [
    '请核对是否为 18 位、有无抄错；没有可留空',
    'Check all 18 characters, or leave it empty if the child has none.',
  ],
  documentNumber: [
    '请照证件抄写字母和数字；没有可留空',
    "Copy the document's letters and digits, or leave it empty.",
  ],
  consent: [
    '请填“同意”或“不同意”；尚未收回可留空',
    'Write 同意 or 不同意, or leave it empty if there is no answer yet.',
  ],
  grade: ['请按“二年级”或“大班”的格式填写', 'Write it like 二年级 or 大班.'],
  className: ['请按“3班”或“二(3)班”的格式填写', 'Write it like 3班 or 二(3)班.'],
  guardianPhone: [
    '请填 11 位手机号或带区号的座机号；没有可留空',
    'Give an 11-digit mobile number or a landline with its area code, or leave it empty.',
  ],
};

function advised(column: RosterColumn, [zh, en]: Label): Label {
  const advice = ADVICE[column] ?? ['请核对', 'Check it.'];
  return [`${zh}，${advice[0]}`, `${en}. ${advice[1]}`];
}

function named(column: RosterColumn, { text }: Cell): Label {
  const [zh, en] = ROSTER_COLUMNS[column];
  return [`${zh}${quoted(text, MAX_QUOTED)}`, `${en} ${quoted(text, MAX_QUOTED)}`];
}

export function missing(column: RosterColumn): Label {
  const [zh, en] = ROSTER_COLUMNS[column];
  const fault: Label = [`缺少${zh}`, `${en} is missing`];
  return column === 'name' ? [fault[0], `${fault[1]}.`] : advised(column, fault);
}

export function unreadable(column: RosterColumn, cell: Cell): Label {
  const [zh, en] = named(column, cell);
  return advised(column, [`${zh}不正确`, `${en} is not valid`]);
}

export function unclear(column: RosterColumn, cell: Cell): Label {
  const [zh, en] = named(column, cell);
  return advised(column, [`${zh}有不止一种理解`, `${en} can be read in more than one way`]);
}

export function noDay(cell: Cell): Label {
  const [zh, en] = named('birthDate', cell);
  return [
    `${zh}只有年月，请补上是哪一天（如 2018-09-21），或填写身份证号`,
    `${en} gives no day. Write it like 2018-09-21, or give the ID number.`,
  ];
}

export function uncomputed(column: RosterColumn): Label {
  const [zh, en] = ROSTER_COLUMNS[column];
  return [`${zh}${NO_RESULT[0]}`, `${en}: ${NO_RESULT[1]}.`];
}

export function severalNames(cell: Cell): Label {
  const [zh, en] = named('name', cell);
  return [`${zh}：${SEVERAL_NAMES[0]}`, `${en}: ${SEVERAL_NAMES[1]}.`];
}

export function hasLeft(words: string): Label {
  return [
    `这一行注明了“${words}”，不会导入。如果该儿童仍在校，请删去这个说明`,
    `The row says “${words}”, so it is not imported. If the child is still at the school, remove those words.`,
  ];
}

export function sharedPhone(sheet: string, count: number): Label {
  return [
    `“${sheet}”中有 ${count} 名儿童的家长电话相同。如果那是老师的电话，请把该列设为“不导入”`,
    `${count} children in “${sheet}” have the same guardian's phone. If it is a teacher's, leave that column out.`,
  ];
}

export function contradicts(column: RosterColumn, cell: Cell, other: RosterColumn): Label {
  const [zh, en] = named(column, cell);
  const [otherZh, otherEn] = ROSTER_COLUMNS[other];
  return [
    `${zh}与${otherZh}不符，请核对`,
    `${en} contradicts the column “${otherEn}”. Check both.`,
  ];
}

export const ROUNDED_ID_CARD: Label = [
  '身份证号被存成了数字，末几位已丢失，请把该列的单元格格式设为“文本”后重新输入',
  'The ID number was stored as a number and has lost its last digits. Format the column as Text and type it again.',
];

export function noSuchGrade(year: number): Label {
  return [
    `${year} 学年该类型的学校没有这个年级，请核对年级、学校类型和学年`,
    `This type of school has no such grade in ${year}. Check the grade, the school type and the year.`,
  ];
}

export function unlikelyAge(birthDate: string): Label {
  return [
    `出生日期 ${birthDate} 不像该校学生的，请核对是否填成了家长的信息或其他日期`,
    `A birth date of ${birthDate} does not fit this school. Check that it is the child's own.`,
  ];
}

export function repeats({ sheet, row }: SheetPlace): Label {
  return [
    `与“${sheet}”第 ${row} 行是同一名儿童，或填了同一个身份证号、证件号`,
    `The same child or ID number as in row ${row} of “${sheet}”.`,
  ];
}

export const NO_NAME_COLUMN: Label = [
  '没有找到姓名列，请在表头中写上“姓名”，或指定哪一列是姓名',
  'No name column was found. Head one 姓名, or say which column holds the names.',
];

export const ABOVE_HEADER: Label = [
  '这一行在表头之上，请把它移到表头下方',
  'This row is above the header. Move it below.',
];

export const NOT_A_ROSTER: Label = [
  '这不是学生名单：没有找到“姓名”“性别”“身份证号”等表头',
  'This is not a roster: it has no header such as 姓名 (name), 性别 (gender) or 身份证号 (ID number).',
];
