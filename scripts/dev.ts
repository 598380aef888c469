// npm run dev: the demo with hot reload. Vite serves the pages and passes calls on to the server,
// which restarts whenever its code changes.
import { execSync, spawn } from 'node:child_process';
import { createServer } from 'vite';

const API_PORT = '3001';

// The embedded database's thread always runs from the build.
execSync('npm run build:server', { stdio: 'inherit' });

const serve = ['src/server/cli.ts', 'serve', '--demo', '--data', 'demo-data', '--port', API_PORT];
const server = spawn(process.execPath, ['--watch', '--import', 'tsx', ...serve], {
  stdio: 'inherit',
});
process.on('exit', () => server.kill());

process.env.API_URL = `http://127.0.0.1:${API_PORT}`;
const pages = await createServer({ server: { host: '127.0.0.1', port: 3000 } });
await pages.listen();
pages.printUrls();
