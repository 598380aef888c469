import { DECIMALS } from '../../config/constants';
import { formatSize, MAX_UPLOAD_BYTES } from '../../config/files';
import { conditionFrom, type Condition } from './conditions';
import {
  isMultiple,
  isReferring,
  type Field,
  type Fields,
  type ReferenceField,
  type ReferencesField,
} from './fields';
import { holdsFiles } from './fileFields';
import { parseField } from './parse';
import { READ_ONLY_KEYS, type Resource } from './resource';
import { isSecret } from './secret';
import { suggestion } from './suggestion';
import { LIST_PARAMETERS, WRITE_ONLY_KEYS } from './wire/parameters';

/** `order` may be a field all the same; it just cannot be filtered on. */
const RESERVED = [...READ_ONLY_KEYS, ...WRITE_ONLY_KEYS, ...LIST_PARAMETERS].filter(
  (name) => name !== 'order',
);

function* ownFaults(name: string, field: Field, resource: Resource): Generator<string> {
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

export function* conditionFaults(
  place: string,
  condition: Condition | undefined,
  fields: Fields,
): Generator<string> {
  for (const [name, test] of Object.entries(condition ?? {})) {
    const deciding = fields[name];
    if (!deciding) {
      yield `${place} names "${name}", which is not a field. ${suggestion(name, Object.keys(fields))}`;
    } else if (isSecret(deciding) || isMultiple(deciding)) {
      yield `${place} names "${name}", a ${deciding.kind} field. Name one with a single, readable value.`;
    } else if (test === 'today' && deciding.kind !== 'date') {
      yield `${place} tests "${name}" for 'today'. Name a date field.`;
    } else if (Array.isArray(test) && test.some((value) => parseField(deciding, value).problem)) {
      yield `${place} lists a value that "${name}" never has. List only its own values.`;
    }
  }
}

function* withinFaults(
  field: ReferenceField | ReferencesField,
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
      ...ownFaults(name, field, resource),
      ...referenceFaults(field, resource, all),
      ...viewFaults(name, field, resource, all),
    ].map((fault) => `field "${name}": ${fault}`),
  );
}
