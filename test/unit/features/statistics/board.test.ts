import { expect, test } from 'vitest';
import { rankedQuotas } from '../../../../src/features/statistics/server/wall';

const only = (id, done) => ({ list: [{ id, quota: 100, done }], sum: { quota: 100, done } });

test.each([
  ['a district', undefined, 7],
  ['a city where a hospital has no quota', only('330106', 250), 7],
  ['a city whose work is all toward quotas', only('330106', 50), '330106'],
])('the gauge and list of %s count work toward quotas', (_, byRegion, listed) => {
  expect(rankedQuotas(only(7, 50), byRegion)).toEqual(only(listed, 50));
});
