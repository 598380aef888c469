// Stands for the operator's SMS gateway, on a loopback port of its own.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export async function startSmsGateway() {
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
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const call = { path: request.url, headers: request.headers, raw, ...JSON.parse(raw || '{}') };
    gateway.calls.push(call);
    gateway.answer(response, call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  gateway.url = `http://127.0.0.1:${server.address().port}/sms`;
  return gateway;
}
