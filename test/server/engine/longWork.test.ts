// Long work lets other calls through, and still acts on one state of the database.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { inSnapshot } from '../../../src/engine/server/backup/snapshot';
import { tablesIn } from '../../../src/engine/server/backup/tables';
import { Rehearsal } from '../../../src/engine/server/database/rehearsal';
import { Code, Refusal } from '../../../src/engine/server/refusal';
import { behaviours } from '../../../src/server/features';
import { rosterCsv, uploadRoster } from '../../support/children';
import { importInto } from '../../support/imports';
import { CASES, MODELS, startProgramme } from '../../support/programme';
import { onPostgres } from '../../support/site';

const { site, admin, newModel, newCase, newChild } = await startProgramme();

/** The sorted rows of some tables. `meanwhile` runs after each part. */
async function snapshotOf(names, meanwhile = async (_table) => {}) {
  const found = {};
  await inSnapshot(site.db, {
    begin: tablesIn,
    async read(tables, parts) {
      for (const name of names) {
        found[name] = [];
        for await (const part of parts(name, [...tables.get(name).keys()])) {
          found[name].push(...JSON.parse(part).map((row) => JSON.stringify(row)));
          await meanwhile(name);
        }
        found[name].sort();
      }
    },
  });
  return found;
}

test("a backup's snapshot holds one moment, while saves go on", async () => {
  const model = await newModel();
  const [edited, deleted] = [await newCase(model), await newCase(model)];
  await site.query(String.raw`
    insert into setting select 'many ' || n, repeat(E'"(\\,', 20) from generate_series(1, 3500) as n`);
  const names = ['setting', 'diagnose', 'child', 'tally'];
  const before = await snapshotOf(names);
  expect(before.setting.length).toBe((await site.query('select from setting')).length);
  let turns = 0;
  const during = await snapshotOf(names, async (table) => {
    if (table === 'setting' && ++turns === 1) {
      await admin.change('/api/fad/diagnose', edited.id, { note: '改过' });
      await admin.delete(`/api/fad/diagnose/${deleted.id}`);
      await newCase(model);
      await site.query("delete from setting where name like 'many %3'");
      await site.query("update setting set value = 'once' where name like 'many %1'");
      await site.query("update setting set name = name || '!' where name like 'many %1'");
      await site.query("update setting set value = null where name like 'many %'").catch(() => {});
      // New rows may now take the places of the deleted ones.
      await site.query('vacuum setting');
      await site.query("insert into setting select 'more ' || n, n from generate_series(1, 900) n");
    }
  });
  expect(turns).toBe(4);
  expect(during).toEqual(before);
  expect((await snapshotOf(names)).diagnose).not.toEqual(before.diagnose);
  expect(await site.query("select from pg_trigger where tgname = 'snapshot'")).toEqual([]);
});

test.skipIf(onPostgres)(
  'a snapshot that has lost its moment fails, and keeps nothing',
  async () => {
    const rewriting = snapshotOf(['setting'], () => site.query('vacuum full job'));
    await expect(rewriting).rejects.toThrow('a table rewritten');
    const restarted = snapshotOf(['job'], async () => {
      await site.query('reset snapshot.moment');
      await site.query("update setting set value = 'twice' where name like 'more %'");
      expect(await site.query('select from snapshot.former')).toEqual([]);
    });
    await expect(restarted).rejects.toThrow('restarted');
    expect(await site.query("select from pg_namespace where nspname = 'snapshot'")).toEqual([]);
  },
);

const EXAM = ['模型', '姓名', '身份证号', '知情同意', '同意书日期', '备注'];
const line = (model, { name, idCard }) => [model.name, name, idCard, '同意', '2020-09-20', '导入'];

/** Runs an import of cases. `meanwhile` runs before each of its transactions on the embedded database. */
async function importWhile(rows, meanwhile) {
  const { transaction } = site.db;
  const tries = { count: 0, busy: false };
  const spy = vi.spyOn(site.db, 'transaction').mockImplementation(async (...given) => {
    if (!tries.busy) {
      tries.busy = true;
      await meanwhile(++tries.count);
      tries.busy = false;
    }
    return transaction(...given);
  });
  const result = await importInto(admin, CASES, [EXAM, ...rows]).finally(() => spy.mockRestore());
  return { ...result, tries: tries.count };
}

describe.skipIf(onPostgres)('an import that is rehearsed before its transaction', () => {
  test("is not repeated for others' unrelated saves", async () => {
    const model = await newModel({ name: '排演一' });
    const [listed, other] = [await newCase(model), await newCase(model)];
    // The matcher reads every child of the hospital who has a row's birthday.
    await site.query(
      `update diagnose set birth_date = '${listed.birthDate}', id_card = null where id = ${other.id}`,
    );
    const rows = [line(model, listed), line(model, newChild())];
    const edit = () =>
      admin.change(CASES, other.id, { consent: 'refused', consentDate: '2020-09-20' });
    expect(await importWhile(rows, edit)).toMatchObject({
      outcomes: ['updated', 'added'],
      tries: 1,
    });
  });

  test('keeps an edit made meanwhile, and finds a child who was enrolled meanwhile', async () => {
    const model = await newModel({ name: '排演二' });
    const [listed, late] = [await newCase(model), newChild()];
    const result = await importWhile([line(model, listed), line(model, late)], async (turn) => {
      if (turn === 1) {
        await admin.change(CASES, listed.id, { className: '9' });
      } else if (turn === 2) {
        await admin.post(CASES, { ...late, modelId: model.id });
      }
    });
    expect(result).toMatchObject({ outcomes: ['updated', 'updated'], tries: 3 });
    expect(await admin.rows(CASES, { modelId: model.id, order: '+id' })).toMatchObject([
      { className: '9', note: '导入', version: 3 },
      { name: late.name, note: '导入' },
    ]);
  });

  test('is rehearsed again if others outdate what it reads after its first write', async () => {
    const model = await newModel({ name: '排演七' });
    const perform = vi.spyOn(Rehearsal.prototype, 'perform');
    onTestFinished(() => perform.mockRestore());
    // The new child is written before the hospital's doctors are read.
    const hire = (turn) =>
      turn === 1 &&
      site.query(`update account set hospital_id = ${model.hospitalId} where id = (
        select max(id) from account where role = 4 and hospital_id <> ${model.hospitalId})`);
    expect((await importWhile([line(model, newChild())], hire)).outcomes).toEqual(['added']);
    expect(perform.mock.settledResults.map(({ type }) => type)).toEqual(['rejected', 'fulfilled']);
  });

  test('ends in one transaction if its rows never rest, and sees a model deleted meanwhile', async () => {
    const model = await newModel({ name: '排演三' });
    const listed = await newCase(model);
    const edit = (turn) => admin.change(CASES, listed.id, { className: String(turn + 1) });
    expect(await importWhile([line(model, listed)], edit)).toMatchObject({
      outcomes: ['updated'],
      tries: 4,
    });
    expect(await admin.get(`${CASES}/${listed.id}`)).toMatchObject({
      className: '5',
      note: '导入',
    });

    const gone = await newModel({ name: '排演四' });
    const remove = (turn) => turn === 1 && admin.delete(`${MODELS}/${gone.id}`);
    expect(await importWhile([line(gone, newChild())], remove)).toMatchObject({
      outcomes: [],
      faults: [expect.stringContaining('您可见的模型中没有')],
    });
  });
});

test.skipIf(onPostgres)(
  'each long write is made from its rehearsal, at the first try',
  async () => {
    const perform = vi.spyOn(Rehearsal.prototype, 'perform');
    onTestFinished(() => perform.mockRestore());
    const rehearsed = async (work) => {
      perform.mockClear();
      const answer = await work();
      expect(perform.mock.settledResults).toEqual([{ type: 'fulfilled', value: undefined }]);
      return answer;
    };
    const [home, away] = [await newModel({ name: '排演五' }), await newModel({ name: '排演六' })];
    const children = [newChild(), newChild(), newChild()];
    const enrol = ({ id }) =>
      rehearsed(async () => (await uploadRoster(admin, rosterCsv(children), { modelId: id })).data);
    const undo = ({ id }, { importId }) =>
      rehearsed(() =>
        admin.post(`${MODELS}/${id}/imports/${importId}/undo`, { requestId: `u${id}` }),
      );
    const [added, moved] = [await enrol(home), await enrol(away)];
    expect(await undo(away, moved)).toEqual({ removed: 0, movedBack: 3, kept: 0 });
    const taker = await newModel();
    await enrol(taker);
    await rehearsed(() => admin.delete(`${MODELS}/${taker.id}`));
    expect(await undo(home, added)).toEqual({ removed: 3, movedBack: 0, kept: 0 });
    const again = admin.post(`${MODELS}/${home.id}/imports/${added.importId}/undo`, {
      requestId: `u${home.id}`,
    });
    expect(await again).toMatchObject({ removed: 3 });

    await enrol(home);
    const { complete } = behaviours.diagnose;
    const hook = vi
      .spyOn(behaviours.diagnose, 'complete')
      .mockImplementation((context, changes) =>
        changes.some(({ values }) => values.name === children[1].name)
          ? Promise.reject(new Refusal(Code.conflict, ['不行', 'No']))
          : complete(context, changes),
      );
    const rows = [...children, newChild()].map((child) => line(home, child));
    const importing = () =>
      importInto(admin, CASES, [EXAM, ...rows]).finally(() => hook.mockRestore());
    expect(await rehearsed(importing)).toMatchObject({
      outcomes: ['updated', 'updated', 'added'],
      faults: ['3 : 不行'],
    });
    await rehearsed(() => admin.delete(`${MODELS}/${home.id}`));
    expect(await admin.rows(CASES, { modelId: home.id })).toEqual([]);
  },
);
