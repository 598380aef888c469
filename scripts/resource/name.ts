// Whether a new resource may have a name: it names a constant, a file, a table, a page and calls.
import { readdirSync, readFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalogue } from '../../src/engine/core/resource';
import { snakeCase } from '../../src/engine/server/database/columns';
import { packagePath } from '../../src/engine/server/runtime/installation';
import * as manifest from '../../src/manifest';
import { endpoints } from '../../src/server/features';
import { addressesOf } from './source';

/** PostgreSQL cuts names at 63 characters, and a table's keys are named after it. */
const MAX_LENGTH = 30;

const KEYWORDS = `arguments await break case catch class const continue debugger default delete do
  else enum eval export exports extends false finally for function if implements import in instanceof
  interface let new null package private protected public require return static super switch this throw
  true try typeof undefined var void while with yield`.split(/\s+/);

/** Read as text, since the pages' code runs only in a browser. */
function namesPage(name: string): boolean {
  return readdirSync(packagePath('src/features')).some((feature) => {
    const index = join(packagePath('src/features'), feature, 'web/index.ts');
    return existsSync(index) && readFileSync(index, 'utf8').includes(`name: '${name}'`);
  });
}

/** `list` is the text of src/resources/index.ts. */
export function nameProblem(
  name: string,
  { all, stored }: Catalogue,
  list: string,
): string | undefined {
  if (!/^[a-z][A-Za-z\d]*$/.test(name) || name.length > MAX_LENGTH) {
    return `write it in camelCase, with at most ${MAX_LENGTH} letters and digits, such as equipmentLoan.`;
  }
  const { route, api } = addressesOf(name);
  const table = snakeCase(name);
  // Windows and macOS do not tell files apart by case.
  const file = readdirSync(packagePath('src/resources')).find(
    (each) => each.toLowerCase() === `${name.toLowerCase()}.ts`,
  );
  const other = all.find((each) => each.name === name || each.route === route);
  const isTable =
    stored.some((each) => snakeCase(each.name) === table) ||
    readFileSync(packagePath('migrations/snapshot.json'), 'utf8').includes(`"public.${table}"`);
  const constants = new RegExp(`(const|import \\{) ${name}\\b`);
  const clashes: [unknown, string][] = [
    [other, `the resource ${other?.name} has that name or route`],
    [file, `src/resources/${file} exists`],
    [KEYWORDS.includes(name) || name in {}, 'JavaScript reserves it'],
    [
      name in manifest || /^hospitalId$|Choices$/.test(name) || constants.test(list),
      'the manifests use that word',
    ],
    [isTable || /^(migration$|pg_)/.test(table), `the table ${table} is taken`],
    [endpoints.some(({ path }) => `${path}/`.startsWith(`${api}/`)), `${api} is taken`],
    [namesPage(name), 'a page has that name'],
  ];
  const [, clash] = clashes.find(([found]) => found) ?? [];
  return clash && `${clash}. Choose another.`;
}
