import { describe, expect, it } from 'vitest';
import { BOY, PARENT, read, readRow, USUAL } from '../../../support/rosters';
import { csv } from '../../../support/workbooks';

describe('documents', () => {
  it.each([
    [{ 证件类型: '护照', 证件号码: 'e0000 0018' }, 'passport', 'E00000018'],
    [{ 证件类型: '外国护照', 证件号码: 500000018 }, 'passport', '500000018'],
    [{ 身份证件类型: '香港特区护照/身份证明', 身份证件号: 'H00000018' }, 'passport', 'H00000018'],
    [{ 证件类型: '台胞证', 身份证号: '', 证件号码: '00000018' }, 'taiwan', '00000018'],
    [{ 证件类型: '出生医学证明', 证件号码: 'S330000018' }, 'other', 'S330000018'],
    [{ 身份证号: 'EA0000018' }, 'passport', 'EA0000018'],
    [{ 身份证号: 'H00000018' }, 'hongKongMacao', 'H00000018'],
    [{ 身份证号: '00000018（台胞证）' }, 'taiwan', '00000018'],
    [{ 身份证号: '无', 护照号: '500000018' }, 'passport', '500000018'],
    [{ 港澳通行证号码: 'M00000018' }, 'hongKongMacao', 'M00000018'],
    [{ 其他证件号码: 'AB-0018' }, 'other', 'AB-0018'],
  ])('reads %j', async (cells, documentType, documentNumber) => {
    expect(await readRow(cells)).toMatchObject({ idCard: null, documentType, documentNumber });
  });

  it('keeps both numbers of a child who has two', async () => {
    expect(await readRow({ 身份证号: BOY, 护照号: 'E00000018' })).toMatchObject({
      idCard: BOY,
      documentNumber: 'E00000018',
    });
  });

  it.each([
    [{ 证件类型: '居民身份证', 证件号码: BOY }, BOY],
    [{ 证件类型: '其他', 证件号码: BOY }, BOY],
    [{ 其他证件号码: BOY }, BOY],
    [{ 证件类型: '护照', 证件号码: '' }, null],
    [{ 家长证件类型: '护照', 家长证件号码: PARENT }, null],
  ])('finds no document in %j', async (cells, idCard) => {
    const child = await readRow(cells);
    expect(child.idCard).toBe(idCard);
    expect(Object.keys(child).join()).not.toContain('document');
  });

  const DAMAGED = [BOY.slice(0, 17), BOY.slice(0, 10), BOY.replace(/7$/, '8'), `G${BOY}`];
  it.each([
    ...[...DAMAGED, Number(BOY), '3.30199E+17', '3301**********1017'].flatMap((number) => [
      { 身份证号: number },
      { 证件类型: '其他', 证件号码: number },
      { 护照号: number },
    ]),
    { 身份证号: BOY.slice(0, 8) },
    { 证件类型: '居民身份证', 证件号码: 'E00000018' },
  ])('takes %j for no document', async (cells) => {
    const { withoutIdCard } = await readRow(cells);
    expect(withoutIdCard.idCard).toBeNull();
    expect(withoutIdCard).not.toHaveProperty('documentNumber');
  });
});

describe('consent', () => {
  const each = (words, answer) => words.split(' ').map((word) => [word, answer]);

  it.each([
    ...each('同意 是 √ ✔️ Y yes 已同意 同意参加 愿意 A.同意 TRUE 1', 'given'),
    ...each('不同意 否 × X N no 拒绝 不参加 自愿放弃 不同意（已做过） 已撤回', 'refused'),
    ...each(' 无 / 未收回 未交 未回复 待定 未签字 Unknown 0', undefined),
    ['not returned', undefined],
  ])('reads “%s” as %s', async (知情同意, consent) => {
    const child = await readRow({ 知情同意 });
    expect([child.name, child.consent]).toEqual(['王子轩', consent]);
    expect('consent' in child).toBe(consent !== undefined);
  });

  it('reads 0 as no where the column also has 1', async () => {
    const usual = Object.values(USUAL);
    const rows = [
      [...Object.keys(USUAL), '是否同意'],
      [...usual, 1],
      [...usual.with(0, '林一'), 0],
    ];
    const { children } = await read(csv(rows));
    expect(children.map(({ consent }) => consent)).toEqual(['given', 'refused']);
  });

  it.each('已交 已签 未同意 同意？ 同意（只检查） 同意/不同意 考虑 2'.split(' '))(
    'asks about %s',
    async (知情同意) => {
      expect((await readRow({ 知情同意 })).message[1]).toContain('Write 同意 or 不同意');
    },
  );

  it.each([
    ...each('家长意见 是否同意窝沟封闭 家长是否同意 知情同意（是/否）', 'given'),
    ...each('同意书是否上交 知情同意书（是否收回）', undefined),
  ])('reads 是 under %s as %s', async (heading, consent) => {
    expect((await readRow({ [heading]: '是' })).consent).toBe(consent);
  });
});

it('keeps rows that differ as two children, unless they share a number', async () => {
  const usual = Object.values(USUAL);
  const rows = [
    [...Object.keys(USUAL), '电话', '护照号'],
    [...usual, '12800001000'],
    [...usual, '12800001001'],
    [...usual, '12800001001'],
    [...usual.with(0, '林一'), '', 'E00000018'],
    [...usual.with(0, '林二'), '', 'E00000018'],
  ];
  const { children, problems } = await read(csv(rows));
  expect([children, problems].map((all) => all.map(({ row }) => row))).toEqual([
    [2, 3, 5],
    [4, 6],
  ]);
});
