// `npm test` runs the checks that fit in ten minutes on two cores, the quick ones first.
// `npm run test:wide` runs the long ones, and `npm run test:ops` those that install, kill and restart.
import { spawnSync } from 'node:child_process';
import { ensureBrowser } from './browser';

const MAIN = [
  'prettier --check --log-level warn .',
  'npm run --silent lint',
  'npm run --silent typecheck',
  'knip --no-progress --no-config-hints',
  'vitest run --project unit --project providers --project embedded',
  'playwright test --project main',
];

const WIDE = [
  `vitest run --project long ${process.env.TEST_DATABASE_URL ? '--project postgres' : ''}`,
  'playwright test --project wide',
];

const OPS = ['vitest run --project ops'];

const wide = process.argv.includes('--wide');
ensureBrowser();
if (wide && !process.env.TEST_DATABASE_URL) {
  console.log('TEST_DATABASE_URL is not set, so nothing runs on PostgreSQL.');
}
const others = process.argv.includes('--ops') ? OPS : MAIN;
for (const check of wide ? WIDE : others) {
  console.log(`\n> ${check}`);
  const { status } = spawnSync(check, { shell: true, stdio: 'inherit' });
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}
