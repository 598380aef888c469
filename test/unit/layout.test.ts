import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { layoutFaults } from '../../scripts/layout';

const sources = Object.fromEntries(
  readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file.replaceAll('\\', '/'), readFileSync(`src/${file}`, 'utf8')]),
);

/** The entries of one side's list of features, such as `visitsWeb`. */
const listed = (file) =>
  [...sources[file].matchAll(/^ {2}(\w+)(?:Web|Server),$/gm)].map(([, name]) => name);

const order = { web: listed('layout/features.ts'), server: listed('server/features.ts') };

const faultsWith = (files) => layoutFaults(files, order);

test('src keeps to the layout', () => {
  expect(faultsWith(sources)).toEqual([]);
});

test('each side lists every feature that has an index for it, and both in the same order', () => {
  for (const side of ['web', 'server']) {
    const indexes = Object.keys(sources).map((file) => file.split('/'));
    const present = indexes.filter(
      ([top, , folder, file]) => top === 'features' && folder === side && file === 'index.ts',
    );
    expect(new Set(order[side])).toEqual(new Set(present.map(([, name]) => name)));
  }
  const shared = (names) =>
    names.filter((name) => order.web.includes(name) && order.server.includes(name));
  expect(shared(order.web)).toEqual(shared(order.server));
});

test.each([
  ['engine/server/a.ts', "import { b } from '@/resources/school';", 'may not import resources'],
  ['engine/core/a.ts', "import type { B } from '../../dental/teeth';", 'may not import dental'],
  ['engine/web/a.ts', "const b = import('../../dataProvider');", 'may not import dataProvider'],
  ['engine/server/a.ts', "export { b } from '../web/page';", 'web side only'],
  ['dental/a.ts', "import { useState } from 'react';", 'for the web only'],
  ['features/visits/web/a.ts', "import { b } from '../server/cases';", 'server side only'],
  [
    'features/visits/web/a.ts',
    "import { b } from '@/features/home/web/index';",
    'comes after visits',
  ],
  ['features/visits/server/a.ts', "import { b } from '../../clinic/calls.ts';", 'after visits'],
  ['features/home/server/a.ts', "import { b } from '../../visits/server/cases';", 'its index'],
  ['features/home/a.ts', '', 'a feature holds'],
  ['resources/fields.ts', 'export const a = 1;', 'only manifests'],
  ['utils/a.ts', '', 'no such folder'],
])('%s with «%s» is a fault', (file, text, fault) => {
  expect(faultsWith({ [file]: text })).toEqual([expect.stringContaining(fault)]);
});
