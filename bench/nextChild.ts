import assert from 'node:assert/strict';
import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/browser';
import { Client, PHONES } from '../test/support/client';

export const TIMED_CHILDREN = 40;
/** Consent, four molars sealed, then save and next. */
export const KEYS = ['KeyY', 'KeyA', 'Enter'];
/** A quick doctor's pace, which also lets each save go out as it would. */
const PAUSE_MS = 300;

/** Examines children on the open sheet. Gives each time from Enter to the next child's paint. */
export async function timeChildren(page) {
  for (let count = 0; count < TIMED_CHILDREN; count++) {
    for (const key of KEYS) {
      await page.keyboard.press(key);
      await page.waitForTimeout(PAUSE_MS);
    }
  }
  const times = await page.evaluate(() =>
    performance.getEntriesByName('next child').map(({ duration }) => duration),
  );
  assert.equal(times.length, TIMED_CHILDREN);
  return times;
}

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
    return await timeChildren(page);
  } finally {
    await browser.close();
  }
}
