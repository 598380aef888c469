// The call that takes a device's waiting saves.
import { describe, expect, test } from 'vitest';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../../support/programme';

const { site, root, admin, doctor, ningbo, newModel, newCase, newChild, exam } =
  await startProgramme();
const model = await newModel();
const SAVES = `${CASES}/saves`;
const [TYPES, QUESTIONS] = ['/api/fad/model/type', '/api/fad/template'];

let serial = 0;
const saveOf = ({ id, version }, changes, more) => ({
  ids: [`save-${++serial}`],
  caseId: id,
  version,
  changes,
  ...more,
});
const walkIn = (child, match, modelId = model.id) =>
  saveOf({ id: -++serial, version: 0 }, child, { enrol: { modelId, match } });
const send = (saves, forms, client = doctor) => client.post(SAVES, { saves, forms });
const sealing = exam({ teeth: molars(SEALED) });

test('each save of a batch stands or falls by itself, and answers with its case masked', async () => {
  const rows = [];
  for (let count = 0; count < 6; count += 1) {
    rows.push(await newCase(model));
  }
  await admin.change(CASES, rows[1].id, { note: '同事' });
  await admin.delete(`${CASES}/${rows[2].id}`);
  const saves = rows.map((row) => saveOf(row, sealing));
  saves[3].changes = { ...sealing, consent: 'refused' };
  saves[4].changes = { ...sealing, sittings: [{ teeth: [16], ...earlierSitting() }] };
  const outcomes = await send(saves);
  expect(outcomes).toMatchObject([
    { fresh: true, row: { sealedTeeth: 4, idCard: expect.stringContaining('*') } },
    {
      fresh: false,
      refusal: { code: 409, data: { stale: { version: 2 } } },
      row: { note: '同事' },
    },
    { refusal: { code: 404 }, row: null },
    {
      refusal: { code: 400, data: { errors: { consent: expect.any(String) } } },
      row: { status: 1 },
    },
    { fresh: true, row: { teeth: { 16: { batch: 'A1' }, 26: { treatedOn: '2020-10-02' } } } },
    { fresh: true, row: { sealedTeeth: 4 } },
  ]);
  // What was refused has left no receipt.
  expect(await send([{ ...saves[3], changes: sealing }])).toMatchObject([{ fresh: true }]);
});

function earlierSitting() {
  return { operatorId: sealing.operatorId, treatedOn: '2020-10-02', batch: 'A1' };
}

test('a save is carried out once: sent twice at once, months later, or merged into another', async () => {
  const row = await newCase(model);
  const [first, second] = [saveOf(row, { note: '一' }), saveOf(row, { note: '二' })];
  const both = await Promise.all([send([first]), send([first])]);
  expect(
    both
      .flat()
      .map(({ fresh, refusal }) => [fresh, refusal])
      .sort(),
  ).toEqual([
    [false, undefined],
    [true, undefined],
  ]);
  await send([{ ...second, ids: [...first.ids, ...second.ids], version: 2 }]);
  const { version } = await admin.change(CASES, row.id, { note: null });
  await site.query('delete from answered_request');
  for (const again of [first, second]) {
    expect(await send([{ ...again, version }])).toEqual([
      { fresh: false, row: expect.objectContaining({ version, note: null }) },
    ]);
  }
});

test("another hospital's case and model are out of reach", async () => {
  const row = await newCase(model);
  expect(await send([saveOf(row, { note: '外院' }), walkIn(newChild())], [], ningbo)).toMatchObject(
    [
      { refusal: { code: 404 }, row: null },
      { refusal: { code: 404 }, row: null },
    ],
  );
});

test('a save for a case or model whose id a restore has given to another is not carried out', async () => {
  const row = await newCase(model);
  const saves = [saveOf(row, sealing), walkIn(newChild())];
  const lost = { refusal: { code: 404 }, row: null };
  const earlier = { createdAt: '2020-09-01T00:00:00.000Z' };
  expect(await send(saves.map((save) => Object.assign({}, save, earlier)))).toMatchObject([
    lost,
    lost,
  ]);
  const sheet = await doctor.get(`${MODELS}/${model.id}/sheet`);
  saves[0].createdAt = sheet.cases.find(({ id }) => id === row.id).createdAt;
  saves[1].createdAt = sheet.model.createdAt;
  expect(await send(saves)).toMatchObject([{ fresh: true }, { fresh: true }]);
});

test('a walk-in meets the matcher, is enrolled once, and is known by their number', async () => {
  const child = { name: '周迟到', gender: 1, birthDate: '2013-03-04', grade: 2, className: '1' };
  const first = walkIn(child);
  const [{ row, fresh }] = await send([first]);
  expect([row.name, fresh]).toEqual([child.name, true]);
  expect(await send([saveOf({ id: first.caseId, version: 1 }, sealing)])).toMatchObject([
    { refusal: { data: { stale: {} } }, row: { id: row.id, status: 1 } },
  ]);

  const alike = walkIn({ ...child, className: '2' });
  expect(await send([alike])).toMatchObject([
    { row: null, refusal: { data: { question: { kind: 'perhaps' } } } },
  ]);
  const answered = { ...alike, enrol: { ...alike.enrol, match: row.childId } };
  expect(await send([answered])).toMatchObject([{ fresh: false, row: { id: row.id } }]);

  await admin.delete(`${CASES}/${row.id}`);
  expect(await send([first])).toEqual([{ row: null, fresh: false }]);
  expect(await admin.rows(CASES, { keyword: child.name })).toEqual([]);
});

describe('the form', async () => {
  const [{ categoryId }] = await root.rows(QUESTIONS);
  const ask = (question) =>
    root.post(QUESTIONS, { categoryId, question, kind: 'single', options: '是\n否' });
  const [removed, changed, added] = [await ask('删去'), await ask('改动'), await ask('新增')];
  const starter = await root.get(`${TYPES}/1`);
  const type = await root.post(TYPES, {
    name: '会变的类型',
    type: starter.type,
    targetTeeth: [16, 26, 36, 46],
    questionIds: [removed.id, changed.id],
  });
  const changing = await newModel({ modelTypeId: type.id });
  const signed = async ({ id }) => {
    const { form, formPass } = await doctor.get(`${MODELS}/${id}/sheet`);
    return { form, pass: formPass };
  };
  const taken = await signed(changing);
  await root.change(QUESTIONS, changed.id, { options: '有\n无', required: true });
  await root.change(QUESTIONS, added.id, { required: true });
  await root.change(TYPES, type.id, {
    targetTeeth: [17, 26, 36, 46],
    questionIds: [changed.id, added.id],
  });
  const answers = { [removed.id]: '是', [changed.id]: '否' };
  const under = async (form, changes = { ...sealing, answers }) =>
    (await send([saveOf(await newCase(changing), changes, { form: 0 })], [form]))[0];

  test('that an exam was taken with is the one it is saved under', async () => {
    const { row } = await under(taken);
    expect(row).toMatchObject({ answers, sealedTeeth: 4 });
    expect(row.form).toEqual(taken.form);
  });

  test('is not believed if it is altered, or is of another round', async () => {
    const lax = { ...taken, form: { ...taken.form, questions: [] } };
    for (const form of [lax, await signed(model), { ...taken, pass: '' }]) {
      expect(await under(form, sealing)).toMatchObject({ refusal: { code: 400 } });
    }
  });

  test("of a colleague's exam is widened by what this one answered and sealed", async () => {
    const theirs = { [changed.id]: '有', [added.id]: '是' };
    const sound = { code: '0' };
    const row = await newCase(
      changing,
      exam({ teeth: molars(sound, { 17: sound }), answers: theirs }),
    );
    const joined = { ...theirs, [removed.id]: '是' };
    const changes = { ...sealing, teeth: molars(SEALED, { 17: sound }), answers: joined };
    expect(await send([saveOf(row, changes, { form: 0 })], [taken])).toMatchObject([
      { fresh: true, row: { answers: joined, sealedTeeth: 4 } },
    ]);
  });
});

test.each([
  [{}, 'saves'],
  [{ saves: Array.from({ length: 101 }, () => saveOf({ id: 1, version: 1 }, {})) }, '100'],
  [{ saves: [saveOf({ id: 1, version: 1 }, {}, { ids: [] })] }, 'ids'],
  [{ saves: [saveOf({ id: 1, version: 1 }, {}, { form: 0 })] }, 'form'],
  [{ saves: [saveOf({ id: 1, version: 1 }, {}, { enrol: { modelId: 1 } })] }, 'caseId'],
  [{ saves: [], forms: [{}] }, 'forms'],
])('a malformed batch is refused, naming the cause (%#)', async (body, cause) => {
  expect(await doctor.call('POST', SAVES, { body })).toMatchObject({
    code: 400,
    message: expect.stringContaining(cause),
  });
});
