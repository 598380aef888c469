// A large school with no network, on a slow tablet: starting, examining, and sending the day's work.
import assert from 'node:assert/strict';
import { today } from '../src/config/calendar';
import { newDevice, savesStored } from '../test/browser/device';
import { startNetwork } from '../test/browser/network';
import { Client, PASSWORD, PHONES } from '../test/support/client';
import { serve } from '../test/support/command';
import { copyOfDemo, prepareDemoFolder, removeFolder } from '../test/support/demoFolder';
import { percentile, report, timeOf } from './measure';
import { KEYS, TIMED_CHILDREN, timeChildren } from './nextChild';
import { timeImport } from './rosterImport';

const [CHILDREN, SAVES, STARTS, SLOWER] = [2000, 500, 5, 4];
const CLASS_SIZE = 50;

/** Runs in the page. It opens the kept visit as soon as Home shows it, and marks the first child's paint. */
function watchStart(sheet) {
  let opened = false;
  const observer = new MutationObserver(() => {
    const link = !opened && document.querySelector(`a[href="${sheet}"]`);
    if (document.querySelector('.exam-heading h2')) {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => performance.mark('first child')));
    } else if (link && location.pathname !== sheet) {
      opened = true;
      link.click();
    }
  });
  observer.observe(document, { childList: true, subtree: true });
}

/** Starts the browser anew. Gives its page, and the time from opening `address` to the first child. */
async function startSlowly(device, address, sheet) {
  const page = await device.start();
  const devTools = await page.context().newCDPSession(page);
  await page.addInitScript(watchStart, sheet);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWER });
  await page.goto(address, { waitUntil: 'commit' });
  const time = await page.waitForFunction(
    () => performance.getEntriesByName('first child')[0]?.startTime,
    undefined,
    { polling: 200 },
  );
  return { page, time: await time.jsonValue() };
}

function chooseClass(page, firstChild) {
  const index = 1 + firstChild / CLASS_SIZE;
  return page.getByRole('combobox', { name: '班级' }).selectOption({ index });
}

/** Keeps the visit, and then examines all but the children who are timed, at full speed. */
async function workAllDay(page, network, sheet) {
  await page.goto(`${network.origin}/login`);
  await page.getByLabel('手机号').fill(PHONES.doctor);
  await page.getByLabel('密码').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: '下载近期检查' }).click();
  await page.locator(`a[href="${sheet}"]`).filter({ hasText: '打开' }).click();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.getByRole('region', { name: '当前儿童' }).waitFor();
  network.set('down');
  for (let count = 0; count < SAVES - TIMED_CHILDREN; count++) {
    if (count % CLASS_SIZE === 0) {
      await chooseClass(page, count);
    }
    for (const key of KEYS) {
      await page.keyboard.press(key);
    }
  }
  while ((await savesStored(page)) < SAVES - TIMED_CHILDREN) {
    await page.waitForTimeout(200);
  }
}

export async function benchOffline() {
  await prepareDemoFolder();
  const data = copyOfDemo();
  const server = await serve(['--demo', '--data', data]);
  const network = await startNetwork(server.port);
  const device = newDevice();
  try {
    const admin = await Client.signIn(server.url, PHONES.hospitalAdmin);
    const school = { count: CHILDREN, format: 'csv', year: 2022, endDate: today() };
    const { model } = await timeImport(admin, school);
    const sheet = `/diagnose/model/add/${model.id}`;
    await workAllDay(await device.start(), network, sheet);

    let page;
    for (const [where, path] of [
      ['by way of Home', '/'],
      ['on the sheet', sheet],
    ]) {
      const times = [];
      while (times.length < STARTS) {
        const started = await startSlowly(device, network.origin + path, sheet);
        page = started.page;
        times.push(started.time);
      }
      report(`Offline start to the first child, ${where}`, percentile(times, 0.5), {
        target: 2000,
      });
    }

    // A class that is yet to be examined, and has a next child after each of those timed.
    await chooseClass(page, SAVES);
    const times = await timeChildren(page);
    report('Next child, offline: median', percentile(times, 0.5), { target: 100 });
    report('Next child, offline: 95th percentile', percentile(times, 0.95), { target: 100 });

    assert.equal(await savesStored(page), SAVES);
    const sending = await timeOf(async () => {
      network.set('up');
      await page.evaluate(() => dispatchEvent(new Event('online')));
      await page.waitForFunction(
        () =>
          [...document.querySelectorAll('a[href$="/waiting"]')].every(
            ({ text }) => !/\d/.test(text),
          ),
        undefined,
        { polling: 100, timeout: 300_000 },
      );
    });
    const query = { modelTypeId: 1, yearType: model.yearType, modelId: model.id };
    assert.equal((await admin.get('/api/fad/statistics', query)).sum.sealedTeeth, 4 * SAVES);
    report(`Send ${SAVES} waiting saves`, sending, { target: 15_000 });
  } finally {
    await device.remove();
    network.stop();
    await server.stop();
    removeFolder(data);
  }
}
