// The built pages on nginx alone, with the API on another host, in a real browser.
import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect as expectOnPage } from '@playwright/test';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../scripts/browser';
import { Client, PASSWORD, PHONES } from '../support/client';
import { ROOT, serve } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { png } from '../support/files';
import { startFront, startProxy, visitPrivateAddresses } from './support/front';
import { startPostgres } from './support/postgres';
import { freePorts } from './support/programs';

const HOSPITALS = '/api/sys/hospital';
const see = expectOnPage.configure({ timeout: 60_000 });

// The second host stands for the same pages as the server itself would serve them.
const hosts = ['pages.localhost', '127.0.0.1'];
const [data, web] = [scratchFolder(), scratchFolder()];
let postgres, server, api, apiBase, pages;

beforeAll(async () => {
  postgres = await startPostgres();
  const [port] = await freePorts(1);
  api = await startProxy([{ port }]);
  apiBase = `https://api.localhost:${api.port}`;
  const deployments = join(data, 'deployments.json');
  writeFileSync(deployments, JSON.stringify([{ name: 'zj', hosts, apiBase }]));
  server = await serve(
    ['--demo', '--data', data, '--database-url', postgres.url, '--deployments', deployments],
    { port },
  );

  // The manual's two steps.
  cpSync(join(ROOT, 'dist/web'), web, { recursive: true });
  const published = await fetch(`${api.url}/deployments.json`);
  writeFileSync(join(web, 'deployments.json'), await published.text());
  chmodSync(web, 0o755);
  pages = await startFront('nginx-static.conf', {
    'https://api.example.org': apiBase,
    '/var/www/oral-health-admin': web,
  });
});

afterAll(async () => {
  await server?.stop();
  await Promise.all([pages?.remove(), api?.remove(), postgres?.remove()]);
  [data, web].forEach(removeFolder);
});

test('an admin signs in, lists, uploads and saves across origins', async () => {
  // A service worker is refused over a certificate that only the page was told to ignore.
  const args = ['--ignore-certificate-errors'];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ ignoreHTTPSErrors: true, locale: 'zh-CN' });
  page.setDefaultTimeout(60_000);
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (line) => /error|warning/.test(line.type()) && complaints.push(line.text()));
  const pane = page.getByRole('tabpanel');
  const button = (scope, name) => scope.getByRole('button', { name, exact: true });
  const admin = await Client.signIn(api.url, PHONES.superAdmin, { host: hosts[0] });
  const { id } = await admin.post(HOSPITALS, { name: '静态医院', regionCode: '330106' });

  const origin = `https://${hosts[0]}:${pages.port}`;
  await page.goto(`${origin}/org/hospital`);
  await page.getByLabel('手机号').fill(PHONES.superAdmin);
  await page.getByLabel('密码', { exact: true }).fill(PASSWORD);
  await button(page, '登录').click();
  await see(pane.getByRole('row', { name: /静态医院/ })).toBeVisible();

  await page.goto(`${origin}/org/hospital/edit/${id}`);
  const logo = { name: '院徽.png', mimeType: 'image/png', buffer: png(40) };
  await pane.getByLabel('标志', { exact: true }).setInputFiles(logo);
  await see(pane.locator(`img[src^="${apiBase}/api/file/"]`)).toHaveJSProperty('naturalWidth', 40);
  await button(pane, '确定').click();
  await see(page.getByText('保存成功')).toBeVisible();

  expect((await admin.get(`${HOSPITALS}/${id}`)).logo.name).toBe('院徽.png');
  await expect
    .poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), {
      timeout: 60_000,
    })
    .toBe(true);
  expect(complaints).toEqual([]);
});

test('pages and assets carry the headers that the server would give them', async () => {
  const [asset] = /\/assets\/[^"]+\.js/.exec(await (await fetch(pages.url)).text());
  const compared = [
    'content-security-policy',
    'referrer-policy',
    'x-content-type-options',
    'x-frame-options',
    'strict-transport-security',
    'cache-control',
    'content-encoding',
  ];
  const headersOf = async (address) => {
    const response = await fetch(address, { headers: { 'Accept-Encoding': 'gzip' } });
    await response.text();
    return compared.map((name) => `${name}: ${response.headers.get(name)}`);
  };
  for (const path of ['/org/school', '/bigdata/index.html', '/worker.js', asset]) {
    expect(await headersOf(pages.url + path), path).toEqual(await headersOf(api.url + path));
  }
  const gone = await fetch(`${pages.url}/assets/gone.js`);
  expect([gone.status, gone.headers.get('cache-control')]).toEqual([404, 'no-cache']);
});

test('the static host logs no ID number, token or phone', async () => {
  const secrets = await visitPrivateAddresses(pages);
  await expect.poll(pages.logged, { timeout: 60_000 }).toContain('GET /assets 301');
  expect(pages.logged()).toContain('GET /xtskqyy/diagnose/detail 200');
  expect(pages.logged()).not.toMatch(secrets);
});
