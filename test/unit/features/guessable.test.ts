import { expect, test } from 'vitest';
import { guessableProblem } from '../../../src/features/accounts/server/guessable';
import { randomPassword } from '../../../src/features/accounts/server/passwords';

const owner = { phone: '12839570462', name: '周雅琴' };
const problemOf = async (password) => (await guessableProblem(password, owner))?.[1];

test.each([
  [
    'common',
    '5201314 woaini1314 a123456 password P@ssw0rd Aa123456 Admin@123 Qwer1234! 我爱你1314',
  ],
  ['common', 'woaini520 qq123456 1qaz@WSX wang123456 Password1! １２３４５６'],
  ['mobile number', '12839570462 570462 0462 39570462 a12839570462 26407593821 Zy@12839570462!x'],
  ['your name', 'zhouyaqin ZhouYaqin1990 yaqin@123 周雅琴123 zhouyaqin520 yaqinzhou1'],
  ['this system', 'kouqiang123 Kouqiang@2026 oralhealth wogoufengbi 窝沟封闭'],
  ['repeat', `888888 aaaaaaaa hjkl;' ${'1'.repeat(64)} ${'𠮷'.repeat(64)}`],
  ['date', '19900215 1990-02-15'],
  ['too short', 'xkqz 密码12'],
  ['easy to guess', '1234 demo1234 Abc@2026 zyq570462 zyq123456 abcd1234 123456789 Aa1!'],
])('a guessable password is told "%s": %s', async (cause, passwords) => {
  for (const password of passwords.split(' ')) {
    expect.soft(await problemOf(password), password).toContain(cause);
  }
});

test('an ordinary decent password passes', async () => {
  const decent = ['Molar-16', 'Lanhua#88', 'Sunny2day', 'correct horse', 'x7#Q', 'k9#vTq'];
  const long = ['周末去西溪看芦花', 'zhouyaqin-likes-9-plums', 'p@5|!7an'.repeat(7) + 'Zq8#kw2v'];
  for (const password of [...decent, ...long, randomPassword()]) {
    expect.soft(await problemOf(password), password).toBeUndefined();
  }
});

test('a long password of syllables that split many ways is judged', async () => {
  const syllables = { ...owner, name: '安娜娜' };
  expect(await guessableProblem('an'.repeat(32), syllables)).toBeDefined();
});

test("another person's phone and name are no clue", async () => {
  const other = { phone: '12800000001', name: '陈文博' };
  expect(await guessableProblem('yaqin39570462', other)).toBeUndefined();
  expect(await problemOf('yaqin39570462')).toBeDefined();
});
