// Runs the developer's commands on a copy of the project whose manifests are changed.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../support/command';
import { removeFolder, scratchFolder } from '../support/demoFolder';

const root = scratchFolder();
afterAll(() => removeFolder(root));
for (const name of ['src', 'scripts', 'migrations', 'package.json', 'tsconfig.json']) {
  cpSync(join(ROOT, name), join(root, name), { recursive: true });
}
symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');

function runWith(wanted, replacement, command) {
  const file = 'src/resources/school.ts';
  writeFileSync(
    join(root, file),
    readFileSync(join(ROOT, file), 'utf8').replace(wanted, replacement),
  );
  const args = ['--import', 'tsx', ...command.split(' ')];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

test.each([
  [
    'scripts/generate-migration.ts',
    "], 'hospital'",
    "], 'hospitl'",
    /school: .*Did you mean "hospital"/,
  ],
  ['scripts/docs.ts', 'phone: telephone', 'phone: flag()', /school\.ts:\d+: flag is not defined/],
  ['src/server/cli.ts openapi', 'fields: {', 'fields: {{', /school\.ts:\d+/],
])('%s tells a mistake with no stack trace', (command, wanted, replacement, message) => {
  const { status, output } = runWith(wanted, replacement, command);
  expect([status, output]).toEqual([1, expect.stringMatching(message)]);
  expect(output).toMatch(/^The manifests have mistakes:\n/);
  expect(output).not.toMatch(/^\s+at /m);
});

test('the check that npm run dev makes says what to run', () => {
  const check = 'scripts/generate-migration.ts --check';
  expect(runWith('phone: telephone', 'phone: telephone, fax: telephone', check)).toEqual({
    status: 1,
    output: 'The manifests have changed. Run "npm run db:generate".\n',
  });
});
