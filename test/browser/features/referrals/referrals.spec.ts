import { today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { expect, PHONES, test } from '../../fixtures';
import { goWithin } from '../../frame';
import { expectPhonePage, openAsParent } from '../../reports';
import { button, row, textbox } from '../../screen';

test('a guardian books a referred child, and staff follow it to "treated"', async ({
  page,
  signIn,
}) => {
  const api = await signIn(PHONES.hospitalAdmin, { path: '/home' });
  const [{ id: examinerId }] = await api.rows('/api/sys/doctor', { keyword: PHONES.doctor });
  const day = '2020-10-02';
  const plan = {
    name: '转诊',
    modelTypeId: 1,
    year: 2020,
    appointment: true,
    startDate: day,
    endDate: day,
  };
  const { id: modelId } = await api.post('/api/fad/model', plan);
  const teeth = { 16: { code: '0' }, 26: { code: '0' }, 36: { code: '1' }, 46: { code: '0' } };
  const child = await api.post(
    '/api/fad/diagnose',
    childNumbered(77_001, { modelId, name: '转诊苗', examinerId, examDate: day, teeth }),
  );
  const phone = await openAsParent(page, child);
  const standing = phone.getByRole('region', { name: '治疗安排' }).getByRole('status');

  await test.step('the lookup names where to go, and books', async () => {
    await expect(phone.getByText(/可到 杭州市晨曦口腔医院 主院区 就诊/)).toBeVisible();
    await button(phone, '预约治疗').click();
    // The second day on offer is never today, whose half-days may close meanwhile.
    await phone.getByRole('button', { name: /下午$/ }).nth(1).click();
    await expectPhonePage(phone);
    await button(phone, '确认预约').click();
    await expect(standing).toContainText('已预约');
  });

  await test.step("reception's calendar has it by half-day", async () => {
    const [{ date }] = await api.rows('/api/biz/appoint', { childId: child.childId });
    await goWithin(page, '/org/appoint');
    await button(page, '日历').click();
    await textbox(page, '关键字').fill(child.name);
    if (!date.startsWith(today().slice(0, 7))) {
      await button(page, '下个月').click();
    }
    await expect(page.getByRole('button', { name: new RegExp(`^${date}`) })).toContainText(
      '上午 0 · 下午 1',
    );
  });

  await test.step('the link says "treated", and staff see it and can take it back', async () => {
    const token = await api.post(`/api/fad/diagnose/${child.id}/link`);
    await phone.goto(`/xtskqyy/diagnose/detail/${token}`);
    await button(phone, '已经治疗').click();
    await button(phone, '确定').click();
    await expect(standing).toContainText('已治疗。');
    await phone.context().close();
    await goWithin(page, `/diagnose/referral?modelId=${modelId}`);
    await button(row(page, child.name), '重新打开').click();
    await expect(row(page, child.name)).toContainText('已告知');
  });
});
