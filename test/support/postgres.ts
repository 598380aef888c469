// Filling the demo takes seconds, so tests on PostgreSQL copy a database that holds it already.
import pg from 'pg';
import { serve } from './command';
import { removeFolder, scratchFolder } from './demoFolder';

export const TEMPLATE = 'oral_health_test_demo';

export async function administer(statement) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement);
  await client.end();
}

export function addressOf(database) {
  const url = new URL(process.env.TEST_DATABASE_URL);
  url.pathname = database;
  return url.href;
}

/** Gives the function that removes the template again. */
export async function preparePostgres() {
  const drop = () => administer(`drop database if exists ${TEMPLATE} with (force)`);
  const data = scratchFolder();
  await drop();
  await administer(`create database ${TEMPLATE}`);
  await (await serve(['--demo', '--data', data, '--database-url', addressOf(TEMPLATE)])).stop();
  removeFolder(data);
  return drop;
}
