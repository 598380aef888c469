// The migration must leave old, unlinked cases just as a write would link them today.
import { expect, test } from 'vitest';
import { recount } from '../../../../src/features/statistics/server/tally';
import { setUp } from '../../../../src/server/setUp';
import { CASES, FLUORIDE, MODELS, REVISIT, startProgramme } from '../../../support/programme';

const { site, admin, doctor, newModel, newCase, newChild, exam } = await startProgramme();
const wholeMouth = Object.fromEntries(
  [5, 6, 7, 8].flatMap((side) =>
    [1, 2, 3, 4, 5].map((place) => [side * 10 + place, { code: 'A' }]),
  ),
);
const applied = (day) => exam({ teeth: wholeMouth, fluorideApplied: true, fluorideMethod: 1 }, day);

/** Starts up as a site that has yet to get the migration. */
async function upgrade() {
  await site.query("delete from migration where name = '0004_link_late_visits.sql'");
  await site.query("delete from setting where name like 'census %'");
  await setUp(site.db, true);
}

const stored = async () => ({
  cases: await site.query('select * from diagnose order by id'),
  tally: await site.query('select * from tally order by model_id, grain, doctor_id, day, pending'),
});
const entriesAfter = (id) =>
  site.query(`select row_id, action, changes from audit where id > ${id} order by row_id`);
const lastEntry = async () => (await site.query('select max(id) as id from audit'))[0].id;

test('links each revisit to its own first visit, logs it, and has the tally counted afresh', async () => {
  const first = await newModel({ modelTypeId: FLUORIDE });
  await newCase(first, applied());
  const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, REVISIT);
  const otherYear = await newModel({ modelTypeId: FLUORIDE, year: 2019 });
  const [late, renamed, lastYears] = [newChild(), newChild(), newChild()];
  const seconds = [];
  for (const child of [late, renamed, lastYears]) {
    seconds.push(await newCase(revisit, { ...child, ...applied('2021-04-02') }));
  }
  const lateFirst = await newCase(first, { ...late, ...applied() });
  await newCase(first, { ...renamed, name: '另一人', ...applied() });
  await newCase(otherYear, lastYears);
  const figures = async () =>
    (await admin.get('/api/fad/statistics', { modelTypeId: FLUORIDE, yearType: 2, year: 2020 }))
      .sum;
  const linked = await stored();
  expect(await figures()).toMatchObject({ bothRoundsChildren: 1 });

  await site.query(`update diagnose set first_case_id = null where id = ${seconds[0].id}`);
  await site.query(`update diagnose set follow_up = 2 where id = ${lateFirst.id}`);
  await site.db.transaction(recount);
  expect(await figures()).toMatchObject({ bothRoundsChildren: 0 });
  const mark = await lastEntry();
  await upgrade();

  expect(await stored()).toEqual(linked);
  expect(await entriesAfter(mark)).toEqual([
    {
      row_id: seconds[0].id,
      action: 'followUp',
      changes: { firstCaseId: { from: null, to: lateFirst.id } },
    },
    { row_id: lateFirst.id, action: 'followUp', changes: { followUp: { from: 2, to: 1 } } },
  ]);
  expect(await doctor.rows(CASES, { modelId: first.id, followUp: 1 })).toHaveLength(2);
  const { list } = await admin.get(`${CASES}/${lateFirst.id}/changes`);
  expect(JSON.stringify(list[0])).toContain('系统');
});

test('changes nothing, and leaves the tally alone, where every case is linked', async () => {
  await site.query("update setting set value = 'untouched' where name like 'tally %'");
  const [before, mark] = [await stored(), await lastEntry()];
  await upgrade();
  expect(await stored()).toEqual(before);
  expect(await entriesAfter(mark)).toEqual([]);
  expect(await site.query("select value from setting where name like 'tally %'")).toEqual([
    { value: 'untouched' },
  ]);
});
