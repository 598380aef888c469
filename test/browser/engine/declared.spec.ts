// What a manifest can declare, through the screens.
import { readFileSync } from 'node:fs';
import { addDays, addMonths, today } from '../../../src/config/calendar';
import { pdf, upload } from '../../support/files';
import { expect, expectAccessibleAtRest, PASSWORD, PHONES, test } from '../fixtures';
import { frameOf } from '../frame';
import { API, button, choose, row, rows, select, textbox } from '../screen';

const TRAININGS = '/api/sys/training';

const linesOf = (pane) => pane.getByRole('group', { name: '参加人员' }).getByRole('listitem');
const cells = ({ attendees }) =>
  attendees.map((each) => [each.names.doctorId ?? each.name, each.hours]);

test('a child table is filled in, refused by cell, shown, exported, imported and locked', async ({
  page,
  signIn,
}) => {
  const { pane } = frameOf(page);
  const lines = linesOf(pane);
  const api = await signIn(PHONES.hospitalAdmin, { path: '/org/training/add' });
  const [doctor] = await api.rows(API.doctor, { keyword: PHONES.doctor });
  const { departmentId } = doctor;
  const leaver = await api.post(API.doctor, {
    name: '表中途',
    phone: '12890000071',
    level: 1,
    departmentId,
  });
  await textbox(pane, '主题').fill('子表培训');
  await choose(select(pane, '类别'), '培训');
  await textbox(pane, '日期').fill('2026-03-01');
  for (const [at, name] of [doctor.name, leaver.name, doctor.name].entries()) {
    await button(pane, '添加一行').click();
    await select(lines.nth(at), '医生').fill(name);
    await page.getByRole('option', { name }).first().click();
  }
  await button(pane, '添加一行').click();
  await textbox(lines.nth(0), '学时').fill('2.5');
  await button(pane, '确定').click();
  await expect(lines.nth(2)).toContainText('与第1行重复');
  await expect(lines.nth(3)).toContainText('不能为空');
  await expect(pane.getByRole('status', { name: '登记人数' })).toHaveText('4');
  await expectAccessibleAtRest(page);

  await button(lines.nth(2), '移除').click();
  await textbox(lines.nth(2), '其他人员').fill('校医；"小王"');
  await api.delete(`${API.doctor}/${leaver.id}`);
  await button(pane, '确定').click();
  await expect(lines.nth(1)).toContainText('所选记录不存在');
  await button(lines.nth(1), '移除').click();
  await button(lines.nth(1), '上移').click();
  await button(pane, '确定').click();
  await expect(row(page, '子表培训')).toBeVisible();
  const stored = async () => (await api.rows(TRAININGS, { keyword: '子表培训' }))[0];
  const saved = await stored();
  const entered = [
    ['校医；"小王"', null],
    [doctor.name, 2.5],
  ];
  expect(cells(saved)).toEqual(entered);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(pane, '导出').click(),
  ]);
  const buffer = readFileSync(await download.path());
  await api.delete(`${TRAININGS}/${saved.id}`);
  await button(pane, '导入').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('表格文件').setInputFiles({ name: '培训.xlsx', mimeType: '', buffer });
  await button(dialog, '确认导入 1 条').click();
  await expect.poll(stored).toBeDefined();
  const imported = await stored();
  expect(cells(imported)).toEqual(entered);

  await page.goto(`/org/training/detail/${imported.id}`);
  await expect(pane.getByRole('region', { name: '参加人员' }).locator('tbody tr')).toHaveText([
    '–校医；"小王"–',
    `${doctor.name}–2.5`,
  ]);
  await button(pane, '办结').click();
  await expect(button(pane, '编辑')).toBeHidden();
  expect((await stored()).status).toBe('finished');
});

test("typed rows outlive the session, and are merged with a colleague's row by row", async ({
  page,
  server,
  signIn,
}) => {
  const { pane } = frameOf(page);
  const lines = linesOf(pane);
  const colleague = await server.api(PHONES.areaAdmin);
  const [{ hospitalId }] = await colleague.rows(API.doctor, { keyword: PHONES.doctor });
  const attendees = ['甲', '乙', '丙'].map((name) => ({ name, hours: 1 }));
  const plan = { name: '合并培训', kind: 'training', date: '2026-03-02', attendees };
  const made = await colleague.post(TRAININGS, { ...plan, hospitalId });
  const [first, second] = made.attendees;
  const api = await signIn(PHONES.hospitalAdmin, { path: `/org/training/edit/${made.id}` });
  await textbox(lines.nth(0), '学时').fill('2');
  await button(pane, '添加一行').click();
  await textbox(lines.nth(3), '其他人员').fill('我加的');
  await colleague.change(TRAININGS, made.id, {
    attendees: [{ ...first, name: '甲改' }, second, { name: '他加的' }],
  });
  await api.post('/api/logout');
  await button(pane, '确定').click();
  await page.getByLabel('手机号').fill(PHONES.hospitalAdmin);
  await page.getByLabel('密码', { exact: true }).fill(PASSWORD);
  await button(page, '登录').click();

  await expect(textbox(lines.nth(3), '其他人员')).toHaveValue('我加的');
  await button(pane, '确定').click();
  await button(pane, '合并双方的修改').click();
  await expect(textbox(lines.nth(0), '其他人员')).toHaveValue('甲改');
  await button(pane, '确定').click();
  await expect(page).toHaveURL('/org/training');
  const merged = await colleague.get(`${TRAININGS}/${made.id}`);
  expect(cells(merged)).toEqual([
    ['甲改', 2],
    ['乙', 1],
    ['我加的', null],
    ['他加的', null],
  ]);
  expect(merged.attendees[0].id).toBe(first.id);
  await colleague.delete(`${TRAININGS}/${made.id}`);
});

test('a tree folds, adds under a row, and says where a found row sits', async ({
  page,
  signIn,
}) => {
  const { pane } = frameOf(page);
  const dialog = page.getByRole('dialog');
  const api = await signIn(PHONES.areaAdmin, { path: '/org/institution' });
  await expect(rows(page).first().locator('.title')).toContainText('浙江省儿童口腔项目办公室 /');
  const add = (name, parentId) =>
    api.post(API.institution, { name, parentId, kind: 1, regionCode: '330106' });
  const trunk = await add('树干');
  const bough = await add('树枝', trunk.id);
  await textbox(pane, '关键字').fill('树');
  const names = rows(page).locator('.title');
  await expect(names).toHaveText(['树干', '树枝（第 2 级）']);

  await button(rows(page).nth(1), '新增下级').click();
  await expect(select(dialog, '上级机构')).toHaveValue('树枝');
  await textbox(dialog, '机构名称').fill('树叶');
  await choose(select(dialog, '机构类型'), '疾控中心');
  await select(dialog, '管辖区域').fill('西湖');
  await page.getByRole('option', { name: '西湖区' }).click();
  await button(dialog, '确定').click();
  await expect(names).toHaveText(['树干', '树枝（第 2 级）', '树叶（第 3 级）']);
  await expectAccessibleAtRest(page);

  const fold = button(pane, '树干的下级');
  await fold.press('Enter');
  await expect(names).toHaveText(['树干']);
  await expect(fold).toBeFocused();
  await expect(fold).toHaveAttribute('aria-expanded', 'false');
  await expect(button(pane, '全部展开（已收起 2 条）')).toBeVisible();
  await textbox(pane, '关键字').fill('树叶');
  await expect(names).toHaveText(['树干 / 树枝 /树叶']);
  const [leaf] = await api.rows(API.institution, { keyword: '树叶' });
  for (const { id } of [leaf, bough, trunk]) {
    await api.delete(`${API.institution}/${id}`);
  }
});

test("a calendar shows ranges and a full day's rows, and starts a row on an empty day", async ({
  page,
  signIn,
}) => {
  const ACTIVITIES = '/api/biz/activity';
  const { pane, tab } = frameOf(page);
  const api = await signIn(PHONES.hospitalAdmin, { path: '/activity' });
  const first = `${today().slice(0, 7)}-01`;
  const day = (count) => addDays(addMonths(first, 1), count - 1);
  const spans = [[-20, 10], ...Array(4).fill([10, 10])];
  const made = [];
  for (const [from, to] of spans) {
    const period = { startDate: day(from), endDate: day(to) };
    made.push(await api.post(ACTIVITIES, { title: `历${made.length}`, content: '文', ...period }));
  }
  await textbox(pane, '关键字').fill('历');
  await expect(rows(page)).toHaveCount(5);
  await button(pane, '日历').click();
  await button(pane, '下个月').click();
  await page.reload();
  const dayButton = (count) => pane.getByRole('button', { name: day(count) });
  await expect(dayButton(1)).toHaveAccessibleName(/共 1 条/);
  await expect(dayButton(10)).toContainText('还有 2 条');
  await expectAccessibleAtRest(page);

  await pane.getByText('还有 2 条').click();
  await expect(rows(page)).toHaveText([/历4/, /历3/, /历2/, /历1/, /历0/]);
  await button(pane, '返回日历').click();
  await dayButton(11).click();
  await expect(textbox(pane, '开始日期')).toHaveValue(day(11));
  await expect(textbox(pane, '结束日期')).toHaveValue(day(11));

  await tab('活动管理').click();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(pane.getByRole('listitem')).toHaveCount(10);
  await pane.getByRole('button', { name: '历1' }).click();
  await expect(pane.getByRole('heading', { name: '历1' })).toBeVisible();
  await Promise.all(made.map(({ id }) => api.delete(`${ACTIVITIES}/${id}`)));
});

test('a copy opens beside a form in progress, and is saved as a new row', async ({
  page,
  server,
  signIn,
}) => {
  const { pane, open, tab } = frameOf(page);
  const colleague = await server.api(PHONES.areaAdmin);
  const [doctor] = await colleague.rows(API.doctor, { keyword: PHONES.doctor });
  const original = await colleague.post(TRAININGS, {
    hospitalId: doctor.hospitalId,
    name: '复制培训',
    kind: 'training',
    date: '2026-03-03',
    attendees: [{ doctorId: doctor.id, hours: 2 }, { name: '校医' }],
    handout: [await upload(colleague, pdf(), '讲义.pdf')],
  });
  await colleague.post(`${TRAININGS}/${original.id}/finish`);
  await signIn(PHONES.hospitalAdmin, { path: '/org/training/add' });
  await textbox(pane, '主题').fill('写到一半');
  await open('培训与宣教');
  await textbox(pane, '关键字').fill('复制培训');
  await expect(rows(page).filter({ hasNotText: '合计' })).toHaveCount(1);
  await button(row(page, '复制培训'), '复制').click();

  await expect(select(linesOf(pane).first(), '医生')).toHaveValue(doctor.name);
  await expect(textbox(pane, '日期')).toHaveValue('');
  await textbox(pane, '日期').fill('2026-04-03');
  await button(pane, '确定').click();
  await expect(row(page, '复制培训')).toHaveCount(2);
  const [copy] = await colleague.rows(TRAININGS, { keyword: '复制培训' });
  expect(copy).toMatchObject({ status: 'planned', handout: [{ name: '讲义.pdf' }] });
  expect(cells(copy)).toEqual(cells(original));
  expect(cells(await colleague.get(`${TRAININGS}/${original.id}`))).toEqual(cells(original));
  await button(row(page, '2026-04-03'), '详情').click();
  await expect(pane.getByText('讲义.pdf')).toBeVisible();
  await tab('新增').click();
  await expect(textbox(pane, '主题')).toHaveValue('写到一半');
});

test('a form and a page show the same sections', async ({ page, signIn }) => {
  const { pane } = frameOf(page);
  const api = await signIn(PHONES.hospitalAdmin);
  const { hospitalId } = await api.get('/user');
  for (const screen of ['edit', 'detail']) {
    await page.goto(`/org/hospital/${screen}/${hospitalId}`);
    await expect(pane.getByRole('region', { name: '联系方式' })).toContainText('地址');
    await expect(pane.getByRole('region', { name: '基本信息' })).not.toContainText('地址');
  }
});
