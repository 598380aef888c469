import { readFileSync } from 'node:fs';

const USER = readFileSync(new URL('user.js', import.meta.url), 'utf8');
const BYTES_PER_MBIT = 1_000_000 / 8;
const NETWORK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1.6 * BYTES_PER_MBIT,
  uploadThroughput: 0.75 * BYTES_PER_MBIT,
};
const CPU_SLOWDOWN = 4;
const SCREEN = { width: 1440, height: 900, deviceScaleFactor: 1, mobile: false };

/**
 * Opens `url` in a new, throttled tab, signs in if asked to, and waits for the list's rows. Gives
 * the time of each event of user.js, in milliseconds from the start of the navigation.
 */
export async function visit(openTab, url, user) {
  const tab = await openTab();
  await tab.send('Page.enable');
  await tab.send('Network.enable');
  await tab.send('Network.emulateNetworkConditions', NETWORK);
  await tab.send('Emulation.setDeviceMetricsOverride', SCREEN);
  await tab.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await tab.send('Page.addScriptToEvaluateOnNewDocument', {
    source: `${USER}\nactAsUser(${JSON.stringify(user)});`,
  });
  const [{ message }] = await Promise.all([
    tab.next('Page.javascriptDialogOpening'),
    tab.send('Page.navigate', { url }),
  ]);
  await tab.send('Page.handleJavaScriptDialog', { accept: true });
  await tab.close();
  const times = JSON.parse(message);
  return Object.fromEntries(Object.entries(times).map(([event, at]) => [event, at - times.start]));
}
