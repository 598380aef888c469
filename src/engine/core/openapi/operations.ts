// The calls that a manifest gives its resource.
import { bulkRights, finderField, rightLabel, type Action } from '../actions';
import type { Fields } from '../fields';
import { scopeFields } from '../permissions';
import type { Catalogue, Resource } from '../resource';
import { reviewResource } from '../review/review';
import { Code, MAX_BULK_BATCH } from '../wire';
import {
  filterParameters,
  listParameters,
  lookupParameters,
  PAGING,
  parameter,
} from './parameters';
import {
  fieldSchemas,
  ID,
  listOf,
  named,
  objectOf,
  orNull,
  requiredNames,
  rowSchema,
  totalsSchema,
  TEXT,
  type Schema,
} from './schemas';

const PLACE = { sheet: TEXT, row: ID };

function option(description: string): Schema {
  return { type: 'boolean', default: false, description };
}

const LANGUAGE = parameter(
  'language',
  { enum: ['zh', 'en'], default: 'zh' },
  'Of the headings and hints',
);

const WORKBOOK = objectOf({ name: TEXT, base64: { ...TEXT, contentEncoding: 'base64' } });

const IMPORT_FORM = objectOf(
  {
    file: { contentMediaType: 'application/octet-stream', description: 'The spreadsheet' },
    preview: option('Tell what would happen, and change nothing'),
    requestId: { ...TEXT, description: 'Makes the import safe to repeat' },
    addOnly: option('Leave the records that exist as they are'),
  },
  ['file'],
);

export const IMPORT_RESULT = objectOf({
  rows: listOf(
    objectOf({
      ...PLACE,
      title: TEXT,
      outcome: { enum: ['added', 'updated', 'unchanged', 'kept'] },
      filled: { type: 'integer', minimum: 0, description: 'How many empty values get one' },
      replaced: listOf(objectOf({ column: TEXT, from: TEXT, to: TEXT })),
    }),
  ),
  problems: listOf(objectOf({ ...PLACE, column: TEXT, message: TEXT })),
  unread: listOf(
    objectOf({
      heading: TEXT,
      reason: { enum: ['unknown', 'repeated', 'computed', 'unsupported'] },
    }),
  ),
  skipped: listOf(objectOf({ ...PLACE, row: orNull(ID) })),
  warnings: listOf(objectOf({ ...PLACE, message: TEXT })),
  handout: {
    ...listOf(listOf(TEXT)),
    description: 'What new records came with, such as passwords, under a row of headings',
  },
});

export interface Operation {
  readonly method: 'get' | 'post' | 'put' | 'delete';
  readonly path: string;
  readonly id: string;
  readonly summary: string;
  readonly description?: string;
  readonly parameters?: readonly Schema[];
  /** As it is before it is encrypted. */
  readonly body?: Schema;
  /** A multipart form in place of a body. Such a call is not sealed. */
  readonly form?: Schema;
  readonly data: Schema;
}

const REQUEST_ID = parameter(
  'requestId',
  { ...TEXT, maxLength: 128 },
  'Repeating it repeats the answer, and not the write',
);

const SEEN_ROWS = listOf(objectOf({ id: ID, version: ID }));
const BULK_COUNT = objectOf({
  rows: SEEN_ROWS,
  names: listOf(TEXT),
  skipped: listOf(objectOf({ reason: TEXT, count: ID, names: listOf(TEXT) })),
});
const BULK_OUTCOME = objectOf({
  taken: { type: 'integer', description: 'How many rows were dealt with. Send the rest again' },
  refused: listOf(objectOf({ id: ID, name: orNull(TEXT), reason: TEXT })),
});

function pageSchema(item: Schema, optional: Record<string, Schema> = {}): Schema {
  const total = { type: 'integer', minimum: 0 };
  return objectOf({ list: listOf(item), total, ...optional }, ['list', 'total']);
}

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** The operation as OpenAPI writes it. */
export function operationObject(operation: Operation): Schema {
  const { path, id, summary, description, parameters = [], body, form, data } = operation;
  const inPath = path.includes('{id}')
    ? [{ name: 'id', in: 'path', required: true, schema: ID }]
    : [];
  const done = objectOf({ code: { const: Code.ok }, message: TEXT, data });
  return {
    operationId: id,
    summary,
    description,
    parameters: [...inPath, ...parameters],
    requestBody: body && {
      description: "`x-plaintext` is the schema of the JSON inside the envelope's `data`.",
      content: { 'application/json': { schema: named('Envelope'), 'x-plaintext': body } },
    },
    ...(form && {
      requestBody: { required: true, content: { 'multipart/form-data': { schema: form } } },
      security: [{ token: [] }],
    }),
    responses: {
      200: {
        description: 'Done or refused, as `code` says',
        content: { 'application/json': { schema: { oneOf: [done, named('Refusal')] } } },
      },
    },
  };
}

/** The resource's named schemas: its row, and what a write may say of it. */
export function resourceSchemas(resource: Resource, resources: Catalogue): Record<string, Schema> {
  const name = capitalised(resource.name);
  const values = objectOf(fieldSchemas(resource.fields, 'write', resources), []);
  return {
    [`${name}Row`]: rowSchema(resource, resources),
    ...(!resource.log && { [`${name}Values`]: values }),
  };
}

export function resourceOperations(resource: Resource, resources: Catalogue): Operation[] {
  const { name, api, fields, access, log } = resource;
  const review = reviewResource(resource, resources);
  const [row, values] = [named(`${capitalised(name)}Row`), named(`${capitalised(name)}Values`)];
  const { hospital, editions } = scopeFields(access.scope);

  const call = (
    [method, below]: [Operation['method'], string],
    [verb, right = verb]: [string, string?],
    summary: string,
    rest: Partial<Operation> = {},
  ): Operation => ({
    method,
    path: api + below,
    id: verb + capitalised(name),
    summary,
    description: [
      `Granted to: ${review.grants[right]?.[1]}`,
      ...(review.actions.find((each) => each.name === right)?.rules ?? []).map(([, en]) => en),
    ].join('; '),
    parameters: method === 'get' ? [] : [REQUEST_ID],
    data: row,
    ...rest,
  });

  const answering = (asked: Fields, { shows = {} }: Action): Partial<Operation> => ({
    body: objectOf(fieldSchemas(asked, 'write', resources, fields), requiredNames(asked)),
    data: { allOf: [row, objectOf(fieldSchemas(shows, 'read', resources), [])] },
  });

  const actionCalls = ([key, action]: [string, Action]): Operation[] => {
    const { label, by, fields: asked = {} } = action;
    const found = answering({ ...finderField(resource, action), ...asked }, action);
    return [
      call(['post', `/{id}/${key}`], [key], label[1], answering(asked, action)),
      ...(by
        ? [call(['post', `/${key}`], [`${key}By${capitalised(by)}`, key], label[1], found)]
        : []),
    ];
  };

  const bulkCalls = (right: string): Operation[] => {
    const [below, id, label] = [
      `/bulk/${right}`,
      capitalised(right),
      rightLabel(resource, right)[1],
    ];
    const asked = resource.actions[right]?.fields ?? {};
    const answers = objectOf(fieldSchemas(asked, 'write', resources), requiredNames(asked));
    return [
      call(
        ['get', below],
        [`countFor${id}`, right],
        `${label}: count the rows that it applies to`,
        {
          parameters: filterParameters(resource),
          data: BULK_COUNT,
        },
      ),
      call(['post', below], [`bulk${id}`, right], `${label}: work through a batch of those rows`, {
        body: objectOf({ rows: { ...SEEN_ROWS, maxItems: MAX_BULK_BATCH }, answers }, ['rows']),
        data: BULK_OUTCOME,
      }),
    ];
  };

  const importCalls = (maxRows: number): Operation[] => [
    call(['get', '/import/template'], ['templateFor', 'create'], 'An empty sheet to import', {
      parameters: [LANGUAGE],
      data: WORKBOOK,
    }),
    call(['post', '/import'], ['import', 'create'], `Import up to ${maxRows} rows`, {
      parameters: [],
      form: IMPORT_FORM,
      data: named('ImportResult'),
    }),
  ];

  const reads = [
    call(['get', '/list'], ['list', 'read'], 'List', {
      parameters: listParameters(resource),
      data: pageSchema(row, log ? {} : { next: orNull(TEXT), ...totalsSchema(resource) }),
    }),
    call(['get', '/{id}'], ['read'], 'Read one'),
  ];
  if (log) {
    return reads;
  }
  return [
    ...reads,
    call(['get', '/lookup'], ['lookup'], 'Look up names', {
      parameters: lookupParameters(resource),
      data: pageSchema(objectOf({ id: ID, name: TEXT })),
    }),
    call(['get', '/{id}/changes'], ['changesOf', 'read'], 'Its history, newest first', {
      parameters: PAGING,
      data: pageSchema(named('Step')),
    }),
    ...(resource.workflow
      ? [
          call(['get', '/{id}/steps'], ['stepsOf', 'read'], 'The steps of its workflow so far', {
            data: listOf({ allOf: [named('Step'), objectOf({ state: {} })] }),
          }),
        ]
      : []),
    call(['post', ''], ['create'], 'Create', {
      body: { allOf: [values, objectOf({}, requiredNames(fields, [hospital, editions]))] },
    }),
    call(['put', '/{id}'], ['update'], 'Change the fields given, at the version that was read', {
      body: { allOf: [values, objectOf({ version: ID })] },
    }),
    call(['delete', '/{id}'], ['delete'], 'Delete'),
    ...Object.entries(resource.actions).flatMap(actionCalls),
    ...bulkRights(resource).flatMap(bulkCalls),
    ...(resource.import ? importCalls(resource.import.maxRows) : []),
  ];
}
