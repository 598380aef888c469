import { expect, PHONES, test } from '../fixtures';
import { frameOf, goWithin } from '../frame';

const DOCTORS = '/api/sys/doctor';
const HOSPITALS = '/api/sys/hospital';

/** Collects the paths of the list calls that the page makes from now on. */
function listCalls(page) {
  const paths = [];
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    // The years and the bell's notices come with the session, and are no tab's list.
    if (pathname.endsWith('/list') && !/(year|notice)\/list$/.test(pathname)) {
      paths.push(pathname);
    }
  });
  return paths;
}

test('two half-filled forms and a filtered list survive switching', async ({ page, signIn }) => {
  const { pane, tab, open, onTab, choose } = frameOf(page);
  await page.setViewportSize({ width: 1440, height: 420 });
  const api = await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  const matching = await api.rows(HOSPITALS, { keyword: '杭州' });
  const table = pane.getByRole('table');
  await pane.getByLabel('关键字').fill('杭州');
  await expect(pane.getByText(`共 ${matching.length} 条`)).toBeVisible();
  await pane.getByRole('link', { name: '新增' }).click();
  await pane.getByLabel('医院名称').fill('填了一半的医院');
  await open('医生管理');
  await pane.getByRole('link', { name: '新增' }).click();
  await pane.getByLabel('姓名').fill('填了一半');
  await open('医生管理');
  await pane.getByRole('row').last().scrollIntoViewIfNeeded();
  const scrolled = await table.boundingBox();
  expect(scrolled.y).toBeLessThan(84);

  await open('医院列表');
  await expect(pane.getByLabel('关键字')).toHaveValue('杭州');
  await expect(pane.getByRole('row')).toHaveCount(matching.length + 1);

  await test.step('a refresh starts one tab afresh and fetches nothing for the others', async () => {
    const calls = listCalls(page);
    await onTab('医院列表', '刷新页面');
    await expect(pane.getByLabel('关键字')).toHaveValue('');
    await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();
    expect(calls).toEqual([`${HOSPITALS}/list`]);
  });

  await tab('医生管理').click();
  await expect.poll(() => table.boundingBox()).toEqual(scrolled);
  await tab('新增医院').click();
  await expect(pane.getByLabel('医院名称')).toHaveValue('填了一半的医院');
  await tab('新增医生').click();
  await choose('语言', 'English');
  await expect(pane.getByRole('textbox', { name: 'Name', exact: true })).toHaveValue('填了一半');
});

test('whatever would lose unsaved work asks first', async ({ page, signIn }) => {
  const { pane, tab, tabs, question, answer, onTab, userMenu, choose } = frameOf(page);
  await signIn(PHONES.superAdmin, { path: '/org/hospital/add' });
  const name = pane.getByLabel('医院名称');
  await name.fill('不能丢');
  await tab('首页').click();

  for (const threat of [
    () => tab('新增医院').click({ button: 'middle' }),
    () => onTab('新增医院', '刷新页面'),
    () => onTab('首页', '全部关闭'),
    () => choose('布局大小', '较小'),
  ]) {
    await threat();
    await expect(question).toContainText('「新增医院」有未保存的内容');
    await answer('取消');
  }
  await userMenu('退出登录');
  await expect(question).toContainText('尚未保存');
  await answer('取消');

  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();

  await tab('新增医院').click();
  await expect(name).toHaveValue('不能丢');
  await onTab('新增医院', '刷新页面');
  await answer('仍要刷新');
  await expect(name).toHaveValue('');
  await name.fill('不要了');
  await tab('新增医院').locator('.close').click();
  await answer('仍要关闭');
  await expect(tabs).toHaveText(['首页']);
  await expect(page).toHaveURL('/home/index');
});

test('the strip: context menu, pinned tab, keyboard and overflow', async ({ page, signIn }) => {
  const { tab, tabs, open, onTab } = frameOf(page);
  const lists = [
    '医院列表',
    '院区管理',
    '医生管理',
    '学校管理',
    '机构管理',
    '管理员管理',
    '技能管理',
  ];
  await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  for (const list of lists) {
    await open(list);
  }
  await expect(tabs).toHaveText(['首页', ...lists]);

  await page.setViewportSize({ width: 640, height: 900 });
  await tab('技能管理').hover();
  await expect(tab('首页')).not.toBeInViewport();
  await page.mouse.wheel(0, -1000);
  await expect(tab('首页')).toBeInViewport();
  await page.setViewportSize({ width: 1440, height: 900 });

  await tab('首页').click({ button: 'middle' });
  await tab('首页').click({ button: 'right' });
  await expect(page.getByRole('menuitem', { disabled: true })).toHaveText(['关闭当前', '关闭左侧']);
  await page.keyboard.press('Escape');

  await onTab('管理员管理', '关闭右侧');
  await expect(page).toHaveURL('/org/admin');
  await onTab('院区管理', '关闭左侧');
  await onTab('机构管理', '关闭当前');
  await expect(tabs).toHaveText(['首页', '院区管理', '医生管理', '学校管理', '管理员管理']);
  await expect(page).toHaveURL('/org/admin');

  await tab('管理员管理').press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/org/school');
  await page.keyboard.press('Delete');
  await expect(tab('管理员管理')).toBeFocused();
  await expect(page).toHaveURL('/org/admin');

  await onTab('院区管理', '关闭其他');
  await expect(tabs).toHaveText(['首页', '院区管理']);
  await expect(page).toHaveURL('/org/campus');
  await page.getByRole('button', { name: '标签页操作' }).click();
  await page.getByRole('menuitem', { name: '全部关闭' }).click();
  await expect(tabs).toHaveText(['首页']);
  await expect(page).toHaveURL('/home/index');
});

test('the tab list survives a reload, for its own user only', async ({ page, signIn }) => {
  const { pane, tab, tabs, open } = frameOf(page);
  const api = await signIn(PHONES.hospitalAdmin, { path: '/org/doctor' });
  const doctors = (await api.rows('/api/sys/doctor')).slice(0, 2);
  for (const { phone } of doctors) {
    await pane.getByRole('row', { name: phone }).getByRole('button', { name: '编辑' }).click();
    await expect(pane.getByLabel('手机号')).toHaveValue(phone);
    await open('医生管理');
  }
  await open('学校管理');
  const titles = [
    '首页',
    '医生管理',
    ...doctors.map(({ name }) => `编辑医生 · ${name}`),
    '学校管理',
  ];
  await expect(tabs).toHaveText(titles);
  await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();

  // As if the user had since lost a right, and the list had been damaged.
  const { id } = await api.get('/user');
  await page.evaluate((key) => {
    const extra = [
      { address: '/org/skills', subject: '' },
      { address: '/gone', subject: '' },
      null,
    ];
    localStorage.setItem(key, JSON.stringify([...JSON.parse(localStorage[key]), ...extra]));
  }, `user:${id}:tabs`);
  const calls = listCalls(page);
  await page.reload();
  await expect(tabs).toHaveText(titles);
  await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();
  expect(calls).toEqual(['/api/sys/school/list']);
  await tab(titles[3]).click();
  await expect(pane.getByLabel('手机号')).toHaveValue(doctors[1].phone);

  await signIn(PHONES.superAdmin);
  await expect(tabs).toHaveText(['首页']);
});

test('a tab is read again on arrival, and keeps what is typed or ticked', async ({
  page,
  signIn,
}) => {
  const { pane, tab, open, answer } = frameOf(page);
  const api = await signIn(PHONES.superAdmin, { path: '/org/doctor' });
  const [{ departmentId }] = await api.rows(DOCTORS);
  const made = [];
  for (const index of [1, 2, 3]) {
    const values = { name: `到访${index}`, phone: `1287700000${index}`, level: 3, departmentId };
    made.push(await api.post(DOCTORS, values));
  }
  const row = (index) => pane.getByRole('row', { name: made[index].phone });
  const rename = (index, name) => api.change(DOCTORS, made[index].id, { name });
  const name = pane.getByRole('textbox', { name: '姓名' });
  await pane.getByLabel('关键字').fill('到访');
  await expect(pane.getByText('共 3 条')).toBeVisible();
  await row(0).getByRole('checkbox').check();

  await test.step('by a link to the tab in front, or by a switch', async () => {
    await rename(0, '到访甲');
    await goWithin(page, '/org/doctor');
    await expect(row(0)).toContainText('到访甲');
    await row(0).getByRole('button', { name: '编辑' }).click();
    await expect(name).toHaveValue('到访甲');
    await rename(0, '到访乙');
    await open('医生管理');
    await expect(row(0)).toContainText('到访乙');
    await expect(row(0).getByRole('checkbox')).toBeChecked();
    await tab(/^编辑医生/).click();
    await expect(name).toHaveValue('到访乙');
  });

  await test.step('a form with typing stays, and cannot save over the newer row', async () => {
    await name.fill('到访我的');
    await rename(0, '到访丙');
    await open('医生管理');
    await tab(/^编辑医生/).click();
    await expect(tab('编辑医生 · 到访丙')).toBeVisible();
    await pane.getByRole('button', { name: '确定' }).click();
    await expect(page.getByText(/该记录已被.*修改/).first()).toBeVisible();
    expect((await api.get(`${DOCTORS}/${made[0].id}`)).name).toBe('到访丙');
    await open('医生管理');
    await api.delete(`${DOCTORS}/${made[0].id}`);
    await tab(/^编辑医生/).click();
    await expect(page.getByText('该医生不存在或已被删除')).toBeVisible();
    await expect(name).toHaveValue('到访我的');
  });

  await test.step('a row found deleted leaves its page and its list', async () => {
    await open('医生管理');
    await row(1).getByRole('button', { name: '编辑' }).click();
    await expect(name).toHaveValue('到访2');
    await open('医生管理');
    await api.delete(`${DOCTORS}/${made[1].id}`);
    await tab('编辑医生 · 到访2').click();
    await expect(pane.getByText('找不到这条记录')).toBeVisible();
    await open('医生管理');
    await expect(pane.getByText('共 1 条')).toBeVisible();
    await api.delete(`${DOCTORS}/${made[2].id}`);
    await row(2).getByRole('button', { name: '重置密码' }).click();
    await answer('确定');
    await expect(pane.getByText('没有符合条件的记录')).toBeVisible();
  });
});

test('filters, sort and page survive a reload, for their own user only', async ({
  page,
  signIn,
}) => {
  const { pane, tab } = frameOf(page);
  const api = await signIn(PHONES.superAdmin, { path: '/diagnose/child' });
  const rows = pane.getByRole('row');
  const [{ name }] = await api.rows('/api/fad/child', { ids: 1 });
  const { total } = await api.get('/api/fad/child/list', { keyword: name[0] });
  await pane.getByLabel('关键字').fill(name[0]);
  await expect(pane.getByText(`共 ${total} 条`)).toBeVisible();

  await goWithin(page, '/org/doctor?level=3');
  await pane.getByRole('button', { name: '重置', exact: true }).click();
  await expect(page).toHaveURL('/org/doctor');
  await pane.getByRole('button', { name: '手机号' }).click();
  const doctors = await api.rows(DOCTORS, { order: '+phone' });
  await expect(rows.nth(1)).toContainText(doctors[0].phone);
  await pane.getByRole('button', { name: '下一页' }).click();
  await expect(rows.nth(1)).toContainText(doctors[10].phone);

  await page.reload();
  await expect(rows.nth(1)).toContainText(doctors[10].phone);
  await tab('儿童档案').click();
  await expect(pane.getByLabel('关键字')).toHaveValue(name[0]);
  await expect(pane.getByText(`共 ${total} 条`)).toBeVisible();
  await expect(page).toHaveURL('/diagnose/child');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('keyword');

  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/child' });
  await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();
  await expect(pane.getByLabel('关键字')).toHaveValue('');
});

test('a hidden tab neither moves nor covers the visible one', async ({ page, signIn }) => {
  const { pane, tab, tabs, open } = frameOf(page);
  const api = await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  const [{ id, name, telephone }] = await api.rows(HOSPITALS);

  await test.step('a slow save closes its own tab, and the list on show catches up', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(`**${HOSPITALS}/${id}`, async (route) => {
      await (route.request().method() === 'PUT' && held);
      await route.continue();
    });
    await pane.getByRole('row', { name }).getByRole('button', { name: '编辑' }).click();
    await pane.getByLabel('联系电话').fill('0571-1000000');
    await pane.getByRole('button', { name: '确定' }).click();
    await open('院区管理');
    await expect(pane.getByText(/共 \d+ 条/)).toBeVisible();
    const calls = listCalls(page);
    release();
    await expect(tabs).toHaveText(['首页', '医院列表', '院区管理']);
    await expect.poll(() => calls).toEqual([`${HOSPITALS}/campus/list`]);
    await expect(page).toHaveURL('/org/campus');
    await tab('医院列表').click();
    await expect(pane.getByRole('row', { name })).toContainText('0571-1000000');
    await api.change(HOSPITALS, id, { telephone });
  });

  await test.step('a dialog hides with its tab, and comes back as it was', async () => {
    await open('学校管理');
    await pane.getByRole('link', { name: '新增' }).click();
    const school = page.getByRole('dialog').getByLabel('学校名称');
    await school.fill('对话框里的学校');
    // Past the list's own address, which would close the dialog, to the tab before.
    await page.evaluate(() => history.go(-2));
    await expect(page.getByText('新增学校')).toBeHidden();
    await pane.getByLabel('关键字').click();
    await page.keyboard.type('abc');
    await expect(pane.getByLabel('关键字')).toHaveValue('abc');
    await tab('学校管理').click();
    await expect(school).toHaveValue('对话框里的学校');
  });
});

test('a page that fails leaves the frame and the other tabs working', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  const { pane, tab, open, userMenu } = frameOf(page);
  expectedMessages.push(/undefined or null|SettingsDrawer/);
  await signIn(PHONES.superAdmin, { path: '/org/hospital/add' });
  await pane.getByLabel('医院名称').fill('还在');

  const unprintable = { code: 200, message: '', data: { lists: null } };
  await page.route('**/api/home/work*', (route) => route.fulfill({ json: unprintable }), {
    times: 1,
  });
  await open('首页');
  await expect(pane.getByRole('alert')).toContainText('页面无法显示');
  await pane.getByRole('button', { name: '重试' }).click();
  await expect(pane.getByRole('region', { name: '待处理预警' })).toBeVisible();

  await page.route('**/SettingsDrawer-*.js', (route) => route.abort());
  await userMenu('布局设置');
  await expect(page.getByRole('alert')).toContainText('无法打开');
  await tab('新增医院').click();
  await expect(pane.getByLabel('医院名称')).toHaveValue('还在');
});

test('with tabs off, leaving unsaved work asks first', async ({ page, signIn }) => {
  const { pane, tabs, question, open, answer, userMenu } = frameOf(page);
  await signIn(PHONES.superAdmin, { path: '/org/hospital/add' });
  await userMenu('布局设置');
  await page.getByLabel('显示标签页').uncheck();
  await page.getByRole('button', { name: '保存到本地' }).click();
  await page.reload();
  const name = pane.getByLabel('医院名称');
  await name.fill('不能丢');
  await expect(tabs).toHaveCount(0);

  await open('医生管理');
  await answer('取消');
  await expect(page).toHaveURL('/org/hospital/add');
  await expect(name).toHaveValue('不能丢');
  await open('医生管理');
  await answer('仍要离开');
  await expect(page).toHaveURL('/org/doctor');
  await page.goBack();
  await expect(name).toHaveValue('');
  await expect(question).toBeHidden();
});
