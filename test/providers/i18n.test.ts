import english from 'ra-language-english';
import { expect, test } from 'vitest';
import { formatTime } from '../../src/config/calendar';
import { chinese } from '../../src/engine/web/i18n/chinese';

function flatten(messages, path = '') {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[path + key, value]] : flatten(value, `${path}${key}.`),
  );
}

test("Chinese has exactly the keys of react-admin's English", () => {
  const keysOf = (messages) => new Set(flatten(messages).map(([key]) => key));
  expect(keysOf(chinese)).toEqual(keysOf(english));
});

test('no Chinese message has English left in it', () => {
  const untranslated = flatten(chinese).filter(([, text]) =>
    /[a-z]/i.test(text.replace(/%\{\w+\}/g, '')),
  );
  expect(untranslated).toEqual([]);
});

test("times are China's", () => {
  expect(formatTime('2025-12-31T16:05:59Z')).toBe('2026-01-01 00:05');
});
