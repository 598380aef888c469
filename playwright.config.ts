import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/browser';

/** The journeys that `npm test` has time for. */
const MAIN = ['wholeJob', 'exam', 'statistics', 'supervision', 'business', 'weight'].map(
  (name) => `${name}.spec.ts`,
);

export default defineConfig({
  testDir: 'test/browser',
  globalSetup: ['./test/support/soundManifests.ts', './test/support/location.ts'],
  projects: [
    { name: 'main', testMatch: MAIN },
    { name: 'wide', testIgnore: MAIN },
  ],
  forbidOnly: true,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  // A test that passes only the second time is still reported, as flaky.
  retries: process.env.CI ? 1 : 0,
  use: {
    launchOptions: { executablePath: findBrowser() },
    // Drawing animations without a graphics card takes much of the suite's time.
    contextOptions: { reducedMotion: 'reduce' },
    // Otherwise every test would install the app.
    serviceWorkers: 'block',
    viewport: { width: 1440, height: 900 },
    locale: 'zh-CN',
    timezoneId: 'Asia/Shanghai',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
  },
});
