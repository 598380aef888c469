import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { resources } from '../../../src/resources';
import { encrypt, PHONES, sealSecret } from '../../support/client';
import { damage, damaged, fuzz, FUZZING } from '../../support/fuzz';
import { startSite } from '../../support/site';

const site = await startSite({ accountRate: Infinity });
const client = await site.signIn(PHONES.superAdmin);
const clinic = await site.signIn(PHONES.businessAdmin, { host: 'business.localhost' });
const untouched = await site.contents();
const SCHOOLS = '/api/sys/school';
const school = { name: '测试小学', type: 2, regionCode: '330106' };

afterEach(async () => {
  // oxlint-disable-next-line vitest/no-standalone-expect -- It holds after every test of this file.
  expect(await site.contents()).toEqual(untouched);
});

describe('a broken envelope', () => {
  const refusal = { code: 400, message: '请求的签名或加密内容无效，请刷新页面后重试', data: null };
  const withHeaders = (request, headers) => ({
    ...request,
    headers: { ...request.headers, ...headers },
  });
  const withBody = (request, patch) => ({
    ...request,
    body: JSON.stringify({ ...JSON.parse(request.body), ...patch }),
  });
  const without = (request, header) => ({
    ...request,
    headers: Object.entries(request.headers).filter(([name]) => name !== header),
  });

  test.each([
    ['no Key', (request) => without(request, 'Key')],
    ['no Sign', (request) => without(request, 'Sign')],
    ['a Key that is not Base64', (request) => withHeaders(request, { Key: '!!!' })],
    [
      'a Key with bad padding',
      (request) => withHeaders(request, { Key: Buffer.alloc(256, 7).toString('base64') }),
    ],
    [
      'a Key past the modulus',
      (request) => withHeaders(request, { Key: Buffer.alloc(256, 255).toString('base64') }),
    ],
    [
      'a secret of nine characters',
      (request) => withHeaders(request, { Key: sealSecret(client.publicKey, '123456789') }),
    ],
    [
      'a Sign under another secret',
      (request) => withHeaders(request, { Sign: encrypt('12345678', '') }),
    ],
    ['a plain body', (request) => ({ ...request, body: JSON.stringify(school) })],
    ['a body that is not JSON', (request) => ({ ...request, body: '{' })],
    ['a body of null', (request) => ({ ...request, body: 'null' })],
    [
      'data cut short',
      (request) => withBody(request, { data: JSON.parse(request.body).data.slice(0, 20) }),
    ],
    ['data that is a number', (request) => withBody(request, { data: 5 })],
    [
      'a key for another secret',
      (request) => withBody(request, { key: sealSecret(client.publicKey, '12345678') }),
    ],
    ['encrypted text that is not JSON', () => client.seal('POST', { json: 'name=x' })],
  ])('%s gets the one answer', async (_, spoil) => {
    expect(await client.send(SCHOOLS, spoil(client.seal('POST', { body: school })))).toEqual(
      refusal,
    );
  });

  test('gets it wherever the damage lies, or else what it would have got', FUZZING, () => {
    const printable = fc.string({
      unit: fc.constantFrom(...'Aa0+/="{}:,\\-_%'.split('')),
      maxLength: 4,
    });
    const parts = fc.constantFrom('Key', 'Sign', 'body');
    return fuzz(200, fc.tuple(parts, damage(printable)), async ([part, changes]) => {
      const request = client.seal('POST', { body: { ...school, type: 0 } });
      const holder = part === 'body' ? request : request.headers;
      holder[part] = damaged(holder[part], changes).toString();
      const answer = await client.send(SCHOOLS, request);
      // Base64 shrugs off some damage, and a body that is cut to nothing has nothing to open.
      expect(answer).toMatchObject(answer.data ? { code: 400, data: { errors: {} } } : refusal);
    });
  });

  test('a query changed after signing gets it too', async () => {
    const request = client.seal('GET', { query: { page: 1 } });
    expect((await client.send(`${SCHOOLS}/list?page=1&keyword=`, request)).code).toBe(200);
    expect(await client.send(`${SCHOOLS}/list?page=2`, request)).toEqual(refusal);
  });
});

describe('a body', () => {
  test.each([
    [{ name: '' }, 'name', '不能为空'],
    [{ name: '　 ' }, 'name', '不能为空'],
    [{ name: '\u200b' }, 'name', '不能为空'],
    [{ name: 5 }, 'name', '必须是文本'],
    [{ name: '张\u0000三' }, 'name', '不能包含控制字符或残缺字符'],
    [{ name: '\ud842' }, 'name', '不能包含控制字符或残缺字符'],
    [{ name: '长'.repeat(101) }, 'name', '长度不能大于100'],
    [{ type: '2' }, 'type', '不是可选的值'],
    [{ type: 6 }, 'type', '不是可选的值'],
    [{ regionCode: '330199' }, 'regionCode', '不是有效的行政区划代码'],
    [{ regionCode: '330100' }, 'regionCode', '请选择到区县'],
    [{ hospitalId: 2 ** 31 }, 'hospitalId', '必须是有效的编号'],
    [{ hospitalId: [1] }, 'hospitalId', '必须是有效的编号'],
    [{ hospitalId: 99_999 }, 'hospitalId', '所选记录不存在，或不在您的权限范围内'],
    [{ phone: '12-34' }, 'phone', '请输入正确的手机号或座机号'],
    [{ colour: 'red' }, 'colour', '未知字段'],
    [{ constructor: 1 }, 'constructor', '未知字段'],
    [JSON.parse('{"__proto__": {"name": "x"}}'), '__proto__', '未知字段'],
    [{ requestId: {} }, 'requestId', '须为1到128位字母、数字或符号'],
  ])('with %j is refused on its field', async (patch, field, problem) => {
    const { code, message, data } = await client.call('POST', SCHOOLS, {
      body: { ...school, ...patch },
    });
    expect([code, Object.entries(data.errors)]).toEqual([400, [[field, problem]]]);
    expect(message).toContain(problem);
  });

  test('is refused in English on request, naming the field', async () => {
    const answer = await client
      .with({ Language: 'en' })
      .call('POST', SCHOOLS, { body: { ...school, name: '' } });
    expect(answer).toEqual({
      code: 400,
      message: 'School name: Required',
      data: { errors: { name: 'Required' } },
    });
  });

  test.each([
    ['[]', '请求内容必须是 JSON 对象'],
    ['null', '请求内容必须是 JSON 对象'],
    [
      `{"requestId":"r","name":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
      '请求内容的嵌套不能超过16层',
    ],
  ])('of the wrong shape is refused (%#)', async (json, message) => {
    expect(await client.call('POST', SCHOOLS, { json })).toMatchObject({ code: 400, message });
  });

  test('over the limit is refused', async () => {
    const answer = await client.call('POST', SCHOOLS, { body: { name: 'x'.repeat(800_000) } });
    expect(answer).toMatchObject({ code: 413, message: '请求内容不能超过 1 MB' });
  });

  test('cannot switch a flag off with null, or leave out its version', async () => {
    const [{ id, version }] = await client.rows('/api/sys/hospital');
    const errorsOf = async (body) =>
      (await client.call('PUT', `/api/sys/hospital/${id}`, { body })).data.errors;
    expect(await errorsOf({ version, enabled: null })).toEqual({ enabled: '必须是 true 或 false' });
    expect(await errorsOf({ address: '某路' })).toEqual({ version: '须为读取该记录时的版本号' });
  });
});

describe('a query', () => {
  test.each([
    ['page', '1e21', '必须是数字'],
    ['page', '99999999999999999999', '不能大于1000000'],
    ['page', '0', '不能小于1'],
    ['page', '1.5', '必须是整数'],
    ['perPage', '501', '不能大于500'],
    ['order', '+password', '排序须写作'],
    ['order', 'name', '排序须写作'],
    ['order', '-name; drop table school', '排序须写作'],
    ['keyword', 'a\u0000', '不能包含控制字符'],
    ['ids', '1,x', '必须是有效的编号'],
    ['ids', Array.from({ length: 501 }, (_, index) => index + 1).join(), '不能大于500个'],
    ['type', '9', '不是可选的值'],
    ['regionCode', '33%', '不是有效的行政区划代码'],
    ['colour', 'red', '未知参数'],
    ['toString', '1', '未知参数'],
  ])('with a bad %s is refused by name (%#)', async (name, value, problem) => {
    const { code, data } = await client.call('GET', `${SCHOOLS}/list`, {
      query: { [name]: value },
    });
    expect([code, data.errors]).toEqual([400, { [name]: expect.stringContaining(problem) }]);
  });

  test('takes a blank page or page size as none', async () => {
    const list = (query) => client.get(`${SCHOOLS}/list`, query);
    expect(await list({ page: ' ', perPage: ' ' })).toEqual(await list({ page: 1, perPage: 10 }));
  });

  test('cannot probe a field through a lookup, or an account for its hash', async () => {
    const lookup = await client.call('GET', '/api/sys/hospital/lookup', {
      query: { telephone: '1' },
    });
    const list = await client.call('GET', '/api/sys/doctor/list', { query: { hash: 's' } });
    expect([lookup.code, list.code]).toEqual([400, 400]);
  });
});

test.each(['0', 'abc', '99999999999', '1.0', '%00'])('the id %s is not found', async (id) => {
  expect((await client.call('GET', `${SCHOOLS}/${id}`)).code).toBe(404);
});

test('an unknown call or a malformed address is answered in the envelope', async () => {
  expect(await client.call('GET', '/api/nothing')).toMatchObject({
    code: 404,
    message: '接口不存在',
  });
  expect((await client.call('GET', `${SCHOOLS}/%E0%A4%A`)).code).toBe(400);
});

const EDGES = `true false none export 330106 000000 1,2 , % \\ -0 1.5 12800000001
  0000-01-01 0001-01-01 9999-12-31 2026-02-29 2026-10-01
  0000-01-01T00:00:00Z 9999-12-31T23:59:59-23:59 2026-10-01T24:00:00+08:00
  2147483647 2147483648 -2147483649 32768 ${'9'.repeat(30)} ${'9'.repeat(400)}`;
const edges = fc.noBias(fc.constantFrom(...EDGES.split(/\s+/), ' '));
const text = fc.oneof(
  { weight: 4, arbitrary: edges },
  { weight: 2, arbitrary: fc.nat(3).map(String) },
  fc.string({ unit: 'binary' }),
  fc.double().map(String),
  fc.integer().map(String),
  fc.json().map((json) => Buffer.from(json).toString('base64url')),
);

/** Each parameter alone gets past the others' checks; a few together meet in one query. */
async function fuzzQuery(reader, path, names, needed = {}) {
  const order = fc
    .constantFrom(...names, 'id')
    .chain((name) => fc.constantFrom(`+${name}`, `-${name}`));
  const parameter = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.noBias(fc.constantFrom(...names)), text) },
    fc.tuple(fc.constantFrom('ids', 'keyword', 'page', 'perPage', 'after', 'wide'), text),
    fc.tuple(fc.constant('order'), order),
  );
  const codes = new Set();
  await fuzz(25, fc.array(parameter, { minLength: 1, maxLength: 2 }), async (pairs) => {
    const query = { ...needed, ...Object.fromEntries(pairs) };
    const { code, message } = await reader.call('GET', path, { query });
    expect([code, message !== '']).toEqual(code === 200 ? [200, false] : [400, true]);
    codes.add(code);
  });
  return codes;
}

test.each(resources.all)('no generated input makes $name fail', FUZZING, async (resource) => {
  const { api, fields } = resource;
  // The business edition's own resources are closed to this super admin.
  const reader = (await client.call('GET', `${api}/list`)).code === 200 ? client : clinic;
  const filters = Object.entries(fields).flatMap(([name, { kind }]) =>
    ['number', 'money', 'date', 'moment'].includes(kind)
      ? [name, `${name}From`, `${name}To`]
      : name,
  );
  expect(await fuzzQuery(reader, `${api}/list`, filters)).toEqual(new Set([200, 400]));
  const names = fc.constantFrom(...Object.keys(fields), 'version');
  const value = fc.oneof(fc.jsonValue(), text, fc.nat(9), fc.array(fc.integer()));
  const spoiler = !fields.name || fields.name.required ? { name: null } : { 'no such': 1 };
  await fuzz(15, fc.dictionary(names, value), async (body) => {
    // The spoiler makes any row invalid, so whatever else the body holds, it must be refused.
    const { code } = await reader.call('POST', api, { body: { ...body, ...spoiler } });
    expect(resources.records.includes(resource) ? [400, 403] : [404]).toContain(code);
  });
});

test.each([
  ['/api/fad/statistics', { modelTypeId: 1, yearType: 1 }],
  ['/api/sys/hospital/lookup', {}],
])('no generated query makes %s fail', FUZZING, async (path, needed) => {
  const names = 'year regionCode schoolId doctorId dateFrom dateTo approvedOnly keyword ids';
  expect(await fuzzQuery(client, path, names.split(' '), needed)).toEqual(new Set([200, 400]));
});
