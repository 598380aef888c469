import { addDays, today } from '../../../../src/config/calendar';
import { codeFor } from '../../../support/authenticator';
import { childNumbered } from '../../../support/children';
import { childInChair, press, roll, TYPICAL, waiting } from '../../examSheet';
import { expect, expectAccessible, PASSWORD, PHONES, startDemo, test } from '../../fixtures';
import { button } from '../../screen';

const CASES = '/api/fad/diagnose';
const STRONG = 'Molar-16';
const KINDS = '须含大写字母、小写字母、数字、符号中的至少3种';

/** A class of two for the doctor, planned by an admin who first chooses a strong password and a second factor. */
async function classOf(site, doctor, page, signIn) {
  const weak = await site.api(PHONES.hospitalAdmin);
  await weak.put('/api/home/update', { oldPassword: PASSWORD, newPassword: STRONG });
  const admin = await signIn(PHONES.hospitalAdmin, {
    on: site,
    password: STRONG,
    path: '/org/doctor',
  });
  await expect(page.getByRole('heading', { name: '请先开启两步验证' })).toBeVisible();
  await page.getByLabel('密码', { exact: true }).fill(STRONG);
  await button(page, '确定').click();
  await page.getByLabel('验证码').fill(codeFor(await page.locator('code').innerText()));
  await button(page, '确定').click();
  await button(page, '我已保存').click();
  await expect(page).toHaveTitle(/^医生/);
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 1,
    year: Number(today().slice(0, 4)),
    appointment: true,
    hospitalId: doctor.hospitalId,
    doctorIds: [doctor.id],
    startDate: today(),
    endDate: addDays(today(), 5),
  });
  const consent = { modelId: model.id, consent: 'given', consentDate: today() };
  const first = await admin.post(CASES, childNumbered(1, consent));
  await admin.post(CASES, childNumbered(2, consent));
  return { path: `/diagnose/model/add/${model.id}`, first };
}

test('a weak password is replaced, and an idle sign-out loses no exam', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  const site = await startDemo(['--password-policy', 'strict']);
  const logIn = async () => {
    await page.getByLabel('手机号').fill(PHONES.doctor);
    await page.getByLabel('密码', { exact: true }).fill(STRONG);
    await button(page, '登录').click();
  };
  try {
    const doctor = await (await site.api(PHONES.doctor)).get('/api/sys/user/info');
    const { path, first } = await classOf(site, doctor, page, signIn);
    await page.clock.install();
    await signIn(PHONES.doctor, { on: site, path });
    await expect(page.getByText('您的密码不符合本站的安全要求')).toBeVisible();
    const wanted = page.getByLabel('新密码');
    await expect(wanted).toHaveAccessibleDescription(KINDS);
    await expectAccessible(page);
    await page.getByLabel('旧密码').fill(PASSWORD);
    await wanted.fill('Molar-1');
    await button(page, '确定').click();
    await expect(wanted).toHaveAccessibleDescription('密码长度不足8位');
    await wanted.fill(STRONG);
    await page.getByLabel('确认密码').fill(STRONG);
    await button(page, '确定').click();
    await logIn();

    await expect(childInChair(page)).toHaveText(first.name);
    expectedMessages.push(/ERR_FAILED|ERR_CONNECTION/);
    await page.route(`**${CASES}/saves`, (route) => route.abort());
    await press(page, TYPICAL.sealant);
    await expect(waiting(page)).toHaveText('1 条待上传');
    await press(page, ['KeyS']);
    const polls = ['/api/msg/notice/list', `${CASES}/saves`].map((polled) =>
      page.waitForRequest((call) => call.url().includes(polled) && call.headers().idle >= 1200),
    );
    await page.clock.fastForward('20:00');
    await Promise.all(polls);

    await site.restart((db) =>
      db.execute("update session set used_at = now() - interval '31 min'"),
    );
    await page.unrouteAll();
    await expect(page.getByText('30分钟未操作，已自动退出，请重新登录')).toBeVisible();
    const api = await site.api(PHONES.doctor, { password: STRONG });
    const sealed = async () => (await api.get(`${CASES}/${first.id}`)).sealedTeeth;
    expect(await sealed()).not.toBe(4);
    await logIn();
    await expect.poll(sealed).toBe(4);
    await expect(roll(page).last()).toContainText('未保存');
  } finally {
    await page.close();
    await site.stop();
  }
});
