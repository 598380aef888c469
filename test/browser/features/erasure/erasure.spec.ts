import { childNumbered } from '../../../support/children';
import { png, upload } from '../../../support/files';
import { chair, press, roll } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../../fixtures';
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

async function newCase(year, values) {
  const [school] = await admin.rows('/api/sys/school', { type: 2 });
  const dates = { year, startDate: `${year}-10-01`, endDate: `${year}-10-09` };
  const round = { modelTypeId: 1, schoolId: school.id, doctorIds: [doctorId], ...dates };
  const model = await admin.post('/api/fad/model', round);
  const consent = { consent: 'given', consentDate: model.startDate };
  return admin.post(CASES, { modelId: model.id, ...consent, ...values });
}

test('an admin sees what will go, and erases a child from the case’s page', async ({
  page,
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
  await newCase(2021, child);
  await newCase(2019, { ...child, idCard: null });
  await signIn(PHONES.hospitalAdmin, { on: site, path: `/diagnose/detail/${row.id}` });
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
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(child.name);
});

test('an exam queued offline before an erasure is refused, and can be discarded', async ({
  page,
  context,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
  const row = await newCase(2020, childNumbered(2));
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
