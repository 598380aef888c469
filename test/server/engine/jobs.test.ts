import { beforeEach, expect, test, vi } from 'vitest';
import { enrol, JobRunner, makeDue, statusOfJobs } from '../../../src/engine/server/jobs';
import { startSite } from '../../support/site';

const site = await startSite();
const log = { info: vi.fn(), error: vi.fn() };

const yearly = (name, run) => ({ name, schedule: '0 0 1 1 *', run: vi.fn(run) });
const rowOf = async ({ name }) => (await site.query(`select * from job where name = '${name}'`))[0];

/** What a server does at its start. */
async function serverWith(...jobs) {
  await enrol(site.db, jobs);
  return new JobRunner(jobs, { db: site.db }, log);
}

/** A job that runs until `finish` is called, or the server stops. */
function slowJob(name) {
  let finish;
  const job = yearly(
    name,
    ({ signal }) =>
      new Promise((resolve) => {
        finish = resolve;
        signal.addEventListener('abort', resolve);
      }),
  );
  const started = (times = 1) =>
    vi.waitFor(() => expect(job.run).toHaveBeenCalledTimes(times), 20_000);
  return { job, started, finish: () => finish() };
}

beforeEach(() => log.error.mockClear());

test("a job waits for its time, which is China's, and a changed schedule moves it", async () => {
  const job = yearly('new', async () => {});
  await (await serverWith(job)).runDue();
  expect(job.run).not.toHaveBeenCalled();
  expect(new Date((await rowOf(job)).next_at).toISOString()).toMatch(/-12-31T16:00:00/);
  await serverWith({ ...job, schedule: '30 9 1 6 *' });
  expect(new Date((await rowOf(job)).next_at).toISOString()).toMatch(/-06-01T01:30:00/);
});

test('runs missed while no server was up are made good once, by one of the servers', async () => {
  const job = yearly('missed', async () => {});
  await serverWith(job);
  await site.query("update job set next_at = now() - interval '3 years' where name = 'missed'");
  const servers = [await serverWith(job), await serverWith(job), await serverWith(job)];
  await Promise.all(servers.map((server) => server.runDue()));
  await servers[0].runDue();
  expect(job.run).toHaveBeenCalledTimes(1);
  expect(await rowOf(job)).toMatchObject({ outcome: 'succeeded', lease: null, error: null });
});

test('a running job is not started again, and runs once more if asked meanwhile', async () => {
  const { job, started, finish } = slowJob('busy');
  const [one, other] = [await serverWith(job), await serverWith(job)];
  await makeDue(site.db, job.name);
  const first = one.runDue();
  await started();
  await makeDue(site.db, job.name);
  await Promise.all([one.runDue(), other.runDue()]);
  expect(job.run).toHaveBeenCalledTimes(1);
  finish();
  await first;
  const second = other.runDue();
  await started(2);
  finish();
  await second;
});

test("a dead server's job is taken over once its lease has run out", async () => {
  const job = yearly('orphan', async () => {});
  const server = await serverWith(job);
  const leased = (span) =>
    site.query(
      `update job set lease = 'dead', lease_until = now() + interval '${span}' where name = 'orphan'`,
    );
  await leased('1 hour');
  await server.runDue();
  expect(job.run).not.toHaveBeenCalled();
  await leased('-1 second');
  await server.runDue();
  expect(job.run).toHaveBeenCalledTimes(1);
});

test('a failing job is recorded and logged, and the others run', async () => {
  const bad = yearly('bad', () => {
    throw new Error('No luck');
  });
  const good = yearly('good', async () => {});
  const server = await serverWith(bad, good);
  await makeDue(site.db, 'bad');
  await makeDue(site.db, 'good');
  await server.runDue();
  expect(await rowOf(bad)).toMatchObject({ outcome: 'failed', error: 'Error: No luck' });
  expect(await rowOf(good)).toMatchObject({ outcome: 'succeeded' });
  expect(log.error).toHaveBeenCalledTimes(1);
});

test('stopping interrupts a running job, and the next start takes it up at once', async () => {
  const { job, started } = slowJob('stopped');
  const server = await serverWith(job);
  await makeDue(site.db, job.name);
  server.start();
  await started();
  await server.stop();
  expect(await rowOf(job)).toMatchObject({ outcome: 'interrupted', lease: null });
  const next = await serverWith(job);
  next.start();
  await started(2);
  await next.stop();
});

test('the sweep forgets sessions that expired a month ago, and keeps the others', async () => {
  const kept = await site.signIn('12800000003');
  await site.query(
    "insert into session values ('old', 1, 'national', '', now() - interval '31 days')",
  );
  await site.runJob('sweep');
  expect(await site.query("select 1 from session where token_hash = 'old'")).toEqual([]);
  expect((await kept.call('GET', '/api/sys/user/info')).code).toBe(200);
});

test("a running job's progress can be read from any server, and ends with it", async () => {
  const progress = { stage: ['正在做', 'Working'], done: 1, total: 3 };
  const { job, started, finish } = slowJob('reporting');
  const runner = await serverWith(job);
  await makeDue(site.db, job.name);
  const running = runner.runDue();
  await started();
  job.run.mock.calls[0][0].progress(progress);
  const status = async () => (await statusOfJobs(site.db, [job]))[0];
  await vi.waitFor(async () => expect(await status()).toMatchObject({ progress }), 20_000);
  finish();
  await running;
  expect(await status()).not.toHaveProperty('progress');
});
