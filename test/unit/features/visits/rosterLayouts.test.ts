// How schools lay a list out, and the guard for the layouts that are not understood.
import { describe, expect, it } from 'vitest';
import { childNumbered } from '../../../support/children';
import { PARENT, read, summary } from '../../../support/rosters';
import { csv, workbook } from '../../../support/workbooks';

const NAMES = ['王一', '李二', '张三', '刘四', '陈五', '杨六'];
const IDS = NAMES.map((_, at) => childNumbered(at + 1, {}, 2018).idCard);
const [A, B, C, D, E, F] = NAMES.map((name, at) => [name, IDS[at]]);
const HEAD = ['姓名', '身份证号'];
const GAP = ['', ''];

/** Each child's class, in the order of `NAMES`. It expects nothing to be left over. */
async function classes(rows) {
  const bytes = workbook({ 名单: rows });
  const { children, problems, warnings } = await read(bytes);
  expect([...problems, ...warnings]).toEqual([]);
  return children
    .sort((one, other) => NAMES.indexOf(one.name) - NAMES.indexOf(other.name))
    .map(({ name, idCard, grade, className }) => {
      expect(idCard).toBe(IDS[NAMES.indexOf(name)]);
      return `${grade}-${className}`;
    })
    .join(' ');
}

// prettier-ignore
describe('blocks side by side', () => {
  it.each([
    ['three, under captions that are not merged', '2-1 2-2 3-1 2-1 3-1', [
      ['二(1)班', '', '', '二(2)班', '', '', '三(1)班'],
      [...HEAD, '', ...HEAD, '', ...HEAD],
      [...A, '', ...B, '', ...C],
      [...D, '', '合计', 1, '', ...E],
    ]],
    ['with the grade in the title', '2-1 2-2', [
      ['示例小学二年级名单'], ['1班', '', '2班'], [...HEAD, ...HEAD], [...A, ...B],
    ]],
    ['with both captions in one cell', '2-1 2-2', [
      ['二(1)班      二(2)班'], [...HEAD, ...HEAD], [...A, ...B],
    ]],
    ['under a form\'s captions', '2-3 2-3', [
      ['二(3)班', '班主任', '钱大年'], [...HEAD, ...HEAD], [...A, ...B],
    ]],
    ['under one title', '2-3 2-3', [['二(3)班名单'], [...HEAD, ...HEAD], [...A, ...B]]],
    ['with one class column, at the end', '2-3 2-3 2-4', [
      [...HEAD, ...HEAD, '班级'], [...A, ...B, '二(3)班'], [...C, ...GAP, '二(4)班'],
    ]],
    ['with a class column each', '2-1 2-2', [
      ['班级', ...HEAD, '班级', ...HEAD], ['二1班', ...A, '二2班', ...B],
    ]],
    ['in other words and another order', '2-3 2-3', [
      ['班级', '序号', '学生姓名', '电话', '身份证号码', '序号', '姓名', '身份证号', '备注'],
      ['二(3)班', 1, A[0], '', A[1], 2, ...B],
    ]],
    ['with the name second', '2-3 2-3', [
      ['二(3)班'], [...HEAD.toReversed(), ...HEAD.toReversed()], [...A.toReversed(), ...B.toReversed()],
    ]],
    ['two above two, then one', '2-1 2-2 2-3 2-4 2-5', [
      ['二(1)班', '', '二(2)班'], [...HEAD, ...HEAD], [...A, ...B],
      ['二(3)班', '', '二(4)班'], [...HEAD, ...HEAD], [...C, ...D],
      ['二(5)班'], HEAD, E,
    ]],
    ['where one goes on to another class', '2-1 2-2 2-1 2-1 2-3', [
      ['二(1)班', '', '二(2)班'], [...HEAD, ...HEAD], [...A, ...B], [...C, '二(3)班'], [...D, ...E],
    ]],
  ])('%s', async (_, expected, rows) => {
    expect(await classes(rows)).toBe(expected);
  });

  it.each(['二(1)班、二(2)班名单', '二年级1、2班名单'])('takes no class from %s', async (title) => {
    expect(await summary(workbook({ 名单: [[title], HEAD, A] }))).toEqual([3]);
  });
});

// prettier-ignore
it('reads a class that is written only beside its first child, and fills no other gap', async () => {
  const list = (...written) => [['二(1)班'], ['班级', ...HEAD], ...[A, B, C, D, E].map((one, at) => [written[at], ...one])];
  expect(await classes(list('二1班', '', '', '二2班'))).toBe('2-1 2-1 2-1 2-2 2-2');
  expect(await summary(csv(list('201', '202', '', '203', '202').slice(1)))).toContain(4);
});

// prettier-ignore
describe('whose phone', () => {
  const [T, P, Q] = ['12800007777', '12800001000', '12800001001'];

  it.each([
    [[['班主任', '联系电话', '监护人', '联系电话']], ['钱大年', T, '王父', P], ['钱大年', T, '李母', Q]],
    [[['家长', '手机', '带班老师', '手机']], ['王父', P, '钱大年', T], ['李母', Q, '孙大年', T]],
    [[['保健老师姓名', '手机号码', '电话']], ['钱大年', T, P], ['钱大年', T, Q]],
    [[['电话(班主任)', '电话(家长)']], [T, P], [T, Q]],
    [[['班主任', '电话']], ['钱大年', P], ['钱大年', Q]],
    [[['家长姓名', '身份证号', '电话']], ['王父', PARENT, P], ['李母', '', Q]],
    [[['班主任信息', '', '家长信息'], ['姓名', '电话', '姓名', '电话']], ['钱大年', T, '王父', P], ['钱大年', T, '李母', Q]],
    [[['老师'], ['姓名', '电话', '电话']], ['钱大年', T, P], ['钱大年', T, Q]],
  ])('under %j', async (header, first, second) => {
    const head = header.map((row, at) => [...(at === header.length - 1 ? [...HEAD, '班级'] : ['', '', '']), ...row]);
    const { children, problems, warnings } = await read(csv([...head, [...A, '203', ...first], [...B, '203', ...second]]));
    expect([...problems, ...warnings]).toEqual([]);
    expect(children.map(({ name, idCard, guardianPhone }) => [name, idCard, guardianPhone])).toEqual([[...A, P], [...B, Q]]);
  });

  it("reads no phone where the only one is the teacher's", async () => {
    const rows = [[...HEAD, '班级', '班主任', '电话'], [...A, '203', '钱大年', T], [...B, '203', '钱大年', T]];
    const { children, headers } = await read(csv(rows));
    expect(children.map(({ guardianPhone }) => guardianPhone)).toEqual([null, null]);
    expect(headers.at(-1)).toMatchObject({ text: '班主任 电话', column: 'ignored' });
    const mapped = await read(csv(rows), { mapping: { '班主任 电话': 'guardianPhone' } });
    expect(mapped.children[0].guardianPhone).toBe(T);
  });

  it('passes over the one of two phones that hardly varies, wherever it stands', async () => {
    const rows = [A, B, C].map((one, at) => [...one, '203', T, '钱大年', `1280000100${at}`, '某家长']);
    const { children } = await read(csv([[...HEAD, '班级', '电话', '班主任', '电话', '家长'], ...rows]));
    expect(children.map(({ guardianPhone }) => guardianPhone)).toEqual([P, Q, '12800001002']);
  });

  it.each([
    [['电话', '班主任'], [T, '钱大年']],
    [['填表人', '联系电话'], ['钱大年', T]],
    [['联系人', '手机'], ['钱大年', T]],
    [['学校', '联系电话（必填）'], ['示例小学', '0571-88886666']],
  ])('takes no number that all share under %j, unless told to', async (head, cells) => {
    const list = (...extra) => csv([[...HEAD, '班级', ...head, ...extra], ...[A, B, C, D].map((one, at) => [...one, '203', ...cells, ...extra.map(() => [P, Q][at])])]);
    const phones = async (...given) => (await read(...given)).children.map(({ guardianPhone }) => guardianPhone);
    expect(await phones(list())).toEqual([null, null, null, null]);
    expect(await phones(list('家长电话'))).toEqual([P, Q, null, null]);
    const { text } = (await read(list())).headers.find(({ example }) => /^(128|0571)/.test(example));
    expect(await phones(list(), { mapping: { [text]: 'guardianPhone' } })).not.toContain(null);
  });

  it.each([0, '无', T])('keeps the few numbers in a column that is mostly %j', async (rest) => {
    const { children } = await read(csv([[...HEAD, '班级', '电话'], ...[A, B, C, D, E, F].map((one, at) => [...one, '203', at ? rest : P])]));
    expect(children[0].guardianPhone).toBe(P);
  });

  it('keeps the number of triplets', async () => {
    const { children } = await read(csv([[...HEAD, '班级', '电话'], ...[A, B, C].map((one) => [...one, '203', P])]));
    expect(children.map(({ guardianPhone }) => guardianPhone)).toEqual([P, P, P]);
  });

  it("takes no teacher's name for the children's, whatever stands above it", async () => {
    const rows = [['带队', '', '基本信息'], ['姓名', '电话', ...HEAD, '班级'], ...[A, B, C, D].map((one) => ['钱大年', T, ...one, '203'])];
    const { children, warnings } = await read(csv(rows));
    expect(children.map(({ name, guardianPhone }) => [name, guardianPhone])).toEqual(NAMES.slice(0, 4).map((name) => [name, null]));
    expect(warnings).toEqual([]);
  });

  it('warns when more children than triplets share one number', async () => {
    const { warnings } = await read(csv([[...HEAD, '班级', '家长电话'], ...[A, B, C, D].map((one) => [...one, '203', T])]));
    expect(warnings).toMatchObject([{ row: 2, message: [expect.stringContaining('4 名儿童的家长电话相同'), expect.anything()] }]);
  });
});

// prettier-ignore
describe('the guard', () => {
  async function warned(sheets) {
    const { warnings } = await read(workbook(sheets));
    return warnings.map(({ sheet, message }) => `${sheet} ${/in row ([\d, ]+)/.exec(message[1])[1]}`);
  }

  it.each([
    ['a block without a header', { 203: [HEAD, [...A, '', ...B], [...C, '', ...D], E] }, '203 2, 3'],
    ['a block whose header is lower', { 203: [HEAD, [...A, '', ...HEAD], [...GAP, '', ...B]] }, '203 3'],
    ['a block in unknown words', { 203: [[...HEAD, '小朋友', '号码'], [...A, ...B]] }, '203 2'],
    ['bare names beside the list', { 203: [HEAD, [...A, '', '欧阳小雪']] }, '203 2'],
    ['a second column of names', { 203: [[...HEAD, '班级', '姓名'], [...A, '', '李二']] }, '203 2'],
    ['a child written into a note', { 203: [HEAD, A, [`备注：新转入李二 ${IDS[1]}`]] }, '203 3'],
    ['a sheet of names alone', { 203: [HEAD, A], 204: [['李二'], ['张三']] }, '204 1, 2'],
  ])('sees %s', async (_, sheets, expected) => {
    expect(await warned(sheets)).toEqual([expected]);
  });

  it('says so when there is a header and nothing else', async () => {
    expect((await read(csv([HEAD]))).warnings[0].message[1]).toContain('no rows');
  });

  it('is quiet about teachers, parents, totals and sheets to look things up in', async () => {
    const sheets = {
      203: [['高新区示例小学'], ['班主任', '钱大年', '校医：', '孙大年'], [...HEAD, '家长姓名', '家长身份证号', '接送人'], [...A, '王大山', PARENT, '王大海'], ['制表', '周小兰']],
      通讯录: [[A[0], '12800001000']],
      统计: [['班级', '班主任', '人数'], ['高一', '钱大年', 1]],
    };
    expect(await warned(sheets)).toEqual([]);
  });
});
