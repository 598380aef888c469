// Counts, sums, formulas and totals.
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { addDays, today } from '../../../src/config/calendar';
import { systemPrincipal } from '../../../src/engine/server/gateway';
import { sourceOf } from '../../../src/engine/server/gateway/derived';
import { figureOf } from '../../../src/engine/web/form/figures';
import { count, formula, sum } from '../../../src/manifest';
import { resources } from '../../../src/resources';
import { PHONES } from '../../support/client';
import { createTables, purchase } from '../../support/declared';
import { importInto } from '../../support/imports';
import { startSite } from '../../support/site';

// Test files share their modules, but this catalogue must be this file's alone.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock('../../../src/resources');
  vi.resetModules();
});
vi.mock('../../../src/resources', async (original) => {
  const { defineCatalogue } = await import('../../../src/engine/core/resource');
  const added = (await import('../../support/declared')).purchase;
  return { resources: defineCatalogue([...(await original()).resources.all, added]) };
});

const [COUPONS, ISSUED] = ['/api/biz/coupon', '/api/biz/coupon/issued'];
const [HOSPITALS, DOCTORS, QUOTAS] = ['/api/sys/hospital', '/api/sys/doctor', '/api/fad/quota'];
const L = ['字段', 'Field'];

const site = await startSite();
await createTables(site);
const [root, admin, shop] = await Promise.all([
  site.signIn(PHONES.superAdmin),
  site.signIn(PHONES.hospitalAdmin),
  site.signIn(PHONES.businessAdmin, { host: 'business.localhost' }),
]);

/** What a further field `x` of a resource would hold, by row id. */
async function valuesOf(name, x, viewer?) {
  const resource = resources.named(name);
  const variant = { ...resource, fields: { ...resource.fields, x } };
  const source = sourceOf(variant, { ...systemPrincipal(''), viewer });
  const { rows } = await site.db.execute(sql`select id, x::text from ${source}`);
  return Object.fromEntries(rows.map((row) => [row.id, row.x]));
}

function newCoupon(name, values = {}) {
  const dates = { startDate: today(), endDate: addDays(today(), 7) };
  return shop.post(COUPONS, { name, amountOff: '0.10', quantity: 3, ...dates, ...values });
}

async function issue({ id }, spend?) {
  const { code } = await shop.post(`${COUPONS}/${id}/issue`, { phone: '12800007001' });
  return spend && shop.post(`${ISSUED}/redeem`, { code, spend });
}

const [busy, idle, large] = [
  await newCoupon('算甲'),
  await newCoupon('算乙', { amountOff: '999999999', quantity: 999_999_999 }),
  await newCoupon('算丙', { amountOff: '999999999' }),
];
for (const spend of ['0.30', '0.07', undefined]) {
  await issue(busy, spend);
}
await issue(large, '999999998.99');
await issue(large, '999999998.99');

const names = async (query) =>
  (await shop.rows(COUPONS, { keyword: '算', ...query })).map(({ name }) => name[1]).join('');

describe('a derived field', () => {
  test('is in a row as soon as it is made, and follows its children', async () => {
    expect(busy).toMatchObject({
      issued: 0,
      remaining: 3,
      redemptionRate: null,
      reductions: '0.00',
    });
    expect(await shop.get(`${COUPONS}/${busy.id}`)).toMatchObject({
      issued: 3,
      remaining: 0,
      redeemed: 2,
      redemptionRate: 66.7,
      reductions: '0.17',
    });
    const payable = (await shop.rows(ISSUED, { couponId: busy.id })).map((row) => row.payable);
    expect(payable).toEqual([null, '0.00', '0.20']);
  });

  test('is sorted by value with the empty last, and walked by a cursor', async () => {
    expect(await names({ order: '-reductions' })).toBe('丙甲乙');
    expect(await names({ order: '+redemptionRate' })).toBe('甲丙乙');
    let [walked, cursor] = ['', 'start'];
    while (cursor) {
      const query = { keyword: '算', order: '-redemptionRate', perPage: 1, cursor };
      const { list, next } = await shop.get(`${COUPONS}/list`, query);
      [walked, cursor] = [walked + list[0].name[1], next];
    }
    expect(walked).toBe('丙甲乙');
  });

  test('is filtered, also beyond what could be entered', async () => {
    expect(await names({ remaining: 0 })).toBe('甲');
    expect(await names({ issuedFrom: 1, issuedTo: 2 })).toBe('丙');
    expect(await names({ reductionsFrom: '1999999997.98' })).toBe('丙');
    expect(await names({ reductionsFrom: '1999999997.99' })).toBe('');
    expect(await names({ issuedFrom: 9e15 })).toBe('');
    const { data } = await shop.call('GET', `${COUPONS}/list`, { query: { issued: '多' } });
    expect(Object.keys(data.errors)).toEqual(['issued']);
  });

  test('is ignored in a write, and stays out of the log', async () => {
    const read = await shop.get(`${COUPONS}/${large.id}`);
    const sent = { ...read, quantity: 4, issued: 0, reductions: '很多' };
    expect(await shop.put(`${COUPONS}/${large.id}`, sent)).toMatchObject({
      issued: 2,
      remaining: 2,
      reductions: '1999999997.98',
    });
    const logged = await site.query(
      `select jsonb_object_keys(changes) as name from audit where resource = 'coupon' and row_id = ${large.id} and action <> 'create'`,
    );
    expect(new Set(logged.map(({ name }) => name))).toEqual(new Set(['phone', 'quantity']));
  });

  test("is ignored in an import, as is an export's last row", async () => {
    const [{ id, name, names: named, doctors }] = await root.rows(HOSPITALS, { doctorsFrom: 1 });
    const result = await importInto(root, HOSPITALS, [
      ['在职医生数', '医院名称', '所在地区'],
      [999, name, named.regionCode],
      [999, '合计'],
    ]);
    expect([result.outcomes, result.faults]).toEqual([['unchanged'], []]);
    expect((await root.get(`${HOSPITALS}/${id}`)).doctors).toBe(doctors);
  });
});

describe('a count or sum', () => {
  test("takes only a view's own rows, and those that meet its condition", async () => {
    const [{ id, doctors }] = await admin.rows(HOSPITALS);
    const working = await admin.rows(DOCTORS, { enabled: true });
    expect(doctors).toBe(working.length);
    await admin.change(DOCTORS, working[0].id, { enabled: false });
    expect((await admin.get(`${HOSPITALS}/${id}`)).doctors).toBe(doctors - 1);
  });

  test('takes only what the reader may read, and is empty without the right', async () => {
    const [{ id: hospitalId }] = await admin.rows(HOSPITALS);
    const viewer = { role: 3, tags: ['doctor', 'admin'], edition: 'government', hospitalId };
    const added = (values) => Object.values(values).reduce((all, one) => all + Number(one), 0);
    const models = count(L, 'model');
    const seen = added(await valuesOf('modelType', models, viewer));
    expect(seen).toBe((await admin.get('/api/fad/model/list')).total);
    expect(seen).toBeLessThan(added(await valuesOf('modelType', models)));
    const denied = await valuesOf('hospital', count(L, 'coupon'), viewer);
    expect(new Set(Object.values(denied))).toEqual(new Set([null]));
  });

  test.each([
    ['department', count(L, 'department'), 'count(*) from department c where c.parent_id = p.id'],
    ['skills', count(L, 'doctor'), 'count(*) from account where p.id = any(skill_ids)'],
    [
      'model',
      count(L, 'diagnose', { by: 'modelId', where: { verify: [1] } }),
      'count(*) from diagnose where model_id = p.id and verify = 1',
    ],
    [
      'hospital',
      sum(L, 'coupon', 'reductions', { money: true, where: { remaining: [0] } }),
      `case id when ${busy.hospitalId} then 0.17 else 0.00 end`,
    ],
  ])('on %s agrees with plain SQL', async (name, field, plain) => {
    const rows = await site.query(`select id, (select ${plain})::text as x from ${name} p`);
    expect(rows.some(({ x }) => Number(x) > 0)).toBe(true);
    expect(await valuesOf(name, field)).toEqual(
      Object.fromEntries(rows.map(({ id, x }) => [id, x])),
    );
  });
});

describe('a formula', () => {
  async function both(written, coupon) {
    const x = formula(L, written, { money: true });
    const row = await shop.get(`${COUPONS}/${coupon.id}`);
    const inForm = figureOf({ ...resources.named('coupon').fields, x }, 'x', row);
    return [(await valuesOf('coupon', x))[coupon.id], inForm];
  }

  test.each([
    ['amountOff + 0.2', busy, '0.30'],
    ['1 + 2 × 3 − 8 ÷ 4 ÷ 2', busy, '6.00'],
    ['amountOff / quantity * quantity / 4', busy, '0.03'],
    ['-amountOff / 4', busy, '-0.03'],
    ['-amountOff / 100', busy, '0.00'],
    ['redemptionRate * 3', busy, '200.10'],
    ['1 / (1 / remaining)', busy, null],
    ['amountOff + minimumSpend', busy, null],
    ['quantity * quantity * amountOff', idle, '999999997000000002999999999.00'],
  ])('%s is exact, on the server and in a form', async (written, coupon, expected) => {
    expect(await both(written, coupon)).toEqual([expected, expected]);
  });

  test('of any shape comes out the same in both', async () => {
    const leaf = fc.constantFrom('amountOff', 'quantity', 'remaining', 'reductions', '0.005', '7');
    const join = (part) =>
      fc
        .tuple(part, fc.constantFrom('+', '-', '*', '/'), part)
        .map((parts) => `(${parts.join('')})`);
    const check = fc.asyncProperty(join(fc.oneof(leaf, join(join(leaf)))), async (written) => {
      const [server, form] = await both(written, busy);
      expect(form).toBe(server);
    });
    await fc.assert(check, { numRuns: 30 });
  });
});

describe('over a child table', () => {
  const { api, fields } = purchase;
  const half = { quantity: 0.5, price: '0.05' };

  test('each line is rounded once, and its parent adds up what the lines show', async () => {
    const given = { name: '甲', discount: '0.01', lines: [half, { ...half, amount: '9' }, {}] };
    const made = await admin.post(api, given);
    expect(made.lines.map(({ amount }) => amount)).toEqual(['0.03', '0.03', null]);
    expect(made).toMatchObject({ big: 0, gross: '0.06', net: '0.05' });
    expect(figureOf(fields, 'net', given)).toBe('0.05');

    const lines = [{ ...made.lines[0], quantity: 999_999_999, price: '999999998.99' }];
    const edited = await admin.put(`${api}/${made.id}`, { ...made, lines });
    expect(edited.lines[0].amount).toBe('999999997990000001.01');
    expect(edited).toMatchObject({ big: 1, net: '999999997990000001.00' });
    expect((await admin.get(`${api}/list`, { netFrom: 1 })).totals).toEqual({ net: edited.net });
    const trail = await site.query("select changes from audit where resource = 'purchase'");
    expect(JSON.stringify(trail)).toContain('quantity');
    expect(JSON.stringify(trail)).not.toMatch(/amount|gross/);
    const { skipped } = await admin.get(`${api}/bulk/delete`, { ids: made.id });
    expect(skipped).toMatchObject([{ reason: '大宗不符合条件' }]);
  });

  test('an import passes over the amounts that an export wrote', async () => {
    const file = [
      ['名称', '明细', '应付'],
      ['乙', '数量：2；单价：1.10；金额：7', '7'],
    ];
    expect((await importInto(admin, api, file)).outcomes).toEqual(['added']);
    expect((await importInto(admin, api, file)).outcomes).toEqual(['unchanged']);
    expect(await admin.rows(api, { name: '乙' })).toMatchObject([{ net: '2.20' }]);
  });
});

describe("a list's totals", () => {
  test('cover every page of what matches', async () => {
    const { list, totals } = await shop.get(`${ISSUED}/list`, {
      couponId: `${busy.id},${large.id}`,
      perPage: 1,
    });
    expect(list).toHaveLength(1);
    expect(totals).toEqual({ spend: '1999999998.35', reduction: '1999999998.15', payable: '0.20' });
    const ofCoupons = await shop.get(`${COUPONS}/list`, { keyword: '算', remainingTo: 0 });
    expect(ofCoupons.totals).toMatchObject({ quantity: 3, issued: 3, reductions: '0.17' });
  });

  test('stay within the scope, and never add up different units', async () => {
    const [{ modelTypeId }] = await admin.rows(QUOTAS);
    const totals = [];
    for (const client of [admin, root]) {
      const page = await client.get(`${QUOTAS}/list`, { modelTypeId, perPage: 500 });
      expect(page.totals.amount).toBe(page.list.reduce((all, { amount }) => all + amount, 0));
      totals.push(page.totals.amount);
    }
    expect(totals[0]).toBeLessThan(totals[1]);
    expect((await root.get(`${QUOTAS}/list`)).totals).toEqual({ amount: null });
  });
});
