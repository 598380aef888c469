import { afterEach, expect, test, vi } from 'vitest';
import { addDays, schoolYearOf, today } from '../../../../src/config/calendar';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { CASES, molars, SEALED, startProgramme } from '../../../support/programme';

const { admin, newModel, newChild, exam } = await startProgramme();

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['Asia/Shanghai', -480],
  ['UTC', 0],
  ['America/Los_Angeles', 480],
])('dates are the same on a server in %s', async (zone, offset) => {
  vi.stubEnv('TZ', zone);
  expect(new Date('2026-01-01').getTimezoneOffset()).toBe(offset);
  expect(
    [today(new Date('2026-08-31T15:59:59Z')), today(new Date('2026-08-31T16:00:00Z'))].map(
      schoolYearOf,
    ),
  ).toEqual([2025, 2026]);
  expect(addDays('2026-03-07', 2)).toBe('2026-03-09');

  const [model, child] = [await newModel({ year: schoolYearOf(today()) }), newChild()];
  await uploadRoster(admin, rosterCsv([child]), { modelId: model.id });
  const [row] = await admin.rows(CASES, { modelId: model.id, birthDate: child.birthDate });
  const day = today();
  const saved = await admin.change(
    CASES,
    row.id,
    exam({ teeth: molars(SEALED), consentDate: day }, day),
  );
  expect([model.startDate, saved.birthDate, saved.examDate]).toEqual([
    '2020-10-01',
    child.birthDate,
    day,
  ]);
  await expect(admin.change(CASES, row.id, { treatmentDate: addDays(day, 2) })).rejects.toThrow(
    '不能晚于今天',
  );
});
