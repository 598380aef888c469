import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { openFiles } from '../../../src/engine/server/files/service';
import { forgetLooseUploads } from '../../../src/engine/server/files/uploads';
import { startServer } from '../../../src/server/start';
import { Client, PASSWORD, PHONES } from '../../support/client';
import { pdf, png, postForm, send, upload, wav } from '../../support/files';
import { newLocation, startSite } from '../../support/site';

const MB = 1024 * 1024;
const HOSPITAL = '/api/sys/hospital';

const site = await startSite();
const admin = await site.signIn(PHONES.hospitalAdmin);
const stranger = await site.signIn(PHONES.ningboAdmin);
const doctor = await site.signIn(PHONES.doctor);
const superAdmin = await site.signIn(PHONES.superAdmin);
const { hospitalId } = await admin.get('/user');

const get = (url, headers = {}) => fetch(site.url + url, { headers });
const contentAt = async (url) => Buffer.from(await (await get(url)).arrayBuffer());
const change = (values, client = admin) => client.change(HOSPITAL, hospitalId, values);
const incoming = () => readdirSync(join(site.data, 'incoming'));
const laterBy = (minutes) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 });

async function errorsOf(values) {
  const before = await admin.get(`${HOSPITAL}/${hospitalId}`);
  const body = { version: before.version, ...values };
  const { code, data } = await admin.call('PUT', `${HOSPITAL}/${hospitalId}`, { body });
  expect(code).toBe(400);
  return data.errors;
}

afterEach(() => vi.useRealTimers());

describe('the token form', () => {
  const post = async (parts) => (await postForm(`${site.url}/api/file/upload`, parts)).json();

  test('takes its fields in either order, and needs no session', async () => {
    const token = await admin.get('/api/file/upload/token');
    const content = png();
    const file = new File([content], '门诊楼.png');
    for (const parts of [
      { token, key: 'a.png', file },
      { file, token, key: 'a.png' },
    ]) {
      const { data } = await post(parts);
      expect(data).toMatchObject({ name: '门诊楼.png', type: 'image', size: content.length });
      expect(await contentAt(data.url)).toEqual(content);
    }
  });

  test('refuses a missing, altered or expired token, and keeps nothing', async () => {
    const token = await admin.get('/api/file/upload/token');
    const file = new File([png(600)], 'a.png');
    const before = await site.contents();
    expect((await post({ file })).code).toBe(403);
    expect((await post({ token: token.replace(/^\d+/, '1'), file })).code).toBe(403);
    expect((await post({ file: new File([Buffer.alloc(6 * MB)], 'a'), token })).code).toBe(413);
    laterBy(31);
    expect((await post({ token, file })).message).toBe('上传凭证无效或已过期，请重新上传');
    expect(await site.contents()).toEqual(before);
    expect(incoming()).toEqual([]);
  });
});

describe('the signed form', () => {
  async function sender() {
    const { url, path, ...signing } = await admin.get('/api/file/cos/sign');
    const post = async (key, content, changes = {}) => {
      const file = new File([content], 'a.png');
      const parts = { ...signing, success_action_status: 200, key, ...changes, file };
      return (await postForm(site.url + url, parts)).status;
    };
    return { path, post, policy: signing.policy };
  }

  test('stores under the given key, which no other content can take', async () => {
    const { path, post } = await sender();
    const [key, content] = [`${path}a.png`, png()];
    expect(await post(key, content)).toBe(200);
    expect(await post(key, content)).toBe(200);
    expect(await post(key, png())).toBe(409);
    const { url } = await admin.post('/api/file/address', { key });
    expect(await contentAt(url)).toEqual(content);
  });

  test("refuses a key outside the policy's path, an altered policy and an expired one", async () => {
    const { path, post, policy } = await sender();
    const theirs = (await stranger.get('/api/file/cos/sign')).path;
    const altered = btoa(atob(policy).replace(path, theirs));
    expect(await post(`${theirs}a.png`, png())).toBe(403);
    expect(await post(`${theirs}a.png`, png(), { policy: altered })).toBe(403);
    expect(await post(`${path}../../a.png`, png())).toBe(400);
    laterBy(31);
    expect(await post(`${path}a.png`, png())).toBe(403);
  });
});

test('a token and a policy stop working when their account is disabled or deleted', async () => {
  const DOCTOR = '/api/sys/doctor';
  const [{ campusId, departmentId, gender, level }] = await admin.rows(DOCTOR, {
    phone: PHONES.doctor,
  });
  const placed = { hospitalId, campusId, departmentId, gender, level };
  const phone = '12800009911';
  const { id, oneTimePassword } = await admin.post(DOCTOR, { ...placed, name: '上传测试', phone });
  const first = await site.signIn(phone, { password: oneTimePassword });
  await first.put('/api/home/update', { oldPassword: oneTimePassword, newPassword: PASSWORD });
  const owner = await site.signIn(phone);
  const token = await owner.get('/api/file/upload/token');
  const { url, path, ...signing } = await owner.get('/api/file/cos/sign');
  const file = new File([png()], 'a.png');
  const outcomes = async () => [
    (await (await postForm(`${site.url}/api/file/upload`, { token, file })).json()).code,
    (await postForm(site.url + url, { ...signing, key: `${path}a.png`, file })).status,
  ];
  expect(await outcomes()).toEqual([200, 200]);
  await admin.change(DOCTOR, id, { enabled: false });
  expect(await outcomes()).toEqual([403, 403]);
  await admin.delete(`${DOCTOR}/${id}`);
  expect(await outcomes()).toEqual([403, 403]);
});

describe('the content-hash form', () => {
  test('keeps apart two files whose first 10 MB, and so whose paths, are the same', async () => {
    const start = Buffer.alloc(10 * MB, 1);
    for (const end of ['one', 'two']) {
      const content = Buffer.concat([start, Buffer.from(end)]);
      const { data } = await send(admin, content, 'a.bin', 'same.bin');
      expect(data.key).toMatch(/\/same\.bin$/);
      expect((await contentAt(data.url)).equals(content)).toBe(true);
    }
  });

  test('names the cause of each refusal', async () => {
    const url = `${site.url}/api/file/upload`;
    const file = new File([png()], 'a.png');
    const answerTo = async (parts) => (await postForm(url, parts, admin.headers)).json();
    const post = async (body, type) => {
      const headers = { ...admin.headers, 'Content-Type': type };
      return (await fetch(url, { method: 'POST', headers, body })).json();
    };
    expect((await send(admin.with({ Authorization: 'old' }), png())).code).toBe(401);
    expect((await send(admin, '')).message).toBe('不能上传空文件');
    expect((await send(admin, png(), 'a.png', '../a\0')).message).toMatch('文件路径只能包含');
    const cutShort = '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nabc';
    for (const answer of [
      await answerTo({ path: 'a.png' }),
      await answerTo({ file, second: file }),
      await post('{}', 'application/json'),
      await post('abc', 'multipart/form-data'),
      await post(cutShort, 'multipart/form-data; boundary=b'),
    ]) {
      expect(answer).toMatchObject({ code: 400, message: expect.stringMatching('含一个文件') });
    }
    expect(incoming()).toEqual([]);
  });

  function begin(length) {
    const headers = {
      ...admin.headers,
      'Content-Type': 'multipart/form-data; boundary=b',
      'Content-Length': length,
    };
    const sending = request(`${site.url}/api/file/upload`, { method: 'POST', headers });
    sending.on('error', () => {});
    sending.write(
      '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nabcdefgh',
    );
    return sending;
  }

  test('refuses an oversized file before it is sent', async () => {
    const sending = begin(300 * MB);
    const [response] = await once(sending, 'response');
    const answer = await new Response(response).json();
    sending.destroy();
    expect(answer).toMatchObject({ code: 413, message: '上传文件大小不能超过 200 MB！' });
  });

  test('leaves nothing behind when the sender goes away', async () => {
    const sending = begin(MB);
    await expect.poll(incoming, { timeout: 20_000 }).toHaveLength(1);
    sending.destroy();
    await expect.poll(incoming, { timeout: 20_000 }).toEqual([]);
  });

  test('bounds what one user may leave unsaved', async () => {
    const { key } = await upload(stranger, png());
    await site.query(`update upload set size = 2147483647 where key = '${key}'`);
    expect((await send(stranger, png())).code).toBe(429);
    expect((await send(admin, png())).code).toBe(200);
    await site.query(`delete from upload where key = '${key}'`);
  });
});

describe('attaching', () => {
  test("goes by the content, not by the name or the caller's word", async () => {
    const page = await upload(admin, '<script>alert(1)</script>', 'a.png');
    const large = await upload(admin, png(1400));
    const sound = await upload(admin, wav(1), 'a.mp4');
    expect(await errorsOf({ logo: { ...page, mime: 'image/png' }, video: sound })).toEqual({
      logo: '文件必须是图片！',
      video: '文件必须是 MP4、MOV、WEBM 格式！',
    });
    expect(await errorsOf({ logo: { ...large, size: 1 } })).toEqual({
      logo: '上传图片大小不能超过 5 MB！',
    });
    const { key } = await upload(admin, pdf(), '许可证.pdf');
    const { licences } = await change({ licences: [{ key, name: 'x', size: 1, extra: 1 }] });
    expect(licences).toEqual([
      {
        key,
        name: '许可证.pdf',
        type: 'any',
        mime: 'application/pdf',
        size: 34,
        url: expect.any(String),
      },
    ]);
  });

  test("refuses another's upload, unless it is on the row already", async () => {
    const [theirs, own] = [await upload(stranger, png()), await upload(admin, png())];
    const refused = '文件不是您上传的，或已过期，请重新上传';
    expect(
      await errorsOf({
        logo: theirs,
        licences: [{ ...own, thumbnail: theirs }],
        introduction: `<img src="${theirs.url}">`,
      }),
    ).toEqual({ logo: refused, licences: refused, introduction: refused });
    const { licences } = await change({ licences: [await upload(superAdmin, pdf())] }, superAdmin);
    const saved = await change({ licences: [...licences, own] });
    expect(saved.licences.map(({ key }) => key)).toEqual([licences[0].key, own.key]);
  });

  test('refuses malformed values and too many files', async () => {
    const file = await upload(admin, png());
    for (const logo of [
      'a.png',
      7,
      [file],
      { key: 'a\0' },
      { ...file, duration: '1' },
      { ...file, thumbnail: 1 },
    ]) {
      expect(Object.keys(await errorsOf({ logo }))).toEqual(['logo']);
    }
    expect(await errorsOf({ licences: Array(6).fill(file) })).toEqual({ licences: '不能大于5个' });
  });

  test('keeps addresses out of the audit trail, and lets lists filter by having a file', async () => {
    await change({ logo: null, licences: [await upload(admin, pdf())] });
    const idsWith = async (query) => (await admin.rows(HOSPITAL, query)).map(({ id }) => id);
    expect(await idsWith({ licences: true, logo: false })).toEqual([hospitalId]);
    expect(await idsWith({ licences: false })).toEqual([]);
    expect(await idsWith({ logo: true })).toEqual([]);
    const trail = JSON.stringify(await site.query('select changes from audit'));
    expect(trail).toMatch('application/pdf');
    expect(trail).not.toMatch('pass=');
  });

  test("the profile takes an avatar by its key, and keeps it when it's left out", async () => {
    const profile = { name: '小周', gender: 0, region_code: '330106', introduction: '你好' };
    const gif = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');
    const { key } = await upload(doctor, gif, 'me.gif');
    await doctor.put('/user', { ...profile, avatar_image: { key } });
    const { avatar, avatar_image } = await doctor.put('/user', profile);
    expect(avatar_image.key).toBe(key);
    expect(await contentAt(avatar)).toEqual(gif);
    const body = { ...profile, avatar_image: await upload(admin, png()) };
    const { data } = await doctor.call('PUT', '/user', { body });
    expect(Object.keys(data.errors)).toEqual(['avatar_image']);
  });
});

describe('serving', () => {
  test('a private file needs its own unexpired address, which readers of the row can renew', async () => {
    const [{ key, url }] = (await change({ licences: [await upload(admin, pdf())] })).licences;
    const [path, query] = url.split('?');
    const other = await upload(admin, pdf());
    expect((await get(url)).status).toBe(200);
    expect((await get(path)).status).toBe(404);
    expect((await get(`${other.url.split('?')[0]}?${query}`)).status).toBe(404);
    laterBy(16);
    expect((await get(url)).status).toBe(404);
    expect((await get((await doctor.post('/api/file/address', { key })).url)).status).toBe(200);
    expect((await stranger.call('POST', '/api/file/address', { body: { key } })).code).toBe(404);
  });

  test('a public file is open to all while a row holds it', async () => {
    const { logo } = await change({ logo: await upload(admin, png()) });
    expect(logo.url).not.toMatch('?');
    expect((await get(logo.url)).headers.get('content-type')).toBe('image/png');
    await change({ logo: null });
    expect((await get(logo.url)).status).toBe(404);
  });

  test.each([
    ['page.html', '<!doctype html><script>alert(1)</script>'],
    [
      'logo.svg',
      '<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>',
    ],
    ['报告; 𠮷\u202e.pdf', pdf()],
  ])('%s is only ever a download', async (name, content) => {
    const { headers } = await get((await upload(admin, content, name)).url);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-security-policy': "sandbox; default-src 'none'",
      'x-content-type-options': 'nosniff',
      'content-disposition': expect.stringMatching(/^attachment; [ -~]+$/),
    });
    expect(decodeURIComponent(headers.get('content-disposition'))).toMatch(
      name.replace('\u202e', ''),
    );
  });

  test('a download that its reader has paused does not keep the server from stopping', async () => {
    const location = await newLocation();
    onTestFinished(() => location.remove());
    const server = await startServer({
      host: '127.0.0.1',
      port: 0,
      demo: true,
      logLevel: 'warn',
      ...location.options,
    });
    const client = await Client.signIn(`http://127.0.0.1:${server.port}`, PHONES.doctor);
    const paused = await fetch(client.url + (await upload(client, Buffer.alloc(40 * MB))).url);
    await server.stop();
    await expect(paused.arrayBuffer()).rejects.toThrow('terminated');
  });

  test('gives players the range they ask for', async () => {
    const content = wav(1);
    const { url } = await upload(admin, content, 'a.wav');
    const part = await get(url, { Range: 'bytes=8-11' });
    expect([part.status, part.headers.get('content-range'), await part.text()]).toEqual([
      206,
      'bytes 8-11/8044',
      'WAVE',
    ]);
    expect((await get(url, { Range: 'bytes=-4' })).headers.get('content-length')).toBe('4');
    expect((await get(url, { Range: 'bytes=9000-' })).status).toBe(416);
    expect((await get(url, { Range: 'nonsense' })).status).toBe(200);
  });
});

describe('rich text', () => {
  const link = 'target="_blank" rel="noopener noreferrer"';

  test.each([
    ['<h1 style="color:red">院</h1><p onclick="x()">a &lt; b</p>', '<h2>院</h2><p>a &lt; b</p>'],
    ['<p>a</p><script>x()</script><iframe src="/"></iframe><svg onload="x()"></svg>', '<p>a</p>'],
    ['<a href=" JaVa&#9;script:x()">a</a>', `<a ${link}>a</a>`],
    ['<a href="tel:12800000001">a</a>', `<a href="tel:12800000001" ${link}>a</a>`],
    ['<p>a<img src="https://example.invalid/a.png"><img src="data:image/png,a"></p>', '<p>a</p>'],
    [
      '<table style="x"><tr><th colspan="2" width="9">a</th><td rowspan="99999">b</td></tr></table>',
      '<table><tr><th colspan="2">a</th><td>b</td></tr></table>',
    ],
    ['<p> </p><script>x()</script>', null],
  ])('%s', async (introduction, stored) => {
    expect((await change({ introduction })).introduction).toBe(stored);
  });

  test('publishes its own pictures at a lasting address', async () => {
    const { url, key } = await upload(admin, png());
    const lasting = `/api/file/content/${key}`;
    const saved = await change({ introduction: `<img onerror="x()" src="${site.url}${url}">` });
    expect(saved.introduction).toBe(`<img src="${lasting}" alt="" />`);
    expect((await get(lasting)).status).toBe(200);
  });
});

test('the sweep deletes old uploads that no row or draft holds, and no content that is still needed', async () => {
  const [shared, abandoned, orphaned, recent] = [png(), png(), png(), png()];
  await upload(admin, shared);
  await upload(admin, abandoned);
  const { logo } = await change({ logo: await upload(admin, shared) });
  const values = {
    name: '将删医院',
    regionCode: '330106',
    logo: await upload(superAdmin, orphaned),
  };
  await superAdmin.delete(`${HOSPITAL}/${(await superAdmin.post(HOSPITAL, values)).id}`);
  await site.query("update upload set created_at = now() - interval '25 hours'");
  await upload(admin, recent);
  // A draft that was set aside three days ago may still hold the last one.
  await site.query("update upload set created_at = created_at - interval '3 days'");

  await forgetLooseUploads(site.db, openFiles(site.data));
  const stored = readdirSync(join(site.data, 'files'), { recursive: true }).join();
  const isStored = (content) => stored.includes(createHash('sha256').update(content).digest('hex'));
  expect([shared, abandoned, orphaned, recent].map(isStored)).toEqual([true, false, false, true]);
  expect(await contentAt(logo.url)).toEqual(shared);
});
