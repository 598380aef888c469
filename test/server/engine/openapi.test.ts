import { Validator } from '@seriousme/openapi-schema-validator';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import { expect, test } from 'vitest';
import { tableOf } from '../../../src/engine/server/database/tables';
import { listFilters } from '../../../src/engine/server/gateway/filters';
import { resources } from '../../../src/resources';
import { endpoints } from '../../../src/server/features';
import { PHONES } from '../../support/client';
import { runCommand } from '../../support/command';
import { sendImport } from '../../support/imports';
import { addTransferAndMerge } from '../../support/moves';
import { startSite } from '../../support/site';

const [site, { output }] = await Promise.all([startSite(), runCommand(['openapi'])]);
const document = JSON.parse(output);
const clients = await Promise.all([
  site.signIn(PHONES.superAdmin),
  site.signIn(PHONES.businessAdmin, { host: 'business.localhost' }),
]);
const [root] = clients;
await addTransferAndMerge(root);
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

test('the server serves every operation', () => {
  const served = [
    ...endpoints.map(({ method, path }) => `${method} ${path.replace(':id', '{id}')}`),
    // These take a form, and are called below.
    ...importable.map(({ api }) => `POST ${api}/import`),
  ];
  const described = Object.entries(document.paths).flatMap(([path, operations]) =>
    Object.keys(operations).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(described.filter((call) => !served.includes(call))).toEqual([]);
});

test.each(resources.records)("the list of $name has the gateway's own filters", (resource) => {
  const filters = listFilters(tableOf(resource), Object.entries(resource.fields), []);
  const described = document.paths[`${resource.api}/list`].get.parameters.map(({ name }) => name);
  expect(described.sort()).toEqual(
    [...new Set([...Object.keys(filters), 'page', 'perPage', 'cursor', 'order', 'reveal'])].sort(),
  );
});

test.each(resources.all)('the answers about $name fit its schemas', async ({ api, log }) => {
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
  const described = Object.keys(document.paths).filter((path) => path.includes('/import'));
  expect(described).toEqual(
    importable.flatMap(({ api }) => [`${api}/import/template`, `${api}/import`]),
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
    ['file', 'preview', 'requestId', 'addOnly'],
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
