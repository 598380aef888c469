import { writeFileSync } from 'node:fs';
import { expect, expectAccessible, PASSWORD, PHONES, startDemo, test } from '../../fixtures';

const DOCTORS = '/api/sys/doctor';
const LOGIN_FROM_SCHOOLS = '/login?redirect=%2Forg%2Fschool';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const userMenu = (page, name = '') => page.getByRole('button', { name: `用户菜单：${name}` });
const storedKeys = (page) => page.evaluate(() => Object.keys(localStorage).sort());

async function logIn(page, phone, password = PASSWORD) {
  await page.getByLabel('手机号').fill(phone);
  await page.getByLabel('密码', { exact: true }).fill(password);
  await button(page, '登录').click();
}

async function chooseFromUserMenu(page, name) {
  await userMenu(page).click();
  await page.getByRole('menuitem', { name }).click();
}

async function submitPasswords(page, old, wanted, again = wanted) {
  await page.getByLabel('旧密码').fill(old);
  await page.getByLabel('新密码').fill(wanted);
  await page.getByLabel('确认密码').fill(again);
  await button(page, '确定').click();
}

/** A colleague of the demo's doctor, who exists while `run` does. */
async function withNewDoctor(server, phone, run) {
  const admin = await server.api(PHONES.superAdmin);
  const [colleague] = await admin.rows(DOCTORS, { phone: PHONES.doctor });
  const { hospitalId, campusId, departmentId, gender, level } = colleague;
  const placed = { hospitalId, campusId, departmentId, gender, level };
  const doctor = await admin.post(DOCTORS, { ...placed, name: '登录测试', phone });
  try {
    await run(doctor, admin);
  } finally {
    await admin.delete(`${DOCTORS}/${doctor.id}`);
  }
}

test('the login page checks its input, and leads to the page that was asked for', async ({
  page,
  server,
}) => {
  for (const [name, title] of Object.entries({
    national: '全国儿童口腔疾病预防大数据平台',
    zj: '浙江省儿童口腔疾病预防大数据平台',
    hn: '海南省儿童口腔疾病预防大数据平台',
    sx: '山西省儿童口腔疾病预防大数据平台',
    js: '江苏省儿童口腔疾病预防大数据平台',
    he: '河北省儿童口腔疾病预防大数据平台',
    business: '口腔健康服务管理平台',
    children: '儿童医院口腔健康管理平台',
  })) {
    await page.goto(`${server.origin(`${name}.localhost`)}/login`);
    await expect(page).toHaveTitle(`登录 - ${title}`);
  }

  const origin = server.origin('zj.localhost');
  await page.goto(`${origin}/org/school`);
  await expect(page).toHaveURL(origin + LOGIN_FROM_SCHOOLS);
  const phone = page.getByLabel('手机号');

  await phone.focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.imeSetComposition', {
    text: 'yi',
    selectionStart: 2,
    selectionEnd: 2,
  });
  await page.keyboard.press('Enter');
  await expect(phone).toHaveAttribute('aria-invalid', 'false');

  await phone.clear();
  await button(page, '登录').click();
  await expect(phone).toHaveAccessibleDescription('手机号不能为空');
  await expect(phone).toBeFocused();
  await logIn(page, '11000000000', 'abc');
  await expect(phone).toHaveAccessibleDescription('请输入正确的手机号');
  await expect(page.getByLabel('密码')).toHaveAccessibleDescription('密码长度不足4位');

  await logIn(page, PHONES.areaAdmin, 'not-the-password');
  await expect(page.getByRole('alert')).toHaveText('手机号或密码错误');
  await expectAccessible(page);

  await logIn(page, PHONES.areaAdmin);
  await expect(userMenu(page)).toBeVisible();
  await expect(page).toHaveURL(`${origin}/org/school`);
  await page.goto(`${origin}/login`);
  await expect(page).toHaveURL(`${origin}/home/index`);
});

test('on a phone and in English, a redirect to another site is ignored', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/login?redirect=//hn.localhost/');
  await button(page, 'English').click();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  await page.getByLabel('Mobile number').fill(PHONES.doctor);
  await page.getByLabel('Password').fill(PASSWORD);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/home/index');
});

test('a one-time password must be changed before anything else', async ({ page, server }) => {
  await withNewDoctor(server, '12877770001', async ({ phone, oneTimePassword }) => {
    await page.goto('/org/school');
    await logIn(page, phone, oneTimePassword);
    await expect(page.getByRole('heading', { name: '请先修改密码' })).toBeVisible();

    await submitPasswords(page, oneTimePassword, '我的新密码', '别的密码');
    await expect(page.getByLabel('确认密码')).toHaveAccessibleDescription('两次输入密码不一致!');
    await expect(page.getByLabel('新密码')).toHaveAttribute('name', 'password');
    await submitPasswords(page, oneTimePassword, oneTimePassword);
    await expect(page.getByLabel('新密码')).toHaveAccessibleDescription(/旧密码/);
    await submitPasswords(page, 'not-the-password', '我的新密码');
    await expect(page.getByLabel('旧密码')).toHaveAccessibleDescription('旧密码不正确');
    await expectAccessible(page);
    await submitPasswords(page, oneTimePassword, '我的新密码');

    await expect(page).toHaveURL(LOGIN_FROM_SCHOOLS);
    await expect(page.getByRole('status')).toHaveText('密码修改成功');
    await logIn(page, phone, '我的新密码');
    await expect(userMenu(page, '登录测试')).toBeVisible();
  });
});

test('changed permissions ask once for a reload, also above an open dialog', async ({
  page,
  server,
  signIn,
}) => {
  await withNewDoctor(server, '12877770002', async ({ id, phone, oneTimePassword }, admin) => {
    const own = await server.api(phone, { password: oneTimePassword });
    await own.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
    const held = [];
    await page.route('**/api/**/list?*', (route) => held.push(route));
    await signIn(phone, { path: '/org/school' });
    await chooseFromUserMenu(page, '修改密码');
    await submitPasswords(page, 'not-the-password', '我的新密码');
    await expect(page.getByRole('alert')).toHaveText('旧密码不正确');

    await admin.change(DOCTORS, id, { supervise: true });
    await held.at(-1).continue();
    const question = page.getByRole('alertdialog');
    await expect(question).toHaveAccessibleDescription('权限已被更改, 页面将被刷新?');
    await expect(button(question, '立即刷新')).toBeFocused();
    expect(await page.evaluate(() => localStorage.getItem('permissions'))).toContain('supervise');
    await page.keyboard.press('Shift+Tab');
    await expect(button(question, '稍后手动刷新')).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(question).toBeHidden();
    await expect(page.getByLabel('新密码')).toHaveValue('我的新密码');
    await expect(page.getByLabel('旧密码')).toBeFocused();

    // A page that starts after a change has the new permissions, and nothing to ask.
    await admin.change(DOCTORS, id, { supervise: false });
    await page.reload();
    await expect(userMenu(page, '登录测试')).toBeVisible();
    expect(await page.evaluate(() => localStorage.getItem('permissions'))).not.toContain(
      'supervise',
    );
    await expect(question).toBeHidden();
  });
});

test('buttons follow changed permissions without a reload', async ({ page, server, signIn }) => {
  const INFO = '/api/sys/user/info';
  const { data: doctor } = await (await server.api(PHONES.doctor)).call('GET', INFO);
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/model' });
  const tick = page.getByRole('checkbox', { name: '全选本页' });
  await expect(tick).toBeVisible();
  await page.waitForLoadState('networkidle');

  await page.route(`**${INFO}`, (route) => route.fulfill({ json: { code: 200, data: doctor } }));
  const changed = { json: { code: 498, message: '权限已被更改' } };
  await page.route('**/api/fad/model/list?*', (route) => route.fulfill(changed), { times: 1 });
  await page.getByRole('columnheader').getByRole('button').first().click();
  await button(page.getByRole('alertdialog'), '稍后手动刷新').click();
  await expect(button(page, '导出')).toBeVisible();
  await expect(tick).toBeHidden();
});

test('a revoked session ends at the login page with a warning', async ({ page, signIn }) => {
  const api = await signIn(PHONES.doctor, { path: '/org/school' });
  await expect(page.getByRole('cell').first()).toBeVisible();
  // Revoked only once the click has asked for rows, or a late call could leave the page before it.
  const revoking = (route) => api.post('/api/logout').then(() => route.continue());
  await page.route('**/api/sys/school/list?*', revoking, { times: 1 });
  await page.getByRole('columnheader').getByRole('button').first().click();
  await expect(page).toHaveURL(/\/login\?redirect=%2Forg%2Fschool/);
  const { message } = await api.call('GET', '/api/sys/user/info');
  await expect(page.getByRole('alert')).toHaveText(message);

  await page.evaluate((token) => localStorage.setItem('token', JSON.stringify(token)), api.token);
  await page.goto('/org/school');
  await expect(page).toHaveURL(LOGIN_FROM_SCHOOLS);
  await expect(page.getByRole('alert')).toHaveText(message);
  expect(await storedKeys(page)).not.toContain('token');
});

test('logout asks first, and every window follows the change of user', async ({
  page,
  context,
  server,
  signIn,
}) => {
  const api = await signIn(PHONES.hospitalAdmin, { path: '/org/school' });
  await expect(userMenu(page)).toBeVisible();
  const other = await context.newPage();
  await other.goto('/org/doctor/add');
  await other.getByRole('textbox', { name: '姓名' }).pressSequentially('未保存');
  other.on('dialog', (dialog) => dialog.dismiss());

  await chooseFromUserMenu(page, '退出登录');
  await button(page, '取消').click();
  await expect(page.getByRole('status').filter({ hasText: '取消操作' })).toBeVisible();
  await chooseFromUserMenu(page, '退出登录');
  await button(page, '确定').click();
  await expect(page).toHaveURL(LOGIN_FROM_SCHOOLS);
  await expect(page.getByRole('status')).toHaveText('已退出登录');
  await expect(button(other, '登录')).toBeVisible();
  const left = (await storedKeys(page)).filter((key) => key !== 'layout-setting');
  expect(left).toEqual([expect.stringMatching(/^aside:/)]);
  expect((await api.call('GET', '/api/sys/user/info')).code).toBe(401);

  const { name } = await (await server.api(PHONES.ningboAdmin)).get('/api/sys/user/info');
  await logIn(page, PHONES.ningboAdmin);
  await expect(userMenu(other, name)).toBeVisible();
  await expect(page.getByRole('cell', { name: /宁波/ }).first()).toBeVisible();
  await expect(page.getByRole('cell', { name: /杭州/ })).toHaveCount(0);
});

test('a failed start says why, and can be tried again', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  for (const path of ['**/deployments.json', '**/user/info']) {
    await page.route(path, (route) => route.abort(), { times: 1 });
  }
  await signIn(PHONES.doctor);
  await expect(page.getByRole('alert')).toContainText('无法读取站点配置');
  await button(page, '重试').click();
  await expect(page.getByRole('alert')).toContainText('无法连接服务器');
  await expectAccessible(page);
  await button(page, '重试').click();
  await expect(userMenu(page)).toBeVisible();
});

test("the parents' routes, and no others, are spared the login page", async ({ page }) => {
  for (const path of ['/xtskqyy/diagnose/330199201801010011', '/xtskqyy/diagnose/detail/abc']) {
    await page.goto(path);
    await expect(page.getByRole('main')).toBeVisible();
    await expect(page).toHaveURL(path);
  }
  await page.goto('/xtskqyy/diagnose/detail/abc/more');
  await expect(button(page, '登录')).toBeVisible();
});

test("an operator's deployment has its own texts and its API at another origin", async ({
  page,
  server,
}, testInfo) => {
  const apiBase = server.origin('127.0.0.1');
  const texts = {
    loginTitle: '西湖区口腔平台',
    copyright: '© 示例卫生健康局',
    filing: '示ICP备0号',
  };
  const file = testInfo.outputPath('deployments.json');
  writeFileSync(file, JSON.stringify([{ name: 'zj', apiBase, ...texts }]));
  const site = await startDemo(['--deployments', file]);
  const called = new Set();
  page.on('request', (request) => {
    const { origin, pathname } = new URL(request.url());
    if (pathname.startsWith('/api/')) {
      called.add(origin);
    }
  });
  try {
    await page.goto(`${site.origin('zj.localhost')}/org/school`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(texts.loginTitle);
    await expect(page.getByRole('contentinfo')).toHaveText(texts.copyright + texts.filing);
    await logIn(page, PHONES.hospitalAdmin);
    await expect(page.getByRole('cell', { name: /杭州/ }).first()).toBeVisible();
    expect([...called]).toEqual([apiBase]);
  } finally {
    await site.stop();
  }
});
