// How the generated screens are worked: by role and text, in whichever tab or dialog is on top.
import { expect } from './fixtures';

export const API = {
  hospital: '/api/sys/hospital',
  campus: '/api/sys/hospital/campus',
  doctor: '/api/sys/doctor',
  school: '/api/sys/school',
  institution: '/api/sys/institution',
  skills: '/api/sys/skills',
};

/** A list's Add button is a link to its form. */
export const button = (within, name) =>
  within
    .getByRole('button', { name, exact: true })
    .or(
      within.getByRole('link', { name, exact: true }).and(within.locator('.RaCreateButton-root')),
    );
export const textbox = (within, name) => within.getByRole('textbox', { name, exact: true });
export const select = (within, name) => within.getByRole('combobox', { name, exact: true });
export const option = (page, name) => page.getByRole('option', { name, exact: true });

/** The rows of the table, without its headings and its totals. */
export const rows = (page) =>
  page
    .getByRole('row')
    .filter({ has: page.getByRole('cell') })
    .and(page.locator(':not(tfoot) > *'));
export const row = (page, text) => rows(page).filter({ hasText: text });

export const question = (page) => page.getByRole('alertdialog');

/** Opens a select or cascader and clicks each option in turn. */
export async function choose(input, ...names) {
  await input.click();
  for (const name of names) {
    await option(input.page(), name).click();
  }
}

export async function openMenu(page, name) {
  await page.getByRole('link', { name, exact: true }).first().click();
  await expect(page.getByRole('table', { name })).toBeVisible();
}

/** The query of every request to `path` from now on. */
export function watch(page, path, method = 'GET') {
  const queries = [];
  page.on('request', (request) => {
    const url = new URL(request.url());
    if (url.pathname === path && request.method() === method) {
      queries.push(Object.fromEntries(url.searchParams));
    }
  });
  return queries;
}

/** The server carries out the next such write, and its answer never arrives. */
export function loseAnswer(page, method, path) {
  let lost = false;
  return page.route(
    ({ pathname }) => path.test(pathname),
    async (route) => {
      if (lost || route.request().method() !== method) {
        return route.fallback();
      }
      lost = true;
      await route.fetch();
      await route.abort();
    },
  );
}

/** A row's action, wherever the row has room for it. */
export async function clickOn(line, name) {
  await button(line, name).or(button(line, '更多')).first().waitFor();
  if (await button(line, name).isVisible()) {
    return button(line, name).click();
  }
  await button(line, '更多').click();
  await line.page().getByRole('menuitem', { name, exact: true }).click();
}
