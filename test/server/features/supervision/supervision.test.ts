import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PASSWORD, PHONES } from '../../../support/client';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const API = '/api/fad/supervision';
const DOCTORS = '/api/sys/doctor';
const [SOUND, DECAYED] = [{ code: '0' }, { code: '1' }];
const [INTACT, PARTLY] = ['intact', 'partlyLost'].map((retention) => ({ code: '6', retention }));

const { site, root, area, admin, doctor, ningbo, doctorId, newChild, newModel, newCase, exam } =
  await startProgramme();
const supervisor = await site.signIn(PHONES.supervisor);
const supervisorId = (await supervisor.get('/user')).id;
const { departmentId, hospitalId } = await admin.get(`${DOCTORS}/${doctorId}`);

let serial = 0;

/** By default a supervisor who works at the hospital that is supervised. */
function newDoctor(values = {}, client = area) {
  const phone = String(12_892_000_000 + ++serial);
  const account = { name: `督导${serial}`, phone, level: 3, departmentId, supervise: true };
  return client.post(DOCTORS, { ...account, ...values });
}

const insider = await newDoctor();
const colleague = await (async ({ phone, oneTimePassword }) => {
  const client = await site.signIn(phone, { password: oneTimePassword });
  await client.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  return site.signIn(phone);
})(insider);

/** A model with a case for each chart, or for each set of values that has one. */
async function modelWith(exams, values = {}, client = admin) {
  const model = await newModel(values, client);
  const cases = [];
  for (const one of exams) {
    cases.push(await newCase(model, exam(one.teeth ? one : { teeth: one }), client));
  }
  return { model, cases };
}

const sealedChildren = (count) => Array.from({ length: count }, () => molars(SEALED));
const draw = (model, values = {}, client = area) =>
  client.post(API, { modelId: model.id, supervisorId, samplePercent: 100, ...values });
const childPath = (row, { id }) => `${API}/${row.id}/children/${id}`;

async function outcome(client, method, path, body) {
  const { code, message } = await client.call(method, path, { body });
  return `${code} ${message}`;
}

/** Records a chart for each case, or an absence for a text, and submits. */
async function submit(row, cases, charts, client = supervisor) {
  for (const [index, teeth] of charts.entries()) {
    const body = typeof teeth === 'string' ? { absence: teeth } : { teeth };
    await client.put(childPath(row, cases[index]), body);
  }
  const submitted = await client.post(`${API}/${row.id}/submit`);
  return { ...submitted, ...(await client.get(`${API}/${row.id}/result`)) };
}

test('the published example of 560 teeth gives a kappa of 0.859', async () => {
  // A child is drawn for having been treated, so each of the 140 has a sealed tooth 16.
  const repeated = (count, pair) => Array.from({ length: count }, () => pair);
  const others = [
    ...repeated(26, [DECAYED, DECAYED]),
    ...repeated(4, [DECAYED, SOUND]),
    ...repeated(4, [SOUND, DECAYED]),
    ...repeated(526 - 140, [SOUND, SOUND]),
  ];
  const chartsOf = (side, first) =>
    Array.from({ length: 140 }, (_, child) => {
      const [b, c, d] = others.slice(child * 3).map((pair) => pair[side]);
      return { 16: first, 26: b, 36: c, 46: d };
    });
  const { model, cases } = await modelWith(chartsOf(0, SEALED));
  const result = await submit(await draw(model), cases, chartsOf(1, INTACT));
  expect(result).toMatchObject({ kappa: 0.859, verdict: 'good', comparedTeeth: 560 });
  expect(result.agreement).toEqual({ neither: 526, both: 26, firstOnly: 4, secondOnly: 4 });
  expect(result.children.flatMap(({ differences }) => differences)).toHaveLength(8);
});

describe('drawing a sample', () => {
  test('takes a tenth of the treated children, rounded up, and never a child twice', async () => {
    const { model, cases } = await modelWith([...sealedChildren(12), molars(SOUND)]);
    await newCase(model);
    await admin.post(`${CASES}/review`, {
      cases: [{ id: cases[11].id, version: 1 }],
      verify: 2,
      reason: '有误',
    });
    const tenth = await area.post(API, { modelId: model.id, supervisorId, status: 'closed' });
    expect(tenth).toMatchObject({ sampleSize: 2, status: 'waiting', hospitalId, kappa: null });
    expect((await area.get(`${MODELS}/${model.id}/sampling`)).children).toBe(9);

    const body = { modelId: model.id, supervisorId, samplePercent: 100 };
    const twins = await Promise.all([1, 2].map(() => area.call('POST', API, { body })));
    expect(twins.map(({ code }) => code).sort((a, b) => a - b)).toEqual([200, 409]);
    const ids = [];
    for (const { id } of await area.rows(API, { modelId: model.id })) {
      ids.push(...(await area.get(`${API}/${id}/sheet`)).children.map((child) => child.id));
    }
    expect(ids.sort((a, b) => a - b)).toEqual(cases.slice(0, 11).map(({ id }) => id));
  });

  test('refuses a supervisor who is unfit or knows the findings, and offers no such', async () => {
    const [assigned, examiner, operator, revisiting] = [
      await newDoctor(),
      await newDoctor(),
      await newDoctor(),
      await newDoctor(),
    ];
    const { model } = await modelWith(
      [{ teeth: molars(SEALED), examinerId: examiner.id, operatorId: operator.id }],
      { doctorIds: [assigned.id] },
    );
    const dates = { startDate: '2021-04-01', endDate: '2021-04-09' };
    await admin.post(`${MODELS}/${model.id}/revisit`, { ...dates, doctorIds: [revisiting.id] });
    const { supervisors } = await area.get(`${MODELS}/${model.id}/sampling`);
    expect(supervisors.map(({ id }) => id)).toEqual([insider.id, supervisorId]);
    for (const [{ id }, reason] of [
      ...[examiner, operator].map((one) => [one, '已知原始结果']),
      ...[assigned, revisiting].map((one) => [one, '请先将其移出执行医生']),
      [await newDoctor({ supervise: false }), '不是督导专家'],
      [await newDoctor({ enabled: false }), '已停用'],
    ]) {
      const body = { modelId: model.id, supervisorId: id };
      expect(await outcome(area, 'POST', API, body)).toMatch(new RegExp(`^400 .*${reason}`));
    }
    expect(await area.rows(API, { modelId: model.id })).toEqual([]);
    await admin.change(MODELS, model.id, { doctorIds: [] });
    expect(await draw(model, { supervisorId: assigned.id })).toMatchObject({ sampleSize: 1 });
  });

  test('where supervision is separate, takes a supervisor from another hospital only', async () => {
    const hainan = await site.signIn(PHONES.superAdmin, { host: 'hn.localhost' });
    const [model] = await hainan.rows(MODELS, { modelTypeId: 1, yearType: 1, order: '+id' });
    const [own] = await hainan.rows(DOCTORS, { hospitalId: model.hospitalId });
    const local = await newDoctor({ departmentId: own.departmentId }, hainan);
    const other = await hainan.post('/api/sys/hospital', { name: '邻院', regionCode: '460108' });
    const [campus] = await hainan.rows('/api/sys/hospital/campus', { hospitalId: other.id });
    const visitor = await newDoctor({ departmentId: campus.defaultDepartmentId }, hainan);
    const body = { modelId: model.id, supervisorId: local.id };
    expect(await outcome(hainan, 'POST', API, body)).toMatch(/^400 .*其他医院/);
    const row = await hainan.post(API, { ...body, supervisorId: visitor.id });
    expect(await outcome(hainan, 'POST', `${API}/${row.id}/reassign`, body)).toMatch(/^400/);
    expect((await root.call('POST', API, { body })).code).toBe(200);
  });
});

test('each role reaches a supervision as far as its part goes', async () => {
  const { model, cases } = await modelWith(sealedChildren(1));
  const row = await draw(model);
  const clients = {
    area,
    admin,
    supervisor,
    colleague,
    doctor,
    ningbo,
    ningboArea: await site.signIn('12800000012'),
    business: await site.signIn(PHONES.superAdmin, { host: 'business.localhost' }),
  };
  const at = `${API}/${row.id}`;
  // The columns follow `clients`. Where a write is permitted, its empty body is refused with 400.
  for (const [method, path, codes] of [
    ['GET', at, '200 200 200 404 403 404 404 404'],
    ['GET', `${at}/sheet`, '200 403 200 404 403 404 404 404'],
    ['GET', `${at}/result`, '409 409 409 404 403 404 404 404'],
    ['GET', `${MODELS}/${model.id}/sampling`, '200 403 403 403 403 403 404 403'],
    ['POST', API, '400 403 403 403 403 403 400 403'],
    ['PUT', at, '403 403 403 403 403 403 403 403'],
    ['PUT', childPath(row, cases[0]), '403 403 200 404 403 403 403 403'],
  ]) {
    const found = [];
    for (const client of Object.values(clients)) {
      found.push((await client.call(method, path, method === 'GET' ? {} : { body: {} })).code);
    }
    expect(found.join(' '), `${method} ${path}`).toBe(codes);
  }
  expect(await colleague.rows(API, { modelId: model.id })).toEqual([]);
  const body = { modelId: model.id, supervisorId };
  expect(await outcome(clients.ningboArea, 'POST', API, body)).toMatch(/^400 .*权限范围/);
});

test('a supervisor from the same hospital finds the original by no route, until submitting', async () => {
  const { model, cases } = await modelWith([molars(SEALED, { 26: { code: '2' } })]);
  const [{ id, name, gender, birthDate, idCard }] = cases;
  const dates = { startDate: '2021-04-01', endDate: '2021-04-09' };
  const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, dates);
  // The next year the same child is on the supervisor's own roster.
  const own = await newModel({ year: 2021, doctorIds: [insider.id] });
  const again = await newCase(own, { name, gender, birthDate, idCard }, colleague);
  const row = await draw(model, { supervisorId: insider.id });

  for (const [method, path] of [
    ...['', '/history', '/report', '/changes'].map((end) => ['GET', `${CASES}/${id}${end}`]),
    ['POST', `${CASES}/${id}/link`],
    ['GET', `${MODELS}/${model.id}/sheet`],
    ['GET', `${MODELS}/${revisit.id}/sheet`],
    ['POST', `${MODELS}/${model.id}/notices`],
  ]) {
    expect((await colleague.call(method, path)).code, path).toBe(404);
  }
  expect(await colleague.rows(CASES, { idCard })).toMatchObject([{ id: again.id }]);
  const query = { modelTypeId: 1, yearType: 1, modelId: model.id };
  const counted = async (client) => [
    (await client.get('/api/fad/statistics', query)).sum.decayedTeeth,
    (await client.get('/api/fad/statistics/cases', { ...query, count: 'decayedTeeth' })).total,
  ];
  expect([await counted(doctor), await counted(colleague)]).toEqual([
    [1, 1],
    [0, 0],
  ]);
  const earlier = async () => [
    await colleague.get(`${CASES}/${again.id}/history`),
    Object.values((await colleague.get(`${MODELS}/${own.id}/sheet`)).lastVisits),
  ];
  expect(await earlier()).toEqual([[], []]);

  const sheet = await colleague.get(`${API}/${row.id}/sheet`);
  expect(sheet.children).toMatchObject([{ id, name, teeth: null }]);
  expect(JSON.stringify(sheet)).not.toMatch(/"code"|sealed|idCard|guardianPhone|examiner/);

  const team = { doctorIds: [doctorId, insider.id] };
  for (const each of [model, revisit]) {
    await expect(admin.change(MODELS, each.id, team)).rejects.toThrow(/400.*正在督导/);
  }
  const another = `${MODELS}/${model.id}/revisit`;
  expect(await outcome(admin, 'POST', another, { ...dates, ...team })).toMatch(/^400 .*正在督导/);

  await submit(row, cases, [molars(SOUND)], colleague);
  expect((await earlier()).flat().map(({ teeth }) => teeth[26].code)).toEqual(['2', '2']);
  await admin.change(MODELS, model.id, team);
});

describe('the re-examination', () => {
  test('refuses a bad chart, an unfinished sample, and any change once submitted', async () => {
    const { model, cases } = await modelWith(sealedChildren(2));
    const row = await draw(model);
    const [first, second] = cases.map((each) => childPath(row, each));
    for (const [body, message] of [
      [{ teeth: { 16: SOUND } }, '还有牙位未记录：26、36、46'],
      [{ teeth: molars(SEALED) }, '16 牙只记录所见'],
      [{ teeth: molars({ code: '6' }) }, '须记录完好还是部分脱落'],
      [{ teeth: molars({ code: '8', retention: 'intact' }) }, '不能记为有封闭剂'],
      [{ teeth: molars({ code: '6', surfaces: { buccal: {} } }) }, '不按牙面记录'],
      [{ teeth: molars(SOUND, { 19: SOUND }) }, '不是 FDI 牙位'],
      [{ teeth: molars(null) }, '未知的项或值'],
      [{ teeth: molars(SOUND), absence: 'leave' }, '不能记为缺检'],
      [{ absence: 'asleep' }, '缺检原因'],
      [{ original: {} }, 'original'],
      [{ absence: 'leave', over: null }, '须为'],
      [{ absence: 'leave', over: { teeth: molars(null) } }, '未知的项或值'],
    ]) {
      expect(await outcome(supervisor, 'PUT', first, body)).toMatch(
        new RegExp(`^400 .*${message}`),
      );
    }
    const stranger = childPath(row, await newCase(model));
    expect(await outcome(supervisor, 'PUT', stranger, { absence: 'leave' })).toMatch(/^404/);

    const submitting = () => outcome(supervisor, 'POST', `${API}/${row.id}/submit`);
    await supervisor.put(first, { absence: 'leave' });
    expect(await submitting()).toContain(`409 还有${cases[1].name}等1名儿童未复核`);
    await supervisor.put(second, { absence: 'leave' });
    expect(await submitting()).toMatch(/^409 .*全部缺检/);

    const result = await submit(row, cases, [molars(INTACT)]);
    expect(result).toMatchObject({ kappa: null, verdict: null, comparedTeeth: 4 });
    expect(result.children[1]).toMatchObject({ absence: 'leave', teeth: null, differences: [] });
    expect(await outcome(supervisor, 'PUT', first, { teeth: molars(SOUND) })).toMatch(/^409/);
    expect(await submitting()).toMatch(/^409/);
  });

  test('is compared with the case as it was drawn, and leaves the case alone', async () => {
    const other = await newDoctor({ supervise: false });
    const { model, cases } = await modelWith([
      molars(SEALED),
      { teeth: molars(SEALED, { 36: SOUND, 46: { code: '9' } }), operatorId: other.id },
    ]);
    const row = await draw(model);
    const edited = await doctor.change(CASES, cases[0].id, {
      teeth: molars(SEALED, { 36: DECAYED, 46: SOUND }),
    });
    const result = await submit(row, cases, [
      { 16: INTACT, 26: PARTLY, 36: DECAYED, 46: SOUND },
      { 16: INTACT, 26: { code: '9' }, 36: { code: '3' }, 46: DECAYED },
    ]);
    expect(result).toMatchObject({
      agreement: { both: 0, firstOnly: 0, secondOnly: 1, neither: 5 },
      kappa: 0,
      verdict: 'failed',
      operators: [
        { id: doctorId, recheckedTeeth: 4, intactTeeth: 1, partlyLostTeeth: 1, lostTeeth: 2 },
        { id: other.id, name: other.name, recheckedTeeth: 1, intactTeeth: 1 },
      ],
      sum: { recheckedTeeth: 5, intactTeeth: 2 },
    });
    expect(
      result.children.map(({ differences }) => differences.map((one) => one.number + one.kind)),
    ).toEqual([['26sealant', '36caries', '46sealant'], ['36finding']]);
    expect(await doctor.get(`${CASES}/${edited.id}`)).toEqual(edited);
  });

  test('of a revisit credits each sealant to whoever put it on', async () => {
    const other = await newDoctor({ supervise: false });
    const { model } = await modelWith([molars(SEALED, { 46: { code: '8' } })]);
    const dates = { startDate: '2021-04-01', endDate: '2021-04-09' };
    const revisit = await admin.post(`${MODELS}/${model.id}/revisit`, dates);
    const cases = await admin.rows(CASES, { modelId: revisit.id });
    const lost = { code: '0', retention: 'lost' };
    const teeth = { 16: INTACT, 26: lost, 36: { ...lost, resealed: true }, 46: SEALED };
    await admin.change(CASES, cases[0].id, exam({ teeth, operatorId: other.id }, '2021-04-02'));
    const result = await submit(await draw(revisit), cases, [molars(INTACT, { 26: SOUND })]);
    expect(result.operators).toMatchObject([
      { id: doctorId, intactTeeth: 1, lostTeeth: 1 },
      { id: other.id, intactTeeth: 2, lostTeeth: 0 },
    ]);
    expect(result.children[0].differences).toEqual([]);
  });

  test('of fluoride charts the whole mouth, and has no retention', async () => {
    const places = [5, 6, 7, 8].flatMap((side) => [1, 2, 3, 4, 5].map((n) => side * 10 + n));
    const mouth = Object.fromEntries(places.map((number) => [number, { code: 'A' }]));
    const { model, cases } = await modelWith(
      [
        { teeth: { ...mouth, 55: { code: 'B' } }, fluorideApplied: true, fluorideMethod: 1 },
        { teeth: mouth, fluorideReason: 'uncooperative' },
      ],
      { modelTypeId: FLUORIDE },
    );
    const row = await draw(model);
    const teeth = { ...mouth, 55: { code: 'F', retention: 'intact' } };
    expect(await outcome(supervisor, 'PUT', childPath(row, cases[0]), { teeth })).toMatch(/^400/);
    // 71 has given way to 31 since, so neither is compared.
    const { 71: _shed, ...left } = mouth;
    const result = await submit(row, cases, [{ ...left, 31: SOUND, 55: { code: 'C' } }]);
    expect(result).toMatchObject({ sampleSize: 1, comparedTeeth: 19, kappa: 1, operators: [] });
  });
});

test('a correction order passes between supervisor and hospital, in order, until closed', async () => {
  const { model, cases } = await modelWith(sealedChildren(1), { doctorIds: [doctorId] });
  const row = await draw(model);
  const people = { area, admin, supervisor, colleague };
  const link = `/diagnose/supervise/detail/${row.id}`;
  const counts = {};
  async function told() {
    const names = [];
    for (const [name, client] of Object.entries(people)) {
      const { length } = (await client.rows('/api/msg/notice')).filter((one) => one.link === link);
      names.push(...(length > (counts[name] ?? 0) ? [name] : []));
      counts[name] = length;
    }
    return names;
  }
  const attempt = async (client, action, body = { text: action }) =>
    (await client.call('POST', `${API}/${row.id}/${action}`, { body })).code;

  expect(await told()).toEqual(['supervisor']);
  expect(await attempt(supervisor, 'order')).toBe(409);
  await submit(row, cases, [molars(SOUND)]);
  expect(await told()).toEqual(['area', 'admin']);
  // Now on the team, this other supervisor can see the row, and still may not act on it.
  await admin.change(MODELS, model.id, { doctorIds: [doctorId, insider.id] });
  expect(await attempt(supervisor, 'order', {})).toBe(400);
  expect(await attempt(supervisor, 'order', { text: '补封', dueDate: '2020-01-01' })).toBe(400);

  const ACTIONS = ['order', 'answer', 'sendBack', 'close'];
  for (const [action, who, open, status, next] of [
    ['order', 'supervisor', ['area order', 'supervisor order'], 'ordered', ['admin']],
    ['answer', 'admin', ['admin answer'], 'answered', ['supervisor']],
    ['sendBack', 'supervisor', ['supervisor sendBack', 'supervisor close'], 'ordered', ['admin']],
    ['answer', 'admin', ['admin answer'], 'answered', ['supervisor']],
    [
      'close',
      'supervisor',
      ['supervisor sendBack', 'supervisor close'],
      'closed',
      ['area', 'admin'],
    ],
  ]) {
    for (const [name, client] of Object.entries({ ...people, ningbo })) {
      for (const other of ACTIONS.filter((each) => !open.includes(`${name} ${each}`))) {
        expect([403, 404, 409], `${name} ${other}`).toContain(await attempt(client, other));
      }
    }
    expect(await attempt(people[who], action)).toBe(200);
    expect([(await admin.get(`${API}/${row.id}`)).status, await told()]).toEqual([status, next]);
  }

  const taken = ['order', 'answer', 'sendBack', 'answer', 'close'];
  const { trail } = await admin.get(`${API}/${row.id}`);
  expect(trail.steps.map(({ text }) => text)).toEqual([null, ...taken]);
  const audited = await site.query(
    `select action from audit where resource = 'supervision' and row_id = ${row.id} and action <> 'read' order by id`,
  );
  expect(audited.map(({ action }) => action)).toEqual(['create', 'reexamine', 'submit', ...taken]);

  const steps = async (client = admin) =>
    (await client.get(`${API}/${row.id}/steps`)).map(({ story, state }) => [
      story.deed.value,
      state,
      ...story.changes.map(({ label, to }) => `${label[1]}: ${to[1]}`),
    ]);
  const expected = [
    ['create', 'waiting'],
    ['submit', 'submitted'],
    ['order', 'ordered', 'What to correct: order'],
    ['answer', 'answered', 'What was done: answer'],
    ['sendBack', 'ordered', 'What is still wrong: sendBack'],
    ['answer', 'answered', 'What was done: answer'],
    ['close', 'closed', 'Remarks: close'],
  ];
  expect(await steps()).toEqual(expected);
  expect((await ningbo.call('GET', `${API}/${row.id}/steps`)).code).toBe(404);
  const [latest] = (await admin.get(`${API}/${row.id}/changes`)).list;
  expect(latest.story.changes.at(-1)).toMatchObject({ from: null, to: ['close', 'close'] });

  // As 0.1.0 logged them, with the texts only in the trail.
  await site.query("update audit set changes = changes - 'text' where resource = 'supervision'");
  const migration = readdirSync('migrations').find((name) => name.includes('answers_in_log'));
  await site.query(readFileSync(`migrations/${migration}`, 'utf8'));
  expect(await steps()).toEqual(expected);
});

test('what a supervision rests on cannot be deleted, and it can be only until submitted', async () => {
  const leaving = await newDoctor();
  const { model, cases } = await modelWith(sealedChildren(1));
  const first = await draw(model, { supervisorId: leaving.id });
  for (const path of [
    `${CASES}/${cases[0].id}`,
    `${MODELS}/${model.id}`,
    `${DOCTORS}/${leaving.id}`,
  ]) {
    expect(await outcome(area, 'DELETE', path)).toMatch(/^409 .*督导/);
  }
  await area.post(`${API}/${first.id}/reassign`, { supervisorId });
  await area.delete(`${DOCTORS}/${leaving.id}`);
  expect(await outcome(supervisor, 'DELETE', `${API}/${first.id}`)).toMatch(/^403/);
  await area.delete(`${API}/${first.id}`);

  const second = await draw(model);
  await submit(second, cases, [molars(INTACT)]);
  expect(await outcome(root, 'DELETE', `${API}/${second.id}`)).toMatch(/^409 .*不能删除.*已复核/);
});

test('a record that waited on a device merges with what was saved since, tooth by tooth', async () => {
  const { model, cases } = await modelWith(sealedChildren(1));
  const path = childPath(await draw(model), cases[0]);
  const over = { teeth: molars(SOUND), absence: null };
  const saving = (others) => ({ teeth: molars(SOUND, others), over });
  await supervisor.put(path, { teeth: molars(SOUND, { 16: INTACT }) });
  const both = molars(SOUND, { 16: INTACT, 26: DECAYED });
  expect((await supervisor.put(path, saving({ 26: DECAYED }))).teeth).toEqual(both);
  expect(await outcome(supervisor, 'PUT', path, saving({ 16: DECAYED }))).toMatch(/^409 16 牙/);
  expect((await supervisor.put(path, { absence: 'leave', over: {} })).teeth).toEqual(both);
});

test('a deletion counts the entries beforehand, and tells the supervisor', async () => {
  const { model, cases } = await modelWith(sealedChildren(3));
  const row = await draw(model);
  await supervisor.put(childPath(row, cases[0]), { teeth: molars(INTACT) });
  await supervisor.put(childPath(row, cases[1]), { absence: 'leave' });
  expect(await area.get(`${API}/${row.id}/entries`)).toBe(2);
  expect(await outcome(admin, 'GET', `${API}/${row.id}/entries`)).toMatch(/^403/);
  await area.delete(`${API}/${row.id}`);
  const [notice] = await supervisor.rows('/api/msg/notice', { order: '-id' });
  expect(notice.title).toBe('一项督导已被删除');
  expect(notice.body).toContain(row.name);
  expect(notice.body).toContain('2名儿童');
  await admin.delete(`${CASES}/${cases[0].id}`);
});

test('nothing that the hospital is told differs for a drawn child, until submission', async () => {
  const { model, cases } = await modelWith(sealedChildren(4));
  const unexamined = await newCase(model, newChild());
  const { cases: rivals } = await modelWith([{ teeth: molars(SEALED), idCard: null }]);
  const row = await draw(model, { samplePercent: 75 });
  const { children } = await supervisor.get(`${API}/${row.id}/sheet`);
  const [seen, cleared, erased] = children.map(({ id }) => cases.find((one) => one.id === id));
  const passed = cases.find(({ id }) => !children.some((child) => child.id === id));
  await supervisor.put(childPath(row, seen), { teeth: molars(INTACT) });
  const visible = () =>
    Promise.all([admin.get(`${API}/${row.id}`), admin.get(`${API}/${row.id}/changes`)]);
  const before = await visible();
  const deleting = async ({ id, name }) =>
    (await outcome(admin, 'DELETE', `${CASES}/${id}`)).replace(name, '');
  const merging = async ({ childId }) => {
    const plan = await admin.get(`/api/fad/child/${rivals[0].childId}/merge/${childId}`);
    return plan.rounds[0].rivals[1].mustStay;
  };

  const refusal = await deleting(passed);
  expect(refusal).toMatch(/^409 .*正在接受督导/);
  expect(await deleting(seen)).toBe(refusal);
  expect(await merging(seen)).toEqual(await merging(passed));
  for (const child of [seen, cleared, passed]) {
    await doctor.post(`${CASES}/${child.id}/clearExam`);
    expect(await deleting(child)).toBe(refusal);
  }
  await admin.post(`${CASES}/${erased.id}/erasure`, { caseIds: [erased.id], request: '申请1' });
  expect(await visible()).toEqual(before);
  await admin.delete(`${CASES}/${unexamined.id}`);

  expect(await supervisor.post(`${API}/${row.id}/submit`)).toMatchObject({ sampleSize: 2 });
  expect(await deleting(seen)).toContain('已被抽入督导样本');
  expect(await deleting(passed)).toMatch(/^200/);
});

test("the demo's supervisor has a sample to do, a good result, and a poor one being corrected", async () => {
  const rows = await supervisor.rows(API, { order: '+id' });
  expect(rows.slice(0, 3)).toMatchObject([
    { status: 'submitted', verdict: 'good' },
    { status: 'ordered', verdict: 'failed', hospitalId },
    { status: 'waiting' },
  ]);
});

test("each sitting's dentist answers for their own teeth, and may not supervise", async () => {
  const early = await newDoctor();
  const teeth = molars({ code: '0', indicated: true }, { 16: SEALED });
  const { model, cases } = await modelWith([{ teeth, operatorId: early.id, batch: 'A1' }]);
  const later = { teeth: molars(SEALED), operatorId: doctorId, treatmentDate: '2020-10-08' };
  await doctor.change(CASES, cases[0].id, later);
  const body = { modelId: model.id, supervisorId: early.id, samplePercent: 100 };
  expect(await outcome(area, 'POST', API, body)).toContain('已知原始结果');
  const row = await draw(model);
  await submit(row, cases, [molars(INTACT, { 16: PARTLY })]);
  const { operators, children } = await area.get(`${API}/${row.id}/result`);
  expect(operators).toMatchObject([
    { id: doctorId, recheckedTeeth: 3, intactTeeth: 3 },
    { id: early.id, name: early.name, recheckedTeeth: 1, intactTeeth: 0 },
  ]);
  expect(children[0].original).toEqual(molars(SEALED));
});

test('a sample follows a mix-up, but keeps a child who has been re-examined', async () => {
  const { model, cases } = await modelWith(sealedChildren(3));
  const [seen, cleared, mixedUp] = cases;
  const row = await draw(model);
  await supervisor.put(childPath(row, seen), { teeth: molars(DECAYED) });
  await supervisor.put(childPath(row, mixedUp), { absence: 'leave' });
  await doctor.post(`${CASES}/${seen.id}/clearExam`);
  await doctor.post(`${CASES}/${cleared.id}/clearExam`);
  const other = newChild();
  await doctor.change(CASES, mixedUp.id, other);
  expect(await supervisor.get(`${API}/${row.id}/sheet`)).toMatchObject({
    supervision: { sampleSize: 2 },
    children: [
      { name: seen.name, teeth: molars(DECAYED) },
      { name: other.name, absence: null },
    ],
  });
});
