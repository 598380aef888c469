import { cp } from 'node:fs/promises';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { API_PATH_PATTERN } from './src/protocol/calls.ts';

const server: UserConfig = {
  build: {
    outDir: 'dist/server',
    target: 'node20',
    copyPublicDir: false,
    rolldownOptions: {
      input: {
        cli: 'src/server/cli.ts',
        worker: 'src/server/database/embedded/worker.ts',
        importWorker: 'src/server/import/worker.ts',
        rosterWorker: 'src/server/roster/worker.ts',
      },
      output: { chunkFileNames: '[name].js' },
    },
  },
};

/** The dashboard's address names a file, for which a static host would not fall back to the app. */
const dashboardPage: Plugin = {
  name: 'dashboard-page',
  writeBundle: ({ dir }) => cp(`${dir}/index.html`, `${dir}/bigdata/index.html`),
};

const browser: UserConfig = {
  plugins: [react(), dashboardPage],
  cacheDir: '.cache/vite',
  build: { outDir: 'dist/web' },
  server: {
    // The Host header passes through unchanged, since it picks the deployment.
    proxy: { [API_PATH_PATTERN]: { target: process.env.API_URL ?? 'http://127.0.0.1:3000' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server : browser));
