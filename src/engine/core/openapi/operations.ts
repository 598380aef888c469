// The calls that a manifest gives its resource.
import type { Label } from '@/config';
import { finderField, rightLabel, type Action } from '../actions';
import type { Declaration, UserAccess } from '../call';
import { scopeFields } from '../permissions';
import type { Catalogue, Resource } from '../resource';
import { worded } from '../review/fieldRules';
import { MAX_BULK_BATCH, type Option, type Step, type WorkflowStep } from '../wire';
import { filterParameters, listParameters, lookupParameters, PAGING } from './parameters';
import {
  capitalised,
  fieldSchemas,
  ID,
  listOf,
  objectOf,
  orNull,
  pageOf,
  requiredNames,
  rowOf,
  shape,
  TEXT,
  totalsSchema,
  valuesOf,
} from './schemas';

export type UserCall = Declaration<unknown, UserAccess>;

export const OPTION = shape<Option>('Option');

const SEEN_ROWS = listOf(objectOf({ id: ID, version: ID }));

const TICKED = {
  type: 'boolean',
  default: false,
  description: "The user picked these rows, so the action's `bulk` condition does not limit them",
};

function call(
  resource: Resource,
  [method, below]: [Declaration['method'], string],
  [verb, right = verb]: [string, string?],
  summary: Label,
  rest: Partial<UserCall> = {},
): UserCall {
  return {
    method,
    path: resource.api + below,
    id: verb + capitalised(resource.name),
    summary,
    access: { right, of: resource },
    answer: rowOf(resource),
    ...rest,
  };
}

type Verb = 'list' | 'read' | 'lookup' | 'changes' | 'steps' | 'create' | 'update' | 'delete';

export function standardCalls(resource: Resource): Record<Verb, UserCall> {
  const { fields, access, log } = resource;
  const { hospital, editions } = scopeFields(access.scope);
  const values = valuesOf(resource);
  const own = call.bind(null, resource);
  return {
    list: own(['GET', '/list'], ['list', 'read'], ['列表', 'List'], {
      query: listParameters(resource),
      checksQuery: true,
      answer: pageOf(rowOf(resource), log ? {} : { next: orNull(TEXT), ...totalsSchema(resource) }),
    }),
    read: own(['GET', '/:id'], ['read'], ['查看一条', 'Read one']),
    lookup: own(['GET', '/lookup'], ['lookup'], ['查名称', 'Look up names'], {
      query: lookupParameters(resource),
      checksQuery: true,
      answer: pageOf(OPTION),
    }),
    changes: own(
      ['GET', '/:id/changes'],
      ['changesOf', 'read'],
      ['变更记录，最新的在前', 'Its history, newest first'],
      { query: PAGING, answer: pageOf(shape<Step>('Step')) },
    ),
    steps: own(
      ['GET', '/:id/steps'],
      ['stepsOf', 'read'],
      ['流程已走过的步骤', 'The steps of its workflow so far'],
      { answer: listOf(shape<WorkflowStep>('WorkflowStep')) },
    ),
    create: own(['POST', ''], ['create'], ['新增', 'Create'], {
      body: { allOf: [values, objectOf({}, requiredNames(fields, [hospital, editions]))] },
    }),
    update: own(
      ['PUT', '/:id'],
      ['update'],
      ['按读到的版本修改所给字段', 'Change the fields given, at the version that was read'],
      { body: { allOf: [values, objectOf({ version: ID })] } },
    ),
    delete: own(['DELETE', '/:id'], ['delete'], ['删除', 'Delete']),
  };
}

export function actionCall(resource: Resource, name: string): UserCall {
  const { fields = {}, shows } = resource.actions[name] ?? {};
  const label = rightLabel(resource, name);
  return call(resource, ['POST', `/:id/${name}`], [name], label, { fields, shows });
}

/** The action on a row that one of its fields finds. */
export function finderCall(resource: Resource, name: string, action: Action): UserCall {
  const { label, by = '', fields, shows } = action;
  return call(resource, ['POST', `/${name}`], [`${name}By${capitalised(by)}`, name], label, {
    fields: { ...finderField(resource, action), ...fields },
    shows,
  });
}

export function bulkCalls(
  resource: Resource,
  right: string,
  resources: Catalogue,
): Record<'count' | 'run', UserCall> {
  const [below, id] = [`/bulk/${right}`, capitalised(right)];
  const about = (words: Label): Label => worded(words, rightLabel(resource, right));
  const asked = resource.actions[right]?.fields ?? {};
  const answers = objectOf(fieldSchemas(asked, 'write', resources), requiredNames(asked));
  const counting = about(['批量{}：统计适用的记录', '{}: count the rows that it applies to']);
  const running = about(['批量{}：处理其中一批', '{}: work through a batch of those rows']);
  return {
    count: call(resource, ['GET', below], [`countFor${id}`, right], counting, {
      query: filterParameters(resource),
      checksQuery: true,
      answer: objectOf({
        rows: SEEN_ROWS,
        names: listOf(TEXT),
        skipped: listOf(objectOf({ reason: TEXT, count: ID, names: listOf(TEXT) })),
      }),
    }),
    run: call(resource, ['POST', below], [`bulk${id}`, right], running, {
      body: objectOf(
        { rows: { ...SEEN_ROWS, maxItems: MAX_BULK_BATCH }, answers, ticked: TICKED },
        ['rows'],
      ),
      answer: objectOf({
        taken: { type: 'integer', description: 'How many were dealt with. Send the rest again' },
        refused: listOf(objectOf({ id: ID, name: orNull(TEXT), reason: TEXT })),
      }),
    }),
  };
}
