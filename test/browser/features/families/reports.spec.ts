import ExcelJS from 'exceljs';
import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { expect, expectAccessible, PHONES, startDemo, test } from '../../fixtures';
import {
  approveListedCases,
  openAsParent,
  parentsPhone,
  proveParenthood,
  sheetsPrinted,
} from '../../reports';
import { button, choose, question, row, rows, select, textbox, watch } from '../../screen';

const CASES = '/api/fad/diagnose';
const SEALED = { code: '0', indicated: true, sealed: true };
const MOLARS = { 16: SEALED, 26: SEALED, 36: SEALED, 46: SEALED };
const PRIMARY = Object.fromEntries(
  [5, 6, 7, 8].flatMap((side) =>
    [1, 2, 3, 4, 5].map((place) => [side * 10 + place, { code: place > 3 ? 'B' : 'A' }]),
  ),
);

// These tests review cases and add model types, so they have a demo of their own.
let site, admin, doctorId;
let serial = 0;

test.beforeAll(async () => {
  site = await startDemo();
  admin = await site.api(PHONES.hospitalAdmin);
  doctorId = (await (await site.api(PHONES.doctor)).get('/user')).id;
});

test.afterAll(() => site.stop());

async function newModel(modelTypeId, schoolType, year = 2020) {
  const [school] = await admin.rows('/api/sys/school', { type: schoolType });
  const dates = { year, startDate: `${year}-10-01`, endDate: `${year}-10-09` };
  return admin.post('/api/fad/model', { modelTypeId, schoolId: school.id, ...dates });
}

/** The child is examined if `values` has teeth. */
function newCase({ id, startDate: day }, values = {}) {
  const exam = 'teeth' in values && {
    examinerId: doctorId,
    operatorId: doctorId,
    examDate: day,
    treatmentDate: day,
  };
  const consent = { consent: 'given', consentDate: day };
  return admin.post(CASES, {
    modelId: id,
    ...childNumbered(++serial),
    ...consent,
    ...exam,
    ...values,
  });
}

test('cases are masked, revealed, reviewed and exported', async ({ page, signIn }) => {
  const model = await newModel(2, 1);
  const applied = { teeth: PRIMARY, fluorideApplied: true, fluorideMethod: 1, grade: 4 };
  const [good, faulty] = [await newCase(model, applied), await newCase(model, applied)];
  const absent = await newCase(model, { grade: 2 });
  const asked = watch(page, `${CASES}/list`);
  await signIn(PHONES.hospitalAdmin, { on: site, path: `/diagnose?modelId=${model.id}` });
  await expect(rows(page)).toHaveCount(3);
  await expect(row(page, good.name)).toContainText(/3301\*{14}.*128\*+\d{4}.*大班1班/);
  await expectAccessible(page);

  await button(page, `显示${good.name}的身份证号`).click();
  await expect(row(page, good.name)).toContainText(good.idCard);
  expect(asked.filter(({ reveal }) => reveal)).toEqual([{ ids: String(good.id), reveal: 'true' }]);

  await textbox(page, '班级').fill('1班');
  await choose(select(page, '年级'), '四年级 / 大班');
  await expect.poll(() => asked.at(-1)).toMatchObject({ grade: '4', className: '1' });
  await expect(rows(page)).toHaveCount(2);
  await page.goto(`${site.origin()}/diagnose?modelId=${model.id}`);
  await expect(rows(page)).toHaveCount(3);

  await page.getByRole('checkbox', { name: '全选本页' }).check();
  await button(page, '批量审核 (3)').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(`跳过 1 条（状态为“未生成”）：${absent.name}`);
  await button(dialog, '取消').click();
  await approveListedCases(page);
  await expect(row(page, '审核通过')).toHaveCount(2);
  await expect(row(page, '待审核')).toHaveCount(0);

  await button(row(page, faulty.name), '审核').click();
  await choose(select(dialog, '审核结果'), '审核驳回');
  await button(dialog, '确定').click();
  await expect(textbox(dialog, '驳回原因')).toHaveAccessibleDescription('不能为空');
  await textbox(dialog, '驳回原因').fill('牙位记反了');
  await button(dialog, '确定').click();
  await expect(row(page, faulty.name)).toContainText('审核驳回');

  const download = page.waitForEvent('download');
  await button(page, '导出').click();
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(await (await download).path()))
    .worksheets;
  const [headings, ...lines] = sheet.getSheetValues().filter(Boolean) as unknown[][];
  const records = lines.map((line) =>
    Object.fromEntries(line.flatMap((cell, at) => [[headings[at], cell]])),
  );
  expect(headings.filter((heading) => /^牙位\d\d$/.test(String(heading)))).toHaveLength(52);
  expect(records).toContainEqual(
    expect.objectContaining({ 身份证号: good.idCard, 年级: '大班', 牙位55: '龋', 牙位51: '无龋' }),
  );
  expect(asked.at(-1)).toMatchObject({ reveal: 'export' });
});

test("a case's report reaches its parents, until the link is revoked", async ({ page, signIn }) => {
  const child = childNumbered(++serial);
  const [sweets] = await admin.rows('/api/fad/etiology', { keyword: '常吃甜食' });
  await newCase(await newModel(1, 2, 2019), { ...child, teeth: MOLARS });
  const { id } = await newCase(await newModel(1, 2), {
    ...child,
    teeth: { ...MOLARS, 16: { code: '1' }, 26: { code: '0', indicated: true } },
    answers: { 1: '一次' },
    pathogenIds: [sweets.id],
  });
  await signIn(PHONES.hospitalAdmin, { on: site, path: `/diagnose/detail/${id}` });
  const part = (name) => page.getByRole('region', { name, exact: true });
  await expect(part('给家长的报告')).toContainText(sweets.advice);
  await expect(part('问卷')).toContainText('每天刷牙几次？一次');
  await expect(part('历次检查').getByRole('link')).toHaveText(/2019–2020 学年/);
  const buttons = ['删除身份信息', '打印通知单', '编辑', '审核'];
  const named = new RegExp(`^(${buttons.join('|')})$`);
  await expect(page.getByRole('button', { name: named })).toHaveText(buttons);
  const address = part('家长链接').getByRole('code');
  const link = await address.innerText();
  await expectAccessible(page);

  const phone = await parentsPhone(page);
  const referrers = [];
  phone.on('request', (request) => referrers.push(request.headers().referer));
  const response = await phone.goto(link);
  expect(response.headers()['x-robots-tag']).toBe('noindex');
  await expect(phone.getByRole('main')).toContainText(
    /发现 1 颗蛀牙.*预约治疗.*阶段性结果.*少吃糖果.*封闭后当天/,
  );
  await expectAccessible(phone);

  await phone.goto(`/xtskqyy/diagnose/${child.idCard}`);
  await proveParenthood(phone, { ...child, guardianPhone: '0000' });
  await expect(phone.getByRole('alert')).toContainText('没有查到结果');
  await expectAccessible(phone);
  await proveParenthood(phone, child);
  await expect(button(phone, '预约治疗')).toBeVisible();
  await button(phone, '2019-10-01 窝沟封闭 初诊').click();
  await expect(phone.getByRole('main')).toContainText('4 颗牙本次做了窝沟封闭');
  expect(await phone.content()).not.toContain(child.idCard);
  expect(await phone.locator('[class*="Mui"]').count()).toBe(0);
  expect(referrers.filter((referrer) => referrer?.includes('xtskqyy'))).toEqual([]);
  await phone.context().close();

  await button(page, '作废链接').click();
  await button(question(page), '作废').click();
  await expect(address).not.toHaveText(link);
  const fresh = await address.innerText();
  // The parents' pages leave a member of staff signed in.
  await page.goto(link);
  await expect(page.getByRole('alert')).toContainText('链接无效或已失效');
  await page.goto(fresh);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(child.name);
  await page.goto(`${site.origin()}/diagnose/detail/${id}`);
  await button(page, '审核').click();
  await button(page.getByRole('dialog'), '确定').click();
  await expect(part('历次检查')).toContainText('审核通过');
  await button(page, '打印通知单').click();
  await expect(page.getByRole('note').filter({ visible: true })).toContainText(
    '内网地址 localhost',
  );
  expect(await sheetsPrinted(page)).toBe(1);
  await (await openAsParent(page, child)).context().close();
});

test('sittings are shown, found by batch, and move with an exam on the wrong child', async ({
  page,
  signIn,
}) => {
  const model = await newModel(1, 2, 2022);
  const { hospitalId } = model;
  const other = (await admin.rows('/api/sys/doctor', { hospitalId })).find(
    ({ id }) => id !== doctorId,
  );
  const due = { code: '0', indicated: true };
  const first = { operatorId: other.id, material: '光固化树脂', batch: 'A17' };
  const wrong = await newCase(model, { teeth: { ...MOLARS, 36: due, 46: due }, ...first });
  const later = { operatorId: doctorId, treatmentDate: '2022-10-08', batch: 'B2' };
  await admin.change(CASES, wrong.id, { teeth: MOLARS, ...later });
  const passport = { idCard: null, documentType: 'passport', documentNumber: 'E12345678' };
  const right = await newCase(model, passport);
  const sitting = `2022-10-01 ${other.name} 光固化树脂 批号 A17`;

  await signIn(PHONES.hospitalAdmin, { on: site, path: `/print/p2/${model.id}` });
  await expect(page.getByRole('article')).toContainText(sitting);
  await select(page, '单据').selectOption('复查督导表');
  await expect(row(page, `2022-10-01 ${other.name}`)).toHaveCount(2);

  await page.goto(`${site.origin()}/diagnose`);
  await textbox(page, '批号').fill('A17');
  await expect(rows(page)).toHaveCount(1);
  await button(row(page, wrong.name), '详情').click();
  await expect(page.getByRole('region', { name: '检查记录' })).toContainText(
    `${sitting}（16、26）`,
  );

  await page.goto(`${site.origin()}/diagnose/model/add/${model.id}?case=${wrong.id}`);
  const dialog = page.getByRole('dialog');
  const openMove = async () => {
    await button(page, '记错了儿童').click();
    await page.getByRole('menuitem', { name: '转给其他儿童' }).click();
  };
  await textbox(page, '备注').fill('未保存');
  await openMove();
  await expect(dialog).toContainText('还有未保存或未上传的修改');
  await button(dialog, '取消').click();
  await button(page, '撤销').click();
  await openMove();
  await select(dialog, '转给').click();
  await page.getByRole('option', { name: right.name }).click();
  await button(dialog, '转移').click();
  await expect(button(page, '记错了儿童')).toBeHidden();
  await expect(dialog).toBeHidden();

  const phone = await parentsPhone(page);
  await phone.goto('/xtskqyy/diagnose/e12345678');
  await proveParenthood(phone, right);
  await expect(phone.getByRole('heading', { level: 1 })).toContainText(right.name);
  // A host that gives the admin's page for every path still leads to the families'.
  const adminPage = await (await phone.request.get('/')).text();
  await phone.route('**/xtskqyy/diagnose', (route) =>
    route.fulfill({ contentType: 'text/html', body: adminPage }),
  );
  await phone.goto('/xtskqyy/diagnose');
  await textbox(phone, '孩子的身份证号').fill('e12345678');
  await proveParenthood(phone, right);
  await expect(phone).toHaveURL('/xtskqyy/diagnose');
  await expect(phone.getByRole('main')).toContainText(
    `第 1 次操作2022-10-01 ${other.name}（16、26）`,
  );
  await expect(phone.getByRole('main')).toContainText('护照E1*******');
  await phone.context().close();
});

test('every child and every class starts a sheet, whatever their size', async ({
  page,
  signIn,
}) => {
  const root = await site.api(PHONES.superAdmin);
  const longest = (length) => '请家长每天帮助孩子认真刷牙，'.repeat(60).slice(0, length);
  const wordy = await root.post('/api/fad/model/type', {
    name: longest(30),
    type: 2,
    letter: longest(800),
    aftercare: longest(400),
  });
  const pathogens = await Promise.all(
    [1, 2, 3, 4].map((each) =>
      root.post('/api/fad/etiology', { name: `病因${each}`, advice: longest(300) }),
    ),
  );
  const [sealant, fluoride] = [await newModel(1, 2, 2021), await newModel(wordy.id, 1, 2021)];
  const treated = {
    teeth: PRIMARY,
    fluorideApplied: true,
    fluorideMethod: 1,
    name: '名'.repeat(50),
  };
  await Promise.all([
    ...Array.from({ length: 60 }, (_, index) =>
      newCase(sealant, index < 10 ? { teeth: MOLARS } : {}),
    ),
    newCase(sealant, { className: '2', teeth: MOLARS }),
    newCase(fluoride, treated),
    newCase(fluoride, { ...treated, className: '2', pathogenIds: pathogens.map(({ id }) => id) }),
    newCase(fluoride, { ...treated, className: '3' }),
  ]);
  const sheetsOf = async (paper) => {
    await select(page, '单据').selectOption(paper);
    await expect(page.getByRole('heading', { name: paper }).first()).toBeVisible();
    return sheetsPrinted(page);
  };
  const allFour = async () => [
    await sheetsOf('告家长书'),
    await sheetsOf('结果通知单'),
    await sheetsOf('复查督导表'),
    await sheetsOf('班级登记表'),
  ];

  await signIn(PHONES.hospitalAdmin, { on: site, path: `/print/p1/${sealant.id}` });
  expect(await allFour()).toEqual([61, 11, 3, 3]);
  await select(page, '班级').selectOption('二年级2班');
  await expect(rows(page).last()).toContainText('已封闭');
  await page.getByRole('checkbox', { name: '空白表' }).check();
  await expect(page.getByRole('article')).not.toContainText('已封闭');
  expect(await sheetsPrinted(page)).toBe(1);
  await expectAccessible(page);

  // A model that has not ended has the class's code on its letter too.
  await admin.put(`/api/fad/model/${fluoride.id}`, {
    version: fluoride.version,
    endDate: addDays(today(), 1),
  });
  // The second child's advice runs on to a second sheet, which the third does not share.
  await page.goto(`${site.origin()}/print/p1/${fluoride.id}`);
  expect(await allFour()).toEqual([3, 4, 3, 3]);
});
