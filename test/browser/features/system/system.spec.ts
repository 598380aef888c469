import { readFileSync } from 'node:fs';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { API, button, choose, openMenu, row, rows, select } from '../../screen';

test('a change shows in the log and on its record, and the rights can be reviewed', async ({
  page,
  server,
  signIn,
}) => {
  const admin = await server.api(PHONES.hospitalAdmin);
  const { id } = await admin.post(API.school, { name: '留痕小学', type: 2, regionCode: '330106' });
  await admin.change(API.school, id, { type: 1 });
  const dialog = page.getByRole('dialog');
  const change = dialog.getByRole('row', { name: '学校类型 小学 幼儿园' });

  await signIn(PHONES.superAdmin, { path: '/system/operations' });
  await choose(select(page, '操作类型'), '修改');
  await expect(row(page, '留痕小学')).toHaveText([/学校类型：小学 → 幼儿园/]);
  await button(row(page, '留痕小学'), '详情').click();
  await expect(change).toBeVisible();
  await expect(dialog.getByRole('button', { name: /编辑|删除/ })).toHaveCount(0);
  await button(dialog, '关闭').click();

  await openMenu(page, '登录日志');
  await expect(rows(page).first()).toContainText(/128\*{4}0001登录成功.*127\.0\.0\.1/);

  await page.getByRole('link', { name: '资源与权限' }).click();
  await button(page.getByRole('group', { name: '资源' }), '医生').click();
  await expect(page.getByRole('row', { name: /^填写督导专家/ })).toHaveAccessibleName(
    '填写督导专家 有权 有权 – – – – – –',
  );
  await expect(page.getByRole('row', { name: /^GET \/doctor / })).toContainText('read：');
  await expectAccessibleAtRest(page);

  await page.getByRole('link', { name: '接口文档' }).click();
  await page.getByRole('searchbox', { name: /^搜索路径/ }).fill('post parent');
  const entry = page.locator('details details', { hasText: '/api/parent/reports' });
  await entry.getByText('/api/parent/reports').click();
  await expect(entry).toContainText(/谁能调用.*无需登录.*idCard.*身份证号.*返回的 data.*examDate/);
  await expect(page.locator('summary', { hasText: '/api/login' })).toHaveCount(0);
  await expectAccessibleAtRest(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, '下载 OpenAPI 文档').click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).paths).toHaveProperty([
    API.school,
  ]);

  await button(page, '医院管理').click();
  await openMenu(page, '学校管理');
  await button(row(page, '留痕小学'), '详情').click();
  await button(dialog, '变更记录').click();
  await expect(dialog.getByRole('listitem').first()).toContainText(
    /医院管理员 · .+ · 128\*{4}0003/,
  );
  await expect(change).toBeVisible();
  await admin.delete(`${API.school}/${id}`);
});
