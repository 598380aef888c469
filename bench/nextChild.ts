import assert from 'node:assert/strict';
import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/browser';
import { Client, PHONES } from '../test/support/client';

const CHILDREN = 40;
/** A quick doctor's pace, which also lets each save go out as it would. */
const PAUSE_MS = 300;

/** Examines children by keyboard. Gives each time from Enter to the next child's paint. */
export async function timeNextChild(url, model) {
  const { token } = await Client.signIn(url, PHONES.doctor);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(
      (value) => localStorage.setItem('token', value),
      JSON.stringify(token),
    );
    await page.goto(`${url}/diagnose/model/add/${model.id}`);
    await page.getByRole('region', { name: '当前儿童' }).waitFor();
    for (let count = 0; count < CHILDREN; count++) {
      // Consent, four molars sealed, then save and next.
      for (const key of ['KeyY', 'KeyA', 'Enter']) {
        await page.keyboard.press(key);
        await page.waitForTimeout(PAUSE_MS);
      }
    }
    const times = await page.evaluate(() =>
      performance.getEntriesByName('next child').map(({ duration }) => duration),
    );
    assert.equal(times.length, CHILDREN);
    return times;
  } finally {
    await browser.close();
  }
}
