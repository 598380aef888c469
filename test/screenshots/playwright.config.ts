// npm run screenshots: retakes the pictures in docs/images from the demo. Date boxes are drawn in
// the browser's own language, so CHROME_PATH should name a full Chromium that has Chinese.
import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config';

export default defineConfig({
  ...tests,
  testDir: '.',
  globalSetup: '../support/location.ts',
  projects: [{ name: 'screenshots' }],
  workers: 1,
  use: {
    ...tests.use,
    viewport: { width: 1280, height: 800 },
    launchOptions: { ...tests.use.launchOptions, env: { ...process.env, LANGUAGE: 'zh_CN' } },
  },
});
