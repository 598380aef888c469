// A field's kind and rules, in words.
import {
  editions,
  findChoice,
  formatNames,
  formatSize,
  joinedBy,
  joinWithCommas,
  roles,
  type Label,
} from '@/config';
import { isTable } from '../childTable';
import {
  conditionFrom,
  isWord,
  listed,
  parentsIn,
  withParents,
  type Condition,
  type TestWord,
} from '../conditions';
import { isDerived, type Derivation } from '../derived';
import { isMultiple, isReferring, type Field, type Fields } from '../fields';
import type { Grant } from '../permissions';
import type { Catalogue } from '../resource';
import { FORMATS, KINDS } from './kindNames';

type OptionOf<Subject> = Subject extends unknown ? keyof Subject : never;

type ValueOf<Subject, Option> = Subject extends unknown
  ? NonNullable<Subject[Option & keyof Subject]>
  : never;

/**
 * How each option reads; null if it is no rule, or is described elsewhere. The compiler demands an
 * entry for every option, so none can be missing from the review.
 */
export type Phrasebook<Subject, Context> = {
  readonly [Option in OptionOf<Subject>]:
    ((value: ValueOf<Subject, Option>, context: Context) => Label | Label[]) | Label | null;
};

function isLabel(phrases: Label | Label[]): phrases is Label {
  return typeof phrases[0] === 'string';
}

/** The phrases for the options that the subject sets, in the phrasebook's order. */
export function describeOptions<Subject extends object, Context>(
  book: Phrasebook<Subject, Context>,
  subject: Subject,
  context: Context,
): Label[] {
  const entries = Object.entries(book as Phrasebook<Record<string, unknown>, Context>);
  return entries.flatMap(([option, entry]) => {
    const value = (subject as Record<string, unknown>)[option] ?? false;
    if (!entry || value === false) {
      return [];
    }
    const phrases = typeof entry === 'function' ? entry(value, context) : entry;
    return isLabel(phrases) ? [phrases] : phrases;
  });
}

/** Puts a label in place of each `{}` of a sentence, in both languages. */
export function worded(sentence: Label, ...parts: (Label | string | number)[]): Label {
  const filled = (language: 0 | 1): string => {
    const left = parts.map((part) => (typeof part === 'object' ? part[language] : String(part)));
    return sentence[language].replace(/\{\}/g, () => left.shift() ?? '');
  };
  return [filled(0), filled(1)];
}

export function describeGrants(grants: readonly Grant[]): Label {
  const holders = [...new Set(grants)].map((grant): Label => {
    const role = findChoice(roles, grant)?.label;
    return role ? [role[0], role[1].toLowerCase()] : worded(['标签 {}', 'tag {}'], grant);
  });
  return holders.length > 0 ? joinWithCommas(holders) : ['无人', 'nobody'];
}

const TESTS = {
  filled: ['{}已填', '{} is filled'],
  empty: ['{}为空', '{} is empty'],
  today: ['{}是今天', '{} is today'],
  past: ['{}已过', '{} has passed'],
  future: ['{}未到', '{} is still to come'],
} satisfies Record<TestWord, Label>;

/** Chinese readers know a field by its label, and English ones by its name in the manifest. */
export function fieldName(fields: Fields, name: string): Label {
  return [fields[name]?.label[0] ?? (name === 'id' ? '本记录' : name), name];
}

export function resourceName(name: string, resources: Catalogue): Label {
  return [resources.named(name).label[0], name];
}

export function valueName(field: Field | undefined, value: unknown): Label {
  if (Array.isArray(value)) {
    return joinWithCommas(value.map((item) => valueName(field, item)));
  }
  if (typeof value === 'boolean') {
    return value ? ['是', 'yes'] : ['否', 'no'];
  }
  const choice = field && 'choices' in field ? findChoice(field.choices, value) : undefined;
  const plain = typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
  return choice?.label ?? (plain === undefined ? ['空', 'empty'] : [plain, plain]);
}

export function conditionInWords(condition: Condition, fields: Fields): Label {
  const tests = Object.entries(condition).map(([name, test]) => {
    if (isWord(test)) {
      return worded(TESTS[test], fieldName(fields, name));
    }
    const values = listed(test).map((value) => valueName(fields[name], value));
    return worded(
      ['{}为{}', '{} is {}'],
      fieldName(fields, name),
      joinedBy(['或', ' or '], values),
    );
  });
  return joinedBy(['且', ' and '], tests);
}

interface Place {
  readonly field: Field;
  /** Those that its rules can name. */
  readonly fields: Fields;
  readonly resources: Catalogue;
}

function boundUnit(field: Field): Label {
  if (isMultiple(field)) {
    return ['项', ' items'];
  }
  return field.kind === 'number' || field.kind === 'money' ? ['', ''] : ['字', ' characters'];
}

function targetFields({ field, resources }: Place): Fields {
  return isReferring(field) ? resources.named(field.target).fields : {};
}

function derivationInWords(derived: Derivation, { field, fields, resources }: Place): Label[] {
  if ('rules' in derived) {
    const parents = parentsIn(derived.rules.map(([, when]) => when));
    const tested = withParents(fields, parents, resources);
    return derived.rules.map(([value, when]) =>
      when
        ? worded(
            ['若{}则为{}', 'if {}, {}'],
            conditionInWords(when, tested),
            valueName(field, value),
          )
        : worded(['否则为{}', 'else {}'], valueName(field, value)),
    );
  }
  if ('formula' in derived) {
    const labelled = derived.formula.replace(/[a-z]\w*/g, (name) => fieldName(fields, name)[0]);
    return [[`= ${labelled}`, `= ${derived.formula}`]];
  }
  const { children, summed, by, where } = derived;
  const inline = fields[children];
  const [rows, theirs] = isTable(inline)
    ? [fieldName(fields, children), inline.columns]
    : [resourceName(children, resources), resources.named(children).fields];
  return [
    summed
      ? worded(['其{}的{}之和', 'over its {} rows, the sum of {}'], rows, fieldName(theirs, summed))
      : worded(['其{}的条数', 'counts its {} rows'], rows),
    ...(by ? [worded(['按其{}', 'by their {}'], fieldName(theirs, by))] : []),
    ...(where ? [worded(['只计{}的', 'where {}'], conditionInWords(where, theirs))] : []),
  ];
}

export const FIELD_OPTIONS: Phrasebook<Field, Place> = {
  required: ['必填', 'required'],
  personal: ['个人信息', 'personal'],
  unlogged: ['日志不记录其值', 'value kept out of the log'],
  choices: (choices) =>
    worded(['可选：{}', 'from: {}'], joinWithCommas(choices.map(({ label }) => label))),
  format: (format) => FORMATS[format],
  min: (min, { field }) => worded(['至少{}{}', 'at least {}{}'], min, boundUnit(field)),
  max: (max, { field }) => worded(['至多{}{}', 'at most {}{}'], max, boundUnit(field)),
  decimals: (count) =>
    count === 0 ? ['整数', 'whole'] : worded(['至多{}位小数', 'up to {} decimals'], count),
  atLeast: (other, { fields }) => worded(['不小于{}', 'not below {}'], fieldName(fields, other)),
  default: (value, { field }) => worded(['默认为{}', 'default {}'], valueName(field, value)),
  accept: (formats) => formatNames(formats),
  maxBytes: (bytes) => worded(['每个至多 {}', 'up to {} each'], formatSize(bytes)),
  public: ['无需登录即可下载', 'fetched without signing in'],
  anyLevel: ['省、市或区县', 'any level'],
  anywhere: ['可在管辖范围之外', "may lie outside the user's territory"],
  within: (pairs, place) =>
    Object.entries(pairs).map(([theirs, ours]) =>
      worded(
        ['其{}须与{}一致', 'its {} matches {}'],
        fieldName(targetFields(place), theirs),
        fieldName(place.fields, ours),
      ),
    ),
  where: (values, place) =>
    Object.entries(conditionFrom(values)).map(([name, wanted]) =>
      worded(
        ['其{}须为{}', 'its {} is {}'],
        fieldName(targetFields(place), name),
        joinedBy(
          ['或', ' or '],
          wanted.map((value) => valueName(targetFields(place)[name], value)),
        ),
      ),
    ),
  unique: (keys, { field }) =>
    keys.map((key) => {
      const names = key.map((name) => fieldName(isTable(field) ? field.columns : {}, name));
      return worded(['不可重复：{}', 'unique: {}'], joinWithCommas(names));
    }),
  wide: ['可选范围之外的名称', 'offers names beyond the scope'],
  owned: ['随所关联的记录一并删除', 'deleted along with it'],
  weak: ['所关联的记录删除时清空', 'emptied when that is deleted'],
  nameless: ['不给出所关联记录的名称', 'given without its name'],
  copied: ['自关联记录复制', 'copied'],
  ordered: ['有先后顺序', 'ordered'],
  when: (when, { fields }) => worded(['仅当{}', 'when {}'], conditionInWords(when, fields)),
  edition: (edition) =>
    worded(['仅{}', '{} edition'], [findChoice(editions, edition)?.label[0] ?? '', edition]),
  search: ['可搜索', 'searched'],
  exact: ['筛选须完全一致', 'filtered exactly'],
  hidden: ['不在页面显示', 'hidden'],
  derived: derivationInWords,
  computed: (_, { field }) => (isDerived(field) ? [] : ['由系统填写', 'computed']),
  fixed: ['创建后不可改', 'fixed once created'],
  reserved: (values, { field }) =>
    ('choices' in field ? field.choices : []).flatMap(({ value, label }) => {
      const grants = values[value];
      return grants
        ? [worded(['{}仅{}可选', '{} chosen by {}'], label, describeGrants(grants))]
        : [];
    }),
  write: (grants) => worded(['仅{}可填', 'set by {}'], describeGrants(grants)),
  kind: null,
  target: null,
  columns: null,
  label: null,
  help: null,
  requiredMessage: null,
  words: null,
  swatches: null,
  schoolYear: null,
  crop: null,
};

export interface FieldReview {
  readonly name: string;
  readonly label: Label;
  readonly kind: Label;
  readonly rules: readonly Label[];
}

/** The fields, each table followed by its columns. */
export function reviewWithColumns(fields: Fields, resources: Catalogue): FieldReview[] {
  return reviewFields(fields, resources).flatMap((review) => {
    const field = fields[review.name];
    const columns = reviewFields(isTable(field) ? field.columns : {}, resources);
    const within = columns.map((column) => ({
      ...column,
      name: `${review.name}.${column.name}`,
      label: joinedBy(['：', ': '], [review.label, column.label]),
    }));
    return [review].concat(within);
  });
}

/** `others` are further fields that the rules may name, as an action's may name its row's. */
export function reviewFields(
  fields: Fields,
  resources: Catalogue,
  others: Fields = {},
): FieldReview[] {
  return Object.entries(fields).map(([name, field]) => {
    const kind: Label = [KINDS[field.kind], field.kind];
    return {
      name,
      label: field.label,
      kind: isReferring(field)
        ? worded(['{}：{}', '{} to {}'], kind, resourceName(field.target, resources))
        : kind,
      rules: describeOptions(FIELD_OPTIONS, field, {
        field,
        fields: { ...others, ...fields },
        resources,
      }),
    };
  });
}
