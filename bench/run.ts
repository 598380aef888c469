// npm run bench: the speed targets, on the built product and the embedded database.
import { cpus } from 'node:os';
import { Client, PHONES } from '../test/support/client';
import { serve } from '../test/support/command';
import { copyOfDemo, prepareDemoFolder, removeFolder } from '../test/support/demoFolder';
import { timeNextChild } from './nextChild';
import { timeImport } from './rosterImport';

function report(work, milliseconds, target) {
  const verdict = milliseconds <= target ? 'met' : 'MISSED';
  console.log(
    `${work.padEnd(52)}${milliseconds.toFixed(0).padStart(6)} ms   target ${target} ms: ${verdict}`,
  );
  if (milliseconds > target) {
    process.exitCode = 1;
  }
}

await prepareDemoFolder();
const data = copyOfDemo();
const server = await serve(['--demo', '--data', data]);
try {
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  const admin = await Client.signIn(server.url, PHONES.hospitalAdmin);
  for (const [format, year] of [
    ['xlsx', 2020],
    ['csv', 2021],
  ]) {
    const { milliseconds } = await timeImport(admin, { count: 10_000, format, year });
    report(`Import 10,000 children from ${format}`, milliseconds, 5000);
  }
  const { model } = await timeImport(admin, { count: 2000, format: 'csv', year: 2022 });
  const times = await timeNextChild(server.url, model);
  report(
    `Next child, among 2,000: median of ${times.length}`,
    times[Math.floor(times.length / 2)],
    100,
  );
  report(
    'Next child, among 2,000: 95th percentile',
    times[Math.ceil(times.length * 0.95) - 1],
    100,
  );
} finally {
  await server.stop();
  removeFolder(data);
}
