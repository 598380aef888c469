// The clinic's page, as guardians and a mini-program call it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { addDays, today } from '../../../../src/config/calendar';
import { revokedGuardians } from '../../../../src/features/clinic/server/guardians';
import { PHONES } from '../../../support/client';
import { erase, path as erasurePath } from '../../../support/erasure';
import { startSite } from '../../../support/site';
import { startSmsGateway } from '../../../support/smsGateway';
import { tracesOf } from '../../../support/traces';

const [BOOKINGS, COUPONS, ACTIVITIES] = ['appoint', 'coupon', 'activity'].map(
  (name) => `/api/biz/${name}`,
);
const SIGN_UPS = `${ACTIVITIES}/sign-up`;
const host = 'business.localhost';

const site = await startSite({ trustProxy: '127.0.0.1' });
const root = await site.signIn(PHONES.superAdmin, { host });
const staff = await site.signIn(PHONES.businessAdmin, { host });
const anyone = await site.anonymous(host);
const [{ id: clinicId }] = await staff.rows('/api/sys/hospital');
const [{ id: otherId }] = await root.rows('/api/sys/hospital', { keyword: '杏林' });
const [main, branch] = await staff.rows('/api/sys/hospital/campus', { order: '+id' });
const clinicPath = (id = clinicId) => `/api/parent/clinic/${id}`;
const shown = await anyone.get(clinicPath());
const [[{ id: couponId }], [{ id: activityId }]] = [shown.coupons, shown.activities];

const sms = await startSmsGateway();
afterAll(() => sms.stop());
afterEach(() => vi.unstubAllEnvs());

function withSms() {
  vi.stubEnv('ORAL_HEALTH_WEBHOOK_URL', sms.url);
  vi.stubEnv('ORAL_HEALTH_WEBHOOK_SECRET', sms.secret);
}

let serial = 0;
const newPhone = () => String(12800070000 + ++serial);
const newAddress = () =>
  anyone.with({ 'X-Forwarded-For': `198.18.${++serial >> 8}.${serial & 255}` });
const slot = (days, values) => ({
  campusId: main.id,
  date: addDays(today(), days),
  halfDay: 1,
  ...values,
});
const post = (client, path, body) => client.call('POST', path, { body });
const codes = (answers) => answers.map(({ code }) => code);

function holder(token, client = newAddress()) {
  const path = `/api/parent/guardian/${token}`;
  const call = (method, below, body) => client.call(method, `${path}/${below}`, { body });
  return {
    token,
    call,
    open: () => client.call('GET', path),
    holds: () => client.get(path),
    book: (name, where) => call('POST', 'booking', { name, ...where }),
    claim: (id = couponId) => call('POST', `coupon/${id}`),
    join: (name, id = activityId) => call('POST', `activity/${id}`, { name }),
  };
}

async function guardian({ phone = newPhone(), client = newAddress(), id, proves } = {}) {
  if (proves) {
    await site.query("delete from attempt where kind = 'guardian codes a minute'");
    await client.post(`${clinicPath(id)}/code`, { phone });
  }
  const code = proves && sms.calls.at(-1).values.code;
  const token = await client.post(`${clinicPath(id)}/signIn`, { phone, code });
  return { phone, ...holder(token, client) };
}

const NOTHING = { bookings: [], coupons: [], signUps: [] };

describe("a clinic's page", () => {
  test('shows what is published, and no private field', async () => {
    const titles = (rows) => rows.map((row) => row.name ?? row.title);
    expect(titles(shown.services)).toEqual(['窝沟封闭（单颗）', '全口涂氟', '儿童口腔检查']);
    expect(titles(shown.activities)).toEqual(['小小牙医体验日']);
    expect(titles(shown.coupons)).toEqual(['满200减30', '涂氟八五折']);
    expect(shown.banners.map(({ target }) => target)).toEqual([
      { page: 'activity', id: activityId },
      { page: 'service', id: shown.services[0].id },
      { page: 'coupon', id: couponId },
    ]);
    expect((await fetch(site.url + shown.banners[0].image)).headers.get('content-type')).toBe(
      'image/png',
    );
    expect(shown.doctors).toHaveLength(6);
    expect(JSON.stringify(shown).match(/1\d{10}/g)).toEqual([shown.telephone]);
    expect(JSON.stringify(shown)).not.toMatch(/createdBy|updatedBy|quantity|licences/);
  });

  test('neither shows nor gives what is withdrawn, unadvertised or another clinic’s', async () => {
    const [{ id: doctorId }, { id: serviceId }] = [shown.doctors.at(-1), shown.services[0]];
    await staff.change('/api/sys/doctor', doctorId, { enabled: false });
    await staff.change('/api/biz/service', serviceId, { onSale: false });
    const dates = { startDate: today(), endDate: addDays(today(), 9) };
    const terms = { name: '补偿券', amountOff: '500', quantity: 5, ...dates };
    const { id: kept } = await staff.post(COUPONS, terms);
    const [draft] = await staff.rows(ACTIVITIES, { published: false });
    const now = await anyone.get(clinicPath());
    expect([now.doctors, now.services, now.banners, now.coupons].map((all) => all.length)).toEqual([
      5, 2, 2, 2,
    ]);
    const [own, other] = [await guardian(), await guardian({ id: otherId })];
    expect(
      codes([
        await own.claim(kept),
        await own.join('甲', draft.id),
        await other.claim(),
        await other.join('甲'),
        await own.book('甲', slot(2, { serviceId })),
        await own.book('甲', slot(2, { doctorId })),
        await other.book('甲', slot(2)),
        await own.book('甲', slot(-1)),
        await own.book('甲', slot(30)),
        await own.book('甲', slot(2, { childId: 1 })),
        await own.book(' ', slot(2)),
      ]),
    ).toEqual([404, 404, 404, 404, 400, 400, 400, 400, 400, 400, 400]);
    expect(await own.holds()).toMatchObject(NOTHING);
  });

  test('is closed until staff open it. Closed again, its links take nothing but still cancel', async () => {
    const added = { name: '新诊所', regionCode: '330105', editions: ['business'] };
    const { id } = await root.post('/api/sys/hospital', added);
    expect((await anyone.call('GET', clinicPath(id))).code).toBe(404);
    const me = await guardian();
    const { data: booked } = await me.book('关门前', slot(19));
    await staff.change('/api/sys/hospital', clinicId, { publicPage: false });
    const answers = [
      await anyone.call('GET', clinicPath()),
      await post(anyone, `${clinicPath()}/signIn`, { phone: me.phone }),
      await me.book('关门后', slot(19)),
      await me.claim(),
      await me.join('关门后'),
      await me.call('DELETE', `booking/${booked.id}`),
    ];
    await staff.change('/api/sys/hospital', clinicId, { publicPage: true });
    expect(codes(answers)).toEqual([404, 404, 404, 404, 404, 200]);
  });

  test('is not there for a government hospital or site', async () => {
    const government = await site.anonymous();
    const [{ id }] = await (await site.signIn(PHONES.hospitalAdmin)).rows('/api/sys/hospital');
    const answers = [
      await anyone.call('GET', clinicPath(id)),
      await anyone.call('GET', clinicPath('x')),
      await government.call('GET', clinicPath(otherId)),
      await holder((await guardian()).token, government).open(),
    ];
    expect(codes(answers)).toEqual([404, 404, 404, 404]);
  });
});

describe('a guardian', () => {
  test('books, claims and joins once for a double tap, and moves, cancels and leaves', async () => {
    const me = await guardian();
    const twice = async (tap) => {
      const [one, two] = await Promise.all([tap(), tap()]);
      expect([one.code, two]).toEqual([200, one]);
      return one.data;
    };
    const booked = await twice(() => me.book('林双击', slot(2)));
    const { code } = await twice(() => me.claim());
    const joined = await twice(() => me.join('林双击'));
    await twice(() => me.call('PUT', `booking/${booked.id}`, slot(3, { campusId: branch.id })));
    await staff.change(BOOKINGS, booked.id, { note: '内部备注' });
    const held = await me.holds();
    expect(held).toMatchObject({
      bookings: [{ date: addDays(today(), 3), campusName: branch.name, state: 'booked' }],
      coupons: [{ code, state: 'unused' }],
      signUps: [{ name: '林双击', state: 'joined' }],
    });
    expect(JSON.stringify(held)).not.toMatch(new RegExp(`内部备注|${me.phone}`));

    const listed = (client) => client.rows(SIGN_UPS, { activityId, keyword: '林双击' });
    expect(await listed(staff)).toMatchObject([{ guardianPhone: expect.stringContaining('****') }]);
    expect(await listed(await site.signIn(PHONES.superAdmin))).toEqual([]);
    const doctor = await site.signIn(PHONES.doctor);
    expect((await doctor.call('GET', `${SIGN_UPS}/list`)).code).toBe(403);

    await twice(() => me.call('DELETE', `booking/${booked.id}`));
    await me.call('DELETE', `signUp/${joined.id}`);
    await staff.post(`${COUPONS}/issued/redeem`, { code, spend: '300' });
    expect((await me.call('PUT', `booking/${booked.id}`, slot(4))).code).toBe(409);
    expect(await me.holds()).toMatchObject({
      bookings: [{ state: 'cancelled' }],
      coupons: [{ state: 'redeemed' }],
      signUps: [],
    });
  });

  test('gets the last place or the last coupon, of two who race', async () => {
    await staff.change('/api/sys/hospital/campus', branch.id, { halfDayCapacity: 1 });
    const dates = { startDate: today(), endDate: addDays(today(), 9) };
    const terms = { name: '仅一张', amountOff: '5', quantity: 1, claimable: true, ...dates };
    const { id } = await staff.post(COUPONS, terms);
    const rivals = [await guardian(), await guardian()];
    const race = async (tap) => codes(await Promise.all(rivals.map(tap))).sort();
    expect(await race((one) => one.book('抢', slot(5, { campusId: branch.id })))).toEqual([
      200, 409,
    ]);
    expect(await race((one) => one.claim(id))).toEqual([200, 409]);
    const [, { days }] = await anyone.get(`${clinicPath()}/halfDays`);
    expect(days.find(({ date }) => date === addDays(today(), 5)).free).toEqual([2]);
  });

  test('stops at ten in a half-day where the campus names no capacity, and staff do not', async () => {
    const atDesk = (name) => staff.post(BOOKINGS, { name, guardianPhone: newPhone(), ...slot(20) });
    for (const name of '一二三四五六七八九') {
      await atDesk(name);
    }
    const me = await guardian();
    expect(codes([await me.book('十', slot(20)), await me.book('满', slot(20))])).toEqual([
      200, 409,
    ]);
    const [{ days }] = await anyone.get(`${clinicPath()}/halfDays`);
    expect(days.find(({ date }) => date === addDays(today(), 20)).free).toEqual([2]);
    await atDesk('满');
  });

  test('gets no more for a phone by typing it again elsewhere, nor a child booked twice', async () => {
    const first = await guardian();
    const { phone } = first;
    const second = await guardian({ phone });
    const atDesk = (name, days) =>
      post(staff, BOOKINGS, { name, guardianPhone: phone, ...slot(days) });
    await atDesk('前台约', 21);
    const { data: booked } = await first.book('高重复', slot(21));
    const other = await second.book('高重复', slot(22));
    const move = (days) => second.call('PUT', `booking/${other.data.id}`, slot(days));
    const twice = [
      await second.book('高\u200b重复', slot(21)),
      await second.book('前台约', slot(21)),
      await atDesk('高重复', 21),
      await move(21),
    ];
    expect(codes(twice)).toEqual([409, 409, 409, 409]);
    const more = [await second.book('高弟弟', slot(21)), await first.book('高妹妹', slot(22))];
    more.push(await first.claim(), await second.claim());
    for (const name of '一二三四') {
      more.push(await (name === '一' ? first : second).join(name));
    }
    expect(codes(more)).toEqual([200, 429, 200, 409, 200, 200, 200, 429]);
    const moves = [];
    for (let count = 0; count < 8; count++) {
      moves.push(await move(23 + (count % 2)));
    }
    expect(codes(moves).slice(6)).toEqual([200, 429]);
    expect((await first.call('DELETE', `booking/${booked.id}`)).code).toBe(200);
  });

  test("keeps their link and a sibling's entries when one child is erased", async () => {
    const me = await guardian();
    const { data: booked } = await me.book('韩姐姐', slot(25));
    await Promise.all([me.book('韩小宝', slot(25)), me.join('韩姐姐'), me.join('韩小宝')]);
    const target = { child: (await staff.get(`${BOOKINGS}/${booked.id}`)).childId };
    expect(await staff.get(erasurePath(target))).toMatchObject({ bookings: 1, signUps: 1 });
    await erase(staff, target);
    const left = [{ name: '韩小宝' }];
    expect(await me.holds()).toMatchObject({ bookings: left, signUps: left });
    expect(await tracesOf(site, ['韩姐姐'])).toEqual([]);
  });

  test('cannot take every place, by one link or from one address', async () => {
    const client = newAddress();
    const [first, second] = [await guardian({ client }), await guardian({ client })];
    const booked = [];
    for (const name of '一二三四') {
      booked.push(await first.book(name, slot(name === '四' ? 7 : 6)));
    }
    booked.push(await second.book('五', slot(6)), await second.book('五', slot(7)));
    booked.push(await second.call('PUT', `booking/${booked.at(-1).data.id}`, slot(6)));
    expect(codes(booked)).toEqual([200, 200, 200, 429, 429, 200, 429]);
    const more = [];
    for (let count = 0; count < 7; count++) {
      const another = await guardian({ client });
      more.push(codes([await another.book('六', slot(8 + count)), await another.claim()]));
    }
    expect(more.slice(4)).toEqual([
      [200, 200],
      [200, 429],
      [429, 429],
    ]);
    const phone = newPhone();
    const links = [];
    for (let count = 0; count < 6; count++) {
      links.push(await post(newAddress(), `${clinicPath()}/signIn`, { phone }));
    }
    expect(codes(links)).toEqual([200, 200, 200, 200, 200, 429]);
  });

  test("who types somebody's phone sees nothing, changes nothing, and gets no known child", async () => {
    const owner = await guardian();
    const { phone } = owner;
    const known = await staff.post(BOOKINGS, { name: '周已知', guardianPhone: phone, ...slot(9) });
    const taken = [];
    for (const days of [10, 11]) {
      taken.push((await owner.book('周已知', slot(days))).data);
    }
    await owner.claim();
    const { data: joined } = await owner.join('周已知');
    const [held, child] = [await owner.holds(), await staff.get(`/api/fad/child/${known.childId}`)];
    expect(held.bookings).toHaveLength(2);

    const stranger = await guardian({ phone });
    expect(await stranger.holds()).toMatchObject(NOTHING);
    const reaching = [
      await stranger.call('PUT', `booking/${taken[0].id}`, slot(13)),
      await stranger.call('DELETE', `booking/${taken[0].id}`),
      await stranger.call('DELETE', `booking/${known.id}`),
      await stranger.call('DELETE', `signUp/${joined.id}`),
    ];
    expect(codes(reaching)).toEqual([404, 404, 404, 404]);
    expect(reaching[1]).toEqual(await stranger.call('DELETE', 'booking/999999'));
    const { data: own } = await stranger.book('周已知', slot(12));
    expect((await stranger.join('周已知')).data.id).not.toBe(joined.id);
    expect(await owner.holds()).toEqual(held);
    expect(await staff.get(`/api/fad/child/${known.childId}`)).toEqual(child);
    const childOf = async ({ id }) => (await staff.get(`${BOOKINGS}/${id}`)).childId;
    expect(await childOf(own)).not.toBe(known.childId);

    // Staff have now seen the child.
    await site.query(`update appoint set date = '${today()}' where id = ${taken[0].id}`);
    await staff.post(`${BOOKINGS}/${taken[0].id}/arrive`);
    expect(await childOf(taken[0])).toBe(known.childId);
    expect(await childOf(own)).not.toBe(known.childId);
  });

  test('loses a link that they replace or staff revoke, also after a restore', async () => {
    const me = await guardian();
    await me.book('何换链', slot(14));
    const renewed = holder((await me.call('POST', 'renew')).data);
    expect(codes([await me.open(), await me.claim()])).toEqual([404, 404]);
    expect((await renewed.holds()).bookings).toHaveLength(1);

    const elsewhere = await guardian({ phone: me.phone, id: otherId });
    const revoke = (id) =>
      post(staff, `/api/sys/hospital/${id}/revokeGuardian`, { phone: me.phone });
    expect([(await revoke(otherId)).code, (await revoke(clinicId)).data]).toEqual([404, 1]);
    expect(codes([await renewed.open(), await elsewhere.open()])).toEqual([404, 200]);

    await site.query(`insert into guardian (token, hospital_id, phone, proved, expires_at)
      values ('${me.token}', ${clinicId}, '${me.phone}', false, now() + interval '1 day')`);
    expect((await me.open()).code).toBe(200);
    for (const decided of await site.query("select * from decision where kind = 'guardian'")) {
      await revokedGuardians.replay({ db: site.db }, decided);
    }
    expect(codes([await me.open(), await elsewhere.open()])).toEqual([404, 200]);
  });
});

describe('with an SMS channel', () => {
  const ask = (phone, client = newAddress()) => post(client, `${clinicPath()}/code`, { phone });
  const enter = (phone, code, id) =>
    post(newAddress(), `${clinicPath(id)}/signIn`, { phone, code });

  test('a code works once, for its phone and clinic, and not after five guesses', async () => {
    withSms();
    const [phone, guessed] = [newPhone(), newPhone()];
    await ask(phone);
    const { code } = sms.calls.at(-1).values;
    const tries = [
      await enter(phone),
      await enter(guessed, code),
      await enter(phone, code, otherId),
      await enter(phone, code),
      await enter(phone, code),
    ];
    expect(codes(tries)).toEqual([400, 400, 400, 200, 400]);
    await ask(guessed);
    const right = sms.calls.at(-1).values.code;
    const wrong = right === '000000' ? '000001' : '000000';
    await Promise.all(Array.from({ length: 5 }, () => enter(guessed, wrong)));
    expect((await enter(guessed, right)).code).toBe(400);
  });

  test('the bill is bounded by phone and by address', async () => {
    withSms();
    const [phone, client, before] = [newPhone(), newAddress(), sms.calls.length];
    expect(codes(await Promise.all([ask(phone), ask(phone)])).sort()).toEqual([200, 429]);
    for (let count = 0; count < 6; count++) {
      await site.query("delete from attempt where kind = 'guardian codes a minute'");
      await ask(phone);
    }
    expect(sms.calls.length - before).toBe(5);
    await Promise.all(Array.from({ length: 22 }, () => ask(newPhone(), client)));
    expect(sms.calls.length - before).toBe(25);
  });

  test("a proved phone finds its own and staff's entries, but no stranger's or other clinic's", async () => {
    const earlier = await guardian();
    const { phone } = earlier;
    await earlier.book('陌生人填的', slot(15));
    withSms();
    expect(codes([await earlier.claim(), await earlier.open()])).toEqual([403, 200]);
    const known = await staff.post(BOOKINGS, { name: '吴前台', guardianPhone: phone, ...slot(15) });
    const { code } = await staff.post(`${COUPONS}/${couponId}/issue`, { phone });
    const me = await guardian({ phone, proves: true });
    const { data: booked } = await me.book('吴前台', slot(16));
    expect((await staff.get(`${BOOKINGS}/${booked.id}`)).childId).toBe(known.childId);
    expect((await me.claim()).data.code).toBe(code);
    const again = await guardian({ phone, proves: true });
    expect((await again.holds()).bookings.map(({ id }) => id)).toEqual([booked.id, known.id]);

    const elsewhere = await guardian({ phone, proves: true, id: otherId });
    expect(await elsewhere.holds()).toMatchObject(NOTHING);
    expect((await elsewhere.call('DELETE', `booking/${known.id}`)).code).toBe(404);
  });

  test('an erasure leaves nothing of the child, the phone or the link', async () => {
    withSms();
    const me = await guardian({ proves: true });
    const { data: booked } = await me.book('郑删除', slot(17));
    await Promise.all([me.claim(), me.join('郑删除')]);
    await site.query("delete from attempt where kind = 'guardian codes a minute'");
    await ask(me.phone);
    const [{ digest }] = await site.query(`select encode(sha256('${me.phone}'), 'hex') as digest`);
    const words = ['郑删除', me.phone, me.token, digest];
    expect(await tracesOf(site, words)).toEqual(
      expect.arrayContaining(['guardian.phone', 'phone_code.phone', 'sign_up.name']),
    );
    const [{ id }] = await site.query(`select id from guardian where token = '${me.token}'`);
    const target = { child: (await staff.get(`${BOOKINGS}/${booked.id}`)).childId };
    expect(await staff.get(erasurePath(target))).toMatchObject({ bookings: 1, signUps: 1 });
    await erase(staff, target);
    expect(await tracesOf(site, words)).toEqual([]);
    expect(await site.query(`select from guardian_holding where guardian_id = ${id}`)).toEqual([]);
  });
});

describe('a mini-program', async () => {
  const [appId, secret] = ['wxtest0001', 'the-app-secret'];
  await root.post('/api/biz/mini-program', { name: '测试', appId, secret, hospitalId: clinicId });
  const phone = newPhone();
  let isTokenStale = true;
  /** A login code is `account-anything`. */
  function answer({ pathname, searchParams }, body) {
    const given = { ...Object.fromEntries(searchParams), ...body };
    if (pathname === '/wxa/business/getuserphonenumber') {
      const wasStale = isTokenStale;
      isTokenStale = false;
      return wasStale || given.access_token !== 'granted'
        ? { errcode: 42001 }
        : { errcode: 0, phone_info: { purePhoneNumber: phone, countryCode: '86' } };
    }
    if (given.appid !== appId || given.secret !== secret) {
      return { errcode: 40125, errmsg: `invalid appsecret ${given.secret}` };
    }
    if (pathname === '/cgi-bin/stable_token') {
      return { access_token: 'granted' };
    }
    const [openid] = given.js_code.split('-');
    return openid === 'spent' ? { errcode: 40029 } : { openid, session_key: 'key' };
  }
  const standIn = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://stand-in');
    const body = JSON.parse((await text(request)) || '{}');
    if (url.searchParams.get('js_code') === 'cut') {
      request.socket.destroy();
    } else {
      response.end(JSON.stringify(answer(url, body)));
    }
  });
  await once(standIn.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => {
    standIn.closeAllConnections();
    standIn.close();
  });
  function signIn(body, id) {
    vi.stubEnv('ORAL_HEALTH_WECHAT_URL', `http://127.0.0.1:${standIn.address().port}`);
    return post(newAddress(), `${clinicPath(id)}/wechat`, { appId, ...body });
  }

  test('knows a WeChat account again, and keeps what it took when WeChat proves its phone', async () => {
    expect(await signIn({ loginCode: 'mother-1' })).toMatchObject({ code: 200, data: null });
    const typed = (await signIn({ loginCode: 'mother-2', phone })).data;
    const { data: booked } = await holder(typed).book('冯微信', slot(18));
    expect((await signIn({ loginCode: 'mother-3' })).data).toBe(typed);
    const stranger = holder((await signIn({ loginCode: 'stranger-1', phone })).data);
    expect(await stranger.holds()).toMatchObject(NOTHING);

    withSms();
    expect((await signIn({ loginCode: 'stranger-2', phone })).code).toBe(400);
    const proved = (await signIn({ loginCode: 'mother-4', phoneCode: 'tapped' })).data;
    expect(await holder(proved).holds()).toMatchObject({ mustProve: false, bookings: [booked] });
    expect((await signIn({ loginCode: 'mother-5' })).data).toBe(proved);
  });

  test('is refused with the cause, and no secret is told or logged', async () => {
    const written = vi.spyOn(process.stderr, 'write');
    const answers = [
      await signIn({ loginCode: 'spent' }),
      await signIn({ loginCode: 'mother-6' }, otherId),
      await signIn({ loginCode: 'cut' }),
      await signIn({ loginCode: 'mother-7', appId: 'wxdemo000000000002' }),
    ];
    expect(answers).toMatchObject([
      { code: 400, data: { errors: { loginCode: expect.any(String) } } },
      { code: 400, data: { errors: { appId: expect.any(String) } } },
      { code: 503, message: expect.stringContaining('无法连接微信') },
      { code: 503, message: expect.stringContaining('40125') },
    ]);
    expect(JSON.stringify([answers, written.mock.calls])).not.toMatch(/secret/);
    written.mockRestore();
  });
});
