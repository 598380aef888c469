import { readFileSync } from 'node:fs';
import { readKeyFile } from '../../../../src/engine/server/backup/encryption';
import { verifyBackup } from '../../../../src/engine/server/backup/verify';
import { expect, expectAccessibleAtRest, PASSWORD, PHONES, startDemo, test } from '../../fixtures';
import { button } from '../../screen';

const path = '/system/status';

test('with no options backups are scheduled, and none may leave yet', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path });
  await expect(page.getByRole('region', { name: '备份' })).toContainText(
    /02:00.*backups 保留最近 14 份/,
  );
  await expect(button(page, '设置存储桶')).toBeDisabled();
  await expect(page.getByRole('region', { name: '文件存储' })).toContainText('正常');
  await expect(page.getByRole('region', { name: '定时任务' })).toContainText('清理过期数据');
  await expectAccessibleAtRest(page);
});

test('a super admin makes a recovery key on Home, backs up, and downloads what it opens', async ({
  page,
  signIn,
}) => {
  const on = await startDemo();
  const saved = async (click) =>
    (await Promise.all([page.waitForEvent('download'), click.click()]))[0].path();
  try {
    // As on plain HTTP.
    await page.addInitScript(() => delete Crypto.prototype.subtle);
    await signIn(PHONES.superAdmin, { on });
    await button(page, '生成恢复密钥').click();
    const dialog = page.getByRole('dialog');
    const keyFile = await saved(button(dialog, '下载密钥文件'));
    await button(dialog, '已保存，下一步').click();
    const [ending, password] = ['密钥的最后 8 位', '您的登录密码'].map((name) =>
      dialog.getByLabel(name),
    );
    await ending.fill('12345678');
    await password.fill('not-mine');
    await button(dialog, '确定').click();
    await expect(dialog).toContainText('与密钥的结尾不符');
    await ending.fill(readFileSync(keyFile, 'utf8').trim().slice(-8).toLowerCase());
    await button(dialog, '确定').click();
    await expect(dialog).toContainText('密码不正确');
    await expectAccessibleAtRest(page);
    await password.fill(PASSWORD);
    await button(dialog, '确定').click();
    await expect(dialog).toHaveCount(0);
    await expect(button(page, '生成恢复密钥')).toHaveCount(0);

    await page.goto(on.origin() + path);
    const backups = page.getByRole('region', { name: '备份' });
    await button(backups, '立即备份').click();
    await expect(button(backups, '下载').nth(1)).toBeVisible({ timeout: 60_000 });
    await button(backups, '下载').first().click();
    await password.fill(PASSWORD);
    const file = await saved(button(dialog, '确定'));
    expect(await verifyBackup(file, await readKeyFile(keyFile))).toHaveProperty('tables.diagnose');
    await page.close();
  } finally {
    await on.stop();
  }
});
