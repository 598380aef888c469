import { expect, PHONES, test } from './fixtures';
import { press } from './examSheet';
import { button, row } from './screen';
test('shots', async ({ page, signIn, server, expectedMessages }) => {
  expectedMessages.push(/ERR_FAILED/);
  test.setTimeout(300000);
  const shot = async (n) => {
    await page.waitForTimeout(1200);
    await page.screenshot({ path: `/tmp/supervise/shots/${n}.png` });
  };

  await signIn(PHONES.areaAdmin, { path: '/diagnose/report/supervision' });
  await row(page, '待复核').waitFor();
  await shot('oversight');
  await signIn(PHONES.ningboAdmin, { path: '/diagnose/report/supervision' });
  await page.getByRole('table').waitFor();
  await shot('empty');
  // Jiangsu: separate and buccal
  const js = await server.api(PHONES.superAdmin, { host: 'js.localhost' });
  const [doc] = await js.rows('/api/sys/doctor');
  const other = await js.post('/api/sys/hospital', { name: '南京邻院', regionCode: '320102' });
  const [campus] = await js.rows('/api/sys/hospital/campus', { hospitalId: other.id });
  const sup = await js.post('/api/sys/doctor', {
    name: '钱督导',
    phone: '12893000001',
    level: 3,
    departmentId: campus.defaultDepartmentId,
    supervise: true,
  });
  await (
    await server.api(sup.phone, { host: 'js.localhost', password: sup.oneTimePassword })
  ).put('/api/home/update', { oldPassword: sup.oneTimePassword, newPassword: 'demo1234' });
  const model = await js.post('/api/fad/model', {
    modelTypeId: 1,
    year: 2020,
    appointment: true,
    hospitalId: doc.hospitalId,
    startDate: '2020-10-01',
    endDate: '2020-10-09',
  });
  const day = '2020-10-02',
    S = {
      code: '0',
      indicated: true,
      surfaces: { occlusal: { sealed: true }, buccal: { sealed: true } },
    };
  for (const name of ['甲一', '乙二'])
    await js.post('/api/fad/diagnose', {
      modelId: model.id,
      name,
      gender: 0,
      birthDate: '2013-01-01',
      consent: 'given',
      consentDate: day,
      examDate: day,
      treatmentDate: day,
      examinerId: doc.id,
      operatorId: doc.id,
      teeth: { 16: S, 26: S, 36: S, 46: S },
    });
  const s = await js.post('/api/fad/supervision', {
    modelId: model.id,
    supervisorId: sup.id,
    samplePercent: 100,
  });
  await signIn(sup.phone, { host: 'js.localhost', path: '/diagnose/supervise/sheet/' + s.id });
  await page.getByRole('region', { name: '当前儿童' }).waitFor();
  await press(page, ['KeyB', 'KeyI', 'KeyG', 'KeyB']);
  await shot('sheet-buccal-separate');
  await page.route('**/children/*', (r) => r.abort());
  await press(page, ['Enter']);
  await shot('offline');
  await page.unroute('**/children/*');
  await press(page, ['KeyA', 'Enter']);
  await page.waitForTimeout(1500);
  await button(page, '提交复核（1/2）').click();
  await press(page, ['Enter']);
  await button(page, '打印督导表').click();
  await page.getByRole('article').first().waitFor();
  await shot('print-buccal');
  await button(page, '返回').click();
  await button(page, '提交复核（2/2）').click();
  await button(page.getByRole('alertdialog'), '确定').click();
  await page.getByText('逐人对比').waitFor();
  await shot('result-undefined');
  await page.setViewportSize({ width: 390, height: 2300 });
  await signIn(PHONES.supervisor, { path: '/diagnose/supervise/detail/2' });
  await page.getByText('逐人对比').waitFor();
  await shot('result-phone');
  await page.setViewportSize({ width: 390, height: 900 });
  await page.goto('/diagnose/supervise/sheet/3');
  await page.getByRole('region', { name: '当前儿童' }).waitFor();
  await shot('sheet-phone');
  await page.evaluate(() =>
    localStorage.setItem('layout-setting', JSON.stringify({ language: 'en' })),
  );
  await page.setViewportSize({ width: 1440, height: 1300 });
  await page.goto('/diagnose/supervise/detail/2');
  await page.getByText('Child by child').waitFor();
  await shot('result-en');
});
