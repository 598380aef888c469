import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { deploymentFor, isPrivateHost } from '../../../src/config/deployment';
import { shippedDeployments } from '../../../src/config/deployments';
import { loadDeployments } from '../../../src/server/deployments';
import { removeFolder, scratchFolder } from '../../support/demoFolder';

const folder = scratchFolder();
afterAll(() => removeFolder(folder));

function load(content) {
  const file = join(folder, 'deployments.json');
  writeFileSync(file, Array.isArray(content) ? JSON.stringify(content) : content);
  return loadDeployments(file);
}

const added = {
  name: 'jx',
  hosts: ['KQ.example.org'],
  province: 'zj',
  gov: true,
  appName: '嘉兴',
  title: '嘉兴平台',
  loginTitle: ['登录', 'Sign in'],
};

test.each([
  ['localhost', 'national national true'],
  ['10.0.0.8', 'national national true'],
  ['national.localhost', 'national national true'],
  ['ZJ.localhost', 'zj zj true'],
  ['hn.localhost', 'hn hn true'],
  ['sx.localhost', 'sx sx true'],
  ['js.localhost', 'js js true'],
  ['he.localhost', 'he he true'],
  ['business.localhost', 'business business false'],
  ['children.localhost', 'children business false'],
])('%s is the deployment: %s', (host, expected) => {
  const { name, province, gov } = deploymentFor(host, shippedDeployments);
  expect(`${name} ${province} ${gov}`).toBe(expected);
});

test('the file adds a deployment, changes another, and may take a host from a third', async () => {
  const all = await load([
    added,
    { name: 'zj', hosts: ['localhost'], apiBase: 'https://api.example.org/' },
  ]);
  expect(deploymentFor('kq.example.org', all)).toMatchObject({
    appName: ['嘉兴', '嘉兴'],
    loginTitle: ['登录', 'Sign in'],
    signOrder: 'value',
  });
  expect(deploymentFor('localhost', all)).toEqual({
    ...shippedDeployments[1],
    hosts: ['localhost'],
    apiBase: 'https://api.example.org',
  });
  expect(deploymentFor('127.0.0.1', all).name).toBe('national');
});

test('a file saved by Notepad reads the same', async () => {
  expect(await load(`\ufeff${JSON.stringify([added], null, 2).replaceAll('\n', '\r\n')}`)).toEqual(
    await load([added]),
  );
});

test.each([
  ['[{', /Cannot read .* as JSON in UTF-8/],
  [Buffer.from('[{"name":"zj","title":"\xd5\xe3"}]', 'latin1'), /Cannot read .* as JSON in UTF-8/],
  ['{}', /Give an array of deployments/],
  [[{ name: 'zj', bucal: true }], /Deployment "zj".*Unrecognized key: "bucal"/s],
  [[{ name: 'zj', hosts: ['https://a.example.org'] }], /without scheme or port.*hosts\[0\]/s],
  [[{ name: 'zj', apiBase: 'javascript:alert(1)' }], /http:\/\/ or https:\/\/.*apiBase/s],
  [[{ name: 'zj', extraTags: { servce: [1] } }], /servce/],
  [[{ name: 'zj', map: { url: '/zj.json' } }], /审图号.*map.approvalNumber/s],
  [[{ name: 'zj', map: { approvalNumber: '1' } }], /either a url or a file/],
  [[{ name: 'zj', map: { url: '//a.example.org/m', approvalNumber: '1' } }], /a path on the site/],
  [[{ name: 'zj', map: { file: 'gone.json', approvalNumber: '1' } }], /Cannot read .*gone.json/],
  [
    [{ name: 'zj', map: { file: 'deployments.json', approvalNumber: '1' } }],
    /not a map of regions/,
  ],
  [[{ name: 'new' }], /Deployment "new".*hosts.*province/s],
  [[added, added], /two deployments named "jx"/],
  [[added, { ...added, name: 'other' }], /the host "kq.example.org" twice/],
])('bad file %# is refused, naming the cause', async (content, message) => {
  await expect(load(content)).rejects.toThrow(message);
});

test('a public address must be a bare host that leads to its own deployment', async () => {
  const publicUrl = 'https://kq.example.org/';
  expect((await load([{ ...added, publicUrl }]))[0].publicUrl).toBe('https://kq.example.org');
  await expect(load([{ name: 'business', publicUrl }])).rejects.toThrow(
    'Add "kq.example.org" to its hosts',
  );
  await expect(load([{ ...added, publicUrl: `${publicUrl}app` }])).rejects.toThrow('no path');
});

test('a private host is told from a public one', () => {
  const inside =
    'localhost zj.localhost kq-server kq.local 10.1.2.3 127.0.0.1 172.31.0.9 192.168.1.5 100.64.0.1 169.254.1.1 [::1] [fd12::1] [fe80::1]';
  const outside = 'kq.example.org 10.example.org 172.32.0.9 100.128.0.1 203.0.113.7 [2001:db8::1]';
  expect(`${outside} ${inside}`.split(' ').filter(isPrivateHost)).toEqual(inside.split(' '));
});
