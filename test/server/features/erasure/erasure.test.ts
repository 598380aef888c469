import { createHash } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addDays, schoolYearOf, today } from '../../../../src/config/calendar';
import { inTransaction, systemPrincipal } from '../../../../src/engine/server/gateway';
import { recount } from '../../../../src/features/statistics/server/tally';
import {
  areErased,
  forgetOldDigests,
} from '../../../../src/features/visits/server/identity/erased';
import { toSighting } from '../../../../src/features/visits/server/identity/known';
import { linkLateVisits } from '../../../../src/features/visits/server/roundLinks';
import { behaviours } from '../../../../src/server/features';
import { childNumbered, rosterCsv, uploadRoster } from '../../../support/children';
import { PHONES } from '../../../support/client';
import { CHILDREN, erase, idsOf, path, search } from '../../../support/erasure';
import { png, upload } from '../../../support/files';
import { importInto } from '../../../support/imports';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  REVISIT,
  SEALANT,
  SEALED,
  startProgramme,
} from '../../../support/programme';
import { DELIVERIES, MESSAGES } from '../../../support/push';
import { tracesOf } from '../../../support/traces';

const { site, root, area, admin, doctor, ningbo, newModel, newCase, newChild, exam } =
  await startProgramme();
const supervisor = await site.signIn(PHONES.supervisor);
const shop = await site.signIn(PHONES.businessAdmin, { host: 'business.localhost' });
const parent = await site.anonymous();
const supervisorId = (await supervisor.get('/user')).id;

const [BOOKINGS, SUPERVISIONS, WARNINGS] = ['biz/appoint', 'fad/supervision', 'fad/warning'].map(
  (name) => `/api/${name}`,
);
const ERASED = '已删除身份信息';
const INTACT = { code: '6', retention: 'intact' };
const VARNISHED = {
  teeth: Object.fromEntries(
    [5, 6, 7, 8].flatMap((side) => [1, 2, 3, 4, 5].map((at) => [side * 10 + at, { code: 'B' }])),
  ),
  fluorideApplied: true,
  fluorideMethod: 1,
};

const hashOf = (content) => createHash('sha256').update(content).digest('hex');
const tryErase = (client, row, body) => client.call('POST', path(row), { body });

async function caseIn(model, { name }, client = admin) {
  return (await client.rows(CASES, { modelId: model.id, keyword: name }))[0];
}

let days = 2;

async function book(client, { name, guardianPhone }, values) {
  const [campus] = await client.rows('/api/sys/hospital/campus', { order: '+id' });
  const slot = { campusId: campus.id, date: addDays(today(), ++days), halfDay: 2 };
  return client.post(BOOKINGS, { name, guardianPhone, ...slot, ...values });
}

const openModel = (client, values = {}) =>
  client.post(MODELS, {
    modelTypeId: SEALANT,
    year: 2022,
    appointment: true,
    startDate: today(),
    endDate: addDays(today(), 5),
    ...values,
  });

async function figures() {
  await root.post(`${WARNINGS}/evaluate`);
  const statistics = [];
  for (const modelTypeId of [SEALANT, FLUORIDE]) {
    statistics.push(await root.get('/api/fad/statistics/quota', { modelTypeId, year: 2020 }));
    for (const yearType of [1, 2]) {
      statistics.push(
        await root.get('/api/fad/statistics', { modelTypeId, yearType, by: 'doctor' }),
      );
    }
  }
  return {
    statistics,
    tally: await site.query(
      'select * from tally order by model_id, grain, doctor_id, day, pending',
    ),
    warnings: await site.query('select id, status, figure, sample from warning order by id'),
    kappas: await site.query('select id, kappa, sample_size from supervision order by id'),
    links: await site.query(
      'select id, first_case_id, follow_up, verify from diagnose order by id',
    ),
  };
}

describe('a child who has been through everything', () => {
  const child = childNumbered(7777, { name: '欧阳澹澐', guardianPhone: '12877770001' }, 2011);
  const [passport, oldPhone] = ['E77770001', '12877770009'];
  const misspelt = '欧阳淡澐';
  const nickname = '欧阳小澐';
  const pictures = [png(), png(), png(), png()];
  const words = [
    child.name,
    misspelt,
    nickname,
    passport,
    oldPhone,
    child.idCard,
    hashOf(child.idCard),
    child.guardianPhone,
    child.birthDate,
    '鹡鸰',
    ...pictures.map(hashOf),
  ];
  const classmate = newChild({ name: `${child.name}儿` });
  const story = {};

  async function enrol() {
    const [former, sealing] = [await newModel(), await newModel()];
    const roster = (model, children, name) =>
      uploadRoster(admin, rosterCsv(children), { modelId: model.id }, name);
    const mistaken = await roster(former, [child]);
    await admin.post(`${MODELS}/${former.id}/imports/${mistaken.data.importId}/undo`);
    await roster(former, [{ ...child, guardianPhone: oldPhone }]);
    await admin.change(CASES, (await caseIn(former, child)).id, {
      name: misspelt,
      note: '鹡鸰',
      documentType: 'passport',
      documentNumber: passport,
    });
    await admin.change(CASES, (await caseIn(former, { name: misspelt })).id, { name: child.name });
    const { id } = await caseIn(former, child);
    await root.post(`${CASES}/${id}/transfer`, { toModelId: (await newModel({}, ningbo)).id });
    await root.post(`${CASES}/${id}/transfer`, { toModelId: former.id });
    await roster(sealing, [child], `${child.name}转入.csv`);
    return sealing;
  }

  async function seal(model) {
    const [replaced, photo] = [
      await upload(doctor, pictures[0], '鹡鸰.png'),
      await upload(doctor, pictures[1], `${child.name}.png`),
    ];
    await upload(admin, pictures[1], `${child.name}副本.png`);
    const { id } = await caseIn(model, child);
    const { questions } = (await doctor.get(`${MODELS}/${model.id}/sheet`)).form;
    const answers = { [questions.find(({ kind }) => kind === 'text').id]: '家住鹡鸰巷' };
    const teeth = molars(SEALED, { 46: { code: '1' } });
    await doctor.change(CASES, id, exam({ teeth, answers, photos: [replaced] }));
    const { version } = await doctor.get(`${CASES}/${id}`);
    story.save = { version, photos: [photo], note: '鹡鸰', requestId: 'last-save' };
    const row = await doctor.put(`${CASES}/${id}`, story.save);
    const note = `${classmate.name}是${child.name}的表妹`;
    story.classmate = await newCase(model, { ...classmate, ...exam({ teeth, note }) });
    return row;
  }

  /** A double under another name, whose case the merge sets aside with its photo. */
  async function mergeDouble(row) {
    const photos = [await upload(doctor, pictures[3])];
    const double = await newCase(
      await newModel(),
      exam({ name: nickname, idCard: null, teeth: molars(SEALED), photos }),
    );
    await admin.post(`${CHILDREN}/${row.childId}/merge/${double.childId}`, { drop: [double.id] });
  }

  async function supervise(model, row) {
    const drawn = { modelId: model.id, supervisorId, samplePercent: 100 };
    const { id } = await area.post(SUPERVISIONS, drawn);
    for (const each of [row, story.classmate]) {
      const teeth = molars(INTACT, { 46: { code: each === row ? '0' : '1' } });
      await supervisor.put(`${SUPERVISIONS}/${id}/children/${each.id}`, {
        teeth,
        requestId: `${each.id}`,
      });
    }
    await supervisor.post(`${SUPERVISIONS}/${id}/submit`);
    await supervisor.post(`${SUPERVISIONS}/${id}/order`, { text: `请复查${child.name}的46` });
    return id;
  }

  async function varnish() {
    const model = await newModel({ modelTypeId: FLUORIDE });
    const photos = [await upload(doctor, pictures[2])];
    const first = await newCase(model, { ...child, ...exam({ ...VARNISHED, photos }) });
    const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
    const { id } = await caseIn(revisit, child);
    const second = await doctor.change(CASES, id, exam(VARNISHED, '2021-04-02'));
    return [first, second];
  }

  async function attend() {
    const model = await openModel(admin);
    const booking = await book(admin, child, { date: today(), modelId: model.id, note: '鹡鸰' });
    const { gender, birthDate, idCard } = child;
    const arrived = await admin.post(`${BOOKINGS}/${booking.id}/arrive`, {
      gender,
      birthDate,
      idCard,
    });
    await book(admin, child);
    await admin.delete(`${BOOKINGS}/${(await book(admin, child)).id}`);
    return { id: arrived.caseId };
  }

  async function tellOf(model, row) {
    const toGuardians = {
      audience: 'model',
      modelId: model.id,
      title: '通知',
      body: '{儿童}家长好',
    };
    story.sent = await root.post(MESSAGES, toGuardians);
    await site.runJob('callWebhook');
    const sendAt = new Date(Date.now() + 86_400_000).toISOString();
    story.scheduled = await root.post(MESSAGES, { ...toGuardians, sendAt });
    const body = `请致电${child.name}家长 ${child.guardianPhone}`;
    await root.post(MESSAGES, {
      audience: 'hospital',
      hospitalId: row.hospitalId,
      title: '回访',
      body,
    });
    await root.post(`${WARNINGS}/evaluate`);
    const [warning] = await root.rows(WARNINGS, { modelId: model.id, kind: 'highRisk' });
    await root.post(`${WARNINGS}/${warning.id}/handle`, { note: `已通知${child.name}家长` });
    story.token = await doctor.post(`${CASES}/${row.id}/link`);
    await parent.call('POST', '/api/parent/reports', {
      body: { idCard: child.idCard, name: '错' },
    });
  }

  test('leaves no trace in any column or in storage, and every figure as it was', async () => {
    const [{ id: categoryId }] = await root.rows('/api/fad/category');
    const asked = await root.post('/api/fad/template', {
      question: '其他',
      categoryId,
      kind: 'text',
    });
    await root.change('/api/fad/model/type', SEALANT, { questionIds: [asked.id] });
    const model = await enrol();
    const row = await seal(model);
    await mergeDouble(row);
    const supervisionId = await supervise(model, row);
    const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
    const recheck = (await admin.rows(CASES, { modelId: revisit.id, idCard: child.idCard }))[0];
    const teeth = molars(INTACT, { 46: { code: '1' } });
    const rechecked = await doctor.change(CASES, recheck.id, exam({ teeth }, '2021-04-02'));
    await admin.post(`${CASES}/review`, { cases: [rechecked], verify: 2, reason: '鹡鸰' });
    const visits = [row, recheck, ...(await varnish()), await attend()];
    await tellOf(model, row);
    Object.assign(story, { model, row });

    expect(await tracesOf(site, words)).toEqual([
      'appoint.guardian_phone',
      'appoint.name',
      'appoint.note',
      'attempt.subject',
      'audit.changes',
      'child.birth_date',
      'child.name',
      'delivery.body',
      'delivery.name',
      'delivery.particulars',
      'delivery.phone',
      'diagnose.answers',
      'diagnose.birth_date',
      'diagnose.document_number',
      'diagnose.guardian_phone',
      'diagnose.id_card',
      'diagnose.name',
      'diagnose.note',
      'diagnose.photos',
      'diagnose.reject_reason',
      'former_identity.birth_date',
      'former_identity.document_number',
      'former_identity.guardian_phone',
      'former_identity.id_card',
      'former_identity.name',
      'merge.merged_name',
      'merge.name',
      'merge_undoing.undoing',
      'message.body',
      'notice.body',
      'referral.guardian_phone',
      'referral.name',
      'roster_import.file_name',
      'roster_import.moves',
      'storage',
      'supervision.trail',
      'supervision_sample.child',
      'transfer.name',
      'upload.hash',
      'upload.name',
      'warning.note',
    ]);
    const before = await figures();
    const result = await area.get(`${SUPERVISIONS}/${supervisionId}/result`);
    const plan = await admin.get(path(recheck));
    expect(idsOf(plan.cases)).toEqual(idsOf(visits));
    expect(plan).toMatchObject({ bookings: 2, coupons: 0, lookalikes: [] });
    expect(plan.cases.map(({ photos }) => photos)).toEqual([1, 0, 1, 0, 0]);

    expect(await erase(root, recheck)).toEqual({ cases: 5, sharedPhotos: 0, photosPending: false });

    // The classmate's name begins with the child's, and stays whole.
    expect(await admin.get(`${CASES}/${story.classmate.id}`)).toMatchObject({
      name: classmate.name,
      note: `${classmate.name}是***的表妹`,
    });
    const patterns = words.map((word) => (word === child.name ? `${word}(?!儿)` : word));
    expect(await tracesOf(site, patterns)).toEqual([]);
    expect(await figures()).toEqual(before);
    const system = { db: site.db, behaviours, principal: systemPrincipal('测试') };
    await inTransaction(system, async (context) => {
      const cases = await context.db.execute('select id from diagnose');
      await linkLateVisits(
        context,
        cases.rows.map(({ id }) => id),
      );
      await recount(context.db);
    });
    expect(await figures()).toEqual(before);
    const after = await area.get(`${SUPERVISIONS}/${supervisionId}/result`);
    expect({ ...after, children: 2 }).toEqual({ ...result, children: result.children.length });
  });

  test('is logged with the request and without the child', async () => {
    const entries = await root.rows('/api/sys/log/operation', {
      action: 'erase',
      resource: 'diagnose',
    });
    expect(entries.map(({ name }) => name)).toEqual(Array(5).fill(ERASED));
    const { list } = await admin.get(`${CASES}/${story.row.id}/changes`);
    expect(list[0].story.changes).toContainEqual({ label: ['姓名', 'Name'] });
    expect(JSON.stringify(list[0])).toContain('申请-1');
    expect(JSON.stringify(list)).toContain('16 牙');
  });

  test('is gone from parents’ pages and messages', async () => {
    const proof = { idCard: child.idCard, name: child.name, phoneDigits: '0001' };
    expect((await parent.call('POST', '/api/parent/reports', { body: proof })).code).toBe(404);
    expect((await parent.call('GET', `/api/parent/report/${story.token}`)).code).toBe(404);
    expect((await doctor.call('POST', `${CASES}/${story.row.id}/link`, { body: {} })).code).toBe(
      409,
    );
    const notices = await doctor.post(`${MODELS}/${story.model.id}/notices`);
    expect(notices.map(({ caseId }) => caseId)).toEqual([story.classmate.id]);
    const outcomes = async ({ id }) =>
      (await root.rows(DELIVERIES, { messageId: id })).map(({ name, outcome }) => [name, outcome]);
    expect(await outcomes(story.scheduled)).toEqual([
      [ERASED, 'noCase'],
      [classmate.name, 'waiting'],
    ]);
    await root.post(`${MESSAGES}/${story.sent.id}/resend`);
    expect((await outcomes(story.sent))[0]).toEqual([ERASED, 'noCase']);
    const next = { audience: 'model', modelId: story.model.id, title: '再', body: '见' };
    expect(await outcomes(await root.post(MESSAGES, next))).toEqual([[classmate.name, 'waiting']]);
  });

  test('cannot come back by an edit, a queued save, a repeated request or an import', async () => {
    const url = `${CASES}/${story.row.id}`;
    const { version } = await doctor.get(url);
    const before = await site.contents();
    for (const body of [
      story.save,
      { ...child, version: story.row.version },
      { ...child, version, erasedAt: null },
    ]) {
      const answer = await doctor.call('PUT', url, { body });
      expect(answer.code).toBe(409);
      expect(JSON.stringify(answer)).not.toContain(child.name);
    }
    const rows = [
      ['模型名称', '姓名', '备注'],
      [story.model.name, ERASED, '改'],
    ];
    const { faults } = await importInto(admin, CASES, rows);
    expect(faults.join()).toContain('身份信息已删除');
    const order = { caseIds: [story.row.id], request: '2' };
    expect((await tryErase(admin, story.row, order)).message).toContain('已经删除');
    expect((await site.contents()).diagnose).toEqual(before.diagnose);
  });
});

test('undoing an import does not put back what an erased child’s earlier roster said', async () => {
  const [former, model, child] = [await newModel(), await newModel(), newChild()];
  const row = await newCase(former, child);
  const { data } = await uploadRoster(admin, rosterCsv([child]), { modelId: model.id });
  await erase(admin, row);
  const undone = await admin.post(`${MODELS}/${model.id}/imports/${data.importId}/undo`);
  expect(undone).toEqual({ removed: 0, movedBack: 0, kept: 1 });
  expect(await tracesOf(site, [child.name, child.idCard, child.guardianPhone])).toEqual([]);
});

test('erased classmates stay apart, still count, and are neither revisited nor drawn', async () => {
  const model = await newModel({ modelTypeId: FLUORIDE });
  const rows = [];
  for (const values of [{}, {}, { idCard: null }, {}]) {
    rows.push(await newCase(model, exam({ ...VARNISHED, ...values })));
  }
  await Promise.all(rows.slice(0, 3).map((row) => erase(admin, row)));
  const { cases } = await doctor.get(`${MODELS}/${model.id}/sheet`);
  expect(cases.map(({ name }) => name)).toEqual([rows[3].name, ERASED, ERASED, ERASED]);
  expect((await area.get(`${MODELS}/${model.id}/sampling`)).children).toBe(1);
  const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
  expect(await admin.rows(CASES, { modelId: revisit.id })).toMatchObject([{ name: rows[3].name }]);
  expect(await admin.get(`${MODELS}/progress`, { ids: model.id })).toMatchObject([
    { enrolled: 4, fluorideChildren: 4 },
  ]);
  expect(await doctor.get(`${CASES}/${rows[0].id}/history`)).toHaveLength(1);
});

test('a revisit or a message made at the same moment keeps no copy of the child', async () => {
  const [child, model] = [newChild(), await newModel()];
  const row = await newCase(model, { ...child, ...exam({ teeth: molars(SEALED) }) });
  await newCase(model, exam({ teeth: molars(SEALED) }));
  const [{ code }] = await Promise.all([
    tryErase(admin, row, { caseIds: [row.id], request: '1' }),
    admin.post(`${MODELS}/${model.id}/revisit`, REVISIT),
    root.post(MESSAGES, { audience: 'model', modelId: model.id, title: '通知', body: '{儿童}' }),
  ]);
  // If the revisit came first, the admin must see its case before it is erased.
  await (code === 409 && erase(admin, row));
  expect(await tracesOf(site, [child.name, child.idCard, child.guardianPhone])).toEqual([]);
});

test('a supervisor can still submit a sample from which a child was erased', async () => {
  const model = await newModel();
  const [gone, present] = [
    await newCase(model, exam({ teeth: molars(SEALED) })),
    await newCase(model, exam({ teeth: molars(SEALED) })),
  ];
  const { id } = await area.post(SUPERVISIONS, {
    modelId: model.id,
    supervisorId,
    samplePercent: 100,
  });
  await erase(admin, gone);
  await supervisor.put(`${SUPERVISIONS}/${id}/children/${present.id}`, { teeth: molars(INTACT) });
  expect(await supervisor.post(`${SUPERVISIONS}/${id}/submit`)).toMatchObject({ comparedTeeth: 4 });
});

test('a supervisor’s repeated save does not tell of the erased child again', async () => {
  const model = await newModel();
  const row = await newCase(model, exam({ teeth: molars(SEALED) }));
  const drawn = { modelId: model.id, supervisorId, samplePercent: 100 };
  const { id } = await area.post(SUPERVISIONS, drawn);
  const body = { teeth: molars(INTACT), requestId: 'charted' };
  const save = () => supervisor.call('PUT', `${SUPERVISIONS}/${id}/children/${row.id}`, { body });
  expect((await save()).data.name).toBe(row.name);
  await erase(area, row);
  expect(await save()).toMatchObject({ code: 409, data: null });
});

test('a form that was open cannot put the name back into a schoolmate’s note', async () => {
  const model = await newModel();
  const row = await newCase(model, { name: '司空澹澐' });
  const { id, version, note } = await newCase(model, { note: '与司空澹澐同桌' });
  const namesake = await newCase(model, { name: '司空澹澐儿', note: '司空澹澐儿怕疼' });
  await erase(admin, row);
  expect((await doctor.call('PUT', `${CASES}/${id}`, { body: { version, note } })).code).toBe(409);
  expect((await doctor.get(`${CASES}/${id}`)).note).toBe('与***同桌');
  expect((await doctor.get(`${CASES}/${namesake.id}`)).version).toBe(namesake.version);
});

describe('scope', () => {
  test('what lies beyond it is neither told of nor changed, and a wider admin can finish', async () => {
    const child = newChild();
    const first = await newCase(await newModel({ modelTypeId: FLUORIDE }), {
      ...child,
      ...exam(VARNISHED),
    });
    const toGuardians = {
      audience: 'model',
      modelId: first.modelId,
      title: '通知',
      body: '{儿童}',
    };
    await root.post(MESSAGES, toGuardians);
    const alone = await admin.get(path(first));
    const theirs = await newModel({ modelTypeId: FLUORIDE }, ningbo);
    await newCase(theirs, {}, ningbo);
    const revisit = await ningbo.post(`${MODELS}/${theirs.id}/revisit`, REVISIT);
    const consent = { consent: 'given', consentDate: '2021-04-01' };
    const second = await newCase(revisit, { ...child, ...consent }, ningbo);
    const paid = await newCase(await openModel(shop), child, shop);
    await book(ningbo, child);
    expect(second.firstCaseId).toBe(first.id);
    expect(await admin.get(path(first), { also: `${second.id},${paid.id}` })).toEqual(alone);

    const both = { caseIds: [first.id, second.id], request: '1' };
    const unknown = { caseIds: [first.id, 999_999], request: '1' };
    expect(await tryErase(admin, first, both)).toEqual(await tryErase(admin, first, unknown));
    expect((await tryErase(admin, second, both)).code).toBe(404);
    expect((await root.call('GET', path(paid))).code).toBe(404);
    expect((await doctor.call('GET', path(first))).code).toBe(403);
    expect((await tryErase(doctor, first, { ...both, caseIds: [first.id] })).code).toBe(403);

    const beyond = () =>
      site.query(`select t::text from diagnose t where id in (${second.id}, ${paid.id})
        union all select t::text from appoint t where name = '${child.name}' order by 1`);
    const before = await beyond();
    await erase(admin, first);
    expect(await beyond()).toEqual(before);
    expect(await ningbo.get(`${CASES}/${second.id}/history`)).toEqual([]);
    const erased = await admin.get(`${CASES}/${first.id}`);
    const seen = [
      erased,
      await admin.get(`${CASES}/${first.id}/changes`),
      await admin.get(`${CHILDREN}/${erased.childId}`),
      await admin.rows(CHILDREN, { keyword: child.name }),
      await search(admin, { name: child.name, idCard: child.idCard }),
    ];
    expect(JSON.stringify(seen)).not.toContain(child.name);
    expect((await admin.call('GET', `${CHILDREN}/${first.childId}`)).code).toBe(404);
    expect((await ningbo.get(`${CHILDREN}/${first.childId}`)).name).toBe(child.name);

    expect(await erase(root, second)).toMatchObject({ cases: 1 });
    expect((await shop.get(`${CASES}/${paid.id}`)).name).toBe(child.name);
    const coupon = {
      name: '券',
      amountOff: '5',
      quantity: 2,
      startDate: today(),
      endDate: today(),
    };
    const { id } = await shop.post('/api/biz/coupon', coupon);
    const { code } = await shop.post(`/api/biz/coupon/${id}/issue`, { phone: child.guardianPhone });
    const shopRoot = await site.signIn(PHONES.superAdmin, { host: 'business.localhost' });
    expect((await shopRoot.get(path(paid))).coupons).toBe(1);
    await erase(shopRoot, paid);
    expect(await tracesOf(site, [child.name, child.idCard, child.guardianPhone])).toEqual([]);
    await shop.post('/api/biz/coupon/issued/redeem', { code, spend: '10' });
  });

  test('another hospital’s merge stays, and can be undone without the erased case', async () => {
    const child = newChild();
    const row = await newCase(await newModel(), child);
    await newCase(await newModel({ modelTypeId: FLUORIDE }, ningbo), child, ningbo);
    const double = await book(ningbo, newChild());
    const { id } = await ningbo.post(`${CHILDREN}/${row.childId}/merge/${double.childId}`);
    await erase(admin, row);
    const erased = await admin.get(`${CASES}/${row.id}`);
    await ningbo.post(`/api/fad/merge/${id}/undo`);
    expect((await ningbo.get(`${CHILDREN}/${double.childId}`)).name).toBe(double.name);
    expect(await admin.get(`${CASES}/${row.id}`)).toEqual(erased);
  });

  test('a withdrawal of consent passes over a revisit that is erased, whose link names nobody', async () => {
    const [child, model] = [newChild(), await newModel({ modelTypeId: FLUORIDE })];
    const first = await newCase(model, { ...child, ...exam(VARNISHED) });
    const theirs = await newModel({ modelTypeId: FLUORIDE }, ningbo);
    await newCase(theirs, {}, ningbo);
    const revisit = await ningbo.post(`${MODELS}/${theirs.id}/revisit`, REVISIT);
    const consent = { consent: 'given', consentDate: '2021-04-01' };
    const second = await newCase(revisit, { ...child, ...consent }, ningbo);
    await erase(ningbo, second);
    const seen = [
      await ningbo.get(`${CASES}/${second.id}`),
      await ningbo.get(`${CASES}/${second.id}/changes`),
    ];
    expect(JSON.stringify(seen)).not.toContain(child.name);
    expect((await doctor.change(CASES, first.id, { consent: 'withdrawn' })).consent).toBe(
      'withdrawn',
    );
  });
});

test('a duplicate with another birth date is erased only if the admin says it is the child', async () => {
  const child = newChild({ idCard: null });
  const row = await newCase(await newModel(), child);
  const walkIn = (model, birthDate) =>
    admin.post(`${MODELS}/${model.id}/enrol`, { ...child, birthDate, match: 'new' });
  const model = await newModel({ modelTypeId: FLUORIDE });
  const same = await walkIn(model, '2012-11-11');
  await admin.post(`${MODELS}/${model.id}/revisit`, REVISIT);
  const namesake = await walkIn(await newModel(), '2012-12-12');
  const plan = await admin.get(path(row));
  expect(idsOf(plan.cases)).toEqual([row.id]);
  expect(idsOf(plan.lookalikes)).toEqual([same.id, same.id + 1, namesake.id]);
  expect(await erase(admin, row, { also: same.id })).toMatchObject({ cases: 3 });
  expect((await admin.get(`${CASES}/${namesake.id}`)).name).toBe(child.name);
});

test('a child of another name with the same ID number is not taken along', async () => {
  const child = newChild({ name: '令狐沅芷' });
  const row = await newCase(await newModel(), child);
  const other = await newCase(await newModel({ modelTypeId: FLUORIDE }), {
    ...child,
    name: '夏侯澧兰',
  });
  expect(await erase(admin, row)).toMatchObject({ cases: 1 });
  expect(await admin.get(`${CASES}/${other.id}`)).toMatchObject({
    name: '夏侯澧兰',
    version: other.version,
  });
});

test('a child with only bookings is erased, and a booking elsewhere is offered to a wider admin', async () => {
  const child = newChild({ name: '轩辕沐沐' });
  const { id, childId } = await book(admin, { ...child, name: '轩辕木沐' }, { note: '鹪鹩' });
  await admin.change(BOOKINGS, id, { name: child.name });
  await admin.delete(`${BOOKINGS}/${(await book(admin, child)).id}`);
  const elsewhere = await book(ningbo, child);
  const sibling = await book(admin, { ...child, name: '轩辕大川' });
  const target = { child: childId };
  expect(await admin.get(path(target))).toMatchObject({
    cases: [],
    bookings: 1,
    lookalikeChildren: [],
  });
  const stray = { request: '1', alsoChildren: [sibling.childId] };
  expect((await tryErase(root, target, stray)).code).toBe(409);
  await erase(root, target, { alsoChildren: elsewhere.childId });
  expect(await tracesOf(site, [child.name, '轩辕木沐', '鹪鹩'])).toEqual([]);
  expect((await admin.get(`${BOOKINGS}/${sibling.id}`)).name).toBe(sibling.name);
  expect(
    await site.query(
      `select name, erased_at is not null as marked from child where id = ${childId}`,
    ),
  ).toEqual([{ name: ERASED, marked: true }]);
});

describe('a child who comes in again', () => {
  const asks = { question: { kind: 'erased' } };
  const walkIn = (model, body, client = doctor) =>
    client.call('POST', `${MODELS}/${model.id}/enrol`, { body });
  const digests = () => site.query('select * from erased_digest order by digest');

  test.each([
    ['with a number', {}],
    ['with a phone', { idCard: null }],
    ['with neither', { idCard: null, guardianPhone: null }],
  ])('%s is reported, and enrolled only by choice', async (_, values) => {
    const [model, child] = [await newModel(), newChild(values)];
    const row = await newCase(model, child);
    const untouched = await digests();
    await admin.get(path(row));
    expect(await digests()).toEqual(untouched);
    await erase(admin, row);

    const roster = async (fields) =>
      (await uploadRoster(admin, rosterCsv([child]), { modelId: model.id, ...fields })).data;
    const { children, problems } = await roster();
    expect([children, problems]).toMatchObject([[], [asks]]);
    expect(await walkIn(model, child)).toMatchObject({ code: 409, data: asks });
    expect(await walkIn(model, { ...child, match: 'new' })).toMatchObject({
      code: 409,
      data: asks,
    });
    const posted = await doctor.call('POST', CASES, { body: { modelId: model.id, ...child } });
    expect(posted).toMatchObject({ code: 409, data: asks });
    expect(await tracesOf(site, [child.name])).toEqual([]);

    const [{ sheet, row: line }] = problems;
    const again = await roster({ matches: [{ sheet, row: line, match: 'again' }] });
    expect(again.children).toMatchObject([{ outcome: 'added' }]);
    expect((await walkIn(await newModel({ modelTypeId: FLUORIDE }), child)).code).toBe(200);
  });

  test('is reported even if another hospital still knows them, which is not asked', async () => {
    const [model, child] = [await newModel(), newChild()];
    const row = await newCase(model, child);
    await newCase(await newModel({ modelTypeId: FLUORIDE }, ningbo), child, ningbo);
    await erase(admin, row);
    expect(await walkIn(model, child)).toMatchObject({ code: 409, data: asks });
    const earlier = await newModel(
      { modelTypeId: FLUORIDE, year: 2019, startDate: '2019-10-01', endDate: '2019-10-09' },
      ningbo,
    );
    expect((await walkIn(earlier, child, ningbo)).code).toBe(200);
    expect((await walkIn(model, { ...child, match: 'again' })).code).toBe(200);
  });

  test('is not taken for a sibling, a namesake, or a guess from another hospital', async () => {
    const [model, child] = [await newModel(), newChild({ name: '慕容沚' })];
    await erase(admin, await newCase(model, child));
    const serial = Number(child.guardianPhone) - 12_870_000_000;
    const { name } = child;
    for (const other of [
      { ...child, name: '慕容汀', idCard: null },
      newChild({ name, idCard: null }),
      childNumbered(serial + 360, { name, className: '2' }),
    ]) {
      expect(await walkIn(await newModel(), other)).toMatchObject({ code: 200 });
    }
    const guess = { ...child, idCard: null, birthDate: '2012-12-30' };
    expect((await walkIn(await newModel({}, ningbo), guess, ningbo)).code).toBe(200);
  });

  test('is forgotten when the next school year ends', async () => {
    const row = await newCase(await newModel());
    const [sighting] = await site.query(
      `select name, id_card as "idCard" from diagnose where id = ${row.id}`,
    );
    await erase(admin, row);
    const asked = [toSighting({ ...sighting, hospitalId: row.hospitalId })];
    const end = schoolYearOf(today()) + 2;
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    for (const [day, isKept] of [
      ['08-31', true],
      ['09-01', false],
    ]) {
      vi.setSystemTime(`${end}-${day}T12:00+08:00`);
      expect(await areErased(site.db, 'government', asked)).toEqual([isKept]);
      await forgetOldDigests(site.db);
      expect((await digests()).length > 0).toBe(isKept);
    }
  });
});

test('a bad or outdated order erases nothing, and a repeated one is answered alike', async () => {
  const child = newChild();
  const row = await newCase(await newModel(), child);
  const later = await newCase(await newModel({ modelTypeId: FLUORIDE }), child);
  const order = { caseIds: [row.id, later.id], request: 'A-1' };
  const before = await site.contents();
  for (const [change, code, cause] of [
    [{ caseIds: [row.id] }, 409, '与所列的不符'],
    [{ caseIds: 'all' }, 400, '个案'],
    [{ request: ' ' }, 400, '申请编号'],
    [{ request: '长'.repeat(51) }, 400, '50'],
    [{ request: `${child.name}家长` }, 400, '不能含有'],
    [{ request: child.idCard }, 400, '不能含有'],
    [{ force: true }, 400, 'force'],
  ]) {
    const answer = await tryErase(admin, row, { ...order, ...change });
    expect(answer).toMatchObject({ code, message: expect.stringContaining(cause) });
  }
  expect((await admin.call('GET', path(row), { query: { also: '1;2' } })).code).toBe(400);
  expect(await site.contents()).toEqual(before);
  const twice = [1, 2].map(() => admin.post(path(row), { ...order, requestId: 'erase-once' }));
  expect(await Promise.all(twice)).toMatchObject([{ cases: 2 }, { cases: 2 }]);
});

describe('photos', () => {
  async function pictured(content) {
    const photos = [await upload(doctor, content)];
    return newCase(await newModel(), exam({ teeth: molars(SEALED), photos }));
  }

  test('one that another case holds stays until that child is erased too', async () => {
    const picture = png();
    const [one, other] = [await pictured(picture), await pictured(picture)];
    expect((await erase(admin, one)).sharedPhotos).toBe(1);
    expect((await fetch(site.url + other.photos[0].url)).status).toBe(200);
    expect((await erase(admin, other)).sharedPhotos).toBe(0);
    expect(await tracesOf(site, [hashOf(picture)])).toEqual([]);
  });

  test('one that a case beyond the scope holds stays, and is not told of', async () => {
    const picture = png();
    const values = { ...exam({ teeth: molars(SEALED) }), photos: [await upload(ningbo, picture)] };
    const [{ id }] = await ningbo.rows('/api/sys/doctor');
    const staff = { examinerId: id, operatorId: id };
    const theirs = await newCase(await newModel({}, ningbo), { ...values, ...staff }, ningbo);
    expect((await erase(admin, await pictured(picture))).sharedPhotos).toBe(0);
    expect((await fetch(site.url + theirs.photos[0].url)).status).toBe(200);
  });

  test('one that storage fails to delete is owned up to, and goes with the next sweep', async () => {
    const picture = png();
    const hash = hashOf(picture);
    const row = await pictured(picture);
    // A folder in the file's place cannot be removed as a file.
    const place = join(site.data, 'files', hash.slice(0, 2), hash);
    await rm(place);
    await mkdir(place);
    expect(await erase(admin, row)).toMatchObject({ cases: 1, photosPending: true });
    expect(await tracesOf(site, [hash])).toEqual(['storage', 'upload.hash']);
    await rm(place, { recursive: true });
    await site.runJob('sweep');
    expect(await tracesOf(site, [hash])).toEqual([]);
  });
});
