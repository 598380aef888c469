// Small real files, and the three upload forms as the protocol describes them.
import { randomBytes } from 'node:crypto';
import { crc32, deflateSync } from 'node:zlib';

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(body), framed.length - 4);
  return framed;
}

/** Noise: no two are alike, and each takes three bytes a pixel. */
export function png(width = 8, height = width) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const lines = randomBytes((width * 3 + 1) * height);
  for (let line = 0; line < height; line++) {
    lines[line * (width * 3 + 1)] = 0;
  }
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(lines, { level: 0 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Silence, at 8,000 one-byte samples a second. */
export function wav(seconds) {
  const samples = Buffer.alloc(seconds * 8000, 128);
  const header = Buffer.from(
    '524946460000000057415645666d74201000000001000100401f0000401f0000010008006461746100000000',
    'hex',
  );
  header.writeUInt32LE(36 + samples.length, 4);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

export function pdf() {
  return Buffer.from(`%PDF-1.4\n% ${randomBytes(8).toString('hex')}\n%%EOF\n`);
}

const stub = (hex) => () => Buffer.concat([Buffer.from(hex, 'hex'), randomBytes(64)]);

/** All but the first three have only the opening by which their format is known. */
const MAKERS = {
  png,
  pdf,
  wav: () => wav(1),
  jpeg: stub('ffd8ffe0'),
  gif: stub('474946383961'),
  mp4: stub('000000186674797069736f6d'),
  mov: stub('000000146674797071742020'),
  m4a: stub('00000018667479704d344120'),
  mp3: stub('fffb9000'),
};

/** The format of a file that these formats admit, if one can be made here. */
export const formatAmong = (accept = ['png']) =>
  Object.keys(MAKERS).find((one) => accept.includes(one));

/** Its content and name. */
export const fileOf = (accept) => [MAKERS[formatAmong(accept)](), `a.${formatAmong(accept)}`];

/** Posts the parts in the order given. */
export function postForm(url, parts, headers = {}) {
  const body = new FormData();
  for (const [name, value] of Object.entries(parts)) {
    body.append(name, value);
  }
  return fetch(url, { method: 'POST', headers, body });
}

/** Uploads by the content-hash form, and gives the whole answer. */
export async function send(client, content, name = 'a.png', path = 'hash.png') {
  const parts = { path, file: new File([content], name) };
  return (await postForm(`${client.url}/api/file/upload`, parts, client.headers)).json();
}

export async function upload(client, content, name = 'a.png') {
  return (await send(client, content, name)).data;
}
