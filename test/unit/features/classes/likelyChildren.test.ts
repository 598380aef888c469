import { expect, test } from 'vitest';
import { likelyChildren } from '../../../../src/features/classes/web/likelyChildren';

const CLASS = [
  { name: '王子涵', guardianPhone: '128****0001', birthDate: '2018-01-01' },
  { name: '王子轩', guardianPhone: '128****0002', birthDate: '2018-02-02' },
  { name: '王一', guardianPhone: null, birthDate: '2018-03-03' },
  { name: '阿依·古丽', guardianPhone: null, birthDate: '2018-04-04' },
];

test.each([
  [
    'a wrong character, told apart by the phone',
    { name: '王子萱', phoneDigits: '0002' },
    '王子轩 王子涵',
  ],
  ['the given name alone', { name: '子涵' }, '王子涵'],
  ['pinyin', { name: 'Wang Zi Xuan' }, '王子轩'],
  ['another spacing', { name: '阿依 古丽' }, '阿依·古丽'],
  [
    "the guardian's own name, with the birth date",
    { name: '李梅', birthDate: '2018-03-03' },
    '王一',
  ],
  ['the right name with the wrong proof', { name: '王子轩', phoneDigits: '9999' }, '王子轩 王子涵'],
  ['a stranger', { name: '赵钱孙', phoneDigits: '9999' }, ''],
])('%s', (_, claim, offered) => {
  const likely = likelyChildren({ phoneDigits: null, birthDate: null, ...claim }, CLASS);
  expect(likely.map(({ row }) => row.name).join(' ')).toBe(offered);
});
