import { writeFileSync } from 'node:fs';
import { schoolYearOf, today } from '../../../../src/config/calendar';
import { childNumbered, rosterCsv, uploadRoster } from '../../../support/children';
import { erase } from '../../../support/erasure';
import { chair, childInChair, expectAllSent } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../../fixtures';
import { goWithin } from '../../frame';
import { API, button, choose, question, row, select, textbox } from '../../screen';

const [MODELS, CASES] = ['/api/fad/model', '/api/fad/diagnose'];

let demo;
test.beforeAll(async () => (demo = await startDemo()));
test.afterAll(() => demo.stop());

const listed = (serial, values) => childNumbered(serial, { idCard: null, ...values }, 2018);
const csv = (text) => ({ name: '名单.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

async function modelWith(api, children, values = {}) {
  const [school] = await api.rows(API.school, { type: 2, order: '+id' });
  const dates = { year: schoolYearOf(today()), startDate: today(), endDate: today() };
  const model = await api.post(MODELS, {
    modelTypeId: 1,
    schoolId: school.id,
    ...dates,
    ...values,
  });
  if (children.length > 0) {
    await uploadRoster(api, rosterCsv(children), { modelId: model.id });
  }
  return model;
}

test('a roster asks who is who, shows what changes, and can be undone', async ({
  page,
  signIn,
}) => {
  const api = await demo.api(PHONES.hospitalAdmin);
  const numbered = childNumbered(5, {}, 2018);
  const model = await modelWith(api, [...[1, 2, 3, 4].map((one) => listed(one)), numbered]);
  const foreign = childNumbered(6, {}, 2018);
  await modelWith(await demo.api(PHONES.ningboAdmin), [foreign]);
  await signIn(PHONES.hospitalAdmin, { on: demo, path: `/diagnose/model/roster/${model.id}` });

  const lines = rosterCsv([
    ...[1, 2, 3].map((one) => listed(one, { className: '6' })),
    listed(4, { name: '测孪生' }),
    { ...numbered, guardianPhone: '12800004321' },
    foreign,
  ]).split('\n');
  const text = lines
    .map((line, at) => `${line},${['知情同意,护照号', '同意,E1234567'][at] ?? ','}`)
    .join('\n');
  const file = page.getByLabel('名单文件');
  const doubts = page.getByRole('table', { name: '需要确认的儿童' });
  const children = page.getByRole('table', { name: '名单预览' });
  const lineOf = (table, words) => table.getByRole('row').filter({ hasText: words });
  await file.setInputFiles(csv(text));
  await expect(page.getByText('5 行尚未确认，不会导入')).toBeVisible();
  await expect(lineOf(doubts, '测孪生').locator('mark')).toHaveText(['测孪生', listed(4).name]);
  await expect(children).toContainText('128****0005 → 128****4321');
  await expectAccessibleAtRest(page);

  await button(lineOf(doubts, '测孪生'), '另一名儿童').click();
  await file.setInputFiles(csv(`${text}\n`));
  await expect(page.getByText('5 行尚未确认，不会导入')).toBeVisible();
  await button(lineOf(doubts, '测孪生'), '另一名儿童').click();
  await button(row(page, '二年级1班 → 二年级6班'), '都是同一人').click();
  await expect(page.getByText('4 名儿童的资料将按名单更新')).toBeVisible();
  const again = page.waitForResponse(/upload/);
  await file.setInputFiles(csv(`${text}\n`));
  await again;
  await expect(lineOf(children, listed(1).name)).toContainText(
    /护照 \S+二年级1班 → 二年级6班.* → 同意/,
  );
  await button(doubts, '申请转入').click();
  await expect(doubts).toContainText('已申请，等待对方同意');
  await button(page, '确认导入').click();
  await expect(page.getByText('已导入 1 名儿童。已更新 4 名儿童的资料。')).toBeVisible();
  const classes = async () =>
    (await api.rows(CASES, { modelId: model.id, order: '+id' }))
      .map(({ className }) => className)
      .join('');
  expect(await classes()).toBe('666111');

  await button(row(page, /名单\.csv104/), '撤销').click();
  await button(question(page), '撤销导入').click();
  await expect(page.getByText('资料已恢复原样')).toBeVisible();
  expect(await classes()).toBe('11111');
});

test('a roster enrols an erased child again, and takes an examined one at once', async ({
  page,
  signIn,
}) => {
  const api = await demo.api(PHONES.hospitalAdmin);
  const [erased, examined] = [21, 22].map((serial) => childNumbered(serial, {}, 2018));
  const [model, other] = [await modelWith(api, []), await modelWith(api, [erased, examined])];
  const [gone, moving] = await api.rows(CASES, { modelId: other.id, order: '+id' });
  const [{ id: examinerId }] = await api.rows(API.doctor);
  const teeth = Object.fromEntries([16, 26, 36, 46].map((tooth) => [tooth, { code: '1' }]));
  for (const { id } of [gone, moving]) {
    await api.change(CASES, id, { examinerId, examDate: today(), teeth });
  }
  await erase(api, gone);
  const open = (path) => signIn(PHONES.hospitalAdmin, { on: demo, path });

  const session = await open(`/diagnose/model/roster/${model.id}`);
  const file = test.info().outputPath('roster.csv');
  writeFileSync(file, rosterCsv([erased, examined]));
  await page.getByLabel('名单文件').setInputFiles(file);
  const doubts = page.getByRole('table', { name: '需要确认的儿童' });
  const children = page.getByRole('table', { name: '名单预览' });
  await button(doubts, '重新登记').click();
  await expect(children).toContainText(erased.name);
  // The answer outlives the session, and returns with the file.
  await session.post('/api/logout');
  await goWithin(page, '/org/school').catch(() => undefined);
  await expect(button(page, '登录')).toBeVisible();
  await open(`/diagnose/model/roster/${model.id}`);
  await page.getByLabel('名单文件').setInputFiles(file);
  await expect(doubts).toContainText('已确认');
  await expect(children).toContainText(erased.name);
  await button(doubts, '申请转入').click();
  await expect(page.getByText(`“${examined.name}”已转入本模型`)).toBeVisible();
  await expect(children).toContainText(examined.name);
  await button(page, '确认导入').click();
  await expect(page.getByText('已导入 1 名儿童')).toBeVisible();
  expect(await api.rows(CASES, { modelId: model.id, order: '+id' })).toMatchObject([
    { id: moving.id, className: '1' },
    { name: erased.name, status: 1 },
  ]);

  await open(`/diagnose/child/detail/${(await api.get(`${CASES}/${gone.id}`)).childId}`);
  await expect(page.getByRole('list', { name: '历次检查' }).getByRole('listitem')).toHaveCount(1);
  await expect(page.getByRole('heading', { name: '已删除身份信息' })).toBeVisible();
  await expect(button(page, '与另一份档案合并')).toHaveCount(0);

  await open(`/diagnose/edit/${model.id}/${moving.id}`);
  await textbox(page, '其他证件号码').fill('e 1234 568');
  await page.getByRole('button', { name: /^保存/ }).click();
  await expect(page.getByText('其他证件类型：不能为空')).toBeVisible();
  await select(page, '其他证件类型').selectOption('护照');
  await page.getByRole('button', { name: /^保存/ }).click();
  await expect
    .poll(() => api.get(`${CASES}/${moving.id}`))
    .toMatchObject({ documentType: 'passport', documentNumber: 'E1234568' });
});

test('a walk-in and an arrival ask the same, and keep what was typed', async ({ page, signIn }) => {
  const api = await demo.api(PHONES.hospitalAdmin);
  const [walker, booked] = [listed(11), listed(12)];
  const model = await modelWith(api, [walker, booked], { name: '门诊', appointment: true });
  await signIn(PHONES.hospitalAdmin, { on: demo, path: `/diagnose/model/add/${model.id}` });
  await button(page, '现场添加').click();
  const form = page.getByRole('dialog', { name: '现场添加儿童' });
  await textbox(form, '姓名').fill(walker.name);
  await select(form, '性别').selectOption('女');
  await form.getByLabel('出生日期').fill(walker.birthDate);
  await textbox(form, '班级').fill('2');
  await select(form, '其他证件类型').selectOption('护照');
  await textbox(form, '其他证件号码').fill('E7654321');
  await button(form, '添加').click();
  await expect(chair(page).locator('mark')).toHaveText(['二年级2班', '二年级1班']);
  await expect(chair(page)).toContainText('128****0011');
  await button(chair(page), '同一人').click();
  await expectAllSent(page);
  await expect(childInChair(page)).toHaveText(walker.name);

  const { hospitalId, campusId } = model;
  const slot = { hospitalId, campusId, modelId: model.id, date: today(), halfDay: 2 };
  await api.post('/api/biz/appoint', { ...slot, name: booked.name, guardianPhone: '12800004322' });
  await page.goto(`${demo.origin()}/org/appoint`);
  await button(row(page, '128****4322'), '登记到院').click();
  const arrival = page.getByRole('dialog', { name: /登记到院/ });
  await choose(select(arrival, '性别'), '女');
  await textbox(arrival, '出生日期').fill(booked.birthDate);
  await button(arrival, '确定').click();
  await button(page, '返回').click();
  await expect(textbox(arrival, '出生日期')).toHaveValue(booked.birthDate);
  await button(arrival, '确定').click();
  await button(page, '同一人').click();
  await expect(page).toHaveURL(/\?case=\d+$/);
  expect(await api.rows(CASES, { modelId: model.id, order: '+id', reveal: true })).toMatchObject([
    { className: '2', documentType: 'passport', documentNumber: 'E7654321' },
    { guardianPhone: '12800004322' },
  ]);
});

test('a long roster shows how far the server has come', async ({ page, signIn }) => {
  const model = await modelWith(await demo.api(PHONES.hospitalAdmin), []);
  await signIn(PHONES.hospitalAdmin, { on: demo, path: `/diagnose/model/roster/${model.id}` });
  // The bar goes when the answer comes, so the page itself notes that it was there.
  await page.evaluate(() => {
    new MutationObserver(() => {
      if (document.querySelector('[role=progressbar].MuiLinearProgress-root[aria-label^=正在]')) {
        document.body.dataset.sawProgress = 'true';
      }
    }).observe(document.body, { childList: true, subtree: true });
  });
  const children = Array.from({ length: 10_000 }, (_, at) => childNumbered(50_000 + at, {}, 2018));
  await page.getByLabel('名单文件').setInputFiles(csv(rosterCsv(children)));
  await expect(button(page, '确认导入')).toBeEnabled();
  await expect(page.locator('body')).toHaveAttribute('data-saw-progress', 'true');
  await expect(page.getByRole('progressbar', { name: /^正在/ })).toHaveCount(0);
});
