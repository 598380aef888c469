import { readdirSync } from 'node:fs';
import { removeFolder, scratchFolder } from '../../../support/demoFolder';
import { expect, expectAccessibleAtRest, PHONES, startDemo, test } from '../../fixtures';
import { button } from '../../screen';

const path = '/system/status';

test('the system page says that no backups are set up', async ({ page, signIn }) => {
  await signIn(PHONES.superAdmin, { path });
  await expect(page.getByRole('region', { name: '备份' })).toContainText(
    /尚未设置定时备份.*还没有/,
  );
  await expect(button(page, '立即备份')).toHaveCount(0);
  await expect(page.getByRole('region', { name: '文件存储' })).toContainText('正常');
  await expect(page.getByRole('region', { name: '定时任务' })).toContainText('清理过期数据');
  await expectAccessibleAtRest(page);
});

test('a super admin backs up now, and sees it done', async ({ page, signIn }) => {
  const folder = scratchFolder();
  const on = await startDemo(['--backup-folder', folder]);
  try {
    await signIn(PHONES.superAdmin, { path, on });
    const backups = page.getByRole('region', { name: '备份' });
    await button(backups, '立即备份').click();
    await expect(backups.getByRole('row', { name: /成功 [\d.]+ [KM]B/ })).toContainText(folder);
    await expect(backups).toContainText(readdirSync(folder)[0]);
    await expect(button(backups, '立即备份')).toBeEnabled();
    await page.close();
  } finally {
    await on.stop();
    removeFolder(folder);
  }
});
