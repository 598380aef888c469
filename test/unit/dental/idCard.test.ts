import fc from 'fast-check';
import { expect, it } from 'vitest';
import { birthDateInId, genderInId } from '../../../src/dental/child';
import { isIdCard } from '../../../src/engine/core/formats';
import { isRounded, readIdCard } from '../../../src/engine/server/spreadsheet/values';
import { idCardInStudentNumber } from '../../../src/features/visits/server/roster/numbers';

const SEEDED = { seed: 11_643, numRuns: 1000 };

// The standard's own table of weights, where the product computes them.
const WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];

const people = fc
  .record({
    area: fc.integer({ min: 100_000, max: 999_999 }),
    born: fc.date({
      min: new Date('1950-01-01'),
      max: new Date('2040-01-01'),
      noInvalidDate: true,
    }),
    serial: fc.integer({ min: 0, max: 999 }),
  })
  .map(({ area, born, serial }) => {
    const birthDate = born.toISOString().slice(0, 10);
    const body = `${area}${birthDate.replaceAll('-', '')}${String(serial).padStart(3, '0')}`;
    const sum = WEIGHTS.reduce((total, weight, at) => total + weight * Number(body[at]), 0);
    const check = (12 - (sum % 11)) % 11;
    return { idCard: body + (check === 10 ? 'X' : check), birthDate, male: serial % 2 === 1 };
  });

it('accepts any area code, and gives the birth date and gender', () => {
  const property = fc.property(people, ({ idCard, birthDate, male }) => {
    expect(isIdCard(idCard)).toBe(true);
    expect([birthDateInId(idCard), genderInId(idCard)]).toEqual([birthDate, male ? 0 : 1]);
  });
  fc.assert(property, SEEDED);
});

it('catches any one wrong digit and any swap of neighbours', () => {
  const property = fc.property(people, fc.nat(16), fc.nat(9), ({ idCard }, at, digit) => {
    const wrong = idCard.slice(0, at) + digit + idCard.slice(at + 1);
    const swapped = idCard.slice(0, at) + idCard[at + 1] + idCard[at] + idCard.slice(at + 2);
    expect(isIdCard(wrong)).toBe(wrong === idCard);
    expect(isIdCard(swapped)).toBe(swapped === idCard);
  });
  fc.assert(property, SEEDED);
});

it('reads it however it is typed, and from a G number only', () => {
  const property = fc.property(people, fc.nat(18), ({ idCard }, at) => {
    const wide = idCard.replace(/./g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0));
    const spaced = `${idCard.slice(0, at)} ${idCard.slice(at)}`;
    for (const typed of [idCard.toLowerCase(), wide, spaced]) {
      expect(readIdCard(typed)).toBe(idCard);
    }
    const found = ['G', 'J', 'L'].map((letter) => idCardInStudentNumber(letter + idCard));
    expect(found).toEqual([idCard, undefined, undefined]);
  });
  fc.assert(property, SEEDED);
});

it('knows a rounded number by its cell, also when the checksum holds', () => {
  const rounded = fc.sample(people, SEEDED).map(({ idCard }) => `${idCard.slice(0, 15)}000`);
  expect(rounded.filter(isIdCard).length).toBeGreaterThan(50);
  for (const text of rounded) {
    expect(isRounded({ type: 'number', text })).toBe(true);
    expect(isRounded({ type: 'text', text })).toBe(false);
  }
});
