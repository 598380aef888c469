import { createHash } from 'node:crypto';
import { http, HttpResponse } from 'msw';
import { expect, test, vi } from 'vitest';
import { answerWith, api, ok, openPage, refuse } from './harness';

const MB = 1024 * 1024;
const BUCKET = 'http://bucket.localhost/';
const STORED = { key: 'k', url: '/api/file/content/k', name: 'a.png', mime: 'image/png', size: 3 };

const picture = (content: BlobPart = 'png', name = 'a.png') =>
  new File([content], name, { type: 'image/png' });

async function openUploads(changes) {
  const page = await openPage(undefined, changes);
  page.writeStored('token', 'session');
  return {
    ...page,
    ...(await import('../../src/dataProvider/upload')),
    ...(await import('../../src/engine/web/widgets/upload/intake')),
    ...(await import('../../src/engine/core/fileFields')),
  };
}

/** Answers the forms posted to `url`, and gives the list in which they are recorded. */
function takeForms(url, reply) {
  const forms = [];
  // jsdom's FormData cannot be read back from Node's Request, so it is noted as it is sent.
  const send = vi.spyOn(FormData.prototype, 'append');
  api.use(
    http.post(url, ({ request }) => {
      forms.push({ fields: Object.fromEntries(send.mock.calls), headers: request.headers });
      send.mockClear();
      return reply();
    }),
  );
  return forms;
}

function signatures() {
  const calls = answerWith(({ line }) => {
    const now = Math.floor(Date.now() / 1000);
    return line === 'GET /api/file/cos/sign'
      ? ok({
          url: BUCKET,
          path: 'uploads/3/',
          policy: 'p',
          'q-sign-algorithm': 'sha1',
          'q-ak': 'id',
          'q-key-time': `${now};${now + 600}`,
          'q-signature': 's',
          'x-oss-security-token': 'temp',
        })
      : ok(STORED);
  });
  return () => calls.filter(({ line }) => line.endsWith('/sign')).length;
}

test('signed credentials are shared, and reused until 3 minutes before they expire', async () => {
  const start = new Date('2026-01-01').getTime();
  vi.useFakeTimers({ toFake: ['Date'], now: start });
  const { upload } = await openUploads({ upload: 'signed' });
  const fetched = signatures();
  const forms = takeForms(BUCKET, () => new HttpResponse());
  expect(await upload(picture())).toEqual(STORED);
  vi.setSystemTime(start + 419_999);
  await upload(picture());
  expect(fetched()).toBe(1);
  vi.setSystemTime(start + 420_000);
  await Promise.all([upload(picture()), upload(picture())]);
  expect(fetched()).toBe(2);

  const [{ fields, headers }] = forms;
  expect(fields).toMatchObject({
    policy: 'p',
    'q-signature': 's',
    'x-cos-security-token': 'temp',
    success_action_status: '200',
    key: expect.stringMatching(/^uploads\/3\/\w+\.png$/),
  });
  expect(Object.keys(fields).at(-1)).toBe('file');
  expect(headers.get('Authorization')).toBeNull();
});

test('credentials that the storage refuses are not used again', async () => {
  const { upload, shown } = await openUploads({ upload: 'signed' });
  const fetched = signatures();
  takeForms(BUCKET, () => HttpResponse.json({ message: '凭证无效' }, { status: 403 }));
  await expect(upload(picture())).rejects.toMatchObject({ status: 403 });
  await expect(upload(picture())).rejects.toMatchObject({ status: 403 });
  expect(fetched()).toBe(2);
  expect(shown()).toEqual(['warning: 凭证无效']);
});

test('a passing fault of the bucket is tried again, and its own code is shown', async () => {
  const { upload, shown } = await openUploads({ upload: 'signed' });
  signatures();
  const fault = (status, code) =>
    HttpResponse.xml(`<Error><Code>${code}</Code></Error>`, { status });
  const answers = [fault(503, 'SlowDown'), HttpResponse.error(), new HttpResponse()];
  takeForms(BUCKET, () => answers.shift() ?? fault(403, 'SignatureDoesNotMatch'));
  expect(await upload(picture())).toEqual(STORED);
  await expect(upload(picture())).rejects.toMatchObject({ status: 403 });
  expect(shown()).toEqual([expect.stringContaining('SignatureDoesNotMatch')]);
});

test("the token form goes to the deployment's own address and path", async () => {
  const { upload } = await openUploads({
    upload: 'token',
    apiBase: 'http://api.localhost/',
    uploadPath: '/api/up',
  });
  answerWith(() => ok('the-token'));
  const forms = takeForms('http://api.localhost/api/up', () => ok(STORED));
  expect(await upload(picture())).toMatchObject(STORED);
  expect(Object.keys(forms[0].fields)).toEqual(['token', 'key', 'file']);
  expect(forms[0].fields.token).toBe('the-token');
});

test('the path is the hash of the first 10 MB', async () => {
  const { upload } = await openUploads({ upload: 'hash' });
  const forms = takeForms('*/api/file/upload', () => ok(STORED));
  const content = Buffer.alloc(10 * MB + 1, 7);
  await upload(picture(content, '照片.PNG'));
  const hash = createHash('md5').update(content.subarray(0, -1)).digest('hex');
  expect(forms[0].fields.path).toBe(`${hash}.png`);
  expect(forms[0].headers.get('Authorization')).toBe('session');
});

test.each([
  ['/files/a.png', { key: '/files/a.png', url: '/files/a.png' }],
  [
    { id: 7, fullAccessPath: '/files/7' },
    { key: '7', url: '/files/7' },
  ],
  [{ key: 'k' }, STORED],
  ['k', STORED],
])('reads the answer %j', async (answer, file) => {
  const { upload } = await openUploads({ upload: 'hash' });
  answerWith(({ body }) => ok({ ...STORED, key: body.key }));
  takeForms('*/api/file/upload', () => ok(answer));
  expect(await upload(picture())).toMatchObject(file);
});

test.each([
  [() => refuse(429, '太多了'), '太多了'],
  [() => HttpResponse.error(), 'The upload was interrupted. Check the network and try again.'],
  [() => ok({ ...STORED, mime: 'text/html' }), 'file must be an image!'],
])('a failed upload gives one warning: %#', async (reply, message) => {
  const { dataProvider, checkAndUpload, image, shown, changeSettings } = await openUploads({
    upload: 'hash',
  });
  changeSettings({ language: 'en' });
  takeForms('*/api/file/upload', reply);
  expect(await checkAndUpload(dataProvider, image(['图', 'Image']), picture(), {})).toBeUndefined();
  expect(shown()).toEqual([`warning: ${message}`]);
});

test.each([
  [2, '2 B'],
  [1536, '1.5 KB'],
  [5 * MB, '5 MB'],
])('an image over %i bytes is not sent', async (maxBytes, size) => {
  const { dataProvider, checkAndUpload, image, shown, changeSettings } = await openUploads({});
  changeSettings({ language: 'en' });
  await checkAndUpload(
    dataProvider,
    image(['图', 'Image'], { maxBytes }),
    picture(Buffer.alloc(maxBytes + 1)),
    {},
  );
  expect(shown()).toEqual([`warning: uploaded image size cannot exceed ${size}!`]);
});
