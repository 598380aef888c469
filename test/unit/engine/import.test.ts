import { expect, test } from 'vitest';
import { regionNames, regionTree } from '../../../src/config/regions';
import { readToothCell, toothCell, usualCells } from '../../../src/dental/toothCell';
import { moment } from '../../../src/engine/core/fields';
import { readCell } from '../../../src/engine/server/import/cells';
import { findLines } from '../../../src/engine/server/import/lines';
import { readSheets } from '../../../src/engine/server/spreadsheet/readSheets';
import {
  choices,
  date,
  enumeration,
  flag,
  money,
  number,
  region,
  richText,
  text,
} from '../../../src/manifest';
import { workbook } from '../../support/workbooks';

const LABEL = ['列', 'Column'] as const;

function read(field, written, territory: string | null = null) {
  const cell = typeof written === 'string' ? { type: 'text', text: written } : written;
  const { value, problem } = readCell(field, cell, territory);
  return problem ? problem[1] : value;
}

test.each([
  ['浙江省 / 杭州市 / 西湖区', null, '330106'],
  ['浙江杭州西湖', null, '330106'],
  ['杭州市西湖区', null, '330106'],
  ['浙江省-西湖区', null, '330106'],
  ['西湖区', '330000', '330106'],
  ['南昌市西湖区', '330000', '360103'],
  ['北京市市辖区朝阳区', null, '110105'],
  ['北京市北京市朝阳区', null, '110105'],
  ['广西南宁青秀区', null, '450103'],
  ['３３０１０６', null, '330106'],
  ['330106000000', null, '330106'],
  ['西湖区', null, expect.stringMatching(/浙江省杭州市西湖区, 江西省南昌市西湖区/)],
  ['宁波市西湖区', null, expect.stringMatching(/^No region/)],
  ['339999', null, expect.stringMatching(/^No region/)],
  ['杭州市', null, 'Choose a district'],
])('the region %s, in the territory %s', (written, territory, expected) => {
  expect(read(region(LABEL), written, territory)).toEqual(expected);
});

test('every district reads back from its exported name', () => {
  const codes = regionTree().flatMap(({ children }) =>
    children.flatMap((city) => city.children.map(({ code }) => code)),
  );
  const misread = codes.filter(
    (code) => read(region(LABEL), regionNames(code).join(' / ')) !== code,
  );
  expect([codes.length > 3000, misread]).toEqual([true, []]);
});

const phone = text(LABEL, { format: 'telephone' });
const idCard = text(LABEL, { format: 'idCard', personal: true });
const tools = choices(LABEL, enumeration([1, '牙线', 'Floss'], [2, '牙膏、牙刷', 'Paste, brush']));

test.each([
  [phone, '+86 128-0000-1234', '12800001234'],
  [phone, '（0571）88886666', '0571-88886666'],
  [phone, { type: 'number', text: '57188886666' }, expect.stringContaining('lost the 0')],
  [phone, '1.28E+10', expect.stringContaining('lost its last digits')],
  [phone, '无', undefined],
  [text(LABEL), '无', '无'],
  [idCard, { type: 'number', text: '330199201201010000' }, expect.stringContaining('last digits')],
  [idCard, '3301**************', expect.stringContaining('masked')],
  [flag(LABEL), '√', true],
  [flag(LABEL), 'No', false],
  [flag(LABEL), '也许', '“也许” is not one of: Yes, No'],
  [tools, '牙线、牙膏、牙刷', [1, 2]],
  [tools, 'paste, brush, floss', [2, 1]],
  [tools, '1', expect.stringContaining('is not one of')],
  [number(LABEL), '1,234.5', 1234.5],
  [number(LABEL), '1,5', 'Must be a number'],
  [number(LABEL, { schoolYear: true }), '2024-2025学年', 2024],
  [money(LABEL), '￥12.5元', '12.50'],
  [date(LABEL), '1/2/2020', expect.stringContaining('more than one')],
  [moment(LABEL), '2025/9/1 8:30', '2025-09-01T00:30:00.000Z'],
  [moment(LABEL), '2025/9/1 2:30 PM', expect.stringContaining('14:30')],
  [richText(LABEL), '<b>一\n二', '<p>&#60;b&#62;一</p><p>二</p>'],
])('cell %#: $1', (field, written, expected) => {
  expect(read(field, written)).toEqual(expected);
});

test.each([
  [55, { code: 'C' }],
  [16, { code: '3' }],
  [16, { code: '0', indicated: true, reason: 'absent' }],
  [16, { code: '0', retention: 'lost', reason: 'uncooperative' }],
  [46, { code: '6', retention: 'partlyLost', resealed: true }],
  [16, { code: '0', indicated: true, sealed: true, surfaces: { buccal: { sealed: true } } }],
  [
    36,
    {
      code: '6',
      retention: 'partlyLost',
      surfaces: { occlusal: { retention: 'intact' }, buccal: { retention: 'lost' } },
    },
  ],
])('tooth %i reads back in both languages: %j', (tooth, record) => {
  for (const written of toothCell(tooth, record as never)) {
    expect(readToothCell(tooth, written)).toEqual({ value: record });
  }
});

test('a tooth may be written as on paper, and never contradict itself', () => {
  const sealed = { code: '0', indicated: true, sealed: true };
  const meaning = (tooth, written) => {
    const { value, problem } = readToothCell(tooth, written);
    return problem?.[1] ?? value;
  };
  expect(['已封闭', '0,适应证,封闭', '６；完好'].map((one) => meaning(16, one))).toEqual([
    sealed,
    sealed,
    { code: '6', retention: 'intact' },
  ]);
  expect(meaning(55, 'b')).toEqual({ code: 'B' });
  expect(meaning(55, '1')).toMatch(/cannot be said of this tooth/);
  expect(meaning(16, '龋；无龋')).toMatch(/contradict/);
  expect(meaning(16, '完好')).toMatch(/finding is missing/);
  expect(
    usualCells(16)
      .flat()
      .filter((one) => readToothCell(16, one).problem),
  ).toEqual([]);
});

test('lines are found among titles, merges, repeated headers, footers and other sheets', async () => {
  const columns = [
    { name: 'name', label: ['名称', 'Name'] as const },
    { name: 'region', label: ['地区', 'Region'] as const },
    { name: 'at', label: ['时间', 'Time'] as const },
    { name: 'id', label: ['编号', 'ID'] as const, unread: 'computed' as const },
  ];
  const header = ['编号', '地区(备用)', '*名称（必填）', '地区', '时间', '校长'];
  const bytes = await workbook(
    {
      甲: [
        ['2025年学校名单'],
        header,
        [1, '', '一小', '西湖区', new Date('2025-09-01T14:30Z')],
        [2, '', '二小'],
        [3],
        header,
        [4, '', '三小'],
        ['合计', '', '3所', 990318, 123456],
      ],
      说明: [['名称', '必须填写']],
      乙: [
        ['Name', 'Region'],
        ['四小', '330106'],
      ],
      旧: [['名称', '地区'], ['五小']],
    },
    (sheet, book) => {
      sheet.mergeCells('D3:D4');
      book.getWorksheet('旧').state = 'hidden';
    },
  );
  const found = findLines(await readSheets(bytes), { columns, title: 'name', maxRows: 4 });
  expect(
    found.lines.map(({ sheet, row, cells }) => [sheet, row, cells.name?.text, cells.region?.text]),
  ).toEqual([
    ['甲', 3, '一小', '西湖区'],
    ['甲', 4, '二小', '西湖区'],
    ['甲', 7, '三小', undefined],
    ['乙', 2, '四小', '330106'],
  ]);
  expect(read(moment(LABEL), found.lines[0]?.cells.at)).toBe('2025-09-01T06:30:00.000Z');
  expect(found).toMatchObject({
    unread: [
      { heading: '编号', reason: 'computed' },
      { heading: '地区(备用)', reason: 'repeated' },
      { heading: '校长', reason: 'unknown' },
    ],
    skipped: [
      { sheet: '甲', row: 8 },
      { sheet: '说明', row: null },
    ],
    hidden: [{ sheet: '旧', row: 1 }],
  });
});
