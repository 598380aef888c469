import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ICON_NAMES, sections } from '../../src/config/menu';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const GUIDE = 'docs/building/adding-a-resource.md';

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
  expect(paths.filter((path) => path !== EXAMPLE && !existsSync(path))).toEqual([]);
});

test.each([
  ['README.md', 0, 'src/resources/school.ts'],
  [GUIDE, 1, 'src/resources/training.ts'],
  ['docs/building/adding-a-feature.md', 0, 'src/features/notices/server/index.ts'],
  ['docs/building/adding-a-feature.md', 1, 'src/features/notices/web/index.ts'],
  ['docs/building/adding-a-feature.md', 3, 'src/features/statistics/server/index.ts'],
])('%s quotes its example %i as %s has it', (page, index, file) => {
  expect(read(file)).toContain(read(page).match(/(?<=```ts\n)[^]*?(?=```)/g)[index]);
});

const under = (page, heading) => read(page).split(`\n## ${heading}\n`)[1].split('\n## ')[0];

test('the guide lists every icon and menu section', () => {
  expect(
    under(GUIDE, 'Icons')
      .split('is one of')[1]
      .match(/(?<=`)\w+(?=`)/g),
  ).toEqual(ICON_NAMES);
  const cells = under(GUIDE, 'Menu sections')
    .match(/^\| `.*/gm)
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.replaceAll('`', '').trim()),
    );
  expect(cells).toEqual(sections.map(({ path, label, tag = '' }) => [path, ...label, tag]));
});

test("the guide gives the hooks' signatures as the engine has them", () => {
  const membersIn = (text) =>
    /^(?:export )?interface Behaviour.*?\{\n(.*?)^\}/ms
      .exec(text)[1]
      .replace(/\/\*\*.*?\*\/|this: void,|readonly |\s/gs, '')
      .replaceAll(',)', ')')
      .split(';');
  expect(membersIn(read('docs/building/adding-a-feature.md'))).toEqual(
    membersIn(read('src/engine/server/gateway/context.ts')),
  );
});
