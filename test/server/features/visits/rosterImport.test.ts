import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../../support/programme';

const { site, admin, doctor, ningbo, newModel, newCase, newChild, exam } = await startProgramme();

const upload = async (client, model, children, fields = {}) =>
  (await uploadRoster(client, rosterCsv(children), { modelId: model.id, ...fields })).data;
const outcomes = ({ children }) => children.map(({ outcome }) => outcome);
const rosterOf = (model, client = admin) =>
  client.rows(CASES, { modelId: model.id, order: '+id', reveal: true });
const undo = (client, model, { importId }) =>
  client.post(`${MODELS}/${model.id}/imports/${importId}/undo`);

test('a preview changes nothing, an import adds the sound rows, and another adds nobody twice', async () => {
  const model = await newModel();
  const children = [
    newChild(),
    newChild({ idCard: null }),
    newChild({ idCard: '330199201201010000' }),
    newChild({ idCard: null, birthDate: '2016-01-01' }),
  ];
  const before = await site.contents();
  const preview = await upload(doctor, model, children, { preview: true });
  expect(await site.contents()).toEqual(before);
  expect(preview).toMatchObject({
    importId: null,
    problems: [{ row: 4, message: expect.stringContaining('身份证号') }],
  });
  expect(preview.children.map(({ outOfAge }) => outOfAge)).toEqual([false, false, true]);

  expect({ ...(await upload(doctor, model, children)), importId: null }).toEqual(preview);
  const again = await upload(doctor, model, children);
  expect([outcomes(again), again.importId]).toEqual([['present', 'present', 'present'], null]);
  expect(await rosterOf(model)).toMatchObject([children[0], children[1], children[3]]);
});

test('two imports of one file at once add each child once', async () => {
  const model = await newModel();
  const children = [newChild(), newChild({ idCard: null })];
  const results = await Promise.all([
    upload(admin, model, children),
    upload(doctor, model, children),
  ]);
  expect(results.flatMap(outcomes).toSorted()).toEqual(['added', 'added', 'present', 'present']);
});

test('a corrected sheet fills in the ID number that a child lacked', async () => {
  const [model, child] = [await newModel(), newChild()];
  await upload(admin, model, [{ ...child, idCard: null }]);
  expect(outcomes(await upload(admin, model, [child]))).toEqual(['present']);
  expect(await rosterOf(model)).toMatchObject([child]);
});

test('filling in a number leaves a rejection standing', async () => {
  const [model, child] = [await newModel(), newChild()];
  const { id, version } = await newCase(model, {
    ...child,
    idCard: null,
    ...exam({ teeth: molars(SEALED) }),
  });
  await admin.post(`${CASES}/review`, { cases: [{ id, version }], verify: 2, reason: '有误' });
  await upload(admin, model, [child]);
  expect(await rosterOf(model)).toMatchObject([{ idCard: child.idCard, verify: 2 }]);
});

test('nobody gets two cases through a waived number or a transfer', async () => {
  const [model, other, child] = [await newModel(), await newModel(), newChild()];
  const damaged = { ...child, idCard: '3.30199E+17' };
  const withoutIdCard = (
    await upload(admin, model, [damaged, damaged], { preview: true })
  ).problems.map(({ sheet, row }) => ({ sheet, row }));
  expect(outcomes(await upload(admin, model, [damaged, damaged], { withoutIdCard }))).toEqual([
    'added',
  ]);
  await newCase(other, { ...child, className: '5', guardianPhone: '12800009999' });
  expect((await upload(admin, model, [child])).problems).toHaveLength(1);
  expect(await rosterOf(model)).toHaveLength(1);
});

test('deleting a model gives back the children that it took from other rosters', async () => {
  const [right, wrong, child] = [await newModel(), await newModel(), newChild()];
  await upload(admin, right, [child]);
  await upload(admin, wrong, [child, newChild()]);
  await admin.delete(`${MODELS}/${wrong.id}`);
  expect(await rosterOf(right)).toMatchObject([child]);
});

test('a damaged ID number can be waived, and an unknown header mapped', async () => {
  const model = await newModel({ year: 2025 });
  const damaged = readFileSync(
    new URL('../../../fixtures/rosters/damaged-ids.xlsx', import.meta.url),
  );
  const send = async (content, fields) =>
    (await uploadRoster(admin, content, { modelId: model.id, preview: true, ...fields })).data;
  const { problems, children } = await send(damaged);
  const withoutIdCard = problems
    .filter((problem) => problem.withoutIdCard)
    .map(({ sheet, row }) => ({ sheet, row }));
  expect(withoutIdCard).not.toEqual([]);
  expect((await send(damaged, { withoutIdCard })).children).toHaveLength(
    children.length + withoutIdCard.length,
  );

  const child = newChild();
  const odd = rosterCsv([child]).replace('家长电话', '找谁');
  expect((await send(odd)).children).toMatchObject([{ guardianPhone: null }]);
  expect((await send(odd, { mapping: { 找谁: 'guardianPhone' } })).children).toMatchObject([child]);
});

test("an import moves the hospital's own unexamined case, tells nothing of an examined one, and can be undone", async () => {
  const [from, to] = [await newModel(), await newModel()];
  const [waiting, examined, mistyped] = [newChild(), newChild(), newChild()];
  const original = await newCase(from, {
    ...waiting,
    consent: 'given',
    consentDate: '2020-09-20',
    note: '原校的备注',
  });
  await newCase(from, { ...examined, ...exam({ teeth: molars(SEALED) }) });
  await newCase(from, mistyped);

  const result = await upload(admin, to, [
    { ...waiting, className: '5', guardianPhone: null },
    examined,
    { ...mistyped, name: '另一人' },
  ]);
  expect(outcomes(result)).toEqual(['moved']);
  expect(result.problems.map(({ message }) => message)).toEqual([
    `该儿童本年度已在别处参加过本项目的这一轮检查，不能重复登记。如已转学，请申请转入。参见个案“${examined.name}”（${from.name}）`,
    `该身份证号本年度已登记为另一姓名，请核对。参见个案“${mistyped.name}”（${from.name}）`,
  ]);
  expect(await rosterOf(to)).toMatchObject([
    {
      id: original.id,
      className: '5',
      guardianPhone: waiting.guardianPhone,
      consent: 'given',
      note: null,
    },
  ]);

  expect(await undo(admin, to, result)).toEqual({ removed: 0, movedBack: 1, kept: 0 });
  expect((await rosterOf(from))[0]).toMatchObject({
    ...waiting,
    consent: 'given',
    note: '原校的备注',
  });
});

test('undoing keeps the children who were there before, or have been examined since', async () => {
  const model = await newModel();
  const [walkIn, examined, other] = [newChild(), newChild(), newChild()];
  const enrol = () => doctor.post(`${MODELS}/${model.id}/enrol`, walkIn);
  expect((await enrol()).id).toBe((await enrol()).id);
  const result = await upload(doctor, model, [walkIn, examined, other]);
  await doctor.change(CASES, (await rosterOf(model))[1].id, exam({ teeth: molars(SEALED) }));
  await expect(undo(ningbo, model, result)).rejects.toThrow('404');
  expect(await undo(doctor, model, result)).toEqual({ removed: 1, movedBack: 0, kept: 1 });
  expect(await rosterOf(model)).toMatchObject([walkIn, examined]);
  expect(await doctor.get(`${MODELS}/${model.id}/imports`)).toMatchObject([
    { fileName: '名单.csv', added: 2, undone: true },
  ]);
  await expect(undo(doctor, model, result)).rejects.toThrow('已撤销');
});

test("a model's template is a roster with nobody on it", async () => {
  const model = await newModel();
  const { name, base64 } = await doctor.get(`${MODELS}/${model.id}/template`);
  const { data } = await uploadRoster(
    doctor,
    Buffer.from(base64, 'base64'),
    { modelId: model.id },
    name,
  );
  expect(data).toMatchObject({ children: [], problems: [], importId: null });
  expect(data.headers.map(({ column }) => column)).toEqual(
    expect.arrayContaining(['name', 'idCard', 'className']),
  );
});

test('a bad upload is refused by its cause, and changes nothing', async () => {
  const { id: modelId } = await newModel();
  const csv = rosterCsv([newChild()]);
  const before = await site.contents();
  for (const [client, content, fields, code, message] of [
    [await site.anonymous(), csv, { modelId }, 401, '登录'],
    [ningbo, csv, { modelId }, 404, '不存在'],
    [admin, csv, {}, 400, 'modelId：不能为空'],
    [admin, csv, { modelId, mapping: '{' }, 400, 'mapping：格式不正确'],
    [admin, csv, { modelId, colour: 'red' }, 400, 'colour：未知字段'],
    [admin, Buffer.from('%PDF-1.7\n\0\0'), { modelId }, 400, ''],
    [admin, Buffer.alloc(21 * 1024 * 1024, 'x'), { modelId }, 413, '20 MB'],
    [admin, Buffer.alloc(30 * 1024 * 1024, 'x'), { modelId }, 413, '20 MB'],
  ]) {
    expect(await uploadRoster(client, content, fields)).toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  }
  expect((await admin.call('POST', `${MODELS}/upload/`, { body: { modelId } })).code).toBe(400);
  expect(await site.contents()).toEqual(before);
});
