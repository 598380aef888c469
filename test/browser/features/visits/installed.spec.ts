import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { childInChair, expectAllSent, press, roll, TYPICAL, waiting } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { startNetwork } from '../../network';
import { API, button, question } from '../../screen';

test.use({ serviceWorkers: 'allow' });

const [MODELS, CASES] = ['/api/fad/model', '/api/fad/diagnose'];
const NAMES = ['离小满', '离一诺', '离安安'];
const PASSWORD = '山间的第九所小学';
let serial = 107_000;

/** A doctor with a visit tomorrow, and another with one child. */
async function newDoctor(server) {
  const admin = await server.api(PHONES.hospitalAdmin);
  const [{ hospitalId, campusId, departmentId }] = await admin.rows(API.doctor, {
    phone: PHONES.doctor,
  });
  const phone = `12877${serial}`;
  const account = { hospitalId, campusId, departmentId, gender: 1, level: 1, name: '下乡', phone };
  const { id, oneTimePassword } = await admin.post(API.doctor, account);
  const first = await server.api(phone, { password: oneTimePassword });
  await first.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  const [{ regionCode }] = await admin.rows(API.school, { type: 2 });
  const models = [];
  for (const name of ['山上小学', '山下小学']) {
    const school = { name: name + serial, type: 2, hospitalId, regionCode, address: '山路1号' };
    const model = await admin.post(MODELS, {
      modelTypeId: 1,
      year: Number(today().slice(0, 4)),
      schoolId: (await admin.post(API.school, school)).id,
      doctorIds: [id],
      startDate: addDays(today(), name === '山上小学' ? -1 : 2),
      endDate: addDays(today(), 3),
    });
    models.push(model);
  }
  const locked = await admin.post(CASES, {
    modelId: models[1].id,
    ...childNumbered(++serial, { name: '离锁锁' }),
  });
  const cases = [];
  for (const name of NAMES) {
    const consent = { consent: 'given', consentDate: addDays(today(), -20) };
    const child = childNumbered(++serial, { name, guardianPhone: '12866669999' });
    cases.push(await admin.post(CASES, { modelId: models[0].id, ...child, ...consent }));
  }
  return { admin, id, phone, models, cases, locked };
}

/** All that the browser's databases hold, or only the one named. */
function storedIn(page, only) {
  return page.evaluate(async (wanted) => {
    // oxlint-disable-next-line unicorn/consistent-function-scoping -- It runs in the page.
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const found = [];
    for (const { name } of await indexedDB.databases()) {
      const database = await resultOf(indexedDB.open(name));
      for (const table of !wanted || name === wanted ? database.objectStoreNames : []) {
        found.push(await resultOf(database.transaction(table).objectStore(table).getAll()));
      }
      database.close();
    }
    return JSON.stringify(found);
  }, only);
}

async function logIn(page, phone, password = PASSWORD) {
  await page.getByLabel('手机号').fill(phone);
  await page.getByLabel('密码').fill(password);
  await page.keyboard.press('Enter');
}

test('a doctor fetches the coming visits, and works on with no network', async ({
  page,
  context,
  server,
  expectedMessages,
}) => {
  expectedMessages.push(/Failed to load resource|preloaded using link/);
  const { admin, id, phone, models, cases, locked } = await newDoctor(server);
  const network = await startNetwork(server.port);
  const { origin } = network;
  const sheet = `${origin}/diagnose/model/add/${models[0].id}`;
  const panel = page.getByRole('region', { name: '本机保存的检查' });
  const kept = () => storedIn(page, 'kept-visits');
  const reconnect = async () => {
    network.set('up');
    // The page may have noticed by itself, and be on its way to the login page.
    await page.evaluate(() => dispatchEvent(new Event('online'))).catch(() => undefined);
  };

  await test.step('Home keeps the visits, with no number or phone, masked or not', async () => {
    await page.goto(`${origin}/login`);
    await logIn(page, phone);
    await button(panel, '下载近期检查').click();
    await expect(panel.getByRole('listitem')).toHaveText([/山上小学.*3 人/, /山下小学.*1 人/]);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await expect(panel.getByRole('note')).toBeHidden();
    await expectAccessibleAtRest(page);
    const bytes = await storedIn(page);
    expect(bytes).toContain(NAMES[0]);
    expect(bytes).not.toMatch(/\*\*|\d{11}(?<!:\d+)|"(idCard|guardianPhone|documentNumber)":"/);
    const devTools = await context.newCDPSession(page);
    expect(await devTools.send('Page.getAppManifest')).toMatchObject({
      errors: [],
      data: expect.stringContaining('maskable'),
    });
  });

  for (const state of ['portal', 'hanging', 'down']) {
    await test.step(`it starts with the network ${state}`, async () => {
      network.set(state);
      await page.goto(origin);
      await expect(page.getByRole('link', { name: '离线' })).toBeVisible();
      await panel.getByRole('link', { name: '打开' }).first().click();
      await expect(childInChair(page)).toHaveText(NAMES[0]);
    });
  }

  await test.step("other pages say that they need it, and the families' are left alone", async () => {
    await page.goto(`${origin}/diagnose/report`);
    await expect(page.getByRole('tabpanel')).toContainText('需要联网');
    await reconnect();
    await expect(page.getByRole('tabpanel')).toContainText('山上小学');
    for (const path of ['/xtskqyy/diagnose', '/bigdata/index.html#key', '/healthz', '/login']) {
      const answer = await page.goto(origin + path);
      expect(answer.fromServiceWorker(), path).toBe(path === '/login');
    }
  });

  await test.step('work that has been sent is still there after a reload offline', async () => {
    await page.goto(sheet);
    await expect(childInChair(page)).toHaveText(NAMES[0]);
    await press(page, TYPICAL.sealant);
    await expect(childInChair(page)).toHaveText(NAMES[1]);
    await expectAllSent(page);
    network.set('down');
    await page.reload();
    await expect(childInChair(page)).toHaveText(NAMES[1]);
    await press(page, TYPICAL.sealant);
    await waiting(page).click();
    await expect(page.getByRole('tabpanel')).toContainText(NAMES[1]);
    await page.goBack();
  });

  await test.step('a session that ran out asks for the password, even if the signal goes again', async () => {
    await server.restart((db) =>
      db.execute(`update session set expires_at = now() where account_id = ${id}`),
    );
    await admin.post(`${CASES}/${locked.id}/erasure`, { caseIds: [locked.id], request: '1' });
    await reconnect();
    await expect(page).toHaveURL(/\/login/);
    await expect(page.getByLabel('密码')).toBeVisible();
    await expect.poll(kept).not.toContain(locked.name);
    network.set('down');
    await page.reload();
    await expect(page.getByText('仍可用上次登录的手机号和密码')).toBeVisible();
    await logIn(page, phone, '别人猜的口令');
    await expect(page.getByText('只能用上次登录的手机号和密码')).toBeVisible();
    await logIn(page, phone);
    await expect(childInChair(page)).toHaveText(NAMES[2]);
    await expect(waiting(page)).toBeVisible();
    await reconnect();
    await expect(page.getByLabel('密码')).toBeVisible();
    network.rewrite((path) => (path === '/api/login/password' ? network.cutAfter() : undefined));
    await logIn(page, phone);
    await expect(childInChair(page)).toHaveText(NAMES[2]);
    network.rewrite(() => undefined);
    await reconnect();
    await expectAllSent(page);
    expect((await admin.get(`${CASES}/${cases[1].id}`)).sealedTeeth).toBe(4);
    expect(await kept()).toContain('山下小学');
  });

  await test.step('an update asks first, and keeps the draft and the other window', async () => {
    const other = await context.newPage();
    await other.goto(`${origin}/home/index`);
    await expect(other.getByRole('link', { name: '打开' })).toHaveCount(2);
    // The new version has no script of this name.
    network.rewrite((path, text) =>
      path === '/worker.js'
        ? text
            .replace(/\{"revision":null,"url":"assets\/CaseList-[^}]+\},/, '')
            .replace('admin ', 'next ')
        : undefined,
    );
    await press(page, ['Digit1']);
    await page.evaluate(() => navigator.serviceWorker.ready.then((one) => void one.update()));
    await button(page, '新版本').click();
    await Promise.all([page.waitForEvent('load'), button(question(page), '立即更新').click()]);
    await expect(roll(page).last()).toContainText('未保存');
    await expect(button(page, '新版本')).toBeHidden();
    await (await context.newCDPSession(other)).send('Network.clearBrowserCache');
    network.set('down');
    await button(other, '医疗机构执行').click();
    await other.getByRole('link', { name: '个案', exact: true }).click();
    await expect(other.getByRole('tabpanel')).toContainText('需要联网');
    await other.close();
    await press(page, ['KeyZ']);
  });

  await test.step('an erased child and a lost model go at the next contact, on any page', async () => {
    await page.goto(`${origin}/diagnose/report`);
    await expect(page.getByRole('tabpanel')).toContainText('需要联网');
    await admin.post(`${CASES}/${cases[0].id}/erasure`, { caseIds: [cases[0].id], request: '1' });
    await admin.change(MODELS, models[1].id, { doctorIds: [] });
    await reconnect();
    await expect.poll(kept).not.toMatch(new RegExp(`${NAMES[0]}|山下小学`));
    expect(await kept()).toContain(NAMES[1]);
  });

  await test.step('a lost account takes the visits with it, and leaves the unsent work', async () => {
    network.set('down');
    await page.goto(sheet);
    await expect(childInChair(page)).toHaveText(NAMES[2]);
    await press(page, TYPICAL.sealant);
    await expect(waiting(page)).toBeVisible();
    await admin.change(API.doctor, id, { enabled: false });
    await reconnect();
    await expect(page.getByLabel('密码')).toBeVisible();
    await expect.poll(kept).toBe('[]');
    await admin.change(API.doctor, id, { enabled: true });
    await logIn(page, phone);
    await expect.poll(async () => (await admin.get(`${CASES}/${cases[2].id}`)).sealedTeeth).toBe(4);
  });

  await test.step('signing out with no network removes them too', async () => {
    await expect.poll(kept).toContain(NAMES[1]);
    network.set('down');
    await page.goto(origin);
    await page.getByRole('button', { name: /^用户菜单/ }).click();
    await page.getByRole('menuitem', { name: '退出登录' }).click();
    await expect(question(page)).toContainText('本机保存的名单将被删除');
    await button(question(page), '确定').click();
    await expect(page.getByLabel('密码')).toBeVisible();
    await expect.poll(kept).toBe('[]');
  });

  await test.step('the app gives way to a site that has moved, or gone back to 0.1.0', async () => {
    expectedMessages.push(/Content Security Policy|service worker/i);
    const reached = async () => {
      await page.goto(origin).catch(() => undefined);
      return new URL(page.url()).origin;
    };
    network.set('moved');
    await expect.poll(reached).toBe(server.origin());
    network.set('up');
    network.rewrite((_path, text) =>
      text.startsWith('<!') ? text.replace('rel="manifest"', '') : undefined,
    );
    await expect
      .poll(async () => (await page.goto(`${origin}/login`)).fromServiceWorker())
      .toBe(false);
  });
  network.stop();
});
