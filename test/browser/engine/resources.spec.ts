import { expect, expectAccessible, PASSWORD, PHONES, test } from '../fixtures';
import { API, button, choose, openMenu, question, row, rows, select, textbox } from '../screen';

async function signInByHand(page, phone, password) {
  await page.getByLabel('手机号').fill(phone);
  await page.getByLabel('密码', { exact: true }).fill(password);
  await button(page, '登录').click();
}

test('an admin sets up a hospital, its doctor and a school, and a restart loses none of it', async ({
  page,
  server,
}) => {
  test.slow();
  const phone = '12800009001';
  let password;
  await page.goto('/org/hospital');
  await signInByHand(page, PHONES.areaAdmin, PASSWORD);

  await test.step('a hospital', async () => {
    await button(page, '新增').click();
    await button(page, '确定').click();
    await expect(textbox(page, '医院名称')).toHaveAccessibleDescription('不能为空');
    await textbox(page, '医院名称').fill('临平区向阳口腔医院');
    await choose(select(page, '所在地区'), '临平区');
    await choose(select(page, '医院等级'), '二级甲等');
    await choose(select(page, '主管机构'), '杭州市卫生健康委员会');
    await button(page, '确定').click();
    await expect(row(page, '向阳')).toContainText(/杭州市 \/ 临平区.*二级甲等.*政府版.*启用/);
    await expect(page.getByRole('tab', { name: '新增医院' })).toBeHidden();
  });

  await test.step('a doctor, whose only campus and department fill themselves in', async () => {
    await openMenu(page, '医生管理');
    await button(page, '新增').click();
    await textbox(page, '姓名').fill('𠮷小满');
    await textbox(page, '手机号').fill('128 0000 9001');
    await choose(select(page, '职称'), '主治医师');
    await choose(select(page, '所属医院'), '临平区向阳口腔医院');
    await expect(select(page, '所属科室')).toHaveValue('口腔科');
    await expectAccessible(page);
    await button(page, '确定').click();
    password = await page.getByRole('dialog', { name: '一次性密码' }).getByRole('code').innerText();
    await button(page, '我已记下').click();
    await expect(row(page, '𠮷小满')).toContainText(`${phone}临平区向阳口腔医院`);
  });

  await test.step('two schools; one is edited, the other deleted', async () => {
    await openMenu(page, '学校管理');
    const dialog = page.getByRole('dialog');
    for (const [name, type] of [
      ['向阳小学', '小学'],
      ['向阳幼儿园', '幼儿园'],
    ]) {
      await button(page, '新增').click();
      await textbox(dialog, '学校名称').fill(name);
      await choose(select(dialog, '学校类型'), type);
      await choose(select(dialog, '所在地区'), '临平区');
      await choose(select(dialog, '负责医院'), '临平区向阳口腔医院');
      await button(dialog, '确定').click();
      await expect(row(page, name)).toBeVisible();
    }
    await button(row(page, '向阳小学'), '编辑').click();
    await textbox(dialog, '联系人').fill('<b>周老师</b>');
    await button(dialog, '确定').click();
    await expect(row(page, '向阳小学')).toContainText('<b>周老师</b>');

    await choose(select(page, '所在地区'), '临平区');
    await expect(rows(page)).toHaveCount(2);
    await choose(select(page, '学校类型'), '幼儿园');
    await expect(rows(page)).toHaveText([/向阳幼儿园/]);
    await button(rows(page), '删除').click();
    await button(question(page), '删除').click();
    await expect(page.getByText('没有符合条件的记录')).toBeVisible();
    await button(page, '重置').click();
    await expect(rows(page)).toHaveCount(10);
  });

  await test.step('the doctor replaces the one-time password', async () => {
    await page.evaluate(() => localStorage.clear());
    await page.goto('/login');
    await signInByHand(page, phone, password);
    await page.getByLabel('旧密码', { exact: true }).fill(password);
    await page.getByLabel('新密码', { exact: true }).fill('Lanhua#88');
    await page.getByLabel('确认密码', { exact: true }).fill('Lanhua#88');
    await button(page, '确定').click();
    await expect(page.getByText('密码修改成功')).toBeVisible();
    await expect(button(page, '登录')).toBeVisible();
  });

  await test.step('after a restart the doctor finds it all', async () => {
    await page.goto('about:blank');
    await server.restart();
    await page.goto('/org/school');
    await signInByHand(page, phone, 'Lanhua#88');
    await expect(rows(page)).toHaveText([/向阳小学.*<b>周老师<\/b>/]);
    await openMenu(page, '医生管理');
    await expect(rows(page)).toHaveText([/𠮷小满/]);
    await openMenu(page, '医院列表');
    await expect(button(page, '新增')).toBeHidden();
    await expect(rows(page).getByRole('button')).toHaveText(['详情']);
    await button(rows(page), '详情').click();
    await expect(page.getByRole('definition')).toContainText([
      '临平区向阳口腔医院',
      '杭州市卫生健康委员会',
    ]);
    await expectAccessible(page);
  });
});

test('a list sorts, and a deletion tells what it left and stays near the page it was on', async ({
  page,
  signIn,
  server,
}) => {
  const api = await server.api(PHONES.superAdmin);
  const made = [];
  for (let serial = 10; serial < 22; serial++) {
    made.push(
      await api.post(API.institution, { name: `待删${serial}`, kind: 1, regionCode: '650100' }),
    );
  }
  // The last but one is a parent, and so cannot be deleted.
  const under = { name: '挡路', kind: 1, regionCode: '650100', parentId: made[10].id };
  const child = await api.post(API.institution, under);
  await signIn(PHONES.superAdmin, { path: '/org/institution' });
  await textbox(page, '关键字').fill('待删');
  await expect(page.getByText('共 12 条')).toBeVisible();
  await choose(select(page, '每页条数'), '5条/页');
  await button(page, '机构名称').click();
  await expect(rows(page).first()).toContainText('待删10');
  await button(page, '机构名称').click();
  await expect(rows(page).first()).toContainText('待删21');
  await expect(page.locator('th[aria-sort=descending]')).toHaveText('机构名称');
  await button(page, '机构名称').click();
  await expect(rows(page).first()).toContainText('待删10');
  await button(page, '第 3 页').click();
  await expect(rows(page)).toHaveText([/待删20/, /待删21/]);

  const all = page.getByRole('checkbox', { name: '全选本页' });
  await rows(page).first().getByRole('checkbox').check();
  await expect(all).toBeChecked({ indeterminate: true });
  await all.check();
  await button(page, '批量删除 (2)').click();
  const dialog = page.getByRole('dialog');
  await button(dialog, '删除').click();
  await expect(dialog.getByRole('status')).toHaveText('已删除 1 条，1 条未能删除');
  await expect(dialog.getByRole('listitem')).toContainText('“待删20”仍被');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: '关闭', exact: true }).click();
  await expect(rows(page)).toHaveText([/待删20/]);
  await expectAccessible(page);

  await api.delete(`${API.institution}/${child.id}`);
  await button(page, '批量删除 (1)').click();
  await button(dialog, '删除').click();
  await expect(rows(page)).toHaveText([/待删15/, /待删16/, /待删17/, /待删18/, /待删19/]);
  await expect(button(page, '第 2 页')).toHaveAttribute('aria-current', 'page');
  for (const { id } of made.slice(0, 10)) {
    await api.delete(`${API.institution}/${id}`);
  }
});

test('a failed list can be tried again, and a missing row says so', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  await page.route('**/api/sys/hospital/list*', (route) => route.abort(), { times: 1 });
  const api = await signIn(PHONES.ningboAdmin, { path: '/org/hospital' });
  await expect(button(page, '重试')).toBeVisible();
  const loadingBar = page.locator('.loading-bar');
  await expect(loadingBar).toHaveCSS('opacity', '0');
  await page.route(
    '**/api/sys/hospital/list*',
    async (route) => {
      await expect(loadingBar).toHaveCSS('opacity', '1');
      await route.continue();
    },
    { times: 1 },
  );
  await button(page, '重试').click();
  await expect(rows(page)).toHaveText([/宁波市海韵口腔医院/]);
  await expect(loadingBar).toHaveCSS('opacity', '0');

  const [own] = await api.rows(API.hospital);
  for (const path of [`detail/${own.id + 1}`, 'edit/999999', 'edit/abc']) {
    await page.goto(`/org/hospital/${path}`);
    await expect(page.getByText('找不到这条记录')).toBeVisible();
  }
  await button(page, '返回列表').click();
  await expect(page).toHaveURL('/org/hospital');
});

test('on a phone, in the business edition, a form is one column and nothing overflows', async ({
  page,
  signIn,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await signIn(PHONES.businessAdmin, { host: 'business.localhost', path: '/org/hospital' });
  await expect(rows(page)).toHaveText([/^贝芽儿童齿科/]);
  await expect(button(rows(page), '操作')).toBeInViewport();
  await expectAccessible(page);
  await button(rows(page), '操作').click();
  await expect(page.getByRole('menuitem')).toHaveText(['诊所主页', '详情', '编辑']);
  await page.getByRole('menuitem', { name: '编辑' }).click();

  await expect(select(page, '所在地区')).toBeDisabled();
  await expect(select(page, '所在地区')).toHaveValue('浙江省 / 杭州市 / 拱墅区');
  await expect(select(page, '主管机构')).toBeHidden();
  const first = await textbox(page, '医院名称').boundingBox();
  const second = await textbox(page, '商业名称').boundingBox();
  expect(second.x).toBe(first.x);
  expect(first.x + first.width).toBeLessThan(390);
  await expect(button(page, '确定')).toBeInViewport();
});
