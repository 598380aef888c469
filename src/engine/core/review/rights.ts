// Who may do what once tags and deployments are worked out.
import {
  editionOf,
  editions,
  everyone,
  holdsAny,
  joinedBy,
  sections,
  TAG_CONDITIONS,
  TAGS,
  tagsByCondition,
  type Deployment,
  type Edition,
  type Label,
  type Role,
} from '@/config';
import { isTable } from '../childTable';
import type { Field } from '../fields';
import { can, canSet, isGranted, rightNames, type Viewer } from '../permissions';
import { inEdition } from '../record';
import type { Resource } from '../resource';
import { worded } from './fieldRules';

/** How a role comes to hold a right, if it does. */
export const HOLDINGS = {
  yes: ['有权', 'held'],
  deployment: ['由站点配置授予', "held through a deployment's extra tags"],
  ...TAG_CONDITIONS,
  no: ['无权', 'not held'],
} as const satisfies Record<string, Label>;

export type Holding = keyof typeof HOLDINGS;

export interface Right extends Record<Edition, readonly Holding[]> {
  readonly name: string;
  readonly label: Label;
}

type Holder = Pick<Viewer, 'role' | 'tags' | 'edition'>;
type Question = readonly [name: string, label: Label, holds: (holder: Holder) => boolean];

function howHeld(
  holds: Question[2],
  role: Role,
  edition: Edition,
  deployments: readonly Deployment[],
): Holding {
  const gov = edition === 'government';
  const { always, ...conditional } = tagsByCondition(role, gov);
  const ways = [
    ['yes', always],
    ...deployments
      .filter((deployment) => editionOf(deployment) === edition)
      .map(({ extraTags }) => ['deployment', tagsByCondition(role, gov, extraTags).always]),
    ...Object.entries(conditional),
  ] as [Holding, Holder['tags']][];
  return ways.find(([, tags]) => holds({ role, tags, edition }))?.[0] ?? 'no';
}

/** Each edition's holdings follow the order of the roles. */
function answered(questions: readonly Question[], deployments: readonly Deployment[]): Right[] {
  return questions.map(([name, label, holds]) => {
    const [government = [], business = []] = editions.map(({ value }) =>
      everyone.map((role) => howHeld(holds, role, value, deployments)),
    );
    return { name, label, government, business };
  });
}

const RIGHT_LABELS: Readonly<Record<string, Label>> = {
  lookup: ['在选择框中查名称', 'Look up names'],
  read: ['查看、导出', 'Read and export'],
  create: ['新增', 'Add'],
  update: ['编辑', 'Edit'],
  delete: ['删除', 'Delete'],
  review: ['审核', 'Review'],
  erase: ['删除身份信息', 'Erase identity'],
  merge: ['合并', 'Merge'],
  import: ['导入', 'Import'],
  evaluate: ['立即评估', 'Evaluate now'],
  readOnHome: ['在首页查看', 'Read on Home'],
};

/** The rights that a field narrows: to set it at all, and to choose one of its values. */
function fieldQuestions(resource: Resource, name: string, field: Field, table?: Field): Question[] {
  const sets = (holder: Holder): boolean =>
    (['create', 'update'] as const).some(
      (action) =>
        can(holder, action, resource) &&
        [field, table ?? field].every(
          (one) => inEdition(one, holder.edition) && canSet(holder, one, action),
        ),
    );
  const questions: Question[] = field.write
    ? [[`set ${name}`, worded(['填写{}', 'Set “{}”'], field.label), sets]]
    : [];
  for (const { value, label } of field.kind === 'choice' ? field.choices : []) {
    const grants = 'reserved' in field ? field.reserved?.[value] : undefined;
    if (grants) {
      const words = worded(['将{}设为{}', 'Set “{}” to “{}”'], field.label, label);
      const chooses = (holder: Holder): boolean => sets(holder) && isGranted(holder, grants);
      questions.push([`set ${name} to ${value}`, words, chooses]);
    }
  }
  for (const [key, column] of Object.entries(isTable(field) ? field.columns : {})) {
    const label = joinedBy(['：', ': '], [field.label, column.label]);
    questions.push(...fieldQuestions(resource, `${name}.${key}`, { ...column, label }, field));
  }
  return questions;
}

export function resourceRights(resource: Resource, deployments: readonly Deployment[]): Right[] {
  const { route, menu, actions, fields } = resource;
  const section = sections.find(({ path }) => `${route}/`.startsWith(`${path}/`));
  const opens = (holder: Holder): boolean =>
    [section?.tag, menu.tag].every((tag) => holdsAny(holder.tags, tag)) &&
    can(holder, 'read', resource);
  return answered(
    [
      ['open the list', ['打开列表页', 'Open the list'], opens],
      ...rightNames(resource).map((action): Question => [
        action,
        actions[action]?.label ?? RIGHT_LABELS[action] ?? [action, action],
        (holder) => can(holder, action, resource),
      ]),
      ...Object.entries(fields).flatMap(([name, field]) => fieldQuestions(resource, name, field)),
    ],
    deployments,
  );
}

export function tagRights(deployments: readonly Deployment[]): Right[] {
  return answered(
    TAGS.map((tag) => [tag, [tag, tag], ({ tags }) => tags.includes(tag)]),
    deployments,
  );
}
