import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The reader of the tutorial writes this one. */
const EXAMPLE = 'src/resources/equipment.ts';

const read = (file) => readFileSync(file, 'utf8');
const proseOf = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');
const found = (page, pattern) => [...proseOf(page).matchAll(pattern)].map(([, text]) => text);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  found(page, /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(page, link) {
  const [path, anchor] = decodeURI(link).split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test('every relative link and anchor in the README, the changelog and the docs resolves', () => {
  const links = PAGES.flatMap((page) =>
    found(page, /\]\((?![a-z]+:)([^)\s]+)/g).map((link) => [page, link]),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test('the README leads to every page', () => {
  expect(found('README.md', /\]\(([^)#]+\.md)/g)).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test('every file of the project that they name exists', () => {
  // The first column of the changelog's tables names the files of an earlier release.
  const current = (page) =>
    page === 'CHANGELOG.md' ? proseOf(page).replace(/^\|[^|]*/gm, '') : proseOf(page);
  const paths = PAGES.flatMap(
    (page) => current(page).match(/(?<=`)(src|test|bench|scripts|deploy)\/[\w./-]+(?=`)/g) ?? [],
  );
  expect(paths.filter((path) => !existsSync(path))).toEqual([EXAMPLE]);
});

test.each([
  ['README.md', 0, 'src/resources/school.ts'],
  ['docs/building/adding-a-feature.md', 0, 'src/features/notices/server/index.ts'],
  ['docs/building/adding-a-feature.md', 1, 'src/features/notices/web/index.ts'],
  ['docs/building/adding-a-feature.md', 3, 'src/features/statistics/server/index.ts'],
])('%s quotes its example %i as %s has it', (page, index, file) => {
  expect(read(file)).toContain(read(page).match(/(?<=```ts\n)[^]*?(?=```)/g)[index]);
});
