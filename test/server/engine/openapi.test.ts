import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Validator } from '@seriousme/openapi-schema-validator';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import { expect, test } from 'vitest';
import { shippedDeployments } from '../../../src/config/deployments';
import { tagsByCondition } from '../../../src/config/tags';
import { can } from '../../../src/engine/core/permissions';
import { tableOf } from '../../../src/engine/server/database/tables';
import { listFilters } from '../../../src/engine/server/gateway/filters';
import { resources } from '../../../src/resources';
import { childNumbered, uploadRoster } from '../../support/children';
import { PHONES } from '../../support/client';
import { respond, RESPONSES, running } from '../../support/consent';
import { runCommand } from '../../support/command';
import { png, send } from '../../support/files';
import { sendImport } from '../../support/imports';
import { addTransferAndMerge } from '../../support/moves';
import { placeOf, sampleAt, unlisted, whyNoSample } from '../../support/samples';
import { startSite } from '../../support/site';
import { PLACES } from '../contract/table';

const served = [];
const noteRoutes = ({ fastify }) =>
  fastify.addHook('onRoute', ({ method, url }) => served.push([method, url]));
subscribe('fastify.initialization', noteRoutes);

const [site, { output }] = await Promise.all([startSite(), runCommand(['openapi'])]);
unsubscribe('fastify.initialization', noteRoutes);
const document = JSON.parse(output);
const clients = await Promise.all([
  site.signIn(PHONES.superAdmin),
  site.signIn(PHONES.businessAdmin, { host: 'business.localhost' }),
]);
const [root] = clients;
await addTransferAndMerge(root);
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    method: method.toUpperCase(),
    path,
    name: `${method.toUpperCase()} ${path}`,
  })),
);
const home = await placeOf(root, PLACES.home);
const mayCreate = (resource) =>
  can({ role: 1, tags: ['super_admin', 'admin', 'doctor'] }, 'create', resource);
const sampled = unlisted.filter((resource) => !whyNoSample(resource) && mayCreate(resource));
for (const resource of sampled) {
  await home.create(resource, await sampleAt(resource, home));
}
const withRows = resources.all.filter((one) => !unlisted.includes(one) || sampled.includes(one));
const importable = resources.all.filter((resource) => resource.import);

const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false }));
ajv.addSchema({ $id: 'api', components: document.components });

function faults(schema, value) {
  const anchored = JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/'));
  return ajv.validate(anchored, value) ? [] : ajv.errors;
}

const answerOf = (method, path) =>
  document.paths[path][method].responses[200].content['application/json'].schema;
const bodyOf = (method, path) =>
  document.paths[path][method].requestBody.content['application/json'];

test('the command prints valid OpenAPI 3.1', async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  const ids = Object.values(document.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(ids.length);
});

test('the document has exactly the routes that the server registers', () => {
  const routes = served
    // HEAD follows GET, and the wildcards are the pages' files and preflights.
    .filter(([method, url]) => method !== 'HEAD' && !/^\/?\*$/.test(url))
    .map(([method, url]) => `${method} ${url.replace(/:(\w+)/g, '{$1}').replace('*', '{key}')}`);
  expect(routes.sort()).toEqual(operations.map(({ name }) => name).sort());
  expect(operations.length).toBeGreaterThan(400);
});

test('a super admin gets the same document from the server', async () => {
  expect(await root.get('/api/system/openapi')).toEqual(document);
});

test('each call is refused with no session, and to each role that it leaves out', async () => {
  const anonymous = await site.anonymous();
  const roles = [PHONES.areaAdmin, PHONES.hospitalAdmin, PHONES.doctor];
  const users = [root, ...(await Promise.all(roles.map((phone) => site.signIn(phone))))];
  const held = users.map((_, index) => [
    index + 1,
    ...Object.values(tagsByCondition(index + 1, true, shippedDeployments[0].extraTags)).flat(),
  ]);
  const wrong = [];
  let refusals = 0;
  for (const {
    method,
    path,
    name,
    'x-access': { kind, grants },
  } of operations) {
    const outsiders = users.filter((_, index) =>
      grants?.every((one) => !held[index].includes(one)),
    );
    for (const client of kind === 'anyone' || kind === 'key' ? [] : [anonymous, ...outsiders]) {
      // No row has this id, so a check that came after the look-up would give 404.
      const { code, message } = await client.call(method, path.replace(/\{\w+\}/g, '999999'));
      const isRefused =
        client === anonymous ? code === 401 : code === 403 && message === '无访问权限';
      wrong.push(
        ...(isRefused ? [] : [`${name} gave ${code} to role ${users.indexOf(client) + 1}`]),
      );
      refusals += Number(client !== anonymous);
    }
  }
  expect(wrong).toEqual([]);
  expect(refusals).toBeGreaterThan(400);
});

test("the demo's answers to every hand-written GET, and to some writes, fit", async () => {
  const tried = new Set();
  async function check(method, path, ids = [], options = {}, client = root) {
    const address = path.replace(/\{\w+\}/g, () => ids.shift());
    return expectFit(method, path, await client.call(method, address, options));
  }
  function expectFit(method, path, answer) {
    tried.add(`${method} ${path}`);
    const schema = answerOf(method.toLowerCase(), path);
    expect([path, answer.code, faults(schema, answer)]).toEqual([path, 200, []]);
    return answer.data;
  }
  const get = (path, ids, query, client) => check('GET', path, ids, { query }, client);
  const [{ id, childId, modelId, modelTypeId, year, yearType }] = await root.rows(
    '/api/fad/diagnose',
    { status: 3, verify: 1 },
  );
  const samples = await root.rows('/api/fad/supervision');
  const sample = samples.find(({ status }) => status !== 'waiting');
  const { schoolId, hospitalId } = (await root.rows('/api/fad/model', { modelTypeId })).find(
    (one) => one.schoolId,
  );
  const asking = await root.post('/api/fad/model', {
    modelTypeId,
    schoolId,
    hospitalId,
    ...running(),
  });
  const pupil = await root.post('/api/fad/diagnose', { modelId: asking.id, ...childNumbered(1) });
  const receipt = await respond(root, root, pupil);
  const [codes] = await check('POST', '/api/fad/model/{id}/classes', [asking.id]);
  const [, shop] = clients;
  const [{ id: clinicId }] = await shop.rows('/api/sys/hospital');
  const signIn = { body: { phone: '12800007001' } };
  const ofClinic = {
    clinic: [clinicId],
    guardian: [await check('POST', '/api/parent/clinic/{id}/signIn', [clinicId], signIn, shop)],
  };
  const ids = {
    consent: (await root.rows(RESPONSES, { caseId: pupil.id })).map((row) => row.id),
    '/api/parent/class/{token}': [codes.parentToken],
    '/api/parent/consent/{token}': [receipt],
    teacher: [codes.teacherToken],
    diagnose: [id],
    child: [childId, (await root.rows('/api/fad/child')).find((row) => row.id !== childId).id],
    model: [modelId],
    supervision: [sample.id],
    parent: [await check('POST', '/api/fad/diagnose/{id}/link', [id])],
    statistics: [(await root.post('/api/fad/wall-link', { name: '大厅' })).key],
  };
  const known = {
    modelTypeId,
    year,
    yearType,
    count: 'examined',
    phone: PHONES.doctor,
    ids: '1,2,3',
  };
  const handWritten = operations.filter(
    ({ method, operationId, responses }) =>
      method === 'GET' &&
      operationId.startsWith('get') &&
      responses[200].content['application/json']?.schema.oneOf,
  );
  for (const { path, parameters } of handWritten) {
    const asked = parameters.filter(
      (one) => one.in === 'query' && (one.required || one.name === 'ids'),
    );
    const query = Object.fromEntries(asked.map(({ name }) => [name, known[name]]));
    const owner = /^\/api\/(?:fad\/)?(\w+)/.exec(path)?.[1];
    const client = path === '/doctor' ? await site.signIn(PHONES.doctor) : root;
    const atClinic = ofClinic[path.split('/')[3]];
    const keys = atClinic ?? ids[path] ?? ids[owner] ?? [];
    await get(path, [...keys], query, atClinic ? shop : client);
  }
  expect(tried.size).toBeGreaterThan(50);

  for (const path of ['/deployments.json', '/healthz']) {
    expect(faults(answerOf('get', path), await root.send(path))).toEqual([]);
  }
  await get('/api/fad/supervision/{id}/steps', [sample.id]);
  await get('/api/fad/diagnose/bulk/review', [], { modelId });
  await check('POST', '/api/fad/model/{id}/notices', [modelId]);
  await check('POST', '/api/fad/warning/evaluate');
  await check('POST', '/api/msg/notice/readAll');
  await check('POST', '/api/msg/message/reach', [], { body: { audience: 'model', modelId } });
  const file = expectFit('POST', '/api/file/upload', await send(root, png()));
  await check('POST', '/api/file/address', [], { body: { key: file.key } });
  const [first] = await root.rows('/api/fad/model', { yearType: 1, appointment: false });
  const roster = '姓名,性别,出生日期,班级\n接口甲,男,2018-09-01,1班\n接口乙,猫,2018-09-01,1班';
  const preview = await uploadRoster(root, roster, { modelId: first.id, preview: true });
  expectFit('POST', '/api/fad/model/upload/', preview);
});

test.each(resources.records)("the list of $name has the gateway's own filters", (resource) => {
  const filters = listFilters(tableOf(resource), Object.entries(resource.fields), []);
  const described = document.paths[`${resource.api}/list`].get.parameters.map(({ name }) => name);
  const own = resource.name === 'notice' ? ['size'] : [];
  expect(described.sort()).toEqual(
    [
      ...new Set([...Object.keys(filters), ...own, 'page', 'perPage', 'cursor', 'order', 'reveal']),
    ].sort(),
  );
});

test.each(withRows)('the answers about $name fit its schemas', async ({ api, log }) => {
  const rows = [];
  for (const client of clients) {
    const answer = await client.call('GET', `${api}/list`, { query: { perPage: 50 } });
    expect(faults(answerOf('get', `${api}/list`), answer)).toEqual([]);
    rows.push(...(answer.data?.list ?? []).map((row) => ({ client, row })));
  }
  const [{ client, row }] = rows;
  const { $ref } = answerOf('get', `${api}/{id}`).oneOf[0].properties.data;
  const { properties } = document.components.schemas[$ref.split('/').at(-1)];
  expect(Object.keys(row).sort()).toEqual(Object.keys(properties).sort());
  for (const below of log ? ['{id}'] : ['{id}', '{id}/changes', 'lookup']) {
    const answer = await client.call('GET', `${api}/${below.replace('{id}', row.id)}`);
    expect([answer.code, faults(answerOf('get', `${api}/${below}`), answer)]).toEqual([200, []]);
  }
});

test('the import calls are described, and their answers fit', async () => {
  const described = Object.keys(document.paths).filter((path) => /\/import\b/.test(path));
  expect(described.sort()).toEqual(
    importable.flatMap(({ api }) => [`${api}/import/template`, `${api}/import`]).sort(),
  );
  const api = '/api/sys/school';
  const template = await root.call('GET', `${api}/import/template`, { query: { language: 'en' } });
  expect([template.code, faults(answerOf('get', `${api}/import/template`), template)]).toEqual([
    200,
    [],
  ]);

  const { security, requestBody } = document.paths[`${api}/import`].post;
  const { properties } = requestBody.content['multipart/form-data'].schema;
  expect([security, Object.keys(properties)]).toEqual([
    [{ token: [] }],
    ['file', 'addOnly', 'preview', 'requestId'],
  ]);
  await root.post(api, { name: '导入前的小学', type: 2, regionCode: '330106' });
  const file = [
    ['学校名称', '学校类型', '所在地区', '校训'],
    ['导入前的小学', '幼儿园', '330106', '勤学'],
    ['有问题的小学', '驾校', '330106', '勤学'],
    ['制表人：'],
  ];
  const answer = await sendImport(root, api, file, { preview: true, addOnly: false });
  expect(answer.data).toMatchObject({
    rows: [{ replaced: [{ to: '幼儿园' }] }],
    problems: [{ row: 3 }],
    unread: [{ reason: 'unknown' }],
    skipped: [{ row: 4 }],
  });
  expect(faults(answerOf('post', `${api}/import`), answer)).toEqual([]);
});

test('the schemas and the server agree on a write, sealed and in the clear', async () => {
  const api = '/api/sys/school';
  const { schema, 'x-plaintext': plaintext } = bodyOf('post', api);
  const good = { name: '接口小学', type: 2, regionCode: '330106' };
  expect(faults(schema, JSON.parse(root.seal('POST', { body: good }).body))).toEqual([]);
  for (const [change, code] of [
    [{}, 200],
    [{ type: 9 }, 400],
    [{ name: undefined }, 400],
    [{ name: '长'.repeat(101) }, 400],
    [{ regionCode: '3301' }, 400],
  ]) {
    const body = JSON.parse(JSON.stringify({ ...good, ...change }));
    const answer = await root.call('POST', api, { body });
    expect([answer.code, faults(plaintext, body).length === 0]).toEqual([code, code === 200]);
    expect(faults(answerOf('post', api), answer)).toEqual([]);
  }
  expect(faults(answerOf('post', api), { code: 200, message: '', data: good })).not.toEqual([]);
});
