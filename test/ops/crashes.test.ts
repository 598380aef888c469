import { expect, test } from 'vitest';
import { doctorsAtWork } from './support/doctorsAtWork';
import { embeddedDemo, emptyPostgres, running } from './support/sites';

const ROUNDS = 20;

test.each([
  ['the embedded database', embeddedDemo],
  ['PostgreSQL', emptyPostgres],
])(`every acknowledged save survives ${ROUNDS} rounds of kill -9, on %s`, async (_, place) => {
  const { flags, options } = await place();
  let server = await running([...flags, '--demo']);
  const work = await doctorsAtWork(server.url, 4);
  for (let round = 1; round <= ROUNDS; round++) {
    work.start();
    await work.more(work.saves, 5 + (round % 7));
    await server.stop('SIGKILL');
    await work.stop();
    server = await running(flags);
    work.doctor.url = server.url;
  }
  await server.stop();
  expect(new Set(work.failures)).toEqual(new Set(['none']));
  await work.expectNothingLost(options);
});
