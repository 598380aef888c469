// Checks the imports of `src` against the layout in docs/building/architecture.md. The linter sees
// only circles between files; this one sees those between folders, and counts imports of types too.
import { dirname, join } from 'node:path/posix';
import { parseSync } from 'vite';

/** Each imports only those before it. */
const LAYERS = [
  'config',
  'engine/core',
  'engine/web',
  'engine/server',
  'manifest.ts',
  'dental',
  'resources',
  'dataProvider',
  'authProvider',
  'features',
  'layout',
  'server',
  'main.tsx',
];

/** Packages that only one side can load. */
const PACKAGES = { web: /^(react|ra-|@mui\/|@tanstack\/)/, server: /^(node:|drizzle-orm|fastify)/ };

/** The text of each file, by its path below `src`. */
export type Sources = Readonly<Record<string, string>>;

/** The names of the features, as each side lists them. */
type FeatureOrder = Readonly<Record<'web' | 'server', readonly string[]>>;

function layerIndex(file: string): number {
  return LAYERS.findIndex((layer) => `${file}/`.startsWith(`${layer}/`));
}

function featureName(file: string): string | undefined {
  return /^features\/(\w+)\//.exec(file)?.[1];
}

function runsOn(file: string): 'web' | 'server' | 'both' {
  if (/^((engine|features\/\w+)\/)?server\//.test(file)) {
    return 'server';
  }
  const isWeb = /^((engine|features\/\w+)\/web\/|(dataProvider|authProvider|layout)\/|main\.tsx)/;
  return isWeb.test(file) ? 'web' : 'both';
}

function specifiersIn(file: string, text: string): string[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const reexports = staticExports.flatMap(({ entries }) => entries);
  return [
    ...[...staticImports, ...reexports].flatMap(({ moduleRequest }) => moduleRequest?.value ?? []),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => text.slice(start + 1, end - 1)),
  ];
}

function importFault(from: string, to: string, order: FeatureOrder): string | undefined {
  if (layerIndex(to) > layerIndex(from)) {
    return `${LAYERS[layerIndex(from)]} may not import ${LAYERS[layerIndex(to)]}`;
  }
  if (runsOn(to) !== 'both' && runsOn(to) !== runsOn(from)) {
    return `that file runs on the ${runsOn(to)} side only`;
  }
  const [importer, imported] = [featureName(from), featureName(to)];
  if (!importer || !imported || importer === imported) {
    return undefined;
  }
  const features = runsOn(from) === 'web' ? order.web : order.server;
  if (!features.slice(0, features.indexOf(importer)).includes(imported)) {
    return `${imported} comes after ${importer} in the order of features`;
  }
  return /^features\/\w+\/(calls\.ts|(web|server)\/index\.tsx?)$/.test(to)
    ? undefined
    : `another feature is reached through its index or its calls`;
}

function placeFault(file: string, text: string): string | undefined {
  if (layerIndex(file) < 0) {
    return 'the layout has no such folder';
  }
  if (featureName(file) && !/^features\/\w+\/(calls\.ts$|web\/|server\/)/.test(file)) {
    return 'a feature holds calls.ts, server/ and web/';
  }
  const isManifest = /\bdefine(Resource|Log)\(/.test(text) || file === 'resources/index.ts';
  return file.startsWith('resources/') && !isManifest ? 'only manifests belong here' : undefined;
}

/** One line for each file or import that breaks the layout. */
export function layoutFaults(sources: Sources, order: FeatureOrder): string[] {
  return Object.entries(sources).flatMap(([file, text]) => {
    const faults = specifiersIn(file, text).map((specifier) => {
      if (!/^(\.|@\/)/.test(specifier)) {
        const [side] = Object.entries(PACKAGES).find(([, names]) => names.test(specifier)) ?? [];
        return side && side !== runsOn(file) && `imports ${specifier}: it is for the ${side} only`;
      }
      const path = specifier.startsWith('@/') ? specifier.slice(2) : join(dirname(file), specifier);
      const endings = ['.ts', '.tsx', '/index.ts', '/index.tsx'];
      const target = endings.map((ending) => path + ending).find((name) => name in sources) ?? path;
      const fault = importFault(file, target, order);
      return fault && `imports ${target}: ${fault}`;
    });
    return [...new Set([placeFault(file, text), ...faults])].flatMap((fault) =>
      fault ? `${file}: ${fault}` : [],
    );
  });
}
