import { addDays, today } from '../../../../src/config';
import { childNumbered } from '../../../support/children';
import { answerTo, fillAnswer, fillClaim, signConsent } from '../../consent';
import { expect, expectAccessible, PHONES, test } from '../../fixtures';
import { expectPhonePage } from '../../reports';
import { button } from '../../screen';

test.use({ viewport: { width: 360, height: 740 } });

test('a guardian refuses, changes their mind and withdraws', async ({
  page: phone,
  server,
  expectedMessages,
}) => {
  const admin = await server.api(PHONES.hospitalAdmin);
  const [school] = await admin.rows('/api/sys/school', { type: 1 });
  const [startDate, year] = [addDays(today(), 5), Number(today().slice(0, 4))];
  const plan = { modelTypeId: 2, schoolId: school.id, year, startDate, endDate: startDate };
  const { id: modelId } = await admin.post('/api/fad/model', plan);
  const child = childNumbered(77_001, { name: '<b>回执</b>' });
  const { id } = await admin.post('/api/fad/diagnose', { modelId, ...child });
  const stored = () => admin.get(`/api/fad/diagnose/${id}`);
  const { parentToken } = await admin.post(`/api/fad/model/${modelId}/classLink`, {
    grade: child.grade,
    className: child.className,
  });

  await test.step('an empty form says what it lacks', async () => {
    await phone.goto(`/xtskqyy/consent/${parentToken}`);
    await button(phone, '提交回执').click();
    await expect(phone.getByText('请用手指签名', { exact: true })).toBeVisible();
    await expect(phone.getByText('请选择一项')).toHaveCount(6);
    await expectPhonePage(phone);
    await expectAccessible(phone);
  });

  await test.step('an answer whose reply is lost is sent again, and stored once', async () => {
    await fillClaim(phone, child);
    await fillAnswer(phone, { treatment: '不同意' });
    await answerTo(phone, /哮喘/, '有');
    expectedMessages.push(/ERR_FAILED/);
    const loseReply = async (route) => {
      await route.fetch();
      await route.abort();
    };
    await phone.route('**/api/parent/class/*', loseReply, { times: 1 });
    await button(phone, '提交回执').click();
    await expect(phone.getByRole('alert')).toContainText('无法连接服务器');
    await button(phone, '提交回执').click();
    await expect(phone.getByText(child.name, { exact: true })).toBeVisible();
    expect(await admin.rows('/api/fad/consent', { modelId })).toHaveLength(1);
    expect(await stored()).toMatchObject({ consent: 'refused', contraindications: ['asthma'] });
    await expectPhonePage(phone);
    await expectAccessible(phone);
  });

  await test.step("answering again from the class's code replaces it", async () => {
    await phone.goto(`/xtskqyy/consent/${parentToken}`);
    await expect(phone.getByRole('link', { name: /的结果和回执/ })).toBeVisible();
    await signConsent(phone, child);
    expect((await stored()).consent).toBe('given');
  });

  await test.step('the private link withdraws, and signs anew', async () => {
    phone.once('dialog', (dialog) => dialog.accept());
    await button(phone, '撤回对操作的同意').click();
    await expect(phone.getByText('撤回时间')).toBeVisible();
    expect((await stored()).consent).toBe('withdrawn');
    await button(phone, '更改回执').click();
    await fillAnswer(phone);
    await button(phone, '提交回执').click();
    await expect(button(phone, '撤回对操作的同意')).toBeVisible();
    expect((await stored()).consent).toBe('given');
  });
  await admin.delete(`/api/fad/model/${modelId}`);
  await phone.reload();
  await expect(phone.getByRole('alert')).toContainText('链接无效或已失效');
});
