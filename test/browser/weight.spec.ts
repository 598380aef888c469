import { gzipSync } from 'node:zlib';
import { expect, PASSWORD, PHONES, test } from './fixtures';

/** Starts counting the scripts that the page fetches. Gives a function that weighs them, in kB. */
function weighScripts(page) {
  const sizes = new Map<string, Promise<number>>();
  page.on('response', (response) => {
    if (response.headers()['content-type']?.includes('javascript')) {
      sizes.set(
        response.url(),
        response.body().then((body) => gzipSync(body).length),
      );
    }
  });
  return async () => {
    await page.waitForLoadState('networkidle');
    const bytes = await Promise.all(sizes.values());
    expect(bytes).not.toEqual([]);
    return bytes.reduce((sum, size) => sum + size) / 1000;
  };
}

test('the login page loads at most 90 kB of gzipped script', async ({ page }) => {
  const weigh = weighScripts(page);
  await page.goto('/login');
  await page.getByLabel('手机号').fill(PHONES.doctor);
  await page.getByLabel('密码').fill(PASSWORD);
  const weight = await weigh();
  console.log(`Login page: ${weight.toFixed(1)} kB`);
  expect(weight).toBeLessThanOrEqual(90);
});

test('the first list loads at most 420 kB, shell included', async ({ page, signIn }) => {
  const weigh = weighScripts(page);
  await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  await expect(page.getByRole('cell', { name: /医院/ }).first()).toBeVisible();
  const weight = await weigh();
  console.log(`First list: ${weight.toFixed(1)} kB`);
  expect(weight).toBeLessThanOrEqual(420);
});
