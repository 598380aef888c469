// The steps from a finished exam to its parents: review, print, and the pages that need no login.
import { gzipSync } from 'node:zlib';
import { expect } from './fixtures';
import { button, rows, textbox } from './screen';

/** On the list of cases, as an admin: approves the examined cases of the page on show. */
export async function approveListedCases(page) {
  await expect(rows(page).first()).toBeVisible();
  await page.getByRole('checkbox', { name: '全选本页' }).check();
  await page.getByRole('button', { name: /^批量审核/ }).click();
  await button(page.getByRole('dialog'), '确定').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** A phone-sized page in a browser that has never signed in. Close its `context()` afterwards. */
export async function parentsPhone(page) {
  const context = await page
    .context()
    .browser()
    .newContext({
      baseURL: new URL(page.url()).origin,
      viewport: { width: 390, height: 844 },
    });
  return context.newPage();
}

/** What every family's page must be, as it stands now: light, legible, and no wider than the phone. */
export async function expectPhonePage(phone) {
  const { files, small, overflow } = await phone.evaluate(async () => {
    const fetched = [
      location.href,
      ...performance.getEntriesByType('resource').map(({ name }) => name),
    ];
    // An earlier check's own fetches are among the entries.
    const own = [...new Set(fetched)].filter((url, at) => at === 0 || /\.(js|css|json)$/.test(url));
    return {
      files: await Promise.all(own.map(async (url) => (await fetch(url)).text())),
      small: [...document.querySelectorAll('body *')]
        .filter((each) =>
          [...each.childNodes].some((node) => node instanceof Text && node.data.trim()),
        )
        .filter((each) => each.getClientRects().length > 0)
        .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 14)
        .map((each) => each.textContent),
      overflow: document.documentElement.scrollWidth - innerWidth,
    };
  });
  const bytes = files.reduce((sum, text) => sum + gzipSync(text).length, 0);
  expect(bytes, 'page, scripts and styles, gzipped').toBeLessThan(120_000);
  expect(small, 'text under 14 px').toEqual([]);
  expect(overflow, 'pixels beyond the screen').toBeLessThanOrEqual(0);
}

/** Fills in and sends the form of the ID-number page. */
export async function proveParenthood(phone, { name, guardianPhone }) {
  await textbox(phone, '孩子姓名').fill(name);
  await textbox(phone, '家长电话后四位').fill(guardianPhone?.slice(-4) ?? '');
  await button(phone, '查看结果').click();
}

/** Opens a child's latest result signed out, and gives that page. */
export async function openAsParent(page, child) {
  const phone = await parentsPhone(page);
  await phone.goto(`/xtskqyy/diagnose/${child.idCard}`);
  await proveParenthood(phone, child);
  await expect(phone.getByRole('heading', { name: `${child.name}的口腔检查结果` })).toBeVisible();
  await expectPhonePage(phone);
  return phone;
}

/** On a print page: prints it to PDF, and counts the sheets. */
export async function sheetsPrinted(page) {
  await expect(button(page, '打印')).toBeEnabled();
  await expect(page.getByRole('article').first()).toBeVisible();
  const pdf = await page.pdf({ preferCSSPageSize: true });
  return pdf.toString('latin1').match(/\/Type \/Page\b/g).length;
}
