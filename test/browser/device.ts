// A browser whose profile outlives it, as a tablet's does.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findBrowser } from '../../scripts/browser';

export function newDevice() {
  const profile = mkdtempSync(join(tmpdir(), 'oral-health-device-'));
  let context;
  return {
    /** Closes the browser if it is running, starts it, and gives its page. */
    async start() {
      await context?.close();
      context = await chromium.launchPersistentContext(profile, {
        executablePath: findBrowser(),
        serviceWorkers: 'allow',
        reducedMotion: 'reduce',
        viewport: { width: 1024, height: 768 },
        locale: 'zh-CN',
        timezoneId: 'Asia/Shanghai',
      });
      return context.pages()[0];
    },
    /** Kills this browser's processes, which get no chance to write anything. */
    async crash() {
      const devTools = await context.browser().newBrowserCDPSession();
      const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
      const closed = once(context, 'close');
      for (const { id } of processInfo) {
        try {
          process.kill(id, 'SIGKILL');
        } catch {
          // It has ended with its parent.
        }
      }
      await closed;
    },
    async remove() {
      await context?.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** How many saves have reached the disk. The title bar counts one a moment sooner. */
export function savesStored(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('waiting-saves').addEventListener('success', ({ target: { result } }) => {
          const counting = result.transaction('saves').objectStore('saves').count();
          counting.addEventListener('success', () => resolve(counting.result));
          result.close();
        });
      }),
  );
}
