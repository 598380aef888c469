import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { systemPrincipal } from '../../../src/engine/server/gateway';
import { byUniqueKey } from '../../../src/engine/server/import/byUniqueKey';
import { readEntries } from '../../../src/engine/server/import/check';
import { loadJob } from '../../../src/engine/server/import/columns';
import { saveEntries } from '../../../src/engine/server/import/save';
import { institution } from '../../../src/resources/institution';
import { importInto, sendImport } from '../../support/imports';
import { startProgramme } from '../../support/programme';
import { workbook } from '../../support/workbooks';

const { site, root, area, admin, doctor, ningbo } = await startProgramme();

const [SCHOOLS, DOCTORS, HOSPITALS] = ['/api/sys/school', '/api/sys/doctor', '/api/sys/hospital'];
const [[ours], [theirs]] = [await admin.rows(HOSPITALS), await ningbo.rows(HOSPITALS)];
const named = async (api, keyword) => root.rows(api, { keyword, order: '+id' });
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

const HEAD = ['学校名称', '学校类型', '所在地区', '负责医院', '联系人'];

test('previews without a trace, imports the same, and adds nothing the second time', async () => {
  const file = [
    HEAD,
    ['甲一小学', '小学', '西湖区', ours.name, '王老师'],
    ['甲二幼儿园', 'kindergarten', '330105'],
    ['甲三', '中学', '火星区', '没有的医院'],
    ['甲一 小学', '小学', '杭州西湖', ours.name],
    ['甲四小学', '', '宁波市鄞州区'],
  ];
  const before = await site.contents();
  const preview = await importInto(area, SCHOOLS, file, { preview: true });
  expect(await site.contents()).toEqual(before);
  expect(preview.outcomes).toEqual(['added', 'added']);
  expect(preview.faults).toEqual(
    like(
      /^4 学校类型: .*请填：幼儿园、小学/,
      /^4 所在地区: 没有找到/,
      /^4 负责医院: .*没有“没有的医院”/,
      /^5 : .*第 2 行是同一条/,
      /^6 学校类型: 不能为空/,
      /^6 所在地区: 超出您的管辖/,
    ),
  );

  const twice = await Promise.all([1, 2].map(() => importInto(area, SCHOOLS, file)));
  expect(twice).toContainEqual(preview);
  expect(twice.flatMap(({ outcomes }) => outcomes).toSorted()).toEqual([
    'added',
    'added',
    'unchanged',
    'unchanged',
  ]);
  const [first, second] = await named(SCHOOLS, '甲');
  expect([first, second]).toMatchObject([
    { type: 2, regionCode: '330106', hospitalId: ours.id, contact: '王老师', version: 1 },
    { type: 1, regionCode: '330105', hospitalId: null },
  ]);
  const trail = await site.query(
    `select action from audit where resource = 'school' and row_id = ${first.id} order by id`,
  );
  expect(trail).toEqual([{ action: 'create' }, { action: 'import' }]);
});

test('updates what a cell gives, wipes nothing, and can be told only to add', async () => {
  const values = {
    name: '乙（东）小学',
    type: 2,
    regionCode: '330106',
    contact: '旧',
    address: '原址',
  };
  const { id } = await admin.post(SCHOOLS, values);
  const file = [
    ['名称', '区县', '类型', '联系人', '电话'],
    ['乙(东)小学', '西湖区', '', '新', '12800007777'],
  ];
  expect((await importInto(area, SCHOOLS, file, { addOnly: true })).outcomes).toEqual(['kept']);
  expect((await importInto(area, SCHOOLS, file)).rows).toMatchObject([
    { outcome: 'updated', filled: 1, replaced: [{ column: '联系人', from: '旧', to: '新' }] },
  ]);
  expect(await admin.get(`${SCHOOLS}/${id}`)).toMatchObject({
    ...values,
    contact: '新',
    hospitalId: ours.id,
    version: 2,
  });
});

test('neither reveals nor takes a row outside the scope', async () => {
  const school = await ningbo.post(SCHOOLS, { name: '丙小学', type: 2, regionCode: '330212' });
  const guesses = ['丙小学', '丁小学'].map((name) => [name, '小学', '鄞州区', theirs.name]);
  const { faults } = await importInto(admin, SCHOOLS, [HEAD, ...guesses]);
  expect(faults).toEqual(['2 负责医院: 您无权修改此项', '3 负责医院: 您无权修改此项']);
  expect((await importInto(admin, SCHOOLS, [HEAD, ['丙小学', '初中', '鄞州区']])).outcomes).toEqual(
    ['added'],
  );
  expect(await ningbo.get(`${SCHOOLS}/${school.id}`)).toEqual(school);
  expect((await importInto(root, SCHOOLS, [HEAD, ['丙小学', '', '鄞州区']])).faults).toEqual([
    '2 : 与多条已有记录相符，请填写负责医院',
  ]);
});

test('gives each new doctor a password once, and takes over no account', async () => {
  const [other] = await ningbo.rows(DOCTORS);
  const hospital = await area.post(HOSPITALS, { name: '戊医院', regionCode: '330106' });
  const file = [
    ['姓名', '手机号码', '职称', '医院'],
    ['戊一', '128 0000 8001', '主治医师', '戊医院'],
    ['戊二', other.phone, '主治医师', '戊医院'],
    ['戊三', '12800000003', '主治医师', '戊医院'],
    ['戊四', '12800000004'],
    ['戊五', '12800008005', '主治医师', theirs.name],
    ['戊六', '12800008006', 'Chief', '戊医院'],
  ];
  expect((await importInto(area, DOCTORS, file, { preview: true })).handout).toEqual([]);
  const once = { requestId: 'doctors' };
  const { faults, handout } = await importInto(area, DOCTORS, file, once);
  // A second try after a lost answer gets the same passwords.
  expect((await importInto(area, DOCTORS, file, once)).handout).toEqual(handout);
  expect((await sendImport(area, DOCTORS, file.slice(0, 2), once)).code).toBe(409);
  expect(faults).toEqual(
    like(
      /^3 手机号码: 已存在，不能重复$/,
      /^4 手机号码: 已存在，不能重复。参见管理员“/,
      /^5 姓名: 手机号相同的记录是/,
      /^6 医院: 您可选的医院中没有/,
    ),
  );
  expect(handout).toEqual([
    ['姓名', '手机号', '一次性密码'],
    ['戊一', '12800008001', expect.any(String)],
    ['戊六', '12800008006', expect.any(String)],
  ]);
  const signedIn = await site.signIn('12800008001', { password: handout[1][2] });
  expect((await signedIn.call('GET', '/user')).message).toBe('请先修改初始密码');
  expect(await named(DOCTORS, '戊')).toMatchObject([1, 2].map(() => ({ hospitalId: hospital.id })));
  expect(await importInto(area, DOCTORS, file)).toMatchObject({
    outcomes: ['unchanged', 'unchanged'],
    handout: [],
  });
});

test('narrows a name by the columns it lies within, and says how to tell namesakes apart', async () => {
  const hospitals = [
    ['医院名称', '所在地区', '简介'],
    ['己医院', '西湖区', 'A & B'],
    ['己医院', '拱墅区'],
  ];
  expect((await importInto(area, HOSPITALS, hospitals)).outcomes).toEqual(['added', 'added']);
  expect((await importInto(area, HOSPITALS, hospitals)).outcomes).toEqual([
    'unchanged',
    'unchanged',
  ]);
  const [west] = await named(HOSPITALS, '己医院');
  const campus = await area.post(`${HOSPITALS}/campus`, {
    hospitalId: west.id,
    name: '东院区',
    regionCode: '330106',
  });
  const exact = '己医院（浙江省杭州市西湖区）';
  const { faults, outcomes } = await importInto(area, DOCTORS, [
    ['姓名', '手机号', '职称', '所属医院', '所属院区', '所属科室'],
    ['己一', '12800008011', '主治医师', '己医院', '', '口腔科'],
    ['己二', '12800008012', '主治医师', exact],
    ['己三', '12800008013', '主治医师', exact, '东院', '口腔科'],
    ['己四', '12800008014', '主治医师', exact, '东院区', '口腔科'],
  ]);
  expect(faults).toEqual(
    like(
      `^2 所属医院: .*${exact}、己医院（浙江省杭州市拱墅区）`,
      /^3 所属院区: .*主院区、东院区/,
      /^4 所属院区: .*是否指：东院区/,
    ),
  );
  expect(outcomes).toEqual(['added']);
  expect(await named(DOCTORS, '己')).toMatchObject([{ hospitalId: west.id, campusId: campus.id }]);
});

test('leaves out just the rows that a hook refuses', async () => {
  const rows = Array.from({ length: 12 }, (_, at) => [
    `庚${at}医院`,
    '西湖区',
    at === 7 ? '政府版、商业版' : '',
  ]);
  const { faults, outcomes } = await importInto(area, HOSPITALS, [
    ['医院名称', '地区', '所属版本'],
    ...rows,
  ]);
  expect([faults, outcomes.length]).toEqual([['9 所属版本: 不能增减您无权使用的版本'], 11]);
  expect(await named(HOSPITALS, '庚')).toHaveLength(11);
});

test('of a tree finds a parent further down the same file', async () => {
  const context = { db: site.db, behaviours: {}, principal: systemPrincipal('测试') };
  const job = await loadJob(context, institution, byUniqueKey);
  const cell = (text) => text && { type: 'text', text };
  const lines = [['辛区办', '辛市办'], ['辛市办']].map(([name, parent], row) => ({
    sheet: '',
    row,
    cells: {
      name: cell(name),
      parentId: cell(parent),
      kind: cell('CDC'),
      regionCode: cell('杭州'),
    },
  }));
  await saveEntries(job, await readEntries(job, lines), false, () => undefined);
  const [parent, child] = await named('/api/sys/institution', '辛');
  expect(child).toMatchObject({ name: '辛区办', parentId: parent.id, regionCode: '330100' });
});

test('refuses the unentitled, other files and too many rows', async () => {
  const refusal = async (client, api, file) => {
    const { code, message } = await sendImport(client, api, file);
    return `${code} ${message}`;
  };
  const many = [['医院名称', '地区'], ...Array.from({ length: 301 }, () => ['某医院', '西湖区'])];
  expect([
    await refusal(doctor, DOCTORS, [['姓名']]),
    await refusal(await site.anonymous(), SCHOOLS, [HEAD]),
    await refusal(area, SCHOOLS, [
      ['甲', '乙'],
      [1, 2],
    ]),
    await refusal(area, SCHOOLS, [HEAD]),
    await refusal(area, HOSPITALS, many),
  ]).toEqual(
    like(/^403/, /^401/, /^400 .*“学校名称”/, /^400 表头下面没有数据/, /^413 一次最多导入 300 行/),
  );
  expect((await doctor.call('GET', `${DOCTORS}/import/template`)).code).toBe(403);
});

test('has a template of what this user may fill in, which imports', async () => {
  const { base64 } = await admin.get(`${DOCTORS}/import/template`, { language: 'en' });
  const book = await new ExcelJS.Workbook().xlsx.load(Buffer.from(base64, 'base64') as never);
  const [sheet] = book.worksheets as [ExcelJS.Worksheet];
  const headings = (sheet.getRow(1).values as string[]).slice(1);
  expect(headings).toEqual([
    'Name*',
    'Mobile number*',
    'Gender',
    'Level*',
    'Hospital',
    'Campus',
    'Department',
    'Skills',
    'Introduction',
    'Status',
  ]);
  expect(sheet.getCell('D2').dataValidation.formulae[0]).toContain('Attending');
  sheet.getRow(2).values = ['Ren Yi', 12800008021, 'Female', 'Attending', '', '主院区', '口腔科'];
  expect(
    await importInto(admin, DOCTORS, Buffer.from(await book.xlsx.writeBuffer())),
  ).toMatchObject({ outcomes: ['added'], faults: [], unread: [], skipped: [] });
});

test('leaves out what is struck, hidden or not worked out, and warns of what it did not read', async () => {
  const line = (name, phone = '') => [name, '小学', '西湖区', phone];
  const rows = [
    ['学校名称', '学校类型', '所在地区', '联系电话'],
    [...line('庚一小学', '1.2800001000E+10'), '', '庚九小学'],
    line('庚二示例市\n第二小学', 0),
    line('庚三小学', { error: '#N/A' }),
    line('庚四小学'),
    line('庚五小学'),
    line('庚六小学', { formula: 'Z1' }),
    line({ error: '#REF!' }),
    line('庚七小学\n庚八小学', '0086 12800001000'),
    ['', '小学', 0],
    ['', '小学', 0],
  ];
  const bytes = await workbook({ 表: rows }, (sheet) => {
    sheet.getRow(5).font = { strike: true };
    sheet.getRow(6).hidden = true;
  });
  const { faults, skipped, warnings } = await importInto(area, SCHOOLS, bytes);
  expect(faults).toEqual(
    like(
      /^5 : .*划掉/,
      /^6 : .*隐藏/,
      /^7 联系电话: .*重新保存/,
      /^8 学校名称: .*#REF!/,
      /^9 学校名称: .*不止一个/,
    ),
  );
  expect(skipped.map(({ row }) => row)).toEqual([10, 11]);
  expect(warnings).toEqual([
    { sheet: '表', row: 2, message: expect.stringContaining('没有被读取') },
  ]);
  expect((await named(SCHOOLS, '庚')).map(({ name, phone }) => [name, phone])).toEqual([
    ['庚一小学', '12800001000'],
    ['庚二示例市第二小学', null],
    ['庚三小学', null],
  ]);
});
