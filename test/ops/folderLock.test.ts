// A server that is paused, as by Ctrl+Z or a suspended machine, still holds its folder.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runCommand } from '../support/command';
import { doctorsAtWork } from './support/doctorsAtWork';
import { embeddedDemo, running } from './support/sites';

const [SITES, ROUNDS_EACH] = [5, 4];
/** The lock of 0.1.0 went stale after 5 s. */
const PAUSE_MS = 6500;

/** Each site goes through the sequence several times, while the other sites do too. */
async function expectRounds({ flags, options }, triesOthers) {
  const refusal = { status: 1, output: expect.stringContaining('in use by another process') };
  const others = [
    ['reset-password', '12800000001'],
    ['seed', '--exams', '1'],
    ['backup', `${options.data}/b`],
  ];
  let server = await running(flags);
  const work = await doctorsAtWork(server.url, 1);
  for (let round = 0; round < ROUNDS_EACH; round++) {
    work.start();
    await work.more(work.saves, 2);
    process.kill(server.pid, 'SIGSTOP');
    await sleep(PAUSE_MS);
    await expect(running(flags)).rejects.toThrow('in use by another process');
    for (const command of triesOthers ? others.splice(0, 1) : []) {
      expect(await runCommand([...command, ...flags])).toEqual(refusal);
    }
    process.kill(server.pid, 'SIGCONT');
    await work.more(work.saves, 2);
    await server.stop('SIGKILL');
    await work.stop();
    // A start waits 2 s for a lock, so one that had to grow stale would refuse it.
    server = await running(flags);
    work.doctor.url = server.url;
  }
  await server.stop();
  await work.expectNothingLost(options);
}

test(`${SITES * ROUNDS_EACH} times, a second server is refused, and a start follows kill -9`, async () => {
  const sites = [];
  while (sites.length < SITES) {
    sites.push(await embeddedDemo());
  }
  await Promise.all(sites.map((site, index) => expectRounds(site, index === 0)));
});
