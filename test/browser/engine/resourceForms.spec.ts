import { expect, expectAccessible, PHONES, test } from '../fixtures';
import { frameOf } from '../frame';
import { API, button, choose, option, question, row, select, textbox, watch } from '../screen';

const school = (name) => ({ name, type: 2, regionCode: '330106' });

async function fillSchool(page, name) {
  const dialog = page.getByRole('dialog');
  await button(page, '新增').click();
  await textbox(dialog, '学校名称').fill(name);
  await choose(select(dialog, '学校类型'), '小学');
  await choose(select(dialog, '所在地区'), '杭州市', '西湖区');
  return dialog;
}

test('a refusal lands on its field, and a double click on the next save makes one row', async ({
  page,
  signIn,
}) => {
  const api = await signIn(PHONES.doctor, { path: '/org/school' });
  await api.post(API.school, school('重名小学'));
  const dialog = await fillSchool(page, '重名小学');
  await expect(select(dialog, '负责医院')).toBeDisabled();
  await expect(select(dialog, '负责医院')).toHaveValue('杭州市晨曦口腔医院');
  await button(dialog, '确定').click();
  await expect(textbox(dialog, '学校名称')).toHaveAccessibleDescription(/已存在/);
  await expect(textbox(dialog, '学校名称')).toBeFocused();

  await page.keyboard.press('Escape');
  await button(question(page), '继续编辑').click();
  await textbox(dialog, '学校名称').fill('双击小学');
  const posts = watch(page, API.school, 'POST');
  // Both clicks come before React can disable the button.
  await button(dialog, '确定').evaluate((save) => [save.click(), save.click()]);
  await expect(row(page, '双击小学')).toHaveCount(1);
  expect(posts).toHaveLength(1);
});

test('saving again after a lost answer makes no second row', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  const api = await signIn(PHONES.doctor, { path: '/org/school' });
  const dialog = await fillSchool(page, '断网小学');
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route(`**${API.school}`, loseAnswer, { times: 1 });
  await button(dialog, '确定').click();
  await expect(dialog.getByRole('alert')).toContainText('无法连接服务器');
  await button(dialog, '确定').click();
  await expect(dialog).toBeHidden();
  expect(await api.rows(API.school, { keyword: '断网小学' })).toHaveLength(1);
});

test('a stale edit names who changed what, and merging keeps the work of both', async ({
  page,
  signIn,
  server,
}) => {
  const other = await server.api(PHONES.hospitalAdmin);
  const { name: otherName } = await other.get('/api/sys/user/info');
  const { id } = await other.post(API.campus, { name: '并发院区', regionCode: '330106' });
  const path = `${API.campus}/${id}`;
  await signIn(PHONES.areaAdmin, { path: `/org/campus/edit/${id}` });
  await textbox(page, '地址').fill('我的路1号');
  await other.change(API.campus, id, { address: '他的路2号', telephone: '0571-81234567' });
  await button(page, '确定').click();

  const notice = page.getByRole('alert').filter({ hasText: `${otherName} 已于` });
  await expect(notice.getByRole('listitem')).toHaveText([
    /地址改为“他的路2号”（您也改了此项/,
    '联系电话改为“0571-81234567”',
  ]);
  await expect(textbox(page, '地址')).toHaveValue('我的路1号');
  await expectAccessible(page);

  // The form has read the newer row by now, and must still not pass for an edit of it.
  const refused = page.waitForResponse((response) => response.request().method() === 'PUT');
  await button(page, '确定').click();
  expect((await (await refused).json()).code).toBe(409);

  await button(notice, '合并双方的修改').click();
  await expect(textbox(page, '联系电话')).toHaveValue('0571-81234567');
  await button(page, '确定').click();
  await expect(page).toHaveURL('/org/campus');
  expect(await other.get(path)).toMatchObject({ address: '我的路1号', telephone: '0571-81234567' });

  await button(row(page, '并发院区'), '编辑').click();
  await textbox(page, '地址').fill('不要的路');
  await other.change(API.campus, id, { address: '最后的路' });
  await button(page, '确定').click();
  await button(notice, '放弃我的修改').click();
  await expect(textbox(page, '地址')).toHaveValue('最后的路');
  await button(page, '取消').click();
  await expect(page).toHaveURL('/org/campus');
  await other.delete(path);
});

test('a known phone offers a rename within scope, and is a duplicate outside it', async ({
  page,
  signIn,
  server,
}) => {
  const api = await server.api(PHONES.hospitalAdmin);
  const [{ campusId, departmentId }] = await api.rows(API.doctor, { phone: PHONES.doctor });
  const phone = '12800009002';
  const { id } = await api.post(API.doctor, {
    name: '旧名字',
    phone,
    level: 1,
    campusId,
    departmentId,
    introduction: '留着',
  });
  await signIn(PHONES.hospitalAdmin, { path: '/org/doctor/add' });
  await textbox(page, '姓名').fill('新名字');
  await textbox(page, '手机号').fill(PHONES.ningboAdmin);
  await choose(select(page, '职称'), '主任医师');
  await choose(select(page, '所属院区'), '滨江院区');
  await choose(select(page, '所属科室'), '口腔预防科');
  await button(page, '确定').click();
  await expect(textbox(page, '手机号')).toHaveAccessibleDescription(/已存在/);

  await textbox(page, '手机号').fill(phone);
  await button(page, '确定').click();
  await expect(question(page)).toContainText('属于“旧名字”');
  await button(question(page), '取消').click();
  expect(await api.get(`${API.doctor}/${id}`)).toMatchObject({ name: '旧名字' });
  await button(page, '确定').click();
  await button(question(page), '改名并更新').click();
  await expect(row(page, phone)).toContainText('新名字');
  expect(await api.rows(API.doctor, { phone })).toMatchObject([
    { id, name: '新名字', level: 4, introduction: '留着' },
  ]);
  await api.delete(`${API.doctor}/${id}`);
});

test("an admin's role decides the fields, and an institution is not its own parent", async ({
  page,
  signIn,
}) => {
  await signIn(PHONES.areaAdmin, { path: '/org/admin' });
  const dialog = page.getByRole('dialog');
  await button(page, '新增').click();
  await select(dialog, '角色').click();
  await expect(page.getByRole('option')).toHaveText(['区域管理员', '医院管理员']);
  await option(page, '区域管理员').click();
  await expect(select(dialog, '管辖区域')).toBeVisible();
  await expect(select(dialog, '所属医院')).toBeHidden();
  await choose(select(dialog, '角色'), '医院管理员');
  await expect(select(dialog, '所属医院')).toBeVisible();
  await expect(select(dialog, '管辖区域')).toBeHidden();
  await button(dialog, '取消').click();
  await button(question(page), '放弃').click();
  await expect(dialog).toBeHidden();

  await page.goto('/org/institution');
  await button(row(page, '西湖区疾病预防控制中心'), '编辑').click();
  await select(dialog, '上级机构').click();
  await expect(option(page, '浙江省儿童口腔项目办公室')).toBeVisible();
  await expect(option(page, '西湖区疾病预防控制中心')).toBeHidden();
});

test("react-admin's inputs wait for pinyin, keep declared order and describe their errors", async ({
  page,
  context,
  signIn,
}) => {
  const api = await signIn(PHONES.superAdmin, { path: '/org/hospital/add' });
  const ime = await context.newCDPSession(page);
  await select(page, '医院等级').click();
  await ime.send('Input.imeSetComposition', { text: 'sanji', selectionStart: 5, selectionEnd: 5 });
  await expect(page.getByRole('option')).toHaveCount(6);
  await ime.send('Input.insertText', { text: '三级' });
  await expect(page.getByRole('option')).toHaveText(['三级甲等', '三级乙等']);
  await page.keyboard.press('Enter');
  await expect(select(page, '医院等级')).toHaveValue('三级甲等');
  await frameOf(page).choose('语言', 'English');
  await expect(select(page, 'Grade')).toHaveValue('Tertiary A');
  await frameOf(page).choose('Language', '中文');

  const editions = page.getByRole('group', { name: '所属版本' });
  await editions.getByLabel('政府版').uncheck();
  await button(page, '确定').click();
  await expect(editions).toHaveAccessibleDescription('不能为空');
  await expectAccessible(page);
  await editions.getByLabel('商业版').check();
  await editions.getByLabel('政府版').check();
  await page.getByRole('switch', { name: '状态', exact: true }).uncheck();
  await textbox(page, '医院名称').fill('输入框医院');
  await choose(select(page, '所在地区'), '浙江省', '杭州市', '西湖区');
  await button(page, '确定').click();
  await expect(page).toHaveURL('/org/hospital');
  const [saved] = await api.rows(API.hospital, { keyword: '输入框医院' });
  expect(saved).toMatchObject({ grade: 1, editions: ['government', 'business'], enabled: false });
  await api.delete(`${API.hospital}/${saved.id}`);
});
