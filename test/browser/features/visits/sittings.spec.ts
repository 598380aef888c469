import { addDays, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { chair, childInChair, expectAllSent, press, roll, waiting } from '../../examSheet';
import { expect, expectAccessible, PHONES, test } from '../../fixtures';
import { button, question, textbox } from '../../screen';

const CASES = '/api/fad/diagnose';
const DUE = { code: '0', indicated: true };
const SEALED = { ...DUE, sealed: true };
const SOUND = { code: '0' };
const molars = (tooth, others) => ({ 16: tooth, 26: tooth, 36: tooth, 46: tooth, ...others });
const ago = (days) => addDays(today(), -days);
let serial = 110_000;

/** Two children in a model of two doctors. `lastYear` is the chart that each had a year ago. */
async function newClass(server, { lastYear, consent = 'given' } = {}) {
  const admin = await server.api(PHONES.hospitalAdmin);
  const doctor = await (await server.api(PHONES.doctor)).get('/user');
  const colleague = (await admin.rows('/api/sys/doctor')).find(({ id }) => id !== doctor.id);
  const newModel = (years) =>
    admin.post('/api/fad/model', {
      modelTypeId: 1,
      year: Number(today().slice(0, 4)) - years,
      appointment: true,
      hospitalId: doctor.hospitalId,
      doctorIds: [doctor.id, colleague.id],
      startDate: ago(years * 365 + 5),
      endDate: ago(years * 365 - 5),
    });
  const [model, earlier] = [await newModel(0), lastYear && (await newModel(1))];
  for (const child of [childNumbered(++serial), childNumbered(++serial)]) {
    if (earlier) {
      const [day, by] = [ago(365), doctor.id];
      await admin.post(CASES, {
        ...child,
        modelId: earlier.id,
        consent: 'given',
        consentDate: day,
        teeth: lastYear,
        examDate: day,
        treatmentDate: day,
        examinerId: by,
        operatorId: by,
      });
    }
    await admin.post(CASES, { ...child, modelId: model.id, consent, consentDate: ago(20) });
  }
  const cases = () => admin.rows(CASES, { modelId: model.id, order: '+id' });
  return { admin, doctor, colleague, cases, path: `/diagnose/model/add/${model.id}` };
}

const header = (page, label) => page.locator('.exam-bar').getByLabel(label);

test('two sittings are saved, corrected and undone offline, and each tooth keeps its own', async ({
  page,
  context,
  server,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
  const { doctor, colleague, cases, path } = await newClass(server);
  await signIn(PHONES.doctor, { path });
  await expect(childInChair(page)).toBeVisible();
  await context.setOffline(true);
  await header(page, '检查日期').fill(ago(10));
  await header(page, '操作日期').fill(ago(10));
  await header(page, '材料').fill('树脂');
  await header(page, '批号').fill('A1');

  await test.step("a date outside the model's is asked about once", async () => {
    await press(page, ['Escape', 'KeyS', 'KeyS', 'KeyD', 'KeyD', 'Enter']);
    await expect(question(page)).toContainText(`${ago(10)} 不在本模型的日期`);
    await button(question(page), '确认无误，保存').click();
    await expect(waiting(page)).toHaveText('1 条待上传');
    await press(page, ['KeyA', 'Enter']);
    await expect(waiting(page)).toHaveText('2 条待上传');
  });

  await header(page, '操作医生').selectOption(String(colleague.id));
  await header(page, '操作日期').fill(today());
  await header(page, '批号').fill('B2');
  await textbox(chair(page), '备注').fill('只改备注');
  await press(page, ['Escape', 'Enter', 'PageUp', 'KeyA', 'Enter', 'KeyZ', 'Enter', 'PageUp']);
  const sittings = chair(page).getByRole('group', { name: '操作记录' }).getByRole('group');
  await expect(sittings).toContainText([
    `${ago(10)} · ${doctor.name} · 16、26 牙 · 树脂 · 批号 A1`,
    `${today()} · ${colleague.name} · 36、46 牙 · 树脂 · 批号 B2`,
  ]);
  await button(sittings.first(), '更正').click();
  await sittings.first().getByLabel('批号').fill('A9');
  await expectAccessible(page);
  await press(page, ['Escape', 'Enter']);
  await expect(waiting(page)).toHaveText('7 条待上传');

  await context.setOffline(false);
  await expectAllSent(page);
  const early = { operatorId: doctor.id, treatedOn: ago(10), material: '树脂', batch: 'A1' };
  const late = { operatorId: colleague.id, treatedOn: today(), batch: 'B2' };
  expect(await cases()).toMatchObject([
    { operatorId: colleague.id, teeth: molars({ ...early, batch: 'A9' }, { 36: late, 46: late }) },
    { operatorId: doctor.id, note: '只改备注', teeth: molars(early) },
  ]);
  await page.reload();
  await expect(header(page, '批号')).toHaveValue('B2');
});

test('earlier exams, consent and review are respected', async ({ page, server, signIn }) => {
  const lastYear = molars(SOUND, { 16: { code: '1' }, 26: SEALED });
  const { admin, cases, path } = await newClass(server, { lastYear, consent: 'unknown' });
  await signIn(PHONES.doctor, { path });
  await expect(chair(page).getByRole('note')).toContainText(
    `26 牙已于 ${ago(365)} 封闭过，再次封闭计为重新封闭`,
  );

  await test.step('the space bar keeps a decayed tooth, and calling it sound is queried', async () => {
    await press(page, ['Space', 'Enter', 'KeyD', 'Space', 'Enter']);
    await expect(question(page)).toContainText(`16 牙在 ${ago(365)} 检查时为“龋”，本次却是“无龋”`);
    await button(question(page), '返回修改').click();
    await expect(roll(page).last()).toContainText('未保存');
    await press(page, ['Enter']);
    await button(question(page), '确认无误，保存').click();
    await expectAllSent(page);
    expect((await cases()).map(({ teeth }) => teeth)).toEqual([
      molars(SOUND, { 16: { code: '1' } }),
      molars(SOUND, { 16: DUE }),
    ]);
  });

  await test.step('an overlooked slip stays unknown, and a child who refused awaits nothing', async () => {
    await expect(chair(page)).toContainText('待封闭');
    await button(page, '全班知情同意').click();
    const dialog = page.getByRole('dialog');
    await expect(button(dialog, '登记 0 人')).toBeDisabled();
    await button(dialog.getByRole('group').last(), '不同意').click();
    await button(dialog, '登记 1 人').click();
    await expect(roll(page)).toContainText(['已完成', '已完成']);
    await expect(chair(page)).not.toContainText(/待封闭|待执行/);
    expect((await cases()).map(({ consent }) => consent)).toEqual(['unknown', 'refused']);
  });

  await test.step('a late consent leaves a rejection as it is', async () => {
    const [{ id, version, teeth }] = await cases();
    await admin.post(`${CASES}/review`, { cases: [{ id, version }], verify: 2, reason: '有误' });
    await page.reload();
    await expect(chair(page)).toContainText('审核驳回：有误');
    await page.route(/\/diagnose\/saves$/, () => {});
    await press(page, ['KeyY', 'Enter', 'PageUp']);
    await expect(roll(page).first()).toContainText('待上传');
    await expect(chair(page)).toContainText('审核驳回：有误');
    await page.unrouteAll();
    await page.reload();
    await expect(roll(page).first()).toContainText('已驳回');
    expect((await cases())[0]).toMatchObject({ consent: 'given', verify: 2, teeth });
  });
});

test('saves that release 0.1.0 left waiting go out, or are held for confirming', async ({
  page,
  server,
  signIn,
}) => {
  const lastYear = molars(SOUND, { 16: { code: '1' } });
  const { admin, doctor, cases, path } = await newClass(server, { lastYear });
  const [one, other] = await cases();
  const examined = { examinerId: doctor.id, examDate: today() };
  const treated = { ...examined, operatorId: doctor.id, treatmentDate: today() };
  const nothing = { examinerId: null, examDate: null, operatorId: null, treatmentDate: null };
  const [some, more, all] = [{ 36: DUE, 46: DUE }, { 46: DUE }, {}].map((rest) =>
    molars(SEALED, { 16: { code: '1' }, ...rest }),
  );
  // The first child's first save got through, and its stamps are newer than the two behind it.
  await admin.change(CASES, one.id, { ...treated, teeth: some });
  const saves = [
    [one, { teeth: more }, { teeth: some }],
    [one, { teeth: all }, { teeth: more }],
    [other, { ...treated, teeth: molars(SEALED) }, { ...nothing, teeth: {} }],
  ].map(([{ id, modelId, version }, changes, before], index) => ({
    modelId,
    caseId: id,
    version,
    changes,
    before,
    requestId: `${serial}${index}`.padStart(32, '0'),
    owner: `national ${doctor.id}`,
  }));
  await page.goto('/logo.svg');
  await page.evaluate(async (records) => {
    const opening = indexedDB.open('waiting-saves', 1);
    opening.addEventListener('upgradeneeded', () => {
      const store = opening.result.createObjectStore('saves', { autoIncrement: true });
      store.createIndex('owner', 'owner');
      store.createIndex('requestId', 'requestId');
      records.forEach((record) => store.add(record));
    });
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
  }, saves);

  await signIn(PHONES.doctor, { path });
  await page.getByRole('link', { name: '1 条需处理' }).click();
  await page.getByRole('link', { name: '打开并改正' }).click();
  await expect(chair(page)).toContainText('检查时为“龋”，本次却是“无龋”');
  await button(chair(page), '确认无误，保存').click();
  await expectAllSent(page);
  const stamp = { operatorId: doctor.id, treatedOn: today() };
  expect(await cases()).toMatchObject([
    { ...treated, status: 3, sealedTeeth: 3, teeth: { 26: stamp, 36: stamp, 46: stamp } },
    { ...treated, status: 3, sealedTeeth: 4, teeth: molars(stamp) },
  ]);
});
