// Finds the browser that the tests drive, and gets one if the machine has none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

// The headless shell comes first: it runs the tests in little over half the time.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

/** `CHROME_PATH`, else the first Chromium or Chrome on `PATH`, else the one Playwright fetched. */
export function findBrowser(): string | undefined {
  const { CHROME_PATH, PATH = '' } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH)) {
    throw new Error(`CHROME_PATH is ${CHROME_PATH}, and there is no such file.`);
  }
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return CHROME_PATH || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

export function ensureBrowser(): void {
  if (findBrowser()) {
    return;
  }
  // Ubuntu has both files, and its chromium package only installs a snap.
  const fromDebian =
    process.getuid?.() === 0 &&
    existsSync('/etc/debian_version') &&
    !existsSync('/etc/lsb-release');
  const command = fromDebian
    ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium chromium-headless-shell fonts-noto-cjk'
    : 'npx playwright install chromium';
  console.log(
    `No Chromium or Chrome is on PATH or named in CHROME_PATH. Getting one:\n> ${command}`,
  );
  execSync(command, { stdio: 'inherit' });
}
