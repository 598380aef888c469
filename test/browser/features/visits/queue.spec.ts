import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import {
  addWalkIn,
  chair,
  childInChair,
  expectAllSent,
  press,
  roll,
  TYPICAL,
  waiting,
} from '../../examSheet';
import { expect, expectAccessible, PHONES, test } from '../../fixtures';
import { button, loseAnswer, textbox } from '../../screen';

const [CASES, MODELS] = ['/api/fad/diagnose', '/api/fad/model'];
const SAVES = /\/diagnose\/saves$/;
const CONSENTED = { consent: 'given', consentDate: addDays(today(), -20) };
const PHOTO = 'docs/images/exam-sheet.png';
let serial = 123_000;

async function newClass(server, count, modelTypeId = 1) {
  const admin = await server.api(PHONES.hospitalAdmin);
  const doctor = await (await server.api(PHONES.doctor)).get('/user');
  const model = await admin.post(MODELS, {
    modelTypeId,
    year: Number(today().slice(0, 4)),
    appointment: true,
    hospitalId: doctor.hospitalId,
    doctorIds: [doctor.id],
    startDate: addDays(today(), -5),
    endDate: addDays(today(), 5),
  });
  const rows = [];
  while (rows.length < count) {
    rows.push(
      await admin.post(CASES, { ...childNumbered(++serial, CONSENTED), modelId: model.id }),
    );
  }
  const cases = () => admin.rows(CASES, { modelId: model.id, order: '+id' });
  return { admin, doctor, model, rows, cases, path: `/diagnose/model/add/${model.id}` };
}

const pick = (page, name) => roll(page).filter({ hasText: name }).last().click();

test('walk-ins and photos wait through a reload, meet the matcher, and arrive once', async ({
  page,
  context,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  const { admin, doctor, rows, cases, path } = await newClass(server, 1);
  const newcomer = childNumbered(++serial, { name: '孙新来' });
  await signIn(PHONES.doctor, { path });
  await expect(childInChair(page)).toHaveText(rows[0].name);
  await context.route(/\/api\/.*(saves|upload|token)/i, (route) => route.abort());

  await addWalkIn(page, newcomer);
  await press(page, ['KeyY', 'KeyS', 'KeyS', 'KeyS', 'KeyS']);
  await chair(page).locator('input[type=file]').setInputFiles(PHOTO);
  await expect(button(chair(page), '删除 exam-sheet.png')).toBeVisible();
  await press(page, ['Enter', 'KeyZ', 'Enter']);
  await addWalkIn(page, rows[0], '9');
  await press(page, ['KeyY', 'KeyS', 'KeyS', 'KeyD', 'KeyD', 'Enter']);
  await expect(waiting(page)).toHaveText('6 条待上传');

  await page.reload();
  await page.getByRole('combobox', { name: '班级' }).selectOption('');
  await pick(page, newcomer.name);
  const photo = chair(page).locator('img[src^="blob:"]');
  await expect.poll(() => photo.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);

  // A colleague has examined the child whom the second walk-in turns out to be.
  const due = { code: '0', indicated: true };
  const teeth = { 16: due, 26: due, 36: due, 46: due, 17: { code: '1' } };
  await admin.change(CASES, rows[0].id, { teeth, examDate: today(), examinerId: doctor.id });
  const second = await context.newPage();
  await second.goto(page.url());
  await expect(waiting(second)).toHaveText('6 条待上传');
  await loseAnswer(page, 'POST', SAVES);
  await context.unrouteAll();
  await button(page, '去处理').click();
  await expect(chair(page)).toContainText('这是已登记过的儿童吗');
  await expectAccessible(page);
  await button(chair(page), '同一人').click();
  await expectAllSent(page);
  await expect(childInChair(page)).toHaveText(rows[0].name);
  await expect(waiting(second)).toBeHidden();
  expect(await cases()).toMatchObject([
    { id: rows[0].id, sealedTeeth: 2, teeth: { 17: { code: '1' } } },
    { name: newcomer.name, sealedTeeth: 4, photos: [{ name: 'exam-sheet.png' }] },
  ]);
});

test('an exam outlives its case and its form, and a refusal appears in the editor', async ({
  page,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  const root = await server.api(PHONES.superAdmin);
  const [asked] = await root.rows('/api/fad/template', { order: '+id' });
  const type = await root.post('/api/fad/model/type', {
    name: `删题${serial}-${Date.now() % 1e6}`,
    type: 1,
    questionIds: [asked.id],
  });
  const { admin, model, rows, cases, path } = await newClass(server, 4, type.id);
  await signIn(PHONES.doctor, { path });
  await expect(childInChair(page)).toHaveText(rows[0].name);
  await page.route(SAVES, (route) => route.abort());
  await press(page, [...TYPICAL.sealant, 'KeyS', 'KeyS', 'KeyD', 'KeyD', 'Enter']);
  await button(chair(page), '一次').click();
  await press(page, ['Escape', ...TYPICAL.sealant]);
  await expect(waiting(page)).toHaveText('3 条待上传');
  await admin.delete(`${CASES}/${rows[0].id}`);
  await admin.delete(`${CASES}/${rows[1].id}`);
  await root.change('/api/fad/model/type', type.id, { questionIds: [] });
  await page.unrouteAll();
  await page.reload();

  const held = (row) => page.getByRole('alert').filter({ hasText: row.name });
  await expect(held(rows[1])).toContainText('已封闭');
  await button(held(rows[0]), '重新登记').click();
  await button(page.getByRole('dialog'), '登记').click();
  await expect(held(rows[0])).toBeHidden();
  await button(held(rows[1]), '转给其他儿童').click();
  await page.getByRole('dialog').getByRole('combobox').click();
  await page.getByRole('option', { name: rows[3].name }).click();
  await button(page.getByRole('dialog'), '转移').click();
  // While a dialog is open, no role behind it is found.
  await expect(page.getByRole('dialog', { includeHidden: true })).toHaveCount(0);
  await expect(held(rows[1])).toBeHidden();
  await expectAllSent(page);
  await expect.poll(cases).toMatchObject([
    { sealedTeeth: 4, answers: { [asked.id]: '一次' } },
    { id: rows[3].id, sealedTeeth: 2 },
    { name: rows[0].name, sealedTeeth: 4, ...CONSENTED },
  ]);

  await test.step("another child's ID number is refused, and the editor stays", async () => {
    const [taken, edited] = await admin.rows(CASES, {
      modelId: model.id,
      order: '+id',
      reveal: true,
    });
    await page.goto(`${server.origin()}/diagnose/edit/${model.id}/${edited.id}`);
    await textbox(chair(page), '身份证号').fill(taken.idCard);
    await button(page, '保存').click();
    await expect(chair(page).getByRole('alert')).toContainText('身份证号');
    await expect(button(page, '保存')).toBeVisible();
    await expect(page.getByText('已保存', { exact: true })).toBeHidden();
    await textbox(chair(page), '身份证号').fill(edited.idCard);
    await textbox(chair(page), '备注').fill('已核对');
    await button(page, '保存').click();
    await expect(page).toHaveURL(/\/diagnose$/);
    expect((await cases())[1].note).toBe('已核对');
  });

  await test.step("a restore has given a waiting exam's id to another child", async () => {
    const restored = await newClass(server, 1);
    const lost = { name: '钱已失', birthDate: addDays(restored.rows[0].birthDate, -40) };
    await page.goto(server.origin() + restored.path);
    await expect(childInChair(page)).toHaveText(restored.rows[0].name);
    await page.route(SAVES, (route) => route.abort());
    await press(page, TYPICAL.sealant);
    await expect(page.getByText('1 条记录已存在本机')).toBeVisible();
    await page.evaluate(async (child) => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener('success', () => resolve(request.result)),
        );
      const database = await done(indexedDB.open('waiting-saves'));
      const transaction = database.transaction('saves', 'readwrite');
      const cursor = await done(transaction.objectStore('saves').openCursor());
      const save = cursor.value;
      Object.assign(save.about.child, child);
      save.about.createdAt = '2020-01-01T00:00:00.000Z';
      cursor.update(save);
      await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    }, lost);
    await page.unrouteAll();
    await page.reload();
    await expect(held(lost)).toContainText('重新登记');
    await press(page, ['KeyS', 'KeyS', 'KeyD', 'KeyD', 'Enter']);
    await expect.poll(restored.cases).toMatchObject([{ sealedTeeth: 2 }]);
    await button(held(lost), '重新登记').click();
    await button(page.getByRole('dialog'), '登记').click();
    await expect
      .poll(restored.cases)
      .toMatchObject([{ sealedTeeth: 2 }, { ...lost, sealedTeeth: 4 }]);
  });
});
