import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import {
  chair,
  childInChair,
  expectAllSent,
  press,
  recordConsent,
  roll,
  TYPICAL,
  waiting,
} from '../../examSheet';
import { expect, expectAccessible, PHONES, test } from '../../fixtures';
import { button, textbox } from '../../screen';

const CASES = '/api/fad/diagnose';
const NAMES = ['张小满', '李一诺', '王安安'];
const SOUND = { code: '0' };
let serial = 100_000;

/** A sealant model of the doctor's, with three children. */
async function newClass(api, doctor, consent = {}) {
  const model = await api.post('/api/fad/model', {
    modelTypeId: 1,
    year: Number(today().slice(0, 4)),
    appointment: true,
    hospitalId: doctor.hospitalId,
    doctorIds: [doctor.id],
    startDate: addDays(today(), -5),
    endDate: addDays(today(), 5),
  });
  for (const name of NAMES) {
    await api.post(CASES, { modelId: model.id, ...childNumbered(++serial, { name }), ...consent });
  }
  return {
    path: `/diagnose/model/add/${model.id}`,
    cases: () => api.rows(CASES, { modelId: model.id, order: '+id' }),
  };
}

const CONSENTED = { consent: 'given', consentDate: addDays(today(), -20) };

async function ownClass(server, consent) {
  const [admin, doctor] = [await server.api(PHONES.hospitalAdmin), await server.api(PHONES.doctor)];
  return { admin, ...(await newClass(admin, await doctor.get('/user'), consent)) };
}

test('the sheet keeps its class through a reload, and its marks through a refresh', async ({
  page,
  server,
  signIn,
}) => {
  const { admin, path, cases } = await ownClass(server, CONSENTED);
  const [, second, third] = await cases();
  await admin.change(CASES, third.id, { className: '9班' });
  await signIn(PHONES.doctor, { path });
  await expect(childInChair(page)).toHaveText(NAMES[0]);
  await page.getByRole('combobox', { name: '班级' }).selectOption({ index: 2 });
  await expect(childInChair(page)).toHaveText(NAMES[2]);
  await page.reload();
  await expect(childInChair(page)).toHaveText(NAMES[2]);

  await press(page, ['Digit1']);
  await page.getByRole('tab', { name: '首页' }).click();
  await admin.change(CASES, second.id, { className: '9班' });
  await page.getByRole('tab').last().click();
  await expect(roll(page)).toContainText([NAMES[1], '未保存']);
});

test('the sheet records only what the doctor says, and can take it back', async ({
  page,
  server,
  signIn,
}) => {
  const { path, cases } = await ownClass(server);
  await signIn(PHONES.doctor, { path });
  await expect(childInChair(page)).toHaveText(NAMES[0]);
  await recordConsent(page, [NAMES[2]]);
  await expectAccessible(page);

  await test.step('an unfinished chart is not saved; the rest are marked sound by one key', async () => {
    await press(page, ['Digit1', 'Enter']);
    await expect(chair(page)).toContainText('还有牙位未记录');
    await press(page, ['KeyD', 'Space', 'Enter']);
    await expect(childInChair(page)).toHaveText(NAMES[1]);
    await expectAllSent(page);
    const [first, second, third] = await cases();
    expect(first.status).toBe(2);
    expect(
      Object.values(first.teeth)
        .map(({ code, sealed }) => `${code} ${!!sealed}`)
        .toSorted(),
    ).toEqual(['0 false', '0 false', '0 false', '1 false']);
    expect([second.teeth, third.consent]).toEqual([{}, 'refused']);
  });

  await test.step('a save is undone', async () => {
    await press(page, TYPICAL.sealant);
    await expect.poll(async () => (await cases())[1].sealedTeeth).toBe(4);
    await press(page, ['KeyZ']);
    await expect(childInChair(page)).toHaveText(NAMES[1]);
    await expect.poll(async () => (await cases())[1]).toMatchObject({ status: 1, teeth: {} });
    await press(page, ['Enter']);
  });

  await test.step('without consent nothing is sealed', async () => {
    await expect(childInChair(page)).toHaveText(NAMES[2]);
    await press(page, TYPICAL.sealant);
    await expect(chair(page)).toContainText('家长同意后才能记录');
    await press(page, ['KeyZ', 'KeyZ', 'KeyZ', 'KeyZ']);
  });

  await test.step('a half-typed date is refused, and not replaced by the team’s', async () => {
    await press(page, ['PageUp']);
    const day = chair(page).getByLabel('检查日期');
    const whole = await day.inputValue();
    await day.press('Backspace');
    await press(page, ['Escape', 'Enter']);
    await expect(chair(page)).toContainText('检查日期：请输入正确的日期');
    await day.fill(whole);
    await press(page, ['Escape', 'PageDown']);
  });

  await test.step('search by pinyin, the filter of those to treat, and a walk-in', async () => {
    await press(page, ['Slash']);
    await page.keyboard.type('lyn');
    await expect(roll(page)).toHaveText([new RegExp(NAMES[1])]);
    await press(page, ['Enter', 'KeyW']);
    await expect(roll(page)).toHaveText([new RegExp(NAMES[0])]);
    await press(page, ['KeyW']);
    const { idCard, birthDate } = childNumbered(++serial);
    await button(page, '现场添加').click();
    await textbox(page, '姓名').fill('赵晚到');
    await textbox(page, '身份证号').fill(idCard);
    await button(page, '添加').click();
    await expect(childInChair(page)).toHaveText('赵晚到');
    await expectAllSent(page);
    expect(await cases()).toMatchObject([{}, { sealedTeeth: 4 }, { status: 1 }, { birthDate }]);
  });
});

test('waiting saves outlive the session, go out once as their own user, and lose nothing in a conflict', async ({
  page,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED|status of 403/);
  const { admin, path, cases } = await ownClass(server, CONSENTED);
  const saves = /\/api\/fad\/diagnose\/saves$/;
  const doctor = await signIn(PHONES.doctor, { path });
  await expect(childInChair(page)).toHaveText(NAMES[0]);

  // The first save reaches the server and its answer is lost. Then a school's filter takes over.
  await page.route(saves, (route) => route.fulfill({ status: 403, body: 'Blocked' }));
  await page.route(saves, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await Promise.all([
    page.waitForEvent('requestfailed', (request) => saves.test(request.url())),
    press(page, TYPICAL.sealant),
  ]);
  await press(page, [...TYPICAL.sealant, ...TYPICAL.sealant]);
  await roll(page).first().click();
  await textbox(chair(page), '备注').fill('第二次修改');
  await button(page, '保存并下一位').click();
  await expect(waiting(page)).toHaveText('4 条待上传');

  const [, merged, contested] = await cases();
  await admin.change(CASES, merged.id, { note: '管理员的备注' });
  const teeth = { 16: { code: '8' }, 26: { code: '1' }, 36: SOUND, 46: SOUND, 55: { code: 'B' } };
  await admin.change(CASES, contested.id, {
    teeth,
    examDate: today(),
    examinerId: (await doctor.get('/user')).id,
  });

  await test.step('the session ends, and a colleague signs in', async () => {
    await doctor.post('/api/logout');
    await page.reload();
    await expect(button(page, '登录')).toBeVisible();
    await page.unrouteAll();
    await signIn(PHONES.hospitalAdmin, { path });
    await expect(roll(page)).toContainText(['已完成', '未检查', '已完成']);
    await expect(waiting(page)).toBeHidden();
  });

  await signIn(PHONES.doctor);
  await page.getByRole('link', { name: '1 条需处理' }).click();
  await page.getByRole('link', { name: '打开并改正' }).click();
  await expect(childInChair(page)).toHaveText(NAMES[2]);
  await expect(chair(page).getByRole('table')).toContainText(/已封闭.*未萌出/);
  await expect
    .poll(cases)
    .toMatchObject([
      { version: 3, sealedTeeth: 4, note: '第二次修改' },
      { sealedTeeth: 4, note: '管理员的备注' },
      { sealedTeeth: 0 },
    ]);
  const choices = chair(page).getByRole('table').getByRole('button');
  await expect(choices).toHaveText([/^16 无龋，已封闭/, '16 未萌出', /^26 无龋，已封闭/, '26 龋']);
  await choices.first().click();
  await expect(button(page, '按所选保存')).toBeDisabled();
  await choices.last().click();
  await button(page, '按所选保存').click();
  await expectAllSent(page);
  expect((await cases())[2]).toMatchObject({
    sealedTeeth: 3,
    teeth: { 16: { sealed: true }, 26: { code: '1' }, 36: { sealed: true }, 55: { code: 'B' } },
  });
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });

  test('a buccal deployment records surfaces by touch, and the case can be corrected', async ({
    page,
    server,
    signIn,
  }) => {
    const host = 'sx.localhost';
    const api = await server.api(PHONES.superAdmin, { host });
    const [doctor] = await api.rows('/api/sys/doctor');
    const { path, cases } = await newClass(api, doctor, CONSENTED);
    await signIn(doctor.phone, { host, path });
    await chair(page).getByRole('button', { name: /^36/ }).tap();
    for (const name of ['咬合面和颊腭沟', '其余无龋']) {
      await button(chair(page), name).tap();
    }
    await button(chair(page).getByRole('group', { name: '每天刷牙几次？' }), '一次').tap();
    await button(chair(page), '菌斑较多').tap();
    await chair(page).locator('input[type=file]').setInputFiles('docs/images/exam-sheet.png');
    await expect(chair(page).locator('img[src^="blob:"]')).toBeVisible();
    await button(page, '保存并下一位').tap();
    await expect(roll(page).first()).toContainText('已完成');
    const [saved] = await cases();
    expect(saved).toMatchObject({
      sealedTeeth: 1,
      teeth: { 36: { surfaces: { occlusal: { sealed: true }, buccal: { sealed: true } } } },
      answers: { 1: '一次' },
      photos: [{ name: 'exam-sheet.png', mime: 'image/png' }],
      names: { pathogenIds: ['菌斑较多'] },
    });

    await page.goto(`${server.origin(host)}/diagnose/edit/${saved.modelId}/${saved.id}`);
    await textbox(chair(page), '姓名').fill('张晓满');
    await button(page, '保存').tap();
    await expect
      .poll(async () => (await cases())[0])
      .toMatchObject({ name: '张晓满', teeth: saved.teeth });
  });
});
