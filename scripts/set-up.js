// Installs and builds whatever is missing or out of date. It is plain JavaScript because it runs
// before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** When the file, or anything in the folder, last changed. */
function changedAt(path) {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...inside.map((name) => changedAt(join(path, name))));
}

function runUnlessFresh(command, stamp, sources) {
  if (existsSync(stamp) && sources.every((source) => changedAt(source) <= changedAt(stamp))) {
    return;
  }
  console.log(`> ${command}`);
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) {
    process.exit(status ?? 1);
  }
  writeFileSync(stamp, '');
}

runUnlessFresh('npm ci --include=dev', 'node_modules/.installed', ['package-lock.json']);
runUnlessFresh('npm run build', 'dist/.built', [
  'src',
  'public',
  'index.html',
  'vite.config.ts',
  'package-lock.json',
]);
