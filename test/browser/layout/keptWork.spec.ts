import { addDays, today } from '../../../src/config/calendar';
import { childNumbered } from '../../support/children';
import { png } from '../../support/files';
import { childInChair, expectAllSent, press, roll } from '../examSheet';
import { expect, PASSWORD, PHONES, test } from '../fixtures';
import { frameOf, goWithin } from '../frame';
import { API, button, loseAnswer, textbox } from '../screen';

const CASES = '/api/fad/diagnose';
const NO_NETWORK = /ERR_FAILED|ERR_CONNECTION/;

const stored = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const tokenOf = (page) => page.evaluate(() => JSON.parse(localStorage.token));

async function logIn(page, phone, password = PASSWORD) {
  await expect(button(page, '登录')).toBeVisible();
  await page.getByLabel('手机号').fill(phone);
  await page.getByLabel('密码', { exact: true }).fill(password);
  await button(page, '登录').click();
  await expect(page.getByRole('button', { name: /用户菜单/, includeHidden: true })).toBeAttached();
}

let absentModelId = 900_000;

/** Makes a call in a tab of its own, unless one of the page's own has met the refusal first. */
async function meetRefusal(page) {
  await goWithin(page, `/diagnose/model/add/${++absentModelId}`).catch(() => undefined);
  await expect(button(page, '登录')).toBeVisible();
}

const newSchool = (api, name) => api.post(API.school, { name, type: 2, regionCode: '330127' });

test('two users take turns with tabs left open, and each finds only their own', async ({
  page,
  server,
  signIn,
  expectedMessages,
}) => {
  const { pane, tab, tabs, open, answer, userMenu } = frameOf(page);
  const colleague = await server.api(PHONES.hospitalAdmin);
  const school = await newSchool(colleague, '轮流小学');
  const first = await signIn(PHONES.superAdmin, { path: '/activity/add' });
  await textbox(pane, '活动标题').fill('甲的活动');
  await textbox(pane, '活动内容').fill('甲的正文');
  const choosing = page.waitForEvent('filechooser');
  await button(pane, '插入图片').click();
  await (await choosing).setFiles({ name: '图.png', mimeType: 'image/png', buffer: png(40) });
  const picture = textbox(pane, '活动内容').locator('img[src*="/api/file/content/"]');
  await expect(picture).toBeVisible();
  await goWithin(page, '/org/hospital');
  await textbox(pane, '关键字').fill('甲的筛选');
  await expect(pane.getByRole('cell', { name: /医院/ })).toHaveCount(0);
  await goWithin(page, `/org/school/edit/${school.id}`);
  await textbox(page.getByRole('dialog'), '联系人').fill('甲的联系人');
  await goWithin(page, '/warning');
  await button(pane, '处理').first().click();
  await page.getByRole('dialog').getByRole('textbox').fill('甲的说明');
  await first.post('/api/logout');
  await goWithin(page, '/org/doctor').catch(() => undefined);

  await logIn(page, PHONES.hospitalAdmin);
  await expect(tabs).toHaveText(['首页', '医生管理']);
  expect(await stored(page)).not.toMatch(/甲的|轮流|activity\/add/);
  await button(pane, '新增').click();
  await textbox(pane, '姓名').fill('乙不要的');
  await open('学校管理');
  await userMenu('退出登录');
  await answer('确定');
  await colleague.put(`${API.school}/${school.id}`, { version: 1, contact: '乙的联系人' });

  // The picture's address has expired meanwhile.
  expectedMessages.push(/404/);
  await page.route('**/api/file/content/**', (route) => route.fulfill({ status: 404 }), {
    times: 1,
  });

  // The login page leads to the list, and still the dialog over it comes back.
  await logIn(page, PHONES.superAdmin);
  const dialog = page.getByRole('dialog');
  await expect(textbox(dialog, '联系人')).toHaveValue('甲的联系人');
  await button(dialog, '确定').click();
  await expect(dialog).toContainText('联系人改为“乙的联系人”');
  await button(dialog, '放弃我的修改').click();
  await button(dialog, '取消').click();
  await expect(tabs).toHaveText(['首页', '新增活动', '医院列表', '学校管理', /预警/, '医生管理']);
  await tab('新增活动').click();
  await expect(textbox(pane, '活动标题')).toHaveValue('甲的活动');
  await expect(textbox(pane, '活动内容')).toHaveText('甲的正文');
  await expect(picture).toHaveJSProperty('naturalWidth', 40);
  await tab('医院列表').click();
  await expect(textbox(pane, '关键字')).toHaveValue('甲的筛选');
  await tab(/预警/).click();
  await expect(dialog.getByRole('textbox')).toHaveValue('甲的说明');
  expect(await stored(page)).not.toContain('aside:');
  await colleague.delete(`${API.school}/${school.id}`);
});

test('a draft outlives each way in which a session ends', async ({
  page,
  context,
  server,
  expectedMessages,
}) => {
  const { userMenu } = frameOf(page);
  const admin = await server.api(PHONES.superAdmin);
  const [{ hospitalId, campusId, departmentId }] = await admin.rows(API.doctor, {
    phone: PHONES.doctor,
  });
  const phone = '12877770002';
  const placed = { hospitalId, campusId, departmentId, gender: 1, level: 1 };
  const { id, oneTimePassword } = await admin.post(API.doctor, { ...placed, name: '草稿', phone });
  const change = async (values) => {
    const { version } = await admin.get(`${API.doctor}/${id}`);
    await admin.put(`${API.doctor}/${id}`, { ...values, version });
  };
  let password = oneTimePassword;
  const changePassword = async (newPassword) => {
    const elsewhere = await server.api(phone, { password });
    await elsewhere.put('/api/home/update', { oldPassword: password, newPassword });
    password = newPassword;
  };
  await changePassword('第一个口令');
  await page.goto('/org/school');
  await logIn(page, phone, password);
  await userMenu('个人信息');
  const typed = textbox(page.getByRole('dialog'), '昵称');
  const other = await context.newPage();

  const ways = {
    async expiry() {
      expectedMessages.push(NO_NETWORK);
      await server.restart((db) =>
        db.execute(`update session set expires_at = now() where account_id = ${id}`),
      );
      await meetRefusal(page);
      await page.reload();
      await logIn(page, phone, password);
    },
    async password() {
      await changePassword('第二个口令');
      await meetRefusal(page);
      await logIn(page, phone, password);
    },
    async disabled() {
      await change({ enabled: false });
      await meetRefusal(page);
      await change({ enabled: true });
      await logIn(page, phone, password);
    },
    async signOut() {
      await other.goto('/');
      await frameOf(other).userMenu('退出登录');
      await frameOf(other).answer('确定');
      await expect(button(page, '登录')).toBeVisible();
      await logIn(other, phone, password);
      await expect(other.getByRole('dialog')).toBeHidden();
    },
    async stranger() {
      const own = await tokenOf(page);
      await other.goto('/logo.svg');
      const become = (token) =>
        other.evaluate((to) => localStorage.setItem('token', JSON.stringify(to)), token);
      await become((await server.api(PHONES.doctor)).token);
      await expect(page.getByRole('button', { name: /用户菜单：(?!草稿)/ })).toBeVisible();
      await expect(page.getByRole('dialog')).toBeHidden();
      await become(own);
    },
  };
  for (const [way, end] of Object.entries(ways)) {
    await typed.fill(way);
    await end();
    await expect(typed).toHaveValue(way);
  }

  // The window is closed at the login page, and the same field is saved elsewhere.
  const warning = /昵称在这份草稿之后已被修改/;
  await expect(page.getByText(warning)).toBeHidden();
  await changePassword('第三个口令');
  await meetRefusal(page);
  await page.close();
  const elsewhere = await server.api(phone, { password });
  await elsewhere.put('/user', {
    name: '别处',
    gender: 1,
    region_code: '330106',
    introduction: '无',
  });
  await other.goto('/');
  await logIn(other, phone, password);
  await expect(textbox(other.getByRole('dialog'), '昵称')).toHaveValue('stranger');
  await expect(other.getByText(warning)).toBeVisible();
  await other.close();
  await admin.delete(`${API.doctor}/${id}`);
});

test('a save whose answer was lost is made once, with what was changed since', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(NO_NETWORK);
  const dialog = page.getByRole('dialog');
  const first = await signIn(PHONES.superAdmin, { path: '/org/skills/add' });
  const saveInVain = async (method) => {
    await loseAnswer(page, method, /^\/api\/sys\/skills/);
    await button(dialog, '确定').click();
    await expect(dialog).toContainText('无法连接服务器');
  };
  await textbox(dialog, '技能名称').fill('失联一');
  await saveInVain('POST');
  await textbox(dialog, '技能名称').fill('失联二');
  await saveInVain('PUT');
  await first.post('/api/logout');
  await textbox(dialog, '技能名称').fill('失联三');
  await button(dialog, '确定').click();
  await expect(button(page, '登录')).toBeVisible();
  const api = await signIn(PHONES.superAdmin, { path: '/org/skills' });
  const names = async () =>
    (await api.rows(API.skills, { keyword: '失联' })).map((one) => one.name);
  await expect(textbox(dialog, '技能名称')).toHaveValue('失联三');
  await button(dialog, '确定').click();
  await expect(dialog).toBeHidden();
  expect(await names()).toEqual(['失联三']);

  // Going back to the first value is a change too, once the server has the second.
  const [{ id }] = await api.rows(API.skills, { keyword: '失联' });
  await goWithin(page, `/org/skills/edit/${id}`);
  await textbox(dialog, '技能名称').fill('失联四');
  await saveInVain('PUT');
  await textbox(dialog, '技能名称').fill('失联三');
  await button(dialog, '确定').click();
  await expect(dialog).toBeHidden();
  expect(await names()).toEqual(['失联三']);
  await api.delete(`${API.skills}/${id}`);
});

test('the exam sheet keeps its marks, and a walk-in child is added once', async ({
  page,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(NO_NETWORK);
  const admin = await server.api(PHONES.hospitalAdmin);
  const [doctor] = await admin.rows(API.doctor, { phone: PHONES.doctor });
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 1,
    year: Number(today().slice(0, 4)),
    appointment: true,
    hospitalId: doctor.hospitalId,
    doctorIds: [doctor.id],
    startDate: today(),
    endDate: addDays(today(), 5),
  });
  const consent = { modelId: model.id, consent: 'given', consentDate: today() };
  const seated = await admin.post(CASES, childNumbered(310_001, consent));
  const session = await signIn(PHONES.doctor, { path: `/diagnose/model/add/${model.id}` });
  await expect(childInChair(page)).toHaveText(seated.name);
  await press(page, ['KeyS', 'KeyS', 'KeyS', 'KeyS']);
  await button(page, '现场添加').click();
  const dialog = page.getByRole('dialog');
  await textbox(dialog, '姓名').fill('钱晚到');
  await textbox(dialog, '身份证号').fill(childNumbered(310_002).idCard);
  await session.post('/api/logout');
  // The next call finds that the session has ended.
  await goWithin(page, '/org/school').catch(() => undefined);

  await logIn(page, PHONES.doctor);
  await goWithin(page, `/diagnose/model/add/${model.id}`);
  await expect(textbox(dialog, '姓名')).toHaveValue('钱晚到');
  await textbox(dialog, '姓名').fill('钱晚道');
  await loseAnswer(page, 'POST', /\/saves$/);
  await button(dialog, '添加').click();
  await expect(childInChair(page)).toHaveText('钱晚道');
  await roll(page).filter({ hasText: '未保存' }).click();
  await loseAnswer(page, 'POST', /\/saves$/);
  const lost = page.waitForEvent('requestfailed', (call) => call.url().endsWith('/saves'));
  const save = page.getByRole('button', { name: /保存/ }).last();
  await save.click();
  await lost;
  await roll(page).first().click();
  await textbox(page, '备注').fill('再补一句');
  await save.click();
  await expectAllSent(page);
  const cases = await admin.rows(CASES, { modelId: model.id, order: '+id' });
  expect(cases).toMatchObject([{ sealedTeeth: 4, note: '再补一句' }, { name: '钱晚道' }]);
});
