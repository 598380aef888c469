import { isDate } from '../../core/formats';
import { dateOfSerial } from './cells';
import { memoised } from './memoised';
import { readNumber } from './numerals';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const TIME_OF_DAY = /(\s+|t)([上下]午\s*)?\d\d?:\d\d[\d:.]*\s*([ap]m|z|[+-]\d\d:?\d\d)?$/;

type Parts = readonly (string | undefined)[];

function written([year = '', ...rest]: Parts): string {
  const fullYear = year.length === 2 ? `20${year}` : year;
  return [fullYear, ...rest.map((part) => part?.padStart(2, '0'))].join('-');
}

/** Every order of year, month and day that the text allows. */
function ordersOf(text: string): Parts[] {
  const numbers = text.match(/\d+/g) ?? [];
  const [first = '', second, third] = numbers;
  const month = MONTHS.findIndex((name) => text.includes(name)) + 1;
  if (month > 0) {
    const [year, day] = first.length === 4 ? [first, second] : [second, first];
    return numbers.length === 2 ? [[year, String(month), day]] : [];
  }
  if (numbers.length === 1) {
    return [/^(\d{4})(\d\d)(\d\d)?$/.exec(first)?.slice(1).filter(Boolean) ?? []];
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
export const readDates = memoised((text): readonly string[] => {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(TIME_OF_DAY, '')
    .replace(/[〇○零一二三四五六七八九十]+/g, (number) => String(readNumber(number)));
  // A date that lost its format is a day number.
  const dates = /^\d{5}(\.\d+)?$/.test(plain)
    ? [dateOfSerial(Number(plain))]
    : ordersOf(plain).map(written);
  return [...new Set(dates)].filter((date) => isDate(date) || isDate(`${date}-01`));
});
