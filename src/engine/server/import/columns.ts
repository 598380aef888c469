// The columns that a manifest gives a file: the headings they go by, and their template.
import { joinWithSemicolons, verbatim, type Label } from '@/config';
import { isTable } from '../../core/childTable';
import { flagWords, isMultiple, isReferring, type Field } from '../../core/fields';
import { parseField } from '../../core/parse';
import { canSet } from '../../core/permissions';
import { inEdition, newRowValues, offeredChoices } from '../../core/record';
import { STAMP_LABELS, type Resource } from '../../core/resource';
import type { UnreadColumn } from '../../core/wire';
import type { Context } from '../gateway';
import type { Template, TemplateColumn } from '../spreadsheet/template';
import { isReadable } from './cells';
import type { ImportJob, Matcher } from './entries';
import type { SearchColumn } from './lines';
import type { Say } from './pipeline';
import { loadTargets } from './references';

const MOBILE = ['手机', '手机号', '手机号码', 'Mobile'];
const PHONE = [...MOBILE, '电话', '电话号码', '联系电话', '联系方式', 'Phone'];
const REGION = ['地区', '区县', '区域', '所在区县', '所属区县', '所属地区', '行政区划', 'District'];

/** In a resource called 设备, 所属部门 is also 部门, 设备类型 also 类型, and the title also 设备 and 名称. */
function usualAliases({ title, label }: Resource, name: string, field: Field): string[] {
  const format = field.kind === 'text' ? field.format : undefined;
  return [
    field.label[0].replace(/^(所属|所在)/, '').replace(label[0], ''),
    `${label[0]}${field.label[0]}`,
    ...(name === title ? [...label, '名称', 'Name'] : []),
    ...(format === 'phone' || format === 'telephone' ? PHONE : []),
    ...(field.kind === 'region' ? REGION : []),
  ].filter(Boolean);
}

function whyUnread({ principal }: Context, field: Field): UnreadColumn['reason'] | undefined {
  if (field.computed) {
    return 'computed';
  }
  const readable = isReadable(field) || isReferring(field) || isTable(field);
  return readable && inEdition(field, principal.edition) ? undefined : 'unsupported';
}

function shownFields({ fields }: Resource): [string, Field][] {
  return Object.entries(fields).filter(([, field]) => !field.hidden);
}

export async function loadJob(
  context: Context,
  resource: Resource,
  matcher: Matcher,
): Promise<ImportJob> {
  const declared = shownFields(resource)
    .filter(([, field]) => !whyUnread(context, field))
    .map(([name, field]) => ({ name, field, aliases: usualAliases(resource, name, field) }));
  return {
    context,
    resource,
    matcher,
    columns: (await matcher.columns?.(context, declared)) ?? declared,
  };
}

/** The columns to read, then those that an export may have and an import passes over. */
export function searchColumns(job: ImportJob): SearchColumn[] {
  const { context, resource, columns, matcher } = job;
  const unread = (name: string, label: Label, reason: SearchColumn['unread']): SearchColumn[] =>
    columns.some((column) => column.name === name) ? [] : [{ name, label, unread: reason }];
  return [
    ...columns.map(({ name, field: { label }, aliases }) => ({ name, label, aliases })),
    ...shownFields(resource).flatMap(([name, field]) =>
      unread(name, field.label, whyUnread(context, field)),
    ),
    ...Object.entries(STAMP_LABELS).flatMap(([name, label]) => unread(name, label, 'computed')),
    ...(matcher.derived ?? []).flatMap((label) => unread(label[1], label, 'computed')),
    ...unread('serial number', ['序号', 'No.'], 'computed'),
  ];
}

/** A longer drop-down is of no use, and the names can be typed. */
const MAX_OFFERED_NAMES = 500;

const HINTS: Readonly<Partial<Record<Field['kind'], Label>>> = {
  date: ['如 2025-09-01。', 'Such as 2025-09-01.'],
  moment: ['如 2025-09-01 14:30。', 'Such as 2025-09-01 14:30.'],
  region: ['如 浙江省杭州市西湖区，或区划代码。', 'Such as 浙江省杭州市西湖区, or its code.'],
  reference: ['填写系统中已有的名称。', 'The name of one that exists.'],
};

const SEVERAL: Label = ['可填多项，用顿号分隔。', 'Several may be given, between commas.'];

function severalHint(field: Field): Label {
  if (!isTable(field)) {
    return SEVERAL;
  }
  const asked = Object.values(field.columns).filter((one) => !one.hidden && !one.computed);
  const [zh, en] = joinWithSemicolons(
    asked.map(({ label }) => [`${label[0]}：…`, `${label[1]}: …`]),
  );
  return [`格内每行写一条（Alt+Enter 换行）：${zh}`, `A row on each line (Alt+Enter): ${en}`];
}

async function dropDownLabels(context: Context, field: Field): Promise<readonly Label[]> {
  const { viewer } = context.principal;
  if (isReferring(field)) {
    const names = new Set((await loadTargets(context, field)).map(({ name }) => name));
    return names.size > MAX_OFFERED_NAMES ? [] : [...names].map(verbatim);
  }
  if (field.kind === 'flag') {
    return Object.values(flagWords(field));
  }
  const choices = field.kind === 'choice' && viewer ? offeredChoices(field, viewer) : undefined;
  return (choices ?? ('choices' in field ? field.choices : [])).map(({ label }) => label);
}

/** The columns that this user may fill in. */
export async function recordTemplate(job: ImportJob, say: Say): Promise<Template> {
  const { context, resource, columns } = job;
  const { viewer } = context.principal;
  const defaults = newRowValues(resource, viewer);
  const offered: TemplateColumn[] = [];
  for (const { name, field, examples } of columns) {
    if (field.hidden || (viewer && !canSet(viewer, field, 'create'))) {
      continue;
    }
    // Not required of every row: a conditional field, and a reference that may have only one choice.
    const isDependent = field.when ?? (isReferring(field) && field.within);
    const required = !isDependent && parseField(field, defaults[name]).problem !== undefined;
    const hints = [
      required ? (['必填。', 'Required.'] as const) : undefined,
      HINTS[field.kind],
      isMultiple(field) ? severalHint(field) : undefined,
      field.help,
    ];
    offered.push({
      heading: say(field.label) + (required ? '*' : ''),
      width: ['region', 'reference', 'longText', 'table'].includes(field.kind) ? 28 : 20,
      hint: hints.flatMap((hint) => (hint ? say(hint) : [])).join(say(['', ' '])),
      choices: (examples ?? (await dropDownLabels(context, field))).map(say),
      strict: field.kind === 'choice' || field.kind === 'flag',
    });
  }
  return { sheetName: say(resource.label), columns: offered, rows: resource.import?.maxRows ?? 0 };
}
