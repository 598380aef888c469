import { expect, expectAccessible, PHONES, test } from '../fixtures';
import { frameOf, goWithin } from '../frame';
import {
  API,
  button,
  choose,
  openMenu,
  option,
  question,
  row,
  rows,
  select,
  textbox,
  watch,
} from '../screen';

const stored = (page, key) => page.evaluate((name) => JSON.parse(localStorage.getItem(name)), key);

test('half-typed pinyin neither searches nor submits', async ({ page, context, signIn }) => {
  await page.clock.install();
  await signIn(PHONES.superAdmin, { path: '/org/school' });
  await expect(rows(page)).toHaveCount(10);
  const ime = await context.newCDPSession(page);
  const compose = async (input, text) => {
    await input.click();
    await ime.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await page.clock.runFor(1000);
  };
  const commit = (text) => ime.send('Input.insertText', { text });
  const keywords = (queries) => queries.flatMap(({ keyword }) => keyword ?? []);

  const lists = watch(page, `${API.school}/list`);
  await compose(textbox(page, '关键字'), 'xihu');
  await commit('西湖');
  await expect.poll(() => keywords(lists)).toEqual(['西湖']);
  await expect(rows(page).filter({ hasNotText: '西湖区' })).toHaveCount(0);

  const lookups = watch(page, `${API.hospital}/lookup`);
  await button(rows(page).first(), '编辑').click();
  const dialog = page.getByRole('dialog');
  await compose(select(dialog, '负责医院'), 'haiyun');
  await commit('海韵');
  await expect(page.getByRole('option')).toHaveText(['宁波市海韵口腔医院']);
  expect(keywords(lookups)).toEqual(['海韵']);
  await page.keyboard.press('Escape');

  await compose(select(dialog, '所在地区'), 'yinzhou');
  await expect(page.getByRole('listbox', { name: '省' })).toBeVisible();
  await commit('鄞州');
  await expect(page.getByRole('option')).toHaveText(['浙江省 / 宁波市 / 鄞州区']);
  await page.keyboard.press('Escape');

  // Submitting would show that the name is missing.
  await textbox(dialog, '学校名称').clear();
  await compose(textbox(dialog, '联系人'), 'zhou');
  await page.keyboard.press('Enter');
  await commit('周');
  await page.clock.runFor(1000);
  await expect(dialog.getByText('不能为空')).toBeHidden();
  await page.keyboard.press('Enter');
  await expect(dialog.getByText('不能为空')).toBeVisible();
});

test('the toolbar hides the search, refreshes its own list and remembers columns', async ({
  page,
  signIn,
}) => {
  await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  await expect(rows(page)).toHaveCount(10);
  await openMenu(page, '学校管理');
  await expect(rows(page)).toHaveCount(10);
  const [schools, hospitals] = [API.school, API.hospital].map((api) => watch(page, `${api}/list`));
  await button(page, '刷新').click();
  await expect.poll(() => schools).toHaveLength(1);
  await button(page, '隐藏搜索').click();
  await expect(page.getByRole('search')).toBeHidden();
  await button(page, '显示搜索').click();
  await expect(page.getByRole('search')).toBeVisible();
  expect(hospitals).toEqual([]);

  await button(page, '显隐列').click();
  await page.getByRole('menuitemcheckbox', { name: '联系人' }).click();
  await page.getByRole('menuitemcheckbox', { name: '地址' }).click();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  expect(await stored(page, 'columns-school')).toEqual({ contact: false, address: true });

  await page.getByRole('button', { name: /用户菜单/ }).click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await question(page).getByRole('button').last().click();
  await expect(button(page, '登录')).toBeVisible();
  await signIn(PHONES.doctor, { path: '/org/school' });
  await expect(page.getByRole('columnheader', { name: '地址' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: '联系人' })).toBeHidden();
});

test('the columns menu starts from what is stored, and can be searched and reset with no rows', async ({
  page,
  signIn,
}) => {
  await page.addInitScript(() =>
    localStorage.setItem('columns-school', JSON.stringify({ contact: false, address: true })),
  );
  await signIn(PHONES.superAdmin, { path: '/org/school' });
  const heading = (name) => page.getByRole('columnheader', { name, exact: true });
  await expect(button(page, '地址')).toHaveAccessibleDescription('按地址升序排列');
  await expect(heading('联系人')).toBeHidden();
  await textbox(page, '关键字').fill('没有这所学校');
  await expect(page.getByText('没有符合条件的记录')).toBeVisible();
  await expect(rows(page)).toHaveCount(0);

  await button(page, '显隐列').hover();
  await expect(page.getByRole('tooltip')).toHaveText('显隐列');
  await button(page, '显隐列').click();
  await page.getByPlaceholder('搜索列').fill('联系');
  await expect(page.getByRole('menuitemcheckbox')).toHaveText(['联系人', '联系电话']);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menu')).toBeHidden();
  await expect(button(page, '显隐列')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByPlaceholder('搜索列').clear();
  const address = page.getByRole('menuitemcheckbox', { name: '地址' });
  await address.press('Enter');
  await expect(address).toBeFocused();
  await button(page, '恢复默认').click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menu')).toBeHidden();
  await expect(heading('联系人')).toBeVisible();
  await expect(heading('地址')).toBeHidden();
  expect(await stored(page, 'columns-school')).toEqual({});
});

test('Shift ticks a run of rows', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path: '/org/school' });
  const ticks = rows(page).getByRole('checkbox');
  await ticks.nth(1).click();
  await ticks.nth(4).click({ modifiers: ['Shift'] });
  await expect(button(page, '批量删除 (4)')).toBeEnabled();
});

test('pagination offers the six sizes and seven numbers, or five when small', async ({
  page,
  signIn,
}) => {
  await signIn(PHONES.superAdmin, { path: '/org/school' });
  await select(page, '每页条数').click();
  await expect(page.getByRole('option')).toHaveText(
    [5, 10, 20, 30, 40, 50].map((size) => `${size}条/页`),
  );
  await option(page, '5条/页').click();
  await expect(rows(page)).toHaveCount(5);
  const numbers = page.getByRole('button', { name: /^第 \d+ 页$/ });
  await expect(numbers).toHaveCount(7);
  await expect(button(page, '上一页')).toBeDisabled();
  await button(page, '跳到第 6 页').click();
  await button(page, '下一页').click();
  await expect(button(page, '第 7 页')).toHaveAttribute('aria-current', 'page');
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(numbers).toHaveCount(5);
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(numbers).toHaveCount(7);
  await Promise.all([page.waitForEvent('load'), frameOf(page).choose('布局大小', '较小')]);
  await expect(numbers).toHaveCount(5);
});

test('the selectors share a cached tree, which follows an edit and its own age', async ({
  page,
  signIn,
}) => {
  const trees = watch(page, '/api/sys/hospital/campus/department/tree/all');
  const api = await signIn(PHONES.ningboAdmin, { path: '/org/doctor/add' });
  await expect(select(page, '所属科室')).toHaveValue('口腔科');
  expect(await stored(page, 'departmentTree')).toMatchObject([{ name: '宁波市海韵口腔医院' }]);
  await page.reload();
  await expect(select(page, '所属科室')).toHaveValue('口腔科');
  expect(trees).toHaveLength(1);
  await page.evaluate(() => localStorage.setItem('cts', '1'));
  await page.reload();
  await expect.poll(() => stored(page, 'cts')).toBeGreaterThan(1);
  // What filled itself in is not unsaved work.
  await expect(select(page, '所属科室')).toHaveValue('口腔科');
  await button(page, '关闭当前页').click();
  await expect(page).toHaveURL('/org/doctor');

  await openMenu(page, '院区管理');
  await button(page, '新增').click();
  await textbox(page, '院区名称').fill('江北院区');
  await expect(select(page, '默认科室')).toBeHidden();
  await choose(select(page, '所在地区'), '宁波市', '江北区');
  const capacity = textbox(page, '每半天可预约数');
  await capacity.fill('１２３４５');
  await button(page, '确定').click();
  await expect(capacity).toHaveAccessibleDescription('不能大于9999');
  await capacity.fill('９，９９９');
  await button(page, '确定').click();
  await expect(row(page, '江北院区')).toContainText('9999');

  await openMenu(page, '医生管理');
  await button(page, '新增').click();
  await expect(select(page, '所属科室')).toBeDisabled();
  await choose(select(page, '所属院区'), '江北院区');
  await expect(select(page, '所属科室')).toHaveValue('口腔科');
  const [campus] = await api.rows(API.campus, { keyword: '江北院区' });
  await api.delete(`${API.campus}/${campus.id}`);
});

test('a campus suggests its default department, and no branch is offered as its own parent', async ({
  page,
  signIn,
}) => {
  const DEPARTMENTS = '/api/sys/hospital/campus/department';
  const searches = watch(page, `${DEPARTMENTS}/options`);
  const host = 'business.localhost';
  const api = await signIn(PHONES.businessAdmin, { host, path: '/org/doctor/add' });
  const [{ campusId, parentId }] = await api.rows(DEPARTMENTS, { keyword: '儿童口腔组' });
  await choose(select(page, '所属院区'), '未来科技城店');
  await expect(select(page, '所属科室')).toHaveValue('口腔科');
  await select(page, '所属科室').fill('预防');
  await expect(page.getByRole('option')).toHaveText(['口腔预防科']);
  expect(searches.at(-1)).toEqual({ hospitalCampusId: String(campusId), name: '预防' });
  await page.keyboard.press('Escape');

  await goWithin(page, `/org/department/edit/${parentId}`);
  await select(page, '上级科室').click();
  await expect(page.getByRole('option')).toHaveText(['口腔预防科']);
});

test('a dependent filter waits for its parent and is cleared with it', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { host: 'business.localhost', path: '/org/department' });
  await expect(select(page, '所属院区')).toBeDisabled();
  await choose(select(page, '所属医院'), '贝芽儿童齿科');
  await choose(select(page, '所属院区'), '未来科技城店');
  await expect(rows(page)).toHaveText(Array(3).fill(/未来科技城店/));
  await choose(select(page, '所属医院'), '杏林儿童口腔中心');
  await expect(select(page, '所属院区')).toHaveValue('');
  await expect(rows(page)).toHaveText([/杏林儿童口腔中心/]);
});

test('a remote select reaches past its first page by scrolling and by search', async ({
  page,
  signIn,
  server,
}) => {
  const api = await server.api(PHONES.superAdmin);
  const made = [];
  for (let order = 100; order < 135; order++) {
    made.push(await api.post(API.skills, { name: `技能${order}`, order }));
  }
  await signIn(PHONES.superAdmin, { path: '/org/doctor/add' });
  const skills = select(page, '擅长技能');
  await skills.click();
  await expect(page.getByRole('option')).toHaveCount(30);
  await page.getByRole('option').last().scrollIntoViewIfNeeded();
  await option(page, '技能134').click();
  await skills.fill('能133');
  await expect(page.getByRole('option')).toHaveText(['技能133']);
  await skills.press('Enter');
  await expect(page.getByRole('button', { name: /^技能/ })).toHaveText(['技能134', '技能133']);
  for (const { id } of made) {
    await api.delete(`${API.skills}/${id}`);
  }
});

test('the cascader loads on demand, keeps to the territory and works by keyboard', async ({
  page,
  signIn,
}) => {
  const trees = watch(page, '/api/sys/area/tree');
  await signIn(PHONES.areaAdmin, { path: '/org/hospital' });
  await button(row(page, '晨曦'), '编辑').click();
  const region = select(page, '所在地区');
  await expect(region).toHaveValue('浙江省 / 杭州市 / 西湖区');
  expect(trees).toEqual([]);

  await region.press('ArrowDown');
  await expect(page.getByRole('listbox', { name: '市' }).getByRole('option')).toHaveText([
    '杭州市',
  ]);
  expect(trees).toEqual([{ retired: 'true' }]);
  await expectAccessible(page);
  // Enter on the city goes into it, since this field wants a district.
  for (const key of ['ArrowLeft', 'Enter', 'ArrowDown', 'Enter']) {
    await region.press(key);
  }
  await expect(region).toHaveValue('浙江省 / 杭州市 / 拱墅区');
  await region.press('x');
  await expect(region).toHaveValue('x');
  await region.fill('鄞州');
  await expect(page.getByText('无匹配地区')).toBeVisible();
  await region.fill('桐庐');
  await expect(page.getByRole('option')).toHaveCount(1);
  await region.press('Enter');
  await expect(region).toHaveValue('浙江省 / 杭州市 / 桐庐县');

  await button(page, '返回').click();
  await expect(page).toHaveURL('/org/hospital');
  await choose(select(page, '所在地区'), '杭州市');
  await expect(select(page, '所在地区')).toHaveAttribute('placeholder', '杭州市');
});

test('a reset password is shown once, and copies without the clipboard API', async ({
  page,
  signIn,
  server,
}) => {
  // Plain HTTP has none, except on localhost.
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  const api = await server.api(PHONES.hospitalAdmin);
  const phone = '12800009003';
  const { id } = await api.post('/api/sys/admin', { name: '健忘', phone, role: 3 });
  await signIn(PHONES.hospitalAdmin, { path: '/org/admin' });
  await button(row(page, phone), '重置密码').click();
  await button(question(page), '确定').click();
  await button(page, '复制').click();
  await expect(page.getByText('已复制')).toBeVisible();
  await expectAccessible(page);
  await button(page, '我已记下').click();

  await textbox(page, '关键字').press('ControlOrMeta+V');
  const password = await textbox(page, '关键字').inputValue();
  const session = await server.api(phone, { password });
  expect(await session.get('/api/sys/user/info')).toMatchObject({ mustChangePassword: true });
  await api.delete(`/api/sys/admin/${id}`);
});
