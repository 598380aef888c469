// A network between the browser and the server, which a test can break. Unlike Playwright's own
// offline mode, it can hang, and a service worker's requests go through it too.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';

const PORTAL = '<!doctype html><title>校园网认证</title>';

export async function startNetwork(serverPort) {
  let state = 'up';
  let rewrite = (_path, _text) => undefined;
  const proxy = createServer((request, response) => {
    const { url: path, method, headers } = request;
    if (state === 'down') {
      request.socket.destroy();
    } else if (state === 'portal') {
      response.writeHead(path.startsWith('/api/') ? 401 : 200, { 'Content-Type': 'text/html' });
      response.end(PORTAL);
    } else if (state === 'moved') {
      response.writeHead(302, { Location: `http://localhost:${serverPort}${path}` }).end();
    } else if (state === 'up') {
      const { 'accept-encoding': _encoding, 'if-none-match': _tag, ...plain } = headers;
      delete plain['if-modified-since'];
      const options = { host: '127.0.0.1', port: serverPort, path, method, headers: plain };
      const onward = forward(options, (answer) => {
        const { 'content-length': _length, ...passed } = answer.headers;
        answer.toArray().then(
          (parts) => {
            const body = Buffer.concat(parts);
            response.writeHead(answer.statusCode, passed).end(rewrite(path, String(body)) ?? body);
          },
          () => response.destroy(),
        );
      });
      request.pipe(onward.on('error', () => response.destroy()));
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://localhost:${proxy.address().port}`,
    /** `up`, `down`, `hanging`, `moved`, or `portal` for a Wi-Fi network that wants a sign-in. */
    set(next) {
      state = next;
      proxy.closeAllConnections();
    },
    /** Goes down, but lets the answers under way arrive. */
    cutAfter() {
      state = 'down';
    },
    /** `change(path, text)` gives the text to answer with instead, if any. */
    rewrite(change) {
      rewrite = change;
    },
    stop() {
      proxy.close();
      proxy.closeAllConnections();
    },
  };
}
