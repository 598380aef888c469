// Installs and builds whatever is missing or out of date. It is plain JavaScript because it runs
// before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = ['src', 'public', 'index.html', 'vite.config.ts', 'package-lock.json'];
const BUILT = ['dist/web/index.html', 'dist/server/cli.js'];

/** When the file, or anything in the folder, last changed. */
function changedAt(path) {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path) : [];
  return Math.max(stats.mtimeMs, ...inside.map((name) => changedAt(join(path, name))));
}

function isFresh(product, sources) {
  return existsSync(product) && sources.every((source) => changedAt(source) <= changedAt(product));
}

/** Prints to stderr, since scripts read the name of the package from `npm pack`'s stdout. */
function run(command) {
  console.error(`> ${command}`);
  const { status } = spawnSync(command, { shell: true, stdio: [0, 2, 2] });
  if (status !== 0) {
    process.exit(status ?? 1);
  }
}

// An install from git runs `prepare` alone, so that must build. A checkout's own `npm ci` runs it
// too, and is left to install and no more.
const isOwnInstall = realpathSync(process.env.npm_config_local_prefix ?? '.') === realpathSync('.');
if (process.argv.includes('--if-dependency') && isOwnInstall) {
  process.exit();
}

const hasTools = existsSync('node_modules/vite');
if (!hasTools || !isFresh('node_modules/.package-lock.json', ['package-lock.json'])) {
  // The flags undo those that an npm command around this one would hand down.
  run('npm ci --include=dev --no-global --no-dry-run');
}
if (!BUILT.every((product) => isFresh(product, SOURCES))) {
  run('npm run build');
}
