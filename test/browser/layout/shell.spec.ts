import { unlisted } from '../../support/samples';
import { expect, expectAccessibleAtRest, PHONES, test } from '../fixtures';
import { frameOf } from '../frame';

const PRODUCT = '全国儿童口腔疾病预防大数据平台';

/** Leaves out the entries of resources that the hand-written tables do not know. */
const known = (entries) =>
  unlisted.reduce((left, { menu }) => left.filter({ hasNotText: menu.label[0] }), entries);

const stored = (page, key) => page.evaluate((name) => JSON.parse(localStorage.getItem(name)), key);
const heightOf = async (locator) => (await locator.boundingBox()).height;

test('Home shows a doctor their work, and the guard keeps them to their pages', async ({
  page,
  signIn,
}) => {
  const { pane, sidebar } = frameOf(page);
  const api = await signIn(PHONES.doctor);
  const { name, workplace } = await api.get('/user');
  await expect(page).toHaveURL('/home/index');
  await expect(pane.getByRole('heading', { level: 1 })).toContainText(`好，${name}`);
  await expect(pane.getByText(workplace, { exact: true })).toBeVisible();
  await expect(pane.getByRole('heading', { level: 2 })).toHaveText([
    '本机保存的检查',
    '今日检查',
    '待处理回执',
    '被驳回的个案',
    '待处理预警',
    '到期复查',
  ]);
  await expect(page.getByRole('link', { name: '大数据平台' })).toHaveCount(0);
  expect(await stored(page, 'defaultRoute')).toBe('/home/index');

  await page.goto('/org/school');
  await expect(page).toHaveTitle(`学校管理 - ${PRODUCT}`);
  await expect(known(sidebar.getByRole('listitem').getByRole('link'))).toHaveText([
    '首页',
    '医院列表',
    '院区管理',
    '医生管理',
    '学校管理',
  ]);

  for (const [path, target] of [
    ['/org/admin', '/home/index'],
    ['/org/doctor/edit/1', '/home/index'],
    ['/no/such/page', '/home/index'],
    ['/login', '/home/index'],
    ['/redirect/org/admin', '/home/index'],
    ['/redirect/org/campus?from=link', '/org/campus?from=link'],
  ]) {
    await page.goto(path);
    await expect(page, path).toHaveURL(target);
    await expect(pane).toBeVisible();
  }
});

test('the sidebar, title bar and mobile mode', async ({ page, signIn }) => {
  const { pane, sidebar, open } = frameOf(page);
  const trail = page.getByRole('navigation', { name: '当前位置' });
  await signIn(PHONES.areaAdmin, { path: '/org/doctor/add' });
  await expect(trail.getByRole('listitem')).toHaveText([
    '首页',
    '医院管理',
    '医生管理',
    '新增医生',
  ]);
  await expect(sidebar.locator('[aria-current=page]')).toHaveText('医生管理');
  await expect(sidebar).toHaveCSS('width', '210px');
  await expect(page.getByRole('banner')).toHaveCSS('height', '50px');
  expect((await pane.boundingBox()).y).toBe(50 + 34);
  await trail.getByRole('link', { name: '医生管理' }).click();
  await expect(page).toHaveURL('/org/doctor');

  const bigData = page.getByRole('link', { name: '大数据平台' });
  await expect(bigData).toHaveAttribute('href', '/bigdata/index.html');
  await expect(bigData).toHaveAttribute('target', '_blank');
  const [dashboard] = await Promise.all([page.context().waitForEvent('page'), bigData.click()]);
  await expect(dashboard.getByRole('heading', { name: PRODUCT })).toBeVisible();
  await dashboard.close();
  await page.getByRole('button', { name: '全屏' }).click();
  await page.getByRole('button', { name: '退出全屏' }).click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBeNull();

  await test.step('collapsed, it is remembered and its submenus pop out', async () => {
    await page.getByRole('button', { name: '收起菜单' }).click();
    await page.reload();
    await expect(sidebar).toHaveCSS('width', '54px');
    const section = sidebar.getByRole('button', { name: '医院管理' });
    await section.hover();
    await open('学校管理');
    await expect(page).toHaveURL('/org/school');
    await section.press('Enter');
    await page.keyboard.press('Tab');
    await expectAccessibleAtRest(page);
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL('/org/hospital');
    await expect(sidebar.getByRole('link', { name: '学校管理' })).toBeHidden();
  });

  await test.step('under 992 px it is a drawer that closes on a choice', async () => {
    await page.setViewportSize({ width: 992, height: 800 });
    await expect(sidebar).toBeVisible();
    await page.setViewportSize({ width: 991, height: 800 });
    await expect(sidebar).toBeHidden();
    await page.setViewportSize({ width: 390, height: 800 });
    await page.getByRole('button', { name: '展开菜单' }).click();
    await expectAccessibleAtRest(page);
    await open('首页');
    await expect(sidebar).toBeHidden();
    await expect(pane.getByRole('region', { name: '今日检查' })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessibleAtRest(page);
  });
});

test('settings, size and language take effect, are kept and can be reset', async ({
  page,
  signIn,
}) => {
  const { pane, sidebar, userMenu, choose } = frameOf(page);
  await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  const add = pane.getByRole('link', { name: /^(新增|Add)$/ });
  const measures = () =>
    Promise.all(
      [add, pane.getByRole('textbox').first(), pane.getByRole('row').nth(1)].map(heightOf),
    );
  await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();
  const usual = await measures();
  await expectAccessibleAtRest(page);

  await userMenu('布局设置');
  await page.getByRole('radio', { name: '浅色侧栏' }).check();
  await page.getByRole('radio', { name: '紫色' }).check();
  await page.getByLabel('显示 Logo').uncheck();
  await page.getByLabel('动态标题').uncheck();
  await expect(page).toHaveTitle(PRODUCT);
  await expectAccessibleAtRest(page);
  expect(await stored(page, 'layout-setting')).toBeNull();
  await page.getByRole('button', { name: '保存到本地' }).click();

  await choose('语言', 'English');
  await Promise.all([page.waitForEvent('load'), choose('Size', 'Small')]);
  await expect(page).toHaveTitle("National Children's Oral Health Platform");
  await expect(sidebar).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  await expect(sidebar.locator('img')).toHaveCount(0);
  const isCut = (words) => words.scrollWidth > words.clientWidth || words.scrollHeight > 36;
  expect(await sidebar.getByText('Fluoride statistics').evaluate(isCut)).toBe(false);
  await expect(add).toHaveCSS('background-color', 'rgb(114, 46, 209)');
  await expect(pane.getByRole('row')).toHaveCount(11);
  (await measures()).forEach((height, index) => expect(height).toBeLessThan(usual[index]));
  await expectAccessibleAtRest(page);

  await test.step('the actions cast a shadow while columns lie under them', async () => {
    const actions = pane.getByRole('columnheader', { name: 'Actions' });
    const shadow = () => actions.evaluate((cell) => getComputedStyle(cell, '::before').content);
    await page.setViewportSize({ width: 600, height: 900 });
    await expect.poll(shadow).toBe('""');
    await pane
      .getByRole('table')
      .evaluate((table) => table.closest('.MuiTableContainer-root').scrollTo(9999, 0));
    await expect.poll(shadow).toBe('none');
    await page.setViewportSize({ width: 1440, height: 900 });
  });

  // The newest rows may be other tests'.
  await pane.getByRole('button', { name: 'View', exact: true }).last().click();
  await expect(page.getByText(/^Created by System at/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'close', exact: true })).toBeVisible();
  await page.getByRole('button', { name: 'return', exact: true }).click();

  await userMenu('Layout settings');
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click(),
  ]);
  await expect(page).toHaveTitle(`医院列表 - ${PRODUCT}`);
  await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();
  expect(await measures()).toEqual(usual);
});

test('the menu search takes pinyin, and leaves half-typed pinyin alone', async ({
  page,
  signIn,
}) => {
  await signIn(PHONES.hospitalAdmin);
  await page.getByRole('button', { name: '搜索菜单' }).click();
  const box = page.getByRole('combobox', { name: '搜索菜单' });
  const found = known(page.getByRole('option'));
  await expect(found).toHaveCount(23);
  await expectAccessibleAtRest(page);
  await box.fill('jineng');
  await expect(page.getByText('没有匹配的菜单')).toBeVisible();
  await box.fill('ysgl');
  await box.press('Enter');
  await expect(page).toHaveURL('/org/doctor');

  await page.keyboard.press('Control+k');
  await expect(box).toBeFocused();
  const inputMethod = await page.context().newCDPSession(page);
  await inputMethod.send('Input.imeSetComposition', {
    text: 'guanli',
    selectionStart: 6,
    selectionEnd: 6,
  });
  await inputMethod.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    windowsVirtualKeyCode: 229,
  });
  await expect(box).toHaveValue('guanli');
  await expect(found).toHaveCount(23);
  await inputMethod.send('Input.insertText', { text: '管理' });
  await expect(found).toHaveCount(7);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/org/school');
});

test('a doctor edits their personal info from the user menu', async ({ page, signIn }) => {
  const { userMenu, answer } = frameOf(page);
  const api = await signIn(PHONES.supervisor);
  const before = await api.get('/user');
  const skills = await api.get('/skills');
  const dialog = page.getByRole('dialog', { name: '个人信息' });
  await userMenu('个人信息');
  await expect(dialog.getByLabel('昵称')).toHaveValue(before.name);
  await expect(dialog).toHaveCSS('width', '600px');

  await test.step('it asks before typed work is lost, and only then', async () => {
    await page.keyboard.press('Escape');
    await userMenu('个人信息');
    await dialog.getByLabel('昵称').fill('写到一半');
    // The form learns that it is dirty a moment after the input, sooner than any hand could leave.
    await page.waitForFunction(
      () => !dispatchEvent(new Event('beforeunload', { cancelable: true })),
    );
    for (const leave of [
      () => page.keyboard.press('Escape'),
      () => dialog.getByRole('button', { name: '关闭', exact: true }).click(),
      () => dialog.getByRole('button', { name: '取消', exact: true }).click(),
    ]) {
      await leave();
      await answer('继续编辑');
    }
    const asking = page.waitForEvent('dialog');
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await (await asking).dismiss();
    await expect(dialog.getByLabel('昵称')).toHaveValue('写到一半');
    await page.keyboard.press('Escape');
    await answer('放弃');
    await userMenu('个人信息');
    await expect(dialog.getByLabel('昵称')).toHaveValue(before.name);
  });

  const ticked = dialog.getByRole('checkbox', { checked: true });
  const own = (await api.get('/doctor')).skills;
  await expect(ticked).toHaveCount(own.length);

  for (const skill of own) {
    await dialog.getByRole('checkbox', { name: skill.name }).uncheck();
  }
  await dialog.getByLabel('昵称').fill(' ');
  await dialog.getByLabel('个人简介').fill('');
  await dialog.getByRole('button', { name: '确定' }).click();
  for (const message of ['请输入昵称', '请选择所在地', '请选择擅长技能', '请输入个人简介']) {
    await expect(dialog.getByText(message)).toBeVisible();
  }
  await expectAccessibleAtRest(page);

  await dialog.getByLabel('昵称').fill('新昵称');
  await dialog.getByLabel('所在地').fill('富阳');
  await page.getByRole('option', { name: '富阳区' }).click();
  await dialog.getByRole('checkbox', { name: skills[0].name }).check();
  await dialog.getByLabel('个人简介').fill('擅长与孩子沟通');
  await dialog.getByRole('button', { name: '确定' }).click();
  await expect(page.getByRole('button', { name: '用户菜单：新昵称' })).toBeVisible();
  expect(await api.get('/user')).toMatchObject({
    name: '新昵称',
    region_code: '330111',
    introduction: '擅长与孩子沟通',
  });
  expect((await api.get('/doctor')).skills).toEqual([skills[0]]);
  const { avatar_image, name, gender, introduction } = before;
  await api.put('/user', {
    avatar_image,
    name,
    gender,
    region_code: '330111',
    introduction,
    skillIds: own.map(({ id }) => id),
  });

  await userMenu('修改密码');
  await expect(page.getByRole('dialog', { name: '修改密码' })).toHaveCSS('width', '500px');
  await expectAccessibleAtRest(page);
  await page.getByRole('button', { name: '取消' }).click();
  await userMenu('退出登录');
  await answer('确定');
  await expect(page).toHaveURL(/\/login\?redirect=/);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});
