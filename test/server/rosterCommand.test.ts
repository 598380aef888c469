import { afterEach, expect, it, vi } from 'vitest';
import { idCardCheckDigit } from '../../src/engine/core/formats';
import { readRoster } from '../../src/features/visits/server/roster';
import { runCommand } from '../support/command';
import { csv, samplePath, SAMPLES } from '../support/workbooks';

const PRIMARY = { schoolType: 2, year: 2026 };

const roster = (file, ...flags) =>
  runCommand(['roster', samplePath(file), '--school-type', '2', '--year', '2026', ...flags]);

afterEach(() => vi.unstubAllEnvs());

it.each(['Asia/Shanghai', 'UTC', 'America/Los_Angeles'])('reads dates in %s', async (zone) => {
  vi.stubEnv('TZ', zone);
  const { output } = await roster('title-and-footer.xlsx');
  const { children } = SAMPLES['title-and-footer.xlsx'];
  expect(JSON.parse(output)).toEqual({ children, problems: [] });
});

it('prints problems by sheet and row, and still succeeds', async () => {
  const { status, output } = await roster('damaged-ids.xlsx');
  expect(status).toBe(0);
  expect(JSON.parse(output).problems).toEqual([
    { sheet: 'Sheet1', row: 2, message: expect.stringContaining('“文本”') },
    { sheet: 'Sheet1', row: 4, message: expect.stringContaining('330199201812311410') },
  ]);
});

it.each([
  [['expected.json'], 'not a roster'],
  [['absent.csv'], 'Cannot read'],
  [['clean.csv', '--school-type', '9'], '2 Primary'],
])('fails on %j, naming the cause', async (args, words) => {
  expect(await roster(...args)).toEqual({ status: 1, output: expect.stringContaining(words) });
});

it('reads 20,000 children after refusing other files', async () => {
  const rows = Array.from({ length: 20_000 }, (_, at) => {
    const born = new Date(Date.UTC(2018, 0, 1 + (at % 365))).toISOString().slice(0, 10);
    const body = `330199${born.replaceAll('-', '')}${100 + Math.floor(at / 365)}`;
    return ['王子轩', body + idCardCheckDigit(body), '二(3)班'];
  });
  const files = [
    Buffer.alloc(20 * 2 ** 20 + 1),
    Buffer.from(''),
    csv([['姓名', '身份证号', '班级'], ...rows]),
  ];
  const [large, empty, full] = await Promise.allSettled(
    files.map((bytes) => readRoster(bytes, PRIMARY)),
  );
  expect([large.reason.code, empty.reason.code]).toEqual([413, 400]);
  expect([full.value.children.length, full.value.problems]).toEqual([20_000, []]);
});
