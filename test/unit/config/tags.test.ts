import { describe, expect, test } from 'vitest';
import { shippedDeployments } from '../../../src/config/deployments';
import { roleFromNumber, roleGroups } from '../../../src/config/roles';
import { grantedTags, holdsAny } from '../../../src/config/tags';

// prettier-ignore
const STANDARD = [
  [1, true,  'super_admin admin doctor statistics area_admin push activity'],
  [2, true,  'admin doctor statistics area_admin activity'],
  [3, true,  'admin doctor statistics activity'],
  [4, true,  'doctor statistics'],
  [0, true,  'doctor statistics'],
  [1, false, 'super_admin admin doctor statistics business activity banner'],
  [2, false, 'admin doctor statistics business activity banner'],
  [3, false, 'admin doctor statistics business activity banner coupon push'],
  [4, false, 'doctor statistics business'],
  [9, false, 'doctor statistics business'],
];

const PROGRAMMES = [
  [[], []],
  [[1], ['wgfb']],
  [[2, 2], ['tufu']],
  [
    [2, 1],
    ['wgfb', 'tufu'],
  ],
];

describe.each(STANDARD)('role %i, government %s', (number, gov, standard) => {
  describe.each([false, true])('supervise flag %s', (supervise) => {
    test.each(PROGRAMMES)('model types %j', (programmes, added) => {
      const expected = [
        ...standard.split(' '),
        ...added,
        ...(gov && supervise ? ['supervise'] : []),
      ];
      expect(
        new Set(grantedTags({ role: roleFromNumber(number), gov, supervise, programmes })),
      ).toEqual(new Set(expected));
    });
  });
});

test.each([
  [1, 'superAdmin areaAdmin admin anyAdmin'],
  [2, 'areaAdmin anyAdmin'],
  [3, 'admin anyAdmin hospitalAdmin'],
  [7, ''],
])('role %i is in the groups: %s', (number, expected) => {
  const groups = Object.entries(roleGroups(roleFromNumber(number))).filter(([, member]) => member);
  expect(groups.map(([name]) => name).join(' ')).toBe(expected);
});

test.each(shippedDeployments)(
  '$name adds notices for all, and services in business',
  ({ gov, extraTags }) => {
    const holders = (tag) =>
      [1, 2, 3, 4].filter((role) =>
        grantedTags({ role, gov, supervise: false, programmes: [] }, extraTags).includes(tag),
      );
    expect([holders('通知管理'), holders('service')]).toEqual([[1, 2, 3, 4], gov ? [] : [1, 3]]);
  },
);

test('any one of the listed tags is enough', () => {
  expect(
    ['push, admin', 'push,coupon', '', undefined].map((required) => holdsAny(['admin'], required)),
  ).toEqual([true, false, true, true]);
});
