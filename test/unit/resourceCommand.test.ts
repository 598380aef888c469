// npm run resource. addingResource.spec.ts runs it on a copy of the project, and imports the file.
import { readFileSync } from 'node:fs';
import { write, utils } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { nameProblem } from '../../scripts/resource/name';
import { propose } from '../../scripts/resource/propose';
import { listedIn, manifestSource } from '../../scripts/resource/source';
import { nextSerial } from '../../scripts/schema';
import { readSheets } from '../../src/engine/server/spreadsheet/readSheets';
import { resources } from '../../src/resources';
import { LOANS } from '../support/register';
import { csv, workbook } from '../support/workbooks';

const list = readFileSync('src/resources/index.ts', 'utf8');

const inShort = ({ name, label, kind, options, words = [] }) =>
  [
    label[0],
    name,
    kind,
    ...words,
    ...Object.entries(options).map(([key, value]) => (value === true ? key : `${key}=${value}`)),
  ].join(' ');

/** What is proposed for one column, beside a column of names. */
async function kindOf(heading, ...values) {
  const rows = values.map((value, at) => [`物品${at}`, `"${value}"`]);
  const { fields } = await propose(csv([['名称', heading], ...rows]));
  return inShort(fields.at(-1)).split(' ').slice(2).join(' ');
}

const headingsOf = async (bytes) =>
  (await propose(bytes)).fields.slice(1).map(({ label }) => label[0]);

const sheet = utils.aoa_to_sheet(LOANS);
const quoted = LOANS.map((row) =>
  row.map((cell) => `"${String(cell ?? '').replaceAll('"', '""')}"`),
);

test.each([
  ['xlsx', () => workbook({ 说明: [['每月更新']], 台账: LOANS })],
  ['xls', () => write(utils.book_new(sheet, '台账'), { type: 'buffer', bookType: 'xls' })],
  ['csv in GBK', () => iconv.encode(csv(quoted).toString(), 'gbk')],
])('a register as %s gives its fields', async (_, bytes) => {
  const proposal = await propose(await bytes());
  expect(proposal.fields.map(inShort)).toEqual([
    '所属医院 hospitalId reference',
    '物品名称 name text required search',
    '柜号 guiHao text required',
    '类别 kind choice 器械 耗材 required',
    '数量 quantity number required decimals=0',
    '押金（元） yaJin money required',
    '借出日期 jieChuRiQi date required',
    '是否"归还" shiFouGuiHuan flag',
    '借用人 jieYongRen text required',
    '电话 phone text required format=phone personal',
    '电话（2） phone2 text format=telephone personal',
    '第12列 di12Lie text',
    '备注 note longText',
  ]);
  expect(proposal).toMatchObject({ key: undefined, maxRows: 5000 });
  expect(proposal.notes[0]).toMatch(/^Rows read: 4\. Passed over: the column "序号", .*row 8/);
  expect(manifestSource('loan', '借用', proposal)).not.toMatch(/王芳|佟丽|128/);
});

test.each([
  ['身份证号', ['11010519491231002X', '无'], 'text format=idCard personal'],
  ['身份证号', ['11010519491231002X', '1101051949'], 'text required personal'],
  ['家长', ['12800000001', '12800000001'], 'text required format=phone personal'],
  ['电话', ['12800000001/12800000002'], 'text required personal'],
  ['电话', ['12800000001.0'], 'text required format=phone personal'],
  ['电话', ['128****0001'], 'text required'],
  ['状态', ['找12800000001', '找12800000001'], 'text required personal'],
  ['状态', ['在用', '在用', '张三借用'], 'text required'],
  ['带队', ['佟丽', '邝伟', '佟丽', '邝伟'], 'text required'],
  ['职称', ['高级', '中级', '高级'], 'choice 高级 中级 required'],
  ['已付', ['是', '', '否', '是', '否'], 'choice 是 否'],
  ['已付', ['√', ''], 'flag'],
  ['得分', ['1', '0'], 'number required decimals=0'],
  ['重量', ['1,234.5', '-0.125', '/'], 'number decimals=3'],
  ['流水', ['1234567890123'], 'text required'],
  ['结余', ['¥12.50', '-3元'], 'money required min=-999999999'],
  ['到货', ['2026年3月1日', '2026.3.2'], 'date required'],
  ['到货', ['2026-03-01 14:30', '2026-03-02'], 'moment required'],
  ['日期', ['01/02/2026'], 'text required'],
  ['日期', ['2026-03-01上午'], 'text required'],
  ['所在地区', ['杭州市西湖区'], 'region required anywhere'],
  ['学校', ['向阳小学'], 'text required'],
  ['医院', ['杭州市晨曦口腔医院'], 'reference required fixed'],
  ['经过', ['长'.repeat(2500)], 'longText max=6000'],
])('the column %s gets its kind (%#)', async (heading, values, kind) => {
  expect(await kindOf(heading, ...values)).toBe(kind);
});

test('zeros and times that only a format shows are kept as text', async () => {
  const bytes = await workbook(
    {
      表: [
        ['名称', '货位', '开始'],
        ['灯', 7, 0.375],
      ],
    },
    (first) => {
      first.getCell('B2').numFmt = '000';
      first.getCell('C2').numFmt = 'h:mm';
    },
  );
  const [{ rows }] = await readSheets(bytes);
  expect(rows[1].cells.map(({ text }) => text)).toEqual(['灯', '007', '09:00']);
  expect((await propose(bytes)).fields.slice(2).map(({ kind }) => kind)).toEqual(['text', 'text']);
});

test('a key is proposed only where it is meant as one', async () => {
  const keyOf = async (...rows) => (await propose(csv(rows))).key;
  expect(await keyOf(['名称', '编号'], ['灯', '01'], ['灯', '02'])).toBe('code');
  expect(await keyOf(['名称', '数量'], ['灯', 1], ['椅', 1])).toBe('name');
  expect(await keyOf(['姓名', '数量'], ['王芳', 1], ['李明', 1])).toBeUndefined();
  expect(await keyOf(['名称', '编号'], ['灯', 'a1'], ['灯', 'A1'])).toBeUndefined();
});

test('headers in two rows or side by side, and headings that are reserved words', async () => {
  const grouped = [
    ['名称', '类别', '上午', null, '下午'],
    [null, null, '人数', '地点', '人数'],
    ['讲座', '甲', 3, '礼堂', 4],
  ];
  const merge = (first) => ['A1:A2', 'B1:B2', 'C1:D1'].forEach((range) => first.mergeCells(range));
  const { fields, notes } = await propose(await workbook({ 表: grouped }, merge));
  expect(fields.slice(3).map(inShort)).toEqual([
    '上午人数 shangWuRenShu number required decimals=0',
    '地点 place text required',
    '下午人数 xiaWuRenShu number required decimals=0',
  ]);
  expect(notes[0]).toBe('Rows read: 1.');
  const twice = csv([
    ['名称', '数量', '名称', '数量'],
    ['灯', 1, '椅', 2],
  ]);
  expect(await headingsOf(twice)).toEqual(['名称', '数量']);
  const odd = await propose(
    csv([
      ['Title', 'ID', 'constructor', '2025', 'Name'],
      ['a', 'b', 'c', 'd', 'e'],
    ]),
  );
  expect(odd.fields.map(({ name }) => name).join()).toBe(
    'hospitalId,name,id2,constructor2,column2025,name2',
  );
});

test('a file that cannot import whole is told why', async () => {
  await expect(
    propose(
      csv([
        ['王芳', '女'],
        ['李明', '男'],
      ]),
    ),
  ).rejects.toThrow('no row of headings');
  await expect(propose(csv([['电话'], ['12800000001']]))).rejects.toThrow('No column can name');
  const { notes } = await propose(
    csv([
      ['名称', '比率'],
      ['灯', '#DIV/0!'],
    ]),
  );
  expect(notes[1]).toMatch(/^Mend "比率" in row 2/);
});

test.each([
  ['equipment-loan', 'camelCase'],
  ['../x', 'camelCase'],
  ['设备', 'camelCase'],
  ['school', 'the resource school'],
  ['loginlog', 'loginLog.ts exists'],
  ['index', 'index.ts exists'],
  ['class', 'JavaScript'],
  ['constructor', 'JavaScript'],
  ['date', 'the manifests use'],
  ['records', 'the manifests use'],
  ['session', 'the table session'],
  ['trainingAttendees', 'the table training_attendees'],
  ['area', '/api/sys/area'],
  ['roster', 'a page'],
])('the name %s is refused', (name, cause) => {
  expect(nameProblem(name, resources, list)).toContain(cause);
});

test('a free name is listed last, and imported in order', () => {
  expect(nameProblem('schoolZ', resources, list)).toBeUndefined();
  expect(listedIn(list, 'schoolZ')).toMatch(/'\.\/schoolZ';\nimport \{ se.*\nschoolZ,\n\];/s);
});

test('a migration is numbered after the highest', () => {
  expect([nextSerial(['0001_a.sql', '0007_b.sql']), nextSerial([])]).toEqual(['0008', '0001']);
});
