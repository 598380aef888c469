import { gzipSync } from 'node:zlib';
import { expect, PASSWORD, PHONES, test } from '../fixtures';

/** The scripts that the page fetches from now on: the gzipped size of each, by its address. */
function watchScripts(page) {
  const sizes = new Map<string, Promise<number>>();
  page.on('response', (response) => {
    if (response.headers()['content-type']?.includes('javascript') && !sizes.has(response.url())) {
      sizes.set(
        response.url(),
        response.body().then((body) => gzipSync(body).length),
      );
    }
  });
  return sizes;
}

async function kilobytesOf(name, scripts) {
  const bytes = await Promise.all(scripts.values());
  const weight = bytes.reduce((sum, size) => sum + size) / 1000;
  console.log(`${name}: ${weight.toFixed(1)} kB in ${scripts.size}`);
  return weight;
}

async function logIn(page, password) {
  await page.getByLabel('手机号').fill(PHONES.doctor);
  await page.getByLabel('密码').fill(password);
  await page.keyboard.press('Enter');
}

test('the login form is sent with three scripts, of at most 115 kB gzipped', async ({
  page,
  expectedMessages,
}) => {
  expectedMessages.push(/ERR_FAILED/);
  await page.route(/\/assets\/(?!index-|client-|seal-).*\.js$/, (route) => route.abort());
  const scripts = watchScripts(page);
  await page.goto('/login');
  await logIn(page, 'not-the-password');
  await expect(page.getByRole('alert')).toHaveText('手机号或密码错误');
  expect(await kilobytesOf('Login', scripts)).toBeLessThanOrEqual(115);
  expect(scripts.size).toBe(3);
});

test('the login page reads the site once, and fetches all that Home needs', async ({ page }) => {
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname));
  const scripts = watchScripts(page);
  await Promise.all([page.waitForResponse(/\/App-/), page.goto('/login')]);
  const listed = await page.locator('head link[rel=modulepreload]').count();
  await expect.poll(() => scripts.size).toBe(listed);
  // The ciphers wait until the form is touched.
  expect(asked.filter((path) => path.includes('/seal-'))).toEqual([]);
  await Promise.all([page.waitForResponse(/\/seal-/), page.getByLabel('手机号').focus()]);
  expect(asked.filter((path) => path === '/deployments.json')).toHaveLength(1);
  const fetchedAhead = [...scripts.keys()];
  await logIn(page, PASSWORD);
  await expect(page.getByRole('tabpanel').getByRole('heading').first()).toBeVisible();
  expect([...scripts.keys()]).toEqual(fetchedAhead);
});

test('the first list takes at most 430 kB in 6 scripts, with the shell', async ({
  page,
  signIn,
}) => {
  const scripts = watchScripts(page);
  await signIn(PHONES.superAdmin, { path: '/org/hospital' });
  await expect(page.getByRole('cell', { name: /医院/ }).first()).toBeVisible();
  await page.waitForLoadState('networkidle');
  expect(await kilobytesOf('First list', scripts)).toBeLessThanOrEqual(430);
  expect(scripts.size).toBeLessThanOrEqual(6);
});
