import { readFileSync } from 'node:fs';
import ExcelJS from 'exceljs';
import { childNumbered } from '../../support/children';
import { importInto } from '../../support/imports';
import { CASES, FLUORIDE, MODELS, molars, SEALANT, SEALED } from '../../support/programme';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../fixtures';
import { frameOf, goWithin } from '../frame';
import { API, button, loseAnswer } from '../screen';

// Shanxi records buccal surfaces.
const HOST = 'sx.localhost';

const LISTS = {
  [API.hospital]: '/org/hospital',
  [API.school]: '/org/school',
  [API.doctor]: '/org/doctor',
  [CASES]: '/diagnose',
};

// The test leaves rows behind, so it has a site of its own.
let site;
test.beforeAll(async () => (site = await startDemo()));
test.afterAll(() => site.stop());

async function fillShanxi(api) {
  const regionCode = '140105';
  const hospital = await api.post(API.hospital, {
    name: '并州（儿童）医院',
    regionCode,
    grade: 2,
    telephone: '0351-8888666',
  });
  const hospitalId = hospital.id;
  const { id: schoolId } = await api.post(API.school, {
    name: '=𠮷祥小学',
    type: 2,
    regionCode,
    hospitalId,
    contact: '无',
  });
  const [{ defaultDepartmentId: departmentId }] = await api.rows(API.campus, { hospitalId });
  const staff = { level: 2, departmentId };
  const one = await api.post(API.doctor, {
    ...staff,
    name: '晋一',
    phone: '12800009101',
    supervise: true,
  });
  const other = await api.post(API.doctor, { ...staff, name: '晋二', phone: '12800009102' });
  const dates = { startDate: '2020-10-01', endDate: '2020-10-09' };
  const modelOf = (modelTypeId) =>
    api.post(MODELS, { modelTypeId, schoolId, hospitalId, year: 2020, ...dates });
  const [sealant, fluoride] = [await modelOf(SEALANT), await modelOf(FLUORIDE)];
  const exam = (day) => ({
    examinerId: one.id,
    operatorId: other.id,
    examDate: day,
    treatmentDate: day,
  });
  const treated = { ...exam('2020-10-02'), consent: 'given', consentDate: '2020-09-20' };
  const add = (model, serial, values) =>
    api.post(CASES, { modelId: model.id, ...childNumbered(250_000 + serial), ...values });

  const [single, multiple, count] = (await api.get(`${MODELS}/${sealant.id}/sheet`)).form.questions;
  const bothSurfaces = {
    ...SEALED,
    surfaces: { occlusal: { sealed: true }, buccal: { sealed: true } },
  };
  const first = await add(sealant, 1, {
    ...treated,
    teeth: molars(SEALED, {
      26: { code: '0', indicated: true, reason: 'absent' },
      36: bothSurfaces,
      55: { code: 'C' },
    }),
    answers: { [single.id]: single.options[1], [multiple.id]: multiple.options, [count.id]: 0 },
    pathogenIds: (await api.rows('/api/fad/etiology')).slice(-2).map(({ id }) => id),
    note: '第一行\n第二行',
  });
  await add(sealant, 2, { idCard: null, className: '向日葵', absence: 'leave' });
  const revisit = await api.post(`${MODELS}/${sealant.id}/revisit`, {
    startDate: '2021-01-05',
    endDate: '2021-01-05',
  });
  const [recheck] = await api.rows(CASES, { modelId: revisit.id });
  await api.change(CASES, recheck.id, {
    ...exam('2021-01-05'),
    teeth: {
      16: { code: '0', retention: 'lost', resealed: true },
      26: SEALED,
      36: {
        code: '6',
        surfaces: { occlusal: { retention: 'intact' }, buccal: { retention: 'lost' } },
      },
      46: { code: '6', retention: 'intact' },
    },
  });
  await api.change(CASES, first.id, { consent: 'withdrawn', consentDate: '2021-02-01' });
  const mouth = [50, 60, 70, 80].flatMap((side) =>
    [1, 2, 3, 4, 5].map((tooth) => [side + tooth, { code: 'A' }]),
  );
  const teeth = Object.fromEntries(mouth);
  await add(fluoride, 3, { ...treated, teeth, fluorideApplied: true, fluorideMethod: 0 });
  await add(fluoride, 4, { ...treated, teeth, contraindications: ['asthma', 'ulcer'] });
}

/** The test's hospital and its rows, without the demo's. */
async function ownRows(api, path, query) {
  const rows = await api.rows(path, query);
  return rows.filter(({ name, names }) => (names.hospitalId ?? name).startsWith('并州'));
}

/** The rows, with names in place of ids and without their stamps. */
async function contentsOf(api, path) {
  const rows = await ownRows(api, path, { reveal: true });
  const told = rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).filter(
        ([key]) => !/^(id|version|createdAt|updatedAt|doctors)$|Id$/.test(key),
      ),
    ),
  );
  const key = (row) => `${row.name} ${row.yearType}`;
  return told.toSorted((one, other) => key(one).localeCompare(key(other)));
}

async function empty(api, ...paths) {
  for (const path of paths) {
    for (const { id } of await ownRows(api, path, {
      order: path === MODELS || path === CASES ? '-yearType' : '-id',
    })) {
      await api.delete(`${path}/${id}`);
    }
  }
}

async function saved(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFileSync(await download.path());
}

async function open(page, route) {
  // The router numbers the history entries, so it must have started.
  await expect(frameOf(page).pane).toBeVisible();
  await goWithin(page, route);
  await expect(page.getByRole('table', { name: TITLES[route] })).toBeVisible();
}

const TITLES = {
  '/org/hospital': /医院|Hospital/,
  '/org/school': /学校|School/,
  '/org/doctor': /医生|Doctor/,
  '/diagnose': /个案|Case/,
};

async function showAllColumns(page) {
  await page.getByRole('button', { name: /columns/i }).click();
  await page.getByRole('menuitemcheckbox', { checked: false }).evaluateAll(async (items) => {
    for (const item of items) {
      item.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  await page.keyboard.press('Escape');
}

test('what the lists export imports again, in Chinese by default and in English with all columns', async ({
  page,
  signIn,
}) => {
  test.slow();
  const api = await signIn(PHONES.superAdmin, { host: HOST, path: '/org/hospital', on: site });
  await fillShanxi(api);
  const exportAll = async (name, prepare = async (_page) => {}) => {
    const files = {};
    for (const [path, route] of Object.entries(LISTS)) {
      await open(page, route);
      await prepare(page);
      files[path] = await saved(page, () => button(page, name).click());
    }
    return files;
  };
  const chinese = await exportAll('导出');
  await button(page, '语言').click();
  await page.getByRole('menu').getByText('English').click();
  const english = await exportAll('Export', showAllColumns);

  const original = {};
  for (const path of Object.keys(LISTS)) {
    original[path] = await contentsOf(api, path);
    for (const files of [chinese, english]) {
      const { outcomes, faults, unread } = await importInto(api, path, files[path]);
      expect([new Set(outcomes), faults]).toEqual([new Set(['unchanged']), []]);
      expect(unread.filter(({ reason }) => reason === 'unknown' || reason === 'repeated')).toEqual(
        [],
      );
    }
  }
  const expectRestored = async (files, ...paths) => {
    for (const path of paths) {
      expect((await importInto(api, path, files[path])).faults).toEqual([]);
      expect(await contentsOf(api, path)).toEqual(original[path]);
    }
  };
  for (const files of [chinese, english]) {
    await empty(api, CASES);
    await expectRestored(files, CASES);
  }
  await empty(api, CASES, MODELS, API.doctor, API.school, API.hospital);
  await expectRestored(english, API.hospital, API.school, API.doctor);
  await empty(api, API.doctor, API.school, API.hospital);
  await expectRestored(chinese, API.hospital, API.school);

  await open(page, LISTS[API.doctor]);
  await button(page, 'Import').click();
  const dialog = page.getByRole('dialog', { name: 'Import: Doctor' });
  const upload = (name, buffer) =>
    dialog.getByLabel('Spreadsheet').setInputFiles({ name, mimeType: '', buffer });
  await upload('typed.csv', Buffer.from('姓名,手机号,爱好\n晋三,123,围棋'));
  await expect(
    dialog.getByRole('row', { name: /2 手机号 Enter a valid mobile number/ }),
  ).toBeVisible();
  await expect(dialog.getByRole('note')).toContainText('not imported: 爱好');
  await expect(button(dialog, 'Nothing to import')).toBeDisabled();
  await upload('doctors.xlsx', chinese[API.doctor]);
  await expect(dialog.getByRole('row', { name: /晋一 New/ })).toBeVisible();
  await expectAccessibleAtRest(page);
  await expect(button(dialog, 'cancel')).toBeVisible();
  const passwords = await saved(page, () => button(dialog, 'Import 2 rows').dblclick());
  await expect(dialog).toContainText('2 added, 0 updated');
  expect(await contentsOf(api, API.doctor)).toEqual(original[API.doctor]);
  const [sheet] = (await new ExcelJS.Workbook().xlsx.load(passwords as never)).worksheets;
  expect(sheet?.getSheetValues().slice(2)).toEqual(
    ['晋二', '晋一'].map((name) => [
      undefined,
      name,
      expect.stringMatching(/^128/),
      expect.stringMatching(/^\w{12}$/),
    ]),
  );
});

test('the dialog previews a file, imports it and saves the passwords', async ({
  page,
  signIn,
  expectedMessages,
}) => {
  await signIn(PHONES.hospitalAdmin, { path: '/', on: site });
  await open(page, LISTS[API.doctor]);
  await button(page, '导入').click();
  const dialog = page.getByRole('dialog');
  const choose = (level) =>
    dialog.getByLabel('表格文件').setInputFiles({
      name: '医生.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(
        `姓名,手机号,职称,院区,科室\n甲一,12800008031,${level},主院区,口腔科\n甲二,1,${level},主院区,口腔科`,
      ),
    });
  await choose('主治医师');
  await expect(dialog.getByRole('definition')).toHaveText(['1', '0', '0', '1']);
  expectedMessages.push(/ERR_FAILED/);
  await loseAnswer(page, 'POST', /import$/);
  await button(dialog, '确认导入 1 条').click();
  await expect(dialog).toContainText('上传中断');
  const download = page.waitForEvent('download');
  await button(dialog, '确认导入 1 条').click();
  expect((await download).suggestedFilename()).toContain('一次性密码');
  await expect(dialog).toContainText('导入完成：新增 1 条，更新 0 条。');

  await choose('主任医师');
  await expect(dialog.getByRole('definition')).toHaveText(['0', '1', '0', '1']);
  await dialog.getByRole('checkbox').click();
  await expect(button(dialog, '没有需要导入的')).toBeDisabled();
});
