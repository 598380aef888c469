// From a cell's text to a value: how people write words, names, numbers and dates.
import { formatTime, searchForm } from '@/config';
import {
  compact,
  formats,
  isDate,
  isIdCard,
  isMoment,
  plainIdCard,
  plainTelephone,
} from '../../core/formats';
import type { Cell } from './readSheets';

/** A file repeats the same texts many times. The cache never shrinks, so make one for each file. */
export function memoised<Result>(read: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (!results.has(text)) {
      results.set(text, read(text));
    }
    return results.get(text) as Result;
  };
}

/** Equal for two spellings that differ only in spaces, case, width or invisible marks. */
export function spelling(text: string): string {
  return searchForm(compact(text));
}

export function isAmong(text: string, words: readonly string[]): boolean {
  const written = spelling(text);
  return words.some((word) => spelling(word) === written);
}

const MAX_SEPARATORS_IN_ITEM = 4;

/** The items of a list in one cell. A known item may hold separators itself, so the longest wins. */
export function itemsIn(text: string, isKnown: (item: string) => boolean): string[] {
  // Items and separators alternate in `parts`.
  const parts = text.split(/([、,，;；\n])/);
  const items: string[] = [];
  for (let start = 0; start < parts.length;) {
    let length = Math.min(MAX_SEPARATORS_IN_ITEM * 2 + 1, parts.length - start);
    while (length > 1 && !isKnown(parts.slice(start, start + length).join(''))) {
      length -= 2;
    }
    items.push(parts.slice(start, start + length).join(''));
    start += length + 1;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** What people write in a cell to say that it is empty, and what a look-up gives that finds nothing. */
export function isBlank({ text }: Cell): boolean {
  return (
    text === 'nan' ||
    text === 'NaN' ||
    /^(无|暂无|没有|未知|不详|空|null|none|#?n\/?a|[-—–－/／\\]+)$/i.test(text)
  );
}

/** A formula that fetches an empty cell gives 0, which a date format shows as day 0 of 1900. */
export function isZero({ text }: Cell): boolean {
  return /^(0+(\.0+)?|1900\D0?1\D0?0日?|1899-12-3[01])$/.test(text);
}

/** Official registers write 1 for male and 2 for female. */
export function readGender(text: string): 0 | 1 | undefined {
  const word = compact(text);
  if (/^(0?1|(1\W?)?男[性生孩]?|m|male|boy)$/i.test(word)) {
    return 0;
  }
  return /^(0?2|(2\W?)?女[性生孩]?|f|female|girl)$/i.test(word) ? 1 : undefined;
}

export function readIdCard(text: string): string | undefined {
  const number = plainIdCard(
    // Written like an amount. If it ends in 000, a spreadsheet has rounded it.
    compact(text).replace(/^(\d{3}(?:[,.]?\d{3}){5})(?<!000)(?:[.,]0+)?$/, (_, digits: string) =>
      digits.replace(/\D/g, ''),
    ),
  );
  return isIdCard(number) ? number : undefined;
}

/** A spreadsheet keeps 15 digits of a number, so the rest are lost even if the checksum holds. */
export function isRounded({ type, text }: Cell): boolean {
  return type === 'number' ? Number(text) >= 1e15 : /^\d([.,]\d+)?e\+?\d+$/i.test(text);
}

/** 1.2800001000E+10 has every digit. So has 1.2800001E10, as programs and not spreadsheets write it. */
function withoutExponent(text: string): string {
  return /^1\.(\d{10}0*e\+?|\d{6,}e)0?10$/i.test(text) ? String(Number(text)) : text;
}

/** The first mobile number in a cell, else the landline that it holds. */
export function readPhone(text: string): string | undefined {
  if (formats.phone.test(text)) {
    return text;
  }
  const plain = withoutExponent(text.normalize('NFKC'))
    // A number format may have grouped the digits in threes.
    .replace(/^\d\d([,.\s']\d{3}){3}(?:[.,]0+)?$/, (all) => all.slice(0, 14).replace(/\D/g, ''));
  // A cell may hold more than the number, such as whose it is.
  const [, mobile] =
    /(?<![\d.])(?:(?:00)?86[\s-]?|0)?(1[2-9](?:[\s-]?\d){9})(?!\d)/.exec(plain) ?? [];
  const number = plainTelephone(mobile ?? plain);
  // Without its area code, a landline cannot be told from a mobile number that lost digits.
  return /^(0|1\d{10}$)/.test(number) && formats.telephone.test(number) ? number : undefined;
}

const DIGITS = '〇一二三四五六七八九';

/** A pattern for 1 to 99 in Chinese. */
export const CHINESE_NUMBER = '[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九]';

/** Reads 12, 十二 and 二〇一八. */
export function readNumber(text: string): number {
  const digits = text
    .replace(/^十/, '一十')
    .replace(/十$/, '〇')
    .replace('十', '')
    .replace(/\D/g, (digit) => String(Math.max(DIGITS.indexOf(digit), 0)));
  return Number(digits);
}

const MAX_DATE_LENGTH = 200;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const TIME_OF_DAY = /(\s+|t)([上下]午\s*)?\d\d?:\d\d[\d:.]*\s*([ap]m|z|[+-]\d\d:?\d\d)?$/;

type Parts = readonly (string | undefined)[];

function toIsoDate([year = '', ...rest]: Parts): string {
  const fullYear = year.length === 2 ? `20${year}` : year;
  return [fullYear, ...rest.map((part) => part?.padStart(2, '0'))].join('-');
}

/** Every order of year, month and day that the text allows. */
function possibleOrders(text: string): Parts[] {
  const numbers = text.match(/\d+/g) ?? [];
  const [first = '', second, third] = numbers;
  const month = MONTHS.findIndex((name) => text.includes(name)) + 1;
  if (month > 0 && numbers.length === 1) {
    // A spreadsheet writes a month as Sep-18.
    return /^\d\d?\D+$/.test(text) ? [] : [[first, String(month)]];
  }
  if (month > 0) {
    const [year, day] = first.length === 4 ? [first, second] : [second, first];
    return numbers.length === 2 ? [[year, String(month), day]] : [];
  }
  // Stored as a number, 2017.10 has lost its last digit.
  if (/^\d{4}\.1$/.test(text)) {
    return [numbers, [first, '10']];
  }
  if (/^\d{6}$/.test(text)) {
    const short = text.match(/../g) ?? [];
    return /^(19[5-9]|20)/.test(text) ? [[text.slice(0, 4), text.slice(4)], short] : [short];
  }
  if (numbers.length === 1 || /^\d{4}\.\d{4}$/.test(text)) {
    return [/^(\d{4})(\d\d)(\d\d)?$/.exec(numbers.join(''))?.slice(1).filter(Boolean) ?? []];
  }
  if (first.length === 4 || text.includes('年')) {
    return [numbers];
  }
  return numbers.length === 3 ? [numbers, [third, first, second], [third, second, first]] : [];
}

/**
 * The dates that a cell may mean: two for 01/02/2019, and `yyyy-mm` when it gives no day. An ID
 * number can then settle what the cell leaves open.
 */
export function readDates(text: string): string[] {
  if (isDate(text)) {
    return [text];
  }
  // Programs write a Chinese midnight as 16:00 of the day before, in UTC.
  if (isMoment(text)) {
    return [formatTime(text).slice(0, 10)];
  }
  if (/[农阴旧]历|月初/.test(text)) {
    return [];
  }
  const plain = text
    .slice(0, MAX_DATE_LENGTH)
    .normalize('NFKC')
    .toLowerCase()
    .replace(TIME_OF_DAY, '')
    .replace(/[〇○零一二三四五六七八九十]+/g, (number) => String(readNumber(number)));
  // A date that lost its format is a number of days from 30 December 1899.
  const dates = /^\d{5}(\.\d+)?$/.test(plain)
    ? [new Date(Date.UTC(1899, 11, 30 + parseInt(plain))).toISOString().slice(0, 10)]
    : possibleOrders(plain).map(toIsoDate);
  return [...new Set(dates)].filter((date) => isDate(date) || isDate(`${date}-01`));
}
