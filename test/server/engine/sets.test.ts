// Bulk work takes as many statements for 200 children as for 20, and leaves what work row by row would.
import { PgDialect } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { resources } from '../../../src/engine/server/database';
import { retakeCensuses } from '../../../src/engine/server/database/census';
import {
  inTransaction,
  readAll,
  readLocked,
  readMany,
  remove,
  systemPrincipal,
  updateMany,
} from '../../../src/engine/server/gateway';
import { Refusal } from '../../../src/engine/server/refusal';
import { inModel } from '../../../src/features/visits/server';
import { transferAtOnce } from '../../../src/features/transfers/server/requests';
import {
  ALIKE_IN,
  AMOUNTS,
  CREDITED_CASES,
} from '../../../src/features/statistics/server/counting';
import { recount } from '../../../src/features/statistics/server/tally';
import { caseResource } from '../../../src/resources/case';
import { department } from '../../../src/resources/department';
import { hospital } from '../../../src/resources/hospital';
import { behaviours } from '../../../src/server/features';
import { rosterCsv, uploadRoster } from '../../support/children';
import { PHONES } from '../../support/client';
import { importInto } from '../../support/imports';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  REVISIT,
  SEALED,
  startProgramme,
} from '../../support/programme';

const { site, root, area, admin, ningbo, newChild, newModel, exam } = await startProgramme();
const supervisorId = (await (await site.signIn(PHONES.supervisor)).get('/user')).id;
const system = { db: site.db, behaviours, principal: systemPrincipal('test') };

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const newChildren = (count) => times(count, () => newChild());
const revisitOf = ({ id }) => admin.post(`${MODELS}/${id}/revisit`, REVISIT);
const deleting = ({ id }, client = admin) => client.delete(`${MODELS}/${id}`);
const undo = ({ id }, importId) => admin.post(`${MODELS}/${id}/imports/${importId}/undo`);
const lockCases = (context, { id }) => readLocked(context, caseResource, inModel(id));
const count = async (from) => (await site.query(`select count(*)::integer from ${from}`))[0].count;
const casesIn = ({ id }, condition = 'true') =>
  count(`diagnose where model_id = ${id} and ${condition}`);

async function upload({ id }, children) {
  const { code, data } = await uploadRoster(admin, rosterCsv(children), { modelId: id });
  expect([code, data.problems]).toEqual([200, []]);
  return data.importId;
}

const editAll = (model, given) =>
  inTransaction(system, async (context) => {
    const rows = await lockCases(context, model);
    await updateMany(
      context,
      caseResource,
      rows.map((before) => ({ before, given })),
    );
  });

/** Each takes a number of children, and names the steps that are measured. */
const WORK = {
  async 'rosters that add, move and correct'(size, step) {
    const [children, one, other] = [newChildren(size), await newModel(), await newModel()];
    const added = await step('add', () => upload(one, children));
    const moved = await step('move', () => upload(other, children));
    expect(await step('undo the move', () => undo(other, moved))).toMatchObject({
      movedBack: size,
    });
    await upload(other, children);
    await step('delete the model that took them', () => deleting(other));
    expect(await casesIn(one)).toBe(size);
    const reseated = children.map((child) => ({ ...child, className: '2' }));
    const corrected = await step('correct', () => upload(one, reseated));
    await step('undo the correction', () => undo(one, corrected));
    expect(await casesIn(one, "class_name = '1'")).toBe(size);
    expect(await step('undo the adding', () => undo(one, added))).toMatchObject({ removed: size });
    await upload(one, children);
    await step('delete a first visit', () => deleting(one));
  },

  async 'revisits, reviews, samples and messages'(size, step) {
    const [children, first] = [newChildren(size), await newModel()];
    await upload(first, children);
    await step('examine', () => editAll(first, exam({ teeth: molars(SEALED) })));
    const cases = await site.query(
      `select id, version from diagnose where model_id = ${first.id} limit 500`,
    );
    await step('review', () => admin.post(`${CASES}/review`, { cases, verify: 1 }));
    const revisit = await step('make a revisit', () => revisitOf(first));
    expect(await casesIn(first, 'follow_up = 1')).toBe(size);
    await step('delete a revisit', () => deleting(revisit));
    expect(await casesIn(first, 'follow_up = 2')).toBe(size);

    const second = await revisitOf(first);
    const drawing = { modelId: first.id, supervisorId, samplePercent: 100 };
    const sample = await step('sample', () => area.post('/api/fad/supervision', drawing));
    const words = {
      title: '通知',
      body: '{儿童}家长您好',
      sendAt: new Date(Date.now() + 86_400_000).toISOString(),
    };
    const sent = await step('message', () =>
      root.post('/api/msg/message', { audience: 'model', modelId: first.id, ...words }),
    );
    const mended = children.map((child) => ({
      ...child,
      className: '3',
      guardianPhone: child.guardianPhone.replace(/^1287/, '1286'),
    }));
    await step('correct sampled children', () => upload(first, mended));
    expect([
      await casesIn(second, "guardian_phone like '1286%'"),
      await count(
        `supervision_sample where supervision_id = ${sample.id} and child->>'className' = '3'`,
      ),
      await count(
        `delivery join diagnose on diagnose.id = case_id where message_id = ${sent.id} and phone = guardian_phone`,
      ),
    ]).toEqual([size, size, size]);
    await step('withdraw consent', () =>
      editAll(first, { consent: 'withdrawn', consentDate: '2020-10-05' }),
    );
    expect(await casesIn(second, "consent = 'withdrawn' and consent_date = '2020-10-05'")).toBe(
      size,
    );
    await root.post(`/api/msg/message/${sent.id}/cancel`);
    await step('delete a message', () => root.delete(`/api/msg/message/${sent.id}`));
    await step('change a model', () => admin.change(MODELS, first.id, { regionCode: '330110' }));
  },

  async 'first visits that are keyed in late, and numbers that join children'(size, step) {
    const children = newChildren(size);
    const [first, late] = [
      await newModel({ modelTypeId: FLUORIDE }),
      await newModel({ modelTypeId: FLUORIDE }),
    ];
    await upload(first, [newChild()]);
    const revisit = await revisitOf(first);
    await upload(revisit, children);
    await step('link', () => upload(late, children));
    expect(await casesIn(revisit, 'first_case_id is not null')).toBe(size + 1);

    const sealant = await newModel({}, ningbo);
    const unnumbered = children.map((child) => ({ ...child, idCard: null, guardianPhone: null }));
    await uploadRoster(ningbo, rosterCsv(unnumbered), { modelId: sealant.id });
    await step('join', () => uploadRoster(ningbo, rosterCsv(children), { modelId: sealant.id }));
    const known = `child_id in (select child_id from diagnose where model_id = ${late.id})`;
    expect(await casesIn(sealant, known)).toBe(size);
  },

  async 'transferred children who go back'(size, step) {
    const [ours, theirs] = [
      await newModel({ modelTypeId: FLUORIDE }),
      await newModel({ modelTypeId: FLUORIDE }, ningbo),
    ];
    await upload(ours, newChildren(size));
    const revisit = await revisitOf(ours);
    await step('transfer', () =>
      inTransaction(system, async (context) => {
        const moves = (await lockCases(context, ours)).map((row) => ({
          row,
          to: theirs,
          given: { schoolType: 2, grade: 3, className: '5' },
        }));
        await transferAtOnce(context, moves, { side: 'offered' });
      }),
    );
    expect(await casesIn(revisit)).toBe(0);
    await step('delete the receiving model', () => deleting(theirs, ningbo));
    expect([await casesIn(ours, 'grade = 2'), await casesIn(revisit)]).toEqual([size, size]);
  },

  async 'cases that are alike, each sealed in two sittings'(size, step) {
    const model = await newModel();
    await upload(model, newChildren(size));
    await editAll(
      model,
      exam({ teeth: { ...molars(SEALED), 46: { code: '0', indicated: true } } }),
    );
    await step('seal again', () =>
      editAll(model, { teeth: molars(SEALED), treatmentDate: '2020-10-08' }),
    );
    expect(await count(`tally where model_id = ${model.id} and case_id is not null`)).toBe(
      2 * size,
    );
  },

  async 'imports by key, and models for many schools'(size, step) {
    const schools = (contact) => [
      ['学校名称', '学校类型', '所在地区', '联系人'],
      ...times(size, (at) => [`成批${size}小学${at}`, '小学', '330106', contact]),
    ];
    const importing = async (client, api, rows, outcome) =>
      expect((await importInto(client, api, rows)).outcomes).toEqual(times(size, () => outcome));
    await step('add schools', () => importing(admin, '/api/sys/school', schools('甲'), 'added'));
    await step('update schools', () =>
      importing(admin, '/api/sys/school', schools('乙'), 'updated'),
    );
    const found = await site.query(`select id from school where name like '成批${size}小学%'`);
    const planned = { modelTypeId: 1, year: 2020, startDate: '2020-10-01', endDate: '2020-10-09' };
    await step('make models', () =>
      admin.post(`${MODELS}/batch`, { ...planned, schoolIds: found.map(({ id }) => id) }),
    );
    const doctors = (level) => [
      ['姓名', '手机号', '职称', '所属院区', '所属科室'],
      ...times(size, (at) => [
        `成批${at}`,
        12_840_000_000 + size * 1000 + at,
        level,
        '主院区',
        '口腔科',
      ]),
    ];
    await step('add doctors', () =>
      importing(admin, '/api/sys/doctor', doctors('主治医师'), 'added'),
    );
    await step('update doctors', () =>
      importing(admin, '/api/sys/doctor', doctors('主任医师'), 'updated'),
    );
    const hospitals = [
      ['医院名称', '所在地区'],
      ...times(size, (at) => [`成批${size}医院${at}`, '330106']),
    ];
    await step('add hospitals', () => importing(root, '/api/sys/hospital', hospitals, 'added'));
  },
};

/** By step: how many statements it took, and what it logged once or more for each child. */
async function measure(work, size) {
  const [statements, logged] = [{}, {}];
  await work(size, async (name, run) => {
    const [{ last }] = await site.query('select max(id) as last from audit');
    const spy = vi.spyOn(pg.Client.prototype, 'query');
    const result = await run().finally(() => {
      // Other connections work by the clock, so only the transaction's own statements count.
      const texts = spy.mock.calls.map(([one]) => one.text ?? one);
      const [start, end] = [texts.indexOf('begin'), texts.lastIndexOf('commit')];
      const client = spy.mock.contexts[end];
      statements[name] = spy.mock.contexts.slice(start, end).filter((one) => one === client).length;
      spy.mockRestore();
    });
    const entries = await site.query(`
      select concat_ws(' ', resource, action, case when action not in ('create', 'delete') then
        (select string_agg(key, ',' order by key collate "C") from jsonb_object_keys(changes) as key) end) collate "C" as entry,
        count(*)::integer
      from audit where id > ${last} group by 1 having count(*) >= ${size} order by 1`);
    logged[name] = entries.map((one) => `${one.count / size} × ${one.entry}`).join('; ');
    return result;
  });
  return { statements, logged };
}

/** As the hooks logged it when they took one row at a time. */
const LOGGED = {
  'add doctors': '1 × doctor create; 1 × doctor import',
  'update doctors': '1 × doctor import; 1 × doctor update level',
  add: '1 × diagnose create',
  move: '1 × diagnose update modelId',
  'undo the move': '1 × diagnose update modelId',
  'delete the model that took them': '1 × diagnose update modelId',
  correct: '1 × diagnose update className',
  'undo the correction': '1 × diagnose update className',
  'undo the adding': '1 × diagnose delete',
  'delete a first visit': '1 × diagnose delete',
  examine:
    '1 × diagnose update consent,consentDate,examDate,examinerId,form,operatorId,sealedTeeth,status,teeth,treatmentDate',
  review: '1 × diagnose review verify',
  'make a revisit': '1 × diagnose create; 1 × diagnose followUp followUp',
  'delete a revisit': '1 × diagnose delete; 1 × diagnose followUp followUp',
  'seal again': '1 × diagnose update sealedTeeth,sittingOperatorIds,status,teeth,treatmentDate',
  sample: '',
  link: '1 × diagnose create; 1 × diagnose followUp firstCaseId; 1 × diagnose followUp followUp',
  join: '1 × child merge mergedIntoId; 1 × diagnose merge childId; 1 × diagnose update guardianPhone,idCard',
  transfer:
    '1 × diagnose delete; 1 × diagnose followUp followUp; 1 × diagnose move className,grade,hospitalId,modelId,schoolId; 2 × notice create; 2 × transfer create',
  'delete the receiving model':
    '1 × diagnose create; 1 × diagnose followUp followUp; 1 × diagnose move className,grade,hospitalId,modelId,schoolId; 1 × notice create; 2 × transfer create; 2 × transfer delete',
  'add schools': '1 × school create; 1 × school import',
  'update schools': '1 × school import; 1 × school update contact',
  'make models': '1 × model create',
  'add hospitals':
    '1 × campus create; 1 × campus update defaultDepartmentId; 1 × department create; 1 × hospital create; 1 × hospital import',
  message: '1 × delivery create',
  'correct sampled children':
    '1 × diagnose update className,guardianPhone; 1 × diagnose update guardianPhone',
  'withdraw consent': '2 × diagnose update consent,consentDate',
  'delete a message': '1 × delivery delete',
  'change a model': '',
};

test.each(Object.keys(WORK))('%s', async (name) => {
  const [few, many] = [await measure(WORK[name], 20), await measure(WORK[name], 200)];
  expect(many).toEqual(few);
  expect(LOGGED).toMatchObject(many.logged);
});

test('cases that are counted as one are alike in every column that the counts read', () => {
  const text = (part) => new PgDialect().sqlToQuery(part).sql;
  const columns = (source) => new Set(source.match(/(?<=this\.)\w+/g));
  const alikeIn = columns(text(ALIKE_IN));
  const read = columns(text(CREDITED_CASES) + Object.values(AMOUNTS).join());
  // A case's round is its model's.
  expect([...read].filter((column) => !alikeIn.has(column))).toEqual(['year_type']);
});

test('all of that leaves the figures and the census equal to a recount', async () => {
  const sums = () =>
    Promise.all(
      ['tally', 'diagnose_census'].map((table) =>
        site.query(`select t::text from ${table} as t order by 1`),
      ),
    );
  const kept = await sums();
  await site.db.transaction((db) => recount(db).then(() => retakeCensuses(db)));
  expect(await sums()).toEqual(kept);
});

test('many rows read at once have the names that a list gives each', async () => {
  for (const resource of resources.records) {
    const all = (await readAll(system, resource))
      .slice(-300)
      .sort((one, other) => one.id - other.id);
    expect(
      await readMany(
        system,
        resource,
        all.map(({ id }) => id),
      ),
    ).toEqual(all);
  }
});

describe('an owned row', () => {
  let serial = 0;
  const newHospital = () =>
    root.post('/api/sys/hospital', { name: `有主医院${++serial}`, regionCode: '330106' });
  const removing = ({ id }, hooks = {}) =>
    remove({ ...system, behaviours: { ...behaviours, department: hooks } }, hospital, id);
  const departments = ({ id }) => count(`department where hospital_id = ${id}`);

  test('goes through its hooks when its owner is deleted', async () => {
    const [row, calls] = [await newHospital(), []];
    const left = (db) => db.execute(`select from department where hospital_id = ${row.id}`);
    const noting =
      (hook) =>
      async ({ db }, given, owner) =>
        void calls.push([hook, [given].flat()[0].name, owner?.name, (await left(db)).rowCount]);
    await removing(row, {
      beforeDeletions: noting('batch'),
      beforeDelete: noting('before'),
      afterDelete: noting('after'),
      async aroundWrite({ db }, ids, write) {
        const before = (await left(db)).rowCount;
        const added = await write();
        calls.push(['around', ids.length, before, (await left(db)).rowCount]);
        return added;
      },
    });
    expect(calls).toEqual([
      ['batch', '口腔科', 'hospital', 1],
      ['before', '口腔科', 'hospital', 1],
      ['around', 1, 1, 0],
      ['after', '口腔科', undefined, 0],
    ]);
  });

  test("keeps its owner by a hook's refusal or by when.delete, and the message says why", async () => {
    const row = await newHospital();
    const beforeDelete = () => Promise.reject(new Refusal(409, ['仍在使用', 'In use']));
    const start = `“${row.name}” cannot be deleted, since one of its department records cannot: `;
    await expect(removing(row, { beforeDelete })).rejects.toThrow(`${start}In use`);

    const { when } = department.access;
    onTestFinished(() => void Object.assign(department.access, { when }));
    Object.assign(department.access, { when: { delete: { introduction: 'filled' } } });
    await expect(removing(row)).rejects.toThrow(`${start}“Introduction” is empty`);
    expect(await departments(row)).toBe(1);
  });
});
