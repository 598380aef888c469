// What a manifest can declare, through the API, import, export, audit and scope.
import { sql } from 'drizzle-orm';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { PHONES } from '../../support/client';
import { createTables } from '../../support/declared';
import { png, upload } from '../../support/files';
import { importInto } from '../../support/imports';
import { onPostgres, startSite } from '../../support/site';

// Test files share their modules, but this catalogue must be this file's alone.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock('../../../src/resources');
  vi.resetModules();
});
vi.mock('../../../src/resources', async (original) => {
  const { defineCatalogue } = await import('../../../src/engine/core/resource');
  const { cardHolder, claim, reminder } = await import('../../support/declared');
  return {
    resources: defineCatalogue([...(await original()).resources.all, cardHolder, claim, reminder]),
  };
});

const site = await startSite();
await createTables(site);
const root = await site.signIn(PHONES.superAdmin);
const area = await site.signIn(PHONES.areaAdmin);
const admin = await site.signIn(PHONES.hospitalAdmin);
const ningbo = await site.signIn(PHONES.ningboAdmin);

const [TRAININGS, CLAIMS, REMINDERS, DOCTORS] = ['training', 'claim', 'reminder', 'doctor'].map(
  (name) => `/api/sys/${name}`,
);
const [one, other] = await admin.rows(DOCTORS);
const [stranger] = await ningbo.rows(DOCTORS);

let serial = 0;
const plan = (values = {}) => ({
  name: `声明${++serial}`,
  kind: 'training',
  date: '2026-03-01',
  ...values,
});
const newTraining = (values) => admin.post(TRAININGS, plan(values));
const newDoctor = (name) =>
  admin.post(DOCTORS, {
    name,
    phone: String(12893000000 + ++serial),
    level: 1,
    departmentId: one.departmentId,
  });
const newClaim = async (values = {}) =>
  admin.post(CLAIMS, { trainingId: (await newTraining()).id, doctorId: one.id, ...values });
const finish = (id) => admin.post(`${TRAININGS}/${id}/finish`);
const attempt = async (method, path, body, client = admin) => {
  const { code, message, data } = await client.call(method, path, { body });
  return { code, message, errors: data?.errors };
};
const edit = (api, { id, version }, values, client) =>
  attempt('PUT', `${api}/${id}`, { version, ...values }, client);
/** The newest step of a row's history, a line for each change. */
const lastChanges = async (api, id) => {
  const [{ story }] = (await admin.get(`${api}/${id}/changes`)).list;
  return story.changes.map(({ label, from, to }) => [label[0], from?.[0], to?.[0]].join(' | '));
};

describe('a child table', () => {
  const three = () => [
    { doctorId: one.id, hours: 2 },
    { doctorId: other.id, hours: 3 },
    { name: '校医', hours: 1.5 },
  ];

  test('keeps its rows, with their ids and order, and tells its history', async () => {
    const made = await newTraining({ attendees: three() });
    const [first, second, third] = made.attendees;
    expect(made.listed).toBe(3);
    expect(first).toEqual({
      id: expect.any(Number),
      doctorId: one.id,
      name: null,
      hours: 2,
      names: { doctorId: one.name },
    });
    expect((await admin.change(TRAININGS, made.id, { place: '礼堂' })).attendees).toEqual(
      made.attendees,
    );
    expect(await lastChanges(TRAININGS, made.id)).toEqual(['地点 |  | 礼堂']);

    const attendees = [{ id: third.id, hours: 4 }, { name: '护士' }, first];
    const changed = await admin.change(TRAININGS, made.id, { attendees });
    expect(changed.attendees).toMatchObject([{ ...third, hours: 4 }, { name: '护士' }, first]);
    expect(await lastChanges(TRAININGS, made.id)).toEqual([
      `参加人员：删除第2行 | 医生：${second.names.doctorId}；学时：3 | `,
      '参加人员：修改第1行 | 其他人员：校医；学时：1.5 | 其他人员：校医；学时：4',
      '参加人员：新增第2行 |  | 其他人员：护士',
    ]);

    await admin.change(TRAININGS, made.id, { attendees: changed.attendees.toReversed() });
    expect(await lastChanges(TRAININGS, made.id)).toEqual(['参加人员 |  | 调整了顺序']);
    expect((await admin.change(TRAININGS, made.id, { attendees: [] })).attendees).toEqual([]);
  });

  test('lets two rows swap the values of a unique key', async () => {
    const { id, attendees } = await newTraining({ attendees: three().slice(0, 2) });
    const swapped = [other, one].map((each, at) => ({ id: attendees[at].id, doctorId: each.id }));
    const { attendees: after } = await admin.change(TRAININGS, id, { attendees: swapped });
    expect(after).toMatchObject(swapped);
  });

  test('refuses each bad cell by its place, and saves nothing', async () => {
    const made = await newTraining({ attendees: three() });
    const [foreign] = (await newTraining({ attendees: three() })).attendees;
    const before = await site.contents();
    const { code, message, errors } = await edit(TRAININGS, made, {
      place: '不保存',
      attendees: [
        { doctorId: stranger.id },
        { doctorId: one.id, hours: -1 },
        { doctorId: one.id },
        {},
        { id: foreign.id, name: '别处的' },
        { name: '甲', parentId: 1 },
        made.attendees[2],
        made.attendees[2],
      ],
    });
    expect([code, message.split('：')[0]]).toEqual([400, '参加人员第1行医生']);
    expect(errors).toEqual({
      'attendees.0.doctorId': '所选记录不存在，或不在您的权限范围内',
      'attendees.1.hours': '不能小于0',
      'attendees.2.doctorId': '与第2行重复',
      'attendees.3.name': '不能为空',
      'attendees.4.id': expect.stringContaining('不是本记录现有的行'),
      'attendees.5.parentId': '未知字段',
      'attendees.7.id': '同一行出现了两次',
    });
    for (const attendees of ['张三', [null], [[]], Array(201).fill({ name: '甲' })]) {
      expect(Object.keys((await edit(TRAININGS, made, { attendees })).errors)).toEqual([
        'attendees',
      ]);
    }
    expect((await attempt('POST', TRAININGS, plan({ attendees: [foreign] }))).code).toBe(400);
    expect(await site.contents()).toEqual(before);
  });

  test("is under its parent's scope, version and lock", async () => {
    const made = await newTraining({ attendees: three() });
    const empty = { attendees: [] };
    expect((await edit(TRAININGS, made, empty, ningbo)).code).toBe(404);
    const later = await admin.change(TRAININGS, made.id, { attendees: made.attendees.slice(1) });
    expect(await edit(TRAININGS, made, empty)).toMatchObject({
      code: 409,
      message: expect.stringContaining('已被'),
    });
    const finished = await finish(later.id);
    expect((await edit(TRAININGS, finished, empty)).message).toContain('状态为“已完成”');
    expect((await admin.get(`${TRAININGS}/${made.id}`)).attendees).toHaveLength(2);
  });

  test("keeps another hospital's doctor whom a wider admin has listed", async () => {
    const { id } = await newTraining();
    await root.change(TRAININGS, id, { attendees: [{ doctorId: stranger.id }] });
    const [expert] = (await admin.get(`${TRAININGS}/${id}`)).attendees;
    const attendees = [{ doctorId: one.id }, { ...expert, hours: 2 }];
    expect((await admin.change(TRAININGS, id, { attendees })).attendees).toMatchObject([
      { doctorId: one.id },
      { hours: 2, names: { doctorId: stranger.name } },
    ]);
  });

  test('holds what its rows refer to, and goes with its parent', async () => {
    const doctor = await newDoctor('子表医生');
    const { id } = await newTraining({ attendees: [{ doctorId: doctor.id }] });
    expect((await attempt('DELETE', `${DOCTORS}/${doctor.id}`)).message).toBe(
      '“子表医生”仍被1条培训与宣教参加人员记录使用，不能删除',
    );
    await admin.delete(`${TRAININGS}/${id}`);
    await admin.delete(`${DOCTORS}/${doctor.id}`);
    expect(await site.query(`select id from training_attendees where parent_id = ${id}`)).toEqual(
      [],
    );
    const [{ story }] = await root.rows('/api/sys/log/operation', { resource: 'training' });
    expect(JSON.stringify(story.changes)).toContain('医生：子表医生');
  });

  test('treats money, regions, files, personal and guarded cells as any field', async () => {
    const school = await admin.post('/api/sys/school', {
      name: '子表小学',
      type: 2,
      regionCode: '330106',
    });
    const receipt = await upload(admin, png());
    const item = { what: '车费', price: 12.5, phone: '12893009999', regionCode: '330106' };
    const made = await newClaim({
      items: [{ ...item, receipt, schoolId: school.id }, { what: '餐费' }],
    });
    expect(made.items).toMatchObject([
      { ...item, price: '12.50', names: { regionCode: '浙江省 / 杭州市 / 西湖区' } },
      { price: '1.00' },
    ]);
    expect((await fetch(site.url + made.items[0].receipt.url)).status).toBe(200);
    const holders = () =>
      site.query(`select resource from attachment where key = '${receipt.key}'`);
    expect(await holders()).toEqual([{ resource: 'claimItems' }]);

    const [listed] = await admin.rows(CLAIMS, { ids: made.id });
    expect(listed.items[0].phone).toMatch(/^\D*\*+9999$|^128\*+9999$/);
    const [exported] = await admin.rows(CLAIMS, { ids: made.id, reveal: 'export' });
    expect(exported.items[0].phone).toBe(item.phone);
    const sentBack = await admin.put(`${CLAIMS}/${made.id}`, { ...listed, paid: 0 });
    expect(sentBack.items[0]).toMatchObject({ phone: item.phone, receipt: { key: receipt.key } });

    const first = (cells) => ({ items: [{ id: made.items[0].id, ...cells }, made.items[1]] });
    expect(await edit(CLAIMS, sentBack, first({ approved: 1 }))).toMatchObject({
      code: 403,
      errors: { 'items.0.approved': '您无权修改此项' },
    });
    const theirs = await upload(ningbo, png());
    const wrong = await edit(CLAIMS, sentBack, first({ receipt: theirs, regionCode: '330100' }));
    expect(Object.keys(wrong.errors).sort()).toEqual(['items.0.receipt', 'items.0.regionCode']);

    await area.change(CLAIMS, made.id, first({ approved: 1, phone: '12893008888', receipt: null }));
    expect((await lastChanges(CLAIMS, made.id))[0]).toContain('电话：（已更改，不显示内容）');
    expect(await holders()).toEqual([]);
    const trail = await site.query(
      "select action, changes from audit where resource like 'claim%'",
    );
    expect(trail.map(({ action }) => action)).toContain('export');
    expect(JSON.stringify(trail)).not.toContain('1289300');

    await admin.delete(`/api/sys/school/${school.id}`);
    expect((await admin.get(`${CLAIMS}/${made.id}`)).items[0].schoolId).toBeNull();
    expect((await lastChanges(CLAIMS, made.id))[0]).toMatch(/^明细：修改第1行.*学校：子表小学/);
  });

  test('is imported from a line for each row, which keeps the rows that it restates', async () => {
    const file = (name, cell) => [
      ['主题', '类别', '日期', '对象', '参加人员'],
      [name, '培训', '2026-03-01', '医护人员', cell.replaceAll('"', '""')],
    ];
    const stored = async () => (await admin.rows(TRAININGS, { keyword: '导入子表' }))[0].attendees;
    const written = `医生：${one.name}；学时：2\n其他人员："甲；""乙"""\n;丙;1`;
    expect(await importInto(admin, TRAININGS, file('导入子表', written))).toMatchObject({
      outcomes: ['added'],
    });
    const rows = await stored();
    expect(rows).toMatchObject([
      { doctorId: one.id, hours: 2 },
      { name: '甲；"乙"', hours: null },
      { name: '丙', hours: 1 },
    ]);
    const again = await importInto(admin, TRAININGS, file('导入子表', written));
    expect(again.outcomes).toEqual(['unchanged']);

    const edited = `Someone else: 丙; Hours: 5\nDoctor: ${one.name}`;
    const result = await importInto(admin, TRAININGS, file('导入子表', edited));
    expect(result.rows[0].replaced[0].to).toBe(`其他人员：丙；学时：5\n医生：${one.name}；学时：2`);
    expect(await stored()).toEqual([{ ...rows[2], hours: 5 }, rows[0]]);

    const bad = `医生：${stranger.name}\n其他人员：丁；学时：很多\n姓氏：戊`;
    const { faults } = await importInto(admin, TRAININGS, file('导入有误', bad));
    expect(faults).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^2 参加人员第1行医生: 您可选的医生中没有/),
        '2 参加人员第2行学时: 必须是数字',
        expect.stringMatching(/^2 参加人员第3行: “姓氏”对应不到栏目/),
      ]),
    );
  });
});

describe('a condition on a parent', () => {
  test('governs edits, deletions, actions, new rows and moves, and names its cause', async () => {
    const [made, loose] = [await newClaim(), await newClaim({ doctorId: other.id })];
    const { trainingId } = made;
    expect(made['trainingId.status']).toBe('planned');
    expect((await attempt('POST', `${CLAIMS}/${made.id}/pay`, {})).message).toBe(
      `“${one.name}”不能付款：培训的状态为“未完成”`,
    );
    await finish(trainingId);
    expect((await edit(CLAIMS, made, { paid: 2 })).message).toBe(
      `“${one.name}”不能编辑：培训的状态为“已完成”`,
    );
    expect((await edit(CLAIMS, made, { trainingId: loose.trainingId })).code).toBe(409);
    expect((await attempt('DELETE', `${CLAIMS}/${made.id}`)).code).toBe(409);
    const locked = { trainingId: '不能选择此项：其状态为“已完成”' };
    expect((await edit(CLAIMS, loose, { trainingId })).errors).toEqual(locked);
    const values = { trainingId, doctorId: other.id };
    expect((await attempt('POST', CLAIMS, values)).errors).toEqual(locked);
    expect(await admin.post(`${CLAIMS}/${made.id}/pay`)).toMatchObject({ paid: 1 });
    const offered = await admin.get(`${TRAININGS}/lookup`, { status: 'planned', ids: trainingId });
    expect(offered.list).toEqual([]);
  });

  test('holds in bulk and in an import', async () => {
    const [made, loose] = [await newClaim(), await newClaim()];
    await finish(made.trainingId);
    for (const path of ['check', 'delete'].map((right) => `${CLAIMS}/bulk/${right}`)) {
      expect(await admin.get(path, { ids: [made.id, loose.id] })).toMatchObject({
        rows: [{ id: loose.id }],
        skipped: [{ reason: '培训的状态为“已完成”', count: 1 }],
      });
    }
    const rows = [{ id: made.id, version: made.version }];
    expect((await admin.post(`${CLAIMS}/bulk/delete`, { rows })).refused).toHaveLength(1);
    const { faults } = await importInto(admin, CLAIMS, [
      ['培训', '医生', '已付'],
      [made.names.trainingId, one.name, 3],
      [made.names.trainingId, other.name, 3],
    ]);
    expect(faults).toEqual(Array(2).fill(expect.stringContaining('状态为“已完成”')));
    expect(await admin.rows(CLAIMS, { trainingId: made.trainingId })).toMatchObject([
      { id: made.id, paid: null },
    ]);
  });

  // The embedded database runs one transaction at a time.
  test.runIf(onPostgres)(
    'waits for a parent that is being changed, and sees the change',
    async () => {
      const made = await newClaim();
      const { trainingId } = made;
      let writes = Promise.resolve<{ code: number }[]>([]);
      await site.db.transaction(async (db) => {
        await db.execute(sql`update training set status = 'finished' where id = ${trainingId}`);
        writes = Promise.all([
          edit(CLAIMS, made, { paid: 2 }),
          attempt('POST', CLAIMS, { trainingId, doctorId: other.id }),
        ]);
        const waiting = `select from pg_stat_activity
        where wait_event_type = 'Lock' and datname = current_database()`;
        await expect.poll(() => site.query(waiting), { timeout: 30_000 }).toHaveLength(2);
      });
      expect((await writes).map(({ code }) => code)).toEqual([409, 400]);
    },
  );
});

describe('a workflow', () => {
  const steps = async ({ id }) =>
    (await admin.get(`${CLAIMS}/${id}/steps`)).map(({ state, story }) => [
      state,
      ...story.changes.map(({ label, to }) => [label[0], to?.[0]].join(' | ')),
    ]);

  test('moves rows in bulk, and tells each answer in their steps, within the scope', async () => {
    const made = [await newClaim(), await newClaim()];
    const answers = { witnessId: other.id, contact: '12893007777' };
    for (let rows = made.map(({ id, version }) => ({ id, version })); rows.length > 0;) {
      const { taken, refused } = await admin.post(`${CLAIMS}/bulk/check`, { rows, answers });
      expect(refused).toEqual([]);
      rows = rows.slice(taken);
    }
    for (const row of made) {
      expect(await steps(row)).toEqual([
        ['open'],
        ['checked', `证明人 | ${other.name}`, '联系电话 | '],
      ]);
    }
    expect(await site.query("select from audit where changes::text like '%12893007777%'")).toEqual(
      [],
    );
    expect((await attempt('GET', `${CLAIMS}/${made[0].id}/steps`, undefined, ningbo)).code).toBe(
      404,
    );
  });

  test('does not tell where a row came from', async () => {
    const { id: trainingId } = await ningbo.post(TRAININGS, plan());
    const theirs = await ningbo.post(CLAIMS, { trainingId, doctorId: stranger.id });
    await root.post(`${CLAIMS}/${theirs.id}/handOver`, { trainingId: (await newTraining()).id });
    expect(await steps(theirs)).toEqual([['open']]);
  });
});

test("a merge of regions moves a child table's rows, in their parent's history", async () => {
  const REGIONS = '/api/sys/region';
  const from = await root.post(REGIONS, { code: '330197', name: '子表旧区' });
  await root.post(REGIONS, { code: '330196', name: '子表新区' });
  const made = await newClaim({
    items: [{ what: '车费' }, { what: '餐费', regionCode: '330197' }],
  });
  const merge = (agreed?) =>
    root.call('POST', `${REGIONS}/${from.id}/merge`, { body: { into: '330196', agreed } });
  await merge((await merge()).data.question.agreed);
  const { items } = await admin.get(`${CLAIMS}/${made.id}`);
  expect(items.map(({ regionCode }) => regionCode)).toEqual([null, '330196']);
  expect(await lastChanges(CLAIMS, made.id)).toEqual([
    expect.stringMatching(/^明细：修改第2行.*子表旧区.*子表新区/),
  ]);
});

test('a title from a reference follows its target, in lists, selectors, imports and logs', async () => {
  const [zhao, an] = [await newDoctor('赵标题'), await newDoctor('安标题')];
  const first = await newClaim({ doctorId: zhao.id });
  const second = await newClaim({ doctorId: an.id });
  const reminder = await admin.post(REMINDERS, { claimId: first.id });
  await admin.change(DOCTORS, zhao.id, { name: '周标题' });
  const titles = async (api, query) =>
    (await admin.rows(api, { keyword: '标题', ...query })).map(({ displayName }) => displayName);
  expect(await titles(CLAIMS, { order: '+doctorId' })).toEqual(['安标题', '周标题']);
  expect(await titles(CLAIMS, { order: '-name' })).toEqual(['周标题', '安标题']);
  expect(await titles(CLAIMS, { name: '安' })).toEqual(['安标题']);
  expect(await admin.rows(REMINDERS, { keyword: '周标' })).toMatchObject([
    { displayName: '周标题', name: '周标题', names: { claimId: '周标题' } },
  ]);
  expect((await admin.get(`${CLAIMS}/lookup`, { keyword: '安标' })).list).toEqual([
    { id: second.id, name: '安标题' },
  ]);
  const file = [
    ['培训', '医生', '已付'],
    [second.names.trainingId, '安标题', 3],
  ];
  expect((await importInto(admin, CLAIMS, file)).rows).toMatchObject([
    { title: '安标题', outcome: 'updated' },
  ]);

  await admin.delete(`${CLAIMS}/${first.id}`);
  const entries = (await root.rows('/api/sys/log/operation')).slice(0, 2);
  expect(entries.map((each) => [each.resource, each.action, each.displayName]).sort()).toEqual([
    ['claim', 'delete', '周标题'],
    ['reminder', 'delete', '周标题'],
  ]);
  expect((await attempt('GET', `${REMINDERS}/${reminder.id}`)).code).toBe(404);
});

test('a `where` takes a list of values, on the server and in the selector', async () => {
  const { id: claimId } = await newClaim();
  const made = [
    await newTraining({ headCount: 2 }),
    await newTraining({ kind: 'education', headCount: 1 }),
    await newTraining({ headCount: 3 }),
  ];
  const answers = [];
  for (const { id: nextId } of made) {
    answers.push((await attempt('POST', REMINDERS, { claimId, nextId })).errors?.nextId);
  }
  expect(answers).toEqual([
    undefined,
    '不能选择此项：其类别为“宣教”',
    '不能选择此项：其到场人数不符合条件',
  ]);
  const query = { kind: 'training', headCount: '1,2', ids: made.map(({ id }) => id) };
  expect((await admin.get(`${TRAININGS}/lookup`, query)).list).toMatchObject([{ id: made[0].id }]);
});

test("a copy may hold its original's files, for those who may read the original", async () => {
  const file = await upload(area, png());
  const original = await area.post(
    TRAININGS,
    plan({ hospitalId: one.hospitalId, handout: [file] }),
  );
  const refused = '文件不是您上传的，或已过期，请重新上传';
  const values = { handout: original.handout };
  expect((await attempt('POST', TRAININGS, plan(values), ningbo)).errors).toEqual({
    handout: refused,
  });
  const activity = { title: '声明', startDate: '2026-03-01', endDate: '2026-03-01', content: '文' };
  expect((await attempt('POST', '/api/biz/activity', { ...activity, cover: file })).errors).toEqual(
    {
      cover: refused,
    },
  );

  const copy = await newTraining(values);
  await area.delete(`${TRAININGS}/${original.id}`);
  const [{ url }] = (await admin.get(`${TRAININGS}/${copy.id}`)).handout;
  expect((await fetch(admin.url + url)).status).toBe(200);
});

test('a personal title is masked wherever it names its row', async () => {
  const api = '/api/sys/card-holder';
  await admin.post(api, { card: '6200000012345678' });
  const shown = JSON.stringify([await admin.rows(api), await admin.get(`${api}/lookup`)]);
  expect(shown).toContain('"name":"6200************"');
  expect(shown).not.toContain('12345678');
});
