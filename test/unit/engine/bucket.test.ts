// The bucket's client, against a local server that fails as S3 and COS do.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { bucketClient } from '../../../src/engine/server/files/bucket';
import { isMissing } from '../../../src/engine/server/files/storage';

const CONTENT = randomBytes(300_000);
const FILE = import.meta.filename;

const refuse = (status, code) => (response) =>
  response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
const drop = (response) => response.destroy();
const accept = (response) => response.end();

/** Sends what was asked for, or only so many bytes of it. */
const give =
  ({ breakAfter, ignoreRange } = {}) =>
  (response, { range }) => {
    const [, start, end] = (!ignoreRange && /(\d+)-(\d*)/.exec(range)) || [];
    const part = CONTENT.subarray(start, end ? Number(end) + 1 : undefined);
    response.writeHead(start ? 206 : 200, { 'Content-Length': part.length, ETag: '"one"' });
    response.write(part.subarray(0, breakAfter), () =>
      breakAfter ? response.socket.end() : response.end(),
    );
  };

/** Gives the answers in turn, and then the last again. */
async function bucketThat({ onTestFinished }, ...answers) {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push({ headers: request.headers, body: await buffer(request) });
    (answers[seen.length - 1] ?? answers.at(-1))(response, request.headers);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { seen, bucket: bucketClient({ url, accessKey: 'a', secretKey: 'b', region: 'c' }) };
}

test.concurrent(
  'an upload is sent whole again after 503, 429 and a dropped connection',
  async (context) => {
    const faults = [refuse(503, 'SlowDown'), refuse(429, 'TooMany'), drop];
    const { bucket, seen } = await bucketThat(context, ...faults, accept);
    await bucket.put('a', FILE);
    expect(seen.map(({ body }) => String(body))).toEqual(Array(4).fill(readFileSync(FILE, 'utf8')));
  },
);

test.concurrent(
  'a broken download goes on, with the same version of the object',
  async (context) => {
    const breaks = Array(7).fill(give({ breakAfter: 20_000 }));
    const answers = [...breaks, refuse(500, 'InternalError'), give({ ignoreRange: true })];
    const { bucket, seen } = await bucketThat(context, ...answers);
    expect((await buffer(await bucket.read('a'))).equals(CONTENT)).toBe(true);
    expect(seen.at(-1).headers['if-match']).toBe('"one"');
  },
);

test.concurrent('a broken range goes on to its own end', async (context) => {
  const { bucket } = await bucketThat(context, give({ breakAfter: 100 }), give());
  const part = await buffer(await bucket.read('a', { start: 50, end: 999 }));
  expect(part).toEqual(CONTENT.subarray(50, 1000));
});

test.concurrent('a download that stalls goes on', async (context) => {
  const stall = (response) => response.write(CONTENT.subarray(0, 100));
  const { bucket } = await bucketThat(context, stall, give());
  expect((await buffer(await bucket.read('a'))).equals(CONTENT)).toBe(true);
});

test.concurrent.for([
  [503, 'SlowDown', 6],
  [403, 'PathStyleDomainForbidden', 1],
  [301, 'PermanentRedirect', 1],
  [404, 'NoSuchBucket', 1],
  [404, 'NoSuchKey', 1],
])('%i %s is named, after %i tries', async ([status, code, tries], context) => {
  const { bucket, seen } = await bucketThat(context, refuse(status, code));
  const error = await bucket.read('a').catch((caught) => caught);
  expect(error.message).toMatch(`it answered ${status} ${code}`);
  expect(isMissing(error)).toBe(code === 'NoSuchKey');
  expect(seen).toHaveLength(tries);
});
