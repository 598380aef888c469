// Finds the mistakes in a manifest's fields, actions and links.
import { DECIMALS, formatSize, MAX_UPLOAD_BYTES } from '@/config';
import { actionForm, type Action } from './actions';
import { conditionFrom, isWord, listed, testedFields, type Condition } from './conditions';
import {
  isMultiple,
  isPersonal,
  isReferring,
  type Field,
  type Fields,
  type ReferringField,
} from './fields';
import { holdsFiles } from './fileFields';
import { parseField } from './parse';
import { parametersOf } from './paths';
import { READ_ONLY_KEYS, type Resource } from './resource';
import { isSecret } from './sensitive';

function letterPairs(word: string): string[] {
  const padded = ` ${word.toLowerCase()} `;
  return Array.from({ length: padded.length - 1 }, (_, index) => padded.slice(index, index + 2));
}

/** The share of adjacent letter pairs that two words have in common. */
function likeness(one: string, other: string): number {
  const [ours, theirs] = [letterPairs(one), letterPairs(other)];
  return (2 * ours.filter((pair) => theirs.includes(pair)).length) / (ours.length + theirs.length);
}

/** A sentence that offers the likeliest of the known words, or all of them if none is close. */
export function suggestion(word: string, known: readonly string[]): string {
  const [best] = [...known].sort((one, other) => likeness(word, other) - likeness(word, one));
  return best !== undefined && likeness(word, best) >= 0.5
    ? `Did you mean "${best}"?`
    : `Use one of: ${known.join(', ')}.`;
}

/** The query parameters of every list. Any other is a filter. */
const LIST_PARAMETERS: readonly string[] = ['page', 'perPage', 'order', 'keyword', 'ids', 'reveal'];

/** Keys of a write's body that steer the write and are not stored. */
const WRITE_ONLY_KEYS: readonly string[] = ['requestId'];

/** `order` may be a field all the same; it just cannot be filtered on. */
export const RESERVED = [...READ_ONLY_KEYS, ...WRITE_ONLY_KEYS, ...LIST_PARAMETERS].filter(
  (name) => name !== 'order',
);

function* optionFaults(name: string, field: Field, resource: Resource): Generator<string> {
  if (!/^[a-z][A-Za-z\d]*$/.test(name) || RESERVED.includes(name)) {
    yield `Rename it: a field is in camelCase, and is none of ${RESERVED.join(', ')}.`;
  }
  const wrongDefault = field.default !== undefined && parseField(field, field.default).problem;
  if (wrongDefault) {
    yield `Its default breaks its own rule (${wrongDefault[1]}). Change one of them.`;
  }
  if (field.kind === 'number' && field.decimals > DECIMALS.max) {
    yield `It has ${field.decimals} decimals. Ask for at most ${DECIMALS.max}.`;
  }
  if (holdsFiles(field) && field.maxBytes > MAX_UPLOAD_BYTES) {
    yield `Its maxBytes is more than the server takes. Ask for at most ${formatSize(MAX_UPLOAD_BYTES)}.`;
  }
  if ('atLeast' in field && resource.fields[field.atLeast ?? '']?.kind !== field.kind) {
    yield `atLeast names "${field.atLeast}". Name another ${field.kind} field.`;
  }
  if (Object.values(field.when ?? {}).includes('today')) {
    yield "when tests for 'today', so its value would be gone tomorrow. Keep that test for actions.";
  }
  yield* conditionFaults('when', field.when, resource.fields);
}

function isYuan(value: unknown): boolean {
  return typeof value === 'string' && value === Number(value).toFixed(2);
}

export function* conditionFaults(
  place: string,
  condition: Condition | undefined,
  fields: Fields,
): Generator<string> {
  for (const [name, test] of Object.entries(condition ?? {})) {
    const deciding = fields[name];
    if (!deciding && name.includes('.')) {
      yield `${place} names "${name}". Only access.when and an action's when, or a state, can test a parent, as "reference.field" with a field that its target has.`;
    } else if (!deciding) {
      yield `${place} names "${name}", which is not a field. ${suggestion(name, Object.keys(fields))}`;
    } else if (isSecret(deciding) || isMultiple(deciding)) {
      yield `${place} names "${name}", a ${deciding.kind} field. Name one with a single, readable value.`;
    } else if (name.includes('.') && isPersonal(deciding)) {
      yield `${place} names "${name}", which is personal, and every row would carry it. Name another.`;
    } else if (isWord(test) && test !== 'filled' && test !== 'empty' && deciding.kind !== 'date') {
      yield `${place} tests "${name}" for '${test}'. Name a date field.`;
    } else if (!isWord(test) && listed(test).some((value) => parseField(deciding, value).problem)) {
      yield `${place} lists a value that "${name}" never has. List only its own values.`;
    } else if (deciding.kind === 'money' && !isWord(test) && !listed(test).every(isYuan)) {
      yield `${place} tests "${name}", which is money. Write it as a row has it, such as '0.00'.`;
    }
  }
}

function* withinFaults(
  field: ReferringField,
  resource: Resource,
  target: Resource,
): Generator<string> {
  const ourNames = ['id', ...Object.keys(resource.fields)];
  for (const [theirs, ours] of Object.entries(field.within ?? {})) {
    if (!target.fields[theirs]) {
      yield `within names "${theirs}", which ${target.name} lacks. ${suggestion(theirs, Object.keys(target.fields))}`;
    }
    if (!ourNames.includes(ours)) {
      yield `within names "${ours}", which is not a field. ${suggestion(ours, ourNames)}`;
    }
  }
}

function* referenceFaults(
  field: Field,
  resource: Resource,
  all: readonly Resource[],
): Generator<string> {
  if (!isReferring(field)) {
    return;
  }
  const target = all.find(({ name }) => name === field.target);
  if (!target) {
    const names = all.map(({ name }) => name);
    yield `It refers to "${field.target}", which is not in the list of resources. ${suggestion(field.target, names)}`;
  } else {
    yield* withinFaults(field, resource, target);
    yield* conditionFaults('where', conditionFrom(field.where), target.fields);
    if ('wide' in field && field.wide && !target.access.lookupAlso) {
      yield `It is wide, but ${target.name} has no access.lookupAlso. Add that, or drop wide.`;
    }
  }
}

function* viewFaults(
  name: string,
  field: Field,
  resource: Resource,
  all: readonly Resource[],
): Generator<string> {
  for (const { view, fields, name: sibling } of all) {
    const kind = fields[name]?.kind ?? field.kind;
    if (view && view.table === resource.view?.table && kind !== field.kind) {
      yield `${sibling} shares its table and declares it as ${kind}. Give both the same kind.`;
    }
  }
}

export function fieldFaults(
  resource: Resource,
  all: readonly Resource[],
  fields: Fields = resource.fields,
): string[] {
  return Object.entries(fields).flatMap(([name, field]) =>
    [
      ...optionFaults(name, field, resource),
      ...referenceFaults(field, resource, all),
      ...viewFaults(name, field, resource, all),
    ].map((fault) => `field "${name}": ${fault}`),
  );
}

const TAKEN = ['lookup', 'read', 'create', 'update', 'delete'];

function* setFaults({ set = {} }: Action, { fields }: Resource): Generator<string> {
  for (const [name, value] of Object.entries(set)) {
    const problem = fields[name] && parseField(fields[name], value).problem;
    if (!fields[name]) {
      yield `set names "${name}", which is not a field. ${suggestion(name, Object.keys(fields))}`;
    } else if (problem) {
      yield `set gives "${name}" a value that breaks its rule (${problem[1]}). Change the value.`;
    }
  }
}

function* askedFaults(
  { fields = {} }: Action,
  resource: Resource,
  all: readonly Resource[],
): Generator<string> {
  yield* fieldFaults({ ...resource, fields: { ...resource.fields, ...fields } }, all, fields);
  for (const [name, { kind }] of Object.entries(fields)) {
    const stored = resource.fields[name]?.kind ?? kind;
    if (kind === 'secret' && name in resource.fields) {
      yield `field "${name}": The row's secret is set by editing it. Rename this one.`;
    } else if (stored !== kind) {
      yield `field "${name}": It is stored in the row's ${stored} field of that name. Give both the same kind, or rename it.`;
    }
  }
}

function* byFaults({ by }: Action, { unique }: Resource): Generator<string> {
  if (by !== undefined && !unique.some((key) => key.join() === by)) {
    yield `by names "${by}". Name a field that is unique by itself.`;
  }
}

function* bulkFaults(action: Action, resource: Resource): Generator<string> {
  const { bulk, keepsVersion, shows, opens, set, fields = {} } = action;
  const { fields: form } = actionForm(resource, action, {});
  yield* conditionFaults('bulk', typeof bulk === 'object' ? bulk : {}, resource.fields);
  if (bulk && (shows ?? opens)) {
    yield 'It is bulk, but shows or opens something for each row. Drop one of them.';
  }
  for (const name of Object.keys(form).filter((each) => bulk && !(each in fields))) {
    yield `It is bulk, so its fields are asked once, but one depends on each row's "${name}". Drop one of them.`;
  }
  for (const name of Object.keys(keepsVersion ? { ...set, ...fields } : {})) {
    if (resource.fields[name] && !resource.fields[name].computed) {
      yield `It keeps the version, so an edit could undo its "${name}". Make that field computed.`;
    }
  }
}

function* pathFaults(place: string, path: string, { fields }: Resource): Generator<string> {
  const known = ['id', ...Object.keys(fields)];
  if (!path.startsWith('/')) {
    yield `${place} "${path}" must be a path, such as "/org/equipment?hospitalId=:id".`;
  }
  for (const name of parametersOf(path).filter((each) => !known.includes(each))) {
    yield `${place} names ":${name}", which is not a field. ${suggestion(name, known)}`;
  }
}

function declaredActionFaults(resource: Resource, all: readonly Resource[]): string[] {
  return Object.entries(resource.actions).flatMap(([name, action]) =>
    [
      ...(/^[a-z][A-Za-z\d]*$/.test(name) && !TAKEN.includes(name)
        ? []
        : [`Rename it: an action is in camelCase, and is none of ${TAKEN.join(', ')}.`]),
      ...conditionFaults('when', action.when, testedFields(resource, { all })),
      ...setFaults(action, resource),
      ...askedFaults(action, resource, all),
      ...byFaults(action, resource),
      ...bulkFaults(action, resource),
      ...(action.opens === undefined ? [] : pathFaults('opens', action.opens, resource)),
    ].map((fault) => `action "${name}": ${fault}`),
  );
}

/** The mistakes in what a row's buttons declare. */
export function actionFaults(resource: Resource, all: readonly Resource[]): string[] {
  const { access, links = [] } = resource;
  const fields = testedFields(resource, { all });
  return [
    ...declaredActionFaults(resource, all),
    ...links.flatMap(({ to }) => [...pathFaults('A link', to, resource)]),
    ...conditionFaults('access.when.update', access.when?.update, fields),
    ...conditionFaults('access.when.delete', access.when?.delete, fields),
  ];
}
