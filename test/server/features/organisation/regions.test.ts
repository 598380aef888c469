import { expect, test } from 'vitest';
import { systemPrincipal } from '../../../../src/engine/server/gateway';
import { addShippedRegions } from '../../../../src/features/organisation/server/regions';
import { behaviours } from '../../../../src/server/features';
import { PHONES } from '../../../support/client';
import { importInto } from '../../../support/imports';
import { startSite } from '../../../support/site';

const [API, SCHOOLS, ADMINS] = ['region', 'school', 'admin'].map((name) => `/api/sys/${name}`);
const [MODELS, QUOTAS] = ['/api/fad/model', '/api/fad/quota'];

const site = await startSite();
const root = await site.signIn(PHONES.superAdmin);
const area = await site.signIn(PHONES.areaAdmin);
const areaId = (await area.get('/api/sys/user/info')).id;

const entry = async (code) =>
  (await root.rows(API, { keyword: code })).find((r) => r.code === code);
const addSchool = (name, regionCode) => root.post(SCHOOLS, { name, regionCode, type: 2 });
const names = (rows) => rows.map(({ name }) => name).sort();
const act = async (code, action, body = {}) =>
  root.call('POST', `${API}/${(await entry(code)).id}/${action}`, { body });
const tree = async (query) => JSON.stringify(await root.get('/api/sys/area/tree', query));

let serial = 12877000000;
const addAdmin = (name, regionCode) =>
  root.post(ADMINS, {
    name,
    phone: String(++serial),
    role: 2,
    regionCode,
    editions: ['government'],
  });

async function schoolsOfAdminOf(regionCode) {
  await root.change(ADMINS, areaId, { regionCode });
  await area.get('/api/sys/user/info');
  return names(await area.rows(SCHOOLS));
}

test('重庆市 reaches its counties, and a city with no districts holds schools', async () => {
  await addSchool('两江小学', '500157');
  await addSchool('城口小学', '500229');
  expect(await schoolsOfAdminOf('500100')).toEqual(['两江小学', '城口小学']);
  expect(await schoolsOfAdminOf('500200')).toEqual(['城口小学']);
  expect(await area.get('/api/sys/area/names', { regionCode: '500200' })).toMatchObject({
    500229: '城口县',
  });
  await addSchool('市属小学', '460400');
  await addSchool('那大小学', '460400100');
  expect((await addSchool('和庆小学', '460402')).regionCode).toBe('460400101');
  expect(await schoolsOfAdminOf('460400')).toHaveLength(3);
  expect(await schoolsOfAdminOf('460401')).toEqual(['那大小学']);
  await expect(addSchool('某小学', '500200')).rejects.toThrow('请选择到区县');
  await schoolsOfAdminOf('330100');
});

test('only a super admin changes regions, and only those of the deployment', async () => {
  const zj = await site.signIn(PHONES.superAdmin, { host: 'zj.localhost' });
  const [far, near] = [await entry('500157'), await entry('330106')];
  const before = await site.contents();
  const answers = [
    await area.call('GET', `${API}/list`),
    await area.call('POST', API, { body: { code: '330198', name: '新区' } }),
    await area.call('POST', `${API}/${near.id}/retire`, { body: {} }),
    await root.call('DELETE', `${API}/${near.id}`),
    await zj.call('POST', API, { body: { code: '500198', name: '新区' } }),
    await zj.call('POST', `${API}/${far.id}/retire`, { body: {} }),
    await zj.call('POST', `${API}/${near.id}/merge`, { body: { into: '500157' } }),
  ];
  expect(answers.map(({ code }) => code)).toEqual([403, 403, 403, 403, 403, 404, 403]);
  expect(await site.contents()).toEqual(before);
});

test.each([
  ['33019', '新区', '六位'],
  ['330001', '新区', '六位'],
  ['339801', '新区', '上级地区 339800'],
  ['330106001', '新镇', '不设区'],
  ['441999001', '新镇', '不能是 99'],
  ['330106', '新区', '已存在'],
  ['330198', '西湖区', '同级已有西湖区'],
])('the new region %s %s is refused', async (code, name, why) => {
  await expect(root.post(API, { code, name })).rejects.toThrow(why);
});

test('a region is added, renamed and retired, and its records stay editable', async () => {
  const { id } = await root.post(API, { code: '133101', name: '启动区' });
  const school = await addSchool('启动小学', '133101');
  await root.change(API, id, { name: '起步区' });
  expect((await root.get(`${SCHOOLS}/${school.id}`)).names.regionCode).toBe(
    '河北省 / 雄安新区 / 起步区',
  );
  const file = [
    ['学校名称', '学校类型', '所在地区'],
    ['启动小学', '小学', '雄安新区启动区'],
  ];
  await importInto(root, SCHOOLS, file);
  expect(await root.rows(SCHOOLS, { regionCode: '133100' })).toHaveLength(1);

  await act('133101', 'retire');
  expect(await tree()).not.toContain('起步区');
  expect(await tree({ retired: true })).toContain('起步区');
  const city = await addSchool('新区小学', '133100');
  await root.change(SCHOOLS, school.id, { contact: '王老师' });
  await act('133101', 'reinstate');
  await root.change(SCHOOLS, city.id, { contact: '王老师' });
  await expect(addSchool('另一小学', '133100')).rejects.toThrow('请选择到区县');
});

test("another server's change holds at the next call", async () => {
  await site.query("update region set name = '别处改的区' where code = '133101'");
  await site.query("update setting set value = 'another' where name = 'regions'");
  expect(await tree()).toContain('别处改的区');
});

test('a merge tells what it touches, refuses clashes, and keeps the totals', async () => {
  const [model] = await root.rows(MODELS, { regionCode: '330106', modelTypeId: 1, yearType: 1 });
  const figures = (query) =>
    root.get('/api/fad/statistics', { modelTypeId: 1, yearType: 1, by: 'region', ...query });
  const [whole, moved] = [await figures(), await figures({ regionCode: '330106' })];
  const schools = await root.rows(SCHOOLS, { regionCode: '330106' });
  await root.post(API, { code: '330198', name: '湖西区' });
  const { name, type, hospitalId } = schools[0];
  const twin = await root.post(SCHOOLS, {
    name: `${name}\u200b`,
    type,
    hospitalId,
    regionCode: '330198',
  });
  const plan = { hospitalId: model.hospitalId, modelTypeId: 1, year: 2019, amount: 5 };
  const quota = await root.post(QUOTAS, { ...plan, regionCode: '330106' });
  const rival = await root.post(QUOTAS, { ...plan, regionCode: '330198' });
  const merge = (agreed) => act('330106', 'merge', { into: '330198', agreed });
  expect((await merge()).message).toMatch(new RegExp(`重叠.*两地都有学校“${name}”`));
  await root.delete(`${SCHOOLS}/${twin.id}`);
  await root.delete(`${QUOTAS}/${rival.id}`);

  const { agreed } = (await merge()).data.question;
  await addAdmin('湖西管理员', '330198');
  const before = await site.contents();
  const asked = await merge(agreed);
  expect(asked.data.question.effects[0]).toMatch(
    /学校（所在地区）\d+ 条.*将扩大的管理员：.*湖西管理员/s,
  );
  expect(await site.contents()).toEqual(before);
  expect((await merge(asked.data.question.agreed)).data).toMatchObject({
    status: 3,
    mergedInto: '330198',
  });

  const columns = await site.query(
    "select table_name, column_name from information_schema.columns where table_schema = 'public' and column_name like '%region_code'",
  );
  const left = columns.map(
    (c) => `select '${c.table_name}' from "${c.table_name}" where ${c.column_name} = '330106'`,
  );
  expect(await site.query(left.join(' union '))).toEqual([]);
  expect((await figures()).sum).toEqual(whole.sum);
  expect((await figures({ regionCode: '330106' })).list).toMatchObject([
    { id: '330198', name: '湖西区' },
  ]);
  expect((await figures({ regionCode: '330198' })).sum).toEqual(moved.sum);
  expect((await root.get(`${QUOTAS}/${quota.id}`)).name).toMatch(/年[^（]+（湖西区）$/);
  expect(
    (await root.get('/api/fad/statistics/wall/figures', { modelTypeId: 1 })).merges,
  ).toMatchObject({
    330106: '330198',
    441912: '441900121',
  });
  expect((await addSchool('旧码小学', '330106')).regionCode).toBe('330198');
  expect(
    await site.query(
      `select changes from audit where resource = 'school' and row_id = ${schools[0].id} order by id desc limit 1`,
    ),
  ).toEqual([{ changes: { regionCode: { from: '330106', to: '330198' } } }]);
  expect((await act('330100', 'merge', { into: '330200' })).message).toContain('下级地区');
});

test('work in a county of 重庆 counts under the city, and toward one quota', async () => {
  const [{ id, hospitalId, year }] = await root.rows(MODELS, {
    modelTypeId: 1,
    yearType: 1,
    order: '+id',
  });
  await site.query(`update model set region_code = '500229' where id = ${id}`);
  const byCity = { modelTypeId: 1, regionCode: '500100', by: 'region', level: 'city' };
  const { list } = await root.get('/api/fad/statistics', { ...byCity, yearType: 1 });
  expect(list).toMatchObject([{ id: '500100', name: '重庆市' }]);
  const plan = { hospitalId, year, modelTypeId: 1, amount: 5 };
  const county = await root.post(QUOTAS, { ...plan, regionCode: '500229' });
  const city = await root.post(QUOTAS, { ...plan, regionCode: '500157' });
  const done = async () =>
    (await root.get('/api/fad/statistics/quota', { modelTypeId: 1, year, regionCode: '500000' }))
      .sum.done;
  const once = await done();
  await site.query(`update quota set region_code = '500100' where id = ${city.id}`);
  expect([once > 0, await done()]).toEqual([true, once]);
  await root.change(QUOTAS, county.id, { amount: 6 });
});

test("a city's quota is not set against only the work outside its towns", async () => {
  const pairs = await site.query(`select hospital_id, year, array_agg(id) as ids from model
    where model_type_id = 1 and year_type = 1 and edition = 'government' and region_code like '33%'
      and id in (select model_id from tally where sealed_teeth > 0)
    group by 1, 2 having count(*) > 1`);
  const [{ hospital_id: hospitalId, year, ids }] = pairs;
  await root.post(QUOTAS, { hospitalId, year, modelTypeId: 1, amount: 5, regionCode: '442000' });
  const cityLine = async (id, code) => {
    await site.query(`update model set region_code = '${code}' where id = ${id}`);
    const query = { modelTypeId: 1, year, regionCode: '442000', level: 'district' };
    return (await root.get('/api/fad/statistics/quota', query)).list[0];
  };
  const alone = await cityLine(ids[0], '442000');
  expect([alone.quota, alone.done > 0, alone.quotaOnly]).toEqual([5, true, undefined]);
  expect(await cityLine(ids[1], '442000118')).toEqual({ ...alone, quotaOnly: true });
});

test('an upgrade moves records to the official codes, unless they clash or widen an admin', async () => {
  const old = { 虎门小学: '441912', 园区小学: '320590', 苏州小学: '320571', 高新小学: '340190' };
  for (const [name, code] of Object.entries(old)) {
    const { id } = await addSchool(name, '130102');
    await site.query(`update school set region_code = '${code}' where id = ${id}`);
  }
  await addSchool('高新小学', '340171');
  await addAdmin('园区管理员', '320571');
  await site.query(`update account set region_code = '441912' where id = ${areaId}`);
  await site.query("delete from region where left(code, 2) in ('32', '34', '44')");
  await site.db.transaction((db) =>
    addShippedRegions({ db, behaviours, principal: systemPrincipal('系统') }),
  );
  const statuses = await Promise.all(['441912', '320590', '340190'].map(entry));
  expect(statuses.map(({ status }) => status)).toEqual([3, 2, 2]);
  expect((await area.get('/api/sys/user/info')).territory).toBe('441900121');
  expect(await area.rows(SCHOOLS)).toMatchObject([{ name: '虎门小学', regionCode: '441900121' }]);
  expect(names(await root.rows(SCHOOLS, { regionCode: '320590' }))).toEqual(['园区小学']);
  expect((await entry('133101')).name).toBe('别处改的区');
});
