// What each bulk path costs on the embedded database, and how long it makes another user wait.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { childNumbered, rosterCsv, uploadRoster } from '../test/support/children';
import { Client, PHONES } from '../test/support/client';
import { runCommand, serve } from '../test/support/command';
import { copyOfDemo, prepareDemoFolder, removeFolder } from '../test/support/demoFolder';
import { importInto } from '../test/support/imports';
import { bystander } from './bystander';
import { percentile, report, reportRatio, timeOf } from './measure';

const [FEW, MANY] = [450, 4500];
const BACKED_UP = 20_000;
const RUNS = 3;
const WAIT = { target: 2000 };
const ADDING = 'Add a roster';
const [MODELS, CASES] = ['/api/fad/model', '/api/fad/diagnose'];
const NO_RATE_LIMITS = ['--account-rate', '100000000', '--address-rate', '100000000'];

const EXAM = ['知情同意', '同意书日期', '检查医生', '检查日期', '操作医生', '操作日期'];
const HEAD = ['模型', '姓名', '身份证号', '年级', '班级', ...EXAM, '16', '26', '36', '46'];

async function onDemo(work, prepare?) {
  const data = copyOfDemo();
  try {
    await prepare?.(data);
    const backups = ['--backup-folder', join(data, 'backups')];
    const server = await serve(['--demo', '--data', data, ...backups, ...NO_RATE_LIMITS]);
    return await work(server.url).finally(() => server.stop());
  } finally {
    removeFolder(data);
  }
}

/** Takes `count` children through every path, and gives what `measure` made of each. */
async function walk(url, count, year, measure) {
  const admin = await Client.signIn(url, PHONES.hospitalAdmin);
  const schools = await admin.rows('/api/sys/school', { type: 2 });
  const doctors = await admin.rows('/api/sys/doctor');
  const doctorIds = doctors.map(({ id }) => id);
  const dates = (of) => ({ startDate: `${of}-10-01`, endDate: `${of}-10-09` });
  const newModel = ({ id: schoolId }) =>
    admin.post(MODELS, { modelTypeId: 1, year, schoolId, doctorIds, ...dates(year) });
  const [home, away] = [await newModel(schools[0]), await newModel(schools[1])];
  const children = (first) =>
    Array.from({ length: count }, (_, at) =>
      childNumbered(first + at, { className: String(1 + (at % 90)) }, year - 8),
    );
  const serial = (year % 10) * 2 * MANY;
  const [listed, unlisted] = [children(serial), children(serial + MANY)];

  const figures = new Map();
  const step = async (name, work, model, expected) => {
    let answer;
    figures.set(name, await measure(async () => (answer = await work())));
    const { total } = await admin.get(`${CASES}/list`, { modelId: (model ?? answer).id });
    assert.equal(total, expected, name);
    return answer;
  };
  const enrol = (model, some) => async () =>
    (await uploadRoster(admin, rosterCsv(some), { modelId: model.id })).data;
  const deleting = (model) => () => admin.delete(`${MODELS}/${model.id}`);
  const undo =
    (model, { importId }) =>
    () =>
      admin.post(`${MODELS}/${model.id}/imports/${importId}/undo`);
  // Most molars are sealed, but the charts, the days and the dentists vary as a school's do.
  const examOf = (at) => {
    const [{ name }, day] = [doctors[at % 2], `${year}-10-0${1 + (at % 5)}`];
    const molars = [7, 11, 13].map((every) => ['龋', '未萌出'][at % every] ?? '已封闭');
    return ['同意', `${year}-09-20`, name, day, name, day, '已封闭', ...molars];
  };
  const exams = (model, some, preview) => async () => {
    const rows = some.map((one, at) => [
      model.name,
      one.name,
      one.idCard,
      2,
      one.className,
      ...examOf(at),
    ]);
    const result = await importInto(admin, CASES, [HEAD, ...rows], { preview });
    assert.deepEqual([result.faults.slice(0, 3), result.rows.length], [[], count]);
  };

  const added = await step(ADDING, enrol(home, listed), home, count);
  const moved = await step('Move them by a roster', enrol(away, listed), away, count);
  await step('Undo the move', undo(away, moved), home, count);
  await enrol(away, listed)();
  await step('Delete the model that took them', deleting(away), home, count);
  await step('Undo the adding', undo(home, added), home, 0);
  await enrol(home, listed)();
  await step('Preview their exams', exams(home, listed, true), home, count);
  await step('Import their exams', exams(home, listed, false), home, count);
  const other = await newModel(schools[1]);
  await step('Import new children with exams', exams(other, unlisted, false), other, count);
  const revisiting = () => admin.post(`${MODELS}/${home.id}/revisit`, dates(year + 1));
  const revisit = await step('Make their revisit', revisiting, undefined, count);
  await step('Delete the revisit', deleting(revisit), revisit, 0);
  const reseated = listed.map((one) => ({ ...one, className: '91' }));
  await step('Correct their classes by a roster', enrol(home, reseated), home, count);
  return figures;
}

/** Each path's median. Every walk has a site of its own, which a smaller walk has warmed up. */
async function walkOnDemo(count, measureAt) {
  const runs = [];
  while (runs.length < RUNS) {
    const run = await onDemo(async (url) => {
      await walk(url, 100, 2018, timeOf);
      return walk(url, count, 2021, await measureAt(url));
    });
    runs.push(run);
  }
  const median = (name) =>
    percentile(
      runs.map((run) => run.get(name)),
      0.5,
    );
  return new Map([...runs[0].keys()].map((name) => [name, median(name)]));
}

export async function benchBulk() {
  await prepareDemoFolder();
  const [few, many] = [await walkOnDemo(FEW, () => timeOf), await walkOnDemo(MANY, () => timeOf)];
  for (const name of few.keys()) {
    for (const [count, times] of Object.entries({ [FEW]: few, [MANY]: many })) {
      report(`${name}: ${count} children`, times.get(name));
      if (name !== ADDING) {
        reportRatio('  against adding them', times.get(name) / times.get(ADDING), { most: 3 });
      }
    }
    // Linear, with room for the third by which times vary.
    reportRatio('  at ten times the size', many.get(name) / few.get(name), { most: 13 });
  }
}

async function seed(data) {
  const { status, output } = await runCommand(['seed', '--exams', `${BACKED_UP}`, '--data', data]);
  assert.equal(status, 0, output);
}

async function backUp(root) {
  const latest = async () => (await root.get('/api/system/status')).backups.recent[0];
  const earlier = await latest();
  await root.post('/api/system/backup');
  let run = earlier;
  while (run?.id === earlier?.id || run.outcome === 'running') {
    await pause(500);
    run = await latest();
  }
  assert.equal(run.outcome, 'succeeded', run.error);
}

export async function benchWaits() {
  await prepareDemoFolder();
  for (const count of [FEW, MANY]) {
    for (const [name, waited] of await walkOnDemo(count, bystander)) {
      report(`Longest wait. ${name}: ${count} children`, waited, WAIT);
    }
  }
  await onDemo(async (url) => {
    const [root, watch] = [await Client.signIn(url, PHONES.superAdmin), await bystander(url)];
    report(`Longest wait. Back up: ${BACKED_UP} cases`, await watch(() => backUp(root)), WAIT);
  }, seed);
}
