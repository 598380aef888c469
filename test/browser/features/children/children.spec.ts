import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { button, question, row } from '../../screen';

const CASES = '/api/fad/diagnose';

test("a doctor follows a child's teeth from a case back through the years", async ({
  page,
  signIn,
  server,
}) => {
  const [own] = await (await server.api(PHONES.doctor)).rows(CASES, { batch: 'DEMO-B02' });
  await signIn(PHONES.doctor, { path: `/diagnose/detail/${own.id}` });
  await button(page, '儿童档案').click();
  const exams = page.getByRole('list', { name: '历次检查' }).getByRole('listitem');
  await expect(exams).toHaveCount(5);
  await expect(exams.nth(1)).toContainText('仅显示检查结果');
  await expect(exams.nth(1)).toContainText('74 无龋 → 龋');
  await expect(exams.nth(1).getByRole('link')).toHaveCount(0);
  await expect(exams.nth(2).getByRole('img', { name: /有差异/ })).toHaveCount(2);
  await expect(exams.last()).toContainText(/DEMO-A17.*DEMO-B02/);
  await expect(exams.last()).toContainText(own.idCard);
  await expect(button(page, '与另一份档案合并')).toHaveCount(0);
  await expectAccessibleAtRest(page);
  await exams.last().getByRole('link', { name: '查看个案' }).click();
  await expect(page).toHaveURL(`/diagnose/detail/${own.id}`);
});

test('an admin tells a pair apart, merges another, and undoes both', async ({ page, signIn }) => {
  const api = await signIn(PHONES.areaAdmin, { path: '/diagnose/child' });
  await button(page, '疑似重复').click();
  const pairs = page.getByRole('list', { name: '疑似重复' }).getByRole('listitem');
  const pair = pairs.filter({ hasText: '许子萱' });
  await expect(pair.getByRole('row', { name: /姓名\s*不同/ })).toBeVisible();
  await expect(pairs.filter({ hasText: '江依晨' })).toHaveCount(0);
  await expectAccessibleAtRest(page);

  await button(pair, '不是同一人').click();
  await expect(pair).toHaveCount(0);
  await page.getByLabel('查看已排除的').check();
  await button(pair, '放回疑似重复').click();
  await expect(pair).toHaveCount(0);
  await page.getByLabel('查看已排除的').uncheck();

  await button(pair, '合并').click();
  const dialog = page.getByRole('dialog');
  const caseIn = (round) =>
    dialog.getByRole('group', { name: round }).getByRole('radio', { name: /许梓萱/ });
  await caseIn(/初诊/).check();
  await expect(button(dialog, '合并')).toBeDisabled();
  await caseIn(/复查/).check();
  await button(dialog, '合并').click();
  await expect(dialog).toHaveCount(0);
  await expect(pair).toHaveCount(0);
  expect(await api.rows(CASES, { keyword: '许子萱' })).toEqual([]);

  await button(page, '合并记录').click();
  await button(row(page, '许子萱'), '撤销合并').click();
  await button(question(page), '确定').click();
  await expect(row(page, '许子萱').first()).toContainText('已撤销');
  expect(await api.rows(CASES, { keyword: '许子萱' })).toHaveLength(2);
});
