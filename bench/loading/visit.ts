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

/**
 * Opens `url` in a new, throttled tab, signs in if asked to, and waits for the list's rows. Gives
 * the time of each event of user.js, in milliseconds from the start of the navigation.
 */
export async function visit(context, url, user) {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', NETWORK);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await page.addInitScript(`${USER}\nactAsUser(${JSON.stringify(user)});`);
  const times = {};
  const finished = page.waitForEvent('console', {
    timeout: 60_000,
    predicate(message) {
      if (message.type() === 'debug') {
        const { event, at } = JSON.parse(message.text());
        times[event] ??= at;
      }
      return 'rows' in times;
    },
  });
  await Promise.all([page.goto(url, { waitUntil: 'commit' }), finished]);
  await page.close();
  return Object.fromEntries(Object.entries(times).map(([event, at]) => [event, at - times.start]));
}
