// Which kind of field a column is. A guess stands only if the import reads every cell by it.
import { DECIMALS, enumeration, type Label } from '../../src/config';
import type { Field } from '../../src/engine/core/fields';
import { parseField } from '../../src/engine/core/parse';
import { readCell } from '../../src/engine/server/import/cells';
import { PERSON } from '../../src/engine/server/spreadsheet/names';
import type { Cell } from '../../src/engine/server/spreadsheet/readSheets';
import { isBlank, spelling } from '../../src/engine/server/spreadsheet/values';
import {
  choice,
  date,
  flag,
  longText,
  moment,
  money,
  number,
  reference,
  region,
  text as shortText,
} from '../../src/manifest';
import type { PlainKind, Shape } from './source';

export interface Sample {
  /** Without what it has in brackets. */
  readonly heading: string;
  /** One for each row. */
  readonly cells: readonly (Cell | undefined)[];
  /** The names of people anywhere in the file. */
  readonly people: ReadonlySet<string>;
}

export const CODE = /(编号|编码|代码|[单工学证卡批]号|号码|条码|\b(code|no|id|number)\.?)$/i;
const PHONE = /电话|手机|座机|联系方式|phone|mobile|\btel\b/i;
const PRIVATE =
  /身份证|证件|护照|卡号|账号|住址|家庭地址|邮箱|微信|e-?mail|passport|\bid ?(card|n)/i;
const PRIVATE_VALUE =
  /(?<![\da-z])((86)?1[2-9]\d[ -]?\d{4}[ -]?\d{4}|\d{6}(19|20)\d\d[01]\d{6}[\dx]|0\d{2,3}-\d{7,8})(?!\d)|\w@[\w-]+\.\w/i;
export const MONEY =
  /金额|[单总售进原现]价|价[格值]|费用?$|款$|预算|成本|补[贴助]|price|cost|amount|fee/i;
const PROSE = /备注|说明|描述|内容|意见|note|remark|comment|description/i;
const CATEGORY =
  /([类型级]|[类性级]别|状[态况]|[方形]式|方法|结[果论]|来源|用途|单位|科室|部门|颜色|品牌|职[称务]|岗位|学历|学期|季度|阶段|性质|渠道|项目|程度|评价|kind|type|status|state|category|level|grade|gender|sex|unit|result|department)$|是否/i;
/** They start as a surname does. */
const NO_NAME = /^(.[级色]|常[规用]|金属|高危)$/;
/** Words that read like a class or a state under any heading. */
const TERM = /^(.|[已未不待无].*|.*[级类型式期班格规用属色危科])$/u;
const YES = /^(是|yes|y|true|[√✓✔])$/i;
const NO = /^(否|no|n|false|[×✗])$/i;

const MAX_CHOICES = 12;
const MAX_CHOICE_LENGTH = 20;

const PLAIN: Record<PlainKind, (label: Label) => Field> = {
  text: shortText,
  longText,
  number,
  money,
  flag,
  date,
  moment,
  region,
};

export function fieldOf(shape: Shape): Field {
  const label: Label = ['', ''];
  if (shape.kind === 'choice') {
    const rows = shape.words.map((word, at) => [at + 1, word, word] as const);
    return { ...choice(label, enumeration(...rows)), ...shape.options };
  }
  if (shape.kind === 'reference') {
    return { ...reference(label, shape.target), ...shape.options };
  }
  return { ...PLAIN[shape.kind](label), ...shape.options };
}

export function isValue(cell: Cell | undefined): cell is Cell {
  return cell !== undefined && cell.type !== 'error' && cell.type !== 'uncomputed';
}

const saysSomething = (cell: Cell | undefined): cell is Cell => isValue(cell) && !isBlank(cell);

function textShape({ heading, cells }: Sample, options: object = {}): Shape {
  const texts = cells.filter(isValue).map(({ text }) => text);
  const longest = texts.reduce((most, { length }) => Math.max(most, length), 0);
  const isLong = longest > 100 || PROSE.test(heading) || texts.some((text) => /\n/.test(text));
  const max = longest > 2000 ? { max: Math.ceil(longest / 1000) * 2000 } : {};
  return { kind: isLong ? 'longText' : 'text', options: { ...options, ...max } };
}

/** A format would keep only the first of two phones in a cell, so it must take each as written. */
function* personalShapes(sample: Sample, texts: readonly string[]): Generator<Shape> {
  const isPhone = PHONE.test(sample.heading);
  const byHeading = isPhone || PRIVATE.test(sample.heading);
  const areShort = texts.length > 0 && texts.every(({ length }) => length < 5);
  if (!(byHeading && !areShort) && !texts.some((text) => PRIVATE_VALUE.test(spelling(text)))) {
    return;
  }
  for (const format of ['idCard', 'phone', 'telephone'] as const) {
    const shape: Shape = { kind: 'text', options: { format, personal: true } };
    const isLikely = texts.length > 0 && (format !== 'telephone' || isPhone);
    const field = fieldOf(shape);
    const isOne = (text: string): boolean =>
      /^(\d[,.]?){11}0*$/.test(text) || !parseField(field, text).problem;
    if (isLikely && texts.every(isOne)) {
      yield shape;
    }
  }
  // An import refuses a masked value in a personal field, and it has nothing left to hide.
  yield textShape(sample, texts.some((text) => text.includes('***')) ? {} : { personal: true });
}

function* yesOrNo({ heading, cells }: Sample, texts: readonly string[]): Generator<Shape> {
  const isAsked = /是否|有无/.test(heading);
  const hasYes = texts.some((text) => YES.test(text));
  // A flag is never empty, so it would turn "not known" into no.
  const hasGaps = texts.length < cells.length && texts.some((text) => NO.test(text));
  if (!hasGaps && (isAsked || hasYes || (texts.length > 0 && texts.every((one) => NO.test(one))))) {
    yield { kind: 'flag', options: {} };
  }
}

export function looksDated({ heading, cells }: Sample): boolean {
  const said = cells.filter(saysSomething);
  const isDate = ({ type, text }: Cell): boolean =>
    type === 'date' || /^((19|20)\d\d[-/.年]\d\d?[-/.月]\d\d?|\d\d?\/\d\d?\/\d{4})\b/.test(text);
  return /日期|生日|\bdate\b/i.test(heading) || said.filter(isDate).length * 2 > said.length;
}

function* dateShapes(sample: Sample, said: readonly Cell[]): Generator<Shape> {
  // A date would drop whatever else its cell says.
  const arePlain = said.every(({ text }) => /^[^\p{Script=Han}]*(年.*[日号\d])?$/u.test(text));
  if (looksDated(sample) && arePlain) {
    const hasTime = said.some(({ time, text }) => time ?? /[:：](?!00(:00)?$)|[1-9]0?:/.test(text));
    yield { kind: hasTime ? 'moment' : 'date', options: {} };
  }
}

function* numberShapes(heading: string, texts: readonly string[]): Generator<Shape> {
  const isMoney = MONEY.test(heading) || texts.some((text) => /^[¥￥]|元$/.test(text));
  const isCode = CODE.test(heading) || /邮编|号$/.test(heading);
  if (isCode || texts.some((text) => /^0\d/.test(text))) {
    return;
  }
  const isSigned = texts.some((text) => text.includes('-'));
  if (isMoney) {
    yield { kind: 'money', options: isSigned ? { min: -999_999_999 } : {} };
  }
  for (let decimals = 0; texts.length > 0 && decimals <= DECIMALS.max; decimals++) {
    yield { kind: 'number', options: { decimals } };
  }
}

/** A choice is copied into the manifest, so anything that may be about a person rules it out. */
function* choiceShapes({ heading, cells, people }: Sample): Generator<Shape> {
  const used = cells.filter(isValue).filter((cell) => !isBlank(cell) || /^[无未]/.test(cell.text));
  const words = [...new Map(used.map(({ text }) => [spelling(text), text])).values()];
  const isNamed = CATEGORY.test(heading);
  const repeat = words.length > 1 && words.length * 2 <= used.length;
  const areTerms = words.every((word) => TERM.test(word) || YES.test(word) || NO.test(word));
  const mayBePersonal = (word: string): boolean =>
    word.length > MAX_CHOICE_LENGTH ||
    /\d{5}|\d[号室栋幢]|[\n@]|医生|老师|先生|女士/.test(word) ||
    (!NO_NAME.test(word) && PERSON.test(word.replace(/\s|[借领(（].*|[使保负][用管责].*/g, ''))) ||
    [...people].some((name) => word.includes(name));
  const isFew = words.length > 0 && words.length <= MAX_CHOICES;
  const isLikely = isNamed ? words.length < used.length || areTerms : repeat && areTerms;
  if (isFew && isLikely && !words.some(mayBePersonal)) {
    yield { kind: 'choice', words, options: {} };
  }
}

/** The likeliest first. */
function* guesses(sample: Sample): Generator<Shape> {
  const said = sample.cells.filter(saysSomething);
  const texts = said.map(({ text }) => text);
  yield* yesOrNo(sample, texts);
  yield* personalShapes(sample, texts);
  yield* dateShapes(sample, said);
  if (/(地区|区县|行政区划)$/.test(sample.heading)) {
    yield { kind: 'region', options: { anywhere: true } };
  }
  yield* numberShapes(sample.heading, texts);
  yield* choiceShapes(sample);
}

export function shapeOf(sample: Sample): Shape {
  const cells = [...new Map(sample.cells.filter(isValue).map((one) => [one.text, one])).values()];
  const reads = (shape: Shape): boolean => {
    const field = fieldOf(shape);
    return cells.every((cell) => !readCell(field, cell).problem);
  };
  // A personal text that fails has a damaged cell, which no other kind would mend.
  const isLast = ({ options }: Shape): boolean => options.personal === true && !options.format;
  const shape = [...guesses(sample)].find((each) => isLast(each) || reads(each));
  const chosen = shape ?? textShape(sample);
  const field = fieldOf(chosen);
  const isFilled = sample.cells.every(
    (cell) => saysSomething(cell) && readCell(field, cell).value !== undefined,
  );
  return isFilled && chosen.kind !== 'flag' && chosen.kind !== 'longText'
    ? { ...chosen, options: { required: true, ...chosen.options } }
    : chosen;
}
