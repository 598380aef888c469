import { readFileSync } from 'node:fs';
import { codeFor } from '../../../support/authenticator';
import { Client } from '../../../support/client';
import { expect, expectAccessibleAtRest, PASSWORD, PHONES, test } from '../../fixtures';
import { button } from '../../screen';

const DOCTORS = '/api/sys/doctor';
const OWN_PASSWORD = 'Lanhua#88';

test('a doctor adds a second factor, ends a session, and signs in past a stranger', async ({
  page,
  server,
}) => {
  const admin = await server.api(PHONES.superAdmin);
  const [{ departmentId }] = await admin.rows(DOCTORS, { phone: PHONES.doctor });
  const phone = '12877770031';
  const doctor = await admin.post(DOCTORS, { name: '两步', phone, level: 1, departmentId });
  const password = page.getByLabel('密码', { exact: true });
  const code = page.getByLabel('验证码');
  const userMenu = page.getByRole('button', { name: '用户菜单' });
  const dialog = page.getByRole('dialog');
  const logIn = async (typed = OWN_PASSWORD) => {
    await page.getByLabel('手机号').fill(phone);
    await password.fill(typed);
    await button(page, '登录').click();
  };
  const choose = async (wanted) => {
    await page.getByLabel('新密码').fill(wanted);
    await page.getByLabel('确认密码').fill(wanted);
    await button(page, '确定').click();
  };

  await page.goto('/login');
  await logIn(doctor.oneTimePassword);
  await page.getByLabel('旧密码').fill(doctor.oneTimePassword);
  await choose('woaini1314');
  await expect(page.getByLabel('新密码')).toHaveAccessibleDescription(/常用密码/);
  await choose(OWN_PASSWORD);
  await logIn();

  const elsewhere = await server.api(phone, { password: OWN_PASSWORD });
  await userMenu.click();
  await page.getByRole('menuitem', { name: '账号安全' }).click();
  const sessions = dialog.getByRole('listitem');
  await expect(sessions).toHaveText([/Chrome.*127\.0\.0\.1 · 最近使用.*当前/, /退出$/]);
  await expectAccessibleAtRest(page);
  await button(sessions.last(), '退出').click();
  await expect(sessions).toHaveCount(1);
  expect((await elsewhere.call('GET', '/user')).code).toBe(401);

  await button(dialog, '开启两步验证').click();
  await password.fill(OWN_PASSWORD);
  await button(dialog, '确定').click();
  await expect(dialog.getByRole('img', { name: '验证器二维码' })).toBeVisible();
  const secret = await dialog.locator('code').innerText();
  await code.fill(codeFor(secret));
  await button(dialog, '确定').click();
  const [file] = await Promise.all([page.waitForEvent('download'), button(dialog, '下载').click()]);
  const saved = readFileSync(await file.path(), 'utf8')
    .split('\r\n')
    .slice(2);
  await page.keyboard.press('Escape');
  await expect(dialog.getByRole('listitem')).toHaveText(saved);
  await button(dialog, '我已保存').click();
  await button(dialog, '更新恢复码').click();
  await password.fill(OWN_PASSWORD);
  await code.fill(saved[0]);
  await button(dialog, '确定').click();
  await button(dialog, '我已保存').click();
  await expect(dialog).toContainText('恢复码还剩 10 个');
  await button(dialog, '关闭').click();

  await userMenu.click();
  await page.getByRole('menuitem', { name: '退出登录' }).click();
  await button(page.getByRole('alertdialog'), '确定').click();
  const stranger = await Client.at(admin.url);
  const body = { phone, password: PASSWORD };
  const guesses = Array.from({ length: 6 }, () =>
    stranger.call('POST', '/api/login/password', { body }),
  );
  expect((await Promise.all(guesses)).map((answer) => answer.code)).toContain(429);
  await logIn();
  await expect(code).toBeFocused();
  await code.fill(saved[1]);
  await page.keyboard.press('Enter');
  await expect(code).toHaveAccessibleDescription(/验证码不正确/);
  await code.fill(codeFor(secret, 1));
  await page.keyboard.press('Enter');
  await expect(userMenu).toBeVisible();
  await admin.delete(`${DOCTORS}/${doctor.id}`);
});
