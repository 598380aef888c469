// Real COS is never called. The bucket here is a local one that checks signatures with COS's SDK.
import { once } from 'node:events';
import { createServer } from 'node:http';
import COS from 'cos-nodejs-sdk-v5';
import { afterAll, expect, test, vi } from 'vitest';
import { bucketFrom, signPolicy } from '../../../src/engine/server/files/permits';
import { PHONES } from '../../support/client';
import { png } from '../../support/files';
import { startSite } from '../../support/site';

const keys = { SecretId: 'test-id', SecretKey: 'test-key' };
const objects = new Map();
const faults = [];

const bucket = createServer(({ url, headers }, response) => {
  if (faults.length > 0) {
    const [status, code] = faults.shift();
    response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
    return;
  }
  const expected = COS.getAuthorization({
    ...keys,
    Method: 'GET',
    Pathname: url,
    Headers: { Host: headers.host },
    KeyTime: /q-key-time=([^&]*)/.exec(headers.authorization)?.[1],
  });
  const allowed = headers.authorization === expected && headers['x-cos-security-token'] === 'temp';
  const found = allowed ? objects.get(url.slice(1)) : undefined;
  response.writeHead(allowed ? (found ? 200 : 404) : 403).end(found);
}).listen(0, '127.0.0.1');
await once(bucket, 'listening');
afterAll(() => void bucket.close());

const bucketUrl = `http://127.0.0.1:${bucket.address().port}`;
vi.stubEnv('COS_BUCKET_URL', bucketUrl);
vi.stubEnv('COS_SECRET_ID', keys.SecretId);
vi.stubEnv('COS_SECRET_KEY', keys.SecretKey);
vi.stubEnv('COS_SECURITY_TOKEN', 'temp');
const site = await startSite();
const admin = await site.signIn(PHONES.hospitalAdmin);

test("signs the worked example of COS's POST Object documentation as it does", () => {
  const keyTime = '1567150692;1567157892';
  const policy = `{
    "expiration": "2019-08-30T09:38:12.414Z",
    "conditions": [
        { "acl": "default" },
        { "bucket": "examplebucket-1250000000" },
        [ "starts-with", "$key", "folder/subfolder/" ],
        [ "starts-with", "$Content-Type", "image/" ],
        [ "starts-with", "$success_action_redirect", "https://my.website/" ],
        [ "eq", "$x-cos-server-side-encryption", "AES256" ],
        { "q-sign-algorithm": "sha1" },
        { "q-ak": "AKIDQjz3ltompVjBni5LitkWHFlFpwkn9U5q" },
        { "q-sign-time": "${keyTime}" }
    ]
}`;
  expect(signPolicy('BQYIM75p8x0iWVFSIgqEKwFprpRSVHlz', keyTime, btoa(policy))).toBe(
    '7758dc9a832e9d301dca704cacbf9d9f8172fdef',
  );
});

test('the credentials name the bucket and bound the path and size, and the secret stays here', async () => {
  const signature = await admin.get('/api/file/cos/sign');
  const { path, policy, 'q-key-time': keyTime } = signature;
  expect(signature).toMatchObject({
    url: bucketUrl,
    'q-ak': keys.SecretId,
    'q-signature': signPolicy(keys.SecretKey, keyTime, policy),
    'x-oss-security-token': 'temp',
  });
  expect(JSON.parse(atob(policy)).conditions).toEqual([
    ['starts-with', '$key', path],
    ['content-length-range', 1, 200 * 1024 * 1024],
    { 'q-sign-algorithm': 'sha1' },
    { 'q-ak': keys.SecretId },
    { 'q-sign-time': keyTime },
  ]);
  const published = await (await fetch(`${site.url}/deployments.json`)).text();
  expect(published + JSON.stringify(signature)).not.toMatch(keys.SecretKey);
});

test("a file in the bucket is copied in for its sender alone, and can't be swapped afterwards", async () => {
  const key = `${(await admin.get('/api/file/cos/sign')).path}a.png`;
  const ask = (client) =>
    client.call('POST', '/api/file/address', { body: { key, name: '标志.png' } });
  const content = png();
  expect((await ask(admin)).code).toBe(404);
  objects.set(key, content);
  expect((await ask(await site.signIn(PHONES.doctor))).code).toBe(404);
  faults.push([403, 'InvalidAccessKeyId']);
  expect(await ask(admin)).toMatchObject({
    code: 503,
    message: expect.stringContaining('InvalidAccessKeyId'),
  });
  faults.push([503, 'SlowDown']);
  expect((await ask(admin)).data).toMatchObject({ key, name: '标志.png', mime: 'image/png' });
  objects.set(key, '<script>');
  const served = await fetch(site.url + (await ask(admin)).data.url);
  expect(Buffer.from(await served.arrayBuffer())).toEqual(content);
});

test('half-given settings name what is missing', () => {
  expect(bucketFrom({})).toBeUndefined();
  expect(() => bucketFrom({ COS_SECRET_ID: 'a' })).toThrow(/COS_BUCKET_URL[^]*COS_SECRET_KEY/);
});
