// Playwright turns the debugger's Runtime domain on in its own pages. V8 then parses a whole script
// again for each error made while it loads, which no user's browser does. These tabs go without.
import { EventEmitter, once } from 'node:events';

const TIMEOUT_MS = 60_000;

async function openTab(devtools, browserContextId) {
  const { targetId } = await devtools.send('Target.createTarget', {
    url: 'about:blank',
    browserContextId,
  });
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
  const heard = new EventEmitter();
  devtools.on('Target.receivedMessageFromTarget', (from) => {
    if (from.sessionId === sessionId) {
      const { id, method, params, ...reply } = JSON.parse(from.message);
      heard.emit(method ?? String(id), params ?? reply);
    }
  });
  const next = async (name) =>
    (await once(heard, name, { signal: AbortSignal.timeout(TIMEOUT_MS) }))[0];
  let lastId = 0;
  return {
    next,
    async send(method, params) {
      const message = JSON.stringify({ id: ++lastId, method, params });
      const [{ error }] = await Promise.all([
        next(String(lastId)),
        devtools.send('Target.sendMessageToTarget', { sessionId, message }),
      ]);
      if (error) {
        throw new Error(`${method}: ${error.message}`);
      }
    },
    close: () => devtools.send('Target.closeTarget', { targetId }),
  };
}

/** Runs `work` with a way to open tabs in a browser profile whose cache is empty. */
export async function inNewProfile(browser, work) {
  const devtools = await browser.newBrowserCDPSession();
  const { browserContextId } = await devtools.send('Target.createBrowserContext');
  return work(() => openTab(devtools, browserContextId)).finally(() =>
    devtools.send('Target.disposeBrowserContext', { browserContextId }),
  );
}
