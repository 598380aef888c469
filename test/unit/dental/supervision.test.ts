import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cohensKappa, kappaText, kappaVerdict } from '../../../src/dental/kappa';
import { parseReexamination, rechecked } from '../../../src/dental/reexamination';
import { sampleSizeFor } from '../../../src/dental/schedule';
import { normalise, outcomeOfKey } from '../../../src/features/supervision/web/sheet/blindCommands';
import { firstTooth } from '../../../src/features/visits/web/charting/cursor';

test.each([
  [[26, 4, 4, 526], '0.859', 'good'],
  [[9, 1, 1, 9], '0.800', 'good'],
  [[8, 2, 2, 8], '0.600', 'fair'],
  [[7, 3, 3, 7], '0.400', 'failed'],
  [[0, 5, 5, 0], '-1.000', 'failed'],
  [[0, 0, 3, 37], '0.000', 'failed'],
  [[0, 0, 0, 40], '—', null],
  [[0, 0, 0, 0], '—', null],
])('the table %j has a kappa of %s', ([both, firstOnly, secondOnly, neither], text, verdict) => {
  const kappa = cohensKappa({ both, firstOnly, secondOnly, neither });
  expect([kappaText(kappa), kappaVerdict(kappa)]).toEqual([text, verdict]);
});

test('kappa is the agreement beyond chance, as a share of what chance leaves', () => {
  const cell = fc.integer({ min: 1, max: 5000 });
  fc.assert(
    fc.property(cell, cell, cell, cell, (a, b, c, d) => {
      const n = a + b + c + d;
      const chance = ((a + b) * (a + c) + (c + d) * (b + d)) / n ** 2;
      const kappa = cohensKappa({ both: a, firstOnly: b, secondOnly: c, neither: d });
      expect(Math.abs(kappa - ((a + d) / n - chance) / (1 - chance))).toBeLessThan(0.000_501);
    }),
  );
});

test.each([
  [30, 10, 3],
  [31, 10, 4],
  [1, 1, 1],
  [1000, 1.1, 11],
])('of %i children, %d%% are %i', (children, percent, size) => {
  expect(sampleSizeFor(children, percent)).toBe(size);
});

/** The record after these keys on a sealant sheet. `<` goes back to tooth 16. */
function typed(keys, buccal) {
  const form = { programme: 1, yearType: 1, targetTeeth: [16, 26, 36, 46], buccal, questions: [] };
  const context = { form };
  let seat = { values: { teeth: null, absence: null }, cursor: firstTooth({}, context), context };
  for (const key of keys.split(' ')) {
    const { changes, cursor } = (key === '<' ? { cursor: 16 } : outcomeOfKey(key, seat)) ?? {};
    seat = {
      values: normalise({ ...seat.values, ...changes }),
      cursor: cursor ?? seat.cursor,
      context,
    };
  }
  return { ...seat.values, problem: parseReexamination(seat.values.teeth ?? {}, form).problem };
}

const [TOP, GROOVE, BOTH] = [['occlusal'], ['buccal'], ['occlusal', 'buccal']];

test.each([
  ['A', false, TOP, '6', 'intact'],
  ['Q Space', false, TOP, '0', 'lost'],
  ['I < 0 A', false, TOP, '0', 'lost'],
  ['P < 1 A', false, TOP, '1', 'partlyLost'],
  ['1 < P A', false, TOP, '1', 'partlyLost'],
  ['P < 1 < L A', false, TOP, '1', 'lost'],
  ['I < 4 A', false, TOP, '4', 'lost'],
  ['8 < I A', false, TOP, '6', 'intact'],
  ['I < 9 A', false, TOP, '9', undefined],
  ['B A', true, BOTH, '6', 'intact'],
  ['I A', true, BOTH, '6', 'partlyLost'],
  ['I A', true, TOP, '6', 'intact'],
  ['G A', true, GROOVE, '6', 'intact'],
  ['G A', true, TOP, '6', 'lost'],
])(
  'the keys %s (buccal: %s) on a tooth sealed on %j: code %s, %s',
  (keys, buccal, sealed, code, retention) => {
    const { teeth, absence, problem } = typed(keys, buccal);
    expect([problem, absence]).toEqual([undefined, null]);
    expect([teeth[16].code, rechecked(16, teeth[16], sealed)?.retention]).toEqual([
      code,
      retention,
    ]);
  },
);
