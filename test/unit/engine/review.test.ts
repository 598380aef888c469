import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shippedDeployments } from '../../../src/config/deployments';
import { formats } from '../../../src/engine/core/formats';
import { FIELD_OPTIONS } from '../../../src/engine/core/review/fieldRules';
import { KINDS } from '../../../src/engine/core/review/kindNames';
import * as books from '../../../src/engine/core/review/review';
import { reviewResource } from '../../../src/engine/core/review/review';
import { reviewAsMarkdown } from '../../../src/engine/core/review/text';
import { choice, defineResource, enumeration, flag, number, text } from '../../../src/manifest';
import { resources } from '../../../src/resources';
import { shippedCalls } from '../../../src/server/commands/resources';

const doc = (name) => readFileSync(`docs/reference/${name}.md`, 'utf8');
const L = ['字段', 'Field'];

const sample = (fields = {}) =>
  defineResource({
    name: 'sample',
    label: L,
    route: '/push/sample',
    api: '/api/sample',
    menu: { icon: 'box' },
    access: { read: ['admin', 'supervise'], write: ['service', 1], scope: 'shared' },
    fields: {
      name: text(L, { required: true, max: 5, personal: true }),
      state: choice(L, enumeration([1, '开', 'Open'], [2, '关', 'Shut']), { default: 1 }),
      paid: flag(L, { write: [3], edition: 'business' }),
      ...fields,
    },
    actions: { shut: { label: L, allow: [2], when: { state: [1] }, set: { state: 2 } } },
    list: { columns: ['name'] },
  });

test('docs/reference/resources.md is up to date; if not, run npm run docs', () => {
  expect(doc('resources'), 'Run npm run docs').toBe(
    reviewAsMarkdown(resources.all, resources, shippedCalls),
  );
});

test('a review has the rules, the transitions and the personal data', () => {
  const { fields, actions, personal } = reviewResource(sample(), resources);
  const english = ({ rules }) => rules.map(([, en]) => en).join('; ');
  expect([...fields, ...actions].map(english)).toEqual([
    'required; personal; at most 5 characters',
    'from: Open, Shut; default Open',
    'business edition; set by hospital admin',
    'when state is Open; sets state to Shut',
  ]);
  expect(personal).toEqual([['字段', 'name']]);
});

test("rights are worked out through tags, the section, the deployments and the supervisor's flag", () => {
  const held = (name, deployments = shippedDeployments) => {
    const right = reviewResource(sample(), resources, deployments).rights.find(
      (each) => each.name === name,
    );
    return `${right.government.join(' ')} | ${right.business.join(' ')}`;
  };
  expect(held('read')).toBe('yes yes yes supervise | yes yes yes no');
  expect(held('open the list')).toBe('yes deployment no no | no deployment yes no');
  expect(held('update')).toBe('yes no no no | yes no deployment no');
  expect(held('update', [])).toBe('yes no no no | yes no no no');
  expect(held('set paid')).toBe('no no no no | no no deployment no');
});

test('a new field, however long its name, is one new line of the doc', () => {
  const before = reviewAsMarkdown([sample()], resources, []).split('\n');
  const after = reviewAsMarkdown([sample({ ['long'.repeat(9)]: number(L) })], resources, []).split(
    '\n',
  );
  expect(after.filter((line) => !line.includes('longlong'))).toEqual(before);
  expect(after).toHaveLength(before.length + 1);
});

test('every right has words', () => {
  const rights = resources.all.flatMap((resource) => reviewResource(resource, resources).rights);
  expect(rights.filter(({ name, label }) => label[0] === name)).toEqual([]);
});

// The compiler keeps these tables complete. The four left out are a kind's arguments.
const {
  kind: _kind,
  label: _label,
  target: _target,
  choices: _choices,
  derived: _derived,
  ...options
} = FIELD_OPTIONS;

test.each([
  ['Kinds', KINDS],
  ['Options of', options],
  ['Formats', formats],
  ['A resource', books.RESOURCE_OPTIONS],
  ['Access', books.ACCESS_OPTIONS],
  ['Scope', books.SCOPE_OPTIONS],
  ['Actions', books.ACTION_OPTIONS],
])('fields.md has a row for each name under "%s", and for no other', (heading, table) => {
  const documented = doc('fields')
    .split('\n## ')
    .filter((section) => section.startsWith(heading))
    .flatMap((section) => section.match(/^\| `[^|]+/gm))
    .flatMap((cell) => cell.match(/\w+/g));
  expect(documented.sort()).toEqual(Object.keys(table).sort());
});

test('a reviewer is told whose warnings a doctor sees and handles', () => {
  expect(reviewAsMarkdown([resources.named('warning')], resources, [])).toMatch(
    /through modelId, quotaId.*doctor only where kind is Lost sealant not redone or Children at high risk/s,
  );
});
