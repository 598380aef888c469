// What a manifest can declare, through the screens.
import { readFileSync } from 'node:fs';
import { expect, expectAccessibleAtRest, PASSWORD, PHONES, test } from '../fixtures';
import { frameOf } from '../frame';
import { API, button, choose, row, select, textbox } from '../screen';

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
