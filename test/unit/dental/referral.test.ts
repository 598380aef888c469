import { expect, test } from 'vitest';
import { referralOf } from '../../../src/dental/referralRules';

const examOf = (id, codes, more = {}) => ({
  id,
  examDate: `202${id}-10-01`,
  hospitalId: 1,
  erasedAt: null,
  teeth: Object.fromEntries(Object.entries(codes).map(([tooth, code]) => [tooth, { code }])),
  ...more,
});
const first = examOf(1, { 54: 'B', 36: '1' });

test.each([
  ['both are filled', { 54: 'D', 36: '3' }, 'treated'],
  ['one is crowned and one taken out', { 54: 'G', 36: '4' }, 'treated'],
  ['one is filled and one shed', { 14: '0', 36: '3' }, 'treated'],
  ['one is filled and one not looked at', { 36: '3' }, 'notified'],
  ['one is filled and one not recorded', { 54: 'D', 36: '9' }, 'notified'],
  ['one is filled and has decayed again', { 54: 'D', 36: '2' }, 'renewed'],
  ['only one of them is found again', { 36: '1' }, 'notified'],
  ['one is shed and the other found sound', { 14: '0', 36: '0' }, 'void'],
])('if at a later exam %s', (_, codes, status) => {
  expect(referralOf(first, [first, examOf(2, codes)], []).status).toBe(status);
});

test('an earlier filling closes nothing, though it was keyed in later', () => {
  const earlier = examOf(2, { 54: 'D', 36: '3' }, { examDate: '2020-01-01' });
  expect(referralOf(first, [first, earlier], []).status).toBe('notified');
});

test('"treated" before a later exam does not close what that exam finds', () => {
  const said = { answer: 'treated', answeredBy: 'guardian', answeredAt: '2022-01-01T00:00Z' };
  const exams = [
    { ...first, stored: { teeth: '36 54', createdAt: '2021-10-01T00:00Z', ...said } },
    examOf(2, { 54: 'B', 36: '1' }, { stored: { teeth: '36 54', createdAt: '2022-10-01T00:00Z' } }),
  ];
  expect(exams.map((exam) => referralOf(exam, exams, []).status)).toEqual(['treated', 'notified']);
});

test.each([
  ['to come', {}, 'booked'],
  ['that was kept', { arrivedAt: '2021-11-01T01:00Z' }, 'booked'],
  ['before the exam', { date: '2021-09-01' }, 'notified'],
  [
    'at which the exam was done',
    { date: '2021-10-01', arrivedAt: '2021-10-01T01:00Z' },
    'notified',
  ],
  ['at another hospital', { hospitalId: 2 }, 'notified'],
])('a visit %s', (_, more, status) => {
  const visit = {
    id: 1,
    hospitalId: 1,
    date: '2021-11-01',
    arrivedAt: null,
    updatedAt: '2021',
    ...more,
  };
  expect(referralOf(first, [first], [visit]).status).toBe(status);
});
