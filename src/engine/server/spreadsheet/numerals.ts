const DIGITS = '〇一二三四五六七八九';

/** A pattern for 1 to 99 in Chinese. */
export const CHINESE_NUMBER = '[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九]';

/** Reads 12, 十二 and 二〇一八. */
export function readNumber(text: string): number {
  const digits = text
    .replace(/^十/, '一十')
    .replace(/十$/, '〇')
    .replace('十', '')
    .replace(/\D/g, (digit) => String(Math.max(DIGITS.indexOf(digit), 0)));
  return Number(digits);
}
