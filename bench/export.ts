// Exports 100,000 cases in the browser, from a server of its own so that its peak memory tells.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { findBrowser } from '../scripts/browser';
import { serve } from '../test/support/command';
import { LIST } from './lists';
import { report } from './measure';
import { HOST, provinceAdmin, SMALL } from './province';

const MOST_MB = 300;
/** Where a page starts to feel stuck. */
const PAUSE_AIM_MS = 200;

function watchPauses() {
  window.longestPause = 0;
  new PerformanceObserver((tasks) => {
    window.longestPause = Math.max(
      window.longestPause,
      ...tasks.getEntries().map((task) => task.duration),
    );
  }).observe({ type: 'longtask' });
}

function rowsIn(path) {
  const sheet = unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml'];
  return strFromU8(sheet, true).split('<row ').length - 2;
}

export async function benchExport({ flags }) {
  const server = await serve(flags);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const admin = await provinceAdmin(server.url);
    const { total } = await admin.get(LIST);
    assert(total >= SMALL);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(
      (token) => localStorage.setItem('token', token),
      JSON.stringify(admin.token),
    );
    await page.goto(`http://${HOST}:${server.port}/diagnose`);
    await page.getByRole('row').nth(10).waitFor();
    await page.evaluate(watchPauses);
    const start = performance.now();
    const [download] = await Promise.all([
      page.waitForEvent('download', { timeout: 600_000 }),
      page.getByRole('button', { name: '导出', exact: true }).click(),
    ]);
    report(`Export of ${total} cases`, (performance.now() - start) / 1000, { unit: 's' });
    assert.equal(rowsIn(await download.path()), total);
    report("  the page's longest pause", await page.evaluate(() => window.longestPause), {
      aim: PAUSE_AIM_MS,
    });
    const [, peak] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'));
    report("  the server's peak resident memory", (peak * 1024) / 1e6, {
      target: MOST_MB,
      unit: 'MB',
    });
  } finally {
    await browser.close();
    await server.stop();
  }
}
