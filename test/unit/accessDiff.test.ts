import { expect, test } from 'vitest';
import { defineResource, image, reference, secret, table, text } from '../../src/manifest';
import { accessDiff, DESCRIPTION } from '../../src/server/commands/accessDiff';
import { asJson } from '../../src/server/commands/resources';

const L = ['字段', 'Field'];
const SCOPE = { hospital: 'hospitalId' };

function described({ access, fields, ...patch } = {}) {
  const resource = defineResource({
    name: 'sample',
    label: L,
    route: '/sample',
    api: '/api/sample',
    menu: { icon: 'box' },
    access: { read: [1, 2, 3], write: [1, 2], scope: SCOPE, ...access },
    fields: { hospitalId: reference(L, 'hospital'), name: text(L), photo: image(L), ...fields },
    list: { columns: ['name'] },
    ...patch,
  });
  return DESCRIPTION.parse(JSON.parse(JSON.stringify([asJson(resource)])));
}

const said = (old, now) =>
  accessDiff(old, now).map(({ widens, words }) => `${widens ? '+' : '-'} ${words}`);
const scoped = (more) => ({ access: { scope: { ...SCOPE, ...more } } });
const named = (field) => ({ fields: { name: field } });
const closing = (when?, more?) => ({ actions: { close: { label: L, allow: [1], when, ...more } } });

test.each([
  [{}, { access: { read: [1, 2, 3, 4] } }, 'doctors gain: lookup, read'],
  [{}, { access: { delete: [1, 2, 'coupon'] } }, 'hospital admins (business edition) gain: delete'],
  [{}, { access: { delete: [1, 2, 'supervise'] } }, 'held with the supervise flag) gain: delete'],
  [named(text(L, { write: [1] })), {}, 'area admins gain: set name'],
  [{}, { access: { scope: 'shared' } }, 'readers gain the rows of every other hospital'],
  [{}, scoped({ person: 'ownerId' }), 'people gain the rows that name them in ownerId'],
  [scoped({ assigned: 'ids' }), {}, 'doctors gain the rows that do not name them in ids'],
  [scoped({ editions: 'edition' }), {}, "readers gain the other edition's rows"],
  [
    scoped({ byRole: { field: 'name', values: { 3: ['a'] } } }),
    scoped({ byRole: { field: 'name', values: { 3: ['a', 'b'] } } }),
    'the scope of hospital admins now reaches rows whose name is b',
  ],
  [
    scoped({ byRole: { field: 'name', values: { 3: ['a'] } } }),
    scoped({ byRole: { field: 'name', values: { 3: ['a'] }, unless: 'push' } }),
    'holders of the tag push gain the rows',
  ],
  [{}, { access: { lookupAlso: 'province' } }, 'selectors gain names beyond the scope: province'],
  [{ access: { when: { update: { name: 'a' } } } }, {}, 'update is no longer kept to rows whose'],
  [closing({ name: 'a' }), closing({ name: ['a', 'b'] }), 'close now reaches rows whose name is b'],
  [named(text(L, { personal: true })), {}, 'name is no longer personal'],
  [
    { fields: { rows: table(L, { cell: text(L, { write: [1] }) }) } },
    { fields: { rows: table(L, { cell: text(L) }) } },
    'area admins gain: set rows.cell',
  ],
  [closing(), closing(undefined, { set: { name: 'a' } }), 'close now sets name to "a"'],
  [closing(), closing(undefined, { fields: { name: text(L) } }), 'now sets name to an answer'],
  [named(secret(L)), {}, 'name is no longer a secret'],
  [{}, { fields: { photo: image(L, { public: true }) } }, 'photo can be fetched by anyone'],
  [
    {},
    { fields: { rows: table(L, { phone: text(L, { personal: true }) }) } },
    'readers gain the personal field rows.phone',
  ],
])('change %# widens access, and its undoing narrows it', (old, now, words) => {
  const [wider, narrower] = [
    said(described(old), described(now)),
    said(described(now), described(old)),
  ];
  expect(wider).toContainEqual(expect.stringContaining(words));
  expect([...new Set(wider.map(([sign]) => sign))]).toEqual(['+']);
  expect([...new Set(narrower.map(([sign]) => sign))]).toEqual(['-']);
});

test('labels, plain fields and the way a value is written are no change', () => {
  const reworded = { ...closing({ name: ['a'] }), label: ['新', 'New'], fields: { more: text(L) } };
  expect(said(described(closing({ name: 'a' })), described(reworded))).toEqual([]);
});

test('a new resource gives its rights, and a removed one takes them', () => {
  expect(said([], described())).toContain('+ hospital admins gain: lookup, read');
  expect(said(described(), [])).toContain('- hospital admins lose: lookup, read');
});
