import type { Label } from '@/config';

/** A `yyyy-mm-dd` date that the calendar has. */
export function isDate(text: string): boolean {
  const time = /^[1-9]\d{3}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  // Date.parse rolls 30 February over into March, so the day must survive the round trip.
  return new Date(time).getUTCDate() === Number(text.slice(8));
}

const MOMENT = /^2\d{3}-\d\d-\d\dT([01]\d|2[0-3]):\d\d(:\d\d(\.\d{1,9})?)?(Z|[+-]\d\d:\d\d)$/;

/** An ISO 8601 instant from the year 2000 on. It must have its UTC offset. */
export function isMoment(text: string): boolean {
  return MOMENT.test(text) && isDate(text.slice(0, 10)) && !Number.isNaN(Date.parse(text));
}

/** The last character of an ID number, from its first 17 digits (GB 11643). */
export function idCardCheckDigit(digits: string): string {
  let sum = 0;
  for (const digit of digits.slice(0, 17)) {
    sum = ((sum + Number(digit)) * 2) % 11;
  }
  return '10X98765432'.charAt(sum);
}

/** The area code is not checked: areas are renumbered, and ID numbers are not. */
export function isIdCard(text: string): boolean {
  return (
    /^\d{17}[\dXx]$/.test(text) &&
    isDate(`${text.slice(6, 10)}-${text.slice(10, 12)}-${text.slice(12, 14)}`) &&
    idCardCheckDigit(text) === text.charAt(17).toUpperCase()
  );
}

export interface Format {
  readonly test: (text: string) => boolean;
  readonly message: Label;
  readonly requiredMessage?: Label;
  /** Brings what people type to the one spelling that is stored. */
  readonly normalise?: (text: string) => string;
}

function matching(pattern: RegExp): Format['test'] {
  return (text) => pattern.test(text);
}

/**
 * Chinese input methods type full-width digits, people group digits with spaces, and a phone's
 * address book copies them between invisible marks.
 */
export function compact(text: string): string {
  return text.normalize('NFKC').replace(/[\s\p{Cf}]/gu, '');
}

const COUNTRY_CODE = /^\(?(\+|00) ?86\)?[\s-]*/;

/** A mobile number's 11 digits, however they are grouped and whatever is dialled before them. */
function plainMobile(text: string): string {
  const digits = compact(text).replace(/[\p{Pd}−()]|(\d{3})\.(?=\d{4})/gu, '$1');
  return /^(?:(?:\+|00)?86)?0?(1[2-9]\d{9})$/.exec(digits)?.[1] ?? compact(text);
}

export function plainTelephone(text: string): string {
  const mobile = plainMobile(text);
  const national = text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .trim()
    // Dialled from abroad, an area code loses its 0.
    .replace(new RegExp(`${COUNTRY_CODE.source}(?![48]00)(?=10|[2-9])`), '0')
    .replace(COUNTRY_CODE, '')
    .replace(/^(0\d{2,3})\s(?=\d{7,8}$)/, '$1-');
  return /^1\d{10}$/.test(mobile)
    ? mobile
    : compact(national)
        .replace(/^\((\d+)\)-?/, '$1-')
        .replace(/^(0\d{2,3}-\d{3,4})-(?=\d{4}$)/, '$1');
}

/** A quote is how spreadsheets keep a long number as text, and × passes for an X. */
export function plainIdCard(text: string): string {
  return compact(text)
    .replace(/['‘’`\p{Pd}]/gu, '')
    .replace(/[x×Χχ]$/, 'X');
}

const definitions = {
  phone: {
    test: matching(/^1[2-9]\d{9}$/),
    message: ['请输入正确的手机号', 'Enter a valid mobile number'],
    requiredMessage: ['手机号不能为空', 'Mobile number is required'],
    normalise: plainMobile,
  },
  telephone: {
    test: matching(/^(1[2-9]\d{9}|[48]00-?\d{3}-?\d{4}|(0\d{2,3}-?)?[1-9]\d{4,7}(-\d{1,6})?)$/),
    message: ['请输入正确的手机号或座机号', 'Enter a valid mobile or landline number'],
    normalise: plainTelephone,
  },
  idCard: {
    test: isIdCard,
    message: ['请输入正确的身份证号', 'Enter a valid ID number'],
    normalise: plainIdCard,
  },
  document: {
    test: matching(/^[A-Z\d][A-Z\d()/-]{3,}$/),
    message: ['请输入正确的证件号码', 'Enter a valid document number'],
    normalise: (text) => compact(text).toUpperCase(),
  },
  code: {
    test: matching(/^[A-Za-z\d]{8,14}$/),
    message: ['请输入8到14位字母或数字', 'Enter 8 to 14 letters or digits'],
    // A scanner types the whole address that a code's QR code holds.
    normalise: (text) => compact(text).replace(/^http.*code=/i, ''),
  },
  digits: {
    test: matching(/^\d+$/),
    message: ['只能输入数字', 'Enter digits only'],
    normalise: compact,
  },
  link: {
    test: matching(/^(https?:\/\/|mailto:|tel:)\S+$/i),
    message: [
      '链接须以 http、https、mailto 或 tel 开头',
      'A link must start with http, https, mailto or tel',
    ],
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof definitions;

export const formats: Readonly<Record<FormatName, Format>> = definitions;

/** A whole phone or ID number as it is stored, if the text is one. */
export function storedNumber(text: string): string | undefined {
  const [phone, idCard] = [plainTelephone(text), plainIdCard(text)];
  if (definitions.telephone.test(phone)) {
    return phone;
  }
  return isIdCard(idCard) ? idCard : undefined;
}

/**
 * A phone keeps its end. Any other number keeps only its start, and at most a quarter of it: with the
 * end of an ID number and the birth date, the rest could be guessed.
 */
export function mask(text: string): string {
  const ofPhone: [number, number] = text.length >= 11 ? [3, 4] : [0, 2];
  const [head, tail] = definitions.telephone.test(text)
    ? ofPhone
    : [Math.min(4, Math.floor(text.length / 4)), 0];
  return (
    text.slice(0, head) +
    '*'.repeat(Math.max(1, text.length - head - tail)) +
    text.slice(text.length - tail)
  );
}
