import { delay, http, HttpResponse } from 'msw';
import { describe, expect, test, vi } from 'vitest';
import { answerWith, api, ok, openPage, refuse } from './harness';

describe('a request', () => {
  test('carries the headers, a signed clean query and an encrypted body', async () => {
    const { call, writeStored } = await openPage();
    const calls = answerWith(() => ok());
    writeStored('token', 'the-token');
    const query = { b: '乙 +&', a: [3, 1], zero: 0, no: false, empty: '', none: null, list: [] };
    await call('POST', '/api/x', { query, body: { name: '𠮷祥😀' } });

    const [sent] = calls;
    expect(sent.headers).toMatchObject({
      platform: 'Web',
      gov: 'true',
      province: 'zj',
      authorization: 'the-token',
      'content-type': 'application/json',
    });
    expect(sent.headers).not.toHaveProperty('language');
    expect(sent.query).toEqual({ b: '乙 +&', a: '3,1', zero: '0', no: 'false' });
    expect(sent.sign).toBe('03,1false乙 +&');
    expect(sent.envelope).toEqual({ data: expect.any(String), key: sent.headers.key });
    expect(sent.body).toEqual({ name: '𠮷祥😀' });
  });

  test('has a secret of its own, and signs the empty string without a query', async () => {
    const { call } = await openPage();
    const calls = answerWith(() => ok());
    await call('GET', '/api/x');
    await call('GET', '/api/x');
    expect(calls[0]).toMatchObject({ sign: '', secret: expect.stringMatching(/^[A-Za-z\d]{8}$/) });
    expect(calls[0].headers).not.toHaveProperty('authorization');
    expect(calls[1].secret).not.toBe(calls[0].secret);
  });

  test("follows the deployment's API address and Sign order", async () => {
    const { call } = await openPage(undefined, {
      apiBase: 'http://api.localhost:81/v2/',
      signOrder: 'name',
    });
    const calls = answerWith(() => ok());
    await call('GET', '/api/x', { query: { b: 1, a: 2 } });
    expect(calls).toMatchObject([
      { origin: 'http://api.localhost:81', line: 'GET /v2/api/x', sign: '21' },
    ]);
  });

  test.each([
    ['business', 'false', 'business', 'js'],
    ['national', 'true', 'national', 'national'],
  ])(
    "on %s names the user's province only in the business edition",
    async (host, gov, before, after) => {
      const { call, writeStored, changeSettings } = await openPage(`http://${host}.localhost/`);
      const calls = answerWith(() => ok());
      await call('GET', '/api/x');
      writeStored('userInfo', { province: 'js' });
      changeSettings({ language: 'en' });
      await call('GET', '/api/x');
      expect(calls.map(({ headers }) => headers)).toMatchObject([
        { gov, province: before },
        { gov, province: after, language: 'en' },
      ]);
    },
  );
});

describe('the error catalogue', () => {
  test('success gives the data, and shows any message', async () => {
    const { call, shown } = await openPage();
    answerWith(({ line }) => ok({ id: 1 }, line.startsWith('PUT') ? '已保存' : ''));
    expect(await call('GET', '/api/x')).toEqual({ id: 1 });
    await call('PUT', '/api/x', { quiet: true });
    expect(shown()).toEqual([]);
    await call('PUT', '/api/x');
    expect(shown()).toEqual(['success: 已保存']);
  });

  const proxyPage = '<html><title>502 Bad Gateway</title><body>nginx</body></html>';

  test.each([
    ['another code', () => refuse(409, '名称重复'), 409, '名称重复'],
    ['a code with no message', () => refuse(1, ''), 1, '出错了'],
    [
      'an HTTP failure with a message',
      () => HttpResponse.json({ message: '维护中' }, { status: 503 }),
      503,
      '维护中',
    ],
    [
      'an HTTP failure with text',
      () => HttpResponse.text('太大了', { status: 413 }),
      413,
      '太大了',
    ],
    ["a proxy's page", () => HttpResponse.html(proxyPage, { status: 502 }), 502, '502 Bad Gateway'],
    [
      'an HTTP failure with no body',
      () => new HttpResponse(null, { status: 500 }),
      500,
      '服务器出错（500）',
    ],
    [
      'a page in place of an answer',
      () => HttpResponse.html('<p>hello'),
      500,
      '无法识别服务器的响应',
    ],
    ['a dead network', () => HttpResponse.error(), 0, '无法连接服务器，请检查网络后重试'],
  ])('%s warns and rejects', async (_, reply, status, message) => {
    const { call, shown } = await openPage();
    answerWith(reply);
    await expect(call('GET', '/api/x', { quiet: true })).rejects.toMatchObject({ status, message });
    expect(shown()).toEqual([]);
    await Promise.allSettled([call('GET', '/api/x'), call('GET', '/api/x')]);
    expect(shown()).toEqual([`warning: ${message}`]);
  });

  test('a request that cannot be built warns, and is not sent', async () => {
    const { call, shown } = await openPage();
    const calls = answerWith(() => ok());
    await expect(call('POST', '/api/x', { body: { count: 1n } })).rejects.toThrow('请求未能发出');
    expect(shown()).toEqual(['warning: 请求未能发出，请检查网络和输入，或刷新页面']);
    expect(calls).toEqual([]);
  });

  test('a call gives up after five minutes', async () => {
    const { call, shown } = await openPage();
    const clock = new AbortController();
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(clock.signal);
    answerWith(() => {
      clock.abort();
      return delay('infinite');
    });
    await expect(call('GET', '/api/x')).rejects.toThrow('请求超时');
    expect(timeout).toHaveBeenCalledWith(300_000);
    expect(shown()).toEqual(['warning: 请求超时，请稍后重试']);
  });

  test('an aborted call says nothing', async () => {
    const { call, shown } = await openPage();
    const caller = new AbortController();
    answerWith(() => {
      caller.abort();
      return delay('infinite');
    });
    await expect(call('GET', '/api/x', { signal: caller.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(shown()).toEqual([]);
  });
});

test('the loading indicator closes at once after a write, and 100 ms after a read', async () => {
  const { call, pendingWork } = await openPage();
  answerWith(() => ok(pendingWork.get()));
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  expect(await call('POST', '/api/x')).toBe(1);
  expect(pendingWork.get()).toBe(0);
  await call('GET', '/api/x');
  vi.advanceTimersByTime(99);
  expect(pendingWork.get()).toBe(1);
  vi.advanceTimersByTime(1);
  expect(pendingWork.get()).toBe(0);
});

describe('a download', () => {
  function watchSaving() {
    const saved = [];
    const blobs = vi.spyOn(URL, 'createObjectURL').mockReturnValue('blob:file');
    vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(function () {
      saved.push({ name: this.download, blob: blobs.mock.lastCall[0] });
    });
    return saved;
  }

  test('is saved under its name, and only the API sees the token', async () => {
    const { download, writeStored } = await openPage();
    const saved = watchSaving();
    writeStored('token', 'the-token');
    const calls = answerWith(() => HttpResponse.text('名单'));
    api.use(
      http.get('http://files.localhost/a', ({ request }) =>
        HttpResponse.text(`token: ${request.headers.get('Authorization')}`),
      ),
    );
    await download('/api/file?id=7', '名单.csv');
    await download('http://files.localhost/a', 'a.txt');
    expect(calls).toMatchObject([{ sign: '7', headers: { authorization: 'the-token' } }]);
    expect(saved.map(({ name }) => name)).toEqual(['名单.csv', 'a.txt']);
    expect(await Promise.all(saved.map(({ blob }) => blob.text()))).toEqual([
      '名单',
      'token: null',
    ]);
  });

  test.each([
    ['a refusal', () => refuse(403, '无权限')],
    ['a missing file', () => new HttpResponse(null, { status: 404 })],
    ['a page', () => HttpResponse.html('<p>hello')],
    ['a dead network', () => HttpResponse.error()],
  ])('that meets %s saves nothing and says so', async (_, reply) => {
    const { download, shown } = await openPage();
    const saved = watchSaving();
    answerWith(reply);
    await download('/api/file', '名单.csv');
    expect(saved).toEqual([]);
    expect(shown()).toEqual(['error: 下载文件出现错误，请联系管理员！']);
  });
});
