// Catches what the type checker cannot: mistakes that lie between fields or between manifests.
import { everyone, TAGS } from '@/config';
import { derivedFaults } from './checkDerived';
import { actionFaults, fieldFaults, suggestion } from './checkFields';
import { tableFaults, titleFaults } from './checkTables';
import { viewFaults } from './checkViews';
import { isTable } from './childTable';
import { isSortable } from './fields';
import { censusUnit } from './large';
import { grantsFor, rightNames, scopeFields, type Grant } from './permissions';
import { STAMP_LABELS, type Resource } from './resource';
import { isSecret } from './sensitive';

function* unknownFields(resource: Resource): Generator<string> {
  const { fields, list, title, businessTitle, unique, access } = resource;
  const { hospital, byRole, namedBy: _others, ...owners } = scopeFields(access.scope);
  const names = Object.keys(fields);
  const columns = [...names, ...Object.keys(STAMP_LABELS)];
  const uses: [place: string, used: readonly (string | undefined)[], known: string[]][] = [
    ['list.columns', list.columns, columns],
    ['list.order', [list.order.slice(1)], columns],
    ['list.filters', list.filters, names],
    ['title', [title], names],
    ['businessTitle', [businessTitle], names],
    ['unique', unique.flat(), names],
    [
      'access.scope',
      [hospital === 'id' ? undefined : hospital, byRole?.field, ...Object.values(owners).flat()],
      names,
    ],
  ];
  for (const [place, used, known] of uses) {
    for (const name of used) {
      if (name !== undefined && !known.includes(name)) {
        yield `${place} names "${name}", which is not a field. ${suggestion(name, known)}`;
      }
    }
  }
}

function* wrongKinds({
  fields,
  title,
  businessTitle,
  access,
  list,
  unique,
}: Resource): Generator<string> {
  const { hospital, region, assigned, through, byRole } = scopeFields(access.scope);
  const expected = [
    ['title', title, fields[title]?.kind === 'reference' && !list.large ? 'reference' : 'text'],
    ['businessTitle', businessTitle, 'text'],
    ['access.scope.hospital', hospital, 'reference'],
    ['access.scope.region', region, 'region'],
    ['access.scope.assigned', assigned, 'references'],
    ...[through].flat().map((name) => ['access.scope.through', name, 'reference'] as const),
    ['access.scope.byRole', byRole?.field, 'choice'],
  ] as const;
  for (const [place, name = '', kind] of expected) {
    if (fields[name] && fields[name].kind !== kind) {
      yield `${place} names "${name}", a ${fields[name].kind} field. Name a ${kind} field.`;
    }
  }
  for (const name of [...list.columns, ...list.filters].filter((each) => isSecret(fields[each]))) {
    yield `"${name}" is a secret, which nothing may read. Take it out of the list.`;
  }
  for (const name of [list.order.slice(1), ...unique.flat()]) {
    if (fields[name] && fields[name].kind !== 'text' && !isSortable(fields[name])) {
      yield `"${name}" is a ${fields[name].kind} field. Take it out of list.order and unique.`;
    }
  }
}

function* accessFaults(resource: Resource, all: readonly Resource[]): Generator<string> {
  const { access, fields, menu } = resource;
  const grants: (Grant | undefined)[] = [
    ...rightNames(resource).flatMap((name) => grantsFor(resource, name)),
    ...Object.values(fields).flatMap((field) => field.write ?? []),
    menu.tag,
  ];
  const known: readonly Grant[] = [...everyone, ...TAGS];
  for (const grant of new Set(grants)) {
    if (grant !== undefined && !known.includes(grant)) {
      yield `"${grant}" is neither a role nor a tag. ${suggestion(String(grant), TAGS)}`;
    }
  }
  const reader = access.alsoReadThrough;
  if (
    reader &&
    !all.some((other) => other.name === reader.resource && other.fields[reader.field])
  ) {
    yield `access.alsoReadThrough names ${reader.resource}.${reader.field}, which does not exist. Name a reference to ${resource.name}.`;
  }
  const { hospital, region, through, person, namedBy } = scopeFields(access.scope);
  for (const [other, name] of Object.entries(namedBy ?? {})) {
    const field = all.find((each) => each.name === other)?.fields[name];
    if (field?.kind !== 'reference' || field.target !== resource.name) {
      yield `access.scope.namedBy names ${other}.${name}. Name a reference to ${resource.name}.`;
    }
  }
  const owners = [hospital, region, through, person, namedBy];
  if (!resource.log && access.scope !== 'shared' && !owners.some(Boolean)) {
    yield "access.scope names neither a hospital nor a region. Name one, or write 'shared'.";
  }
  const owner = fields[hospital ?? ''];
  const target = all.find(({ name }) => owner?.kind === 'reference' && name === owner.target);
  if (target && scopeFields(target.access.scope).hospital !== 'id') {
    yield `access.scope.hospital names "${hospital}", which refers to ${target.name}. Name a reference to the hospital.`;
  }
}

function* workflowFaults(resource: Resource): Generator<string> {
  const { workflow, fields } = resource;
  const field = fields[workflow?.field ?? ''];
  if (workflow && (field?.kind !== 'choice' || field.default === undefined)) {
    yield `workflow.field names "${workflow.field}". Name a choice whose default is the first state.`;
  }
  for (const [name, { to }] of Object.entries(workflow?.moves ?? {})) {
    if (resource.actions[name]?.set?.[workflow?.field ?? ''] !== to) {
      yield `"${name}" is both a move and an action. Rename one.`;
    }
  }
  const isWritten = ['create', 'update'].some((right) => grantsFor(resource, right).length > 0);
  if (field && isWritten && !field.computed) {
    yield `A form could set "${workflow?.field}" and skip the workflow. Give it computed: true.`;
  }
}

function* importFaults(resource: Resource): Generator<string> {
  if (
    resource.import &&
    resource.unique.length === 0 &&
    Object.values(resource.fields).some(isTable)
  ) {
    yield 'An import finds the row whose table it replaces by a unique key. Declare one in unique.';
  }
}

function* largeFaults(resource: Resource): Generator<string> {
  const unit = resource.fields[censusUnit(resource)];
  const { through, ...more } = scopeFields(resource.access.scope);
  const isSteady = unit?.kind === 'reference' && unit.required && unit.fixed && !unit.owned;
  const hasMore = Object.keys(more).length > 0 || resource.access.alsoReadThrough || resource.view;
  if (resource.list.large && (typeof through !== 'string' || !isSteady || hasMore)) {
    yield 'list.large counts rows under what they belong to. Make the whole scope `through` one reference that is required, fixed and not owned.';
  }
}

function* addressFaults(resource: Resource, all: readonly Resource[]): Generator<string> {
  if (!/^[a-z][A-Za-z\d]*$/.test(resource.name)) {
    yield 'The name must be in camelCase, such as "trainingCourse".';
  }
  if (!/^(\/[a-z\d-]+)+$/.test(resource.route) || resource.route.startsWith('/api/')) {
    yield `route "${resource.route}" must be a path outside /api, such as "/org/equipment".`;
  }
  if (!/^\/api(\/[a-z\d-]+)+$/.test(resource.api)) {
    yield `api "${resource.api}" must be a path under /api, such as "/api/sys/equipment".`;
  }
  for (const key of ['name', 'route', 'api'] as const) {
    const first = all.find((other) => other[key] === resource[key]);
    if (first && first !== resource) {
      yield `${key} "${resource[key]}" is already taken by ${first.name}. Choose another.`;
    }
  }
}

/** One line per mistake, each naming the resource, the place and the fix. */
export function checkManifests(all: readonly Resource[]): string[] {
  return all.flatMap((resource) =>
    [
      ...addressFaults(resource, all),
      ...unknownFields(resource),
      ...wrongKinds(resource),
      ...workflowFaults(resource),
      ...importFaults(resource),
      ...largeFaults(resource),
      ...accessFaults(resource, all),
      ...fieldFaults(resource, all),
      ...tableFaults(resource, all),
      ...titleFaults(resource, all),
      ...derivedFaults(resource, all),
      ...actionFaults(resource, all),
      ...viewFaults(resource),
    ].map((fault) => `${resource.name}: ${fault}`),
  );
}
