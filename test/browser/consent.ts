// A guardian's steps on the page that a class's code opens.
import { expect } from './fixtures';
import { button, textbox } from './screen';

export const answerTo = (phone, question, answer) =>
  phone.getByRole('group', { name: question }).getByLabel(answer, { exact: true }).check();

async function drawSignature(phone) {
  const pad = phone.getByRole('img', { name: '签名区' });
  await pad.scrollIntoViewIfNeeded();
  const { x, y } = await pad.boundingBox();
  await phone.mouse.move(x + 30, y + 40);
  await phone.mouse.down();
  await phone.mouse.move(x + 120, y + 110, { steps: 3 });
  await phone.mouse.move(x + 220, y + 40, { steps: 3 });
  await phone.mouse.up();
}

/** Answers "none" to every contraindication, and signs. It does not send. */
export async function fillAnswer(phone, { treatment = '同意', keepData = '同意' } = {}) {
  await answerTo(phone, /^是否同意孩子做/, treatment);
  await answerTo(phone, /^是否同意医院保存/, keepData);
  for (const none of await phone.getByLabel('没有', { exact: true }).all()) {
    await none.check();
  }
  await drawSignature(phone);
}

export async function fillClaim(
  phone,
  child,
  { guardianName = '测试家长', relation = '母亲' } = {},
) {
  await textbox(phone, '孩子姓名').fill(child.name);
  await (child.guardianPhone
    ? textbox(phone, '家长电话后四位').fill(child.guardianPhone.slice(-4))
    : phone.getByLabel('孩子的出生日期').fill(child.birthDate));
  await textbox(phone, '您的姓名').fill(guardianName);
  await answerTo(phone, '您是孩子的', relation);
}

/** From the class's page to the guardian's private one. */
export async function signConsent(phone, child, choices = {}) {
  await fillClaim(phone, child, choices);
  await fillAnswer(phone, choices);
  await button(phone, '提交回执').click();
  await expect(phone.getByRole('heading', { name: '回执已收到' })).toBeVisible();
}
