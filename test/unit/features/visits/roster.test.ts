import { readFileSync } from 'node:fs';
import { CFB, utils, write } from '@e965/xlsx';
import ExcelJS from 'exceljs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { writeTemplate } from '../../../../src/engine/server/spreadsheet/template';
import { describeTemplate } from '../../../../src/features/visits/server/roster';
import { BOY, GIRL, PARENT, read, readRow, summary, USUAL } from '../../../support/rosters';
import { csv, samplePath, SAMPLES, workbook } from '../../../support/workbooks';

it.each(Object.entries(SAMPLES))('reads %s', async (file, sample) => {
  const { schoolType, year } = sample;
  const { children, problems, warnings } = await read(readFileSync(samplePath(file)), {
    schoolType,
    year,
  });
  expect(warnings).toEqual([]);
  expect(children).toMatchObject(sample.children);
  expect(problems.map(({ row }) => row)).toEqual(sample.problemRows);
});

describe('cells', () => {
  it.each(
    `二(3)班,二（３）班,2年级3班,二年级三班,二年级(3),二年三班,二年级第3班,2025级3班,小学2025级03班,
    25级3班,二3班,二三班,二 3 班,2-3,2.3班,2(3),小二3班,203,203班,2503,202503`.split(/,\s*/),
  )('reads the class %s', async (班级) => {
    expect(await readRow({ 班级 })).toMatchObject({ grade: 2, className: '3' });
  });

  it.each([
    [2, '二', 3, 2, '3'],
    [2, 2, '十二班', 2, '12'],
    [2, 2025, '23班', 2, '23'],
    [2, 'Grade 2', 'a', 2, 'A'],
    [2, '二年级', '向日葵班', 2, '向日葵'],
    [2, '', '一(十一)班', 1, '11'],
    [1, '', '大一班', 4, '1'],
    [1, '', '小小2班', 1, '2'],
    [1, '', '大大班', 5, '1'],
    [1, '中班', '中班(2)', 3, '2'],
    [1, '大班', '一班', 4, '1'],
    [3, '', '七(2)班', 1, '2'],
    [3, '初二', '802', 2, '2'],
    [4, '', '高三12班', 3, '12'],
    [5, '', '大一2班', 1, '2'],
  ])('in school type %i, reads %s and %s', async (schoolType, 年级, 班级, grade, className) => {
    expect(await readRow({ 年级, 班级 }, { schoolType })).toMatchObject({ grade, className });
  });

  it.each([
    '2018/9/21',
    '2018.09.21',
    '2018年9月21日',
    '２０１８－９－２１',
    '20180921',
    20180921,
    43364,
    '43364',
    new Date('2018-09-21'),
    '2018-09-21 00:00:00',
    '2018/9/21 0:00',
    '21/09/2018',
    '9/21/2018',
    '21-Sep-2018',
    'Sep 21, 2018',
    '二〇一八年九月二十一日',
  ])('reads the date %s', async (出生日期) => {
    expect(await readRow({ 出生日期 })).toMatchObject({ birthDate: '2018-09-21' });
  });

  it.each([
    [{ 姓名: ' 王　子 轩\u200b' }, { name: '王子轩' }],
    [{ 姓名: '阿迪力 • 买买提' }, { name: '阿迪力·买买提' }],
    [{ 姓名: '阿迪力．买买提' }, { name: '阿迪力·买买提' }],
    [{ 姓名: '𠮷\uF9DC\uE863' }, { name: '𠮷\uF9DC\uE863' }],
    [{ 姓名: 'Ａnna  J. Lee' }, { name: 'Anna J. Lee' }],
    [{ 姓名: { richText: [{ text: '王' }, { text: '一' }] } }, { name: '王一' }],
    [{ 性别: { formula: 'Z1', result: '女' } }, { gender: 1 }],
    [{ 性别: 2 }, { gender: 1 }],
    [{ 性别: 0, 身份证号: BOY }, { gender: 0 }],
    [{ 出生日期: '01/09/2018', 身份证号: BOY }, { birthDate: '2018-09-01' }],
    [{ 出生日期: '2018年9月', 身份证号: BOY }, { birthDate: '2018-09-01' }],
    [{ 身份证号: `'${BOY}` }, { idCard: BOY }],
    [{ 身份证号: '无', 学籍号: `G${BOY}` }, { idCard: BOY }],
    [{ 学籍号: `L${BOY}` }, { idCard: null, guardianPhone: null }],
    [{ 电话: '+86 128-0000-1000' }, { guardianPhone: '12800001000' }],
    [{ 电话: '12,800,001,000' }, { guardianPhone: '12800001000' }],
    [{ '5、监护人1电话': '12800001000' }, { guardianPhone: '12800001000' }],
    [{ 姓名: '学生1', 出生日期: '2018年9月1日', 年级: '二年级', 班级: '3班' }, { name: '学生1' }],
    [{ 电话: '12800001000/12800001001' }, { guardianPhone: '12800001000' }],
    [{ 母亲电话: '无', 父亲电话: 12800001001 }, { guardianPhone: '12800001001' }],
    [
      { 班主任电话: '12800009999', 家长身份证号: PARENT },
      { idCard: null, guardianPhone: null },
    ],
  ])('reads %j', async (cells, child) => {
    expect(await readRow(cells)).toMatchObject(child);
  });

  it.each([
    [{ 姓名: '' }, 'Name is missing'],
    [{ 姓名: '陈?' }, 'rare character'],
    [{ 性别: '' }, 'Gender is missing'],
    [{ 性别: 0 }, 'more than one way'],
    [{ 性别: '女', 身份证号: BOY }, 'Gender “女” contradicts'],
    [{ 出生日期: '2018-09-02', 身份证号: BOY }, 'Birth date “2018-09-02” contradicts'],
    [{ 出生日期: '2019-02-29' }, 'is not valid'],
    [{ 出生日期: '01/09/2018' }, 'more than one way'],
    [{ 出生日期: '', 身份证号: PARENT }, "the child's own"],
    [{ 年级: '三年级' }, 'Class “二(3)班” contradicts'],
    [{ 班级: '3班' }, 'Grade is missing'],
    [{ 班级: '2015级3班' }, 'no such grade'],
    [{ 班级: '大一班' }, 'Class “大一班” is not valid'],
    [{ 电话: '1280000100' }, '11-digit'],
    [{ 电话: { error: '#REF!' } }, '11-digit'],
    [{ 身份证号: Number(BOY), 性别: '' }, 'Gender is missing'],
  ])('finds fault with %j', async (cells, words) => {
    const message = [expect.any(String), expect.stringContaining(words)];
    expect(await readRow(cells)).toEqual({ sheet: '名单', row: 2, message });
  });

  it.each([
    [Number(BOY), 'Format the column as Text'],
    ['3.30199E+17', 'Format the column as Text'],
    ['330199201809011018', 'Check all 18'],
  ])('offers the child without the damaged number %s', async (身份证号, words) => {
    expect(await readRow({ 身份证号 })).toMatchObject({
      message: [expect.any(String), expect.stringContaining(words)],
      withoutIdCard: { name: '王子轩', idCard: null, birthDate: '2018-09-01', row: 2 },
    });
  });
});

describe('layouts', () => {
  const HEAD = ['姓名', '身份证号'];
  const boy = ['王子轩', BOY];
  const girl = ['李欣怡', GIRL];

  it('takes classes from titles and captions, under repeated headers', async () => {
    const rows = [
      ['示例小学2026年二年级3班学生名单'],
      HEAD,
      boy,
      ['合计', 1],
      ['班主任：张老师', '2026年9月10日'],
      [],
      ['年级：', '三年级', '班级：', '4班'],
      HEAD,
      girl,
      ['五(1)班'],
      ['赵一', '?'],
    ];
    expect(await summary(workbook({ Sheet1: rows }))).toEqual(['王子轩 2-3', '李欣怡 3-4', 11]);
  });

  it('takes no heading from a caption, and no grade from a title that names several', async () => {
    const unheaded = [
      ['班级：', '二(3)班'],
      ['', ...HEAD],
      [7, ...boy],
    ];
    expect(await summary(csv(unheaded))).toEqual(['王子轩 2-3']);
    const several = [['一至三年级名单'], [...HEAD, '班级'], [...boy, '3班']];
    expect(await summary(csv(several))).toEqual([3]);
  });

  it('reads merged classes and a two-row header with the guardian first', async () => {
    const rows = [
      ['班级', '监护人信息', '', '', '学生'],
      ['', '姓名', '身份证号', '电话', ...HEAD],
      ['二(3)班', '王父', PARENT, '12800001000', ...boy],
      ['', '王母', '', '12800001001'],
      ['', '李母', '', '', ...girl],
    ];
    const merges = ['A1:A2', 'B1:D1', 'E1:F1', 'A3:A5', 'E3:E4', 'F3:F4'];
    const bytes = workbook({ rows }, (sheet) => merges.forEach((one) => sheet.mergeCells(one)));
    expect(await summary(bytes)).toEqual(['王子轩 2-3', '李欣怡 2-3']);
    expect((await read(bytes)).children[0].guardianPhone).toBe('12800001000');
  });

  it('reads lists set side by side, and passes over unused numbered lines', async () => {
    const head = ['序号', '姓名（必填）', '*身份证号'];
    const rows = [
      [...head, ...head],
      [1, ...boy, 3, ...girl],
      [2, '', '', 4],
    ];
    expect(await summary(workbook({ 203: rows }))).toEqual(['王子轩 2-3', '李欣怡 2-3']);
  });

  it('skips notes, and reports the sheets and rows that it does not read', async () => {
    const sheets = {
      旧名单: [HEAD, boy],
      说明: [
        ['姓名', '必填'],
        ['班级', '如二(3)班'],
      ],
      二3班: [girl, HEAD, boy],
      二4班: [girl],
    };
    const { children, problems } = await read(workbook(sheets, (old) => (old.state = 'hidden')));
    expect(children).toMatchObject([{ sheet: '二3班', row: 3 }]);
    expect(problems.map(({ sheet }) => sheet)).toEqual(['旧名单', '二3班', '二4班']);
  });

  it('reports the same child twice, and keeps two who share a name', async () => {
    const usual = Object.values(USUAL);
    const rows = [
      [...Object.keys(USUAL), '身份证号'],
      [...usual, BOY],
      ['王梓轩', '', '', '二(4)班', BOY],
      usual,
      [...usual, '330199201809011033'],
      usual.with(3, '二(5)班'),
      usual.with(3, '二(5)班'),
    ];
    const { children, problems } = await read(csv(rows));
    expect(children.map(({ row }) => row)).toEqual([2, 5, 6]);
    expect(problems.map(({ row, message }) => [row, /row (\d)/.exec(message[1])[1]])).toEqual([
      [3, '2'],
      [4, '2'],
      [7, '6'],
    ]);
  });

  it('lists the headers, and reads unknown ones as the user maps them', async () => {
    const bytes = csv([['二(3)班名单'], ['小朋友', '号码', '电话'], [...boy, '分机12']]);
    expect(await read(bytes)).toMatchObject({
      children: [],
      problems: [
        { row: 2, message: [expect.stringContaining('没有找到姓名列'), expect.anything()] },
      ],
      headers: [
        { text: '小朋友', column: null, example: '王子轩' },
        { text: '号码', column: null },
        { text: '电话', column: 'guardianPhone' },
      ],
    });
    const mapping = { 小朋友: 'name', 号码: 'idCard', 电话: 'ignored' };
    expect(await summary(bytes, { mapping })).toEqual(['王子轩 2-3']);
  });

  it.each([
    ['tabs', (rows) => csv(rows, '\t')],
    ['semicolons', (rows) => csv(rows, ';')],
    ['UTF-16', (rows) => Buffer.from(`\uFEFF${csv(rows, '\t').toString()}`, 'utf16le')],
    ['guarded numbers', (rows) => csv(rows.map((row) => row.map((cell) => `="${cell}"`)))],
    ['a web page', (rows) => Buffer.from(utils.sheet_to_html(utils.aoa_to_sheet(rows)))],
  ])('reads text with %s', async (_, save) => {
    const rows = [
      [...HEAD, '班级'],
      [...boy, '二(3)班'],
    ];
    expect(await summary(save(rows))).toEqual(['王子轩 2-3']);
  });

  it.each(['xlsx', 'xls'])('reads the 1904 calendar in %s', async (bookType) => {
    const row = Object.values({ ...USUAL, 出生日期: { t: 'n', v: 41882, z: 'm/d/yy' } });
    const book = utils.book_new(utils.aoa_to_sheet([Object.keys(USUAL), row]));
    book.Workbook = { WBProps: { date1904: true } };
    const { children } = await read(write(book, { bookType, type: 'buffer' }));
    expect(children).toMatchObject([{ birthDate: '2018-09-01' }]);
  });

  it('reads its own template, filled in', async () => {
    const book = await new ExcelJS.Workbook().xlsx.load(await writeTemplate(describeTemplate(1)));
    const [sheet] = book.worksheets;
    expect(['D', 'G'].map((letter) => sheet.getColumn(letter).numFmt)).toEqual(['@', '@']);
    expect(sheet.getCell('E2').dataValidation.formulae[0]).toContain('中班,大班');
    sheet.getRow(2).values = ['王子轩', '', '', BOY, '大班', '2班', '12800001000'];
    const permit = ['台湾居民来往大陆通行证', '00000018', '不同意'];
    sheet.getRow(3).values = ['林一', '女', '2021-01-02', '', '大班', '2班', '', ...permit];
    expect(sheet.getCell('H2').dataValidation.formulae[0]).toContain(permit[0]);
    expect(sheet.getCell('J2').dataValidation.formulae[0]).toBe('"未收回,同意,不同意"');
    expect((await read(book.xlsx.writeBuffer(), { schoolType: 1 })).children).toMatchObject([
      { name: '王子轩', grade: 4, className: '2' },
      { documentType: 'taiwan', documentNumber: '00000018', consent: 'refused' },
    ]);
  });
});

describe('refusals', () => {
  const SHEET = 'xl/worksheets/sheet1.xml';
  const sample = readFileSync(samplePath('kindergarten.xlsx'));

  function withSheet(change) {
    const parts = unzipSync(sample);
    return zipSync({ ...parts, [SHEET]: strToU8(change(strFromU8(parts[SHEET]))) }, { level: 1 });
  }

  function encrypted() {
    const file = CFB.utils.cfb_new();
    CFB.utils.cfb_add(file, '/EncryptionInfo', Buffer.from([4, 0, 4, 0, 64, 0, 0, 0]));
    CFB.utils.cfb_add(file, '/EncryptedPackage', Buffer.alloc(4096, 7));
    return CFB.write(file, { type: 'buffer' });
  }

  /** Unpacks to 101 MB, and says in both of its headers that it holds 100 bytes. */
  function understated() {
    const zip = Buffer.from(zipSync({ [SHEET]: new Uint8Array(101 * 2 ** 20) }, { level: 1 }));
    zip.writeUInt32LE(100, 22);
    zip.writeUInt32LE(100, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  }

  const manyRows = '<row><c><v>1</v></c></row>'.repeat(30_001);
  const merged = (refs) => (xml) =>
    xml.replace('</sheetData>', `$&<mergeCells>${refs}</mergeCells>`);

  it.each([
    ['is empty', 400, () => Buffer.from('\r\n')],
    ['is encrypted', 400, encrypted],
    ['is damaged', 400, () => sample.subarray(0, 2500)],
    ['is not an .xlsx', 400, () => zipSync({ 'word/document.xml': strToU8('<w/>') })],
    ['is not an .xlsx', 400, () => Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')],
    ['is not a roster', 400, () => Buffer.from('品名,单价\n牙刷,5')],
    ['unpacks to more than 100 MB', 413, understated],
    ['more than 30000 rows', 413, () => Buffer.from('a,b\n'.repeat(30_001))],
    ['more than 30000 rows', 413, () => withSheet((xml) => xml.replace('</row>', `$&${manyRows}`))],
    ['more than 256 columns', 413, () => Buffer.from('a,'.repeat(257))],
    ['merged ranges', 413, () => withSheet(merged('<mergeCell ref="H1:I1"/>'.repeat(100_001)))],
    ['merged cells', 413, () => withSheet(merged('<mergeCell ref="A1:F4"/>'.repeat(50_000)))],
  ])('%s', async (words, code, make) => {
    await expect(read(make())).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  it('takes a range that is merged to the end of the sheet', async () => {
    const bytes = withSheet(merged('<mergeCell ref="F2:XFD1048576"/>'));
    expect((await read(bytes, { schoolType: 1 })).children).toHaveLength(3);
  });
});
