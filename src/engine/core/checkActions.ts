import type { Action } from './actions';
import { conditionFaults, fieldFaults } from './checkFields';
import { parseField } from './parse';
import { parametersOf } from './paths';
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

function* pathFaults(place: string, path: string, { fields }: Resource): Generator<string> {
  const known = ['id', ...Object.keys(fields)];
  if (!path.startsWith('/')) {
    yield `${place} "${path}" must be a path, such as "/org/school?hospitalId=:id".`;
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
      ...conditionFaults('when', action.when, resource.fields),
      ...setFaults(action, resource),
      ...askedFaults(action, resource, all),
      ...byFaults(action, resource),
      ...(action.opens === undefined ? [] : pathFaults('opens', action.opens, resource)),
    ].map((fault) => `action "${name}": ${fault}`),
  );
}

/** The mistakes in what a row's buttons declare. */
export function actionFaults(resource: Resource, all: readonly Resource[]): string[] {
  const { access, links = [], fields } = resource;
  return [
    ...declaredActionFaults(resource, all),
    ...links.flatMap(({ to }) => [...pathFaults('A link', to, resource)]),
    ...conditionFaults('access.when.update', access.when?.update, fields),
    ...conditionFaults('access.when.delete', access.when?.delete, fields),
  ];
}
