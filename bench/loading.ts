// How long the application takes to load on a slow line and a slow computer, against a stock one.
import assert from 'node:assert/strict';
import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/browser';
import { DEFAULT_PAGE_SIZE } from '../src/config/constants';
import { school } from '../src/resources/school';
import { Client, PASSWORD, PHONES } from '../test/support/client';
import { serve } from '../test/support/command';
import prepareDemo, { newLocation } from '../test/support/location';
import { inNewProfile } from './loading/profile';
import { serveStock } from './loading/stock/serve';
import { visit } from './loading/visit';
import { reportRatio } from './measure';

const ROUNDS = 5;
const TYPING_MS = 3000;
/** Browsers treat localhost as secure, and would ask it for brotli as no plain-HTTP site is asked. */
const HOST = 'clinic.test';

async function timeRound(browser, { origin, login, list, token }, user) {
  const logIn = (typingMs) =>
    inNewProfile(browser, (openTab) => visit(openTab, origin + login, { ...user, typingMs }));
  const atOnce = await logIn(0);
  const typed = await logIn(TYPING_MS);
  const [cold, again] = await inNewProfile(browser, async (openTab) => [
    await visit(openTab, origin + list, { ...user, token }),
    await visit(openTab, origin + list, user),
  ]);
  return {
    shown: atOnce.form,
    usable: atOnce.sent,
    sentAtOnce: atOnce.rows - atOnce.sent,
    sentTyped: typed.rows - typed.submitted,
    cold: cold.rows,
    again: again.rows,
  };
}

/** The applications take turns, so that a busy moment of the machine falls on both. */
async function mediansOf(apps, user) {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server'],
  });
  const rounds = apps.map(() => []);
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, app] of apps.entries()) {
        rounds[index].push(await timeRound(browser, app, user));
      }
    }
  } finally {
    await browser.close();
  }
  return rounds.map(
    (own) => (name) =>
      own.map((times) => times[name]).sort((one, other) => one - other)[Math.floor(ROUNDS / 2)],
  );
}

function compare(work, ours, stock, most) {
  reportRatio(`${work}: ${ours.toFixed(0)} ms against ${stock.toFixed(0)}`, ours / stock, { most });
}

async function compareWithStock(server) {
  const admin = await Client.signIn(server.url, PHONES.superAdmin);
  const query = { perPage: DEFAULT_PAGE_SIZE, order: school.list.order };
  const page = await admin.get(`${school.api}/list`, query);
  assert.equal(page.list.length, DEFAULT_PAGE_SIZE);
  const baseline = await serveStock(page);
  const [stock, ours] = await mediansOf(
    [
      {
        origin: `http://${HOST}:${baseline.port}`,
        login: '/#/login',
        list: '/#/schools',
        token: 'token',
      },
      {
        origin: `http://${HOST}:${server.port}`,
        login: `/login?redirect=${school.route}`,
        list: school.route,
        token: admin.token,
      },
    ],
    { phone: PHONES.superAdmin, password: PASSWORD, lastRow: page.list.at(-1).name },
  ).finally(baseline.stop);

  console.log(`Loading, as shares of a stock react-admin's times; medians of ${ROUNDS}`);
  compare('Login shown', ours('shown'), stock('shown'));
  compare('Login usable', ours('usable'), stock('usable'), 0.55);
  compare('Then to rows, sent at once', ours('sentAtOnce'), stock('sentAtOnce'));
  compare('Then to rows, typed for 3 s', ours('sentTyped'), stock('sentTyped'));
  compare('First rows, cold', ours('cold'), stock('cold'), 1.3);
  compare('Return visit, to the cold one', ours('again'), stock('cold'), 0.8);
  compare('Return visit, to a return visit', ours('again'), stock('again'));
}

export async function benchLoading() {
  await prepareDemo();
  const location = await newLocation();
  const server = await serve(['--demo', ...location.flags]);
  try {
    await compareWithStock(server);
  } finally {
    await server.stop();
    await location.remove();
  }
}
