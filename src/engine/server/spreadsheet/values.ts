// How people write a name, a gender, an ID number and a phone number.
import { compact, formats, isIdCard } from '../../core/formats';
import type { Cell } from './sheet';

const MAX_NAME_LENGTH = 50;

/** What people write in a cell to say that it is empty. */
export function isBlank({ text }: Cell): boolean {
  return /^(无|暂无|没有|未知|不详|空|null|none|n\/?a|[-—–－/／\\]+)$/i.test(text);
}

/** Not NFKC throughout, which would replace some rare characters with their common forms. */
export function readName(text: string): string | undefined {
  const plain = text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));
  const name = /[\p{Script=Han}\p{Co}]/u.test(plain)
    ? plain.replace(/\s/g, '').replace(/[.·•・･‧∙⋅●▪。﹒˙\u0387]+/g, '·')
    : plain.replace(/\s+/g, ' ');
  // A question mark, or half a character, stands where saving the file lost a rare one.
  const sound = /[\p{L}\p{Co}]/u.test(name) && !/^#|[?:\uFFFD\p{Cc}\p{Cs}]|\d{6}/u.test(name);
  return sound && name.length <= MAX_NAME_LENGTH ? name : undefined;
}

/** Student registers write 1 for male and 2 for female. */
export function readGender(text: string): 0 | 1 | undefined {
  const word = compact(text);
  if (/^(0?1|(1\W?)?男[性生孩]?|m|male|boy)$/i.test(word)) {
    return 0;
  }
  return /^(0?2|(2\W?)?女[性生孩]?|f|female|girl)$/i.test(word) ? 1 : undefined;
}

export function readIdCard(text: string): string | undefined {
  const number = compact(text)
    .replace(/['‘’`-]/g, '')
    .replace(/[x×Χχ]$/, 'X');
  return isIdCard(number) ? number : undefined;
}

/** Only G numbers are made from an ID number. J and L numbers merely look as if they were. */
export function idCardInStudentNumber(text: string): string | undefined {
  const number = compact(text);
  return /^g/i.test(number) ? readIdCard(number.slice(1)) : undefined;
}

/** A spreadsheet keeps 15 digits of a number, so the rest are lost even if the checksum holds. */
export function isRounded({ type, text }: Cell): boolean {
  return type === 'number' ? Number(text) >= 1e15 : /^\d([.,]\d+)?e\+?\d+$/i.test(text);
}

/** The first mobile number in a cell, else the landline that it holds. */
export function readPhone(text: string): string | undefined {
  // A number format may have grouped the digits in threes.
  const plain = text
    .normalize('NFKC')
    .replace(/^\d\d([,.]\d{3}){3}$/, (all) => all.replace(/\D/g, ''));
  const [, mobile] = /(?<![\d.])(?:86[\s-]?)?(1[2-9](?:[\s-]?\d){9})(?!\d)/.exec(plain) ?? [];
  const { normalise = compact, test } = formats.telephone;
  const number = mobile?.replace(/\D/g, '') ?? normalise(plain);
  // Without its area code, a landline cannot be told from a mobile number that lost digits.
  return mobile || (number.startsWith('0') && test(number)) ? number : undefined;
}
