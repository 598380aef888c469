import { ROUTES } from '../../support/specification';
import { expect, PASSWORD, PHONES, test } from '../fixtures';
import { goWithin } from '../frame';
import { button } from '../screen';

const HOME = '/home/index';
const BUSINESS = 'business.localhost';
const CASES = '/api/fad/diagnose';

/** The demo has no such login. */
async function businessAreaAdmin(server) {
  const [phone, host] = ['12890000041', BUSINESS];
  const root = await server.api(PHONES.superAdmin, { host });
  const values = { name: '全路由', phone, role: 2, regionCode: '330100' };
  const { oneTimePassword } = await root.post('/api/sys/admin', values);
  const own = await server.api(phone, { host, password: oneTimePassword });
  await own.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  return phone;
}

async function businessDoctor(server) {
  const admin = await server.api(PHONES.businessAdmin, { host: BUSINESS });
  const [{ examinerId }] = await admin.rows(CASES, { status: 3, perPage: 1 });
  return (await admin.get(`/api/sys/doctor/${examinerId}`)).phone;
}

// Just wide enough for the desktop's frame, since drawing takes much of the time.
test.use({ viewport: { width: 1000, height: 600 } });

const ACTORS = [
  ['government', 'S', 'a super admin', () => PHONES.superAdmin],
  ['government', 'A', 'an area admin', () => PHONES.areaAdmin],
  ['government', 'H', 'a hospital admin', () => PHONES.hospitalAdmin],
  ['government', 'D', 'a doctor', () => PHONES.doctor],
  ['government', 'V', 'a supervisor', () => PHONES.supervisor],
  ['business', 'S', 'a super admin', () => PHONES.superAdmin],
  ['business', 'A', 'an area admin', businessAreaAdmin],
  ['business', 'H', 'a hospital admin', () => PHONES.businessAdmin],
  ['business', 'D', 'a doctor', businessDoctor],
];

/** Where the specification's route has no `:id`, the id is in the query. */
function addressOf(route, values) {
  const path = route.replace(/:(\w+)/g, (_, name) => values[name]);
  return values.id && !route.includes(':id') ? `${path}?id=${values.id}` : path;
}

/** Follows the page's requests: those under way, and the calls that were refused. */
function trafficOf(page) {
  const traffic = { pending: new Set(), refused: [] };
  page.on('request', (request) => traffic.pending.add(request));
  page.on('requestfailed', (request) => traffic.pending.delete(request));
  page.on('requestfinished', async (request) => {
    if (request.url().includes('/api/') && request.headers().sign !== undefined) {
      // The body is gone if the page has been left meanwhile.
      const answer = await (await request.response()).json().catch(() => ({ code: 200 }));
      traffic.refused.push(...(answer.code === 200 ? [] : [`${request.url()}: ${answer.message}`]));
    }
    traffic.pending.delete(request);
  });
  return traffic;
}

/** Runs in the browser: the text of the page on show, once it has this title and has loaded. */
function loadedText(title) {
  const shown = document.querySelector('[role=tabpanel]:not([hidden]), .print');
  const loading = shown?.querySelector('[aria-label=加载中], [aria-busy=true]');
  return document.title.startsWith(`${title} - `) && !loading && shown?.textContent;
}

async function expectPage(page, traffic, address, title) {
  await page.waitForFunction(loadedText, title, { polling: 50 });
  await expect.poll(() => traffic.pending.size, { intervals: [30] }).toBe(0);
  const text = await page.waitForFunction(loadedText, title, { polling: 50 });
  expect(await text.jsonValue()).not.toMatch(/页面无法显示|加载失败|找不到这条记录|无访问权限/);
  expect(traffic.refused).toEqual([]);
  expect(new URL(page.url()).pathname).toBe(address.split('?')[0]);
}

for (const [edition, letter, role, phoneOf] of ACTORS) {
  test(`${role} of the ${edition} edition gets each route's page, or is sent home`, async ({
    page,
    server,
    signIn,
  }) => {
    test.slow();
    const host = edition === 'business' ? BUSINESS : 'localhost';
    const api = await signIn(await phoneOf(server), { host, path: '/login' });
    const expectHome = () => page.waitForURL(server.origin(host) + HOME, { waitUntil: 'commit' });
    await expectHome();
    const traffic = trafficOf(page);
    const [{ modelId }] = await api.rows(CASES, { status: 3, perPage: 1 });
    const model = await api.get(`/api/fad/model/${modelId}`);
    const known = { modelId, modelTypeId: model.modelTypeId, type: model.type };

    for (const [route, title, government, business, rowsAt] of ROUTES) {
      await test.step(route, async () => {
        const admitted = { government, business }[edition].includes(letter);
        const [row] = admitted && rowsAt ? await api.rows(rowsAt, { perPage: 1 }) : [];
        const address = addressOf(route, { ...known, id: rowsAt && 1, ...row });
        await goWithin(page, address);
        await (admitted ? expectPage(page, traffic, address, title) : expectHome());
      });
    }

    await test.step('/redirect/:path', async () => {
      await goWithin(page, '/redirect/org/school');
      await expectPage(page, traffic, '/org/school', '学校管理');
    });
    await test.step('an unknown path', async () => {
      await goWithin(page, '/no/such/page');
      await expectHome();
    });
    await test.step('/bigdata/index.html', async () => {
      const admitted = 'SA'.includes(letter);
      await expect(page.getByRole('banner').getByLabel('大数据平台')).toHaveCount(admitted ? 1 : 0);
      await page.goto(`${server.origin(host)}/bigdata/index.html`);
      if (admitted) {
        await expect(page.getByRole('heading', { level: 1 })).toContainText('平台');
        expect(page.url()).toContain('/bigdata/');
      } else {
        await expectHome();
      }
    });
  });
}

for (const [host, phone] of [
  ['localhost', PHONES.hospitalAdmin],
  [BUSINESS, PHONES.businessAdmin],
]) {
  test(`without a login, ${host} opens the parents' pages and no others`, async ({
    page,
    server,
  }) => {
    const origin = server.origin(host);
    const api = await server.api(phone, { host });
    const [{ id }] = await api.rows(CASES, { status: 3, verify: '0,1', perPage: 1 });
    const { idCard, name } = await api.get(`${CASES}/${id}`);
    await page.goto(`${origin}/xtskqyy/diagnose/${idCard}`);
    await expect(page.getByRole('heading', { name: '查询孩子的口腔检查结果' })).toBeVisible();
    await page.goto(`${origin}/xtskqyy/diagnose/detail/${await api.post(`${CASES}/${id}/link`)}`);
    await expect(page.getByRole('heading', { name: `${name}的口腔检查结果` })).toBeVisible();

    // The login page decides before any route is matched, and each try is a full load.
    for (const path of [HOME, '/coupon/add', '/print/p1/1', '/bigdata/index.html', '/no/such']) {
      await page.goto(origin + path);
      await expect(button(page, '登录')).toBeVisible();
      await expect(page).toHaveURL(`${origin}/login?redirect=${encodeURIComponent(path)}`);
    }
  });
}
