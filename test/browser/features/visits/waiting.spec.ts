import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { childInChair, press, TYPICAL, waiting } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { goWithin } from '../../frame';
import { button } from '../../screen';

const CASES = '/api/fad/diagnose';
const NAMES = ['何小禾', '罗小萝'];

test('waiting work is listed, goes to another device in a file, and is saved once', async ({
  page,
  context,
  browser,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
  const admin = await server.api(PHONES.hospitalAdmin);
  const doctor = await (await server.api(PHONES.doctor)).get('/user');
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 1,
    year: Number(today().slice(0, 4)),
    appointment: true,
    hospitalId: doctor.hospitalId,
    doctorIds: [doctor.id],
    startDate: addDays(today(), -5),
    endDate: addDays(today(), 5),
  });
  const consent = { consent: 'given', consentDate: addDays(today(), -20) };
  for (const [at, name] of NAMES.entries()) {
    await admin.post(CASES, {
      modelId: model.id,
      ...childNumbered(170_000 + at, { name }),
      ...consent,
    });
  }
  const cases = () => admin.rows(CASES, { modelId: model.id, order: '+id' });
  const lines = (on) => on.getByRole('region', { name: model.displayName }).locator('> ul > li');

  await page.addInitScript(() => {
    navigator.storage.estimate = async () => ({ quota: 1e9, usage: 0.96e9 });
  });
  // The page's script comes first, since these tests run with no service worker.
  const session = await signIn(PHONES.doctor, { path: '/diagnose/report/waiting' });
  await expect(page.getByText('本机没有待上传的记录')).toBeVisible();
  await goWithin(page, `/diagnose/model/add/${model.id}`);
  await expect(childInChair(page)).toHaveText(NAMES[0]);
  await expect(page.getByRole('alert')).toContainText('本机存储空间只剩 40 MB');
  await context.setOffline(true);
  await press(page, [...TYPICAL.sealant, ...TYPICAL.sealant]);
  await expect(waiting(page)).toHaveText('2 条待上传');
  await waiting(page).click();
  await expect(lines(page)).toHaveText([/何小禾.*牙位记录待上传/, /罗小萝/]);
  await expectAccessibleAtRest(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, '保存到文件').click(),
  ]);
  await admin.delete(`${CASES}/${(await cases())[1].id}`);

  const other = await (await browser.newContext({ baseURL: server.origin() })).newPage();
  const loadAs = async ({ token }) => {
    await other.goto('/logo.svg');
    await other.evaluate((text) => localStorage.setItem('token', text), JSON.stringify(token));
    await other.goto('/diagnose/report/waiting');
    await other.locator('input[type=file]').setInputFiles(await download.path());
  };
  await loadAs(admin);
  await expect(other.getByText(`这是${doctor.name}的记录，请由本人登录后载入`)).toBeVisible();
  await loadAs(session);
  await expect(lines(other)).toHaveText([new RegExp(`罗小萝.*需处理.*检查医生${doctor.name}`)]);
  await button(other, '重新登记').click();
  await button(other.getByRole('dialog'), '登记').click();
  await expect(other.getByText('本机没有待上传的记录')).toBeVisible();
  const sent = await cases();
  expect(sent).toMatchObject(NAMES.map((name) => ({ name, sealedTeeth: 4 })));
  await other.context().close();

  await context.setOffline(false);
  await expect(waiting(page)).toBeHidden();
  expect(await cases()).toEqual(sent);
});
