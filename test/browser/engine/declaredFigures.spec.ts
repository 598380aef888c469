// Derived fields, totals and bulk actions on the screens.
import ExcelJS from 'exceljs';
import { addDays, today } from '../../../src/config/calendar';
import { expect, expectAccessible, PHONES, test } from '../fixtures';
import { API, button, choose, loseAnswer, row, rows, select, textbox } from '../screen';

test('figures follow a form, and are totalled under the list and in its export', async ({
  page,
  server,
  signIn,
}) => {
  const host = 'business.localhost';
  const api = await server.api(PHONES.businessAdmin, { host });
  const terms = { amountOff: '0.10', quantity: 3, startDate: today(), endDate: today() };
  for (const name of ['合算甲', '合算乙', '合算丙']) {
    const { id } = await api.post('/api/biz/coupon', { ...terms, name });
    const { code } = await api.post(`/api/biz/coupon/${id}/issue`, { phone: '12800007001' });
    await api.post('/api/biz/coupon/issued/redeem', { code, spend: '5' });
  }
  await signIn(PHONES.businessAdmin, { path: '/coupon', host });
  await textbox(page, '关键字').fill('合算');
  await expect(page.getByRole('row', { name: /^合计/ })).toHaveText('合计93¥0.30');
  await expectAccessible(page);

  const download = page.waitForEvent('download');
  await button(page, '导出').click();
  const book = await new ExcelJS.Workbook().xlsx.readFile(await (await download).path());
  expect(Object.values(book.worksheets[0].getRow(5).values)).toEqual(['合计', 9, 3, 0.3]);

  await button(row(page, '合算甲'), '编辑').click();
  await expect(page.getByRole('status', { name: '剩余数' })).toHaveText('2');
  await page.getByLabel('发行数量').last().fill('10');
  await expect(page.getByRole('status', { name: '剩余数' })).toHaveText('9');
});

test("a row's buttons follow its parent", async ({ page, server, signIn }) => {
  const host = 'business.localhost';
  const api = await server.api(PHONES.businessAdmin, { host });
  const terms = { amountOff: '1', quantity: 3, startDate: today(), endDate: today() };
  const { id } = await api.post('/api/biz/coupon', { ...terms, name: '随父' });
  await api.post(`/api/biz/coupon/${id}/issue`, { phone: '12800007001' });
  await signIn(PHONES.businessAdmin, { path: `/coupon/issued?couponId=${id}`, host });
  await expect(button(row(page, '随父'), '核销')).toBeVisible();
  await api.change('/api/biz/coupon', id, { enabled: false });
  await page.reload();
  await expect(button(row(page, '随父'), '作废')).toBeVisible();
  await expect(button(row(page, '随父'), '核销')).toBeHidden();
});

test('a bulk action takes all that match, and goes on after a lost answer', async ({
  page,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  const api = await server.api(PHONES.hospitalAdmin);
  const [{ id: campusId }] = await api.rows(API.campus, { order: '+id' });
  const values = { campusId, guardianPhone: '12800007001', date: addDays(today(), 40), halfDay: 1 };
  const made = [];
  for (const name of '甲乙丙丁戊己庚') {
    made.push(await api.post('/api/biz/appoint', { ...values, name: `成批${name}` }));
  }
  await api.post(`/api/biz/appoint/${made[0].id}/cancel`);
  await signIn(PHONES.hospitalAdmin, { path: '/org/appoint' });
  await textbox(page, '关键字').fill('成批');
  await expect(page.getByText('共 7 条')).toBeVisible();
  await choose(select(page, '每页条数'), '5条/页');
  await expect(rows(page)).toHaveCount(5);

  await page.getByRole('checkbox', { name: '全选本页' }).check();
  await expect(button(page, '批量删除 (5)')).toBeVisible();
  await button(page, '选择全部 7 项').click();
  await expect(page.getByRole('button', { name: /^批量/ })).toHaveText(['批量取消预约 (7)']);
  await expectAccessible(page);
  await button(page, '批量取消预约 (7)').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('将取消预约 6 条');
  await expect(dialog).toContainText('跳过 1 条（状态为“已取消”）：成批甲');

  await api.change('/api/biz/appoint', made[1].id, { note: '改期' });
  await loseAnswer(page, 'POST', /bulk\/cancel$/);
  await button(dialog, '确定').click();
  await expect(dialog.getByRole('status')).toHaveText('已取消预约 0 条，其余 6 条结果未确认');
  await button(dialog, '重试').click();
  await expect(dialog.getByRole('status')).toHaveText('已取消预约 5 条，1 条未能取消预约');
  await expect(dialog.getByRole('listitem')).toHaveText(/^成批乙：该记录刚被.+修改过/);
  await button(dialog, '关闭').click();
  await expect(row(page, '已取消')).toHaveCount(5);
});
