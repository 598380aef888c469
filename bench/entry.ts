// Importing rosters and keying exams in, on the embedded database.
import { today } from '../src/config/calendar';
import { Client, PHONES } from '../test/support/client';
import { serve } from '../test/support/command';
import { copyOfDemo, prepareDemoFolder, removeFolder } from '../test/support/demoFolder';
import { percentile, report } from './measure';
import { timeNextChild } from './nextChild';
import { timeImport } from './rosterImport';

export async function benchEntry() {
  await prepareDemoFolder();
  const data = copyOfDemo();
  const server = await serve(['--demo', '--data', data]);
  try {
    const admin = await Client.signIn(server.url, PHONES.hospitalAdmin);
    for (const [format, year] of [
      ['xlsx', 2020],
      ['csv', 2021],
    ]) {
      const { milliseconds } = await timeImport(admin, { count: 10_000, format, year });
      report(`Import 10,000 children from ${format}`, milliseconds, { target: 5000 });
    }
    // The sheet dates its exams today, and would ask about a day outside the model's.
    const open = { year: 2022, endDate: today() };
    const { model } = await timeImport(admin, { count: 2000, format: 'csv', ...open });
    const times = await timeNextChild(server.url, model);
    const at = (share) => percentile(times, share);
    report(`Next child, among 2,000: median of ${times.length}`, at(0.5), { target: 100 });
    report('Next child, among 2,000: 95th percentile', at(0.95), { target: 100 });
  } finally {
    await server.stop();
    removeFolder(data);
  }
}
