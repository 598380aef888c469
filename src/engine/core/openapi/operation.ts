// A call's declaration, as OpenAPI writes it.
import { needsLogin, rightOf, templatePath, type Declaration, type Members } from '../call';
import { testedFields } from '../conditions';
import type { Field, Fields } from '../fields';
import { only } from '../record';
import type { Catalogue } from '../resource';
import { reviewCall } from '../review/calls';
import { describeOptions } from '../review/fieldRules';
import { ACTION_OPTIONS } from '../review/review';
import { Code } from '../wire';
import {
  capitalised,
  fieldSchemas,
  ID,
  itemSchema,
  named,
  objectOf,
  requiredNames,
  TEXT,
  titled,
  type Schema,
} from './schemas';

export const OTHERS_TAG = 'site';

function fieldsAmong(members: Members): Fields {
  return only(members, (name) => 'kind' in (members[name] ?? {})) as Fields;
}

function parameters({ path, params = {}, query = {} }: Declaration): Schema[] {
  const required = requiredNames(fieldsAmong(query));
  const inPath = [...templatePath(path).matchAll(/\{(\w+)\}/g)].map(([, name = '']) => ({
    name,
    in: 'path',
    required: true,
    schema: params[name] ?? ID,
  }));
  const inQuery = Object.entries(query).map(([name, member]) => {
    const field = 'kind' in member ? (member as Field) : undefined;
    const { description, ...schema }: Schema = field
      ? { ...titled(field.label), ...itemSchema(field, 'write') }
      : (member as Schema);
    // A list travels as one value, with commas.
    const explode = 'items' in schema ? false : undefined;
    return { name, in: 'query', required: required.includes(name), description, schema, explode };
  });
  return [...inPath, ...inQuery];
}

function requestBody(call: Declaration, resources: Catalogue): Schema | undefined {
  const { fields: members, body, form, access } = call;
  if (form) {
    return { required: true, content: { 'multipart/form-data': { schema: form } } };
  }
  const fields = fieldsAmong(members ?? {});
  const others = only(members ?? {}, (name) => !(name in fields)) as Record<string, Schema>;
  const schemas = fieldSchemas(fields, 'write', resources, rightOf(access)?.of.fields);
  const listed = members && objectOf({ ...schemas, ...others }, requiredNames(fields));
  const plaintext = listed && body ? { allOf: [body, listed] } : (listed ?? body);
  return (
    plaintext && {
      description: "`x-plaintext` is the schema of the JSON inside the envelope's `data`.",
      content: { 'application/json': { schema: named('Envelope'), 'x-plaintext': plaintext } },
    }
  );
}

function response({ answer, shows, bare }: Declaration, resources: Catalogue): Schema {
  if (bare) {
    return { description: 'A failure has another status', content: { [bare]: { schema: answer } } };
  }
  const data = shows
    ? { allOf: [answer, objectOf(fieldSchemas(shows, 'read', resources), [])] }
    : answer;
  const done = objectOf({ code: { const: Code.ok }, message: TEXT, data });
  return {
    description: 'Done or refused, as `code` says',
    content: { 'application/json': { schema: { oneOf: [done, named('Refusal')] } } },
  };
}

/** What the manifest says of the action that a call needs the right to. */
function actionRules({ access }: Declaration, resources: Catalogue): string[] {
  const { right = '', of: owner } = rightOf(access) ?? {};
  const action = owner?.actions[right];
  if (!owner || !action) {
    return [];
  }
  const tested = { ...owner, fields: testedFields(owner, resources) };
  return describeOptions(ACTION_OPTIONS, action, tested).map(([, en]) => en);
}

export function operationObject(call: Declaration, resources: Catalogue): Schema {
  const { method, path, id, summary, access, form, bare } = call;
  const { resource, who, ...review } = reviewCall(call, resources);
  const words = path.replace(/:/g, 'by/').replace(/\/$/, '/slash').split(/\W+/);
  const isSealed = !form && !bare;
  return {
    tags: [resource ?? OTHERS_TAG],
    operationId: id ?? method.toLowerCase() + words.map(capitalised).join(''),
    summary: summary[1],
    description: [`Access: ${who[1]}`, ...(id ? actionRules(call, resources) : [])].join('; '),
    'x-access': { kind: review.access, right: review.right, grants: review.grants },
    security: [
      { ...(needsLogin(access) && { token: [] }), ...(isSealed && { key: [], sign: [] }) },
    ],
    parameters: parameters(call),
    requestBody: requestBody(call, resources),
    responses: { 200: response(call, resources) },
  };
}
