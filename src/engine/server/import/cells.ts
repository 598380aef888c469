// From a cell to a field's value, by the field's kind. References are for `references.ts`.
import { PICTURE_ONLY, UTC_OFFSET, type Enumeration, type Label } from '@/config';
import {
  flagWords,
  isPersonal,
  type Field,
  type FieldKind,
  type FieldsByKind,
  type FlagField,
  type TextField,
} from '../../core/fields';
import { isDate } from '../../core/formats';
import { parseField, type Parsed } from '../../core/parse';
import type { Cell } from '../spreadsheet/readSheets';
import {
  isAmong,
  isBlank,
  isRounded,
  isZero,
  itemsIn,
  readDates,
  readIdCard,
  readPhone,
  spelling,
} from '../spreadsheet/values';
import * as fault from './faults';
import { readRegion } from './regions';

type Reader<F> = (field: F, cell: Cell, territory: string | null) => Parsed;

const YES = ['是', '有', '对', 'yes', 'y', 'true', '1', '√', '✓', '✔'];
const NO = ['否', '无', 'no', 'n', 'false', '0', '×', '✗'];

function readText(field: TextField, cell: Cell): Parsed {
  const { text, type } = cell;
  if (text.includes('\uFFFD')) {
    return { problem: fault.LOST_CHARACTER };
  }
  if ((field.format ?? isPersonal(field)) && text.includes('***')) {
    return { problem: fault.MASKED };
  }
  const phone = (field.format === 'phone' || field.format === 'telephone') && readPhone(text);
  if (phone) {
    return { value: phone };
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
  return { value: text };
}

/** Without its currency and its separators of thousands. */
function amountIn({ text }: Cell): string {
  return spelling(text).replace(/^¥|元$|,(?=\d{3}\b)/g, '');
}

/** A year may be written 2025年 or 2025-2026学年. */
function yearIn(cell: Cell): string {
  const [, start, end] = /^(\d{4})(?:[-—–~/](\d{4}))?学?年?度?$/.exec(amountIn(cell)) ?? [];
  return start && (!end || Number(end) === Number(start) + 1) ? start : cell.text;
}

function toNumber(text: string): Parsed {
  // A spreadsheet's sums carry binary noise past their fifteenth digit.
  return { value: /^-?\d+(\.\d+)?$/.test(text) ? Number(Number(text).toPrecision(15)) : text };
}

function readFlag(field: FlagField, { text }: Cell): Parsed {
  const { on, off } = flagWords(field);
  if (isAmong(text, [...on, ...YES]) || isAmong(text, [...off, ...NO])) {
    return { value: isAmong(text, [...on, ...YES]) };
  }
  return { problem: fault.notAChoice(text, [on, off]) };
}

function readDate({ text, asDate }: Cell, example = '2025-09-01'): Parsed<string> {
  const dates = readDates(asDate ?? text);
  const [first = ''] = dates;
  if (dates.length > 1 && isDate(first)) {
    return { problem: fault.ambiguous(text, dates) };
  }
  return isDate(first) ? { value: first } : { problem: fault.notADate(text, example) };
}

/** In China's time, on a clock of 24 hours. */
function readMoment(cell: Cell): Parsed {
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

/** A choice is read by its label only, since other systems give its number another meaning. */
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

function toParagraphs(text: string): string {
  const escaped = text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return escaped.replace(/.+/g, '<p>$&</p>').replace(/[\r\n]/g, '');
}

const readers: { readonly [Kind in FieldKind]?: Reader<FieldsByKind[Kind]> } = {
  text: readText,
  longText: readText,
  richText: (_, { text }) => ({ value: PICTURE_ONLY.includes(text) ? null : toParagraphs(text) }),
  number: ({ schoolYear }, cell) => toNumber(schoolYear ? yearIn(cell) : amountIn(cell)),
  money: (_, cell) => toNumber(amountIn(cell)),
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

/** Among numbers and choices, a 0 that does not fit is a mistake. Here it is a look-up's leftover. */
const ZERO_IS_EMPTY = new Set<FieldKind>(['text', 'date', 'moment', 'region']);

/** The value is undefined for a cell that only says it is empty, as 无 or a dash may. */
export function readCell(field: Field, cell: Cell, territory: string | null = null): Parsed {
  // The table's type pairs each kind with its field; the compiler cannot follow that through here.
  const read = (readers[field.kind] as Reader<Field>)(field, cell, territory);
  const parsed = read.problem ? read : parseField(field, read.value);
  const isEmpty = isBlank(cell) || (isZero(cell) && ZERO_IS_EMPTY.has(field.kind));
  return (parsed.problem && isEmpty) || parsed.value === null ? { value: undefined } : parsed;
}
