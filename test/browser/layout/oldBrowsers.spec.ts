import { namesLacking } from '../../../scripts/compatibility';
import { OLDEST_BROWSERS } from '../../../src/config';
import { POLYFILLED } from '../../../src/engine/web/browser/support';
import { expect, PASSWORD, PHONES, test } from '../fixtures';
import { proveParenthood } from '../reports';
import { button, rows } from '../screen';

const chrome = (version) => `Mozilla/5.0 (Windows NT 6.1) Chrome/${version}.0.0.0 Safari/537.36`;
const notice = (page) => page.getByRole('heading', { name: '浏览器版本过旧' });
const CASES = '/api/fad/diagnose';
const LOOKUP = '/xtskqyy/diagnose/330199201501010018';

/** Takes from each page every built-in and web API that either of the oldest browsers lacks. */
function age(page, oldest) {
  // Playwright's own scripts need these two.
  const lacking = namesLacking(oldest).filter(([owner]) => !/^Big(Int|Uint)64Array$/.test(owner));
  return page.addInitScript((names) => {
    const globals = Object.getOwnPropertyDescriptors(window);
    for (const [owner, member] of names) {
      const found = owner === 'Window' || !member ? window : globals[owner]?.value;
      const name = (member ?? owner).replace('_static', '');
      // Response has both a static json and an older method of that name.
      const isOwn = member?.endsWith('_static') || !(name in (found?.prototype ?? {}));
      Reflect.deleteProperty((isOwn ? found : found.prototype) ?? {}, name);
    }
  }, lacking);
}

/** The page as an engine reads it to which these selectors are unknown. */
function forget(page, selectors) {
  return page.route('**/xtskqyy/diagnose/**', async (route) => {
    const response = await route.fetch({
      url: route.request().url().replace('localhost', '127.0.0.1'),
    });
    await route.fulfill({ response, body: (await response.text()).replace(selectors, ':unknown') });
  });
}

test.describe('Chrome 109', () => {
  test.use({ userAgent: chrome(109) });

  test('signs in, and works with lists, statistics, rich text and the dashboard', async ({
    page,
  }) => {
    await age(page, OLDEST_BROWSERS.admin);
    await page.goto('/login');
    expect(await page.evaluate(() => 'groupBy' in Object)).toBe(false);
    await page.getByLabel('手机号').fill(PHONES.superAdmin);
    await page.getByLabel('密码').fill(PASSWORD);
    await button(page, '登录').click();
    await expect(page.getByRole('tabpanel').getByRole('heading').first()).toBeVisible();
    await page.goto('/diagnose');
    await expect(rows(page).first()).toBeVisible();
    await page.goto('/wgfb/first');
    await expect(page.getByRole('row', { name: /合计/ }).first()).toBeVisible();
    const download = page.waitForEvent('download');
    await button(page, '导出').click();
    await download;
    await page.goto('/org/hospital/add');
    const editor = page.getByRole('textbox', { name: '简介' });
    await editor.pressSequentially('口腔科');
    await expect(editor).toHaveText('口腔科');
    await page.goto('/bigdata/index.html');
    await expect(page.locator('.wall-gauge svg').first()).toBeVisible();
  });
});

test.describe('Chrome 86 and iOS 14', () => {
  test.use({ userAgent: chrome(86), viewport: { width: 375, height: 667 } });

  test('show a parent the result, by number and by link', async ({ page, server }) => {
    const admin = await server.api(PHONES.hospitalAdmin);
    const approved = await admin.rows(CASES, { status: 3, verify: 1 });
    const { id } = approved.find(({ idCard }) => idCard);
    const child = await admin.get(`${CASES}/${id}`);
    const token = await admin.post(`${CASES}/${id}/link`);
    await age(page, OLDEST_BROWSERS.parents);
    await page.goto(`/xtskqyy/diagnose/${child.idCard}`);
    expect(await page.evaluate(() => 'structuredClone' in window)).toBe(false);
    await proveParenthood(page, child);
    await expect(page.getByRole('figure', { name: '牙位图' })).toBeVisible();
    expect(await page.evaluate(`[${POLYFILLED.join()}].indexOf(undefined)`)).toBe(-1);
    await page.goto(`/xtskqyy/diagnose/detail/${token}`);
    await expect(page.getByRole('heading', { name: `${child.name}的口腔检查结果` })).toBeVisible();
  });

  for (const [name, unknown] of [
    ['Chrome 86', /:is/],
    ['iOS 14', /:focus-visible/],
  ]) {
    test(`the styles of ${name} hide the notice`, async ({ page }) => {
      await forget(page, unknown);
      await page.goto(LOOKUP);
      await expect(button(page, '查看结果')).toBeVisible();
      await expect(notice(page)).toHaveCount(0);
    });
  }
});

test.describe('Chrome 100', () => {
  test.use({ userAgent: chrome(100) });

  test('is told that it is too old for the admin', async ({ page }) => {
    await page.goto('/org/school');
    await expect(notice(page)).toBeVisible();
    await expect(page.getByText(/Chrome 或 Edge 109/)).toBeVisible();
    await expect(page.locator('#root')).toHaveCount(0);
  });
});

test('so is another browser that lacks its styles', async ({ page }) => {
  await page.addInitScript(() => Object.assign(CSS, { supports: () => false }));
  await page.goto('/login');
  await expect(notice(page)).toBeVisible();
});

test('an engine that can run none of the scripts shows the notice', async ({ page }) => {
  await forget(page, /:is|:focus-visible/g);
  await page.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
  await page.goto(LOOKUP);
  await expect(notice(page)).toBeInViewport();
});
