// From a cell to a field's value, by the field's kind. References are for `references.ts`.
import { UTC_OFFSET } from '../../../config/constants';
import type { Enumeration } from '../../../config/enumerations';
import type { Label } from '../../../config/label';
import { PICTURE_ONLY } from '../../../config/richText';
import {
  isPersonal,
  type Field,
  type FieldKind,
  type FieldsByKind,
  type FlagField,
  type TextField,
} from '../../core/fields';
import { flagWords } from '../../core/flagWords';
import { isDate } from '../../core/formats';
import { parseField, type Parsed } from '../../core/parse';
import { isBlank, isRounded, readIdCard, readPhone } from '../spreadsheet/values';
import * as fault from './faults';
import type { Written } from './job';
import { readRegion } from './regions';
import { isAmong, itemsIn, spelling } from './words';

type Reader<F> = (field: F, cell: Written, territory: string | null) => Parsed;

const YES = ['是', '有', '对', 'yes', 'y', 'true', '1', '√', '✓', '✔'];
const NO = ['否', '无', 'no', 'n', 'false', '0', '×', '✗'];

function readText(field: TextField, cell: Written): Parsed {
  const { text, type } = cell;
  if (text.includes('\uFFFD')) {
    return { problem: fault.LOST_CHARACTER };
  }
  if ((field.format ?? isPersonal(field)) && text.includes('***')) {
    return { problem: fault.MASKED };
  }
  if ((field.format ?? type === 'number') && isRounded(cell)) {
    return { problem: fault.ROUNDED };
  }
  if (field.format === 'idCard') {
    return { value: readIdCard(text) ?? text };
  }
  if (field.format === 'telephone' && /^([2-9]\d{9,10}|10\d{8})$/.test(text)) {
    return /^[48]00\d{7}$/.test(text) ? { value: text } : { problem: fault.LOST_ZERO };
  }
  const isPhone = field.format === 'phone' || field.format === 'telephone';
  return { value: isPhone ? (readPhone(text) ?? text) : text };
}

/** Without its currency and its separators of thousands. */
function amountIn({ text }: Written): string {
  return spelling(text).replace(/^¥|元$|,(?=\d{3}\b)/g, '');
}

/** A school year may be written 2025年 or 2025-2026学年. */
function yearIn(cell: Written): string {
  const [, start, end] = /^(\d{4})(?:[-—–~/](\d{4}))?学?年?度?$/.exec(amountIn(cell)) ?? [];
  return start && (!end || Number(end) === Number(start) + 1) ? start : cell.text;
}

function readNumber(text: string): Parsed {
  // A spreadsheet's sums carry binary noise past their fifteenth digit.
  return { value: /^-?\d+(\.\d+)?$/.test(text) ? Number(Number(text).toPrecision(15)) : text };
}

function readFlag(field: FlagField, { text }: Written): Parsed {
  const { on, off } = flagWords(field);
  if (isAmong(text, [...on, ...YES]) || isAmong(text, [...off, ...NO])) {
    return { value: isAmong(text, [...on, ...YES]) };
  }
  return { problem: fault.notAChoice(text, [on, off]) };
}

function readDate({ text, dates = [text] }: Written, example = '2025-09-01'): Parsed<string> {
  const [first = ''] = dates;
  if (dates.length > 1) {
    return { problem: fault.ambiguous(text, dates) };
  }
  return isDate(first) ? { value: first } : { problem: fault.notADate(text, example) };
}

/** In China's time, on a clock of 24 hours. */
function readMoment(cell: Written): Parsed {
  const example = '2025-09-01 14:30';
  const day = readDate(cell, example);
  const [, hours, minutes] = /\s(\d\d?)[:：](\d\d)(:\d\d)?$/.exec(cell.text) ?? [];
  const time = cell.time ?? (hours ? `${hours.padStart(2, '0')}:${minutes}` : '00:00');
  if (!hours && /[:：]/.test(cell.text)) {
    return { problem: fault.notADate(cell.text, example) };
  }
  return day.problem ? day : { value: `${day.value}T${time}${UTC_OFFSET}` };
}

function choiceNamed(choices: Enumeration, text: string): Enumeration[number] | undefined {
  return (
    choices.find(({ label }) => label.includes(text)) ??
    choices.find(({ label }) => isAmong(text, label))
  );
}

/** Only by its words: the numbers behind them mean something else in every other system. */
function readChoice(choices: Enumeration, text: string): Parsed {
  const choice = choiceNamed(choices, text);
  const labels = choices.map(({ label }): Label => label);
  return choice ? { value: choice.value } : { problem: fault.notAChoice(text, labels) };
}

function readChoices(choices: Enumeration, text: string): Parsed {
  const items = itemsIn(text, (item) => choiceNamed(choices, item) !== undefined);
  const read = items.map((item) => readChoice(choices, item));
  return read.find(({ problem }) => problem) ?? { value: read.map(({ value }) => value) };
}

function paragraphsOf(text: string): string {
  const escaped = text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return escaped.replace(/.+/g, '<p>$&</p>').replace(/[\r\n]/g, '');
}

const readers: { readonly [Kind in FieldKind]?: Reader<FieldsByKind[Kind]> } = {
  text: readText,
  longText: readText,
  richText: (_, { text }) => ({ value: PICTURE_ONLY.includes(text) ? null : paragraphsOf(text) }),
  number: ({ schoolYear }, cell) => readNumber(schoolYear ? yearIn(cell) : amountIn(cell)),
  money: (_, cell) => readNumber(amountIn(cell)),
  flag: readFlag,
  date: (_, cell) => readDate(cell),
  moment: (_, cell) => readMoment(cell),
  choice: ({ choices }, { text }) => readChoice(choices, text),
  choices: ({ choices }, { text }) => readChoices(choices, text),
  region: (field, { text }, territory) => readRegion(field, text, territory),
};

export function isReadable({ kind }: Field): boolean {
  return kind in readers;
}

/** The value is undefined for a cell that only says it is empty, as 无 or a dash may. */
export function readCell(field: Field, cell: Written, territory: string | null = null): Parsed {
  // The table's type pairs each kind with its field; the compiler cannot follow that through here.
  const read = (readers[field.kind] as Reader<Field>)(field, cell, territory);
  const parsed = read.problem ? read : parseField(field, read.value);
  return (parsed.problem && isBlank(cell)) || parsed.value === null ? { value: undefined } : parsed;
}
