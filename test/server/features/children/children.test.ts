import { describe, expect, test } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { PRIMARY_TEETH } from '../../../../src/dental/teeth';
import { systemPrincipal } from '../../../../src/engine/server/gateway';
import { forgetChildren } from '../../../../src/features/children/server';
import { behaviours } from '../../../../src/server/features';
import { rosterCsv, uploadRoster } from '../../../support/children';
import { PHONES } from '../../../support/client';
import { png, upload } from '../../../support/files';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  REVISIT,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const [CHILDREN, MERGES, BOOKINGS] = ['/api/fad/child', '/api/fad/merge', '/api/biz/appoint'];
const { site, root, area, admin, doctor, ningbo, doctorId, newChild, newModel, newCase, exam } =
  await startProgramme();
const nobody = await site.anonymous();
const [{ id: ningboDoctorId }] = await ningbo.rows('/api/sys/doctor');

const milkTeeth = Object.fromEntries(PRIMARY_TEETH.map((number) => [number, { code: 'A' }]));
const VARNISHED = { teeth: milkTeeth, fluorideApplied: true, fluorideMethod: 1 };
const INTACT = { code: '6', retention: 'intact' };
const inYear = (year) => ({ year, startDate: `${year}-10-01`, endDate: `${year}-10-09` });
const atNingbo = (values, day) =>
  exam({ ...values, examinerId: ningboDoctorId, operatorId: ningboDoctorId }, day);

let strangers = 0;
/** A child without a number, like no other. */
function stranger(values) {
  const { birthDate, guardianPhone } = newChild();
  const name = String.fromCodePoint(0x6000 + ++strangers, 0x7000 + strangers, 0x8000 + strangers);
  return { name, birthDate, guardianPhone, gender: 0, idCard: null, ...values };
}

const caseNow = (row, client = root) => client.get(`${CASES}/${row.id}`);
const casesOf = (childId) => root.rows(CASES, { childId, order: '+id' });
const idsOf = (rows) => rows.map(({ id }) => id);
const mergePath = (stays, goes) => `${CHILDREN}/${stays.childId}/merge/${goes.childId}`;
const merge = (stays, goes, drop = [], client = admin) =>
  client.post(mergePath(stays, goes), { drop: idsOf(drop) });
const undo = ({ id }, client = admin) => client.post(`${MERGES}/${id}/undo`);
const revisitOf = async (row, client = admin) => {
  const model = await client.post(`${MODELS}/${row.modelId}/revisit`, REVISIT);
  return (await client.rows(CASES, { modelId: model.id, childId: row.childId }))[0];
};
const progress = (...rows) =>
  root.get(`${MODELS}/progress`, { ids: rows.map(({ modelId }) => modelId).join() });
const linkOf = (row) => admin.post(`${CASES}/${row.id}/link`);
const opened = async (token) => (await nobody.call('GET', `/api/parent/report/${token}`)).code;

/** Expects a refusal that changes nothing, and gives it. */
async function refused(client, path, body = {}) {
  const before = await site.contents();
  const answer = await client.call('POST', path, { body });
  expect(await site.contents()).toEqual(before);
  return answer;
}

async function book({ name, guardianPhone }, values = {}) {
  const [{ id: campusId }] = await admin.rows('/api/sys/hospital/campus', { order: '+id' });
  const when = { date: addDays(today(), 300), halfDay: 1 };
  return admin.post(BOOKINGS, { name, guardianPhone, campusId, ...when, ...values });
}

describe('a timeline', async () => {
  const child = newChild();
  const stamped = { teeth: molars(SEALED), material: '光固化树脂', batch: 'NB-1' };
  const early = await newCase(
    await newModel({}, ningbo),
    { ...child, ...atNingbo(stamped) },
    ningbo,
  );
  const own = await newCase(await newModel(inYear(2021)), {
    ...child,
    ...exam({ teeth: molars({ code: '6' }, { 46: SEALED }), batch: 'HZ-2' }, '2021-10-02'),
    consentDate: '2021-09-20',
  });
  const late = await newCase(
    await newModel({ modelTypeId: FLUORIDE, ...inYear(2022) }, ningbo),
    { ...child, ...atNingbo(VARNISHED, '2022-10-02'), consentDate: '2022-09-20' },
    ningbo,
  );
  const path = `${CHILDREN}/${own.childId}/timeline`;

  test('has own cases with their place, and of earlier ones elsewhere only the findings', async () => {
    const [before, mine, ...rest] = await doctor.get(path);
    expect(rest).toEqual([]);
    expect(before).toMatchObject({ id: null, own: null, examDate: '2020-10-02' });
    expect(before.teeth).toEqual(molars({ ...SEALED, treatedOn: '2020-10-02' }));
    expect(before.sittings).toEqual([
      { treatedOn: '2020-10-02', teeth: [16, 26, 36, 46], operatorName: null },
    ]);
    expect(mine.own).toMatchObject({ caseId: own.id, school: own.names.schoolId, className: '1' });
    expect(mine.sittings).toMatchObject([{ operatorName: own.names.operatorId, batch: 'HZ-2' }]);
    expect(JSON.stringify(mine)).not.toMatch(new RegExp(`${child.idCard}|${child.guardianPhone}`));
    expect(idsOf(await root.get(path))).toEqual(idsOf([early, own, late]));
  });

  test("a case's history and the sheet keep another hospital's stamps back too", async () => {
    const history = await doctor.get(`${CASES}/${own.id}/history`);
    const { lastVisits } = await doctor.get(`${MODELS}/${own.modelId}/sheet`);
    const bare = { ...SEALED, treatedOn: '2020-10-02' };
    expect([history[1].teeth[16], lastVisits[own.id].teeth[16]]).toEqual([bare, bare]);
    expect(history[0].teeth[46]).toMatchObject({ operatorId: doctorId, batch: 'HZ-2' });
  });

  test('is logged, and leaves out what was rejected elsewhere', async () => {
    const { version } = await caseNow(early);
    await ningbo.post(`${CASES}/review`, {
      cases: [{ id: early.id, version }],
      verify: 2,
      reason: '重查',
    });
    const reads = `select from audit where resource = 'child' and action = 'read' and row_id = ${own.childId}`;
    const before = (await site.query(reads)).length;
    expect(idsOf(await doctor.get(path))).toEqual([own.id]);
    expect(await site.query(reads)).toHaveLength(before + 1);
  });

  test('a child is read by those who have a case of theirs, and written by nobody', async () => {
    const other = await site.signIn(PHONES.supervisor);
    const business = await site.signIn(PHONES.superAdmin, { host: 'business.localhost' });
    const row = `${CHILDREN}/${own.childId}`;
    for (const [client, code] of [
      [doctor, 200],
      [ningbo, 200],
      [other, 404],
      [business, 404],
      [nobody, 401],
    ]) {
      const answers = [await client.call('GET', row), await client.call('GET', path)];
      expect(answers.map((answer) => answer.code)).toEqual([code, code]);
    }
    expect(await other.rows(CHILDREN, { ids: own.childId })).toEqual([]);
    for (const [method, at] of [
      ['POST', CHILDREN],
      ['PUT', row],
      ['DELETE', row],
      ['POST', MERGES],
    ]) {
      expect((await root.call(method, at, { body: { version: 1 } })).code).toBe(403);
    }
  });
});

test("each hospital reads a child as its own cases have them, whatever another's edit says", async () => {
  const child = newChild({ name: '欧阳晨晨' });
  const own = await newCase(await newModel(), child);
  const theirs = await newCase(await newModel(inYear(2021), ningbo), child, ningbo);
  const { childId: id } = await ningbo.change(CASES, theirs.id, { name: '欧阳晨曦' });
  expect(id).toBe(own.childId);
  for (const [client, name, other] of [
    [admin, '欧阳晨晨', '欧阳晨曦'],
    [doctor, '欧阳晨晨', '欧阳晨曦'],
    [area, '欧阳晨晨', '欧阳晨曦'],
    [ningbo, '欧阳晨曦', '欧阳晨晨'],
  ]) {
    expect(await client.get(`${CHILDREN}/${id}`)).toMatchObject({ name, displayName: name });
    for (const path of [`${CHILDREN}/list`, `${CHILDREN}/lookup`]) {
      expect((await client.get(path, { keyword: name })).list).toMatchObject([{ id, name }]);
      expect((await client.get(path, { keyword: other })).list).toEqual([]);
    }
    expect(await client.rows(CHILDREN, { name: other, order: '+name' })).toEqual([]);
    expect(JSON.stringify(await client.rows(CASES, { childId: id }))).not.toContain(other);
  }
});

test("a booking alone tells nothing of the birth date that another hospital's case has", async () => {
  const child = stranger();
  const booking = await book(child);
  const theirs = await newCase(await newModel({}, ningbo), child, ningbo);
  await site.query(`update appoint set child_id = ${theirs.childId} where id = ${booking.id}`);
  const [id, { birthDate }] = [theirs.childId, child];
  expect(await admin.get(`${CHILDREN}/${id}`)).toMatchObject({ gender: null, birthDate: null });
  expect(await admin.rows(CHILDREN, { ids: id, birthDate })).toEqual([]);
  expect(await ningbo.rows(CHILDREN, { ids: id, birthDate })).toMatchObject([{ birthDate }]);
});

describe('likely duplicates', () => {
  const pairsAmong = async (rows, query = {}, client = admin) => {
    const { list } = await client.get(`${CHILDREN}/duplicates`, { perPage: 500, ...query });
    const childIds = rows.map(({ childId }) => childId);
    return list.filter(({ sides }) => sides.some(({ childId }) => childIds.includes(childId)));
  };

  /** Two children who come to say these things, as after corrections. */
  async function lookalikes(one, other, client = admin) {
    const first = await newCase(await newModel(), one);
    const second = await newCase(
      await newModel(inYear(2021), client),
      stranger({ grade: 3 }),
      client,
    );
    const given = { ...one, grade: 3, className: '1', ...other };
    await site.query(`update diagnose set name = '${given.name}', birth_date = '${given.birthDate}',
      gender = ${given.gender}, guardian_phone = '${given.guardianPhone}', class_name = '${given.className}',
      id_card = nullif('${given.idCard}', 'null') where id = ${second.id}`);
    return [first, second];
  }

  test.each([
    ['same', {}, []],
    ['perhaps', { name: '另名字' }, ['name']],
    ['perhaps', { birthDate: '2011-01-01' }, ['birthDate']],
    ['perhaps', { guardianPhone: '12860000001' }, ['guardianPhone']],
    ['perhaps', { className: '9' }, ['className']],
    ['namesake', { className: '9', guardianPhone: '12860000002' }, ['guardianPhone', 'className']],
  ])('has as %s a pair that differs in %j', async (reason, other, differing) => {
    const pair = await lookalikes(stranger(), other);
    const sides = pair.map(({ id, childId }) => ({ caseId: id, childId }));
    expect(await pairsAmong(pair)).toMatchObject([{ reason, differing, sides }]);
  });

  test('has one number under two names, masked, and no namesakes with two numbers', async () => {
    const child = newChild();
    const [found] = await pairsAmong(await lookalikes(child, { name: '全不同' }));
    expect(found).toMatchObject({ reason: 'number', differing: ['name'] });
    expect(JSON.stringify(found)).not.toContain(child.idCard);
    expect(await pairsAmong(await lookalikes(newChild(), { idCard: newChild().idCard }))).toEqual(
      [],
    );
  });

  test('leaves out twins of one list', async () => {
    const model = await newModel();
    const twin = stranger({ grade: 2, className: '1' });
    await uploadRoster(admin, rosterCsv([twin, { ...twin, name: '双生子' }]), {
      modelId: model.id,
    });
    const twins = await admin.rows(CASES, { modelId: model.id });
    expect(twins).toHaveLength(2);
    expect(await pairsAmong(twins)).toEqual([]);
  });

  test('needs both children in the scope and in the chosen place, and an admin', async () => {
    const pair = await lookalikes(stranger(), {}, ningbo);
    expect(await pairsAmong(pair, {}, root)).toHaveLength(1);
    expect(await pairsAmong(pair, { hospitalId: pair[0].hospitalId }, root)).toEqual([]);
    expect([await pairsAmong(pair), await pairsAmong(pair, {}, ningbo)]).toEqual([[], []]);
    expect((await doctor.call('GET', `${CHILDREN}/duplicates`)).code).toBe(403);
    expect((await refused(admin, mergePath(...pair))).code).toBe(404);
  });

  test('keeps away a pair that is told apart, until that is taken back', async () => {
    const pair = await lookalikes(stranger(), { className: '8' });
    const path = `${CHILDREN}/${pair[1].childId}/distinct/${pair[0].childId}`;
    const counts = async () => [
      (await pairsAmong(pair)).length,
      (await pairsAmong(pair, { distinct: true })).length,
    ];
    await admin.post(path);
    expect(await counts()).toEqual([0, 1]);
    await admin.delete(path);
    expect(await counts()).toEqual([1, 0]);
  });

  test('comes in pages', async () => {
    const page = (number) => admin.get(`${CHILDREN}/duplicates`, { page: number, perPage: 2 });
    const { list, total } = await admin.get(`${CHILDREN}/duplicates`, { perPage: 500 });
    expect(await page(2)).toEqual({ list: list.slice(2, 4), total, tooMany: false });
    expect(total).toBeGreaterThan(4);
  });
});

describe('a merge', () => {
  const sealedChild = async (values = {}) =>
    newCase(await newModel(), {
      ...stranger(),
      ...exam({ teeth: molars(SEALED), ...values }),
    });

  test('asks which case stays, and un-merge brings the other back whole with its revisit', async () => {
    const photos = [await upload(doctor, png())];
    const [stays, goes] = [await sealedChild(), await sealedChild({ photos, batch: 'B7' })];
    const recheck = await revisitOf(goes);
    await doctor.change(CASES, recheck.id, exam({ teeth: molars(INTACT) }, '2021-04-02'));
    const { version } = await caseNow(goes);
    await admin.post(`${CASES}/review`, { cases: [{ id: goes.id, version }], verify: 1 });
    const [booking, token] = [await book(goes), await linkOf(goes)];
    await site.query(`update appoint set case_id = ${goes.id} where id = ${booking.id}`);
    const state = async () => ({
      cases: await site.query(
        `select * from diagnose where id in (${idsOf([stays, goes, recheck]).join()}) order by id`,
      ),
      files: await site.query(`select * from attachment where key = '${photos[0].key}'`),
      booking: await admin.get(`${BOOKINGS}/${booking.id}`),
      figures: await progress(stays, goes, recheck),
      link: await opened(token),
    });
    const before = await state();

    const { code, data } = await refused(admin, mergePath(stays, goes));
    const rivals = [
      { own: { caseId: stays.id } },
      { own: { caseId: goes.id }, revisitId: recheck.id },
    ];
    expect([code, data.question]).toMatchObject([
      409,
      { kind: 'whichCase', rounds: [{ year: 2020, rivals }] },
    ]);
    for (const drop of [idsOf([stays, goes]), [recheck.id], 'all']) {
      expect((await refused(admin, mergePath(stays, goes), { drop })).code).toBe(400);
    }
    expect((await refused(doctor, mergePath(stays, goes), { drop: [goes.id] })).code).toBe(403);

    const merged = await merge(stays, goes, [goes]);
    expect(merged).toMatchObject({ name: stays.name, mergedName: goes.name, dropped: 2 });
    expect(await state()).toMatchObject({
      cases: [{ id: stays.id }],
      files: [{ resource: 'merge' }],
      booking: { childId: stays.childId, caseId: null },
      link: 404,
    });
    expect((await progress(goes))[0]).toMatchObject({ enrolled: 0, sealedTeeth: 0 });
    expect(await admin.rows(CHILDREN, { ids: goes.childId })).toEqual([]);
    const seen = [admin, area, ningbo].map((client) => client.rows(MERGES, { ids: merged.id }));
    expect((await Promise.all(seen)).map(idsOf)).toEqual([[merged.id], [merged.id], []]);
    expect((await refused(ningbo, `${MERGES}/${merged.id}/undo`)).code).toBe(404);

    expect(await undo(merged)).toMatchObject({ status: 'undone' });
    expect(await state()).toEqual(before);
    expect((await refused(admin, `${MERGES}/${merged.id}/undo`)).code).toBe(409);
  });

  test.each([
    ['withdrawn', exam({ teeth: molars(SEALED) })],
    ['refused', {}],
  ])('leaves the case that stays %s, and lends it a number and phone', async (consent, work) => {
    const stays = await newCase(await newModel(), {
      ...stranger({ guardianPhone: null }),
      ...work,
    });
    const child = newChild();
    const refusal = { consent: 'refused', consentDate: '2020-09-25' };
    const goes = await newCase(await newModel(), { ...child, ...refusal });
    const merged = await merge(stays, goes, [goes]);
    const { idCard, birthDate, guardianPhone } = child;
    const taken = { ...refusal, consent, idCard, birthDate, guardianPhone };
    expect(await caseNow(stays)).toMatchObject({ ...taken, name: stays.name });
    await undo(merged);
    expect([await caseNow(stays), await caseNow(goes)]).toMatchObject([
      { consent, idCard: null, guardianPhone: null, birthDate: stays.birthDate },
      { ...child, ...refusal, childId: goes.childId },
    ]);
  });

  test('takes a lent number back although both children had it', async () => {
    const child = newChild();
    const stays = await newCase(await newModel(), stranger());
    const goes = await newCase(await newModel(), child);
    const later = await newCase(await newModel(inYear(2021)), child);
    await site.query(`update diagnose set child_id = ${stays.childId} where id = ${later.id}`);
    const merged = await merge(stays, goes, [goes]);
    expect((await caseNow(stays)).idCard).toBe(child.idCard);
    await undo(merged);
    const rows = await Promise.all([stays, goes, later].map((row) => caseNow(row)));
    expect(rows.map(({ idCard }) => idCard)).toEqual([null, child.idCard, child.idCard]);
  });

  test('never removes a case that another hospital examined', async () => {
    const due = atNingbo({ teeth: molars({ code: '0', indicated: true }) });
    const came = await newCase(await newModel({}, ningbo), { ...stranger(), ...due }, ningbo);
    await root.post(`${CASES}/${came.id}/transfer`, { toModelId: (await newModel()).id });
    const { message } = await refused(admin, mergePath(await sealedChild(), came), {
      drop: [came.id],
    });
    expect(message).toMatch(/另一家医院检查的，必须保留/);
  });

  test('keeps a sealant revisit only with its own first visit', async () => {
    const [one, other] = [await sealedChild(), await sealedChild()];
    const revisits = [await revisitOf(one), await revisitOf(other)];
    const path = mergePath(one, other);
    expect((await refused(admin, path, { drop: [one.id] })).data.question.rounds).toHaveLength(2);
    expect((await refused(admin, path, { drop: [one.id, revisits[1].id] })).code).toBe(400);
    await merge(one, other, [one, revisits[0]]);
    expect(idsOf(await casesOf(one.childId))).toEqual([other.id, revisits[1].id]);
  });

  test('links a fluoride revisit to the first visit that stays, and un-merge to its own again', async () => {
    const varnished = async () =>
      newCase(await newModel({ modelTypeId: FLUORIDE }), { ...stranger(), ...exam(VARNISHED) });
    const [stays, goes] = [await varnished(), await varnished()];
    const second = await revisitOf(goes);
    const merged = await merge(stays, goes, [goes]);
    expect(await caseNow(second)).toMatchObject({ childId: stays.childId, firstCaseId: stays.id });
    await undo(merged);
    expect(await Promise.all([stays, goes, second].map((row) => caseNow(row)))).toMatchObject([
      { childId: stays.childId, followUp: 2 },
      { childId: goes.childId, followUp: 1 },
      { childId: goes.childId, firstCaseId: goes.id },
    ]);
  });

  test('is undone after later edits and cases, each child keeping what is theirs', async () => {
    const one = await sealedChild();
    const other = await newCase(await newModel({ modelTypeId: FLUORIDE }), {
      ...stranger(),
      ...exam(VARNISHED),
    });
    const merged = await merge(one, other);
    const { idCard, gender, birthDate } = newChild();
    await admin.change(CASES, one.id, { idCard, gender, birthDate });
    await admin.change(CASES, one.id, { name: `${one.name}改` });
    await admin.change(CASES, other.id, { guardianPhone: '12860000009', note: '后来' });
    expect(await caseNow(other)).toMatchObject({ name: `${one.name}改`, idCard });
    const second = await revisitOf({ ...other, childId: one.childId });
    const later = await newCase(await newModel(inYear(2021)), {
      name: `${one.name}改`,
      idCard,
      gender,
      birthDate,
      guardianPhone: one.guardianPhone,
    });
    const tokens = [await linkOf(one), await linkOf(other)];

    await undo(merged);
    const own = {
      name: other.name,
      idCard: null,
      birthDate: other.birthDate,
      guardianPhone: '12860000009',
      childId: other.childId,
    };
    expect(await Promise.all([one, later, other, second].map((row) => caseNow(row)))).toMatchObject(
      [
        { name: `${one.name}改`, idCard, childId: one.childId },
        { childId: one.childId },
        { ...own, note: '后来' },
        { ...own, firstCaseId: other.id },
      ],
    );
    expect([await opened(tokens[0]), await opened(tokens[1])]).toEqual([200, 404]);
    expect((await admin.get(`${CHILDREN}/${other.childId}`)).name).toBe(other.name);
    const formers = await site.query(
      `select id_card from former_identity where child_id = ${other.childId}`,
    );
    expect(formers.map((row) => row.id_card)).not.toContain(idCard);
  });

  test('a link that was made for both children is revoked by un-merge', async () => {
    const [stays, goes] = [await sealedChild(), await sealedChild()];
    const merged = await merge(stays, goes, [goes]);
    const token = await linkOf(stays);
    await undo(merged);
    expect(await opened(token)).toBe(404);
  });

  test('is refused for two ID numbers, and for one child', async () => {
    const [one, other] = [
      await newCase(await newModel()),
      await newCase(await newModel(inYear(2021))),
    ];
    expect((await refused(admin, mergePath(one, other))).message).toContain('身份证号不同');
    expect((await refused(admin, mergePath(one, one))).code).toBe(400);
  });

  test("never removes another hospital's case, or tells of it", async () => {
    const child = newChild();
    const foreign = await newCase(await newModel({}, ningbo), child, ningbo);
    const known = await newCase(await newModel({ modelTypeId: FLUORIDE }), child);
    const own = await sealedChild();
    const { rounds } = await admin.get(mergePath(own, known));
    expect(rounds[0].rivals[1]).toMatchObject({ own: null, revisitId: null });
    expect((await refused(admin, mergePath(own, known), { drop: [foreign.id] })).code).toBe(400);

    const merged = await merge(own, known, [foreign], root);
    expect((await ningbo.rows('/api/msg/notice'))[0].title).toBe('一份重复的个案已被合并');
    expect((await refused(admin, `${MERGES}/${merged.id}/undo`)).message).toContain(
      '不在您的管理范围内',
    );
    await undo(merged, root);
    await merge(own, known, [own]);
    expect(await caseNow(foreign, ningbo)).toMatchObject({ name: child.name, version: 1 });
  });

  test("is refused where a guardian's refusal could not reach the case that stays", async () => {
    const child = newChild();
    const foreign = await newCase(await newModel({}, ningbo), child, ningbo);
    const known = await newCase(await newModel({ modelTypeId: FLUORIDE }), child);
    const refusal = { consent: 'refused', consentDate: '2020-09-25' };
    const own = await newCase(await newModel(), { ...stranger(), ...refusal });
    const { code, message } = await refused(admin, mergePath(known, own), { drop: [own.id] });
    expect([code, message]).toEqual([409, expect.stringContaining('家长不同意')]);
    await merge(known, own, [own], root);
    expect(await caseNow(foreign, ningbo)).toMatchObject(refusal);
  });

  test("never removes a case in a supervision's sample", async () => {
    const [stays, sampled] = [await sealedChild(), await sealedChild()];
    const [{ id: supervisorId }] = await area.rows('/api/sys/doctor', {
      keyword: PHONES.supervisor,
    });
    await area.post('/api/fad/supervision', {
      modelId: sampled.modelId,
      supervisorId,
      samplePercent: 100,
    });
    const { message } = await refused(admin, mergePath(stays, sampled), { drop: [sampled.id] });
    expect(message).toContain('正在接受督导');
  });

  test('says why it cannot be undone', async () => {
    const [stays, goes, third] = [await sealedChild(), await sealedChild(), await sealedChild()];
    const [first, second] = [await merge(stays, goes, [goes]), await merge(stays, third, [third])];
    const why = async ({ id }) => (await refused(admin, `${MERGES}/${id}/undo`)).message;
    expect(await why(first)).toContain('先撤销那一次');
    await undo(second);
    await admin.delete(`${MODELS}/${goes.modelId}`);
    expect(await why(first)).toContain('“模型”已被删除');
  });

  test('leaves nothing behind when the child is forgotten', async () => {
    const photos = [await upload(doctor, png())];
    const [stays, goes] = [await sealedChild(), await sealedChild({ photos })];
    const { id } = await merge(stays, goes, [goes]);
    const system = { db: site.db, behaviours, principal: systemPrincipal('测试') };
    expect(await forgetChildren(system, [stays.childId])).toEqual({
      caseIds: [goes.id],
      fileKeys: [photos[0].key],
    });
    const traces = await site.query(`select from merge where id = ${id}
      union all select from merge_undoing where merge_id = ${id}
      union all select from attachment where key = '${photos[0].key}'
      union all select from audit where resource = 'merge' and changes::text like '%${goes.name}%'`);
    expect(traces).toEqual([]);
  });
});
