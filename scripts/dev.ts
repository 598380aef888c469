// npm run dev: the demo with hot reload. Vite serves the pages and passes calls on to the server,
// which restarts whenever its code or a migration changes.
import { execSync, spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, normalizePath } from 'vite';
import { withManifests } from './command';

const API_PORT = '3001';
/** An editor saves in several steps, and a command writes several files. */
const SETTLE_MS = 300;

/** Gives a function that starts Node anew, once the process that it last started has ended. */
function restartable(args: readonly string[], stdio: StdioOptions): () => void {
  let child: ChildProcess | undefined;
  let timer: NodeJS.Timeout | undefined;
  let turn = Promise.resolve();
  const restart = async (): Promise<void> => {
    if (child?.kill()) {
      await once(child, 'exit');
    }
    child = spawn(process.execPath, ['--import', 'tsx', ...args], { stdio });
  };
  process.on('exit', () => child?.kill());
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => void (turn = turn.then(restart)), SETTLE_MS);
  };
}

await withManifests();

// The embedded database's thread always runs from the build.
execSync('npm run build:server', { stdio: 'inherit' });

const serve = ['src/server/cli.ts', 'serve', '--demo', '--data', 'demo-data', '--port', API_PORT];
const startServer = restartable(['--watch', ...serve], 'inherit');
// The server tells of a manifest's mistakes, so this says only what to run.
const advise = restartable(['scripts/generate-migration.ts', '--check'], [0, 1, 'ignore']);
startServer();
advise();

process.env.API_URL = `http://127.0.0.1:${API_PORT}`;
const pages = await createServer({ clearScreen: false, server: { host: '127.0.0.1', port: 3000 } });
pages.watcher.on('all', (event, path) => {
  const file = normalizePath(path).replace(pages.config.root, '');
  if (/^\/src\/(resources|config)\//.test(file)) {
    // Node's own watch loses a file that an editor saves by replacing it.
    startServer();
    advise();
  } else if (/^\/migrations\/.*\.sql$/.test(file) && event !== 'unlink') {
    // One to be written by hand starts as a comment, and could not be edited once applied.
    if (/^(?!--).*\S/m.test(readFileSync(path, 'utf8'))) {
      startServer();
    }
  }
});
await pages.listen();
pages.printUrls();
