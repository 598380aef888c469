// Erasure reaches what has been deleted, corrected or moved since the child was named in it.
import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { migrate } from '../../../../src/engine/server/database/migrate';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { erase, path, search } from '../../../support/erasure';
import { CASES, FLUORIDE, MODELS, startProgramme } from '../../../support/programme';
import { MESSAGES } from '../../../support/push';
import { onPostgres } from '../../../support/site';
import { filesHolding, tracesOf } from '../../../support/traces';

const { site, root, area, admin, doctor, ningbo, newModel, newCase, newChild } =
  await startProgramme();

const BOOKINGS = '/api/biz/appoint';

const traces = ({ name, idCard, guardianPhone }) => tracesOf(site, [name, idCard, guardianPhone]);
const noteOf = async ({ id }, client = admin) => (await client.get(`${CASES}/${id}`)).note;
const transfer = (child, { id }) => uploadRoster(admin, rosterCsv([child]), { modelId: id });
const sendToNingbo = async ({ id }) =>
  root.post(`${CASES}/${id}/transfer`, { toModelId: (await newModel({}, ningbo)).id });

function writeToGuardians({ id }) {
  return root.post(MESSAGES, {
    audience: 'model',
    modelId: id,
    title: '通知',
    body: '{儿童}家长',
  });
}

test.each([
  ['by itself', '闻人泠沅', (mate) => `${CASES}/${mate.id}`],
  ['with its model', '闻人泠澧', (mate) => `${MODELS}/${mate.modelId}`],
])('a schoolmate’s case that was deleted %s', async (_, name, doomed) => {
  const [model, child] = [await newModel(), newChild({ name })];
  await newCase(model, child);
  const row = await newCase(await newModel({ modelTypeId: FLUORIDE }), child);
  const note = `姐姐${name} ${child.idCard} ${child.guardianPhone}`;
  await admin.delete(doomed(await newCase(model, { note })));
  await erase(admin, row);
  expect(await traces(child)).toEqual([]);
});

test.skipIf(onPostgres)('the embedded database’s log, tables, indexes and samples', async () => {
  const row = await newCase(await newModel(), { name: '阿阿汀芷' });
  const words = [row.name, row.idCard, row.guardianPhone];
  await site.runJob('vacuum');
  await admin.put(`${CASES}/${row.id}`, { ...row, note: `${row.name}怕疼` });
  const before = (await filesHolding(site.data, words)).join();
  expect(before).toMatch('pg_wal');
  expect(before).toMatch('base');
  await erase(admin, row);
  const due = await site.query('select name from job where next_at <= now()');
  expect(due).toContainEqual({ name: 'vacuum' });
  await site.runJob('vacuum');
  expect(await filesHolding(site.data, words)).toEqual([]);
});

test('a deleted message, and the notices that it left', async () => {
  const row = await newCase(await newModel(), { name: '公冶汀洲' });
  const body = `请致电${row.name}家长 ${row.guardianPhone}`;
  const toStaff = { audience: 'hospital', hospitalId: row.hospitalId, title: '回访', body };
  await root.delete(`${MESSAGES}/${(await root.post(MESSAGES, toStaff)).id}`);
  expect(await traces(row)).toEqual(expect.arrayContaining(['audit.changes', 'notice.body']));
  await erase(root, row);
  expect(await traces(row)).toEqual([]);
});

test('a schoolmate in the model that the child has left', async () => {
  const [former, child] = [await newModel(), newChild({ name: '澹台沁浔' })];
  const row = await newCase(former, child);
  const mate = await newCase(former, { note: `与${child.name}同桌` });
  await transfer(child, await newModel());
  await erase(admin, row);
  expect(await noteOf(mate)).toBe('与***同桌');
  expect(await traces(child)).toEqual([]);
});

test('but not one beyond the admin’s scope', async () => {
  const [former, child] = [await newModel(), newChild({ name: '澹台沁渝' })];
  const row = await newCase(former, child);
  const mate = await newCase(former, { note: `与${child.name}同桌` });
  const gone = await newCase(former, { note: `与${child.name}同路` });
  await admin.delete(`${CASES}/${gone.id}`);
  await sendToNingbo(row);
  await erase(ningbo, row);
  expect(await noteOf(mate)).toBe(mate.note);
  expect(await tracesOf(site, [gone.note])).toEqual(['audit.changes']);
});

test('a schoolmate who has left, and comes back when that import is undone', async () => {
  const [former, later, leaver] = [await newModel(), await newModel(), newChild()];
  const row = await newCase(former, { name: '宗政涟漪' });
  const mate = await newCase(former, { ...leaver, note: `与${row.name}同桌` });
  const { data } = await transfer(leaver, later);
  await erase(admin, row);
  expect(await traces(row)).toEqual([]);
  await admin.post(`${MODELS}/${later.id}/imports/${data.importId}/undo`);
  expect(await noteOf(mate)).toBe('与***同桌');
});

test('a schoolmate who was transferred, if the admin’s scope reaches them', async () => {
  const model = await newModel();
  const row = await newCase(model, { name: '宗政澜沧' });
  await sendToNingbo(await newCase(model, { note: `与${row.name}同桌` }));
  await erase(root, row);
  expect(await traces(row)).toEqual([]);
});

test('but neither a longer name of theirs, nor what their new school has written', async () => {
  const [former, leaver] = [await newModel(), newChild({ name: '申屠沅沅' })];
  const row = await newCase(former, { name: '申屠沅' });
  const mate = await newCase(former, { ...leaver, note: '申屠沅沅怕疼' });
  const gone = await newCase(former, { name: '申屠沅湘', note: '申屠沅湘怕黑' });
  await admin.delete(`${CASES}/${gone.id}`);
  await transfer(leaver, await newModel());
  await sendToNingbo(mate);
  await ningbo.change(CASES, mate.id, { note: '与本校的申屠沅同桌' });
  await erase(admin, row);
  expect(await tracesOf(site, [mate.note])).toEqual(['audit.changes', 'roster_import.moves']);
  expect(await tracesOf(site, [gone.note])).toEqual(['audit.changes']);
  expect(await tracesOf(site, ['本校的申屠沅'])).toEqual(['audit.changes', 'diagnose.note']);
});

test('a schoolmate’s case that a merge set aside comes back without the name', async () => {
  const model = await newModel();
  const row = await newCase(model, { name: '闻人澹月' });
  const goes = await newCase(model, { idCard: null, note: '与闻人澹月同桌' });
  const stays = await newCase(await newModel());
  const merging = `/api/fad/child/${stays.childId}/merge/${goes.childId}`;
  const { id } = await admin.post(merging, { drop: [goes.id] });
  await erase(admin, row);
  expect(await tracesOf(site, [row.name])).toEqual([]);
  await admin.post(`/api/fad/merge/${id}/undo`);
  expect(await noteOf(goes)).toBe('与***同桌');
});

test('the tries at looking a child up by a document are forgotten', async () => {
  const documentNumber = 'E90000417';
  const passport = { idCard: null, documentType: 'passport', documentNumber };
  const row = await newCase(await newModel(), passport);
  const parent = await site.anonymous();
  await parent.call('POST', '/api/parent/reports', { body: { documentNumber, name: '错' } });
  const tries = () =>
    site.query(`select from attempt where subject like '%${hash('sha256', documentNumber)}%'`);
  expect(await tries()).toHaveLength(1);
  await erase(admin, row);
  expect(await tries()).toEqual([]);
});

test('a case that was put right as another child’s loses only the first child’s part of its log', async () => {
  const [model, first, second] = [
    await newModel(),
    newChild({ name: '仲孙漪澜' }),
    newChild({ name: '公羊涟' }),
  ];
  const row = await newCase(model, first);
  await admin.change(CASES, row.id, { name: '仲孙依澜' });
  await writeToGuardians(model);
  await admin.change(CASES, row.id, second);
  await admin.change(CASES, row.id, { name: '公羊涟漪' });
  await writeToGuardians(model);
  const stored = () => site.query(`select * from diagnose where id = ${row.id}`);
  const before = await stored();
  expect((await admin.get(path(row))).children).toMatchObject([{ names: ['公羊涟漪', '公羊涟'] }]);

  expect(await erase(admin, { child: row.childId })).toMatchObject({ cases: 0 });
  expect(await stored()).toEqual(before);
  expect(await tracesOf(site, ['仲孙', first.idCard, first.guardianPhone])).toEqual([]);
  const log = await site.query(`select changes -> 'name' as name, changes -> 'birthDate' as born
    from audit where resource = 'diagnose' and row_id = ${row.id} and changes ? 'name' order by id`);
  expect(log).toEqual([
    { name: { from: null, to: '已删除身份信息' }, born: { from: null, to: null } },
    { name: 'changed', born: null },
    { name: { from: '已删除身份信息', to: '公羊涟' }, born: { from: null, to: second.birthDate } },
    { name: { from: '公羊涟', to: '公羊涟漪' }, born: null },
  ]);
  expect(await tracesOf(site, ['公羊涟漪家长'])).toEqual(['delivery.body']);
});

test('erasing the second child of a mix-up leaves the first', async () => {
  const [model, first] = [await newModel(), newChild({ name: '仲孙浔' })];
  const row = await newCase(model, first);
  await admin.change(CASES, row.id, newChild());
  const mate = await newCase(model, { note: `与${first.name}同桌` });
  await erase(admin, row);
  expect(await noteOf(mate)).toBe(mate.note);
  expect(await search(admin, { name: first.name, idCard: first.idCard })).toHaveLength(1);
});

test('a deleted double with another birth date is offered, and erased only if ticked', async () => {
  const child = newChild({ name: '濮阳沄沄', idCard: null, birthDate: '2012-01-05' });
  const double = await newCase(await newModel(), { ...child, birthDate: '2012-05-01' });
  await admin.delete(`${CASES}/${double.id}`);
  const row = await newCase(await newModel(), child);
  expect(await admin.get(path(row))).toMatchObject({
    children: [{ childId: row.childId }],
    lookalikes: [],
    lookalikeChildren: [{ childId: double.childId, birthDate: '2012-05-01', formerRecords: 1 }],
  });
  await erase(admin, row, { alsoChildren: double.childId });
  expect(await tracesOf(site, [child.name, child.guardianPhone])).toEqual([]);
});

test('earlier numbers and phones', async () => {
  const [model, child] = [await newModel(), newChild({ name: '淳于湘洺' })];
  const passport = { documentType: 'passport', documentNumber: 'E99887766' };
  const row = await newCase(model, { ...child, ...passport });
  const numbers = [child.guardianPhone, child.idCard, passport.documentNumber];
  const mate = await newCase(model, { note: numbers.join() });
  await admin.change(CASES, row.id, { guardianPhone: '12877770002', documentNumber: 'E99887755' });
  await admin.change(CASES, row.id, { idCard: null });
  await erase(admin, row);
  expect(await noteOf(mate)).toBe('***,***,***');
  expect(await tracesOf(site, [...numbers, 'E99887755'])).toEqual([]);
  expect((await admin.get(`${CASES}/${row.id}`)).documentType).toBeNull();
});

test.each([
  ['by itself', '太叔泓澄', (row) => `${CASES}/${row.id}`],
  ['with its model', '太叔泓清', (row) => `${MODELS}/${row.modelId}`],
])('a child whose only case was deleted %s is found in scope only', async (_, name, doomed) => {
  const [model, child] = [await newModel(), newChild({ name })];
  const row = await newCase(model, child);
  await admin.delete(doomed(row));
  expect(await traces(child)).toEqual(expect.arrayContaining(['audit.changes', 'child.name']));
  for (const detail of ['idCard', 'guardianPhone', 'birthDate']) {
    const asked = { name, [detail]: child[detail] };
    for (const client of [admin, area, root]) {
      expect(await search(client, asked)).toMatchObject([{ childId: row.childId, cases: 0 }]);
    }
    expect(await search(ningbo, asked)).toEqual([]);
  }
  expect(await search(admin, { name, birthDate: '2011-01-01' })).toEqual([]);
  expect(await search(admin, { name: '太叔', idCard: child.idCard })).toEqual([]);
  const tried = (client, body) => client.call('POST', '/api/fad/erasure/search', { body });
  expect(await tried(admin, { name })).toMatchObject({
    code: 400,
    message: expect.stringContaining('除姓名外'),
  });
  expect((await tried(doctor, { name, idCard: child.idCard })).code).toBe(403);
  const target = { child: row.childId };
  expect(await ningbo.call('GET', path(target))).toEqual(
    await ningbo.call('GET', path({ child: 999_999 })),
  );

  await erase(admin, target);
  expect(await traces(child)).toEqual([]);
  const [entry] = await root.rows('/api/sys/log/operation', { action: 'erase' });
  expect(JSON.stringify(entry.story)).toContain('申请-1');
});

test('the side that a child has left erases its own copies, and not the case', async () => {
  const [model, child] = [await newModel(), newChild({ name: '第五沧浪' })];
  const row = await newCase(model, child);
  await writeToGuardians(model);
  await sendToNingbo(row);
  const theirs = async () => [
    await ningbo.rows('/api/fad/transfer', { keyword: child.name }),
    await site.query(`select * from diagnose where id = ${row.id}`),
    await site.query(`select * from child where id = ${row.childId}`),
    await site.query(
      `select * from audit where resource = 'diagnose' and row_id = ${row.id} order by id`,
    ),
  ];
  const before = await theirs();
  const [{ childId }] = await search(admin, { name: child.name, idCard: child.idCard });
  await erase(admin, { child: childId });
  expect(await theirs()).toEqual(before);
  expect(await admin.rows('/api/fad/transfer', { keyword: child.name })).toEqual([]);
  expect(await search(admin, { name: child.name, idCard: child.idCard })).toEqual([]);
  await erase(ningbo, row);
  expect(await traces(child)).toEqual([]);
});

test('the upgrade finds in the log what only the log knew', async () => {
  const [model, wrongModel] = [await newModel(), await newModel()];
  const [kept, lone, mixedUp, other] = ['上官沅沅', '上官澧澧', '上官湘湘', '端木资资'].map(
    (name) => newChild({ name }),
  );
  await admin.delete(`${CASES}/${(await newCase(wrongModel, kept)).id}`);
  const mate = await newCase(wrongModel, { note: '与上官元沅同桌' });
  const row = await newCase(model, { ...kept, name: '上官元沅' });
  await admin.change(CASES, row.id, { name: kept.name });
  const deleted = await newCase(model, { ...lone, name: '上官丰澧' });
  await admin.change(CASES, deleted.id, { name: lone.name });
  await writeToGuardians(model);
  await admin.delete(`${CASES}/${deleted.id}`);
  const reused = await newCase(model, mixedUp);
  await admin.change(CASES, reused.id, other);
  const [campus] = await admin.rows('/api/sys/hospital/campus');
  for (const name of [kept.name, '上官只约']) {
    const slot = { campusId: campus.id, date: addDays(today(), 3), halfDay: 2 };
    const { id } = await admin.post(BOOKINGS, { name, guardianPhone: kept.guardianPhone, ...slot });
    await admin.delete(`${BOOKINGS}/${id}`);
  }
  await site.query('delete from former_identity');
  await site.query(`update audit set changes = changes - 'childId'`);
  await site.query(
    `delete from child where name like '上官%' and id not in (select child_id from diagnose)`,
  );
  await site.query("delete from migration where name like '%former_identities.sql'");
  await migrate(site.db);

  const formers = await site.query(
    `select name, gone, child_id from former_identity where name like '上官%' order by id`,
  );
  const childIds = [...new Set(formers.map((former) => former.child_id))];
  expect(childIds[0]).toBe(row.childId);
  expect(formers.map(({ name, gone, child_id: id }) => [name, gone, childIds.indexOf(id)])).toEqual(
    [
      [kept.name, true, 0],
      ['上官元沅', false, 0],
      ['上官丰澧', false, 1],
      [lone.name, true, 1],
      [mixedUp.name, true, 2],
      [kept.name, true, 0],
      ['上官只约', true, 3],
    ],
  );
  expect(await site.query("select from former_identity where name = '已删除身份信息'")).toEqual([]);

  await erase(admin, row);
  expect(await noteOf(mate)).toBe('与***同桌');
  for (const asked of [
    { name: lone.name, guardianPhone: lone.guardianPhone },
    { name: mixedUp.name, birthDate: mixedUp.birthDate },
    { name: '上官只约', guardianPhone: kept.guardianPhone },
  ]) {
    const [{ childId }] = await search(admin, asked);
    await erase(admin, { child: childId });
  }
  expect(await tracesOf(site, ['上官', lone.guardianPhone])).toEqual([]);
  expect(JSON.stringify(await admin.get(`${CASES}/${reused.id}/changes`))).toContain(other.name);
});
