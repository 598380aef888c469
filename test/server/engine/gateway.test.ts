import { describe, expect, test } from 'vitest';
import { createMany, systemPrincipal } from '../../../src/engine/server/gateway';
import { school as schoolResource } from '../../../src/resources/school';
import { behaviours } from '../../../src/server/features';
import { PHONES } from '../../support/client';
import { startSite } from '../../support/site';

const site = await startSite();
const root = await site.signIn(PHONES.superAdmin);
const area = await site.signIn(PHONES.areaAdmin);
const admin = await site.signIn(PHONES.hospitalAdmin);

const HOSPITALS = '/api/sys/hospital';
const CAMPUSES = `${HOSPITALS}/campus`;
const DEPARTMENTS = `${CAMPUSES}/department`;
const SCHOOLS = '/api/sys/school';

let serial = 0;
const newSchool = (values = {}) => ({
  name: `网关小学${++serial}`,
  type: 2,
  regionCode: '330106',
  ...values,
});
const newHospital = (values = {}) =>
  root.post(HOSPITALS, { name: `网关医院${++serial}`, regionCode: '330106', ...values });
const refusalOf = async (client, method, path, body) => {
  const { code, data } = await client.call(method, path, { body });
  return [code, data?.errors];
};

describe('a list', () => {
  const ready = Promise.all(
    ['排序B', '排序100%', '排序A', '排序_', "排序'𠮷\\"].map((name) =>
      root.post(SCHOOLS, newSchool({ name, type: 5 })),
    ),
  );
  const names = async (query) => (await root.rows(SCHOOLS, query)).map(({ name }) => name);

  test('pages through every row once, ties broken by id', async () => {
    await ready;
    const { total } = await root.get(`${SCHOOLS}/list`);
    const rows = [];
    for (let page = 1; page <= Math.ceil(total / 7); page++) {
      rows.push(...(await root.get(`${SCHOOLS}/list`, { page, perPage: 7, order: '-type' })).list);
    }
    expect(new Set(rows.map(({ id }) => id)).size).toBe(total);
    expect(rows).toEqual(rows.toSorted((one, other) => other.type - one.type || other.id - one.id));
    expect(await root.get(`${SCHOOLS}/list`, { page: 1_000_000, perPage: 500 })).toEqual({
      list: [],
      total,
    });
  });

  test('searches for the text as typed, whatever it means to SQL', async () => {
    await ready;
    expect(await names({ keyword: '%' })).toEqual(['排序100%']);
    expect(await names({ keyword: '_' })).toEqual(['排序_']);
    expect(await names({ keyword: "'𠮷\\" })).toEqual(["排序'𠮷\\"]);
    expect(await names({ keyword: ' 排序a ' })).toEqual(['排序A']);
  });

  test('finds a phone however it is written', async () => {
    for (const filter of [{ keyword: '+86 128 0000 0004' }, { phone: '128-0000-0004' }]) {
      expect(await root.rows('/api/sys/doctor', filter)).toMatchObject([{ phone: '12800000004' }]);
    }
  });

  test('filters by region at any level, by several values and by range', async () => {
    const regions = async (regionCode) =>
      new Set((await root.rows(SCHOOLS, { regionCode })).map((row) => row.regionCode));
    expect(await regions('330200')).toEqual(new Set(['330203', '330212', '330282']));
    expect(await regions('460000')).toEqual(new Set(['460106', '460108']));
    const levels = (await root.rows('/api/sys/doctor', { level: '0,4' })).map(({ level }) => level);
    expect(new Set(levels)).toEqual(new Set([0, 4]));
    const skills = await root.rows('/api/sys/skills', { orderFrom: 2, orderTo: 3 });
    expect(skills.map(({ order }) => order)).toEqual([2, 3]);
    const supervisors = await root.rows('/api/sys/doctor', { supervise: true });
    expect(supervisors.map(({ phone }) => phone)).toEqual([PHONES.supervisor]);
  });

  test('names references and regions, and the hospital as its edition does', async () => {
    const shop = await site.signIn(PHONES.superAdmin, { host: 'business.localhost' });
    const [{ id }] = await root.rows(HOSPITALS, { keyword: '杏林' });
    const shown = async (client) => (await client.rows(CAMPUSES, { hospitalId: id }))[0].names;
    expect(await shown(root)).toMatchObject({
      hospitalId: '杭州市余杭区杏林妇儿医院',
      regionCode: '浙江省 / 杭州市 / 余杭区',
    });
    expect(await shown(shop)).toMatchObject({ hospitalId: '杏林儿童口腔中心' });
  });
});

describe('a write', () => {
  test('tidies what was typed, stamps the row and keeps the fields left out', async () => {
    const created = await admin.post(
      SCHOOLS,
      newSchool({ contact: ' 王老师 ', phone: '（０５７１）8000 0000' }),
    );
    const { name: adminName, hospitalId } = await admin.get('/user');
    expect(created).toMatchObject({
      contact: '王老师',
      phone: '0571-80000000',
      hospitalId,
      version: 1,
      createdBy: adminName,
    });
    const updated = await area.put(`${SCHOOLS}/${created.id}`, {
      version: 1,
      type: 3,
      createdBy: '别人',
      id: 1,
    });
    const { name: areaName } = await area.get('/user');
    expect(updated).toEqual({
      ...created,
      type: 3,
      version: 2,
      updatedBy: areaName,
      updatedAt: expect.any(String),
    });
  });

  test('takes back a whole row as it was read, from one who may not set all of it', async () => {
    const [hospital] = await admin.rows(HOSPITALS);
    const path = `${HOSPITALS}/${hospital.id}`;
    expect(await refusalOf(admin, 'PUT', path, { ...hospital, regionCode: '330102' })).toEqual([
      403,
      { regionCode: '您无权修改此项' },
    ]);
    expect(
      await refusalOf(admin, 'PUT', path, { ...hospital, editions: ['government', 'business'] }),
    ).toEqual([403, { editions: '您无权修改此项' }]);
    expect((await admin.put(path, { ...hospital, address: '新址' })).address).toBe('新址');
  });

  test('cannot take a row out of reach, or change what is fixed', async () => {
    const [one, other] = [await newHospital(), await newHospital()];
    const path = `${HOSPITALS}/${one.id}`;
    expect(await refusalOf(area, 'PUT', path, { version: 1, regionCode: '330203' })).toEqual([
      403,
      { regionCode: '超出您的管辖范围' },
    ]);
    expect(await refusalOf(area, 'PUT', path, { version: 1, editions: ['business'] })).toEqual([
      403,
      { editions: '必须包含当前版本' },
    ]);
    expect(await refusalOf(admin, 'POST', SCHOOLS, newSchool({ regionCode: '460106' }))).toEqual([
      403,
      { regionCode: '超出您的管辖范围' },
    ]);
    const [{ id, version }] = await root.rows(CAMPUSES, { hospitalId: one.id });
    expect(
      await refusalOf(root, 'PUT', `${CAMPUSES}/${id}`, { version, hospitalId: other.id }),
    ).toEqual([403, { hospitalId: '创建后不能修改' }]);
  });

  test('lets one of several edits of a version win, and tells the others who did', async () => {
    const { id } = await root.post(SCHOOLS, newSchool());
    const answers = await Promise.all(
      [1, 3, 4, 5].map((type) =>
        area.call('PUT', `${SCHOOLS}/${id}`, { body: { version: 1, type } }),
      ),
    );
    const [won, ...lost] = answers.toSorted((one, other) => one.code - other.code);
    const { updatedBy, updatedAt } = won.data;
    expect(await root.get(`${SCHOOLS}/${id}`)).toEqual(won.data);
    for (const answer of lost) {
      expect(answer).toMatchObject({
        code: 409,
        message: expect.stringContaining(updatedBy),
        data: { stale: { version: 2, updatedBy, updatedAt } },
      });
    }
  });

  test('refuses a duplicate on its field, and allows the name in another region', async () => {
    const { name } = await newHospital();
    expect(await refusalOf(root, 'POST', HOSPITALS, { name, regionCode: '330106' })).toEqual([
      409,
      { name: `已存在，不能重复。参见医院“${name}”` },
    ]);
    expect((await newHospital({ name, regionCode: '330102' })).name).toBe(name);
    const unowned = newSchool();
    await root.post(SCHOOLS, unowned);
    expect((await refusalOf(root, 'POST', SCHOOLS, unowned))[0]).toBe(409);
  });

  test('leaves an audit row of what changed', async () => {
    const { id } = await area.post(SCHOOLS, newSchool({ name: '留痕小学' }));
    await area.put(`${SCHOOLS}/${id}`, { version: 1, type: 1, name: '留痕小学' });
    await area.delete(`${SCHOOLS}/${id}`);
    const trail = await site.query(
      `select account_id, action, changes from audit where resource = 'school' and row_id = ${id} order by id`,
    );
    expect(trail.map(({ action, changes }) => [action, changes.type])).toEqual([
      ['create', { from: null, to: 2 }],
      ['update', { from: 2, to: 1 }],
      ['delete', { from: 1, to: null }],
    ]);
    expect(trail[1]).toEqual({
      account_id: (await area.get('/user')).id,
      action: 'update',
      changes: { type: { from: 2, to: 1 } },
    });
  });

  test('of a batch is all or nothing, and answers in order', async () => {
    const context = { db: site.db, behaviours, principal: systemPrincipal('测试') };
    const batch = Array.from({ length: 1200 }, () =>
      newSchool({ hospitalId: 2, regionCode: '330127' }),
    );
    const before = await site.contents();
    await expect(createMany(context, schoolResource, [...batch, batch[0]])).rejects.toThrow(
      'Already exists',
    );
    expect(await site.contents()).toEqual(before);
    const rows = await createMany(context, schoolResource, batch);
    expect(rows.map(({ name }) => name)).toEqual(batch.map(({ name }) => name));
  });
});

describe('a requestId', () => {
  test('repeats the answer and not the write, even when both arrive at once', async () => {
    const body = { ...newSchool(), requestId: 'twice' };
    const [first, ...repeats] = await Promise.all([1, 2, 3].map(() => root.post(SCHOOLS, body)));
    expect(repeats).toEqual([first, first]);
    expect(await root.rows(SCHOOLS, { name: body.name })).toEqual([first]);
    const remove = () =>
      root.data('DELETE', `${SCHOOLS}/${first.id}`, { query: { requestId: 'gone' } });
    expect([await remove(), await remove()]).toEqual([first, first]);
  });

  test('is free again after a refusal, belongs to one user, and refuses other content', async () => {
    const body = { ...newSchool(), requestId: 'retry' };
    expect((await root.call('POST', SCHOOLS, { body: { ...body, type: 9 } })).code).toBe(400);
    const { id } = await root.post(SCHOOLS, body);
    expect(await root.call('POST', SCHOOLS, { body: { ...body, type: 1 } })).toMatchObject({
      code: 409,
      data: { earlier: { id, type: body.type } },
    });
    expect((await area.post(SCHOOLS, { ...body, hospitalId: 1 })).id).not.toBe(id);
  });
});

describe('the organisation', () => {
  test('gives a new hospital its campus and department, and takes them with it', async () => {
    const { id } = await newHospital({ address: '某路1号' });
    const [campus] = await root.rows(CAMPUSES, { hospitalId: id });
    expect(campus).toMatchObject({
      name: '主院区',
      address: '某路1号',
      names: { defaultDepartmentId: '口腔科' },
    });
    const child = await root.post(DEPARTMENTS, {
      campusId: campus.id,
      name: '儿牙组',
      parentId: campus.defaultDepartmentId,
    });
    expect(await root.get(`${DEPARTMENTS}/tree`, { hospitalId: id })).toEqual([
      {
        id: campus.defaultDepartmentId,
        name: '口腔科',
        children: [{ id: child.id, name: '儿牙组', children: [] }],
      },
    ]);
    expect(
      await root.get(`${DEPARTMENTS}/options`, { hospitalCampusId: campus.id, name: '儿' }),
    ).toEqual([{ id: child.id, name: '儿牙组' }]);
    await root.delete(`${HOSPITALS}/${id}`);
    expect([
      await root.rows(CAMPUSES, { hospitalId: id }),
      await root.rows(DEPARTMENTS, { hospitalId: id }),
    ]).toEqual([[], []]);
  });

  test('refuses to delete what is in use, naming what uses it', async () => {
    const { id, name } = await newHospital();
    const [campus] = await root.rows(CAMPUSES, { hospitalId: id });
    const skill = await root.post('/api/sys/skills', { name: '在用技能' });
    await root.post(SCHOOLS, newSchool({ hospitalId: id }));
    await root.post('/api/sys/doctor', {
      name: '某医生',
      phone: '12892000001',
      level: 1,
      departmentId: campus.defaultDepartmentId,
      skillIds: [skill.id],
    });
    const reason = async (path) => {
      const { code, message } = await root.call('DELETE', path);
      return `${code} ${message}`;
    };
    expect(await reason(`${HOSPITALS}/${id}`)).toBe(
      `409 “${name}”仍被1条医生记录、1条学校记录使用，不能删除`,
    );
    expect(await reason(`${DEPARTMENTS}/${campus.defaultDepartmentId}`)).toBe(
      '409 “口腔科”仍被1条院区记录、1条医生记录使用，不能删除',
    );
    expect(await reason(`/api/sys/skills/${skill.id}`)).toBe(
      '409 “在用技能”仍被1条医生记录使用，不能删除',
    );
  });

  test("keeps a hospital's last campus, and a campus's default department", async () => {
    const [{ id, version }] = await root.rows(CAMPUSES, { hospitalId: (await newHospital()).id });
    expect((await root.call('DELETE', `${CAMPUSES}/${id}`)).message).toBe('医院至少要保留一个院区');
    expect(
      await refusalOf(root, 'PUT', `${CAMPUSES}/${id}`, { version, defaultDepartmentId: null }),
    ).toEqual([400, { defaultDepartmentId: '不能为空' }]);
  });

  test('keeps references within their campus', async () => {
    const [main, branch] = await admin.rows(CAMPUSES, { order: '+id' });
    const body = {
      name: '某医生',
      phone: '12892000002',
      level: 1,
      campusId: main.id,
      departmentId: branch.defaultDepartmentId,
    };
    expect(await refusalOf(admin, 'POST', '/api/sys/doctor', body)).toEqual([
      400,
      { departmentId: '与所属院区不符' },
    ]);
    const [doctor] = await admin.rows('/api/sys/doctor', { campusId: main.id });
    expect(
      await refusalOf(admin, 'PUT', `/api/sys/doctor/${doctor.id}`, {
        version: doctor.version,
        campusId: branch.id,
      }),
    ).toEqual([400, { departmentId: '与所属院区不符' }]);
    expect(
      await refusalOf(admin, 'PUT', `${CAMPUSES}/${main.id}`, {
        version: main.version,
        defaultDepartmentId: branch.defaultDepartmentId,
      }),
    ).toEqual([400, { defaultDepartmentId: '与院区不符' }]);
  });

  test('never lets a tree loop, even by two moves at once', async () => {
    const [{ id: campusId }] = await admin.rows(CAMPUSES);
    for (let round = 0; round < 5; round++) {
      const [one, other] = await Promise.all(
        ['甲', '乙'].map((name) => admin.post(DEPARTMENTS, { campusId, name: name + round })),
      );
      const move = (row, parent) =>
        refusalOf(admin, 'PUT', `${DEPARTMENTS}/${row.id}`, { version: 1, parentId: parent.id });
      const loop = [400, { parentId: '不能选择自身或自己的下级' }];
      expect(await move(one, one)).toEqual(loop);
      expect((await Promise.all([move(one, other), move(other, one)])).toSorted()).toEqual([
        [200, undefined],
        loop,
      ]);
    }
  });

  test('offers the institutions above a user, and not those beside', async () => {
    const { list } = await admin.get('/api/sys/institution/lookup', { wide: true });
    expect(list.map(({ name }) => name)).toEqual([
      '浙江省儿童口腔项目办公室',
      '杭州市儿童口腔项目办公室',
      '杭州市卫生健康委员会',
      '西湖区疾病预防控制中心',
    ]);
  });

  test("gives the area tree of the caller, of a campus's city, or of the deployment", async () => {
    const outline = async (client, query) =>
      (await client.get('/api/sys/area/tree', query)).map(
        ({ name, children }) => `${name} ${children.length}`,
      );
    const [{ id: hospitalCampusId }] = await root.rows(CAMPUSES, { regionCode: '460000' });
    expect(await outline(area)).toEqual(['浙江省 1']);
    expect(await outline(area, { all: true })).toHaveLength(35);
    expect(
      await outline(await site.signIn(PHONES.areaAdmin, { host: 'zj.localhost' }), { all: true }),
    ).toEqual(['浙江省 11']);
    expect(await outline(root, { hospitalCampusId })).toEqual(['海南省 1']);
  });
});
