import { childNumbered } from '../../../support/children';
import { planVisit } from '../../../support/visit';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../../fixtures';
import { button, choose, question, row, select, textbox } from '../../screen';

const [MODELS, CASES] = ['/api/fad/model', '/api/fad/diagnose'];

// A transfer cannot be deleted, so this has a server to itself.
let server;
test.beforeAll(async () => (server = await startDemo()));
test.afterAll(() => server.stop());

test('a child is asked for, agreed to, and sent back', async ({ page, signIn }) => {
  test.slow();
  const open = (phone, path) => signIn(phone, { on: server, path });
  const dialog = page.getByRole('dialog');
  const { doctor, model: ours, exam } = await planVisit(`http://127.0.0.1:${server.port}`);
  const ningbo = await server.api(PHONES.ningboAdmin);
  const [school] = await ningbo.rows('/api/sys/school', { type: 2 });
  const { modelTypeId, year, startDate, endDate } = ours;
  const plan = { modelTypeId, year, startDate, endDate, schoolId: school.id };
  const theirs = await ningbo.post(MODELS, plan);
  const child = childNumbered(270_001);
  const { id } = await doctor.post(CASES, { modelId: ours.id, ...child, ...exam });
  await ningbo.post(`${MODELS}/${theirs.id}/transfer`, { ...child, grade: 3, className: '5' });

  await open(PHONES.hospitalAdmin, '/home/index');
  await expect(page.getByText('有 1 个转学申请待答复')).toBeVisible();
  await page.getByRole('link', { name: '查看申请' }).click();
  await expect(row(page, child.name)).toContainText(school.name);
  await expectAccessibleAtRest(page);
  await button(row(page, child.name), '同意').click();
  await button(question(page), '确定').click();
  await expect(page.getByText('没有符合条件的记录')).toBeVisible();

  await open(PHONES.ningboAdmin, '/diagnose/transfer');
  await expect(row(page, child.name)).toContainText('已转学');
  await button(row(page, child.name), '个案').click();
  await expect(page.getByText(`该儿童仍计入“${ours.name}”`)).toBeVisible();
  await page.getByRole('tabpanel').getByRole('button', { name: '转学', exact: true }).click();
  await choose(select(dialog, '或其他医院'), '杭州市晨曦口腔医院');
  await button(dialog, '确定').click();
  await expect(page.getByText('该儿童有转学申请尚未答复')).toBeVisible();

  await open(PHONES.areaAdmin, '/diagnose/transfer?status=toAnswer');
  await button(row(page, child.name), '同意').click();
  await choose(select(dialog, '本方模型'), ours.name);
  await choose(select(dialog, '年级'), '二年级');
  await textbox(dialog, '班级').fill('4');
  await button(dialog, '确定').click();
  await expect(page.getByText('没有符合条件的记录')).toBeVisible();
  expect(await doctor.get(`${CASES}/${id}`)).toMatchObject({
    modelId: ours.id,
    grade: 2,
    className: '4',
    countedInId: null,
  });
});
