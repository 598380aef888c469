import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wordsIn } from '../../../src/config';
import { money, number } from '../../../src/engine/core/fields';
import { parseField } from '../../../src/engine/core/parse';
import { noneYet } from '../../../src/engine/web/widgets/NoneYet';
import { readAmount } from '../../../src/engine/web/widgets/NumberInput';
import { pagerSteps } from '../../../src/engine/web/widgets/Pagination';
import { resources } from '../../../src/resources';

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

const L = ['数', 'Number'];
const count = number(L, { decimals: 0, min: 0, max: 5000 });
const price = money(L);

test.each([
  ['１２。５', number(L), 12.5],
  ['−3', number(L), -3],
  ['.5', number(L), 0.5],
  [' 007 ', count, 7],
  ['1,000', count, 1000],
  ['5.', count, 5],
  [' ', count, null],
  ['￥1，200.5元', price, '1200.50'],
  ['-5', count, '不能小于0'],
  ['5001', count, '不能大于5000'],
  ['1.5', count, '必须是整数'],
  ['1.239', number(L), '最多2位小数'],
  ['1.239', price, '最多2位小数'],
  ...['1万', '1e3', '1,00', '0,500', '1 5', '10²', '1.2.3', '3-5', '-', '.', '50%', '0x10'].flatMap(
    (typed) => [count, price].map((field) => [typed, field, '必须是数字']),
  ),
])('a number box reads %s as written, or refuses it (%#)', (typed, field, outcome) => {
  const { value, problem } = parseField(field, readAmount(typed, field));
  expect(problem?.[0] ?? value).toBe(outcome);
});

test.each([
  '<p>表</p><table><tbody><tr><td><p>涂氟</p></td><td><p>168</p></td></tr><tr><td><p>封闭</p></td><td><p>120</p></td></tr></tbody></table><p>完</p>',
  '表<table><thead><tr><th>涂氟</th><th colspan="2">168</th></tr></thead><tr><td>封闭</td><td>120</td></tr></table>完',
])("a table's words keep their cells and rows (%#)", (html) => {
  expect(wordsIn(html)).toBe('表 涂氟 | 168; 封闭 | 120 完');
});

test.each([
  [
    'category',
    1,
    ['super_admin'],
    true,
    '暂无可选的题库分类。由超级管理员在“类型设置 → 题库分类”中添加。',
  ],
  ['skills', 4, ['doctor'], false, '暂无可选的技能。由超级管理员在“医院管理 → 技能管理”中添加。'],
  [
    'doctor',
    3,
    ['admin'],
    true,
    '暂无可选的医生。由超级管理员、区域管理员、医院管理员在“医院管理 → 医生管理”中添加。',
  ],
  // The government edition has no such page.
  ['department', 3, ['admin'], false, '暂无可选的科室。'],
])('an empty selector of %s says who fills it, and where', (name, role, tags, mayAdd, zh) => {
  const viewer = { role, tags, edition: 'government' };
  expect(noneYet(resources.named(name), viewer)).toEqual({
    mayAdd,
    words: [zh, expect.any(String)],
  });
});
