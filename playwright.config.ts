import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/browser';

export default defineConfig({
  testDir: 'test/browser',
  globalSetup: './test/support/demoFolder.ts',
  forbidOnly: true,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  use: {
    launchOptions: { executablePath: findBrowser() },
    viewport: { width: 1440, height: 900 },
    locale: 'zh-CN',
    timezoneId: 'Asia/Shanghai',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
  },
});
