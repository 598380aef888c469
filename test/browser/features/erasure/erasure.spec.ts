import { addDays, schoolYearOf, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { erase } from '../../../support/erasure';
import { png, upload } from '../../../support/files';
import { chair, press, roll } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../../fixtures';
import { goWithin } from '../../frame';
import { button, question, textbox } from '../../screen';

const CASES = '/api/fad/diagnose';
const ERASED = '已删除身份信息';
const SEALED = { code: '0', indicated: true, sealed: true };

// An erasure cannot be undone, so these tests have a demo of their own.
let site, admin, doctorId;

test.beforeAll(async () => {
  site = await startDemo();
  admin = await site.api(PHONES.hospitalAdmin);
  doctorId = (await (await site.api(PHONES.doctor)).get('/user')).id;
});

test.afterAll(() => site.stop());

const at = (page, path) => new URL(path, page.url()).href;

async function newCase(year, values, match) {
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const [startDate, endDate] =
    year === schoolYearOf(today()) ? [today(), today()] : [`${year}-10-01`, `${year}-10-09`];
  const dates = { year, startDate, endDate };
  const round = { modelTypeId: 1, schoolId: school.id, doctorIds: [doctorId], ...dates };
  const model = await admin.post('/api/fad/model', round);
  const consent = { consent: 'given', consentDate: model.startDate };
  return match
    ? admin.post(`/api/fad/model/${model.id}/enrol`, { ...values, match })
    : admin.post(CASES, { modelId: model.id, ...consent, ...values });
}

test('an admin sees what will go, and erases a child from the case’s page', async ({
  page,
  context,
  signIn,
}) => {
  const child = childNumbered(1, { name: '欧阳澹澐' });
  const row = await newCase(2020, {
    ...child,
    examinerId: doctorId,
    operatorId: doctorId,
    examDate: '2020-10-02',
    treatmentDate: '2020-10-02',
    teeth: { 16: SEALED, 26: SEALED, 36: SEALED, 46: SEALED },
    photos: [await upload(admin, png())],
  });
  await newCase(2021, { ...child, grade: 3 });
  const double = await newCase(
    2019,
    { ...child, idCard: null, birthDate: '2012-02-01', grade: 1 },
    'new',
  );
  await signIn(PHONES.hospitalAdmin, { on: site, path: `/diagnose/detail/${double.id}` });
  await expect(page.getByRole('tab', { name: child.name })).toBeVisible();
  const other = await context.newPage();
  await other.goto(at(page, `/diagnose/detail/${row.id}`));
  await expect(other.getByRole('heading', { name: child.name })).toBeVisible();
  await page.goto(at(page, '/diagnose'));
  await page.getByLabel('关键字').fill(child.name);
  await expect(page.getByText('共 3 条')).toBeVisible();
  await button(page.getByRole('row', { name: '已生成' }), '详情').click();
  await expect(page.getByRole('tab', { name: child.name })).toHaveCount(2);
  await button(page, '删除身份信息').click();

  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('2 条个案的身份信息、1 张照片');
  await dialog.getByRole('checkbox', { name: /2019–2020/ }).check();
  await expect(dialog).toContainText('3 条个案的身份信息');
  await expect(button(dialog, '永久删除')).toBeDisabled();
  await dialog.getByRole('checkbox', { name: /不能恢复/ }).check();
  await button(dialog, '永久删除').click();
  await expect(dialog).toContainText('不能为空');
  await textbox(dialog, '删除申请编号').fill(`${child.name}家长来函`);
  await button(dialog, '永久删除').click();
  await expect(dialog).toContainText('不能含有儿童的姓名');
  await expectAccessibleAtRest(page);
  await textbox(dialog, '删除申请编号').fill('函2026-3');
  await button(dialog, '永久删除').click();
  await expect(dialog).toContainText('已删除 3 条个案的身份信息');
  await expect(dialog).toContainText('您权限之外的记录');
  await button(dialog, '完成').click();

  await expect(page.getByRole('heading', { name: ERASED })).toBeVisible();
  await expect(page.getByText('申请编号：函2026-3')).toBeVisible();
  await expect(button(page, '编辑')).toBeHidden();
  await expect(page.locator('body')).not.toContainText(child.name);
  await expect(other.locator('body')).not.toContainText(child.name);
  expect(await page.content()).not.toContain(child.name);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(child.name);
});

test('a child is erased from a booking’s row, from their page, or by a search if nothing is left', async ({
  page,
  signIn,
}) => {
  const [booked, listed, deleted] = [3, 4, 5].map((serial) => childNumbered(serial));
  const [campus] = await admin.rows('/api/sys/hospital/campus');
  const { name, guardianPhone } = booked;
  const slot = { campusId: campus.id, date: addDays(today(), 3), halfDay: 2 };
  await admin.post('/api/biz/appoint', { name, guardianPhone, ...slot });
  const { childId } = await newCase(2020, listed);
  await admin.delete(`${CASES}/${(await newCase(2020, deleted)).id}`);
  const dialog = page.getByRole('dialog');
  async function carryOut(child) {
    await expect(dialog).toContainText(child.name);
    await textbox(dialog, '删除申请编号').fill('函-4');
    await dialog.getByRole('checkbox', { name: /不能恢复/ }).check();
    await button(dialog, '永久删除').click();
    await button(dialog, '完成').click();
    await expect(dialog).toBeHidden();
    await expect(page.locator('body')).not.toContainText(child.name);
  }

  await signIn(PHONES.hospitalAdmin, { on: site, path: '/org/appoint' });
  await page.getByLabel('关键字').fill(name);
  await expect(page.getByText('共 1 条')).toBeVisible();
  await button(page.getByRole('row', { name }), '更多').click();
  await page.getByRole('menuitem', { name: '删除身份信息' }).click();
  await carryOut(booked);
  await expect(page.getByLabel('关键字')).toHaveValue('');

  await page.goto(at(page, `/diagnose/child/detail/${childId}`));
  await button(page, '删除身份信息').click();
  await carryOut(listed);

  await page.goto(at(page, '/diagnose/child'));
  await button(page, '查找要删除的儿童').click();
  await textbox(dialog, '姓名').fill(deleted.name);
  await textbox(dialog, '家长电话').fill(deleted.guardianPhone);
  await button(dialog, '查找').click();
  await expect(dialog).toContainText('1 条已删除或已修改的记录');
  await expectAccessibleAtRest(page);
  await button(dialog, '删除身份信息').click();
  await carryOut(deleted);
});

test('an exam queued offline before an erasure is refused, and can be discarded', async ({
  page,
  context,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
  const row = await newCase(schoolYearOf(today()), childNumbered(2));
  await signIn(PHONES.doctor, { on: site, path: `/diagnose/model/add/${row.modelId}` });
  await expect(chair(page)).toContainText(row.name);
  await context.setOffline(true);
  await press(page, ['KeyS', 'KeyS', 'KeyS', 'KeyS', 'Enter']);
  await expect(roll(page)).toContainText('待上传');
  await admin.post(`${CASES}/${row.id}/erasure`, { caseIds: [row.id], request: '1' });
  await context.setOffline(false);

  await expect(page.getByText(`“${ERASED}”不能编辑`)).toBeVisible();
  await expect(page.locator('body')).not.toContainText(row.name);
  await button(page, '放弃我的修改').click();
  await button(question(page), '放弃我的修改').click();
  await expect(roll(page)).toContainText(`${ERASED}未分班未检查`);
  expect(await admin.get(`${CASES}/${row.id}`)).toMatchObject({ name: ERASED, teeth: {} });
});

test('a draft that was set aside before an erasure does not bring the child back', async ({
  page,
  signIn,
}) => {
  const child = await newCase(schoolYearOf(today()), childNumbered(320_001));
  const path = `/diagnose/model/add/${child.modelId}`;
  const session = await signIn(PHONES.doctor, { on: site, path });
  await textbox(page, '备注').fill(`${child.name}怕疼`);
  await session.post('/api/logout');
  await goWithin(page, '/org/school').catch(() => undefined);
  await expect(button(page, '登录')).toBeVisible();
  await erase(admin, child);
  await signIn(PHONES.doctor, { on: site, path });
  await expect(page.getByText('已恢复上次未保存的内容')).toBeVisible();
  await expect(page.getByText(ERASED).first()).toBeVisible();
  const left = await page.evaluate(() =>
    JSON.stringify([document.body.innerHTML, localStorage, sessionStorage]),
  );
  expect(left).not.toMatch(new RegExp(`${child.name}|aside:`));
});
