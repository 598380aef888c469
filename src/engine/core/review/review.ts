// The description of a resource that the reviewer's page, the `resources` command and the docs show.
import { everyone, joinWithCommas, verbatim, type Deployment, type Label } from '@/config';
import { shippedDeployments } from '@/config/deployments';
import type { Action } from '../actions';
import { testedFields } from '../conditions';
import { grantsFor, rightNames, type RowScope } from '../permissions';
import type { Access, Catalogue, Resource } from '../resource';
import { personalFields } from '../sensitive';
import {
  conditionInWords,
  describeGrants,
  describeOptions,
  fieldName,
  resourceName,
  reviewFields,
  reviewWithColumns,
  valueName,
  worded,
  type FieldReview,
  type Phrasebook,
} from './fieldRules';
import { resourceRights, type Right } from './rights';

function naming(sentence: Label): (names: string | readonly string[], owner: Resource) => Label {
  return (names, { fields }) =>
    worded(sentence, joinWithCommas([names].flat().map((name) => fieldName(fields, name))));
}

export const SCOPE_OPTIONS: Phrasebook<RowScope, Resource> = {
  through: naming(['随{}', 'through {}']),
  hospital: naming(['按医院（{}）', 'hospital by {}']),
  region: naming(['按地区（{}）', 'region by {}']),
  regionOf: naming(['也按{}所指的地区', 'also the region of {}']),
  assigned: naming(['医生须在{}之列', 'doctors only if among {}']),
  namedBy: (references) =>
    worded(
      ['随引用它的记录（{}）', 'with the rows that name it ({})'],
      joinWithCommas(Object.entries(references).map((pair) => verbatim(pair.join('.')))),
    ),
  person: naming(['{}本人', 'the person in {}']),
  editions: naming(['按版本（{}）', 'editions by {}']),
  byRole: ({ field, values, unless }, { fields }) =>
    everyone.flatMap((role) => {
      const allowed = values[role];
      const rows = allowed && conditionInWords({ [field]: allowed }, fields);
      const who = describeGrants([role]);
      const narrowed = unless
        ? worded(['{}（没有{}的）', '{} without {}'], who, describeGrants([unless]))
        : who;
      return rows ? [worded(['{}仅限{}', '{} only where {}'], narrowed, rows)] : [];
    }),
};

export const ACCESS_OPTIONS: Phrasebook<Access, { resource: Resource; resources: Catalogue }> = {
  scope(scope, { resource }) {
    if (resource.log) {
      return ['本站点的版本和省份', "the site's edition and province"];
    }
    return scope === 'shared'
      ? ['各站点共用', 'shared']
      : describeOptions(SCOPE_OPTIONS, scope, resource);
  },
  alsoReadThrough: ({ resource }, { resources }) =>
    worded(
      ['被可见的{}引用时也可查看', 'also read while a {} in scope names it'],
      resourceName(resource, resources),
    ),
  lookupAlso: (reach) =>
    reach === 'province'
      ? ['名称可在全省范围查找', 'names are looked up across the province']
      : ['上级地区的名称也可查找', 'names are looked up in the regions above'],
  // A rule, not a scope.
  when: null,
  // The rest make up the table of rights.
  read: null,
  write: null,
  create: null,
  update: null,
  delete: null,
  lookup: null,
  others: null,
};

const LIMITS: Phrasebook<NonNullable<Access['when']>, Resource> = {
  update: (when, { fields }) =>
    worded(['仅当{}时可编辑', 'edited only when {}'], conditionInWords(when, fields)),
  delete: (when, { fields }) =>
    worded(['仅当{}时可删除', 'deleted only when {}'], conditionInWords(when, fields)),
};

const LIST_OPTIONS: Phrasebook<Resource['list'], Resource> = {
  totals: naming(['列表合计：{}', 'totals: {}']),
  tree: naming(['按{}列成树', 'listed as a tree by {}']),
  calendar: ({ start, end }, resource) =>
    naming(['日历：{}', 'a calendar by {}'])(end ? [start, end] : start, resource),
  columns: null,
  filters: null,
  order: null,
  large: null,
  totalsWithin: null,
};

export const RESOURCE_OPTIONS: Phrasebook<Resource, Resource> = {
  log: [
    '日志：只由系统追加，不可修改或删除',
    'a log: only the server adds to it, and nothing changes it',
  ],
  unique: (keys, resource) =>
    keys.map((key) => naming(['不可重复：{}', 'unique: {}'])(key, resource)),
  access: ({ when = {} }, resource) => describeOptions(LIMITS, when, resource),
  view: ({ table }) => worded(['与其他资源共用数据表 {}', 'a view of the table {}'], table),
  import: ({ maxRows }) => worded(['可导入，每次至多{}行', 'imports up to {} rows'], maxRows),
  workflow: ({ field }, { fields }) =>
    worded(
      ['{}只随下列操作改变', 'a workflow: only its actions change {}'],
      fieldName(fields, field),
    ),
  list: (list, resource) => describeOptions(LIST_OPTIONS, list, resource),
  sections: (sections) =>
    worded(['分区：{}', 'sections: {}'], joinWithCommas(sections.map(({ label }) => label))),
  copy: (copy, resource) =>
    typeof copy === 'object'
      ? naming(['可复制，不含{}', 'can be copied, without {}'])(copy.except, resource)
      : ['可复制', 'can be copied'],
  bulkDelete: [
    '可一次删除符合筛选条件的全部记录',
    'all rows that match a filter can be deleted at once',
  ],
  name: null,
  label: null,
  route: null,
  api: null,
  fields: null,
  actions: null,
  menu: null,
  pages: null,
  titles: null,
  title: (name, resource) =>
    resource.fields[name]?.kind === 'reference'
      ? naming(['以{}为名', 'named after its {}'])(name, resource)
      : [],
  partOf: null,
  businessTitle: null,
  links: null,
};

export const ACTION_OPTIONS: Phrasebook<Action, Resource> = {
  when: (when, { fields }) => worded(['仅当{}', 'when {}'], conditionInWords(when, fields)),
  set: (values, { fields }) =>
    Object.entries(values).map(([name, value]) =>
      worded(
        ['{}改为{}', 'sets {} to {}'],
        fieldName(fields, name),
        valueName(fields[name], value),
      ),
    ),
  by: naming(['可按{}查找记录', 'finds its row by {}']),
  bulk: (bulk, { fields }) =>
    typeof bulk === 'object'
      ? worded(
          ['可批量执行，未勾选的仅当{}', 'also in bulk, on unticked rows only when {}'],
          conditionInWords(bulk, fields),
        )
      : ['可批量执行', 'also in bulk'],
  keepsVersion: ['不改变记录的版本', "keeps the row's version"],
  confirm: () => ['先确认', 'asks first'],
  shows: (fields) =>
    worded(
      ['完成后显示{}', 'then shows {}'],
      joinWithCommas(Object.keys(fields).map((name) => fieldName(fields, name))),
    ),
  label: null,
  allow: null,
  fields: null,
  opens: null,
};

interface ActionReview {
  readonly name: string;
  readonly label: Label;
  readonly rules: readonly Label[];
  readonly fields: readonly FieldReview[];
}

export interface Review extends Pick<Resource, 'name' | 'label' | 'route' | 'api'> {
  readonly scope: readonly Label[];
  readonly rules: readonly Label[];
  readonly personal: readonly Label[];
  readonly fields: readonly FieldReview[];
  readonly actions: readonly ActionReview[];
  /** The roles and tags that each right is granted to, by the right's name. */
  readonly grants: Readonly<Record<string, Label>>;
  readonly rights: readonly Right[];
}

export function reviewResource(
  resource: Resource,
  resources: Catalogue,
  deployments: readonly Deployment[] = shippedDeployments,
): Review {
  const { name, label, route, api, access, fields } = resource;
  const tested = { ...resource, fields: testedFields(resource, resources) };
  return {
    name,
    label,
    route,
    api,
    scope: describeOptions(ACCESS_OPTIONS, access, { resource, resources }),
    rules: describeOptions(RESOURCE_OPTIONS, resource, tested),
    personal: personalFields(resource).map((key) => fieldName(fields, key)),
    fields: reviewWithColumns(fields, resources),
    actions: Object.entries(resource.actions).map(([key, action]) => ({
      name: key,
      label: action.label,
      rules: describeOptions(ACTION_OPTIONS, action, tested),
      fields: reviewFields(action.fields ?? {}, resources, fields),
    })),
    grants: Object.fromEntries(
      rightNames(resource).map((right) => [right, describeGrants(grantsFor(resource, right))]),
    ),
    rights: resourceRights(resource, deployments),
  };
}
