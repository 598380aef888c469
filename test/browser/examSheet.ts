// Working the exam sheet.
import { expect } from './fixtures';
import { button, select, textbox } from './screen';

/** The keys for a typical child, with the one that saves and moves on. */
export const TYPICAL = {
  sealant: ['KeyS', 'KeyS', 'KeyS', 'KeyS', 'Enter'],
  revisit: ['KeyA', 'Enter'],
  fluoride: ['Space', 'KeyF', 'Enter'],
};

export const chair = (page) => page.getByRole('region', { name: '当前儿童' });
export const childInChair = (page) => chair(page).getByRole('heading', { level: 2 }).first();
export const roll = (page) => page.getByRole('list', { name: '儿童名单' }).getByRole('listitem');
export const waiting = (page) => page.getByRole('link', { name: /条待上传$/ });

export async function press(page, keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** Records consent for the class of the child in the chair, but for those named. */
export async function recordConsent(page, refusing = []) {
  await button(page, '全班知情同意').click();
  const dialog = page.getByRole('dialog');
  for (const name of refusing) {
    await button(dialog.getByRole('group', { name }), '不同意').click();
  }
  await dialog.getByRole('button', { name: /均已交回并同意$/ }).click();
  await dialog.getByRole('button', { name: /^登记 \d+ 人$/ }).click();
  await expect(page.getByRole('dialog', { includeHidden: true })).toHaveCount(0);
}

export async function addWalkIn(page, { name, gender, birthDate }, className) {
  await button(page, '现场添加').click();
  const form = page.getByRole('dialog');
  await textbox(form, '姓名').fill(name);
  await select(form, '性别').selectOption(gender ? '女' : '男');
  await form.getByLabel('出生日期').fill(birthDate);
  if (className) {
    await textbox(form, '班级').fill(className);
  }
  await button(form, '添加').click();
  await expect(page.getByRole('dialog', { includeHidden: true })).toHaveCount(0);
  await expect(childInChair(page)).toHaveText(name);
}

export async function expectAllSent(page) {
  await expect(waiting(page)).toBeHidden();
  await expect(roll(page).filter({ hasText: /待上传|需处理|未保存/ })).toHaveCount(0);
}
