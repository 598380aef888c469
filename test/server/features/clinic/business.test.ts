import { describe, expect, test } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { PASSWORD, PHONES } from '../../../support/client';
import { png, upload } from '../../../support/files';
import { startSite } from '../../../support/site';

const [ACTIVITIES, BANNERS, COUPONS, ISSUED, SERVICES, PROGRAMS] = [
  'activity',
  'banner',
  'coupon',
  'coupon/issued',
  'service',
  'mini-program',
].map((name) => `/api/biz/${name}`);

const site = await startSite();
const host = 'business.localhost';
const [root, area, admin, shopRoot, shop] = await Promise.all([
  site.signIn(PHONES.superAdmin),
  site.signIn(PHONES.areaAdmin),
  site.signIn(PHONES.hospitalAdmin),
  site.signIn(PHONES.superAdmin, { host }),
  site.signIn(PHONES.businessAdmin, { host }),
]);

async function newAdmin(phone, values) {
  const { oneTimePassword } = await shopRoot.post('/api/sys/admin', {
    name: '新',
    phone,
    ...values,
  });
  const first = await site.signIn(phone, { host, password: oneTimePassword });
  await first.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  return site.signIn(phone, { host });
}

const [both] = await shopRoot.rows('/api/sys/hospital', { keyword: '杏林' });
const [rival, shopArea] = await Promise.all([
  newAdmin('12890000001', { role: 3, hospitalId: both.id }),
  newAdmin('12890000002', { role: 2, regionCode: '330100' }),
]);
const [sealing, varnish] = await shop.rows(SERVICES, { order: '+id' });

const thisWeek = { startDate: today(), endDate: addDays(today(), 7) };
const post = (client, path, body = {}) => client.call('POST', path, { body });
const codes = async (calls) => (await Promise.all(calls)).map(({ code }) => code).sort();

test.each([
  // How many rows each may read, and look up. Null is a refusal.
  ['the clinic', shop, [3, 3], [3, 3], [5, 5], [4, 4]],
  ['another clinic', rival, [0, 0], [0, 0], [0, 0], [0, 0]],
  ['a business area admin', shopArea, [3, 3], [null, 3], [null, null], [null, 4]],
  ['a business super admin', shopRoot, [3, 3], [null, 3], [null, null], [4, 4]],
  ['a government super admin', root, [null, null], [null, null], [null, null], [null, 0]],
  ['a public hospital', admin, [null, null], [null, null], [null, null], [null, 0]],
])(
  "%s has these of the demo's banners, coupons, codes and services",
  async (_, client, ...seen) => {
    const count = async (path) => (await client.call('GET', path)).data?.total ?? null;
    for (const [index, api] of [BANNERS, COUPONS, ISSUED, SERVICES].entries()) {
      const [read] = seen[index];
      expect([await count(`${api}/list`), await count(`${api}/lookup`)], api).toEqual(seen[index]);
      expect((await post(client, api)).code, api).toBe(read === null || api === ISSUED ? 403 : 400);
    }
  },
);

describe('a coupon', () => {
  const terms = (values) => ({ name: '券', amountOff: '10', quantity: 3, ...thisWeek, ...values });
  const newCoupon = (values) => shop.post(COUPONS, terms(values));
  const tryIssue = ({ id }, client = shop) =>
    post(client, `${COUPONS}/${id}/issue`, { phone: '12800007001' });
  const codeOf = async (coupon) => (await tryIssue(coupon)).data.code;
  const redeem = (code, values, client = shop) =>
    post(client, `${ISSUED}/redeem`, { code, spend: '100', ...values });
  async function tryEdit({ id }, values) {
    const { version } = await shop.get(`${COUPONS}/${id}`);
    return shop.call('PUT', `${COUPONS}/${id}`, { body: { version, ...values } });
  }

  test.each([
    [{ amountOff: null }, { amountOff: '不能为空' }],
    [{ kind: 2 }, { percentOff: '不能为空' }],
    [{ kind: 2, percentOff: 101 }, { percentOff: '不能大于100' }],
    [{ amountOff: '100', minimumSpend: '99.99' }, { minimumSpend: '不能小于减免金额' }],
    [{ amountOff: '0.001' }, { amountOff: '最多2位小数' }],
    [{ endDate: '2020-01-01' }, { endDate: '不能早于开始日期' }],
  ])('with %j is refused', async (values, errors) => {
    expect((await post(shop, COUPONS, terms(values))).data.errors).toEqual(errors);
  });

  test.each([
    [{ amountOff: '9', minimumSpend: '10' }, '10', '9.00', '1.00'],
    [{ amountOff: '20' }, '0.07', '0.07', '0.00'],
    [{ kind: 2, percentOff: 15 }, '4.10', '0.62', '3.48'],
    [{ kind: 2, percentOff: 33 }, '999999998.99', '329999999.67', '669999999.32'],
  ])('of %j on a bill of %s takes off %s', async (values, spend, reduction, payable) => {
    const { data } = await redeem(await codeOf(await newCoupon(values)), { spend });
    expect(data).toMatchObject({ status: 2, reduction, payable });
  });

  test('is never issued past its quantity, however many ask at once', async () => {
    const coupon = await newCoupon();
    const asked = Array.from({ length: 10 }, () => tryIssue(coupon));
    expect(await codes(asked)).toEqual([200, 200, 200, ...Array(7).fill(409)]);
    const given = (await Promise.all(asked)).flatMap(({ data }) => data?.code ?? []);
    const listed = await shop.rows(ISSUED, { couponId: coupon.id });
    expect(listed.map(({ code }) => code).sort()).toEqual(given.sort());
    expect(listed[0]).toMatchObject({
      code: expect.stringMatching(/^[A-Za-z\d]{8,14}$/),
      phone: '128****7001',
    });
    expect((await tryEdit(coupon, { quantity: 2 })).data.errors).toEqual({
      quantity: '不能小于已发放数',
    });
  });

  test('is redeemed once per code, however many try at once', async () => {
    const coupon = await newCoupon();
    const three = [await codeOf(coupon), await codeOf(coupon), await codeOf(coupon)];
    const tries = [...three, ...three, ...three].map((code) => redeem(code));
    expect(await codes(tries)).toEqual([200, 200, 200, ...Array(6).fill(409)]);
    expect(await shop.get(`${COUPONS}/${coupon.id}`)).toMatchObject({ issued: 3, redeemed: 3 });
    expect((await redeem(three[0])).message).toContain('状态为“已核销”');
  });

  test('is issued once when the request is repeated', async () => {
    const { id } = await newCoupon();
    const issue = () =>
      shop.post(`${COUPONS}/${id}/issue`, { phone: '12800007001', requestId: 'a' });
    expect(await issue()).toEqual(await issue());
    expect(await shop.rows(ISSUED, { couponId: id })).toHaveLength(1);
  });

  test('is redeemed on its own terms only, and a refusal uses nothing up', async () => {
    const coupon = await newCoupon({ minimumSpend: '100', serviceIds: [varnish.id] });
    const code = await codeOf(coupon);
    expect((await redeem(code, { spend: '99.99', serviceId: sealing.id })).data.errors).toEqual({
      spend: '须满100.00元',
      serviceId: '此券只适用于：全口涂氟',
    });
    expect((await redeem(code)).code).toBe(400);
    const fair = { serviceId: varnish.id };
    for (const [change, reason] of [
      [{ startDate: addDays(today(), 1) }, '起才能使用'],
      [{ startDate: addDays(today(), -2), endDate: addDays(today(), -1) }, '到期'],
      [{ enabled: false }, '优惠券的状态为“停用”'],
    ]) {
      await tryEdit(coupon, { ...thisWeek, ...change });
      expect((await redeem(code, fair)).message).toContain(reason);
      expect((await tryIssue(coupon)).code, reason).toBe(reason === '起才能使用' ? 200 : 409);
    }
    await tryEdit(coupon, { enabled: true, endDate: today() });
    const spaced = code.replace(/\d{4}/g, '$& ');
    expect((await redeem(spaced, fair)).data).toMatchObject({ ...fair, spend: '100.00' });
  });

  test("is unknown to another clinic, like a code that doesn't exist", async () => {
    const coupon = await newCoupon();
    const unknown = await redeem('00000000', {}, rival);
    expect(unknown).toMatchObject({ code: 404, data: { errors: { code: expect.any(String) } } });
    expect(await redeem(await codeOf(coupon), {}, rival)).toEqual(unknown);
    expect((await tryIssue(coupon, rival)).code).toBe(404);
    expect((await redeem('短')).data.errors).toEqual({ code: '请输入8到14位字母或数字' });
  });

  test('keeps its terms while anyone holds it, and gets a revoked place back', async () => {
    const coupon = await newCoupon({ quantity: 1 });
    const code = await codeOf(coupon);
    expect(Object.keys((await tryEdit(coupon, { amountOff: '1' })).data.errors)).toEqual([
      'amountOff',
    ]);
    const [{ id }] = await shop.rows(ISSUED, { code });
    await shop.post(`${ISSUED}/${id}/revoke`);
    expect((await redeem(code)).code).toBe(409);
    expect((await tryEdit(coupon, { amountOff: '1' })).code).toBe(200);
    expect((await tryIssue(coupon)).code).toBe(200);
  });
});

describe('an activity', () => {
  const plan = (values) => ({ title: '义诊', content: '<p>欢迎</p>', ...thisWeek, ...values });

  test("without a hospital needs an area in its author's territory, and stays in its edition", async () => {
    expect((await post(area, ACTIVITIES, plan())).data.errors).toEqual({ regionCode: '不能为空' });
    expect((await post(area, ACTIVITIES, plan({ regionCode: '330200' }))).code).toBe(403);
    const { id } = await area.post(ACTIVITIES, plan({ regionCode: '330100' }));
    const ofClinic = await shopRoot.post(ACTIVITIES, plan({ hospitalId: both.id }));
    const seen = async (client) =>
      (await client.rows(ACTIVITIES, { ids: `${id},${ofClinic.id}` })).map((row) => row.id);
    expect(await Promise.all([root, area, admin, shopArea, rival].map(seen))).toEqual([
      [id],
      [id],
      [],
      [ofClinic.id],
      [ofClinic.id],
    ]);
  });

  test("of a hospital stays the hospital's, and loses any script", async () => {
    const content = '<p onclick="x()">欢迎</p><script>x()</script>';
    const { id, version, ...row } = await admin.post(ACTIVITIES, plan({ content }));
    expect(row).toMatchObject({ content: '<p>欢迎</p>', published: false });
    const body = { version, hospitalId: null, regionCode: '330100' };
    expect((await admin.call('PUT', `${ACTIVITIES}/${id}`, { body })).code).toBe(403);
    expect((await admin.post(`${ACTIVITIES}/${id}/publish`)).published).toBe(true);
  });
});

test("a banner's target follows its jump page and its hospital", async () => {
  const banner = { title: '图', image: await upload(shopRoot, png()), jumpPage: 'service' };
  const errors = async (values) =>
    (await post(shopRoot, BANNERS, { ...banner, ...values })).data.errors;
  expect(await errors({ hospitalId: both.id })).toEqual({ serviceId: '不能为空' });
  expect(await errors({ hospitalId: both.id, serviceId: sealing.id })).toEqual({
    serviceId: '与所属医院不符',
  });
  const wide = await shopRoot.post(BANNERS, {
    ...banner,
    regionCode: '330100',
    serviceId: sealing.id,
  });
  expect(wide).toMatchObject({ hospitalId: null, names: { serviceId: sealing.name } });
  expect(await shopRoot.change(BANNERS, wide.id, { jumpPage: null })).toMatchObject({
    serviceId: null,
  });
});

test('a banner takes no withdrawn target, and stops while its target is withdrawn', async () => {
  const draft = await shop.post(ACTIVITIES, { title: '草', content: '<p>稿</p>', ...thisWeek });
  const image = await upload(shop, png());
  const values = { title: '图', image, jumpPage: 'activity', activityId: draft.id };
  expect((await post(shop, BANNERS, values)).data.errors.activityId).toContain('草稿');
  const [{ id: serviceId }] = await shop.rows(SERVICES, { onSale: false });
  const toService = { title: '图', image, jumpPage: 'service', serviceId };
  expect((await post(shop, BANNERS, toService)).data.errors.serviceId).toContain('已下架');

  await shop.post(`${ACTIVITIES}/${draft.id}/publish`);
  const { id, state } = await shop.post(BANNERS, values);
  const found = async (wanted) => (await shop.rows(BANNERS, { ids: id, state: wanted })).length;
  expect(state).toBe('live');
  await shop.post(`${ACTIVITIES}/${draft.id}/withdraw`);
  expect([await found('live'), await found('broken')]).toEqual([0, 1]);
  expect((await shop.change(BANNERS, id, { order: 3 })).state).toBe('broken');
  await shop.post(`${ACTIVITIES}/${draft.id}/publish`);
  expect(await found('live')).toBe(1);
  expect((await shop.change(BANNERS, id, { endDate: addDays(today(), -1) })).state).toBe('ended');
});

test('a coupon and its codes show when it has ended, and a scanned address finds a code', async () => {
  const dates = { startDate: addDays(today(), -9), endDate: today() };
  const made = await shop.post(COUPONS, { name: '将止', amountOff: '1', quantity: 9, ...dates });
  const issue = () => shop.post(`${COUPONS}/${made.id}/issue`, { phone: '12800007001' });
  const [used, left] = [await issue(), await issue()];
  const code = `https://example.org/coupon/issued?code=${used.code}`;
  await shop.post(`${ISSUED}/redeem`, { code, spend: '5' });
  const states = async (query) =>
    (await shop.rows(ISSUED, { couponId: made.id, order: '+state', ...query })).map(
      ({ state }) => state,
    );
  expect([made.state, await states()]).toEqual(['live', [1, 2]]);
  expect((await shop.change(COUPONS, made.id, { enabled: false })).state).toBe('off');
  expect(await states()).toEqual([2, 5]);
  await shop.change(COUPONS, made.id, { enabled: true, endDate: addDays(today(), -1) });
  expect(await shop.rows(COUPONS, { ids: made.id, state: 'live' })).toEqual([]);
  expect(await shop.rows(COUPONS, { ids: made.id, state: 'ended' })).toHaveLength(1);
  expect(await states({ state: 1 })).toEqual([]);
  expect(await states({ code: left.code, reveal: 'export' })).toEqual([4]);
});

test("the demo's pictures are served", async () => {
  const [{ image }] = await shop.rows(BANNERS);
  const response = await fetch(site.url + image.url);
  expect((await response.arrayBuffer()).byteLength).toBe(image.size);
});

test('a secret goes in, is kept by an edit that leaves it empty, and never comes out', async () => {
  const values = { name: '程序', appId: 'wx1', secret: 'hush-1', requestId: 'secret' };
  expect((await post(root, PROGRAMS, { name: '程序', appId: 'wx1' })).data.errors).toEqual({
    secret: '不能为空',
  });
  const answers = [await root.post(PROGRAMS, values), await root.post(PROGRAMS, values)];
  const [{ id }] = answers;
  const stored = async () =>
    (await site.query(`select secret from mini_program where id = ${id}`))[0].secret;
  for (const secret of [undefined, null, '', ' ']) {
    answers.push(await root.change(PROGRAMS, id, { secret }));
    expect(await stored()).toBe('hush-1');
  }
  answers.push(await root.change(PROGRAMS, id, { secret: 'hush-2' }));
  expect(await stored()).toBe('hush-2');
  for (const query of [{ secret: 'hush-2' }, { order: '+secret' }]) {
    expect((await root.call('GET', `${PROGRAMS}/list`, { query })).code).toBe(400);
  }
  expect(await root.rows(PROGRAMS, { keyword: 'hush' })).toEqual([]);
  answers.push(
    ...(await root.rows(PROGRAMS, { reveal: 'export' })),
    await root.get(`${PROGRAMS}/${id}`),
    await root.delete(`${PROGRAMS}/${id}`),
  );
  expect(JSON.stringify(answers)).not.toMatch(/hush|secret/);
  const trail = await site.query(
    `select action, changes -> 'secret' as secret from audit where resource = 'miniProgram' and row_id = ${id} and changes ? 'secret' order by id`,
  );
  expect(trail).toEqual([
    { action: 'create', secret: 'changed' },
    { action: 'update', secret: 'changed' },
  ]);
});
