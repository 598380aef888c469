import { read } from '@e965/xlsx';
import ExcelJS from 'exceljs';
import { describe, expect, it } from 'vitest';
import { collect } from '../../../src/engine/web/api/collect';
import { SheetWriter } from '../../../src/engine/web/export/SheetWriter';

const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

/** Collects a list of ids that `meddle` may change after each page it has served. */
async function collectIds(ids, meddle = (_ids, _calls) => {}) {
  const pages = [];
  const source = async ({ page, perPage }) => {
    const list = ids.slice((page - 1) * perPage, page * perPage).map((id) => ({ id }));
    const total = ids.length;
    meddle(ids, pages.push(page));
    return { list, total };
  };
  const collected = [];
  for await (const { list } of collect(source, new AbortController().signal)) {
    collected.push(...list.map(({ id }) => id));
  }
  return { collected, pages };
}

describe('collecting', () => {
  it.each([
    [0, [1]],
    [500, [1]],
    [1000, [1, 2]],
    [1201, [1, 2, 3]],
  ])('reads %i rows from pages %j', async (count, pages) => {
    expect(await collectIds(range(1, count))).toEqual({ collected: range(1, count), pages });
  });

  it('neither repeats rows nor goes on for ever while rows are added', async () => {
    const { collected } = await collectIds(range(1, 1201), (ids, calls) =>
      ids.unshift(...range(calls * 10_000, 100)),
    );
    expect(collected).toEqual(range(1, 1201));
  });

  it.each([1, 499, 700])('misses no row when %i earlier ones are deleted', async (count) => {
    const { collected } = await collectIds(range(1, 1600), (ids, calls) =>
      ids.splice(0, calls === 2 ? count : 0),
    );
    expect(collected).toEqual(range(1, 1600));
  });

  it('follows cursors to the end, whatever the total says meanwhile', async () => {
    const answers = {
      first: { list: [{ id: 1 }], total: 2000, next: 'b' },
      b: { list: [{ id: 2 }], total: 1, next: 'c' },
      c: { list: [{ id: 3 }], total: 2000, next: null },
    };
    const asked = [];
    const source = async ({ page, cursor = 'first' }) => asked.push(page) && answers[cursor];
    const collected = [];
    for await (const { list } of collect(source, new AbortController().signal)) {
      collected.push(...list.map(({ id }) => id));
    }
    expect({ asked, collected }).toEqual({ asked: [1, 2, 3], collected: [1, 2, 3] });
  });
});

describe('writing', () => {
  async function bytesOf(title, headings, ...batches) {
    const writer = new SheetWriter(title, headings);
    batches.forEach((rows) => writer.add(rows));
    return writer.finish().arrayBuffer();
  }

  it('keeps text as text and numbers as numbers, in every column', async () => {
    const row = ['=1+1', '𠮷田', '330199201809011017', ' <b>&"\n', 12.5, 0, ...range(1, 60)];
    const headings = row.map((_, index) => `列${index}`);
    const bytes = await bytesOf('a/b: c', headings, [row], [], [['', '末']]);
    const [sheet] = (await new ExcelJS.Workbook().xlsx.load(bytes)).worksheets;
    expect(sheet.name).toBe('a b  c');
    expect(sheet.getRow(2).values.slice(1)).toEqual(row);
    expect(sheet.getRow(3).values.slice(1)).toEqual([undefined, '末']);
    expect(sheet.getCell('C2').numFmt).toBe('@');
    expect(sheet.getColumn(3).width).toBeGreaterThan(18);
    expect(sheet.views).toMatchObject([{ state: 'frozen', ySplit: 1 }]);
  });

  it('lays a printed table out with merged headers and formatted numbers', async () => {
    const header = (value, span = {}) => ({ value, style: 'header', ...span });
    const note = '很长的说明'.repeat(20);
    const head = [
      [header('地区', { down: 2 }), header('封闭', { across: 2 }), header('')],
      [header(''), header('牙数'), header('封闭率')],
    ];
    const bytes = await bytesOf('s', { head }, [
      ['=A1', { value: 12, style: 'whole' }, { value: 0.8857, style: 'missed' }],
      [{ value: note, style: 'note', across: 3 }],
    ]);
    const [sheet] = (await new ExcelJS.Workbook().xlsx.load(bytes)).worksheets;
    expect(sheet.model.merges).toEqual(['A1:A2', 'B1:C1', 'A4:C4']);
    expect(sheet.getRow(3).values.slice(1)).toEqual(['=A1', 12, 0.8857]);
    expect(sheet.getCell('C3').numFmt).toBe('"▼"0.00%');
    expect(sheet.getColumn(1).width).toBeLessThan(10);
    expect(sheet.getRow(4).height).toBeGreaterThan(100);
    expect(sheet.views).toMatchObject([{ state: 'frozen', ySplit: 2 }]);
    expect(sheet.pageSetup).toMatchObject({ orientation: 'landscape', fitToPage: true });
  });

  it('writes dates and moments as dates, unless they are styled as text', async () => {
    const typed = { value: '2018-09-01', style: 'text' };
    const row = ['2018-09-01', '2026-03-08 02:30', typed, '2018-02-30', '1899-01-01'];
    const bytes = await bytesOf(
      's',
      row.map(() => 'h'),
      [row],
    );
    const [sheet] = (await new ExcelJS.Workbook().xlsx.load(bytes)).worksheets;
    expect(sheet.getRow(2).values.slice(1)).toEqual([
      new Date('2018-09-01'),
      new Date('2026-03-08T02:30Z'),
      '2018-09-01',
      ...row.slice(3),
    ]);
    expect(['A2', 'B2'].map((at) => sheet.getCell(at).numFmt)).toEqual([
      'yyyy-mm-dd',
      'yyyy-mm-dd hh:mm',
    ]);
  });

  it('cuts a cell to what Excel holds, between characters, and says so', async () => {
    const full = '字'.repeat(32_767);
    const long = [
      '𠮷'.repeat(20_000),
      { value: `a${'𠮷'.repeat(20_000)}`, style: 'note', across: 1 },
    ];
    const { s } = read(await bytesOf('s', ['a', 'b', 'c'], [[full, ...long]])).Sheets;
    expect(s.A2.v).toBe(full);
    for (const { v } of [s.B2, s.C2]) {
      expect(v).toMatch(/^a?𠮷{16000,}…\[过长，已截断/u);
      expect(v.length).toBeLessThanOrEqual(32_767);
    }
  });

  it('escapes what XML cannot hold', async () => {
    const text = 'a\u0008b_x0041_c';
    const { Sheets } = read(await bytesOf('s', ['h'], [[text]]));
    expect(Sheets.s.A2.v).toBe(text);
  });
});
