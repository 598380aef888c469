import { expect, test } from 'vitest';
import { checkManifests } from '../../../src/engine/core/check';
import { count, enumeration, formula, state, sum, text } from '../../../src/manifest';
import { resources } from '../../../src/resources';

const L = ['字段', 'Field'];
const ON = enumeration(['on', ...L]);
const ruled = (...rules) => state(L, ON, { rules });
const go = { label: L, allow: [1] };

function faultsWith(name, { fields, list, ...patch }) {
  const changed = (resource) => ({
    ...resource,
    ...patch,
    fields: { ...resource.fields, ...fields },
    list: { ...resource.list, ...list },
  });
  return checkManifests(resources.all.map((one) => (one.name === name ? changed(one) : one)));
}

test.each([
  [count(L, 'issuedCoupons'), 'Did you mean "issuedCoupon"?'],
  [count(L, 'school'), 'school has no reference to coupon'],
  [count(L, 'issuedCoupon', { by: 'serviceId' }), 'no reference "serviceId" to coupon'],
  [count(L, 'issuedCoupon', { where: { status: [9] } }), 'a value that "status" never has'],
  [sum(L, 'issuedCoupon', 'code'), 'names "code", which is no number or money field'],
  [sum(L, 'issuedCoupon', 'spend'), 'Add money: true'],
  [formula(L, 'quantty * 2'), 'Did you mean "quantity"?'],
  [formula(L, '(quantity * 2'), '")" is expected at its end'],
  [formula(L, 'quantity % 2'), 'one of + - * / is expected at "%"'],
  [formula(L, 'quantity * 1.2.3'), 'a field or a number is expected at "1.2.3"'],
  [formula(L, ''), 'a field or a number is expected at its end'],
  [ruled(['on', { name: 'past' }], ['on']), `tests "name" for 'past'`],
  [ruled(['on', { 'hospitalId.open': true }], ['on']), 'names "hospitalId.open"'],
  [ruled(['on', { issued: 0 }], ['on']), 'only stored fields'],
  [ruled(['on', { enabled: true }]), 'a value that has no condition'],
  [ruled(['off']), 'gives off, which is not one of its choices'],
  [formula(L, 'x + 1'), 'depends on itself: coupon.x → coupon.x'],
])('a mistake in a derived field is named: %#', (x, message) => {
  expect(faultsWith('coupon', { fields: { x } })).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['model', { fields: { x: count(L, 'diagnose') } }, 'Choose one with by'],
  [
    'department',
    { fields: { x: sum(L, 'department', 'y'), y: formula(L, 'x + 1') } },
    'department.x → department.y → department.x',
  ],
  ['coupon', { actions: { go: { ...go, bulk: true, opens: '/coupon' } } }, 'shows or opens'],
  [
    'coupon',
    { actions: { go: { ...go, bulk: true, fields: { why: text(L, { when: { kind: 1 } }) } } } },
    `depends on each row's "kind"`,
  ],
  [
    'coupon',
    { actions: { go: { ...go, keepsVersion: true, set: { enabled: false } } } },
    'an edit could undo its "enabled"',
  ],
  ['coupon', { unique: [['issued']] }, 'It is not stored, so unique cannot name it'],
  ['coupon', { list: { totals: ['name'] } }, 'list.totals names "name"'],
  ['coupon', { list: { totalsWithin: 'name' } }, 'Name a choice or a reference'],
])('a mistake between the fields of %s is named: %#', (name, patch, message) => {
  expect(faultsWith(name, patch).join()).toContain(message);
});
