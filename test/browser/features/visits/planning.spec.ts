import { addMonths, schoolYearOf, today } from '../../../../src/config/calendar';
import { expect, expectAccessible, PHONES, startDemo, test as base } from '../../fixtures';
import { frameOf } from '../../frame';
import {
  createModels,
  findModel,
  importRoster,
  makeRevisit,
  openExamSheet,
  openProgrammePage,
  pick,
  previewRoster,
  sampleRoster,
} from '../../planning';
import { API, button, choose, question, row, rows, select, textbox, watch } from '../../screen';

const MODELS = '/api/fad/model';
const CASES = '/api/fad/diagnose';
const YEAR = schoolYearOf(today());
const DATES = { startDate: '2026-10-12', endDate: '2026-10-16' };

// These tests add types, models and children, which the other files must not meet.
const test = base.extend({
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const server = await startDemo();
      await provide(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

const csv = (name, lines) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(lines.join('\n')),
});
const counts = (page) => page.getByRole('definition');

async function addSchool(api, name) {
  const [{ regionCode, hospitalId }] = await api.rows(API.school);
  return api.post(API.school, { name, type: 2, regionCode, hospitalId });
}

test('a super admin designs an exam form, and a doctor gets it', async ({
  page,
  signIn,
  server,
}) => {
  const api = await signIn(PHONES.superAdmin, { path: '/type/pathogen' });
  const { open, pane } = frameOf(page);
  await expect(rows(page).getByRole('cell').nth(1)).toHaveText('口腔卫生');
  await expect(rows(page).nth(1)).toContainText('菌斑较多');
  await expect(rows(page).nth(3)).toContainText('饮食习惯');

  await open('配置题库');
  await button(page, '新增').click();
  const dialog = page.getByRole('dialog');
  await textbox(dialog, '题目').fill('睡前刷牙吗？');
  await choose(select(dialog, '所属分类'), '口腔健康行为');
  await choose(select(dialog, '题型'), '单选');
  await textbox(dialog, '选项').fill('每天刷\n很少刷');
  await button(dialog, '确定').click();
  await expect(row(page, '睡前刷牙吗？')).toBeVisible();

  await open('配置模型类型');
  await expect(page.getByRole('table', { name: '配置模型类型' })).toBeVisible();
  await button(page, '新增').click();
  await textbox(page, '类型名称').fill('第二恒磨牙');
  await choose(select(page, '项目'), '窝沟封闭');
  await page.getByRole('radio', { name: '紫' }).check();
  await page.getByRole('checkbox', { name: '17' }).check();
  await pick(select(page, '问卷题目'), '每天刷牙几次？', '睡前刷牙吗？');
  const preview = page.getByRole('region', { name: '检查表预览' });
  await expect(preview).toContainText(/须记录目标牙 16、17、26.*每天刷牙几次.*睡前刷牙吗.*很少刷/s);
  await button(page, '上移：睡前刷牙吗？').click();
  await expect(preview).toContainText(/睡前刷牙吗.*每天刷牙几次/s);
  await expectAccessible(page);
  await button(page, '确定').click();

  await button(row(page, '第二恒磨牙'), '详情').click();
  await expect(page).toHaveURL(/\/type\/config\/detail\?id=\d+$/);
  await expect(pane.getByRole('listitem')).toHaveText(['睡前刷牙吗？', '每天刷牙几次？']);
  await button(page, '编辑').click();
  await expect(textbox(page, '类型名称')).toHaveValue('第二恒磨牙');

  const doctor = await server.api(PHONES.doctor);
  const [{ names, hospitalId }] = await doctor.rows(MODELS);
  const school = await api.get(
    `${API.school}/${(await api.rows(API.school, { hospitalId }))[0].id}`,
  );
  const [model] = await createModels(page, {
    type: '第二恒磨牙',
    schools: [school.name],
    hospital: names.hospitalId,
    doctors: [(await doctor.get('/api/sys/user/info')).name],
    ...DATES,
  });
  const { form, modelType } = await doctor.get(`${MODELS}/${model.id}/sheet`);
  expect(modelType.color).toBe('#722ED1');
  expect(form.targetTeeth).toEqual([16, 17, 26, 36, 46]);
  expect(form.questions.map(({ text }) => text)).toEqual(['睡前刷牙吗？', '每天刷牙几次？']);
});

test('an admin plans two schools, imports rosters and undoes one', async ({ page, signIn }) => {
  const api = await signIn(PHONES.hospitalAdmin);
  const schools = ['柳浪小学', '松涛小学'];
  await Promise.all(schools.map((name) => addSchool(api, name)));
  const [first, second] = await createModels(page, { type: '窝沟封闭', schools, ...DATES });
  expect([first.name, second.name]).toEqual(schools.map((name) => `${name} ${YEAR}年窝沟封闭`));

  await expect(row(page, first.name)).toContainText(`尚无名单${YEAR}年初诊`);
  await button(row(page, first.name), '编辑').click();
  await expect(page).toHaveURL(new RegExp(`/model/edit/${first.modelTypeId}/1/${first.id}$`));
  const [doctor] = await api.rows(API.doctor);
  const lookups = watch(page, `${API.doctor}/lookup`);
  await pick(select(page, '执行医生'), doctor.name);
  expect(lookups.at(-1).hospitalId).toBe(String(first.hospitalId));
  await expect(page.getByRole('tabpanel').getByText('轮次')).toBeHidden();
  await button(page, '确定').click();
  await expect
    .poll(async () => (await api.get(`${MODELS}/${first.id}`)).doctorIds)
    .toEqual([doctor.id]);

  await previewRoster(page, first.name, sampleRoster('damaged-ids.xlsx'));
  await expect(counts(page)).toHaveText(['4', '0', '0', '2']);
  const problems = page.getByRole('table', { name: '有问题的行' });
  await expect(problems.locator('td:nth-child(2)')).toHaveText(['2', '4']);
  await expectAccessible(page);
  await button(problems, '不带身份证号导入王子轩').click();
  await expect(counts(page)).toHaveText(['5', '0', '0', '1']);
  expect(await api.rows(CASES, { modelId: first.id })).toEqual([]);
  await button(page, '确认导入').click();
  await expect(page.getByText('已导入 5 名儿童')).toBeVisible();
  expect(await api.rows(CASES, { modelId: first.id })).toHaveLength(5);

  await button(row(page, 'damaged-ids.xlsx'), '撤销').click();
  await button(question(page), '撤销导入').click();
  await expect(page.getByText('移除 5 人')).toBeVisible();
  await expect(row(page, 'damaged-ids.xlsx')).toContainText('已撤销');

  const downloading = page.waitForEvent('download');
  await button(page, '下载模板').click();
  expect((await downloading).suggestedFilename()).toBe(`${first.name} 名单模板.xlsx`);

  const file = page.getByLabel('名单文件');
  const uploads = watch(page, '/api/fad/model/upload/', 'POST');
  await file.setInputFiles({ ...csv('大.csv', []), buffer: Buffer.alloc(20 * 1024 * 1024 + 1) });
  await expect(page.getByRole('tabpanel').getByRole('alert').first()).toContainText(
    '文件超过 20 MB',
  );
  expect(uploads).toEqual([]);

  const many = Array.from({ length: 10_000 }, (_, index) => {
    const name = `王${String.fromCodePoint(0x4e00 + index)}然`;
    return `${name},男,${index === 9_999 ? 2010 : 2019}-03-05,二年级3班,12800001000`;
  });
  await file.setInputFiles(csv('全县.csv', ['姓名,性别,出生日期,班级,备用栏甲', ...many]));
  await choose(select(page, '备用栏甲'), '家长电话');
  const children = page.getByRole('table', { name: '名单预览' }).locator('tbody tr');
  await expect(children.first()).toContainText('二年级3班128****1000');
  await expect(counts(page)).toHaveText(['10000', '0', '0', '0']);
  await expect(children).toHaveCount(10);
  await expect(page.getByText('10000 名儿童的家长电话相同')).toBeVisible();
  await button(page, '只看这些').click();
  await expect(children).toHaveText([/10001.*2010-03-05.*年龄不符/]);

  await importRoster(page, second.name, sampleRoster('clean.csv'));
  await expect(await findModel(page, '执行', second.name)).toContainText('0 / 6');
  await button(row(page, second.name), '个案').click();
  await expect(select(page, '模型')).toHaveValue(second.name);
  await expect(rows(page)).toHaveCount(6);
  const searches = watch(page, `${CASES}/list`);
  await textbox(page, '身份证号').fill('3301992019');
  await expect(page.getByText('请输入正确的身份证号')).toBeVisible();
  await textbox(page, '身份证号').fill('33019920190305198x');
  await expect(rows(page)).toHaveText([/李欣怡/]);
  expect(searches.flatMap(({ idCard }) => idCard ?? [])).toEqual(['33019920190305198X']);
});

test('an admin makes a sampled revisit, and sees the quota fill', async ({ page, signIn }) => {
  const api = await signIn(PHONES.hospitalAdmin);
  const first = (await api.rows(MODELS, { year: YEAR, yearType: 1, type: 1 })).at(-1);
  const sealed = (await api.rows(CASES, { modelId: first.id })).filter(
    ({ sealedTeeth, verify }) => sealedTeeth > 0 && verify !== 2,
  );
  const revisit = await makeRevisit(page, first.name, { samplePercent: 50 });
  expect(revisit.startDate).toBe(addMonths(first.startDate, 6));
  await expect(row(page, revisit.name)).toContainText(`0 / ${Math.ceil(sealed.length / 2)}`);

  const lastYear = await api.rows(MODELS, { year: YEAR - 1, type: 2 });
  const overdue = lastYear.find(
    ({ id, yearType }) => yearType === 1 && !lastYear.some((other) => other.firstModelId === id),
  );
  expect((await makeRevisit(page, overdue.name)).startDate).toBe(today());

  await openProgrammePage(page, '任务量');
  await choose(select(page, '年度'), `${YEAR}年`);
  await choose(select(page, '模型类型'), '窝沟封闭');
  const [quota] = await api.rows('/api/fad/quota', { year: YEAR, modelTypeId: first.modelTypeId });
  const [{ done }] = await api.get('/api/fad/quota/progress', { ids: quota.id });
  expect(done).toBeGreaterThan(0);
  await expect(rows(page)).toHaveText([new RegExp(`${YEAR}年${quota.amount}${done}颗牙`)]);
  await expect(page.getByRole('progressbar', { name: '任务完成率' })).toBeVisible();
  await expect(button(page, '新增')).toBeHidden();
  await expectAccessible(page);
});

test('an area admin gives a quota, and plans appointments', async ({ page, signIn }) => {
  const api = await signIn(PHONES.areaAdmin, { path: '/diagnose/quota' });
  const [{ names, hospitalId, modelTypeId }] = await api.rows(MODELS, { type: 2 });
  await button(page, '新增').click();
  const dialog = page.getByRole('dialog');
  await expect(select(dialog, '年度')).toHaveValue(`${YEAR}年`);
  await choose(select(dialog, '年度'), `${YEAR + 1}年`);
  await choose(select(dialog, '医院'), names.hospitalId);
  await choose(select(dialog, '模型类型'), '局部涂氟');
  await dialog.getByLabel('任务量').fill('500');
  await button(dialog, '确定').click();
  await expect(row(page, `${YEAR + 1}年`)).toContainText('5000名儿童0.00%');

  await openProgrammePage(page, '设置');
  await button(page, '新增').click();
  await page.getByRole('menuitem', { name: '局部涂氟' }).click();
  await expect(page).toHaveURL(`/diagnose/model/create/${modelTypeId}/2`);
  await page.getByRole('switch', { name: '方式' }).check();
  await pick(select(page, '执行医院'), names.hospitalId);
  await textbox(page, '开始日期').fill('2031-03-02');
  await textbox(page, '结束日期').fill('2031-03-01');
  await button(page, '确定').click();
  await expect(page.getByText('不能早于开始日期')).toBeVisible();
  await textbox(page, '结束日期').fill('2031-03-09');
  await button(page, '确定').click();
  await textbox(page, '开始日期 从').fill('2031-01-01');
  await expect(rows(page)).toHaveText([/局部涂氟（预约）/]);
  expect(await api.rows(MODELS, { appointment: true, type: 2, hospitalId })).toMatchObject([
    { schoolId: null, year: YEAR },
  ]);
});

test('a doctor gets only the buttons that a doctor can use', async ({ page, signIn }) => {
  const api = await signIn(PHONES.doctor, { path: '/diagnose/model' });
  const model = (await api.rows(MODELS, { year: YEAR, yearType: 1, type: 1 })).at(-1);
  const planned = await findModel(page, '设置', model.name);
  await expect(planned.getByRole('button')).toHaveText(['详情', '']);
  await expect(button(page, '新增')).toBeHidden();
  await button(planned, '更多').click();
  await expect(page.getByRole('menuitem')).toHaveText(['班级与二维码', '导入名单', '个案']);
  await page.keyboard.press('Escape');

  const work = await findModel(page, '执行', model.name);
  await expect(work.getByRole('button')).toHaveText(['录入检查', '导入名单', '个案', '']);
  await expect(frameOf(page).sidebar.locator('[aria-current=page]')).toHaveText('执行');
  await expectAccessible(page);
  await button(work, '更多').click();
  await page.getByRole('menuitem', { name: '打印班级登记表' }).click();
  await expect(page).toHaveURL(`/print/p2/${model.id}`);
  await page.goBack();
  await openExamSheet(page, model.name);
  await expect(page).toHaveURL(new RegExp(`/add/${model.id}`));
});
