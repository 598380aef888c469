import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { BIG_DATA_PATH, LOGIN_PATH } from '../../src/authProvider/addresses';
import { shippedDeployments } from '../../src/config/deployments';
import { FAMILY_PAGES } from '../../src/layout/familyPages';
import { pages } from '../../src/layout/routes/table';
import { resources } from '../../src/resources';
import { calls as declaredCalls } from '../../src/server/features';
import { CALLS, OUTER_ROUTES, ROUTES } from '../support/specification';

const doc = readFileSync('docs/reference/routes.md', 'utf8');
const quoted = (text, pattern) =>
  [...text.matchAll(/`([^`]+)`/g)].map(([, each]) => each).filter((each) => pattern.test(each));
const [routes, calls] = [quoted(doc, /^\//), quoted(doc, /^[A-Z]+ \//)];

test("docs/reference/routes.md lists the specification's routes, and each exists", () => {
  const ofFamilies = FAMILY_PAGES.map(({ path }) => path);
  const expected = new Set([...ROUTES.map(([route]) => route), ...OUTER_ROUTES, ...ofFamilies]);
  expect(routes.toSorted()).toEqual([...expected].sort());
  const served = [LOGIN_PATH, BIG_DATA_PATH, ...ofFamilies];
  // A refresh is the guard's doing, and has no page. The browser tests follow one.
  expect(
    routes.filter((route) => !served.includes(route) && !pages.some(({ path }) => path === route)),
  ).toEqual(['/redirect/:path']);
});

test("it lists the specification's calls, and the server has each", () => {
  expect(calls).toEqual(expect.arrayContaining(CALLS));
  const served = declaredCalls(shippedDeployments).map(({ method, path }) => `${method} ${path}`);
  expect(calls.filter((call) => !served.includes(call))).toEqual([]);
});

test('its files exist, and a manifest stands beside its own routes', () => {
  expect(quoted(doc, /\.tsx?$/).filter((file) => !existsSync(file))).toEqual([]);
  const declared = doc
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .flatMap((line) =>
      quoted(line, /^src\/resources\//).map((file) => [file, quoted(line, /^\//)[0]]),
    );
  const manifestIn = (file) => resources.named(basename(file, '.ts').replace(/^case$/, 'diagnose'));
  expect(declared).not.toEqual([]);
  expect(declared.map(([file]) => [file, manifestIn(file).route])).toEqual(declared);
});
