// Bulk actions and deletions.
import { describe, expect, test } from 'vitest';
import { addDays, today } from '../../../src/config/calendar';
import { addMany, systemPrincipal } from '../../../src/engine/server/gateway';
import { school } from '../../../src/resources/school';
import { CASES, MODELS, molars, SEALED, startProgramme } from '../../support/programme';

const [BOOKINGS, SCHOOLS] = ['/api/biz/appoint', '/api/sys/school'];
const [CAMPUSES, WARNINGS] = ['/api/sys/hospital/campus', '/api/fad/warning'];

const { site, root, admin, doctor, ningbo, newModel, newCase, exam } = await startProgramme();
const [campus] = await admin.rows(CAMPUSES, { order: '+id' });

const seen = ({ id, version }) => ({ id, version });

/** Sends the rows as the page does, until all are taken. Gives the refused ones. */
async function run(client, path, rows, answers = {}, ticked = false) {
  const refused = [];
  for (let at = 0; at < rows.length;) {
    const outcome = await client.post(path, {
      rows: rows.slice(at, at + 500).map(seen),
      answers,
      ticked,
    });
    at += outcome.taken;
    refused.push(...outcome.refused);
  }
  return refused;
}

let days = 10;
async function bookings(count) {
  const [date, made] = [addDays(today(), ++days), []];
  for (const name of ['甲', '乙', '丙', '丁', '戊'].slice(0, count)) {
    const values = { guardianPhone: '12800007001', campusId: campus.id, halfDay: 1 };
    made.push(await admin.post(BOOKINGS, { ...values, name: `批${name}`, date }));
  }
  return made;
}

const statuses = async ({ date }) =>
  (await admin.rows(BOOKINGS, { date, order: '+id' })).map(({ status }) => status);

function logged(resource, action, rows) {
  return site.query(
    `select row_id, changes from audit where resource = '${resource}' and action = '${action}'
     and row_id in (${rows.map(({ id }) => id).join()}) order by row_id`,
  );
}

describe('a bulk action', () => {
  const CANCEL = `${BOOKINGS}/bulk/cancel`;

  test('is counted first, and touches only the rows that were counted, as they were', async () => {
    const [gone, edited, plain, cancelled, last] = await bookings(5);
    await admin.post(`${BOOKINGS}/${cancelled.id}/cancel`);
    const count = await admin.get(CANCEL, { date: plain.date });
    expect(count).toEqual({
      rows: [last, plain, edited, gone].map(seen),
      names: ['批戊', '批丙', '批乙', '批甲'],
      skipped: [{ reason: '状态为“已取消”', count: 1, names: ['批丁'] }],
    });
    await admin.delete(`${BOOKINGS}/${gone.id}`);
    await admin.change(BOOKINGS, edited.id, { note: '改期' });
    const { guardianPhone, campusId, date } = plain;
    await admin.post(BOOKINGS, { name: '后来', guardianPhone, campusId, date, halfDay: 1 });

    expect(await run(admin, CANCEL, count.rows)).toEqual([
      { id: edited.id, name: '批乙', reason: expect.stringContaining('修改过') },
      { id: gone.id, name: null, reason: expect.stringContaining('不存在') },
    ]);
    expect(await statuses(plain)).toEqual([1, 2, 2, 2, 1]);
    expect(await logged('appoint', 'cancel', [edited, plain, last])).toEqual(
      [plain, last].map(({ id }) => ({ row_id: id, changes: { status: { from: 1, to: 2 } } })),
    );
  });

  test('holds each row to the right, the scope and its condition, whatever is sent', async () => {
    const [one, other] = await bookings(2);
    const cancelled = await admin.post(`${BOOKINGS}/${other.id}/cancel`);
    expect((await doctor.call('GET', CANCEL)).code).toBe(403);
    expect((await doctor.call('POST', CANCEL, { body: { rows: [seen(one)] } })).code).toBe(403);
    expect(await ningbo.get(CANCEL, { ids: one.id })).toEqual({ rows: [], names: [], skipped: [] });
    expect(await run(ningbo, CANCEL, [one])).toMatchObject([{ id: one.id, name: null }]);
    expect((await run(admin, CANCEL, [cancelled]))[0].reason).toContain('状态为“已取消”');
    expect(await statuses(one)).toEqual([1, 2]);
    expect((await admin.call('GET', `${BOOKINGS}/bulk/arrive`)).code).toBe(404);
  });

  test('answers a repeated batch as it did the first time', async () => {
    const made = await bookings(2);
    const body = { rows: made.map(seen), requestId: 'bulk-1' };
    const answers = await Promise.all([admin.post(CANCEL, body), admin.post(CANCEL, body)]);
    expect(answers).toEqual(Array(2).fill({ taken: answers[0].taken, refused: [] }));
    expect(await logged('appoint', 'cancel', made)).toHaveLength(answers[0].taken);
  });

  test.each([
    [{}, 'rows'],
    [{ rows: [7] }, 'rows'],
    [{ rows: Array(2).fill({ id: 1, version: 1 }) }, 'rows'],
    [{ rows: [], answers: [] }, 'answers'],
    [{ rows: [], ticked: 'yes' }, 'ticked'],
    [{ rows: [], filter: {} }, 'filter'],
    [{ rows: [], answers: { verify: 2 } }, 'rejectReason'],
  ])('refuses %j', async (body, name) => {
    const { data } = await admin.call('POST', `${CASES}/bulk/review`, { body });
    expect(Object.keys(data.errors)).toEqual([name]);
  });

  test('asks once, and gives its handler each row', async () => {
    const path = `${WARNINGS}/bulk/handle`;
    const { rows } = await root.get(path, { status: 'open' });
    expect(rows.length).toBeGreaterThan(1);
    expect(await run(root, path, rows, { note: '已通报' })).toEqual([]);
    for (const row of await root.rows(WARNINGS, { ids: rows.map(({ id }) => id) })) {
      expect(row).toMatchObject({
        status: 'handled',
        note: '已通报',
        closedAt: expect.any(String),
      });
    }
    expect(await logged('warning', 'handle', rows)).toHaveLength(rows.length);
  });

  test("reviews a model's pending cases, and others only if they are ticked", async () => {
    const path = `${CASES}/bulk/review`;
    const model = await newModel();
    const examined = exam({ teeth: molars(SEALED) });
    await Promise.all([examined, examined, {}].map((values) => newCase(model, values)));
    const { rows, skipped } = await admin.get(path, { modelId: model.id });
    expect(skipped).toMatchObject([{ reason: '状态为“未生成”', count: 1 }]);
    const verdicts = async () =>
      (await admin.rows(CASES, { ids: rows.map(({ id }) => id) })).map((row) => [
        row.verify,
        row.rejectReason,
      ]);
    await run(admin, path, rows, { verify: 2, rejectReason: '牙位有误' });
    expect(await verdicts()).toEqual(Array(2).fill([2, '牙位有误']));
    expect((await admin.get(path, { modelId: model.id })).rows).toEqual([]);
    expect((await admin.get(path, { ids: rows.map(({ id }) => id) })).rows).toEqual(rows);
    // A colleague who counted them before the rejection, which left their versions alone.
    expect(await run(root, path, rows, { verify: 1 })).toMatchObject(
      rows.map(({ id }) => ({ id, reason: expect.stringContaining('驳回') })),
    );
    expect(await run(admin, path, rows, { verify: 1 }, true)).toEqual([]);
    expect(await verdicts()).toEqual(Array(2).fill([1, null]));
    expect((await admin.get(`${CASES}/list`, { modelId: model.id, verify: 1 })).total).toBe(2);
  });
});

describe('a bulk deletion', () => {
  test('goes on past a row that is in use, and logs each of the others', async () => {
    const { hospitalId } = campus;
    const system = { db: site.db, behaviours: {}, principal: systemPrincipal('测试') };
    const values = { type: 2, regionCode: '330106', hospitalId };
    const made = Array.from({ length: 600 }, (_, at) => ({ ...values, name: `成批${at}` }));
    const ids = await addMany(system, school, made);
    await newModel({ schoolId: ids[300] });
    const { rows } = await admin.get(`${SCHOOLS}/bulk/delete`, { keyword: '成批' });
    expect(await run(admin, `${SCHOOLS}/bulk/delete`, rows)).toEqual([
      { id: ids[300], name: '成批300', reason: expect.stringContaining('仍被1条模型记录使用') },
    ]);
    expect(await admin.rows(SCHOOLS, { keyword: '成批' })).toHaveLength(1);
    expect(await logged('school', 'delete', rows)).toHaveLength(599);
  });

  test('skips what the user may only read, and keeps a row that has changed', async () => {
    const path = `${SCHOOLS}/bulk/delete`;
    const values = { type: 2, regionCode: '330106' };
    const visited = await root.post(SCHOOLS, { ...values, name: '他管学校' });
    await newModel({ schoolId: visited.id, hospitalId: campus.hospitalId }, root);
    const own = await admin.post(SCHOOLS, { ...values, name: '自管学校' });
    const { rows, skipped } = await admin.get(path, { keyword: '管学校' });
    expect(skipped).toEqual([{ reason: '不在您可修改的范围内', count: 1, names: ['他管学校'] }]);
    await admin.change(SCHOOLS, own.id, { contact: '王老师' });
    expect(await run(admin, path, [...rows, visited])).toHaveLength(2);
    expect(await admin.rows(SCHOOLS, { keyword: '管学校' })).toHaveLength(2);
  });

  test('of models takes their rosters along, keeps one with an exam, and can be repeated', async () => {
    const path = `${MODELS}/bulk/delete`;
    const models = [await newModel(), await newModel(), await newModel()];
    await newCase(models[0]);
    await newCase(models[1], exam({ teeth: molars(SEALED) }));
    const body = { rows: [seen(models[0])], requestId: 'bulk-2' };
    const answers = [await admin.post(path, body), await admin.post(path, body)];
    expect(answers).toEqual(Array(2).fill({ taken: 1, refused: [] }));
    expect(await run(admin, path, models.slice(1))).toMatchObject([{ id: models[1].id }]);
    expect(await admin.rows(MODELS, { ids: models.map(({ id }) => id) })).toHaveLength(1);
  });

  test('takes a filter only where the manifest says so, and never the last campus', async () => {
    const path = `${CAMPUSES}/bulk/delete`;
    const place = { regionCode: '330106', editions: ['government'] };
    const { id: hospitalId } = await root.post('/api/sys/hospital', { ...place, name: '成批医院' });
    await root.post(CAMPUSES, { hospitalId, name: '二院区', regionCode: '330106' });
    expect((await root.call('GET', path, { query: { hospitalId } })).code).toBe(400);
    const refused = await run(root, path, await root.rows(CAMPUSES, { hospitalId }));
    expect(refused).toMatchObject([{ reason: '医院至少要保留一个院区' }]);
  });
});
