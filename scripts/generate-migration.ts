// npm run db:generate [-- NAME] [--by-hand]: writes the SQL that brings the database up
// to the manifests.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { only } from '../src/engine/core/record';
import { migrationNames, MIGRATIONS_FOLDER } from '../src/engine/server/database/migrate';
import {
  declaredSchema,
  lostNames,
  migratedSchema,
  SNAPSHOT_FILE,
  statementsBetween,
} from './schema';

const { values: flags, positionals } = parseArgs({
  options: { 'by-hand': { type: 'boolean' } },
  allowPositionals: true,
});
const [from, to] = [migratedSchema(), declaredSchema()];
const lost = lostNames(from, to);

async function write(script: string): Promise<void> {
  const changed = Object.keys(to.tables).find(
    (table) => !isDeepStrictEqual(from.tables[table], to.tables[table]),
  );
  const subject = positionals.join('_') || (changed?.replace('public.', '') ?? 'change');
  const serial = String((await migrationNames()).length + 1).padStart(4, '0');
  const name = `${serial}_${subject.replace(/\W+/g, '_')}.sql`;
  writeFileSync(join(MIGRATIONS_FOLDER, name), `${script}\n`);
  // Tables keep their places and new ones come last, so the file's diff shows only what changed.
  const tables = only({ ...from.tables, ...to.tables }, (table) => table in to.tables);
  writeFileSync(SNAPSHOT_FILE, `${JSON.stringify({ ...to, tables }, null, 1)}\n`);
  console.log(`Wrote migrations/${name}`);
}

if (flags['by-hand']) {
  await write('-- Write the SQL that brings the tables up to the manifests here.');
} else if (lost.length > 0) {
  // A rename looks just like a drop and an add, and guessing wrong would lose the data.
  console.error(
    `The manifests no longer have ${lost.join(', ').replaceAll('public.', '')}.\n` +
      'Run "npm run db:generate -- --by-hand", and write the RENAME or the DROP in the new file.',
  );
  process.exitCode = 1;
} else if (isDeepStrictEqual(from, to)) {
  console.log('The migrations are up to date.');
} else {
  await write((await statementsBetween(from, to)).map((statement) => statement.trim()).join('\n'));
}
