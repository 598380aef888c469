import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { expect, PHONES, test } from '../../fixtures';
import { button, choose, row, select, textbox } from '../../screen';

test("a clinic's front desk redeems a coupon, and takes a booking through to the exam", async ({
  page,
  signIn,
}) => {
  const enter = () => signIn(PHONES.businessAdmin, { path: '/coupon', host: 'business.localhost' });
  let api = await enter();
  const dialog = page.getByRole('dialog');
  const dates = { startDate: today(), endDate: addDays(today(), 1) };

  await test.step('a code is issued, and redeemed from the toolbar', async () => {
    await button(row(page, '满200减30'), '发放').click();
    await textbox(dialog, '手机号').fill('12800007001');
    // The action's dialog outlives the end of the session.
    await api.post('/api/logout');
    await button(dialog, '确定').click();
    await expect(button(page, '登录')).toBeVisible();
    api = await enter();
    await button(dialog, '确定').click();
    const code = await dialog.getByRole('code').innerText();
    expect(await page.getByText('保存成功').count()).toBe(0);
    await button(dialog, '关闭').click();
    await button(row(page, '满200减30'), '发放记录').click();
    await expect(row(page, code)).toContainText('128****7001未使用');
    await expect(row(page, '涂氟八五折')).toHaveCount(0);

    // A phone's camera opens the address in the QR code, and a scanner types it.
    const address = new URL(`/coupon/issued?code=${code}`, page.url()).href;
    const redeem = button(page.locator('.toolbar'), '核销');
    await redeem.click();
    await textbox(dialog, '券码').pressSequentially(address);
    await dialog.getByLabel('消费金额').fill('199.99');
    await button(dialog, '确定').click();
    await expect(dialog.getByLabel('消费金额')).toHaveAccessibleDescription('须满200.00元');
    await button(dialog, '取消').click();
    await page.goto(address);
    await expect(
      page.getByRole('row').getByRole('button', { name: '核销', exact: true }),
    ).toHaveCount(1);
    await redeem.click();
    await dialog.getByLabel('消费金额').fill('218.5');
    await button(dialog, '确定').click();
    await expect(dialog).toContainText('优惠金额¥30.00应收金额¥188.50');
    await button(dialog, '关闭').click();
    await expect(row(page, code)).toContainText('已核销');
    await expect(button(row(page, code), '作废')).toBeHidden();
  });

  await test.step('a booking for a model ends on the exam sheet', async () => {
    const { name, birthDate } = childNumbered(7001);
    const plan = { name: '门诊封闭', modelTypeId: 1, year: 2020, appointment: true };
    await api.post('/api/fad/model', { ...plan, ...dates });
    await page.getByRole('button', { name: '医院管理' }).click();
    await page.getByRole('link', { name: '预约管理' }).click();
    await button(page, '新增').click();
    await textbox(dialog, '儿童姓名').fill(name);
    await textbox(dialog, '家长手机号').fill('12800007002');
    await choose(select(dialog, '院区'), '主院区');
    await textbox(dialog, '预约日期').fill(today());
    await choose(select(dialog, '时段'), '下午');
    await select(dialog, '模型').click();
    await expect(page.getByRole('option')).toHaveText([plan.name]);
    await page.getByRole('option').click();
    await expect(select(dialog, '服务')).toBeHidden();
    await button(dialog, '确定').click();

    await button(row(page, '128****7002'), '登记到院').click();
    await choose(select(dialog, '性别'), '女');
    await textbox(dialog, '出生日期').fill(birthDate);
    await button(dialog, '确定').click();
    await expect(page).toHaveURL(/\/diagnose\/model\/add\/\d+\?case=\d+$/);
    await expect(page.getByRole('heading', { name })).toBeVisible();
    await page.getByRole('tab', { name: '预约管理' }).click();
    const buttons = row(page, '128****7002').getByRole('button');
    await expect(buttons).toHaveText(['详情', '检查', '删除', '']);
    await expect(buttons.last()).toHaveAccessibleName('更多');
  });
});
