import type { Action } from './actions';
import { conditionFaults, fieldFaults } from './checkFields';
import { parseField } from './parse';
import type { Resource } from './resource';
import { suggestion } from './suggestion';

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
    if (stored !== kind) {
      yield `field "${name}": It is stored in the row's ${stored} field of that name. Give both the same kind, or rename it.`;
    }
  }
}

export function actionFaults(resource: Resource, all: readonly Resource[]): string[] {
  return Object.entries(resource.actions).flatMap(([name, action]) =>
    [
      ...(/^[a-z][A-Za-z\d]*$/.test(name) && !TAKEN.includes(name)
        ? []
        : [`Rename it: an action is in camelCase, and is none of ${TAKEN.join(', ')}.`]),
      ...conditionFaults(action.when, resource.fields),
      ...setFaults(action, resource),
      ...askedFaults(action, resource, all),
    ].map((fault) => `action "${name}": ${fault}`),
  );
}
