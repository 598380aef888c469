// HTTP by hand, for what `fetch` will not send: a request in pieces, or one that never ends.
import { once } from 'node:events';
import { connect } from 'node:net';

export async function openWire(url) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  let heard = '';
  socket.setEncoding('utf8').on('data', (text) => (heard += text));
  socket.on('error', () => {});
  await once(socket, 'connect');
  return {
    write: (text) => socket.write(text),
    heard: () => heard,
    /** All that the server said, once it has hung up. */
    closed: new Promise((resolve) => socket.on('close', () => resolve(heard))),
  };
}

/** The start of a request that `Client.seal` made. The server says when it has read this much. */
export function headOf(path, { method, headers, body = '' }) {
  const all = { Host: 'localhost', Expect: '100-continue', ...headers };
  const lines = Object.entries({ ...all, 'Content-Length': Buffer.byteLength(body) });
  return `${method} ${path} HTTP/1.1\r\n${lines.map((line) => `${line.join(': ')}\r\n`).join('')}\r\n`;
}

export const lastAnswerIn = (heard) => JSON.parse(heard.slice(heard.lastIndexOf('\r\n\r\n')));
