// Stands for the operator's SMS gateway, on a loopback port of its own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { text } from 'node:stream/consumers';

/** With a key and a certificate it speaks HTTPS. */
export async function startSmsGateway(tls) {
  const gateway = {
    secret: 'a secret for the tests',
    url: '',
    /** Every request so far. */
    calls: [],
    /** Tests replace this. */
    answer: (response, _call) => response.end(),
    stop() {
      server.closeAllConnections();
      return once(server.close(), 'close');
    },
  };
  const listener = async (request, response) => {
    const raw = await text(request);
    const call = { path: request.url, headers: request.headers, raw, ...JSON.parse(raw || '{}') };
    gateway.calls.push(call);
    gateway.answer(response, call);
  };
  const server = tls ? createSecureServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  gateway.url = `http${tls ? 's' : ''}://127.0.0.1:${server.address().port}/sms`;
  return gateway;
}
