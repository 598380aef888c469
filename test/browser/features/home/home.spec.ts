import { schoolYearOf, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { frameOf } from '../../frame';

const MODELS = '/api/fad/model';
const CASES = '/api/fad/diagnose';

test('a doctor follows a warning to its child, handles it, and goes on to the exam sheet', async ({
  page,
  server,
  signIn,
}) => {
  const { pane, tab } = frameOf(page);
  const [root, admin, doctor] = await Promise.all(
    [PHONES.superAdmin, PHONES.hospitalAdmin, PHONES.doctor].map((phone) => server.api(phone)),
  );
  const { id: doctorId, name: doctorName } = await doctor.get('/user');
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const name = '今日测试模型';
  const dates = { year: schoolYearOf(today()), startDate: today(), endDate: today() };
  const model = await admin.post(MODELS, {
    name,
    modelTypeId: 1,
    schoolId: school.id,
    doctorIds: [doctorId],
    ...dates,
  });
  const child = await doctor.post(CASES, {
    ...childNumbered(7301),
    modelId: model.id,
    examinerId: doctorId,
    examDate: today(),
    teeth: { 16: { code: '1' }, 26: { code: '0' }, 36: { code: '0' }, 46: { code: '0' } },
  });
  await root.post('/api/fad/warning/evaluate');
  const lineIn = (list) =>
    pane.getByRole('region', { name: list }).getByRole('listitem').filter({ hasText: name });
  const dialog = page.getByRole('dialog');

  await signIn(PHONES.doctor);
  await expect(lineIn('今日检查')).toContainText('已检 1 / 1');
  await expectAccessibleAtRest(page);
  await lineIn('待处理预警')
    .getByRole('button', { name: '受检的 1 名儿童中，1 名为龋高风险' })
    .click();
  await expect(dialog.getByRole('link')).toHaveText([child.name]);
  await page.keyboard.press('Escape');

  await lineIn('待处理预警').getByRole('button', { name: '处理' }).click();
  await dialog.getByLabel('处理说明').fill('已电话告知家长');
  await dialog.getByRole('button', { name: '确定' }).click();
  await expect(dialog).toHaveCount(0);
  await expect(lineIn('待处理预警')).toHaveCount(0);
  expect(await root.rows('/api/fad/warning', { modelId: model.id })).toMatchObject([
    { status: 'handled', note: '已电话告知家长', handledBy: doctorName },
  ]);

  // Each figure brings its own filters, also to a list that is open already.
  for (const link of [
    pane.getByRole('link', { name: /待执行/ }).first(),
    lineIn('今日检查').getByRole('link', { name: /已检/ }),
  ]) {
    await link.click();
    await expect(pane.getByRole('row').nth(1)).toBeVisible();
    await tab('首页').click();
  }
  await tab('个案').click();
  await expect(pane.getByRole('row')).toHaveText([/姓名/, new RegExp(child.name)]);
  await tab('首页').click();

  await lineIn('今日检查').getByRole('link', { name: '录入检查' }).click();
  await expect(page).toHaveURL(new RegExp(`/diagnose/model/add/${model.id}`));
  await expect(pane.getByText(child.name).first()).toBeVisible();

  // What others have done meanwhile shows on the way back.
  await admin.delete(`${CASES}/${child.id}`);
  await admin.delete(`${MODELS}/${model.id}`);
  await tab('首页').click();
  await expect(pane.getByRole('region', { name: '今日检查' })).toBeVisible();
  await expect(lineIn('今日检查')).toHaveCount(0);
});

test('a super admin reads a rule while changing it, and evaluates at once', async ({
  page,
  signIn,
}) => {
  const { pane } = frameOf(page);
  const dialog = page.getByRole('dialog');
  const root = await signIn(PHONES.superAdmin, {
    path: '/warning?kind=revisitOverdue&status=open',
  });
  await expect(pane.getByRole('row').last()).toContainText('宽限 30 天');
  await pane.getByRole('link', { name: '预警规则' }).click();
  await pane
    .getByRole('row', { name: /^复查逾期/ })
    .getByRole('button', { name: '编辑' })
    .click();
  await dialog.getByLabel('阈值').fill('');
  await dialog.getByRole('button', { name: '确定' }).click();
  await expect(dialog.getByLabel('阈值')).toHaveAccessibleDescription(/不能为空/);
  await dialog.getByLabel('阈值').fill('14');
  await expect(dialog.getByRole('note')).toContainText('复查到期超过 14 天仍未开始');
  await dialog.getByRole('button', { name: '确定' }).click();
  await pane.getByRole('button', { name: '立即评估' }).click();
  await expect(page.getByText(/^评估完成/)).toBeVisible();
  await page.getByRole('tab', { name: '预警管理' }).click();
  await expect(pane.getByRole('row').last()).toContainText('宽限 14 天');

  const [rule] = await root.rows('/api/fad/warning/rule', { kind: 'revisitOverdue' });
  await root.change('/api/fad/warning/rule', rule.id, { threshold: 30 });
  await root.post('/api/fad/warning/evaluate');
});
