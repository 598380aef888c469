import { expect, test } from 'vitest';
import { isFoundIn, plainText } from '../../../src/config';
import { filterRoster } from '../../../src/features/visits/web/exam/roster';

test('plain text loses width and invisible marks, and nothing else', () => {
  expect(plainText('\ufeff朝\u200b露⼩学（Ａ\u3000１）')).toBe('朝露小学(A 1)');
  expect(plainText('𠮷·Ⅱ。é')).toBe('𠮷·Ⅱ。é');
});

test('a selector finds either spelling by the other', () => {
  expect(isFoundIn('朝露小学（东校区）', '小学(东 ')).toBe(true);
  expect(isFoundIn('朝露\u200b小学(a区)', '露小学（Ａ')).toBe(true);
  expect(isFoundIn('朝露小学东校区', '小学(东')).toBe(false);
});

test("the exam sheet's search does too, also by pinyin", () => {
  const roster = ['张\u200b三', '李四'].map((name) => ({ row: { name } }));
  for (const search of ['张三', 'ｚｓ', '张\u2060']) {
    expect(filterRoster(roster, { search }), search).toEqual([roster[0]]);
  }
});
