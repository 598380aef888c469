import { expect, test } from 'vitest';
import { letterFacts, letterParagraphs, returnDate } from '../../../src/dental/letter';

function letter(changes) {
  const model = {
    type: 1,
    yearType: 1,
    edition: 'government',
    startDate: '2026-10-12',
    endDate: '2026-10-16',
    names: { hospitalId: '青禾医院', schoolId: '云杉小学' },
    ...changes,
  };
  const facts = letterFacts({ model, modelType: { letter: '甲\n\n乙' }, hospitalTelephone: null });
  return letterParagraphs(facts)
    .map(([zh]) => zh)
    .join('|');
}

test('the letter says who does what and where, and promises "free" only for the government', () => {
  expect(letter({})).toMatch(/^青禾医院.*云杉小学.*窝沟封闭。\|甲\|乙\|.*窝沟封闭免费/);
  expect(letter({ type: 2 })).toMatch(/涂氟免费/);
  expect(letter({ type: 2 })).not.toMatch(/封闭/);
  expect(letter({ yearType: 2 })).toMatch(/重新封闭/);
  expect(letter({ edition: 'business', names: { hospitalId: '诊所' } })).not.toMatch(
    /免费|小学|null|undefined/,
  );
});

test.each([
  ['2026-10-14', '2026-10-01', '2026-10-13'],
  ['2026-10-12', '2026-10-01', '2026-10-09'],
  ['2026-10-11', '2026-10-09', '2026-10-09'],
  ['2026-10-12', '2026-10-10', '2026-10-16'],
  ['2026-10-12', '2026-10-17', null],
])('a visit from %s, asked about on %s, wants answers by %s', (startDate, day, due) => {
  expect(returnDate({ startDate, endDate: '2026-10-16' }, day)).toBe(due);
});
