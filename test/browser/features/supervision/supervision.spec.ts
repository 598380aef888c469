import { childNumbered } from '../../../support/children';
import { chair, childInChair, press, roll, waiting } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { frameOf, goWithin } from '../../frame';
import { button, row, select, textbox } from '../../screen';

test.use({ serviceWorkers: 'allow' });

const API = '/api/fad/supervision';
const NAME = '盲法复核小学';
const NAMES = ['张小满', '李一诺', '王安安'];
const SEALED = { code: '0', indicated: true, sealed: true };

/** A model of the Hangzhou hospital: three children, each with 46 decayed and the rest sealed. */
async function sealedClass(server) {
  const admin = await server.api(PHONES.hospitalAdmin);
  const [{ id: doctorId, hospitalId }] = await admin.rows('/api/sys/doctor');
  const model = await admin.post('/api/fad/model', {
    name: NAME,
    modelTypeId: 1,
    year: 2020,
    appointment: true,
    hospitalId,
    startDate: '2020-10-01',
    endDate: '2020-10-09',
  });
  const day = '2020-10-02';
  for (const [index, name] of NAMES.entries()) {
    await admin.post('/api/fad/diagnose', {
      ...childNumbered(200_000 + index, { name, modelId: model.id, consent: 'given' }),
      consentDate: day,
      examDate: day,
      treatmentDate: day,
      examinerId: doctorId,
      operatorId: doctorId,
      teeth: { 16: SEALED, 26: SEALED, 36: SEALED, 46: { code: '1' } },
    });
  }
  return admin;
}

async function takeStep(page, step, field, text) {
  await button(page, step).click();
  const dialog = page.getByRole('dialog');
  await textbox(dialog, field).fill(text);
  await button(dialog, '确定').click();
  await expect(dialog).toBeHidden();
}

test('a sample is drawn, re-examined blind by keyboard, and corrected to closure', async ({
  page,
  context,
  server,
  signIn,
  expectedMessages,
}) => {
  const admin = await sealedClass(server);
  const { pane, answer } = frameOf(page);

  await signIn(PHONES.areaAdmin, { path: `/diagnose/report?name=${NAME}` });
  await button(row(page, NAME), '更多').click();
  await expect(page.getByRole('menuitem')).toHaveText([
    '抽样督导',
    '督导与整改',
    '班级与二维码',
    '打印告家长书',
    '打印班级登记表',
    '打印结果通知单',
    '打印复查督导表',
  ]);
  await page.getByRole('menuitem', { name: '抽样督导' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('note')).toContainText('3 名儿童中随机抽取 1 名');
  await select(dialog, '督导专家').click();
  await page.getByRole('option', { name: /青禾医院/ }).click();
  await textbox(dialog, '抽样比例（%）').fill('100');
  await button(dialog, '确定').click();
  await expect(dialog).toBeHidden();

  const session = await signIn(PHONES.supervisor, { path: '/diagnose/supervise' });
  await button(row(page, NAME), '录入复核').click();
  await expect(childInChair(page)).toHaveText(NAMES[0]);
  await press(page, ['KeyI', 'Enter']);
  await expect(chair(page).getByRole('alert')).toContainText('还有牙位未记录：26、36、46');
  // The first mark outlives the end of the session.
  const path = new URL(page.url()).pathname;
  await session.post('/api/logout');
  // The kept sample's own check may meet the ended session first, and leave the page meanwhile.
  await goWithin(page, '/org/school').catch(() => undefined);
  await expect(button(page, '登录')).toBeVisible();
  const elsewhere = await server.api(PHONES.supervisor);
  const sample = `${API}/${(await admin.rows(API, { keyword: NAME }))[0].id}`;
  const [first] = (await elsewhere.get(`${sample}/sheet`)).children;
  const intact = { code: '6', retention: 'intact' };
  const teeth = { 16: intact, 26: { code: '3' }, 36: intact, 46: { code: '1' } };
  await elsewhere.put(`${sample}/children/${first.id}`, { teeth });
  await signIn(PHONES.supervisor, { path });
  await expect(roll(page).first()).toContainText('未保存');

  await test.step('with no network the records wait, and outlast a restart', async () => {
    expectedMessages.push(/ERR_FAILED|ERR_INTERNET_DISCONNECTED/);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await press(page, ['KeyI', 'Digit3', 'KeyZ', 'KeyI', 'Digit1', 'Enter', 'KeyQ', 'Enter']);
    await expect(waiting(page)).toHaveText('2 条待上传');
    await expect(pane.getByRole('status')).toContainText('2 条记录已存在本机');
    await page.reload();
    await expect(roll(page)).toHaveText([/待上传$/, /待上传$/, /未复核$/]);
    await expect(chair(page)).not.toContainText('已封闭');
    await press(page, ['KeyP', 'Digit1', 'KeyL', 'Digit1', 'Enter']);
    await button(pane, '提交复核（3/3）').click();
    await expect(page.getByText('联网后全部上传，才能提交')).toBeVisible();
    await context.setOffline(false);
  });

  await test.step('a tooth that another device has charted otherwise is asked about', async () => {
    await expect(roll(page)).toHaveText([/需处理$/, /请假$/, /已复核$/]);
    await roll(page).first().click();
    const choices = chair(page).getByRole('table').getByRole('button');
    await expect(choices).toHaveText(['26 封闭剂完好', '26 已充填无龋']);
    await choices.first().click();
    await button(page, '按所选保存').click();
  });
  await button(pane, '提交复核（3/3）').click();
  await answer('确定');

  // 2 teeth decayed for both, 1 for the supervisor alone and 5 for neither; 3 of 6 sealants intact.
  const card = (name) => pane.getByRole('region', { name, exact: true });
  await expect(card('龋齿诊断一致性')).toContainText('0.714一致性一般一致率87.50%7 / 8');
  await expect(card('封闭剂保留情况')).toContainText('完好率50.00%3 / 6');
  await expect(card('督导复核').getByRole('img', { name: /有差异/ })).toHaveText([
    '16部分脱落',
    '26龋',
    '36脱落',
  ]);
  await expectAccessibleAtRest(page);
  await takeStep(page, '下达整改', '整改要求', '请为脱落的牙补封');
  await expect(pane.getByRole('alert')).toHaveText('整改要求：请为脱落的牙补封');

  const [{ id }] = await admin.rows(API, { keyword: NAME });
  await admin.post(`${API}/${id}/answer`, { text: '已补封' });
  await frameOf(page).tab('首页').click();
  await frameOf(page).tab('督导详情').click();
  await takeStep(page, '确认整改', '意见', '复查合格');
  await expect(card('督导经过').locator('.MuiStep-root')).toHaveText([
    /^新增待复核/,
    /^提交复核已复核/,
    /请为脱落的牙补封$/,
    /已补封$/,
    /复查合格$/,
  ]);
});

test('a hospital admin finds the order from 执行, and an area admin prints a blind sheet', async ({
  page,
  server,
  signIn,
}) => {
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/report' });
  // Models are added and deleted under 设置, although this user has both rights.
  await expect(button(page, '导出')).toBeVisible();
  await expect(button(page, '录入检查').first()).toBeVisible();
  await expect(
    button(page, '新增').or(page.getByRole('checkbox', { name: '全选本页' })),
  ).toHaveCount(0);
  await button(page, '督导与整改').click();
  await button(row(page, '不合格'), '去回复').click();
  await expect(page.getByRole('tab', { name: '督导与整改' })).toHaveText('督导与整改');
  await expect(button(page, '回复整改')).toBeVisible();
  await expect(page.getByRole('navigation', { name: '当前位置' })).toContainText(
    '执行执行督导详情',
  );

  const area = await server.api(PHONES.areaAdmin);
  const [{ id, modelId, sampleSize }] = await area.rows(API, { status: 'waiting', order: '+id' });
  await signIn(PHONES.areaAdmin, { path: `/print/p4/${modelId}?supervision=${id}` });
  const lines = page.getByRole('row').filter({ hasText: '☐' });
  await expect(lines).toHaveText(
    Array.from({ length: sampleSize }, () => /^\d+\S+[男女]\d{4}-\d\d-\d\d(☐ 完好☐ 部分){4}☐$/),
  );

  await test.step('a deletion warns of the entries that would go', async () => {
    const supervisor = await server.api(PHONES.supervisor);
    const child = (await supervisor.get(`${API}/${id}/sheet`)).children.at(-1);
    const record = (body) => supervisor.put(`${API}/${id}/children/${child.id}`, body);
    await record({ absence: 'leave' });
    await page.goto(`/diagnose/report/supervision?modelId=${modelId}&status=waiting`);
    await button(row(page, '待复核'), '删除').click();
    await expect(frameOf(page).question).toContainText(/记录了 \d+ 名儿童.*督导专家会收到通知/);
    await record({ teeth: child.teeth, absence: child.absence });
  });
});
