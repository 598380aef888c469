// Planning a visit through the screens. Each step starts anywhere in the signed-in app.
import { fileURLToPath } from 'node:url';
import { expect } from './fixtures';
import { button, choose, option, row, select, textbox } from './screen';

const menuItem = (page, name) => page.getByRole('menuitem', { name, exact: true });

/** The path of a sample roster, such as `clean.csv`. */
export const sampleRoster = (name) =>
  fileURLToPath(new URL(`../fixtures/rosters/${name}`, import.meta.url));

/** Opens 设置, 执行, 个案 or 任务量 from the menu. */
export async function openProgrammePage(page, name) {
  const section = button(page, '医疗机构执行');
  if ((await section.getAttribute('aria-expanded')) !== 'true') {
    await section.click();
  }
  await page.getByRole('link', { name, exact: true }).first().click();
  await expect(page.getByRole('table', { name, exact: true })).toBeVisible();
}

/** The row of the model with exactly this name, in 设置 or 执行. */
export async function findModel(page, list, name) {
  await openProgrammePage(page, list);
  await textbox(page, '关键字').fill(name);
  const found = row(page, name).filter({ has: page.getByText(name, { exact: true }) });
  await expect(found).toBeVisible();
  return found;
}

/** Searches a select for each name in turn, and picks it. */
export async function pick(input, ...names) {
  for (const name of names) {
    await input.fill(name);
    await option(input.page(), name).click();
  }
  await input.blur();
}

/** Presses 确定, and gives the data that the server answers `path` with. */
async function save(page, path) {
  const answered = page.waitForResponse(
    (response) => response.request().method() === 'POST' && path.test(response.url()),
  );
  await button(page, '确定').click();
  const { code, message, data } = await (await answered).json();
  expect(code, message).toBe(200);
  await expect(button(page, '确定')).toBeHidden();
  return data;
}

/**
 * Makes a model of the type named `type` for each school, and gives the models. A hospital admin
 * leaves out `hospital`; `year` is written as 2026年, and is this school year if left out.
 */
export async function createModels(page, plan) {
  const { type, schools, hospital, year, doctors = [], startDate, endDate } = plan;
  await openProgrammePage(page, '设置');
  await button(page, '新增').click();
  await menuItem(page, type).click();
  await pick(select(page, '学校').and(page.locator('form input')), ...schools);
  if (year) {
    await choose(select(page, '年度'), year);
  }
  if (hospital) {
    await pick(select(page, '执行医院'), hospital);
  }
  await textbox(page, '开始日期').fill(startDate);
  await textbox(page, '结束日期').fill(endDate);
  await pick(select(page, '执行医生'), ...doctors);
  return save(page, /\/model\/batch$/);
}

/** Opens a model's roster page from 执行, and previews `file`: a path, or Playwright's payload. */
export async function previewRoster(page, modelName, file) {
  await button(await findModel(page, '执行', modelName), '导入名单').click();
  await page.getByRole('tabpanel').getByLabel('名单文件').setInputFiles(file);
  await expect(button(page, '确认导入')).toBeVisible();
}

export async function importRoster(page, modelName, file) {
  await previewRoster(page, modelName, file);
  await button(page, '确认导入').click();
  await expect(page.getByText(/^已导入 \d+ 名儿童/)).toBeVisible();
}

/** Makes a revisit on the proposed dates unless others are given, and gives the new model. */
export async function makeRevisit(page, modelName, { startDate, endDate, samplePercent } = {}) {
  await button(await findModel(page, '设置', modelName), '更多').click();
  await menuItem(page, '创建复查').click();
  const dialog = page.getByRole('dialog', { name: '新增复查' });
  if (startDate) {
    await textbox(dialog, '开始日期').fill(startDate);
    await textbox(dialog, '结束日期').fill(endDate);
  }
  if (samplePercent) {
    await dialog.getByRole('switch', { name: '抽样复查' }).check();
    await dialog.getByLabel('抽样比例（%）').fill(String(samplePercent));
  }
  return save(page, /\/revisit$/);
}

export async function openExamSheet(page, modelName) {
  await button(await findModel(page, '执行', modelName), '录入检查').click();
  await expect(page).toHaveURL(/\/diagnose\/model\/add\/\d+/);
}
