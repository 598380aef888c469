#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { schoolTypes, type SchoolType } from '@/config';
import type { DatabaseLocation } from '@/engine/server/database';
import { OperatorError, version } from '@/engine/server/runtime/installation';
import { scrub } from '@/engine/server/runtime/log';
import {
  setting,
  upTo,
  withBackupOptions,
  withSafeguards,
  withUpgradeOptions,
} from './commands/options';
import type { RosterCommandOptions } from './commands/roster';
import type { ServeOptions } from './commands/serve';
import type { RestoreOptions, SeedOptions } from './commands/site';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) {
    throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
  }
  return Number(text);
}

function parseDatabaseUrl(text: string): string {
  if (!/^postgres(ql)?:\/\//.test(text)) {
    // Not an InvalidArgumentError, which would print the address and any password in it.
    throw new OperatorError('The database address must start with postgres://');
  }
  return text;
}

const SCHOOL_TYPES = schoolTypes.map(({ value, label }) => `${value} ${label[1]}`).join(', ');

function parseSchoolType(text: string): SchoolType {
  const type = schoolTypes.find(({ value }) => String(value) === text);
  if (!type) {
    throw new InvalidArgumentError(`Give one of: ${SCHOOL_TYPES}.`);
  }
  return type.value;
}

function parseYear(text: string): number {
  if (!/^20\d\d$/.test(text)) {
    throw new InvalidArgumentError('Give a year such as 2026.');
  }
  return Number(text);
}

const MAX_EXAMS = 10_000_000;

const program = new Command('oral-health-admin')
  .description("The back office of children's oral-health programmes")
  .version(version)
  .hook('preAction', async () => {
    await (await import('./manifests')).checkedManifests();
  });

function commandOnDatabase(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(
      setting('--data <folder>', "the site's folder, with the embedded database").default('data'),
    )
    .addOption(
      setting('--database-url <url>', 'use PostgreSQL instead of the embedded database').argParser(
        parseDatabaseUrl,
      ),
    );
}

// Each command loads its own code, so none pays for another's start-up.
withBackupOptions(withSafeguards(commandOnDatabase('serve', 'serve the application and its API')))
  .addOption(
    setting('--port <number>', 'the port to listen on; 0 picks a free one')
      .argParser(parsePort)
      .default(3000),
  )
  .addOption(setting('--host <address>', 'the address to listen on').default('127.0.0.1'))
  .addOption(setting('--deployments <file>', 'a JSON file that changes or adds deployments'))
  .option('--no-jobs', 'leave the recurring jobs to other servers')
  .option('--demo', 'fill an empty database with synthetic data')
  .action(async (options: ServeOptions) => (await import('./commands/serve')).serve(options));

program
  .command('resources')
  .description("show each resource's fields, rules, personal data and permissions")
  .option('--json', 'print JSON')
  .addOption(
    new Option(
      '--diff <file>',
      'say who gains or loses what since that --json; exit 1 if access widens',
    ).conflicts('json'),
  )
  .action(async ({ json = false, diff }: { json?: boolean; diff?: string }) => {
    const { printDiff, printResources } = await import('./commands/resources');
    return diff === undefined ? printResources(json) : printDiff(diff);
  });

program
  .command('openapi')
  .description('print the OpenAPI 3.1 document of all the calls')
  .action(async () => (await import('./commands/resources')).printOpenApi());

program
  .command('roster <file>')
  .description('read a class list, touching no database, and print its children and problems')
  .requiredOption('--school-type <number>', SCHOOL_TYPES, parseSchoolType)
  .requiredOption('--year <year>', 'the year in which the school year starts', parseYear)
  .addOption(new Option('--language <code>', 'of the problems').choices(['zh', 'en']).default('zh'))
  .action(async (file: string, options: RosterCommandOptions) =>
    (await import('./commands/roster')).printRoster(file, options),
  );

withUpgradeOptions(commandOnDatabase('seed', 'add synthetic cases to the demo, for benchmarks'))
  .requiredOption('--exams <number>', 'how many cases to add', upTo(MAX_EXAMS))
  .action(async (options: SeedOptions) => (await import('./commands/site')).seedExams(options));

commandOnDatabase('backup <file>', 'write the database, files and keys to one new file').action(
  async (file: string, location: DatabaseLocation) =>
    (await import('./commands/site')).backUp(file, location),
);

commandOnDatabase('restore <file>', 'fill an empty location from a backup')
  .option('--key <file>', 'the file with the recovery key, for an encrypted backup')
  .option('--replace', 'discard the site that is there')
  .option('--ledger <folder>', "where the site's ledger is, if in none of the usual places")
  .action(async (file: string, options: RestoreOptions) =>
    (await import('./commands/site')).restore(file, options),
  );

withUpgradeOptions(
  commandOnDatabase(
    'reset-password <phone>',
    'give an account a one-time password, and remove its second factor',
  ),
).action(async (phone: string, location: DatabaseLocation) =>
  (await import('./commands/site')).resetPassword(phone, location),
);

try {
  await program.parseAsync();
} catch (error) {
  const { withoutParameters } = await import('@/engine/server/database/connection');
  // The stack only: a database error's other properties quote the row.
  const { message, stack = '' } = withoutParameters(error) as Error;
  console.error(error instanceof OperatorError ? message : scrub(stack));
  process.exitCode = 1;
}
