import { cp } from 'node:fs/promises';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { API_PATH_PATTERN, FAMILIES_PATH, OLDEST_BROWSERS } from './src/config/constants.ts';

const server: UserConfig = {
  build: {
    outDir: 'dist/server',
    target: 'node20',
    copyPublicDir: false,
    rolldownOptions: {
      input: {
        cli: 'src/server/cli.ts',
        worker: 'src/engine/server/database/embedded/worker.ts',
        importWorker: 'src/server/importWorker.ts',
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

/** What a user who signs in needs next: the admin, and the page it opens with. */
const ADMIN = '/src/layout/App.tsx';
const HOME = [
  '/src/features/home/web/HomePage.tsx',
  '/src/features/transfers/web/reminders.tsx',
  '/src/features/system/web/keyReminder.tsx',
];

const ENTRY = '/src/main.tsx';
const CIPHERS = '/src/dataProvider/seal.ts';
const RENDERER = '/react-dom/client.js';

function scriptsOf(bundle: Rolldown.OutputBundle, ...sources: string[]): Set<string> {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const needed = new Set(
    chunks
      .filter(({ moduleIds }) =>
        moduleIds.some((id) => sources.some((source) => id.endsWith(source))),
      )
      .map(({ fileName }) => fileName),
  );
  // A set's loop also visits what is added during it.
  for (const name of needed) {
    chunks.find(({ fileName }) => fileName === name)?.imports.forEach((next) => needed.add(next));
  }
  return needed;
}

/** The entry imports React's renderer only once it runs, so the page asks for the two together. */
const renderer: Plugin = {
  name: 'renderer',
  transformIndexHtml: (_html, { bundle = {} }) =>
    [...scriptsOf(bundle, RENDERER)]
      .filter((name) => !scriptsOf(bundle, ENTRY).has(name))
      .map((name) => ({
        tag: 'link',
        attrs: { rel: 'modulepreload', href: `/${name}` },
        injectTo: 'head',
      })),
};

/** Lists the admin's scripts in the page, where they lie idle until `fetchAdminScripts` is called. */
const adminScripts: Plugin = {
  name: 'admin-scripts',
  transformIndexHtml: (_html, { bundle = {} }) => [
    {
      tag: 'template',
      attrs: { id: 'admin-scripts' },
      injectTo: 'body',
      children: [...scriptsOf(bundle, ADMIN, ...HOME)].map((name) => ({
        tag: 'link',
        attrs: {
          rel: 'modulepreload',
          href: `/${name}`,
          'data-home': !scriptsOf(bundle, ADMIN).has(name),
        },
      })),
    },
  ],
};

/**
 * Has Chromium compile those scripts on another thread as they arrive, and not function by function
 * as they run. The hint counts only on the first line, which Vite's own banner option does not give.
 */
const compileAhead: Plugin = {
  name: 'compile-ahead',
  generateBundle: {
    order: 'post',
    handler(_options, bundle) {
      for (const name of scriptsOf(bundle, ADMIN, ...HOME, RENDERER, CIPHERS)) {
        const chunk = bundle[name] as Rolldown.OutputChunk;
        chunk.code = `//# allFunctionsCalledOnLoad\n${chunk.code}`;
      }
    },
  },
};

/** These only make a value. The libraries leave many calls unmarked, which would keep unused ones. */
const PURE = ['styled', 'createSvgIcon', 'generateUtilityClasses', 'keyframes', 'css'].concat(
  ['createContext', 'forwardRef', 'memo'].flatMap((name) => [name, `React.${name}`]),
);

/** Modules that the libraries bring along, each with what does its job for less. */
const LIGHTER: Readonly<Record<string, string>> = {
  'object.entries': 'module.exports = Object.entries;',
  hasown: 'module.exports = (object, key) => ({}).hasOwnProperty.call(object, key);',
  diacritic: String.raw`export const clean = (text) => text.normalize('NFD').replace(/\p{M}/gu, '');`,
  // The theme has no CSS variables or colour schemes, and no ripples.
  './createThemeWithVars.mjs': 'export default undefined;',
  './ThemeProviderWithVars.mjs': 'export const CssVarsProvider = undefined;',
  './TouchRipple.mjs': 'export default () => null;',
  // jsencrypt needs this only to write a key out.
  './lib/jsrsasign/asn1-1.0': 'export const KJUR = {};',
  // Only react-admin's own CSV export calls this, so it is fetched then.
  'jsonexport/dist/index.js': `export default (...given) =>
    import('jsonexport/dist').then((csv) => csv.default(...given));`,
};

const lighter: Plugin = {
  name: 'lighter',
  apply: 'build',
  enforce: 'pre',
  resolveId(name) {
    // The same lodash, as modules that need no wrapper each.
    if (name.startsWith('lodash/')) {
      return this.resolve(name.replace('lodash', 'lodash-es'));
    }
    return Object.hasOwn(LIGHTER, name) ? `\0lighter:${name}` : null;
  },
  load: (id) => LIGHTER[id.replace('\0lighter:', '')],
};

/** Builds the service worker, with the list of the admin's files. `layout/installed` registers it. */
const installable = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'src/layout/installed',
  filename: 'worker.ts',
  injectRegister: false,
  manifest: false,
  injectManifest: {
    rollupFormat: 'iife',
    globPatterns: ['*.{html,svg,png,webmanifest}', 'assets/*'],
  },
});

/** The admin's entry can lead to the families' pages, so all is built for the older of the two. */
const { chrome, ios } = OLDEST_BROWSERS.parents;

const browser: UserConfig = {
  plugins: [react(), lighter, renderer, adminScripts, compileAhead, dashboardPage, installable],
  cacheDir: '.cache/vite',
  build: {
    outDir: 'dist/web',
    target: [`chrome${chrome}`, `ios${ios}`, 'firefox78'],
    // Below Chrome 88, each :is() would get a prefixed twin that outweighs other rules everywhere.
    cssTarget: ['chrome88', `ios${ios}`],
    modulePreload: { polyfill: false },
    // Chunk groups are no help here: with any, the admin falls apart into a hundred scripts.
    rolldownOptions: {
      optimization: { inlineConst: { mode: 'all', pass: 2 } },
      treeshake: { manualPureFunctions: PURE },
    },
  },
  server: {
    // The Host header passes through unchanged, since it picks the deployment.
    proxy: { [API_PATH_PATTERN]: { target: process.env.API_URL ?? 'http://127.0.0.1:3000' } },
  },
};

/** The same page, with the families' entry, and no offer to install the admin. */
const familyEntry: Plugin = {
  name: 'family-entry',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) =>
      html.replace(ENTRY, '/src/layout/familyStart.tsx').replace(/<link rel="manifest".*?>/, ''),
  },
};

/** React's renderer alone would be over half of what a family's page may weigh. */
const families: UserConfig = {
  plugins: [react(), lighter, familyEntry],
  base: `${FAMILIES_PATH}/`,
  publicDir: false,
  resolve: { alias: { react: 'preact/compat', 'react-dom': 'preact/compat' } },
  build: {
    ...browser.build,
    outDir: `dist/web${FAMILIES_PATH}`,
    rolldownOptions: {
      ...browser.build?.rolldownOptions,
      output: { entryFileNames: 'start.js' },
      // The features' indexes lead the bundler through the admin's libraries, which it then drops.
      onLog: (level, log, report) => log.id?.includes('react-router') || report(level, log),
    },
  },
};

export default defineConfig(({ isSsrBuild, mode }) => {
  const config = isSsrBuild ? server : mode === 'families' ? families : browser;
  return { ...config, resolve: { tsconfigPaths: true, ...config.resolve } };
});
