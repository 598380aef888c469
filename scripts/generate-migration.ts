// npm run db:generate [-- NAME]: brings the migrations and the reviewer's doc up to the manifests.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { program } from 'commander';
import { only } from '../src/engine/core/record';
import { migrationNames, MIGRATIONS_FOLDER } from '../src/engine/server/database/migrate';
import { OperatorError } from '../src/engine/server/runtime/installation';
import { withManifests } from './command';

const flags = program
  .name('npm run db:generate --')
  .argument('[name...]', "the migration's name")
  .option('--by-hand', 'write an empty migration, for a rename or a removal')
  .option('--check', 'write nothing; say what to run, and exit with 1, if anything is behind')
  .parse()
  .opts<{ byHand?: true; check?: true }>();

const BY_HAND =
  'Run "npm run db:generate -- --by-hand", and write the RENAME or the DROP in the new file.';

await withManifests(async (resources) => {
  const schema = await import('./schema');
  const { isDocCurrent, writeDoc } = await import('./reviewersDoc');
  const [from, to] = [schema.migratedSchema(), schema.declaredSchema()];
  const lost = schema.lostNames(from, to).join(', ').replaceAll('public.', '');
  const isCurrent = isDeepStrictEqual(from, to);

  async function write(script: string): Promise<void> {
    const changed = Object.keys(to.tables).find(
      (table) => !isDeepStrictEqual(from.tables[table], to.tables[table]),
    );
    const subject = program.args.join('_') || (changed?.replace('public.', '') ?? 'change');
    const name = `${schema.nextSerial(await migrationNames())}_${subject.replace(/\W+/g, '_')}.sql`;
    writeFileSync(join(MIGRATIONS_FOLDER, name), `${script}\n`);
    // Tables keep their places and new ones come last, so the file's diff shows only what changed.
    const tables = only({ ...from.tables, ...to.tables }, (table) => table in to.tables);
    writeFileSync(schema.SNAPSHOT_FILE, `${JSON.stringify({ ...to, tables }, null, 1)}\n`);
    console.log(`Wrote migrations/${name}`);
  }

  if (flags.check) {
    if (!isCurrent || !isDocCurrent(resources)) {
      console.log(`The manifests have changed. ${lost ? BY_HAND : 'Run "npm run db:generate".'}`);
      process.exitCode = 1;
    }
    return;
  }
  if (flags.byHand) {
    await write('-- Write the SQL that brings the tables up to the manifests here.');
  } else if (lost) {
    // A rename looks just like a drop and an add, and guessing wrong would lose the data.
    throw new OperatorError(`The manifests no longer have ${lost}.\n${BY_HAND}`);
  } else if (isCurrent) {
    console.log('The migrations are up to date.');
  } else {
    const statements = await schema.statementsBetween(from, to);
    await write(statements.map((statement) => statement.trim()).join('\n'));
  }
  if (!isDocCurrent(resources)) {
    writeDoc(resources);
  }
});
