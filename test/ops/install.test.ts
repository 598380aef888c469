// The package as an operator gets it: built from a clean clone, and installed into an empty folder.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, test } from 'vitest';
import { childNumbered, rosterCsv, uploadRoster } from '../support/children';
import { Client, PHONES } from '../support/client';
import { ROOT, serve } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';
import { CASES, MODELS, molars, SEALANT, SEALED } from '../support/programme';

const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const folder = scratchFolder();
const repository = join(folder, 'repository');
afterAll(() => removeFolder(folder));

/** An operator's shell has neither the checkout's tools nor the test runner's mode. */
const SHELL = {
  ...process.env,
  PATH: process.env.PATH.split(delimiter)
    .filter((place) => !place.includes('node_modules'))
    .join(delimiter),
  NODE_ENV: undefined,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

function run(cwd, program, ...args) {
  return promisify(execFile)(program, args, { cwd, env: SHELL, maxBuffer: 1e8 });
}

const buildsIn = ({ stdout, stderr }) => (stdout + stderr).split('> vite build --ssr').length - 1;

// The working tree is what is under test, committed or not.
beforeAll(async () => {
  const { stdout } = await run(ROOT, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.org'];
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...author, 'commit', '--no-gpg-sign', '-m', 'All');
});

async function install(name, source, ...flags) {
  const prefix = join(folder, name);
  mkdirSync(prefix);
  const output = await run(prefix, 'npm', 'install', '--prefix', prefix, ...flags, source);
  return {
    output,
    root: join(prefix, 'node_modules', manifest.name),
    command: join(prefix, 'node_modules/.bin', manifest.name),
    data: join(prefix, 'data'),
  };
}

const filesIn = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(root.length + 1))
    .filter((file) => !file.startsWith('node_modules/'));

const BELONGS =
  /^(package\.json|(README|CHANGELOG)\.md|dist\/server\/[\w-]+\.js|dist\/web\/.+|migrations\/\w+\.sql|src\/server\/demo\/pictures\/\w+\.png|deploy\/[\w.-]+|docs\/.+\.(md|png))$/;

function packagesImportedIn(root) {
  const sources = readdirSync(join(root, 'dist/server')).map((name) =>
    readFileSync(join(root, 'dist/server', name), 'utf8'),
  );
  const imports = sources.join('\n').matchAll(/(?:^import [^"]*|\bimport\()"([^".][^"]*)"/gm);
  const names = [...imports].map(([, path]) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
  return [...new Set(names)].filter((name) => !isBuiltin(name)).sort();
}

async function expectPageToLoad(expect, url, root) {
  const page = await (await fetch(`${url}/login`)).text();
  const assets = [...page.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css|svg))"/g)];
  expect(assets.length).toBeGreaterThan(1);
  for (const [, path] of assets) {
    const served = await (await fetch(url + path)).text();
    expect(served === readFileSync(join(root, 'dist/web', path), 'utf8'), path).toBe(true);
  }
}

async function expectMainJob(expect, admin) {
  const place = { regionCode: '330106' };
  const hospital = await admin.post('/api/sys/hospital', { name: '安装医院', ...place });
  const hospitalId = hospital.id;
  const [campus] = await admin.rows('/api/sys/hospital/campus', { hospitalId });
  const doctor = await admin.post('/api/sys/doctor', {
    name: '安装医生',
    phone: '12860000001',
    gender: 0,
    level: 1,
    hospitalId,
    campusId: campus.id,
    departmentId: campus.defaultDepartmentId,
  });
  const school = await admin.post('/api/sys/school', {
    name: '安装小学',
    type: 2,
    hospitalId,
    ...place,
  });
  const round = { modelTypeId: SEALANT, year: 2020, hospitalId };
  const { id: modelId } = await admin.post(MODELS, {
    ...round,
    schoolId: school.id,
    doctorIds: [doctor.id],
    startDate: '2020-10-01',
    endDate: '2020-10-09',
  });
  const roster = rosterCsv([1, 2, 3].map((serial) => childNumbered(serial)));
  expect(await uploadRoster(admin, roster, { modelId })).toMatchObject({ code: 200 });
  const [first] = await admin.rows(CASES, { modelId });
  await admin.change(CASES, first.id, {
    consent: 'given',
    consentDate: '2020-09-20',
    examinerId: doctor.id,
    operatorId: doctor.id,
    examDate: '2020-10-02',
    treatmentDate: '2020-10-02',
    teeth: molars(SEALED),
  });
  const { sum } = await admin.get('/api/fad/statistics', { ...round, yearType: 1 });
  expect(sum).toMatchObject({ enrolled: 3, examined: 1, sealedTeeth: 4 });
}

test.concurrent('from npm pack, a new site does its job', async ({ expect, onTestFinished }) => {
  const clone = join(folder, 'clone');
  await run(folder, 'git', 'clone', repository, clone);
  const packing = await run(clone, 'npm', 'pack', '--silent');
  expect(packing.stderr.match(/^> npm \w+/gm)).toEqual(['> npm ci', '> npm run']);
  // Nothing is stale, so `npm start` or `npm test` would now begin at once.
  expect(await run(clone, 'node', 'scripts/set-up.js')).toEqual({ stdout: '', stderr: '' });
  const tarball = join(clone, packing.stdout.trim());
  // Fastify's latest light-my-request asks for Node 22, which is why package.json pins an older one.
  const { root, command, data } = await install('packed', tarball, '--engine-strict');

  expect(filesIn(root).filter((file) => !BELONGS.test(file) || file.endsWith('.map'))).toEqual([]);
  expect(Object.keys(manifest.dependencies)).toEqual(
    expect.arrayContaining(packagesImportedIn(root)),
  );
  expect(packagesImportedIn(root)).toContain('fastify');
  expect((await run(folder, command, '--version')).stdout).toBe(`${manifest.version}\n`);

  const settings = `--env-file=${root}/deploy/settings.env`;
  const server = await serve(['--data', data], { command: ['node', settings, command] });
  onTestFinished(() => server.stop());
  const [, phone, password] = /Phone: +(\d+)\n +Password: (\S+)/.exec(server.output());
  await expectMainJob(expect, await Client.signIn(server.url, phone, { password }));
  await expectPageToLoad(expect, server.url, root);
});

test.concurrent('from git, the demo does its job', async ({ expect, onTestFinished }) => {
  const installed = await install('cloned', `git+file://${repository}`, '--foreground-scripts');
  const { output, root, command, data } = installed;
  expect(buildsIn(output)).toBe(1);
  const server = await serve(['--demo', '--data', data], { command: [command] });
  onTestFinished(() => server.stop());
  await expectMainJob(expect, await Client.signIn(server.url, PHONES.superAdmin));
  await expectPageToLoad(expect, server.url, root);
});
