import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The reader of the tutorial writes this one. */
const EXAMPLE = 'src/resources/equipment.ts';

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');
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

test('every relative link and anchor in the README and the docs resolves', () => {
  const links = PAGES.flatMap((page) =>
    found(page, /\]\((?![a-z]+:)([^)\s]+)/g).map((link) => [page, link]),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

test('every file of the project that they name exists', () => {
  const paths = PAGES.flatMap((page) =>
    found(page, /`((?:src|test|bench|scripts|deploy)\/[\w./-]+)`/g),
  );
  expect(paths.filter((path) => !existsSync(path))).toEqual([EXAMPLE]);
});
