// npm test: every check, the quick ones first.
import { spawnSync } from 'node:child_process';
import { ensureBrowser } from './browser';

const CHECKS = [
  'prettier --check --log-level warn .',
  'npm run --silent lint',
  'npm run --silent typecheck',
  'vitest run',
  'playwright test',
];

ensureBrowser();
if (!process.env.TEST_DATABASE_URL) {
  console.log(
    'TEST_DATABASE_URL is not set, so the server suite runs on the embedded database only.',
  );
}
for (const check of CHECKS) {
  console.log(`\n> ${check}`);
  const { status } = spawnSync(check, { shell: true, stdio: 'inherit' });
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}
