import { describe, expect, test } from 'vitest';
import { compare, isAnotherChild, isNearName } from '../../../src/dental/matching';
import { findRepeats, matchList } from '../../../src/dental/matchList';

const WANG = {
  name: '王小明',
  gender: 0,
  birthDate: '2018-03-05',
  idCard: null,
  documentType: null,
  documentNumber: null,
  guardianPhone: '12800000101',
  grade: 2,
  className: '3',
  hospitalId: 1,
  schoolId: 1,
  modelId: 1,
  year: 2025,
};
const wang = (changes = {}) => ({ ...WANG, ...changes });

const [NUMBER, OTHER_NUMBER] = [{ idCard: '330199201803050011' }, { idCard: '330199201803050038' }];
const PASSPORT = { documentType: 'passport', documentNumber: 'E12345678' };
const NEXT_YEAR = { modelId: 2, year: 2026, grade: 3 };
const ELSEWHERE = { hospitalId: 2, schoolId: 2, modelId: 3 };
const UNLIKE = { birthDate: '2018-09-09', className: '9', guardianPhone: '12800000999' };
const BOOKING = {
  gender: null,
  birthDate: null,
  grade: null,
  className: null,
  schoolId: null,
  modelId: null,
  year: null,
};

test.each([
  ['nothing differs', {}, {}, 'same'],
  ['one has no phone', {}, { guardianPhone: null }, 'same'],
  ['only one has a number', NUMBER, {}, 'same'],
  ['the class has moved up a grade', {}, NEXT_YEAR, 'same'],
  [
    'number and name agree, and nothing else',
    NUMBER,
    { ...NUMBER, ...UNLIKE, ...ELSEWHERE },
    'same',
  ],
  ['passport and name agree', PASSPORT, { ...PASSPORT, ...UNLIKE, ...ELSEWHERE }, 'same'],
  ['a booking has the name and phone', {}, BOOKING, 'same'],
  ['the name differs', {}, { name: '王晓明' }, 'perhaps'],
  ['the birth date differs', {}, { birthDate: '2018-05-03' }, 'perhaps'],
  ['the class differs', {}, { className: '4' }, 'perhaps'],
  ['the grade differs', {}, { grade: 1 }, 'perhaps'],
  ['the phone differs', {}, { guardianPhone: '12800000102' }, 'perhaps'],
  ['the gender differs', {}, { gender: 1 }, 'perhaps'],
  ['the school differs', {}, ELSEWHERE, 'perhaps'],
  [
    'a number has a slip in its name',
    NUMBER,
    { ...NUMBER, ...NEXT_YEAR, name: '王晓明' },
    'perhaps',
  ],
  ['two details differ', {}, { name: '王晓明', className: '4' }, 'new'],
  ['the numbers differ', NUMBER, OTHER_NUMBER, 'new'],
  ['the passports differ', PASSPORT, { ...PASSPORT, documentNumber: 'E87654321' }, 'perhaps'],
  ['a number has another name', NUMBER, { ...NUMBER, ...NEXT_YEAR, name: '李娜' }, 'new'],
  ["a sibling's booking has the phone", {}, { ...BOOKING, name: '王小红' }, 'new'],
  [
    "another hospital's child has just the name and birth date",
    {},
    { ...ELSEWHERE, guardianPhone: null },
    'new',
  ],
  [
    "another hospital's child has all but the name",
    {},
    { hospitalId: 2, modelId: 3, name: '王晓明' },
    'new',
  ],
])('when %s', (_, one, other, verdict) => {
  expect(compare(wang(one), wang(other)).verdict).toBe(verdict);
  expect(compare(wang(other), wang(one)).verdict).toBe(verdict);
});

test.each([
  ['王小明', '王晓明', true],
  ['王小明', '王明', true],
  ['王小明', '王明小', false],
  ['张三', '张四', false],
])('%s beside %s is a slip: %s', (one, other, near) => {
  expect([isNearName(one, other), isNearName(other, one)]).toEqual([near, near]);
});

test.each([
  [{}, { name: '王晓明', guardianPhone: '12800000102' }, false],
  [NUMBER, { ...NUMBER, name: '李娜' }, false],
  [NUMBER, { ...OTHER_NUMBER, birthDate: '2018-05-03' }, false],
  [NUMBER, { ...OTHER_NUMBER, name: '王小亮' }, true],
  [{}, { name: '李娜', birthDate: '2018-05-03' }, true],
  [{}, UNLIKE, true],
])('an edit from %o to %o makes another child: %s', (before, after, another) => {
  expect(isAnotherChild(wang(before), wang(after))).toBe(another);
});

describe('a list', () => {
  const matched = (rows, records) =>
    matchList(
      rows.map(wang),
      records.map((record, at) => wang({ childId: at + 1, gone: false, ...record })),
    ).map(({ verdict, lookalikes }) =>
      [verdict, ...lookalikes.map(({ record }) => record.childId)].join(),
    );
  const [twin, namesake] = [{ name: '王小亮' }, { guardianPhone: '12800000102' }];

  test('keeps twins and namesakes apart, in any order', () => {
    expect(matched([{}, twin, namesake], [])).toEqual(['new', 'new', 'new']);
    expect(matched([twin, namesake, {}], [{}])).toEqual(['new', 'new', 'same,1']);
    expect(matched([twin, {}], [{}, twin])).toEqual(['same,2', 'same,1']);
  });

  test('asks when a row fits two children equally', () => {
    expect(matched([{ guardianPhone: null }], [{}, namesake])).toEqual(['perhaps,1,2']);
  });

  test('gives a case without a number to only one of two numbered rows', () => {
    expect(matched([NUMBER, OTHER_NUMBER], [{}])).toEqual(['same,1', 'new']);
  });

  test("minds the number on a child's other case", () => {
    expect(matched([NUMBER], [{}, { ...OTHER_NUMBER, ...NEXT_YEAR, childId: 1 }])).toEqual(['new']);
  });

  test('finds the child of a deleted case, and never asks about one', () => {
    expect(matched([{}], [{ gone: true }])).toEqual(['same,1']);
    expect(matched([twin], [{ gone: true }])).toEqual(['new']);
  });

  test("lets neither a booking nor a deleted case overrule another child's case", () => {
    for (const weak of [BOOKING, { gone: true }]) {
      expect(matched([{}], [weak, { className: '4' }])).toEqual(['perhaps,1,2']);
      expect(matched([{}], [weak, { guardianPhone: null }])).toEqual(['same,2,1']);
    }
  });

  test('repeats a child by number, or where nothing differs', () => {
    const rows = [NUMBER, { ...NUMBER, ...twin }, OTHER_NUMBER, { guardianPhone: null }, UNLIKE];
    expect(findRepeats(rows.map(wang))).toEqual([undefined, 0, undefined, 0, undefined]);
  });
});
