import { expect, test, vi } from 'vitest';
import { readBoard } from '../../../../src/features/statistics/web/dashboard/board';
import { readQuota } from '../../../../src/features/statistics/web/queries';

vi.mock('../../../../src/features/statistics/web/queries', () => ({
  levelBelow: () => 'district',
  readQuota: vi.fn(),
  readRegionMerges: async () => ({}),
  readRegionNames: async () => ({}),
  readWorkload: () => ({ total: 2, sum: { schools: 2 } }),
}));
vi.mock('../../../../src/features/statistics/web/report', () => ({
  readRounds: () => ({ list: [], sum: {} }),
}));

const only = (id, done) => ({ list: [{ id, quota: 100, done }], sum: { quota: 100, done } });

test.each([
  ['a district', '330106', 250, 7],
  ['a city where a hospital has no quota', '330100', 250, 7],
  ['a city whose work is all toward quotas', '330100', 50, '330106'],
])('the gauge and list of %s count work toward quotas', async (_, regionCode, allWork, listed) => {
  readQuota.mockImplementation(({ level }) => (level ? only('330106', allWork) : only(7, 50)));
  const { quotas } = await readBoard({ modelTypeId: 1, programme: 1, year: 2020, regionCode });
  expect(quotas).toEqual(only(listed, 50));
});
