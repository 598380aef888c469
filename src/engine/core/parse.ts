// Checks one value against its field. The forms and the server both call this, so they agree.
import { findChoice, MAX_INTEGER, type Label, REGION_CODE } from '@/config';
import type { TableField } from './childTable';
import {
  isMultiple,
  type ChoiceField,
  type ChoicesField,
  type Field,
  type FieldKind,
  type FieldsByKind,
  type MoneyField,
  type NumberField,
  type ReferencesField,
  type TextField,
} from './fields';
import {
  LOCAL_ADDRESS,
  parseFile,
  STILL_UPLOADING,
  type FilesField,
  type RichTextField,
} from './fileFields';
import { formats, isDate, isMoment } from './formats';
import * as problem from './problems';

/** The value as it is stored, or what is wrong with it. */
export type Parsed<Value = unknown> =
  | { readonly value: Value; readonly problem?: undefined }
  | { readonly value?: undefined; readonly problem: Label };

const MAX_NUMBER = 999_999_999;
const MAX_ITEMS = 500;

/** PostgreSQL stores neither NUL nor half a surrogate pair, and spreadsheets refuse the rest. */
export function hasBadCharacter(text: string): boolean {
  return /[\p{Cc}\p{Cs}]/u.test(text.replace(/[\t\n\r]/g, ''));
}

export function isId(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value > 0 && value <= MAX_INTEGER;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Text that shows nothing, such as a lone zero-width space, is empty too. */
export function isEmpty(value: unknown): boolean {
  return (
    value === undefined ||
    value === null ||
    (typeof value === 'string' && /^[\s\p{Cf}]*$/u.test(value))
  );
}

export function emptyValue(field: Field): unknown {
  if (field.kind === 'flag') {
    return false;
  }
  return isMultiple(field) ? [] : null;
}

function parseText(field: TextField, raw: unknown): Parsed<string> {
  if (typeof raw !== 'string') {
    return { problem: problem.NOT_TEXT };
  }
  if (hasBadCharacter(raw)) {
    return { problem: problem.BAD_CHARACTER };
  }
  const format = field.format && formats[field.format];
  const lines = field.kind === 'text' ? raw.replace(/[\t\n\r]+/g, ' ') : raw;
  const value = (format?.normalise?.(lines) ?? lines).trim();
  if (format && !format.test(value)) {
    return { problem: format.message };
  }
  // Counted in code points, so that a rare character such as 𠮷 is one and not two.
  const length = Array.from(value).length;
  if (length < (field.min ?? 0)) {
    return { problem: problem.tooShort(field.min ?? 0) };
  }
  return length > field.max ? { problem: problem.tooLong(field.max) } : { value };
}

function parseRichText({ label, max }: RichTextField, raw: unknown): Parsed<string> {
  const parsed = parseText({ kind: 'longText', label, max }, raw);
  return parsed.value?.includes(`<img src="${LOCAL_ADDRESS}`)
    ? { problem: STILL_UPLOADING }
    : parsed;
}

function rangeProblem(field: NumberField | MoneyField, amount: number): Label | undefined {
  // A filter's bound on a sum or a product may be larger than anything that is entered.
  const limit = field.derived ? Number.MAX_SAFE_INTEGER : MAX_NUMBER;
  const { min = -limit, max = limit } = field;
  if (amount < min) {
    return problem.tooSmall(min);
  }
  return amount > max ? problem.tooLarge(max) : undefined;
}

function parseNumber(field: NumberField, raw: unknown): Parsed<number> {
  if (typeof raw !== 'number' || !Number.isFinite(raw)) {
    return { problem: problem.NOT_A_NUMBER };
  }
  if (Number(raw.toFixed(field.decimals)) !== raw) {
    return { problem: problem.tooPrecise(field.decimals) };
  }
  const outOfRange = rangeProblem(field, raw);
  return outOfRange ? { problem: outOfRange } : { value: raw };
}

function parseMoney(field: MoneyField, raw: unknown): Parsed<string> {
  const written = typeof raw === 'string' || typeof raw === 'number' ? String(raw).trim() : '';
  const [, yuan, fen = ''] = /^(-?\d+)(?:\.(\d*))?$/.exec(written) ?? [];
  if (yuan === undefined) {
    return { problem: problem.NOT_A_NUMBER };
  }
  const wrong = fen.length > 2 ? problem.tooPrecise(2) : rangeProblem(field, Number(written));
  return wrong
    ? { problem: wrong }
    : { value: `${yuan.replace(/^(-?)0+(?=\d)/, '$1')}.${fen.padEnd(2, '0')}` };
}

function parseChoice(field: ChoiceField | ChoicesField, raw: unknown): Parsed {
  return findChoice(field.choices, raw) ? { value: raw } : { problem: problem.NOT_A_CHOICE };
}

function parseId(raw: unknown): Parsed<number> {
  return isId(raw) ? { value: raw } : { problem: problem.NOT_AN_ID };
}

/** Checks the code's shape. Whether it exists, and is a district, is for the server to say. */
function parseRegion(raw: unknown): Parsed<string> {
  const code = typeof raw === 'string' || typeof raw === 'number' ? String(raw) : '';
  return REGION_CODE.test(code) ? { value: code } : { problem: problem.NOT_A_REGION };
}

function parseList(
  field: ChoicesField | ReferencesField | FilesField,
  raw: unknown,
  parseItem: (item: unknown) => Parsed,
): Parsed {
  if (!Array.isArray(raw)) {
    return { problem: problem.NOT_A_LIST };
  }
  const { min = 0, max = MAX_ITEMS } = field;
  const value = [...new Set<unknown>(raw)];
  if (value.length > max) {
    return { problem: problem.tooMany(max) };
  }
  const wrong = value.map(parseItem).find((item) => item.problem);
  return wrong ?? (value.length < min ? { problem: problem.tooFew(min) } : { value });
}

/** Checks the shape, and gives copies of the rows. Their cells are for `validate`. */
function parseRows({ min = 0, max }: TableField, raw: unknown): Parsed {
  if (!Array.isArray(raw) || !raw.every(isPlainObject)) {
    return { problem: problem.NOT_ROWS };
  }
  if (raw.length < min || raw.length > max) {
    return { problem: raw.length > max ? problem.tooManyRows(max) : problem.tooFewRows(min) };
  }
  return { value: raw.map((row) => ({ ...row })) };
}

const parsers: { [Kind in FieldKind]: (field: FieldsByKind[Kind], raw: unknown) => Parsed } = {
  text: parseText,
  longText: parseText,
  secret: ({ label, min, max }, raw) => parseText({ kind: 'text', label, min, max }, raw),
  number: parseNumber,
  money: parseMoney,
  flag: (_, raw) => (typeof raw === 'boolean' ? { value: raw } : { problem: problem.NOT_A_FLAG }),
  date: (_, raw) =>
    typeof raw === 'string' && isDate(raw) ? { value: raw } : { problem: problem.NOT_A_DATE },
  moment: (_, raw) =>
    typeof raw === 'string' && isMoment(raw)
      ? { value: new Date(raw).toISOString() }
      : { problem: problem.NOT_A_MOMENT },
  data: (_, raw) => (isPlainObject(raw) ? { value: raw } : { problem: problem.NOT_AN_OBJECT }),
  choice: parseChoice,
  choices: (field, raw) => parseList(field, raw, (item) => parseChoice(field, item)),
  region: (_, raw) => parseRegion(raw),
  reference: (_, raw) => parseId(raw),
  references: (field, raw) => parseList(field, raw, parseId),
  image: (_, raw) => parseFile(raw),
  files: (field, raw) => parseList(field, raw, parseFile),
  video: (_, raw) => parseFile(raw),
  audio: (_, raw) => parseFile(raw),
  richText: parseRichText,
  table: parseRows,
};

function parseAs<Kind extends FieldKind>(
  kind: Kind,
  field: FieldsByKind[Kind],
  raw: unknown,
): Parsed {
  return parsers[kind](field, raw);
}

function requiredMessage(field: Field): Label {
  const format = field.kind === 'text' && field.format ? formats[field.format] : undefined;
  return field.requiredMessage ?? format?.requiredMessage ?? problem.REQUIRED;
}

export function parseField(field: Field, raw: unknown): Parsed {
  // A flag has no empty state: reading null as false would switch things off unasked.
  if (field.kind === 'flag' && raw !== undefined) {
    return parseAs(field.kind, field, raw);
  }
  if (isEmpty(raw) || (isMultiple(field) && Array.isArray(raw) && raw.length === 0)) {
    return field.required ? { problem: requiredMessage(field) } : { value: emptyValue(field) };
  }
  return parseAs(field.kind, field, raw);
}
