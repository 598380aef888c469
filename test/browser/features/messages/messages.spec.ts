import { addDays, today } from '../../../../src/config/calendar';
import { schoolOf } from '../../../support/push';
import { startTencent } from '../../../support/smsServices';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../../fixtures';
import {
  button,
  choose,
  clickOn,
  openMenu,
  question,
  row,
  select,
  textbox,
  watch,
} from '../../screen';

const NOTICES = '/api/msg/notice';

test('a template becomes a message to guardians, whose outcomes say that nothing was sent', async ({
  page,
  signIn,
}) => {
  const api = await signIn(PHONES.businessAdmin, {
    host: 'business.localhost',
    path: '/push/template',
  });
  const form = page.getByRole('dialog');
  const preview = form.getByRole('region', { name: /^预览/ });
  await button(page, '新增').click();
  await textbox(form, '模板名称').fill('复查提醒');
  await textbox(form, '标题').fill('请来复查');
  await textbox(form, '内容').fill('{孩子}');
  await expect(preview).toContainText('没有 {孩子} 这个占位符');
  await textbox(form, '内容').fill('家长您好');
  await textbox(form, '内容').press('Home');
  await button(form, '{儿童}').click();
  await expect(preview).toContainText('王小明家长您好');
  await button(form, '确定').click();
  await expect(row(page, '复查提醒')).toBeVisible();

  const [model] = await api.rows('/api/fad/model', { appointment: false, order: '+id' });
  const children = await api.rows('/api/fad/diagnose', { modelId: model.id, order: '+id' });
  const reachable = children.filter(({ guardianPhone }) => guardianPhone);
  await openMenu(page, '消息推送');
  await button(page, '新增').click();
  await choose(select(form, '接收对象'), '家长：按模型');
  await select(form, '模型').fill(model.name);
  await page.getByRole('option', { name: model.name, exact: true }).click();
  await choose(select(form, '模板'), '复查提醒');
  await expect(preview).toContainText(`${reachable[0].name}家长您好`);
  await button(form, '确定').click();
  await expect(question(page)).toContainText(
    `${reachable.length} 名儿童的家长。另有 ${children.length - reachable.length} 名儿童没有家长电话`,
  );
  await button(question(page), '发送').click();
  await expect(row(page, '请来复查')).toBeVisible();
  await button(row(page, '请来复查'), '发送记录').click();
  const first = row(page, reachable[0].name).first();
  await expect(first).toContainText('128****');
  await expect(page.getByRole('link', { name: /发送记录 ·/ })).toHaveCount(0);
  await expect(first).toContainText('未发送：无通道', { timeout: 60_000 });
});

test('an SMS template is tested and sent, and a failure goes again while another waits', async ({
  page,
  signIn,
}) => {
  const service = await startTencent();
  const env = { ...service.settings, ORAL_HEALTH_QUIET_HOURS: 'off' };
  const on = await startDemo([], { env });
  try {
    const api = await signIn(PHONES.superAdmin, { path: '/push/template', on });
    const form = page.getByRole('dialog');
    await button(page, '新增').click();
    await textbox(form, '模板名称').fill('答复提醒');
    await textbox(form, '标题').fill('请答复');
    await textbox(form, '内容').fill('{儿童}家长：{日期}前请答复');
    await textbox(form, '短信模板编号').fill('100');
    await expect(form).toContainText('{1}家长：{2}前请答复');
    await button(form, '确定').click();
    await clickOn(row(page, '答复提醒'), '试发');
    await textbox(form, '手机号').fill('12800009900');
    await button(form, '确定').click();
    await expect(page.getByRole('dialog', { name: '试发成功' })).toContainText('王小明家长');
    await button(page, '关闭').click();

    const [refused, limited] = ['12800009901', '12800009902'];
    const { model } = await schoolOf(api, [
      ['张小雨', refused],
      ['李小雪', limited],
      ['阿依古丽买买提', '12800009903'],
    ]);
    service.mood = (phone) => (phone === refused ? 'refuses' : 'limits');
    await openMenu(page, '消息推送');
    await button(page, '新增').click();
    await choose(select(form, '接收对象'), '家长：未答复知情同意');
    await select(form, '模型').fill(model.name);
    await page.getByRole('option', { name: model.name, exact: true }).click();
    await choose(select(form, '模板'), '答复提醒');
    await expect(form).toContainText('其中 1 位收不到短信：{儿童} 超过腾讯云每个变量6个字的上限');
    await expect(form).toContainText('张小雨家长：10月1日前请答复');
    await button(form, '确定').click();
    await button(question(page), '发送').click();
    await expect(row(page, '请答复')).toContainText('发送失败 2', { timeout: 60_000 });
    await clickOn(row(page, '请答复'), '发送记录');
    service.mood = (phone) => (phone === refused ? 'fine' : 'limits');
    await clickOn(row(page, '张小雨'), '补发');
    await expect(row(page, '张小雨')).toContainText('网关已接收', { timeout: 60_000 });
    await expect(row(page, '李小雪')).toContainText('将重试');
    await page.close();
  } finally {
    await Promise.all([on.stop(), service.stop()]);
  }
});

test.describe('in a browser far from China', () => {
  test.use({ timezoneId: 'America/Los_Angeles' });

  test("a send time is China's, and half of one is not taken for none", async ({
    page,
    signIn,
  }) => {
    const api = await signIn(PHONES.areaAdmin, { path: '/push/message' });
    const form = page.getByRole('dialog');
    const time = form.getByLabel('发送时间');
    const day = addDays(today(), 3);
    await button(page, '新增').click();
    await choose(select(form, '接收对象'), '员工：按医院');
    await choose(select(form, '医院'), '杭州市晨曦口腔医院');
    await textbox(form, '标题').fill('远程培训');
    await textbox(form, '内容').fill('请准时参加');
    await time.pressSequentially('12');
    await time.press('Enter');
    await expect(time).toHaveAccessibleDescription(/请输入完整/);
    await time.fill(`${day}T07:30`);
    await button(form, '确定').click();
    await button(question(page), '定时发送').click();
    await expect(row(page, '远程培训')).toContainText(`${day} 07:30`);
    const [{ sendAt }] = await api.rows('/api/msg/message', { title: '远程培训' });
    expect(sendAt).toBe(`${addDays(day, -1)}T23:30:00.000Z`);
  });
});

test('the bell counts, shows and marks notices, and follows their links', async ({
  page,
  signIn,
  server,
}) => {
  const [root, admin] = [
    await server.api(PHONES.superAdmin),
    await server.api(PHONES.hospitalAdmin),
  ];
  const { hospitalId } = await admin.get('/api/sys/user/info');
  const body = '<b>请按时参加</b>';
  for (const title of ['周一例会', '周二培训']) {
    await root.post('/api/msg/message', { audience: 'hospital', hospitalId, title, body });
  }
  const unread = await admin.rows(NOTICES, { readStatus: 3 });
  const linked = unread.find(({ link }) => link);
  const asked = watch(page, `${NOTICES}/list`);
  await signIn(PHONES.hospitalAdmin, { path: '/org/school' });
  const bell = (left) => button(page, left ? `通知（${left} 条未读）` : '通知');
  const menu = page.getByRole('dialog', { name: '通知', exact: true });
  const line = (title) => menu.getByRole('listitem').filter({ hasText: title }).first();

  await bell(unread.length).click();
  expect(asked[0]).toEqual({ readStatus: '3', page: '1', size: '1' });
  await button(line('周一例会'), '标为已读').click();
  await expect(button(line('周一例会'), '标为已读')).toBeHidden();
  await expectAccessibleAtRest(page);
  await line('周二培训').click();
  await expect(page.getByRole('dialog', { name: '周二培训' })).toContainText(body);
  await button(page.getByRole('dialog'), '关闭').click();

  await bell(unread.length - 2).click();
  await line(linked.title).click();
  await expect(page).toHaveURL(server.origin() + linked.link);

  await bell(unread.length - 3).click();
  await button(menu, '查看全部').click();
  await expect(row(page, '周一例会')).toContainText('已读');
  await button(page, '全部标为已读').click();
  await expect(bell(0)).toBeVisible();
});

test('an admin sends one message that a restore has held, and cancels another', async ({
  page,
  signIn,
}) => {
  const on = await startDemo(['--no-jobs']);
  try {
    await on.restart((db) =>
      db.execute("update message set status = 'held' where status in ('scheduled', 'cancelled')"),
    );
    const api = await signIn(PHONES.superAdmin, { path: '/push/message?status=held', on });
    const [sent, cancelled] = ['请及时完成个案录入', '操作培训通知'];
    await expect(row(page, sent)).toContainText('已暂缓');
    await expect(row(page, '本学年项目工作已开始')).toHaveCount(0);
    for (const [title, action] of [
      [sent, '继续发送'],
      [cancelled, '取消发送'],
    ]) {
      await button(row(page, title), action).click();
      await button(question(page), '确定').click();
      await expect(row(page, title)).toHaveCount(0);
    }
    const statusOf = async (title) => (await api.rows('/api/msg/message', { title }))[0].status;
    expect([await statusOf(sent), await statusOf(cancelled)]).toEqual(['scheduled', 'cancelled']);
    await page.close();
  } finally {
    await on.stop();
  }
});
