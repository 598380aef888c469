// What spreadsheets make of what people type, and the formats in which lists arrive.
import { readFileSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { BOY, GIRL, read, readRow, summary, USUAL } from '../../../support/rosters';
import { csv, workbook } from '../../../support/workbooks';

const HEAD = Object.keys(USUAL);
const named = (name) => Object.values({ ...USUAL, 姓名: name });
const SHEET = 'xl/worksheets/sheet1.xml';

async function edited(bytes, change, part = SHEET) {
  const parts = unzipSync(await bytes);
  return zipSync({ ...parts, [part]: strToU8(change(strFromU8(parts[part]))) }, { level: 0 });
}

/** The children's names, then each problem as its row and its English. */
async function outcome(bytes) {
  const { children, problems } = await read(bytes);
  return [
    ...children.map(({ name }) => name),
    ...problems.map(({ row, message }) => `${row} ${message[1]}`),
  ];
}
const problem = (row, words) => expect.stringMatching(new RegExp(`^${row} .*${words}`));

describe('cells', () => {
  const each = (heading, texts, child) => texts.map((text) => [{ [heading]: text }, child]);
  const withId = ([cells, child]) => [{ ...cells, 身份证号: BOY }, child];

  it.each([
    ...each(
      '姓名',
      [
        '王子轩（班长）',
        '王子轩\n(借读)',
        '★王子轩',
        '王子轩※①',
        '王子轩*',
        '王子轩【新】',
        '12.王子轩',
        '王子轩 学习委员',
        '王\n子轩',
        '王子轩班长',
        '王子轩《班长》',
        '王子轩{借读}',
        '王子轩 男',
        '12王子轩',
      ],
      { name: '王子轩' },
    ),
    ...each('姓名', ['阿迪力·\n买买提'], { name: '阿迪力·买买提' }),
    ...each('姓名', ['欧阳 娜娜', '欧阳\n娜娜'], { name: '欧阳娜娜' }),
    ...['王新生', '李亚男', '司马文静'].map((name) => [
      { 姓名: name.replace('马', '马 ') },
      { name },
    ]),
    ...each('出生日期', [180901, '2018-08-31T16:00:00.000Z', '2018-09-01T00:00:00Z'], {
      birthDate: '2018-09-01',
    }),
    ...each(
      '电话',
      [
        '1.2800001000E+10',
        '1.2800001E10',
        '008612800001000',
        '0086-128 0000 1000',
        '(+86)12800001000',
        '012800001000',
        '12800001000.0',
      ],
      { guardianPhone: '12800001000' },
    ),
    ...each('电话', ['+86 571 88886666', '0571 88886666'], { guardianPhone: '0571-88886666' }),
    ...each('电话', [0, '0', { error: '#N/A' }, '#N/A'], { guardianPhone: null }),
    ...each('身份证号', [0, { error: '#N/A' }], { idCard: null }),
    ...each(
      '班级',
      [
        new Date('2026-02-03'),
        '2月3日',
        '2026/2/3',
        '3-Feb',
        '03-Feb',
        46056,
        'Mar-25',
        '2025年3月',
      ],
      { grade: 2, className: '3' },
    ),
    ...each(
      '出生日期',
      [2018.09, 201809, 'Sep-18', 2018.0901, 0, { error: '#VALUE!' }, { formula: 'MID(E2,7,8)' }],
      { birthDate: '2018-09-01' },
    ).map(withId),
    ...each('身份证号', [`${BOY}.0`, BOY.replace(/...(?!$)/g, '$&,')], { idCard: BOY }),
    ...each('备注', ['2025年转入', '休学后复学', '从外校转学', '转学生', '父亲已离开'], {
      name: '王子轩',
    }),
  ])('reads %j', async (cells, child) => {
    expect(await readRow(cells)).toMatchObject(child);
  });

  it.each([
    ...each(
      '姓名',
      [
        '王子轩\n李欣怡',
        '王一\r\n李二',
        '王子轩、李欣怡',
        '王子轩 李欣怡',
        '王一 李二',
        '王子轩 欧阳娜娜',
        'Anna Lee\nTom Lee',
        '王子轩\nTom',
      ],
      'more than one name',
    ),
    ...each('姓名', ['王*轩', '王子*', '王(火玉)', '王子□', '<b>王子轩</b>'], 'is not valid'),
    ...each(
      '姓名',
      ['王子轩（已转学）', '王子轩(转学)', '王子轩（已毕业）'],
      'still at the school',
    ),
    ...each('备注', ['9月转出', '休学', '转学', '不在本校'], 'still at the school'),
    ...each('出生日期', ['2018年9月初一', '2018.9.1(农历)'], 'is not valid'),
    ...each('电话', ['1.28E+10', '1.28000E+10'], '11-digit'),
    ...each('班级', [new Date('2018-09-01')], 'is not valid'),
    ...each('出生日期', [2018.1, '2018年9月', 'Sep-18'], 'gives no day'),
    ...['姓名', '电话', '身份证号', '知情同意'].flatMap((heading) =>
      each(heading, [{ formula: 'Z1' }], 'save it again'),
    ),
  ])('finds fault with %j', async (cells, words) => {
    expect((await readRow(cells)).message[1]).toContain(words);
  });

  it.each(['xlsx', 'xls', 'xlsb', 'xlml'])('invents no day for a month in %s', async (bookType) => {
    const rows = ['yyyy/mm', 'mmm-yy', 'yyyy"年"m"月"d"日"'].map((z, at) =>
      named(`王${'一二三'[at]}`).with(2, { t: 'n', v: 43344, z }),
    );
    const book = utils.book_new(utils.aoa_to_sheet([HEAD, ...rows]));
    expect(await outcome(write(book, { bookType, type: 'buffer' }))).toEqual([
      '王三',
      problem(2, 'no day'),
      problem(3, 'no day'),
    ]);
  });

  it('takes dates for months under 出生年月 when all are on the 1st', async () => {
    const list = (second) =>
      csv([HEAD.with(2, '出生年月'), named('王一'), named('王二').with(2, second)]);
    expect(await summary(list('2018/3/1'))).toEqual([2, 3]);
    expect(await summary(list('2018/3/2'))).toEqual(['王一 2-3', '王二 2-3']);
  });

  it('counts a day number without a format from 1904 where the workbook does', async () => {
    const bytes = workbook(
      { 名单: [HEAD, named('王一').with(2, 41882)] },
      (_, book) => (book.properties.date1904 = true),
    );
    expect((await read(bytes)).children).toMatchObject([{ birthDate: '2018-09-01' }]);
  });

  it('passes over what formulas leave in unused rows', async () => {
    const unused = [
      ['', '女', '1900-01-00', '二(3)班'],
      [0, { error: '#VALUE!' }, '--'],
      [{ error: '#N/A' }, '女', 0],
      ['', { formula: 'Z1' }, { formula: 'Z2' }],
    ];
    expect(await outcome(workbook({ 名单: [HEAD, named('王一'), ...unused] }))).toEqual(['王一']);
  });

  it("tells a formula's empty result from a missing one", async () => {
    const bytes = workbook({
      名单: [
        [...HEAD, '电话'],
        [...named('王一'), 7],
      ],
    });
    const withCell = (xml) =>
      outcome(edited(bytes, (all) => all.replace('<c r="E2"><v>7</v></c>', xml)));
    expect(await withCell('<c r="E2" t="str"><f>Z1</f><v></v></c>')).toEqual(['王一']);
    expect(await withCell('<c r="E2"><f>Z1</f><v /></c>')).toEqual([problem(2, 'save it again')]);
  });
});

describe('rows that are struck out or hidden', () => {
  const LEFT_OUT = ['王一', problem(3, 'struck out'), problem(4, 'hidden')];
  const ROWS = [HEAD, named('王一'), named('王二'), named('王三')];
  const sheetJs = (bookType) => {
    const sheet = { ...utils.aoa_to_sheet(ROWS), '!rows': [{}, {}, {}, { hidden: true }] };
    return write(utils.book_new(sheet), { bookType, type: 'buffer' });
  };

  it('in .xlsx, whole or letter by letter', async () => {
    const struck = (text) => ({ text, font: { strike: true } });
    const bytes = workbook({ 名单: [...ROWS, named('王四')] }, (sheet) => {
      sheet.getCell('A2').value = { richText: [struck('王壹'), { text: '王一' }] };
      sheet.getCell('A3').font = { strike: true };
      sheet.getRow(4).hidden = true;
      sheet.getCell('A5').value = { richText: [struck('王'), struck('四')] };
    });
    expect(await outcome(bytes)).toEqual([...LEFT_OUT, problem(5, 'struck out')]);
  });

  it('in .xls', async () => {
    const bytes = readFileSync(new URL('../../../fixtures/struck-and-hidden.xls', import.meta.url));
    expect(await outcome(bytes)).toEqual([...LEFT_OUT, problem(5, 'no day')]);
  });

  it('in .xlsb', async () => {
    expect(await outcome(sheetJs('xlsb'))).toEqual(['王一', '王二', problem(4, 'hidden')]);
    const parts = unzipSync(sheetJs('xlsb'));
    const styles = Buffer.from(parts['xl/styles.bin']);
    // The only font is 12 points, in twentieths, and its flags follow.
    styles[styles.indexOf(Buffer.from([240, 0, 0, 0, 144, 1])) + 2] = 8;
    expect(await outcome(zipSync({ ...parts, 'xl/styles.bin': styles }))).toEqual([
      problem(2, 'struck out'),
      ...LEFT_OUT.slice(1),
    ]);
  });

  it("in Excel 2003's XML", async () => {
    const xml = sheetJs('xlml')
      .toString()
      .replace('</Styles>', '<Style ss:ID="x"><Font ss:StrikeThrough="1"/></Style>$&')
      .replace(/<Cell[^>]*>(?=<Data[^>]*>王二)/, '<Cell ss:StyleID="x">');
    expect(await outcome(Buffer.from(xml))).toEqual(LEFT_OUT);
  });

  it('in a web page', async () => {
    const [head, one, two, three] = ROWS.map((row) => `<TD>${row.join('<TD>')}`);
    const html = `<TABLE><TR>${head}<TR>${one}<TR>${two.replace('王二', '<s>$&</s>')}<TR style='display:none'>${three}</TABLE>`;
    expect(await outcome(Buffer.from(html))).toEqual(LEFT_OUT);
    const styled = `<style><!--.xl65\n{text-decoration:line-through} p, tr.off{display:none}--></style>
      <TABLE><TR>${head}<TR>${one.replace('王一', '$&<span hidden>甲</span>')}
      <TR>${two.replace('<TD>', '<TD class=xl65>')}<TR class="odd off">${three}</TABLE>`;
    expect(await outcome(Buffer.from(styled))).toEqual(LEFT_OUT);
  });
});

describe('formats', () => {
  const table = (...rows) =>
    `<table>${rows.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table>`;
  const SHORT = HEAD.slice(0, 3);

  it('reads entities, headings and a header in a table of its own from a web page', async () => {
    const names = ['&#x20BB7;&#23567;&nbsp;明', '古丽&bull;艾山', 'Zo&euml; Lee'];
    const html = `<html><title>三(1)班</title><h2>二(3)班名单</h2>${table(SHORT)}${table(...names.map((name) => named(name).slice(0, 3)))}`;
    expect(await summary(Buffer.from(html))).toEqual([
      '𠮷小明 2-3',
      '古丽·艾山 2-3',
      'Zoë Lee 2-3',
    ]);
  });

  it('reads the numbers that a narrow column of a web page cuts short', async () => {
    const html = `<table><tr><td>${HEAD.join('<td>')}<td>电话<tr><td>王一<td>男
      <td x:num="43344">#####<td>203<td x:num="12800001234">1.28E+10</table>`;
    expect((await read(Buffer.from(html))).children).toMatchObject([
      { birthDate: '2018-09-01', guardianPhone: '12800001234' },
    ]);
  });

  it('reads merged cells from a web page', async () => {
    const html = `<table><tr><th rowspan=2>班级<th colspan=3>学生<tr><th>姓名<th>性别<th>生日
      <tr><td ROWSPAN="2">二(3)班<td>王一<td>男<td>2018-09-01<tr><td><p>王二</p><td>男<td>2018-09-01</table>`;
    expect(await summary(Buffer.from(html))).toEqual(['王一 2-3', '王二 2-3']);
  });

  it("reads each sheet of Excel's web archive, under its name", async () => {
    const names = ['二1班', '二2班'];
    const pages = [
      `<!--<xml>${names.map((name) => `<x:ExcelWorksheet><x:Name>${name}</x:Name></x:ExcelWorksheet>`).join('')}</xml>--><frameset><noframes>此网页使用了框架</noframes></frameset>`,
      table(names.map((name) => `<a target="frSheet">${name}</a>`)),
      table(SHORT, named('王一').slice(0, 3)),
      table(SHORT, named('王堃').slice(0, 3)),
    ].map(
      (page) =>
        `--b\nContent-Transfer-Encoding: base64\nContent-Type: text/html; charset="gb2312"\n\n${iconv.encode(`<html>${page}</html>`, 'gbk').toString('base64')}\n`,
    );
    const archive = `MIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary="b"\n\n${pages.join('')}--b--`;
    expect(await summary(Buffer.from(archive))).toEqual(['王一 2-1', '王堃 2-2']);
  });

  it('reads a list whose borders reach the foot of the sheet', { timeout: 60_000 }, async () => {
    const cells = 'ABCDEF'
      .split('')
      .map((letter) => `<c r="${letter}9" s="1"/>`)
      .join('');
    const empty = `<row r="9" spans="1:6">${cells}</row>`.repeat(850_000);
    const parts = unzipSync(await workbook({ 名单: [HEAD, named('王一')] }));
    const xml = Buffer.from(strFromU8(parts[SHEET]).replace('</sheetData>', `${empty}$&`));
    expect(xml.length).toBeGreaterThan(100 * 2 ** 20);
    expect(await summary(zipSync({ ...parts, [SHEET]: xml }, { level: 0 }))).toEqual(['王一 2-3']);
  });
});

describe('a birth date in three columns', () => {
  const BODY = [
    ['王子轩', '男', '2,018', '9.0', 1, '二(3)班'],
    ['李欣怡', '女', '19年', '03月', '十五', '二(3)班'],
    ['赵一诺', '女', 2018, 9, null, '二(3)班'],
    ['孙浩然', '男', 2018, 13, 1, '二(3)班'],
    ['周雨桐', '女', 2018, null, 1, '二(3)班'],
  ];
  const head = (...three) => ['姓名', '性别', ...three, '班级'];
  const units = [null, null, '年', '月', '日'];
  const file = (rows, merges = []) => {
    const sheet = utils.aoa_to_sheet([...rows, ...BODY]);
    sheet['!merges'] = merges.map((range) => utils.decode_range(range));
    return write(utils.book_new(sheet, '名单'), { type: 'buffer', bookType: 'xlsx' });
  };
  const DOWN = ['A1:A2', 'B1:B2', 'F1:F2'];

  it.each([
    ['bare', [head('年', '月', '日')]],
    ['under a title', [['朝露小学学生名单'], head('年', '月', '日')], ['A1:F1']],
    ['each named', [head('出生年份', '出生月份', '出生日')]],
    ['in brackets', [head('出生（年）', '出生（月）', '出生（日）')]],
    ['under a merged group', [head('出生日期', null, null), units], ['C1:E1', ...DOWN]],
    ['under 出生', [head('出生', null, null), units], ['C1:E1', ...DOWN]],
    ['under an unmerged group', [head('出生年月日', null, null), units]],
    ['under one heading', [head('出生日期', null, null)], ['C1:E1']],
  ])('is read %s', async (_, rows, merges) => {
    const { children, problems } = await read(file(rows, merges));
    expect(children.map(({ birthDate }) => birthDate)).toEqual(['2018-09-01', '2019-03-15']);
    expect(problems.map(({ row }) => row - rows.length)).toEqual([3, 4, 5]);
  });

  it("is not looked for below a form's blank date", async () => {
    const rows = [
      ['年', '月', '日'],
      ['序号', '年级', '班级', '姓名', '身份证号'],
      [12, 2, 3, '王子轩', BOY],
    ];
    expect(await summary(workbook({ 名单: rows }))).toEqual(['王子轩 2-3']);
  });

  it('is still read below a child who has none', async () => {
    const rows = [head('年', '月', '日'), ['吴桐', '男', '不详', '不详', '不详', '二(3)班']];
    expect((await read(file(rows))).children).toHaveLength(2);
  });

  it('is not taken from another date', async () => {
    const rows = [head('入学日期', null, null), units];
    expect((await read(file(rows, ['C1:E1', ...DOWN]))).children).toEqual([]);
    expect((await read(file([head('入学年', '月', '日')]))).children).toEqual([]);
  });
});

it.each([
  ['01.09.2018', '01.03.2019'],
  ['9/1/2018', '3/1/2019'],
])('takes %s under 出生年月 for a month, which the ID number completes', async (his, hers) => {
  const rows = [
    ['姓名', '出生年月', '身份证号', '班级'],
    ['王子轩', his, BOY, '二(3)班'],
    ['李欣怡', hers, GIRL, '二(3)班'],
  ];
  const { children } = await read(workbook({ 名单: rows }));
  expect(children.map(({ birthDate }) => birthDate)).toEqual(['2018-09-01', '2019-03-05']);
});
