import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';

/**
 * Sends a request that was sealed beforehand, and gives the answer's text. The load shares the
 * server's machine, and `fetch` would take several times as much of it.
 */
export async function send(address, { method, headers, body }, agent) {
  const [response] = await once(request(address, { method, headers, agent }).end(body), 'response');
  const bytes = await buffer(response);
  return String(response.headers['content-encoding'] ? gunzipSync(bytes) : bytes);
}
