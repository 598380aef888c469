import { addDays, today } from '../../../../src/config/calendar';
import { slotLabel } from '../../../../src/features/clinic/calls';
import { expect, PHONES, test } from '../../fixtures';
import { expectPhonePage, parentsPhone } from '../../reports';
import { button, row, textbox } from '../../screen';

test("a guardian books, claims and joins from the clinic's QR code", async ({ page, signIn }) => {
  const host = 'business.localhost';
  const api = await signIn(PHONES.businessAdmin, { path: '/org/hospital', host });
  await button(row(page, '贝芽'), '诊所主页').click();
  const dialog = page.getByRole('dialog');
  const address = await dialog.getByRole('code').innerText();
  await expect(dialog).not.toContainText('尚未开放');
  const phone = await parentsPhone(page);
  const link = (name) => phone.getByRole('link', { name });
  const part = (name) => phone.getByRole('region', { name });
  const [first, second] = [2, 3].map(
    (days) => slotLabel({ date: addDays(today(), days), halfDay: 2 })[0],
  );

  await test.step('a banner leads to a service, which is booked', async () => {
    await phone.goto(address);
    await expect(part('医生').getByRole('link').first()).toBeVisible();
    await expectPhonePage(phone);
    await link('六龄牙窝沟封闭').click();
    await textbox(phone, '孩子姓名').fill('沈小满');
    await textbox(phone, '家长手机号').fill('128 0007 7001');
    await button(phone, '确认预约').click();
    await expect(phone.getByRole('alert')).toHaveText('请先选择时段');
    await button(phone, first).click();
    await expectPhonePage(phone);
    await button(phone, `确认预约 ${first}`).click();
    await expect(part('预约')).toContainText(`${first}已预约沈小满`);
  });

  await test.step('the phone is remembered for a coupon and an activity', async () => {
    await link('贝芽儿童齿科').click();
    await link('领券立减30元').click();
    await expect(phone.getByText('128****7001')).toBeVisible();
    await button(phone, '领取').click();
    await expect(part('优惠券').getByRole('img')).toBeVisible();
    await link('贝芽儿童齿科').click();
    await link('小小牙医招募中').click();
    await textbox(phone, '孩子姓名').fill('沈小满');
    await button(phone, '报名').click();
    await expect(part('活动')).toContainText('已报名');
    await expectPhonePage(phone);
    expect(await api.rows('/api/biz/activity/sign-up', { keyword: '沈小满' })).toHaveLength(1);
  });

  await test.step('the booking is moved and cancelled', async () => {
    await button(phone, '改期').click();
    await button(phone, second).click();
    await button(phone, '确认改期').click();
    await expect(part('预约')).toContainText(`${second}已预约`);
    await button(phone, '取消预约').click();
    await button(phone, '确认取消').click();
    await expect(part('预约')).toContainText('已取消');
  });

  await test.step('staff revoke the link', async () => {
    await textbox(dialog, '家长手机号').fill('12800077001');
    await button(dialog, '作废专属链接').click();
    await expect(page.getByText('已作废1个链接')).toBeVisible();
    await phone.reload();
    await expect(phone.getByRole('alert')).toContainText('链接无效');
  });
  await phone.context().close();
});
