// One child stays one child, however they come in and whatever is corrected.
import { expect, test } from 'vitest';
import { rosterCsv, uploadRoster } from '../../../support/children';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  REVISIT,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const { site, admin, doctor, ningbo, newModel, newCase, newChild, exam } = await startProgramme();

const upload = async (model, children, fields = {}, client = admin) =>
  (await uploadRoster(client, rosterCsv(children), { modelId: model.id, ...fields })).data;
const rosterOf = (model, client = admin) =>
  client.rows(CASES, { modelId: model.id, order: '+id', reveal: true });
const enrol = (model, body, client = doctor) =>
  client.call('POST', `${MODELS}/${model.id}/enrol`, { body });
const answer = ({ sheet, row }, match) => ({ matches: [{ sheet, row, match }] });
const stored = (row, client = admin) => client.get(`${CASES}/${row.id}`);
const unnumbered = (values) => newChild({ idCard: null, ...values });

test.each([
  ['class', { className: '7' }],
  ['name', { name: '测乙乙' }],
  ['birthDate', { birthDate: '2012-12-30' }],
  ['guardianPhone', { guardianPhone: '12800009001' }],
])('a list with another %s is asked about, and leaves one case', async (detail, change) => {
  const [model, child] = [await newModel(), unnumbered()];
  await upload(model, [child]);
  const [{ id, childId }] = await rosterOf(model);

  const before = await site.contents();
  const { children, problems } = await upload(model, [{ ...child, ...change }]);
  expect(await site.contents()).toEqual(before);
  expect(children).toEqual([]);
  expect(problems).toMatchObject([
    {
      row: 2,
      question: {
        kind: 'perhaps',
        candidates: [{ childId, differing: [detail], known: { name: child.name } }],
      },
    },
  ]);

  await upload(model, [{ ...child, ...change }], answer(problems[0], childId));
  expect(await rosterOf(model)).toMatchObject([{ ...child, ...change, id, childId }]);
  expect((await admin.get(`/api/fad/child/${childId}`)).name).toBe(change.name ?? child.name);
});

test('twins and namesakes stay two, on one list or when the user says so', async () => {
  const [model, child] = [await newModel(), unnumbered()];
  const list = [child, { ...child, name: '测孪生' }, { ...child, className: '2' }];
  await upload(model, list);
  expect((await upload(model, list)).importId).toBeNull();

  const third = { ...child, name: '测三胞' };
  const [asked] = (await upload(model, [third])).problems;
  expect((await upload(model, [third], answer(asked, 1))).problems).toHaveLength(1);
  await upload(model, [third], answer(asked, 'new'));
  expect(new Set((await rosterOf(model)).map(({ childId }) => childId)).size).toBe(4);
});

test("last year's child with the row's number does not hide a likely case on this roster", async () => {
  const [model, child] = [await newModel(), newChild()];
  const { childId } = await newCase(await newModel({ year: 2019 }, ningbo), child, ningbo);
  const here = await newCase(model, { ...child, idCard: null, guardianPhone: null });
  const corrected = { ...child, className: '9' };
  const [asked] = (await upload(model, [corrected])).problems;
  await upload(model, [corrected], answer(asked, here.childId));
  expect(await rosterOf(model)).toMatchObject([{ ...corrected, id: here.id, childId }]);
});

test("a case given a namesake's number, or a twin's name, goes to that child alone", async () => {
  const [past, model, child] = [
    await newModel({ year: 2019 }),
    await newModel(),
    newChild({ grade: 1 }),
  ];
  const namesake = newChild({ name: child.name, guardianPhone: null });
  const twin = unnumbered({ name: '测大双', grade: 1 });
  for (const [first, other, change] of [
    [child, namesake, { idCard: namesake.idCard, birthDate: namesake.birthDate }],
    [twin, { ...twin, name: '测小双' }, { name: '测小双' }],
  ]) {
    await upload(past, [first, other]);
    const before = (await rosterOf(past)).slice(-2);
    const mixedUp = await newCase(model, { ...first, grade: 2 });
    expect((await doctor.change(CASES, mixedUp.id, change)).childId).toBe(before[1].childId);
    expect((await rosterOf(past)).slice(-2)).toEqual(before);
  }
});

test('a duplicate that was deleted does not come back unasked', async () => {
  const [model, child] = [await newModel(), unnumbered()];
  const { childId } = await newCase(model, child);
  const copy = { ...child, className: '5' };
  const { data: deleted } = await enrol(model, { ...copy, match: 'new' });
  await admin.delete(`${CASES}/${deleted.id}`);
  expect((await enrol(model, copy)).data.question.candidates).toMatchObject([{ childId }]);
  expect((await enrol(model, { ...copy, match: 'new' })).data.childId).toBe(deleted.childId);
});

test('a new phone and class are shown as changes, applied, and undone', async () => {
  const [model, child] = [await newModel(), newChild({ guardianPhone: '12800009002' })];
  const changed = { ...child, className: '4', guardianPhone: '12800009003' };
  await upload(model, [child]);
  const [{ replaces }] = (await upload(model, [changed], { preview: true })).children;
  expect(replaces).toEqual({ className: '1', guardianPhone: '128****9002' });

  const { importId } = await upload(model, [changed]);
  await upload(model, [{ ...changed, guardianPhone: null }]);
  expect(await rosterOf(model)).toMatchObject([changed]);
  expect(await admin.get(`${MODELS}/${model.id}/imports`)).toMatchObject([
    { added: 0, moved: 0, changed: 1 },
    { added: 1, moved: 0, changed: 0 },
  ]);
  await admin.post(`${MODELS}/${model.id}/imports/${importId}/undo`);
  expect(await rosterOf(model)).toMatchObject([child]);
});

/** A case whose class and phone an import has changed, and the undoing of that. */
async function changedByImport() {
  const [model, child] = [await newModel(), newChild()];
  const row = await newCase(model, child);
  const changed = { ...child, className: '4', guardianPhone: newChild().guardianPhone };
  const { importId } = await upload(model, [changed]);
  const undo = () => admin.post(`${MODELS}/${model.id}/imports/${importId}/undo`);
  return { child, row, importId, undo };
}

test('undoing an import leaves a later correction', async () => {
  const { row, undo } = await changedByImport();
  await doctor.change(CASES, row.id, { guardianPhone: '12800009013' });
  await undo();
  expect(await stored(row)).toMatchObject({ className: '1', guardianPhone: '12800009013' });
});

test("undoing an import leaves a case that is now another child's", async () => {
  const { row, undo } = await changedByImport();
  const other = newChild({ className: '4' });
  await doctor.change(CASES, row.id, other);
  expect((await undo()).kept).toBe(1);
  expect(await stored(row)).toMatchObject(other);
});

test.each([
  ['is undone', () => ({}), ({ child }) => child],
  [
    'is undone but for a later correction',
    () => ({ guardianPhone: '12800009014' }),
    ({ child, edit }) => ({ ...child, ...edit }),
  ],
  [
    "leaves a case that is now another child's",
    () => newChild({ className: '4' }),
    ({ edit }) => edit,
  ],
])('an import that 0.1.0 recorded %s', async (_, newEdit, expected) => {
  const { child, row, importId, undo } = await changedByImport();
  await site.query(`update roster_import
    set moves = jsonb_build_array((moves -> 0) - 'childId' - 'written') where id = ${importId}`);
  const edit = newEdit();
  await doctor.change(CASES, row.id, edit);
  await undo();
  expect(await stored(row)).toMatchObject(expected({ child, edit }));
});

test("a roster's consent fills in what is unknown, and never overrules a refusal", async () => {
  const model = await newModel();
  const [fresh, unknown, refused, given] = [newChild(), newChild(), newChild(), newChild()];
  await newCase(model, unknown);
  await newCase(model, { ...refused, consent: 'refused', consentDate: '2020-09-20' });
  await newCase(model, { ...given, ...exam({ teeth: molars(SEALED) }) });
  const words = ['知情同意', '同意', '不同意', '同意', '不同意'];
  const lines = rosterCsv([fresh, unknown, refused, given]).split('\n');
  await uploadRoster(admin, lines.map((line, at) => `${line},${words[at]}`).join('\n'), {
    modelId: model.id,
  });
  expect(await rosterOf(model)).toMatchObject([
    { consent: 'refused', consentDate: model.startDate },
    { consent: 'refused', consentDate: '2020-09-20' },
    { consent: 'withdrawn', sealedTeeth: 4 },
    { consent: 'given', consentDate: model.startDate },
  ]);
});

test('a walk-in who is listed in another class is asked about, by every call', async () => {
  const [model, child] = [await newModel(), unnumbered()];
  const { id, childId } = await newCase(model, child);
  const walkIn = { ...child, className: '6', guardianPhone: null };
  const asked = { code: 409, data: { question: { kind: 'perhaps', candidates: [{ childId }] } } };
  expect(await enrol(model, walkIn)).toMatchObject(asked);
  expect(
    await doctor.call('POST', CASES, { body: { ...walkIn, modelId: model.id } }),
  ).toMatchObject(asked);
  expect((await enrol(model, { ...walkIn, match: 'yes' })).code).toBe(400);
  await enrol(model, { ...walkIn, match: childId });
  expect(await rosterOf(model)).toMatchObject([{ ...child, id, className: '6' }]);
});

test('a child is one across years and programmes, by number, passport or details', async () => {
  const passport = { documentType: 'passport', documentNumber: 'e1234 5678' };
  const [numbered, foreign, plain] = [newChild(), unnumbered(passport), unnumbered()];
  const [model, later] = [await newModel(), await newModel({ modelTypeId: FLUORIDE, year: 2021 })];
  const moved = { grade: 3, className: '8', guardianPhone: '12800009004' };
  for (const [child, change] of [
    [numbered, moved],
    [foreign, moved],
    [plain, { grade: 3 }],
  ]) {
    const { childId } = await newCase(model, child);
    expect((await newCase(later, { ...child, ...change })).childId).toBe(childId);
  }
  expect((await enrol(model, unnumbered({ documentNumber: 'E7654321' }))).data.errors).toEqual({
    documentType: '不能为空',
  });
});

test("a correction reaches the hospital's other cases of the child, and no other hospital's", async () => {
  const [model, child] = [await newModel(), newChild()];
  const first = await newCase(model, { ...child, ...exam({ teeth: molars(SEALED) }) });
  const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
  const theirs = await newCase(await newModel({ year: 2021 }, ningbo), child, ningbo);
  const correction = { name: '测改正', guardianPhone: '12800009005' };
  await doctor.change(CASES, first.id, correction);
  expect(await rosterOf(revisit)).toMatchObject([{ ...correction, childId: first.childId }]);
  expect(await stored(theirs, ningbo)).toMatchObject({ ...child, childId: first.childId });
});

test('a number keyed in later joins the child who has it', async () => {
  const child = newChild();
  const { childId } = await newCase(await newModel({ year: 2019 }, ningbo), child, ningbo);
  const mine = await newCase(await newModel(), { ...child, idCard: null, guardianPhone: null });
  expect(mine.childId).not.toBe(childId);
  expect(await doctor.change(CASES, mine.id, { idCard: child.idCard })).toMatchObject({ childId });
});

test("a case edited to be another child takes its revisit along, and leaves the first child's past", async () => {
  const [model, child, other] = [await newModel(), newChild(), newChild()];
  const past = await newCase(await newModel({ year: 2019 }), child);
  const first = await newCase(model, { ...child, ...exam({ teeth: molars(SEALED) }) });
  const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
  const { childId } = await doctor.change(CASES, first.id, other);
  expect(childId).not.toBe(past.childId);
  expect(await stored(past)).toMatchObject({ ...child, childId: past.childId });
  const [again] = await rosterOf(revisit);
  expect(again).toMatchObject({ ...other, childId });
  await expect(doctor.change(CASES, again.id, newChild())).rejects.toThrow(
    '复查个案不能改成另一名儿童',
  );
});

test("neither a walk-in nor an import takes a child from another hospital's roster", async () => {
  const [theirs, mine, child] = [await newModel({}, ningbo), await newModel(), newChild()];
  await newCase(theirs, { ...child, consent: 'refused', consentDate: '2020-09-20' }, ningbo);
  const before = await rosterOf(theirs, ningbo);
  expect(await enrol(mine, child)).toMatchObject({
    code: 409,
    data: { question: { kind: 'transfer' } },
  });
  expect((await upload(mine, [child])).problems).toMatchObject([
    { question: { kind: 'transfer' } },
  ]);
  await admin.delete(`${MODELS}/${mine.id}`);
  expect(await rosterOf(theirs, ningbo)).toEqual(before);
});

test("of another hospital's child, a question shows only which detail differs", async () => {
  const child = unnumbered();
  const { childId } = await newCase(await newModel({ year: 2019 }, ningbo), child, ningbo);
  const { data } = await enrol(await newModel(), child);
  expect(data.question.candidates).toEqual([{ childId, differing: ['class'], known: null }]);
  expect((await admin.call('GET', `/api/fad/child/${childId}`)).code).toBe(404);
});

test('two programmes that enrol one child at once make one child', async () => {
  const [models, child] = [
    [await newModel(), await newModel({ modelTypeId: FLUORIDE })],
    newChild(),
  ];
  const [one, other] = await Promise.all(models.map((model) => enrol(model, child)));
  expect(one.data.childId).toBe(other.data.childId);
});
