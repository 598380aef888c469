import { expect, test } from 'vitest';
import { genders } from '../../../src/config/enumerations';
import { confirmationProblem, passwordProblem } from '../../../src/engine/core/credentials';
import { parseField } from '../../../src/engine/core/parse';
import {
  choice,
  choices,
  date,
  moment,
  money,
  number,
  references,
  region,
  text,
} from '../../../src/manifest';

const L = ['字段', 'Field'];
const format = (name) => text(L, { format: name });

test.each([
  [text(L, { required: true }), null, '不能为空'],
  [text(L, { required: true }), ' \t', '不能为空'],
  [references(L, 'skills', { required: true }), [], '不能为空'],
  [text(L, { min: 2 }), '𠮷', '长度不能小于2'],
  [text(L, { max: 2 }), '张三丰', '长度不能大于2'],
  [references(L, 'skills', { min: 2 }), [1, 1], '不能小于2个'],
  [choices(L, genders, { max: 1 }), [0, 1], '不能大于1个'],
  [text(L, { required: true, format: 'phone' }), '', '手机号不能为空'],
  [format('phone'), '11800000001', '请输入正确的手机号'],
  [format('phone'), '+852 12800000001', '请输入正确的手机号'],
  [format('phone'), '12800000001/12800000002', '请输入正确的手机号'],
  [format('phone'), '1280000000', '请输入正确的手机号'],
  [format('idCard'), '110105194912310021', '请输入正确的身份证号'],
  // The checksum is right and the date is not.
  [format('idCard'), '110105194902310026', '请输入正确的身份证号'],
  [format('code'), 'abc1234', '请输入8到14位字母或数字'],
  [format('code'), 'a'.repeat(15), '请输入8到14位字母或数字'],
  [format('digits'), '1e3', '只能输入数字'],
  [format('link'), 'javascript:alert(1)', '链接须以 http、https、mailto 或 tel 开头'],
  [date(L), '2025-02-29', '请输入正确的日期（yyyy-mm-dd）'],
  [date(L), '2025-2-1', '请输入正确的日期（yyyy-mm-dd）'],
  ...['2025-03-01T09:30', '2025-02-29T09:30Z', '2025-03-01T24:00Z', '2025-03-01T09:30+25:00'].map(
    (given) => [moment(L), given, '请输入完整的日期和时间（如 2025-03-01T09:30+08:00）'],
  ),
  [number(L), 1.005, '最多2位小数'],
  [number(L, { max: 10 }), 10.01, '不能大于10'],
  [number(L, { decimals: 0 }), 2 ** 31, '不能大于999999999'],
  [money(L), 0.1 + 0.2, '最多2位小数'],
  [money(L), '-1', '不能小于0'],
  [money(L), '1e3', '必须是数字'],
])('refusal %#', (field, given, message) => {
  expect(parseField(field, given).problem?.[0]).toBe(message);
});

test.each([
  [text(L), ' ', null],
  [moment(L), '2025-03-01T07:30+08:00', '2025-02-28T23:30:00.000Z'],
  [text(L, { max: 2 }), ' 𠮷祥 ', '𠮷祥'],
  [text(L), '甲\r\n乙', '甲 乙'],
  [choice(L, genders, { required: true }), 0, 0],
  [number(L, { required: true }), 0, 0],
  [number(L), 1.1, 1.1],
  ...[
    '+86 128 0000 0001',
    '128-0000-0001',
    '(+86)128.0000.0001',
    '008612800000001',
    '\u202d128 0000 0001\u202c',
  ].flatMap((typed) => ['phone', 'telephone'].map((name) => [format(name), typed, '12800000001'])),
  [format('telephone'), '+86 571 80000000', '0571-80000000'],
  [format('telephone'), '0571－8000－0000', '0571-80000000'],
  [format('telephone'), '+86 400-000-0000', '400-000-0000'],
  [format('idCard'), "'330199 2018-01-01 001x", '33019920180101001X'],
  [format('phone'), '１２８ 0000 0001', '12800000001'],
  [format('telephone'), '0571-80000000-12', '0571-80000000-12'],
  // The worked example of GB 11643.
  [format('idCard'), '11010519491231002x', '11010519491231002X'],
  [format('link'), 'tel:12800000001', 'tel:12800000001'],
  [date(L), '2024-02-29', '2024-02-29'],
  [money(L), '007.5', '7.50'],
  [money(L), 12, '12.00'],
  [region(L, { anyLevel: true }), 330_000, '330000'],
])('acceptance %#', (field, given, value) => {
  expect(parseField(field, given)).toEqual({ value });
});

test('passwords have their own messages', () => {
  const problems = [
    passwordProblem(''),
    passwordProblem('abc'),
    passwordProblem('abcd'),
    passwordProblem('a'.repeat(65)),
    confirmationProblem('abcd', ''),
    confirmationProblem('abcd', 'abce'),
  ];
  expect(problems.map((problem) => problem?.[0])).toEqual([
    '请输入密码',
    '密码长度不足4位',
    undefined,
    '密码长度不能超过64位',
    '请再次输入密码',
    '两次输入密码不一致!',
  ]);
});
