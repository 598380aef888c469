import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { institution } from '../../src/resources/institution';
import { systemPrincipal } from '../../src/server/gateway';
import { byUniqueKey } from '../../src/server/import/byUniqueKey';
import { columnsOf } from '../../src/server/import/columns';
import { runImport } from '../../src/server/import/run';
import { importInto, sendImport } from '../support/imports';
import { CASES, MODELS, FLUORIDE, molars, SEALED, startProgramme } from '../support/programme';

const { site, root, area, admin, doctor, ningbo, doctorId, newModel, newCase, newChild, exam } =
  await startProgramme();

const [SCHOOLS, DOCTORS, HOSPITALS] = ['/api/sys/school', '/api/sys/doctor', '/api/sys/hospital'];
const [[ours], [theirs]] = [await admin.rows(HOSPITALS), await ningbo.rows(HOSPITALS)];
const named = async (api, keyword) => root.rows(api, { keyword, order: '+id' });
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('a resource', () => {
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
    expect(
      (await importInto(admin, SCHOOLS, [HEAD, ['丙小学', '初中', '鄞州区']])).outcomes,
    ).toEqual(['added']);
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
    const { faults, handout } = await importInto(area, DOCTORS, file);
    expect(faults).toEqual(
      like(
        /^3 手机号码: 已存在，不能重复$/,
        /^4 手机号码: 已存在，不能重复$/,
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
    expect(await named(DOCTORS, '戊')).toMatchObject(
      [1, 2].map(() => ({ hospitalId: hospital.id })),
    );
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
    expect(await named(DOCTORS, '己')).toMatchObject([
      { hospitalId: west.id, campusId: campus.id },
    ]);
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
    const job = {
      context,
      resource: institution,
      columns: await columnsOf(context, institution, byUniqueKey),
    };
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
    await runImport(job, byUniqueKey, lines, { preview: false, addOnly: false });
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
      like(
        /^403/,
        /^401/,
        /^400 .*“学校名称”/,
        /^400 表头下面没有数据/,
        /^413 一次最多导入 300 行/,
      ),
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
});

describe('cases', async () => {
  const examiner = (await doctor.get('/user')).name;
  const EXAM = ['知情同意', '同意书日期', '检查医生', '检查日期', '操作医生', '操作日期'];
  const done = (day = '2020.10.2') => ['同意', '2020年9月20日', examiner, day, examiner, day];
  const HEAD = ['模型', '姓名', '身份证号', ...EXAM, '16', '26', '36', '46'];
  const row = (model, child, teeth, day?) => [
    model.name,
    child.name,
    child.idCard,
    ...done(day),
    ...teeth,
  ];
  const four = (text) => [text, text, text, text];
  let models = 0;
  const modelOf = (values = {}, client = admin) =>
    newModel({ name: `导入${++models}`, ...values }, client);
  const casesOf = (model) => root.rows(CASES, { modelId: model.id, order: '+id', reveal: true });

  test("fill in the roster's cases from a register of names, and add the rest", async () => {
    const model = await modelOf({ year: 2019 });
    const [listed, twin] = [await newCase(model), await newCase(model)];
    await newCase(model, { name: twin.name });
    const newcomer = newChild();
    const place = [model.names.schoolId, '窝沟封闭', '2019年', '初诊'];
    const file = [
      [
        '学校',
        '模型类型',
        '年度',
        '轮次',
        '学生姓名',
        '身份证号码',
        '班级',
        '每天刷牙几次',
        '病因',
        ...HEAD.slice(3),
      ],
      [
        ...place,
        listed.name,
        '',
        '二(1)班',
        '一次',
        '常吃甜食、睡前进食',
        ...done(),
        '已封闭',
        '1',
        '未萌出',
        '不配合',
      ],
      [...place, twin.name, '', '二(1)班', '', '', ...done(), ...four('已封闭')],
      [...place, newcomer.name, newcomer.idCard, '203', '', '', ...done(), ...four('已封闭')],
    ];
    const before = await site.contents();
    const preview = await importInto(doctor, CASES, file, { preview: true });
    expect(await site.contents()).toEqual(before);
    expect(await importInto(doctor, CASES, file)).toEqual(preview);
    expect(preview).toMatchObject({
      outcomes: ['updated', 'added'],
      faults: like(/^3 学生姓名: 名单中有多名同名/),
    });
    const [filled, , , added] = await casesOf(model);
    expect(filled).toMatchObject({
      idCard: listed.idCard,
      guardianPhone: listed.guardianPhone,
      status: 3,
      sealedTeeth: 1,
      examinerId: doctorId,
      examDate: '2020-10-02',
      names: { pathogenIds: ['常吃甜食', '睡前进食'] },
    });
    expect(filled.teeth).toEqual({
      16: SEALED,
      26: { code: '1' },
      36: { code: '8' },
      46: { code: '0', indicated: true, reason: 'uncooperative' },
    });
    expect(Object.values(filled.answers)).toEqual(['一次']);
    expect(added).toMatchObject({
      ...newcomer,
      guardianPhone: null,
      className: '3',
      sealedTeeth: 4,
    });
  });

  test('keep their review when a file says nothing new, even in other words', async () => {
    const model = await modelOf();
    const stored = await newCase(model, exam({ teeth: molars({ code: '0', indicated: false }) }));
    await admin.post(`${CASES}/review`, { cases: [{ id: stored.id, version: 1 }], verify: 1 });
    const masked = { ...stored, idCard: `3301${'*'.repeat(14)}` };
    const before = await site.contents();
    expect(await importInto(admin, CASES, [HEAD, row(model, masked, four('0'))])).toMatchObject({
      outcomes: ['unchanged'],
      faults: [],
    });
    expect(await site.contents()).toEqual(before);

    const { rows, faults } = await importInto(admin, CASES, [
      HEAD,
      row(model, masked, ['龋']),
      row(model, { ...masked, name: '别人' }, four('0')),
    ]);
    expect(rows).toMatchObject([{ replaced: [{ column: '牙位16', from: '无龋', to: '龋' }] }]);
    expect(faults).toContainEqual(expect.stringMatching(/^3 身份证号: 含有星号/));
    expect(await casesOf(model)).toMatchObject([
      { idCard: stored.idCard, verify: 0, teeth: { 16: { code: '1' }, 46: { code: '0' } } },
    ]);
  });

  test('are told every clinical fault at once, by column', async () => {
    const model = await modelOf();
    const { name, idCard } = newChild();
    const { faults } = await importInto(admin, CASES, [
      HEAD,
      [
        model.name,
        name,
        idCard,
        '不同意',
        '1/2/2020',
        '查无此人',
        '2999-01-01',
        '',
        '',
        '龋；已封闭',
        '蛀',
        '6；完好',
        '',
      ],
      row({ name: '没有的模型' }, newChild(), four('0')),
      row({ name: '' }, newChild(), four('0')),
    ]);
    expect(faults).toEqual(
      like(
        /^2 同意书日期: .*2020-01-02、2020-02-01/,
        /^2 检查医生: .*查无此人/,
        /^2 检查日期: 不能晚于今天/,
        /^2 16: .*不能列为适应证/,
        /^2 26: 这颗牙不能记为“蛀”/,
        /^2 36: .*初诊时未封闭/,
        /^2 牙位记录: .*未记录：46$/,
        /^3 模型: 您可见的模型中没有/,
        /^4 模型: 请填写模型名称/,
      ),
    );
  });

  test('never count a child twice, nor reach into another scope', async () => {
    const [model, sibling, foreign] = [await modelOf(), await modelOf(), await modelOf({}, ningbo)];
    const waiting = await newCase(foreign, {}, ningbo);
    const examined = await newCase(sibling, exam({ teeth: molars(SEALED) }));
    const child = newChild();
    const { faults, outcomes } = await importInto(admin, CASES, [
      HEAD,
      ...[waiting, examined, { ...waiting, name: '改名' }, child].map((one) =>
        row(model, one, four('0')),
      ),
      row(sibling, child, four('0')),
      row(foreign, newChild(), four('0')),
    ]);
    expect(outcomes).toEqual(['added']);
    expect(faults).toEqual(
      like(
        /^2 身份证号: .*另一个模型的名单/,
        /^3 身份证号: .*已在别处/,
        /^4 : .*第 2 行/,
        /^4 身份证号: .*另一姓名/,
        /^6 : .*第 5 行/,
        /^7 模型: 您可见的模型中没有/,
      ),
    );
    expect(await casesOf(foreign)).toMatchObject([{ version: 1 }]);
  });

  test('at a sealant revisit find their first visit, also in the same file', async () => {
    const first = await modelOf();
    const sampled = await newCase(first, exam({ teeth: molars(SEALED) }));
    const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, {
      startDate: '2021-01-05',
      endDate: '2021-01-06',
    });
    const unsealed = await newCase(first, exam({ teeth: molars({ code: '0' }) }));
    const late = newChild();
    const again = (child, teeth) => row(revisit, child, teeth, '2021-01-05');
    const { faults, outcomes } = await importInto(doctor, CASES, [
      HEAD,
      again({ name: late.name }, ['0；全部脱落；重新封闭', '1', '1', '1']),
      again(sampled, four('已有封闭剂；保留：完好')),
      again(unsealed, four('0')),
      again(newChild(), four('0')),
      row(first, late, ['已封闭', '1', '1', '1']),
    ]);
    expect([outcomes, faults]).toEqual([
      ['added', 'updated', 'added'],
      like(/^4 : 窝沟封闭复查只包含/, /^5 : 窝沟封闭复查只包含/),
    ]);
    const [, , firstOfLate] = await casesOf(first);
    expect(firstOfLate.followUp).toBe(1);
    expect(await casesOf(revisit)).toMatchObject([
      { firstCaseId: sampled.id, teeth: molars({ code: '6', retention: 'intact' }) },
      { firstCaseId: firstOfLate.id, idCard: late.idCard, teeth: { 16: { resealed: true } } },
    ]);
  });

  test('need consent for a treatment, and an old file does not restore it', async () => {
    const model = await modelOf();
    const withdrawn = (child, day) =>
      row(model, child, four('已封闭')).with(3, '已撤回').with(4, day);
    const child = newChild();
    const { faults } = await importInto(admin, CASES, [
      HEAD,
      withdrawn(child, '2020-11-01'),
      withdrawn(newChild(), '2020-10-01'),
    ]);
    expect(faults).toEqual(like(/^3 知情同意: 家长同意后才能/));
    expect(
      (await importInto(admin, CASES, [HEAD, row(model, child, four('已封闭'))])).faults,
    ).toEqual(like(/^2 知情同意: 家长此后已拒绝或撤回/));
    expect(await casesOf(model)).toMatchObject([
      { consent: 'withdrawn', consentDate: '2020-11-01', sealedTeeth: 4 },
    ]);
  });

  test('of fluoride take the whole mouth, and respect a contraindication', async () => {
    const model = await modelOf({ modelTypeId: FLUORIDE });
    const primary = [5, 6, 7, 8].flatMap((quadrant) =>
      [1, 2, 3, 4, 5].map((tooth) => `牙位${quadrant}${tooth}`),
    );
    const applied = (why) => [
      ...row(
        model,
        newChild(),
        primary.map(() => 'A'),
      ),
      '是',
      '含氟涂料',
      why,
    ];
    const { faults } = await importInto(admin, CASES, [
      [...HEAD.slice(0, -4), ...primary, '是否涂氟', '涂氟方式', '涂氟禁忌证'],
      applied('无'),
      applied('哮喘'),
    ]);
    expect(faults).toEqual(['3 是否涂氟: 有禁忌证，不能涂氟']);
    expect(await casesOf(model)).toMatchObject([
      { fluorideApplied: true, fluorideMethod: 1, status: 3 },
    ]);
  });
});
