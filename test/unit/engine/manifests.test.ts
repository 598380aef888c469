import { expect, test } from 'vitest';
import { declaredSchema, lostNames, migratedSchema } from '../../../scripts/schema';
import { checkManifests } from '../../../src/engine/core/check';
import { sortsQuickly } from '../../../src/engine/core/large';
import { pathTo } from '../../../src/engine/core/paths';
import { movesAhead } from '../../../src/engine/core/workflow';
import { lostFileFaults } from '../../../src/engine/server/gateway/behaviours';
import {
  choice,
  date,
  defineResource,
  enumeration,
  files,
  formula,
  money,
  number,
  reference,
  secret,
  table,
  text,
} from '../../../src/manifest';
import { resources } from '../../../src/resources';
import { behaviours } from '../../../src/server/features';

const L = ['字段', 'Field'];

/** A developer may well have a resource of this name too. */
const others = resources.all.filter(({ name }) => name !== 'sample');

function sample({ fields, ...patch } = {}) {
  return defineResource({
    name: 'sample',
    label: L,
    route: '/sample',
    api: '/api/sample',
    menu: { icon: 'box' },
    access: { read: ['admin'], scope: 'shared' },
    list: { columns: ['name'] },
    ...patch,
    fields: { name: text(L), ...fields },
  });
}

const acting = (action) => ({ actions: { close: { label: L, allow: [1], ...action } } });

const ofParent = { fields: { trainingId: reference(L, 'training') } };

const flowing = (move) => ({
  fields: { state: choice(L, enumeration([1, '开', 'Open'], [2, '关', 'Shut']), { default: 1 }) },
  workflow: {
    field: 'state',
    moves: { close: { label: L, allow: [1], from: [1], to: 2, ...move } },
  },
});

test('the steps ahead follow the usual moves, and never go round', () => {
  const { workflow } = resources.named('supervision');
  const ahead = (state) => movesAhead(workflow, state).map(({ to }) => to);
  expect(['waiting', 'ordered', 'closed'].map(ahead)).toEqual([
    ['submitted'],
    ['answered', 'closed'],
    [],
  ]);
  const moves = { on: { from: [1], to: 2 }, back: { from: [2], to: 1 } };
  expect(movesAhead({ moves }, 1)).toEqual([moves.on]);
});

test('the migrations are up to date; if not, run npm run db:generate', () => {
  expect(migratedSchema()).toEqual(declaredSchema());
});

test('a renamed field counts as lost, so that no migration drops it unasked', () => {
  const renamed = declaredSchema();
  const { address, ...rest } = renamed.tables['public.school'].columns;
  renamed.tables['public.school'].columns = { ...rest, street: address };
  expect(lostNames(declaredSchema(), renamed)).toEqual(['public.school.address']);
});

test('every action sets or asks something or has a handler, and every handler has an action', () => {
  const declared = resources.all.flatMap(({ name, actions }) =>
    Object.entries(actions).map(([action, { set, fields }]) => ({
      key: `${name} ${action}`,
      stores: set ?? fields,
    })),
  );
  const handled = Object.entries(behaviours).flatMap(([name, { actions = {} }]) =>
    Object.keys(actions).map((action) => `${name} ${action}`),
  );
  expect(declared.filter(({ key, stores }) => !stores && !handled.includes(key))).toEqual([]);
  expect(declared.map(({ key }) => key)).toEqual(expect.arrayContaining(handled));
});

test('an action may ask for a file only if a field or a handler keeps it', () => {
  const fields = { slip: files(L) };
  const actions = { sign: { label: L, allow: [1], fields } };
  expect(lostFileFaults(sample({ actions }))).toEqual([
    expect.stringContaining('action "sign" asks for the file "slip"'),
  ]);
  expect(lostFileFaults(sample({ actions, fields }))).toEqual([]);
  expect(lostFileFaults(sample({ actions }), { actions: { sign: async () => {} } })).toEqual([]);
});

test('a sound manifest passes the check', () => {
  expect(checkManifests([...others, sample()])).toEqual([]);
});

test.each([
  [
    { list: { columns: ['nmae', 'name'] } },
    'list.columns names "nmae", which is not a field. Use one of: name, id',
  ],
  [
    { list: { columns: ['name'], filters: ['names'] } },
    'list.filters names "names", which is not a field. Did you mean "name"?',
  ],
  [
    { menu: { icon: 'box', tag: 'servce' } },
    '"servce" is neither a role nor a tag. Did you mean "service"?',
  ],
  [
    { fields: { owner: reference(L, 'hospitl') } },
    'field "owner": It refers to "hospitl", which is not in the list of resources. Did you mean "hospital"?',
  ],
  [
    { fields: { campusId: reference(L, 'campus', { within: { hospital: 'id' } }) } },
    'field "campusId": within names "hospital", which campus lacks. Did you mean "hospitalId"?',
  ],
  [
    { fields: { campusId: reference(L, 'campus', { wide: true }) } },
    'field "campusId": It is wide, but campus has no access.lookupAlso.',
  ],
  [{ fields: { version: text(L) } }, 'field "version": Rename it'],
  [
    { fields: { rows: table(L, { position: text(L) }) } },
    'table "rows": "position" is kept for the table itself',
  ],
  [
    { fields: { rows: table(L, { key: secret(L) }) } },
    'table "rows": "key" is a secret field, which no row can',
  ],
  [
    { fields: { rows: table(L, { who: reference(L, 'doktor') }) } },
    'table "rows": field "who": It refers to "doktor"',
  ],
  [
    { fields: { rows: table(L, { who: text(L) }, { unique: [['whom']] }) } },
    'table "rows": unique names "whom", which is not a column. Did you mean "who"?',
  ],
  [
    { ...ofParent, ...acting({ when: { 'trainingId.state': 1 } }) },
    'action "close": when names "trainingId.state". Only access.when and',
  ],
  [
    { ...ofParent, ...acting({ when: { 'trainingId.status': 'done' } }) },
    'action "close": when lists a value that',
  ],
  [{ ...ofParent, title: 'trainingId' }, 'title names "trainingId", which may give no name'],
  [
    { fields: { up: reference(L, 'sample', { required: true }) }, title: 'up' },
    'title leads back to sample',
  ],
  [{ workflow: { field: 'name', moves: {} } }, 'workflow.field names "name". Name a choice'],
  [flowing({ to: 9 }), 'action "close": set gives "state" a value that breaks its rule'],
  [{ ...flowing(), ...acting({}) }, '"close" is both a move and an action'],
  [
    { ...flowing(), access: { read: [1], write: [1], scope: 'shared' } },
    'A form could set "state" and skip the workflow',
  ],
  [
    { fields: { size: number(L, { max: 5, default: 6 }) } },
    'field "size": Its default breaks its own rule (Must be at most 5).',
  ],
  [
    { fields: { size: number(L, { decimals: 11 }) } },
    'field "size": It has 11 decimals. Ask for at most 10.',
  ],
  [
    { fields: { note: text(L, { when: { kind: [1] } }) } },
    'field "note": when names "kind", which is not a field.',
  ],
  [{ access: { read: [1], scope: {} } }, 'access.scope names neither a hospital nor a region.'],
  [
    { access: { read: [1], scope: { region: 'name' } } },
    'access.scope.region names "name", a text field. Name a region field.',
  ],
  [
    {
      access: { read: [1], scope: { hospital: 'campusId' } },
      fields: { campusId: reference(L, 'campus') },
    },
    'access.scope.hospital names "campusId", which refers to campus.',
  ],
  [acting({ when: { nam: ['a'] } }), 'action "close": when names "nam", which is not a field.'],
  [acting({ when: { name: [1] } }), 'action "close": when lists a value that "name" never has.'],
  [acting({ set: { nam: 'a' } }), 'action "close": set names "nam", which is not a field.'],
  [acting({ set: { name: 1 } }), 'action "close": set gives "name" a value that breaks its rule'],
  [
    acting({ fields: { by: reference(L, 'doctr') } }),
    'action "close": field "by": It refers to "doctr"',
  ],
  [
    acting({ fields: { name: number(L) } }),
    'action "close": field "name": It is stored in the row\'s text field',
  ],
  [{ actions: { delete: { label: L, allow: [1] } } }, 'action "delete": Rename it'],
  [acting({ when: { name: 'today' } }), `action "close": when tests "name" for 'today'.`],
  [acting({ by: 'name' }), 'action "close": by names "name". Name a field that is unique'],
  [acting({ opens: '/org/:nam' }), 'action "close": opens names ":nam", which is not a field.'],
  [
    { import: { maxRows: 10 }, fields: { rows: table(L, { what: text(L) }) } },
    'An import finds the row whose table it replaces by a unique key.',
  ],
  [{ links: [{ label: L, to: 'org' }] }, 'A link "org" must be a path'],
  [
    { access: { read: [1], scope: 'shared', when: { update: { nam: 'empty' } } } },
    'access.when.update names "nam", which is not a field.',
  ],
  [
    { fields: { doctorId: reference(L, 'doctor', { where: { enabled: 1 } }) } },
    'field "doctorId": where lists a value that "enabled" never has.',
  ],
  [
    { fields: { key: secret(L) }, list: { columns: ['key'] } },
    '"key" is a secret, which nothing may read.',
  ],
  [
    { list: { columns: ['name'], large: true } },
    'list.large counts rows under what they belong to.',
  ],
  [{ api: '/api/sys/school' }, 'api "/api/sys/school" is already taken by school.'],
  [{ list: { columns: ['name'], tree: 'name' } }, 'list.tree names "name". Name a reference to'],
  [
    { fields: { on: date(L) }, list: { columns: ['name'], calendar: { start: 'on' } } },
    'list.calendar starts at "on". Name a date or moment that is required',
  ],
  [
    {
      fields: { on: date(L, { required: true }), until: date(L) },
      list: { columns: ['name'], calendar: { start: 'on', end: 'until' } },
    },
    `list.calendar ends at "until". Name a date with atLeast: 'on'.`,
  ],
  [
    { sections: [{ label: L, fields: ['names'] }] },
    'section "Field" names "names", which is not a field. Did you mean "name"?',
  ],
  [{ sections: [{ label: L, fields: ['name', 'name'] }] }, 'sections name "name" more than once.'],
  [{ copy: true }, 'copy opens the form of a new row, and nobody may create one.'],
  [
    { fields: { rows: table(L, { who: text(L, { search: true }) }) } },
    'table "rows": "who" has search',
  ],
  [
    { fields: { fee: money(L), note: text(L, { when: { fee: 0 } }) } },
    `field "note": when tests "fee", which is money. Write it as a row has it, such as '0.00'.`,
  ],
  [
    { fields: { a: number(L), due: formula(L, 'a * 2'), paid: number(L, { atLeast: 'due' }) } },
    'field "due": It is not stored, so atLeast cannot name it.',
  ],
  [{ route: 'sample' }, 'route "sample" must be a path outside /api'],
])('mistake %# is named with its fix', (patch, fault) => {
  expect(checkManifests([...others, sample(patch)])).toEqual([
    expect.stringContaining(`sample: ${fault}`),
  ]);
});

test('a large list offers all its sorts once it is narrowed, and its own columns always', () => {
  const cases = resources.named('diagnose');
  const offered = (name) => [20_000, 20_001].map((total) => sortsQuickly(cases, name, total));
  expect(['name', 'examDate', 'updatedAt'].map(offered)).toEqual([
    [true, true],
    [true, true],
    [true, false],
  ]);
  expect(sortsQuickly(sample(), 'updatedAt', 20_001)).toBe(true);
});

test('a page with no :id in its path takes the id in the query', () => {
  expect(pathTo(sample(), 'edit', 7)).toBe('/sample/edit/7');
  expect(pathTo(sample({ pages: { edit: 'edit' } }), 'edit', 7)).toBe('/sample/edit?id=7');
});
