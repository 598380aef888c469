// A school visit from end to end, through the screens, for each programme.
import { addDays, today } from '../../src/config/calendar';
import { childNumbered, rosterCsv } from '../support/children';
import {
  childInChair,
  expectAllSent,
  press,
  recordConsent,
  roll,
  TYPICAL,
  waiting,
} from './examSheet';
import { expect, PHONES, test } from './fixtures';
import { createModels, findModel, importRoster, makeRevisit, openExamSheet } from './planning';
import { approveListedCases, openAsParent, sheetsPrinted } from './reports';
import { button } from './screen';

const SEALED = { code: '0', indicated: true, sealed: true };

for (const { type, school, age, grade, keys, again, treated, revisited, told } of [
  {
    type: '窝沟封闭',
    school: '西湖区星河实验学校',
    age: 7,
    grade: '二年级',
    keys: TYPICAL.sealant,
    again: TYPICAL.revisit,
    treated: { sealedTeeth: 4, teeth: { 16: SEALED, 26: SEALED, 36: SEALED, 46: SEALED } },
    revisited: {
      sealedTeeth: 0,
      teeth: { 16: { retention: 'intact' }, 46: { retention: 'intact' } },
    },
    told: /4\s*颗/,
  },
  {
    type: '局部涂氟',
    school: '上城区兰溪幼儿园',
    age: 4,
    grade: '中班',
    keys: TYPICAL.fluoride,
    again: TYPICAL.fluoride,
    treated: { fluorideApplied: true, teeth: { 51: { code: 'A' }, 85: { code: 'A' } } },
    revisited: { fluorideApplied: true },
    told: /涂氟|涂了氟/,
  },
]) {
  test(`the whole job: ${type}`, async ({ page, context, server, signIn, expectedMessages }) => {
    test.slow();
    expectedMessages.push(/ERR_INTERNET_DISCONNECTED/);
    expect(Math.max(keys.length, again.length)).toBeLessThanOrEqual(6);
    const doctor = await server.api(PHONES.doctor);
    const children = [1, 2, 3].map((serial) =>
      childNumbered(200_000 + serial, { grade }, Number(today().slice(0, 4)) - age),
    );
    const dates = { startDate: today(), endDate: addDays(today(), 5) };
    const casesOf = ({ id }) => doctor.rows('/api/fad/diagnose', { modelId: id, order: '+id' });

    await signIn(PHONES.hospitalAdmin);
    const [model] = await createModels(page, {
      type,
      schools: [school],
      doctors: [(await doctor.get('/user')).name],
      ...dates,
    });
    await importRoster(page, model.name, {
      name: '名单.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(rosterCsv(children)),
    });

    await test.step('the doctor examines by keyboard, and the network fails after the first child', async () => {
      await signIn(PHONES.doctor);
      await openExamSheet(page, model.name);
      await expect(childInChair(page)).toHaveText(children[0].name);
      await recordConsent(page);
      await press(page, keys);
      await expectAllSent(page);
      await context.setOffline(true);
      await press(page, [...keys, ...keys]);
      await expect(waiting(page)).toHaveText('2 条待上传');
      await expect(roll(page)).toContainText(['已完成', '待上传', '待上传']);
      expect((await casesOf(model)).map(({ status }) => status)).toEqual([3, 1, 1]);
      await context.setOffline(false);
      await expectAllSent(page);
      expect(await casesOf(model)).toMatchObject(
        children.map(() => ({ ...treated, status: 3, examDate: today() })),
      );
    });

    await test.step('the admin reviews and prints, and a parent reads the result', async () => {
      await signIn(PHONES.hospitalAdmin, { path: `/print/p3/${model.id}` });
      expect(await sheetsPrinted(page)).toBe(3);
      await page.goto('/diagnose/report');
      await button(await findModel(page, '执行', model.name), /^审核/).click();
      await approveListedCases(page);
      expect((await casesOf(model)).map(({ verify }) => verify)).toEqual([1, 1, 1]);
      const phone = await openAsParent(page, children[1]);
      await expect(phone.getByRole('main')).toContainText(told);
      await phone.context().close();
    });

    await test.step('the revisit', async () => {
      const revisit = await makeRevisit(page, model.name, dates);
      await signIn(PHONES.doctor, { path: `/diagnose/model/add/${revisit.id}` });
      await expect(childInChair(page)).toHaveText(children[0].name);
      await press(page, again);
      await expect(roll(page).first()).toContainText('已完成');
      expect(await casesOf(revisit)).toMatchObject([
        { ...revisited, status: 3 },
        { status: 1 },
        { status: 1 },
      ]);
      expect((await casesOf(model)).map(({ followUp }) => followUp)).toEqual([1, 1, 1]);
    });
  });
}
