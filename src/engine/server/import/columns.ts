// The columns that a manifest gives a file, and the headings they go by.
import type { Label } from '../../../config/label';
import { isReferring, type Field } from '../../core/fields';
import { inEdition } from '../../core/record';
import { STAMP_LABELS, type Resource } from '../../core/resource';
import type { UnreadColumn } from '../../core/wire/import';
import type { Context } from '../gateway';
import { isReadable } from './cells';
import type { Column, Importer } from './job';
import type { Sought } from './lines';

const MOBILE = ['手机', '手机号', '手机号码', 'Mobile'];
const PHONE = [...MOBILE, '电话', '电话号码', '联系电话', '联系方式', 'Phone'];
const REGION = ['地区', '区县', '区域', '所在区县', '所属区县', '所属地区', '行政区划', 'District'];

/** 所属医院 is also 医院, 学校类型 also 类型, and 学校名称 also 学校 and 名称. */
function aliasesOf({ title, label }: Resource, name: string, field: Field): string[] {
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
  const readable = isReadable(field) || isReferring(field);
  return readable && inEdition(field, principal.edition) ? undefined : 'unsupported';
}

function shownFields({ fields }: Resource): [string, Field][] {
  return Object.entries(fields).filter(([, field]) => !field.hidden);
}

export async function columnsOf(
  context: Context,
  resource: Resource,
  importer: Importer,
): Promise<Column[]> {
  const declared = shownFields(resource)
    .filter(([, field]) => !whyUnread(context, field))
    .map(([name, field]) => ({ name, field, aliases: aliasesOf(resource, name, field) }));
  return importer.columns?.(context, declared) ?? declared;
}

/** The columns to read, then those that an export may have and an import passes over. */
export function soughtIn(
  context: Context,
  resource: Resource,
  columns: readonly Column[],
): Sought[] {
  const unread = (name: string, label: Label, reason: Sought['unread']): Sought[] =>
    columns.some((column) => column.name === name) ? [] : [{ name, label, unread: reason }];
  return [
    ...columns.map(({ name, field: { label, kind }, aliases }) => ({
      name,
      label,
      aliases,
      dated: kind === 'date' || kind === 'moment',
    })),
    ...shownFields(resource).flatMap(([name, field]) =>
      unread(name, field.label, whyUnread(context, field)),
    ),
    ...Object.entries(STAMP_LABELS).flatMap(([name, label]) => unread(name, label, 'computed')),
    ...unread('serial number', ['序号', 'No.'], 'computed'),
  ];
}
