import ExcelJS from 'exceljs';
import { createMany, systemPrincipal } from '../../../src/engine/server/gateway';
import { school } from '../../../src/resources/school';
import { startServer } from '../../../src/server/start';
import { Client } from '../../support/client';
import { newLocation } from '../../support/location';
import { expect, expectAccessible, PHONES, test } from '../fixtures';

const EXPORT_PAGES = /\/school\/list\?.*perPage=500/;
const AWKWARD = '=𠮷+1导出';
const COUNT = 1201;

const NAMES = [AWKWARD, ...Array.from({ length: COUNT - 1 }, (_, index) => `导出${1000 + index}`)];

let site;

// The server runs in this process, so that the schools can be added in one batch.
test.beforeAll(async () => {
  const location = await newLocation();
  const server = await startServer({
    host: '127.0.0.1',
    port: 0,
    logLevel: 'warn',
    demo: true,
    ...location.options,
  });
  const values = { type: 2, regionCode: '330106', contact: '王老师', phone: '12800001000' };
  await createMany(
    { db: server.db, behaviours: {}, principal: systemPrincipal('测试') },
    school,
    NAMES.map((name) => ({ ...values, name })),
  );
  site = {
    origin: () => `http://localhost:${server.port}`,
    api: (phone) => Client.signIn(`http://127.0.0.1:${server.port}`, phone),
    stop: () => server.stop().then(location.remove),
  };
});

test.afterAll(() => site.stop());

async function search(page, keyword) {
  await page.getByLabel('关键字').fill(keyword);
  await page.getByLabel('关键字').press('Enter');
}

async function toggleColumn(page, name) {
  await page.getByRole('button', { name: /列/ }).click();
  await page.getByRole('menuitemcheckbox', { name }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menuitemcheckbox', { name })).toBeHidden();
}

test('exports every filtered row, in order, with the visible columns', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path: '/org/school', on: site });
  await search(page, '导出');
  await expect(page.getByText(/1,?201/)).toBeVisible();
  await page.getByRole('button', { name: '学校名称' }).click();
  await expect(page.getByRole('row').nth(1)).toContainText(AWKWARD);
  await toggleColumn(page, '联系人');

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: '导出', exact: true }).click();
  const download = await downloading;
  await expect(page.getByText(`已导出 ${COUNT} 条记录`)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  expect(download.suggestedFilename()).toMatch(/^学校 [\d -]+\.xlsx$/);
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(await download.path())).worksheets;
  const [headings, ...rows] = sheet.getRows(1, sheet.rowCount).map((row) => row.values.slice(1));
  expect(headings).toEqual(['学校名称', '学校类型', '所在地区', '负责医院', '联系电话']);
  expect(rows[0]).toEqual([
    AWKWARD,
    '小学',
    expect.stringContaining('西湖区'),
    undefined,
    '12800001000',
  ]);
  expect(rows.map(([name]) => name)).toEqual(NAMES);
});

test('saves nothing when cancelled, failed or empty, and can try again', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  await signIn(PHONES.superAdmin, { path: '/org/school', on: site });
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  let onSecondPage = (_route) => {};
  await page.route(EXPORT_PAGES, (route) =>
    route.request().url().includes('page=2') ? onSecondPage(route) : route.continue(),
  );
  const start = page.getByRole('button', { name: '导出', exact: true });
  const dialog = page.getByRole('dialog', { name: '导出学校' });

  await start.click();
  await expect(dialog).toContainText('已读取 500 /');
  await expectAccessible(page);
  const aborted = page.waitForEvent('requestfailed');
  await dialog.getByRole('button', { name: '取消' }).click();
  expect((await aborted).url()).toContain('page=2');
  await expect(dialog).toBeHidden();

  expectedMessages.push(/ERR_FAILED/);
  onSecondPage = (route) => route.abort();
  await start.click();
  await expect(dialog).toContainText('导出失败，未生成文件：无法连接服务器');
  onSecondPage = (route) => route.continue();
  await dialog.getByRole('button', { name: '重试' }).click();
  await expect(page.getByText('已导出')).toBeVisible();

  await search(page, '没有这所学校');
  await expect(page.getByText('没有符合条件的记录')).toBeVisible();
  await start.click();
  await expect(page.getByText('没有可导出的记录')).toBeVisible();
  expect(downloads).toHaveLength(1);
});

test('offers the ticked rows, and writes their dates as dates', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path: '/org/school', on: site });
  await search(page, '导出100');
  await expect(page.getByRole('row')).toHaveCount(11);
  await toggleColumn(page, '创建时间');
  for (const name of ['导出1003', '导出1007']) {
    await page.getByRole('row', { name }).getByRole('checkbox').check();
  }
  const exported = async (choice) => {
    await page.getByRole('button', { name: '导出', exact: true }).click();
    const downloading = page.waitForEvent('download');
    await page.getByRole('dialog').getByRole('button', { name: choice }).click();
    const book = await new ExcelJS.Workbook().xlsx.readFile(await (await downloading).path());
    await expect(page.getByRole('dialog')).toBeHidden();
    return book.worksheets[0].getSheetValues().slice(2);
  };
  const ticked = await exported('导出勾选的 2 条');
  expect(ticked.map((row) => row[1]).sort((one, other) => one.localeCompare(other))).toEqual([
    '导出1003',
    '导出1007',
  ]);
  // A cell has no time zone, and reads as China's clock did.
  expect(Math.round((ticked[0].at(-1).getTime() - Date.now()) / 3_600_000)).toBe(8);
  expect(await exported('导出全部')).toHaveLength(10);
});
