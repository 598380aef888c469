// What a guardian's phone sends.
import { addDays, today } from '../../src/config';

export const RESPONSES = '/api/fad/consent';
export const SIGNATURE = [[40, 60, 213, 187, 400, 60]];

/** The dates of a model that takes answers, whatever the day. */
export function running() {
  const day = today();
  return { year: Number(day.slice(0, 4)), startDate: day, endDate: addDays(day, 9) };
}

export const agreement = ({ version }, values = {}) => ({
  letterVersion: version,
  treatment: 'given',
  keepData: 'given',
  signature: SIGNATURE,
  requestId: crypto.randomUUID(),
  ...values,
});

export const claimOf = ({ name, guardianPhone }) => ({
  name,
  phoneDigits: guardianPhone?.slice(-4),
  guardianName: '测试母亲',
  relation: 'mother',
});

/** Answers for a case's child from their class's code, and gives the private link's token. */
export async function respond(staff, phone, row, values = {}) {
  const { modelId, grade, className } = row;
  const codes = await staff.post(`/api/fad/model/${modelId}/classLink`, { grade, className });
  const path = `/api/parent/class/${codes.parentToken}`;
  const { letter } = await phone.get(path);
  return (await phone.post(path, agreement(letter, { ...claimOf(row), ...values }))).token;
}
