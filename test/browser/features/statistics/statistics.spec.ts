import ExcelJS from 'exceljs';
import { schoolYearOf, today } from '../../../../src/config/calendar';
import { childNumbered } from '../../../support/children';
import { expect, expectAccessibleAtRest, PHONES, test } from '../../fixtures';
import { frameOf } from '../../frame';
import { button, select } from '../../screen';

const STATISTICS = '/api/fad/statistics';
const SEALANT = { modelTypeId: 1, year: schoolYearOf(today()) - 1 };
const AWKWARD = '=<img src=x>一班';

const percent = (numerator, denominator) => `${((100 * numerator) / denominator).toFixed(2)}%`;
const rowOf = (pane, name) =>
  pane.getByRole('row').filter({ has: pane.page().getByRole('rowheader', { name }) });

async function exported(pane) {
  const [file] = await Promise.all([
    pane.page().waitForEvent('download'),
    button(pane, '导出').click(),
  ]);
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(await file.path())).worksheets;
  const headings = sheet.getRow(5).values;
  const groups = sheet.getRow(4).values;
  const column = (group, heading) =>
    sheet.getColumn(headings.findIndex((text, at) => text === heading && groups[at] === group));
  return { sheet, column, names: sheet.getColumn(1).values };
}

test('figures drill down to their cases, and export as a sheet to sign', async ({
  page,
  server,
  signIn,
}) => {
  const { pane, sidebar, open } = frameOf(page);
  const api = await signIn(PHONES.superAdmin, { path: '/wgfb/second' });
  const revisits = { ...SEALANT, yearType: 2 };
  const trail = pane.getByRole('navigation', { name: '统计范围' });

  await test.step('it opens on the latest year with revisits, and each level equals the API', async () => {
    for (const query of [
      { by: 'region', level: 'province' },
      { by: 'region', level: 'city', regionCode: '330000' },
      { by: 'region', level: 'district', regionCode: '330100' },
      { by: 'school', regionCode: '330106' },
    ]) {
      const { list, sum } = await api.get(STATISTICS, { ...revisits, ...query });
      const [first] = list;
      for (const [name, { intactTeeth, recheckedTeeth }] of [
        [first.name, first],
        ['合计', sum],
      ]) {
        await expect(rowOf(pane, name).getByRole('cell').nth(5)).toContainText(
          `${percent(intactTeeth, recheckedTeeth)} ${intactTeeth} / ${recheckedTeeth}`,
        );
      }
      await rowOf(pane, first.name).getByRole('link').click();
    }
    await expect(trail).toContainText(/全部地区.*浙江省.*杭州市.*西湖区.*小学/);
    await expect(button(pane, '按模型')).toHaveAttribute('aria-pressed', 'true');
    await expect(pane.getByRole('img', { name: '本页对比: 完好率' })).toContainText('目标 85%');
    await expectAccessibleAtRest(page);
  });

  await test.step('a count opens its cases, and a case its report', async () => {
    const schoolId = new URL(page.url()).searchParams.get('schoolId');
    const query = { ...revisits, schoolId, count: 'intactTeeth' };
    const { list, total, sum } = await api.get(`${STATISTICS}/cases`, query);
    const count = rowOf(pane, '合计').getByRole('cell').nth(2);
    await expect(count).toHaveText(String(sum));
    await count.getByRole('button').click();
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText(`完好牙数 ${sum}，来自 ${total} 个个案`);
    await expect(dialog.getByRole('link').first()).toHaveText(list[0].name);
    await expect(dialog.getByRole('link').first()).toHaveAttribute(
      'href',
      `/diagnose/detail/${list[0].id}`,
    );
    await button(dialog, '关闭').click();
  });

  await test.step('the trail and the back button lead up again', async () => {
    await trail.getByRole('link', { name: '浙江省' }).click();
    await expect(rowOf(pane, '宁波市')).toBeVisible();
    await page.goBack();
    await expect(trail).toContainText('小学');
    await select(pane, '学校').click();
    const schools = await api.rows('/api/sys/school', { regionCode: '330106', order: '+name' });
    await expect(page.getByRole('option')).toHaveText(schools.map(({ name }) => name));
    await page.keyboard.press('Escape');
  });

  await test.step('the city page sets both rounds and the quota side by side', async () => {
    await open('封闭市级汇总');
    await select(pane, '年度').click();
    await page.getByRole('option', { name: `${SEALANT.year}年` }).click();
    await expect(page).toHaveURL(new RegExp(`year=${SEALANT.year}`));
    const city = { ...SEALANT, regionCode: '330100' };
    const [first, second, quota] = await Promise.all([
      api.get(STATISTICS, { ...city, yearType: 1 }),
      api.get(STATISTICS, { ...city, yearType: 2 }),
      api.get(`${STATISTICS}/quota`, { ...SEALANT, level: 'city' }),
    ]);
    const { column, names } = await exported(pane);
    const logged = await api.rows('/api/sys/log/operation', { resource: 'statistics' });
    expect(logged).toMatchObject([{ action: 'export' }]);
    const at = names.indexOf('杭州市');
    expect(column('初诊', '封闭牙数').values[at]).toBe(first.sum.sealedTeeth);
    expect(column('复查', '完好牙数').values[at]).toBe(second.sum.intactTeeth);
    const [named, unnamed] = ['330100', null].map((code) =>
      quota.list.find(({ id }) => id === code),
    );
    const line = (row) =>
      ['任务量（牙）', '完成量（牙）'].map((name) => column('年度任务', name).values[row]);
    expect(line(at)).toEqual([named.quota, first.sum.sealedTeeth + second.sum.sealedTeeth]);
    expect(line(names.indexOf('未指定地区的任务'))).toEqual([unnamed.quota, '—']);
  });

  await test.step('the export has every row, and names stay text there and in a tooltip', async () => {
    const admin = await server.api(PHONES.hospitalAdmin);
    const [school] = await admin.rows('/api/sys/school', { type: 2 });
    const dates = { year: 2019, startDate: '2019-10-01', endDate: '2019-10-09' };
    const planned = { modelTypeId: 1, schoolId: school.id, name: AWKWARD, ...dates };
    const model = await admin.post('/api/fad/model', planned);
    const child = await admin.post('/api/fad/diagnose', { modelId: model.id, ...childNumbered(1) });
    const { total, sum } = await api.get(STATISTICS, { modelTypeId: 1, yearType: 1 });

    await page.goto('/statistics/model?year=all&perPage=5&order=examined.1&dateTo=soon');
    await expect(sidebar.locator('[aria-current=page]')).toHaveText('数据统计');
    await expect(pane.getByRole('alert')).toContainText('已忽略：结束日期');
    await expect(pane.getByRole('rowheader')).toHaveCount(5 + 1);
    await expect(rowOf(pane, AWKWARD)).toContainText('— 0 / 0');
    const chart = pane.getByRole('img', { name: /^本页对比/ });
    await chart.hover({ position: { x: 300, y: 40 } });
    await expect(chart.getByText(AWKWARD)).toHaveCount(2);
    await expect(chart.locator('img')).toHaveCount(0);

    const { sheet, column, names } = await exported(pane);
    const last = 6 + total;
    expect(total).toBeGreaterThan(5);
    expect([names[1], names[6], names[last]]).toEqual(['数据统计', AWKWARD, '合计']);
    expect(names[2]).toMatch(/模型类型：窝沟封闭 +年度：全部年度 +轮次：初诊 +地区：全部地区/);
    expect(names[3]).toMatch(/导出时间.*\d{4}-\d\d-\d\d \d\d:\d\d/);
    expect(names).toContain('封闭率 = 适应证且已封闭人数 ÷ 适应证人数，目标 90%');
    expect(sheet.model.merges).toEqual(expect.arrayContaining(['A4:A5', 'C4:H4']));
    expect(column('窝沟封闭', '封闭牙数').values[last]).toBe(sum.sealedTeeth);
    expect(column('龋病（恒牙，仅目标牙）', '龋均 DMFT').values[6]).toBe('—');
    const rate = sheet.getCell(last, column('窝沟封闭', '封闭率').number);
    expect(rate.value).toBeCloseTo(sum.sealedChildren / sum.indicatedChildren, 4);
    expect(rate.numFmt).toBe(rate.value < 0.9 ? '"▼"0.00%' : '0.00%');

    await admin.delete(`/api/fad/diagnose/${child.id}`);
    await admin.delete(`/api/fad/model/${model.id}`);
  });
});
