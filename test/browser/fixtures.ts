import AxeBuilder from '@axe-core/playwright';
import { expect, test as base } from '@playwright/test';
import { connect } from '../../src/engine/server/database/connection';
import { Client } from '../support/client';
import { serve } from '../support/command';
import { newLocation } from '../support/location';

export { expect };
export { PASSWORD, PHONES } from '../support/client';

/** The built server on its own copy of the demo. `flags` are added to `serve`. */
export async function startDemo(flags = [], { port = 0, env } = {}) {
  const location = await newLocation();
  const args = ['--demo', ...location.flags, ...flags];
  let running = await serve(args, { port, env });
  return {
    port: running.port,
    /** The address of a deployment's pages, such as `origin('zj.localhost')`. */
    origin: (host = 'localhost') => `http://${host}:${running.port}`,
    /** An API client, for setting up and checking what a test does not do by hand. */
    api: (phone, settings = {}) => Client.signIn(running.url, phone, settings),
    /** For a test that must make time pass on the server: `change` gets the database meanwhile. */
    async restart(change) {
      await running.stop();
      if (change) {
        const { db, close } = await connect(location.options);
        await change(db).finally(close);
      }
      running = await serve(args, { port: running.port, env });
    },
    async stop() {
      await running.stop();
      await location.remove();
    },
  };
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
  expect(serious).toEqual([]);
}

/** Colours are judged once nothing is fading. */
export async function expectAccessibleAtRest(page) {
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await expectAccessible(page);
}

export const test = base.extend({
  /** Shared by a worker's tests, so each must leave the demo's own rows as it found them. */
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const server = await startDemo();
      await provide(server);
      await server.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  baseURL: ({ server }, provide) => provide(server.origin()),

  /** `signIn(phone, { path, host, password, on })` opens a page signed in, and gives that session's API client. */
  signIn: ({ page, server }, provide) =>
    provide(async (phone, { path = '/', on = server, ...settings } = {}) => {
      const api = await on.api(phone, settings);
      const origin = on.origin(settings.host);
      await page.goto(`${origin}/logo.svg`);
      await page.evaluate(
        (token) => localStorage.setItem('token', JSON.stringify(token)),
        api.token,
      );
      await page.goto(origin + path);
      return api;
    }),

  /**
   * Fails any test whose pages log an error or a warning, or ask anything of another host. A test
   * that causes such a message on purpose pushes a pattern for it: `expectedMessages.push(/…/)`.
   */
  expectedMessages: [
    async ({ context }, provide) => {
      const expected = [/Service Worker registration blocked by Playwright/];
      const heard = [];
      context.on('weberror', (failure) => heard.push(String(failure.error().stack)));
      context.on('console', (message) => {
        if (['error', 'warning'].includes(message.type())) {
          heard.push(`${message.text()} (${message.location().url})`);
        }
      });
      context.on('request', (request) => {
        const { protocol, hostname } = new URL(request.url());
        if (protocol.startsWith('http') && !/(^|\.)localhost$|^127\.0\.0\.1$/.test(hostname)) {
          heard.push(`A request left for ${request.url()}`);
        }
      });
      await provide(expected);
      expect(heard.filter((text) => !expected.some((pattern) => pattern.test(text)))).toEqual([]);
    },
    { auto: true },
  ],
});
