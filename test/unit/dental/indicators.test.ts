import { expect, test } from 'vitest';
import { countsFrom, doneTowardQuota, sumCounts } from '../../../src/dental/counts';
import {
  indicatorFormula,
  indicatorRatio,
  indicatorTargets,
  isBelow,
  ratioText,
} from '../../../src/dental/indicators';

const counts = (given) => countsFrom((name) => given[name] ?? 0);

test.each([
  [22, 24, '91.67%'],
  // Exactly half a hundredth, which a float holds as slightly less.
  [201, 20_000, '1.01%'],
  [0, 7, '0.00%'],
  [0, 0, '—'],
])('%i of %i is shown as %s', (numerator, denominator, text) => {
  expect(ratioText({ numerator, denominator })).toBe(text);
});

test('counts are summed before they are divided', () => {
  const schools = [
    { examined: 10, cariesChildren: 9 },
    { examined: 990, cariesChildren: 99 },
  ];
  expect(ratioText(indicatorRatio('prevalence', sumCounts(schools.map(counts))))).toBe('10.80%');
});

test('a target is judged before rounding, and not at all without a denominator', () => {
  const nearly = { numerator: 89_999, denominator: 100_000 };
  expect([ratioText(nearly), isBelow(nearly, 90)]).toEqual(['90.00%', true]);
  expect(isBelow({ numerator: 851, denominator: 1000 }, 85.1)).toBe(false);
  expect(isBelow({ numerator: 0, denominator: 0 }, 90)).toBe(false);
});

test('a formula names its counts', () => {
  expect(indicatorFormula('filledRatio')).toEqual([
    '补牙数 ÷ (龋牙数 + 补牙数)',
    'Filled teeth ÷ (Decayed teeth + Filled teeth)',
  ]);
});

test('a fluoride type has an exam target only, and a child with both rounds counts once', () => {
  expect(indicatorTargets({ examTarget: 90, sealingTarget: null, intactTarget: null })).toEqual({
    consentedExamRate: 90,
  });
  expect(doneTowardQuota(counts({ fluorideChildren: 18, bothRoundsChildren: 8 }))).toBe(10);
});
