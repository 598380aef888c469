import { addDays, schoolYearOf, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { chair, childInChair, roll } from '../../examSheet';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { expectPhonePage, parentsPhone, sheetsPrinted } from '../../reports';
import { button, choose, question, row, select, textbox, watch } from '../../screen';

const CASES = '/api/fad/diagnose';
const NAMES = ['班小安', '班小北', '班小晨', '班小冬', '班小恩'];

/** A fluoride visit that is under way, with four children in one class and one in another. */
async function newVisit(admin) {
  const [school] = await admin.rows('/api/sys/school', { type: 1 });
  const model = await admin.post('/api/fad/model', {
    modelTypeId: 2,
    schoolId: school.id,
    name: '班级回执测试',
    year: schoolYearOf(today()),
    startDate: today(),
    endDate: addDays(today(), 3),
  });
  const cases = [];
  for (const [at, name] of NAMES.entries()) {
    const child = childNumbered(280_000 + at, { name, className: at < 4 ? '1' : '2' });
    cases.push({ ...(await admin.post(CASES, { modelId: model.id, ...child })), ...child });
  }
  return { model, cases };
}

test("a class's responses reach its teacher, the staff, the exam sheet and paper", async ({
  page,
  server,
  signIn,
}) => {
  const admin = await server.api(PHONES.hospitalAdmin);
  const { model, cases } = await newVisit(admin);
  const [an, bei, chen, dong] = cases;
  const dialog = page.getByRole('dialog');
  const firstClass = row(page, '小班1班');
  const linkOf = async (reader) => {
    await button(firstClass, reader).click();
    return new URL(await dialog.locator('code').innerText()).pathname;
  };
  await signIn(PHONES.hospitalAdmin, { path: `/diagnose/report?name=${model.name}` });
  await button(row(page, model.name), '更多').click();
  await page.getByRole('menuitem', { name: '班级与二维码' }).click();
  const guardian = `/api/parent/class/${(await linkOf('家长')).split('/').at(-1)}`;
  await expectAccessibleAtRest(page);
  await button(dialog, '关闭').click();
  const teacherPath = await linkOf('班主任');
  await button(dialog, '关闭').click();
  const { letter } = await admin.get(guardian);
  const respond = ({ name, guardianPhone }, values) =>
    admin.post(guardian, {
      name,
      phoneDigits: guardianPhone.slice(-4),
      guardianName: '班妈妈',
      relation: 'mother',
      letterVersion: letter.version,
      treatment: 'given',
      keepData: 'given',
      contraindications: [],
      signature: [[40, 60, 200, 240, 380, 50, 560, 220]],
      ...values,
    });
  const phone = await parentsPhone(page);
  const pupil = ({ name }) => phone.getByRole('listitem').filter({ hasText: name });
  const tally = phone.getByRole('status');

  await test.step('the teacher ticks slips, and undoes one', async () => {
    await respond(bei);
    await respond(bei, { guardianName: '班爸爸', relation: 'father', treatment: 'refused' });
    await respond({ ...chen, name: '班小辰' });
    await phone.clock.install();
    await phone.goto(teacherPath);
    await expect(tally).toHaveText('已回复 1 / 4');
    await button(pupil(an), '同意').click();
    await expect(tally).toHaveText('已回复 2 / 4');
    await button(pupil(dong), '其他').click();
    await pupil(dong).getByRole('radio', { name: '不同意' }).first().check();
    await expectPhonePage(phone);
    await button(pupil(dong), '登记').click();
    await expect(tally).toHaveText('已回复 3 / 4');
    await button(pupil(an), '撤销').click();
    await expect(phone.getByRole('region', { name: '未回复' })).toHaveText(
      '未回复（2 人）班小安、班小晨',
    );
    expect((await admin.get(`${CASES}/${dong.id}`)).consent).toBe('refused');
  });

  await test.step('an answer reaches the sheet, and what is being typed stays', async () => {
    const notes = chair(page).getByRole('group', { name: '家长回执' });
    await page.goto(`/diagnose/model/add/${model.id}?case=${an.id}`);
    await expect(notes).toContainText('本班已回复 2/4 1 份回执待关联');
    const sheets = watch(page, `/api/fad/model/${model.id}/sheet`);
    await textbox(chair(page), '备注').fill('写到一半');
    await respond(an, { contraindications: ['asthma'] });
    await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
    await expect(notes).toContainText('来源：家长手机；禁忌证：哮喘');
    await expect(textbox(chair(page), '备注')).toBeFocused();
    await page.keyboard.type('，写完');
    await chair(page).getByRole('button', { name: /^保存/ }).click();
    await expect(childInChair(page)).toHaveText(bei.name);
    await expect(notes).toContainText('家长意见不一致');
    await expect
      .poll(() => admin.get(`${CASES}/${an.id}`))
      .toMatchObject({ note: '写到一半，写完', consent: 'given', contraindications: ['asthma'] });
    await expect(roll(page)).toContainText(['禁忌', '已撤回', '未收回', '不同意']);
    expect(sheets).toEqual([]);
    await phone.clock.runFor(15_000);
    await expect(tally).toHaveText('已回复 3 / 4');
  });

  await test.step('staff settle and link, starting from Home', async () => {
    await page.goto('/home/index');
    const line = page
      .getByRole('region', { name: '待处理回执' })
      .getByRole('listitem')
      .filter({ hasText: model.name });
    await expect(line).toContainText(/意见不一致 1.*待关联 1/);
    await line.getByRole('link', { name: '意见不一致 1' }).click();
    await button(row(page, '班爸爸'), '核实并确定').click();
    await expect(dialog).toContainText(/班爸爸.*操作：不同意.*班妈妈.*操作：同意/);
    await choose(select(dialog, '结论'), '同意');
    await textbox(dialog, '核实情况').fill('已电话核实');
    await button(dialog, '确定').click();
    await expect(dialog).toBeHidden();
    await page.goto(`/diagnose/report/classes/${model.id}`);
    await firstClass.getByRole('link', { name: '1', exact: true }).click();
    await button(row(page, '班小辰'), '关联儿童').click();
    const likeliest = dialog.getByRole('button', { name: /姓名相近/ }).first();
    await expect(likeliest).toContainText(chen.name);
    await likeliest.click();
    await expectAccessibleAtRest(page);
    await button(dialog, '确定').click();
    await expect(dialog).toBeHidden();
    await phone.clock.runFor(15_000);
    await expect(tally).toHaveText('已回复 4 / 4');
  });

  await test.step("signed slips print, and no parents' paper has the teacher's code", async () => {
    await page.goto(`/diagnose/detail/${bei.id}`);
    const responses = page.getByRole('region', { name: '家长回执' });
    await expect(responses).toContainText('未采纳');
    await button(responses, '打印回执').click();
    await expect(page.getByRole('article')).toContainText(
      new RegExp(`免费.*☑ 同意.*班妈妈.*签名时间.*${letter.version}`),
    );
    await expect(page.getByRole('img', { name: '家长签名' })).toBeVisible();
    await select(page, '班级').selectOption('小班1班');
    await expect(page.getByRole('article')).toHaveCount(3);
    expect(await sheetsPrinted(page)).toBe(3);
    const codesOn = async (paper) => {
      await select(page, '单据').selectOption(paper);
      await expect(
        page.getByRole('article').getByRole('heading', { name: paper }).first(),
      ).toBeVisible();
      const drawn = page.getByRole('article').locator('svg path:last-child');
      return drawn.evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
    };
    const [parents] = await codesOn('家长二维码');
    expect(await codesOn('班主任二维码')).toEqual([expect.not.stringContaining(parents)]);
    expect(await codesOn('告家长书')).toEqual([parents, parents, parents, parents]);
    expect(await sheetsPrinted(page)).toBe(4);
  });

  await test.step("revoking the teacher's code closes an open page, and leaves the parents'", async () => {
    await page.goto(`/diagnose/report/classes/${model.id}`);
    await linkOf('班主任');
    await button(dialog, '作废二维码').click();
    await button(question(page), '作废').click();
    await expect(dialog).toBeHidden();
    await phone.clock.runFor(15_000);
    await expect(phone.getByRole('alert')).toContainText('链接无效或已失效');
    await expect(phone.getByRole('main')).not.toContainText(an.name);
    expect((await admin.get(guardian)).letter).toEqual(letter);
  });
  await phone.context().close();
});
