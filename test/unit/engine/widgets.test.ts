import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limitNumber } from '../../../src/engine/web/widgets/NumberInput';
import { pagerSteps } from '../../../src/engine/web/widgets/Pagination';

describe('the pager', () => {
  test.each([
    [1, 7, 7, '1 2 3 4 5 6 7'],
    [4, 20, 7, '1 2 3 4 5 6 … 20'],
    [5, 20, 7, '1 … 3 4 5 6 7 … 20'],
    [17, 20, 7, '1 … 15 16 17 18 19 20'],
    [10, 20, 5, '1 … 9 10 11 … 20'],
  ])('at page %i of %i, with a count of %i, shows %s', (page, pages, count, shown) => {
    const steps = pagerSteps(page, pages, count);
    expect(steps.map((step) => (step.gap ? '…' : step.page)).join(' ')).toBe(shown);
  });

  test('always numbers the current page, and leads to no page that is not there', () => {
    const positions = fc.tuple(fc.integer({ min: 1, max: 60 }), fc.nat(), fc.constantFrom(5, 7));
    fc.assert(
      fc.property(positions, ([pages, seed, count]) => {
        const page = (seed % pages) + 1;
        const steps = pagerSteps(page, pages, count);
        const numbers = steps.filter(({ gap }) => !gap).map((step) => step.page);
        expect(numbers).toContain(page);
        expect(new Set(numbers).size).toBe(Math.min(pages, count));
        expect(steps.filter((step) => step.page < 1 || step.page > pages)).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['1.239', { decimals: 2 }, '1.23'],
  ['1.5', { decimals: 0 }, '1.'],
  ['１２。５', { decimals: 2 }, '12.5'],
  ['¥1,200.50', { decimals: 2 }, '1200.50'],
  ['.5', { decimals: 2 }, '0.5'],
  ['007', { decimals: 2 }, '7'],
  ['-3', { decimals: 2 }, '-3'],
  ['-3', { decimals: 2, min: 0 }, '3'],
  ['101', { decimals: 2, max: 100 }, '100'],
  ['0.123456789012', { decimals: 12 }, '0.1234567890'],
  ['abc', { decimals: 2 }, ''],
])('a number box takes %s under %o as %s', (typed, limits, left) => {
  expect(limitNumber(typed, limits)).toBe(left);
});
