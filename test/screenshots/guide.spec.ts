// Each test follows the guide to one screen, and saves it under the test's name.
import { writeFileSync } from 'node:fs';
import UPNG from 'upng-js';
import { childInChair } from '../browser/examSheet';
import { expect, PHONES, test } from '../browser/fixtures';
import { sampleRoster } from '../browser/planning';
import { button, choose, row, rows, select } from '../browser/screen';

const COLOURS = 128;
const CASES = '/api/fad/diagnose';

/** A palette makes a screenshot about a third of the size. */
function withPalette(png) {
  const image = UPNG.decode(png);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS));
}

function picture(name, reach) {
  test(name, async ({ page, server, signIn }) => {
    await reach({ page, server, signIn });
    await expect(page.getByLabel('加载中')).toHaveCount(0);
    await page.mouse.move(0, 0);
    // Charts draw themselves, and the loading line fades, with nothing to wait on.
    await page.waitForTimeout(1500);
    const file = new URL(`../../docs/images/${name}.png`, import.meta.url);
    writeFileSync(file, withPalette(await page.screenshot({ animations: 'disabled' })));
  });
}

/** The id of the sealant visit that the demo's doctor has under way. */
async function currentVisit(server) {
  const doctor = await server.api(PHONES.doctor);
  const query = { modelTypeId: 1, yearType: 1, appointment: false, order: '-startDate' };
  const models = await doctor.rows('/api/fad/model', query);
  for (const { id } of models) {
    if ((await doctor.rows(CASES, { modelId: id, status: 3 })).length > 0) {
      return id;
    }
  }
  throw new Error('The demo has no sealant visit under way.');
}

picture('home', async ({ page, signIn }) => {
  await signIn(PHONES.hospitalAdmin);
  await expect(page.getByRole('region', { name: '待处理预警' })).toContainText('封闭率');
});

picture('work', async ({ page, signIn }) => {
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/report' });
  await button(rows(page).first(), '更多').click();
  await expect(page.getByRole('menuitem', { name: '打印告家长书' })).toBeVisible();
});

picture('new-model', async ({ page, signIn }) => {
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/model' });
  await button(page, '新增').click();
  await page.getByRole('menuitem', { name: '窝沟封闭' }).click();
  await expect(select(page, '执行医生')).toBeVisible();
});

picture('roster', async ({ page, server, signIn }) => {
  const path = `/diagnose/model/roster/${await currentVisit(server)}`;
  await signIn(PHONES.hospitalAdmin, { path });
  await page.getByLabel('名单文件').setInputFiles(sampleRoster('damaged-ids.xlsx'));
  await expect(button(page, '确认导入')).toBeVisible();
});

picture('exam-sheet', async ({ page, server, signIn }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await signIn(PHONES.doctor, { path: `/diagnose/model/add/${await currentVisit(server)}` });
  await expect(childInChair(page)).toBeVisible();
  for (const key of ['KeyY', 'KeyS', 'KeyS', 'Digit1']) {
    await page.keyboard.press(key);
  }
});

picture('result-notice', async ({ page, server, signIn }) => {
  await page.setViewportSize({ width: 1280, height: 900 });
  await signIn(PHONES.hospitalAdmin, { path: `/print/p3/${await currentVisit(server)}` });
  await expect(page.getByRole('article').first()).toBeVisible();
});

picture('parent-report', async ({ page, server }) => {
  const admin = await server.api(PHONES.hospitalAdmin);
  const [{ id }] = await admin.rows(CASES, { modelTypeId: 1, yearType: 1, status: 3, verify: 1 });
  await page.setViewportSize({ width: 390, height: 760 });
  await page.goto(`/xtskqyy/diagnose/detail/${await admin.post(`${CASES}/${id}/link`)}`);
  await expect(page.getByRole('heading', { name: /的口腔检查结果/ })).toBeVisible();
});

picture('supervision', async ({ page, signIn }) => {
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose/report' });
  await button(page, '督导与整改').click();
  await button(row(page, '不合格'), '去回复').click();
  await expect(button(page, '回复整改')).toBeVisible();
});

picture('statistics', async ({ page, signIn }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await signIn(PHONES.areaAdmin, { path: '/wgfb/first' });
  await expect(rows(page).first()).toBeVisible();
});

picture('message', async ({ page, signIn }) => {
  await signIn(PHONES.businessAdmin, { host: 'business.localhost', path: '/push/message' });
  await button(page, '新增').click();
  const form = page.getByRole('dialog');
  await choose(select(form, '接收对象'), '家长：按模型');
  await select(form, '模型').click();
  await page.getByRole('option', { name: /小学/ }).first().click();
  await choose(select(form, '模板'), '入校检查通知');
  await expect(form.getByRole('region', { name: /^预览/ })).toContainText('家长您好');
});

picture('erasure', async ({ page, signIn }) => {
  await signIn(PHONES.hospitalAdmin, { path: '/diagnose?status=3' });
  await button(rows(page).first(), '更多').click();
  await page.getByRole('menuitem', { name: '删除身份信息' }).click();
  await expect(button(page, /永久删除/)).toBeVisible();
});

picture('system', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path: '/system/resources' });
  await page.getByRole('link', { name: '备份与状态' }).click();
  await expect(page.getByRole('tabpanel').getByText('文件存储')).toBeVisible();
});
