#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { OperatorError } from './operatorError';
import type { ServerOptions } from './start';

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

const program = new Command('oral-health-admin').description(
  "The back office of children's oral-health programmes",
);

// Each command loads its own code, so none pays for another's start-up.
program
  .command('serve')
  .description('serve the application and its API')
  .option('--port <number>', 'the port to listen on; 0 picks a free one', parsePort, 3000)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--data <folder>', "the site's folder, with the embedded database", 'data')
  .addOption(
    new Option('--database-url <url>', 'use PostgreSQL instead of the embedded database')
      .env('ORAL_HEALTH_DATABASE_URL')
      .argParser(parseDatabaseUrl),
  )
  .option('--deployments <file>', 'a JSON file that changes or adds deployments')
  .option('--demo', 'fill an empty database with synthetic data')
  .action(async (options: ServerOptions) => (await import('./commands/serve')).serve(options));

program
  .command('resources')
  .description("show each resource's address, fields and permissions")
  .option('--json', 'print JSON')
  .action(async ({ json = false }: { json?: boolean }) =>
    (await import('./commands/resources')).printResources(json),
  );

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof OperatorError ? error.message : error);
  process.exitCode = 1;
}
