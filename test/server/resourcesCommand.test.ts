import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command';

test('resources --json gives each address, field and right', async () => {
  const { status, output } = await runCommand(['resources', '--json']);
  const hospital = JSON.parse(output).find(({ name }) => name === 'hospital');
  expect(status).toBe(0);
  expect(hospital).toMatchObject({
    route: '/org/hospital',
    api: '/api/sys/hospital',
    access: { read: [1, 2, 3, 4], create: [1, 2], update: [1, 2, 3], delete: [1, 2] },
  });
  expect(hospital.calls).toContainEqual(
    expect.objectContaining({ method: 'POST', right: 'hospital.create', grants: [1, 2] }),
  );
  expect(hospital.fields).toContainEqual(
    expect.objectContaining({ name: 'regionCode', kind: 'region', required: true, write: [1, 2] }),
  );
});

test('resources says the same in words', async () => {
  const { output } = await runCommand(['resources']);
  expect(output).toMatch(/regionCode +region; required; set by super admin, area admin\n/);
  expect(output).toMatch(/resetPassword +super admin, area admin, hospital admin\n/);
});

test('resources --diff exits with 1 only when access widens, and with 2 for a wrong file', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'oral-health-diff-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const diff = async (text, encoding) => {
    await writeFile(join(folder, 'old.json'), text, encoding);
    return runCommand(['resources', '--diff', join(folder, 'old.json')]);
  };
  const { output } = await runCommand(['resources', '--json']);
  // As Windows PowerShell's > saves it.
  expect(await diff(`\uFEFF${output}`, 'utf16le')).toEqual({
    status: 0,
    output: 'Access does not widen.\n',
  });
  expect(
    await diff(JSON.stringify(JSON.parse(output).filter(({ name }) => name !== 'quota'))),
  ).toEqual({
    status: 1,
    output: expect.stringMatching(
      /^quota\n.*\+ hospital admins gain: lookup, read\n.*Access widens/s,
    ),
  });
  expect(await diff(output.replace('"/healthz"', '"/health"'))).toEqual({
    status: 1,
    output: expect.stringContaining('+ the call GET /healthz is new, for anyone, with no login'),
  });
  expect(await diff('{}')).toEqual({
    status: 2,
    output: expect.stringContaining('It is not what'),
  });
});
