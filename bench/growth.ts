// One hospital's lists and statistics, among 100,000 cases and among 1,000,000.
import assert from 'node:assert/strict';
import { LIST, offeredQueries } from './lists';
import { percentile, reportRatio, timeOf } from './measure';
import { hospitalAdmin } from './province';

const STATISTICS = '/api/fad/statistics';
const ROUND = { modelTypeId: 1, yearType: 1 };
const MOST = 1.5;
const TURNS = 21;

async function callsOf(client) {
  const lists = Object.entries(await offeredQueries(client));
  return {
    ...Object.fromEntries(lists.map(([kind, all]) => [kind, all.map((query) => [LIST, query])])),
    statistics: [
      ...['model', 'hospital', 'doctor', 'school', 'region', 'month'].map((by) => [
        STATISTICS,
        { ...ROUND, by },
      ]),
      [`${STATISTICS}/workload`, { ...ROUND, by: 'doctor' }],
      [`${STATISTICS}/cases`, { ...ROUND, count: 'decayedTeeth' }],
    ],
  };
}

export async function benchGrowth(...sites) {
  const clients = await Promise.all(sites.map(hospitalAdmin));
  const sizes = await Promise.all(clients.map(async (client) => (await client.get(LIST)).total));
  assert(Math.abs(sizes[1] / sizes[0] - 1) < 0.02, `The hospital has ${sizes.join(' and ')} cases`);
  const calls = await Promise.all(clients.map(callsOf));
  for (const [kind, all] of Object.entries(calls[0])) {
    const ratios = [];
    for (const [index, [, query]] of all.entries()) {
      // The two take turns, so that a slow moment falls on both.
      const times = [[], []];
      for (let turn = 0; turn < TURNS * 2; turn++) {
        const side = turn % 2;
        times[side].push(await timeOf(() => clients[side].get(...calls[side][kind][index])));
      }
      const ratio = percentile(times[1], 0.5) / percentile(times[0], 0.5);
      ratios.push({ ratio, what: query.order ?? query.by ?? Object.keys(query).at(-1) });
    }
    const { ratio, what } = ratios.reduce((worst, one) => (one.ratio > worst.ratio ? one : worst));
    const which = all.length > 1 ? `, worst of ${all.length} (${what})` : '';
    reportRatio(`Ten times the cases: ${kind}${which}`, ratio, { most: MOST });
  }
}
