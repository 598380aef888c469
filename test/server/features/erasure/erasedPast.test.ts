// Erasure reaches what has been deleted, corrected or moved since the child was named in it.
import { expect, test } from 'vitest';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { erase } from '../../../support/erasure';
import { CASES, FLUORIDE, MODELS, startProgramme } from '../../../support/programme';
import { MESSAGES } from '../../../support/push';
import { tracesOf } from '../../../support/traces';

const { site, root, admin, ningbo, newModel, newCase, newChild } = await startProgramme();

const traces = ({ name, idCard, guardianPhone }) => tracesOf(site, [name, idCard, guardianPhone]);
const noteOf = async ({ id }, client = admin) => (await client.get(`${CASES}/${id}`)).note;
const transfer = (child, { id }, client = admin) =>
  uploadRoster(client, rosterCsv([child]), { modelId: id });

function writeToGuardians({ id }) {
  return root.post(MESSAGES, { audience: 'model', modelId: id, title: '通知', body: '{儿童}家长' });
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
  await transfer(child, await newModel({}, ningbo), ningbo);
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

test('but neither a longer name of theirs, nor what their new school has written', async () => {
  const [former, leaver] = [await newModel(), newChild({ name: '申屠沅沅' })];
  const row = await newCase(former, { name: '申屠沅' });
  const mate = await newCase(former, { ...leaver, note: '申屠沅沅怕疼' });
  const gone = await newCase(former, { name: '申屠沅湘', note: '申屠沅湘怕黑' });
  await admin.delete(`${CASES}/${gone.id}`);
  await transfer(leaver, await newModel({}, ningbo), ningbo);
  await ningbo.change(CASES, mate.id, { note: '与本校的申屠沅同桌' });
  await erase(admin, row);
  expect(await tracesOf(site, [mate.note])).toEqual(['audit.changes', 'roster_import.moves']);
  expect(await tracesOf(site, [gone.note])).toEqual(['audit.changes']);
  expect(await tracesOf(site, ['本校的申屠沅'])).toEqual(['audit.changes', 'diagnose.note']);
});

test.each([
  [
    'whose name and birth date were entered by mistake',
    '仲孙漪',
    { name: '仲孙涟', birthDate: '2012-03-03' },
    {},
  ],
  ['of the other gender', '仲孙浔', {}, { gender: 1 }],
])('but not the deleted case of another child, %s', async (_, name, corrected, differing) => {
  const child = newChild({ name, gender: 0, idCard: null, birthDate: '2012-02-02' });
  const row = await newCase(await newModel(), child);
  await admin.change(CASES, row.id, corrected);
  const theirs = await newModel();
  await admin.delete(`${CASES}/${(await newCase(theirs, { ...child, ...differing })).id}`);
  const mate = await newCase(theirs, { note: `与${name}同桌` });
  await erase(admin, row);
  expect(await noteOf(mate)).toBe(mate.note);
});

test('a deleted double, after the birth date was corrected', async () => {
  const child = newChild({ name: '濮阳沄沄', idCard: null, birthDate: '2012-01-05' });
  const row = await newCase(await newModel(), child);
  await admin.delete(`${CASES}/${(await newCase(await newModel(), child)).id}`);
  await admin.change(CASES, row.id, { birthDate: '2012-05-01' });
  await erase(admin, row);
  expect(await tracesOf(site, [child.name])).toEqual([]);
});

test('an earlier phone that a message went to', async () => {
  const model = await newModel();
  const row = await newCase(model, { name: '淳于湘洺' });
  const mate = await newCase(model, { note: `${row.name}家长 ${row.guardianPhone}` });
  await writeToGuardians(model);
  await admin.change(CASES, row.id, { guardianPhone: '12877770002' });
  await erase(admin, row);
  expect(await noteOf(mate)).toBe('***家长 ***');
});

test('a child whose only case was deleted, once they are entered again', async () => {
  const [model, child] = [await newModel(), newChild({ name: '太叔泓澄' })];
  const { id } = await newCase(model, child);
  await writeToGuardians(model);
  await admin.delete(`${CASES}/${id}`);
  expect(await traces(child)).toEqual(expect.arrayContaining(['audit.changes', 'delivery.phone']));
  const { name, gender, birthDate } = child;
  const standIn = await admin.post(CASES, { modelId: model.id, name, gender, birthDate });
  await erase(admin, standIn);
  await admin.delete(`${CASES}/${standIn.id}`);
  expect(await traces(child)).toEqual([]);
});
