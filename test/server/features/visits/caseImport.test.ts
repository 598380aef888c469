import { expect, test } from 'vitest';
import { rememberErased, toSighting } from '../../../../src/features/visits/server';
import { importInto } from '../../../support/imports';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  SEALED,
  startProgramme,
} from '../../../support/programme';
import { workbook } from '../../../support/workbooks';

const { site, root, admin, doctor, ningbo, doctorId, newModel, newCase, newChild, exam } =
  await startProgramme();

const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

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
    16: { ...SEALED, operatorId: doctorId, treatedOn: '2020-10-02' },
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
      /^2 身份证号: .*另一家医院的名单/,
      /^3 身份证号: .*已在别处/,
      /^4 : .*第 2 行/,
      /^6 : .*第 5 行/,
      /^7 模型: 您可见的模型中没有/,
    ),
  );
  const nearby = await newCase(sibling);
  const others = [nearby, { ...waiting, name: '改名' }].map((one) => row(model, one, four('0')));
  expect((await importInto(admin, CASES, [HEAD, ...others])).faults).toEqual(
    like(/^2 身份证号: .*另一个模型的名单.*参见个案“/, /^3 身份证号: .*另一姓名/),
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

const PLAIN = ['模型', '姓名', '性别', '出生日期', '年级', '班级', '家长电话'];
const plain = (model, name, className = '1', phone = '', grade = '二年级') => [
  model.name,
  name,
  '男',
  '2012-05-06',
  grade,
  className,
  phone,
];

test('report a row that may be a known child, or is an erased one, and add neither', async () => {
  const model = await modelOf();
  await importInto(admin, CASES, [PLAIN, plain(model, '欧阳可能')]);
  const { hospitalId, schoolId } = model;
  const erased = toSighting({ name: '司马删除', birthDate: '2012-05-06', hospitalId, schoolId });
  await rememberErased(site.db, 'government', [erased]);
  const file = [PLAIN, plain(model, '欧阳可能', '2'), plain(model, '司马删除', '3')];
  expect((await importInto(admin, CASES, file)).faults).toEqual(
    like(/^2 姓名: 可能是已登记过的儿童（班级不同）.*导入名单/, /^3 姓名: .*应家长要求删除/),
  );
  const [known, ...others] = await casesOf(model);
  expect(others).toEqual([]);

  const { name, gender, birthDate, childId } = known;
  const answer = { name, gender, birthDate, grade: 2, className: '2', match: childId };
  await admin.post(`${MODELS}/${model.id}/enrol`, answer);
  expect((await importInto(admin, CASES, file)).outcomes).toEqual(['unchanged']);
});

test('keep apart the rows of a round that differ, and follow a child through the years', async () => {
  const [model, sibling] = [await modelOf(), await modelOf()];
  const dates = { year: 2021, startDate: '2021-10-01', endDate: '2021-10-09' };
  const later = await modelOf(dates);
  // A thousand rows are saved at a time.
  const { faults } = await importInto(admin, CASES, [
    PLAIN,
    plain(later, '双胞大', '7', '12800009001', '三年级'),
    plain(model, '双胞大', '7', '12800009001'),
    ...Array.from({ length: 1000 }, (_, at) => plain(model, `填${at}`, '8').with(3, '2012-06-07')),
    plain(model, '双胞小', '7', '12800009001'),
    plain(sibling, '双胞大', '9', '12800009001'),
  ]);
  expect(faults).toEqual([]);
  const twins = await root.rows(CASES, { guardianPhone: '12800009001', order: '+id' });
  expect(twins.map(({ modelId }) => modelId)).toEqual([model.id, model.id, sibling.id, later.id]);
  expect(new Set(twins.map(({ childId }) => childId)).size).toBe(3);
  expect(twins[3].childId).toBe(twins[0].childId);
});

test('take a document and a batch, and an export of two sittings changes nothing', async () => {
  const model = await modelOf();
  const head = [...PLAIN, '其他证件类型', '其他证件号码', '材料', '批号', ...HEAD.slice(3)];
  const line = (phone, number, batch, day, teeth) =>
    plain(model, 'Ana Lee', '1班', phone).concat(
      ['护照', number, '树脂', batch],
      done().with(5, day),
      teeth,
    );
  const open = '无龋；适应证';
  const send = (...cells) => importInto(admin, CASES, [head, line(...cells)]);
  await send('12800009002', 'E12345678', 'A1', '2020-10-02', ['已封闭', '已封闭', open, open]);
  await send('', 'E12345678', 'B2', '2020-10-08', four('已封闭'));
  const [stored] = await casesOf(model);
  expect(stored).toMatchObject({
    documentType: 'passport',
    documentNumber: 'E12345678',
    teeth: {
      26: { treatedOn: '2020-10-02', material: '树脂', batch: 'A1' },
      36: { treatedOn: '2020-10-08', material: '树脂', batch: 'B2' },
    },
  });
  const before = await site.contents();
  expect(await send('128****9002', 'E1*******', 'B2', '2020-10-08', four('已封闭'))).toMatchObject({
    outcomes: ['unchanged'],
    faults: [],
  });
  expect(await site.contents()).toEqual(before);
});

test('take a consent dated after the treatment only when a column confirms it', async () => {
  const model = await modelOf();
  const late = row(model, newChild(), four('已封闭')).with(4, '2020-10-05');
  const send = (confirmed) =>
    importInto(admin, CASES, [
      [...HEAD, '已核实'],
      [...late, confirmed],
    ]);
  expect((await send('')).faults).toEqual(like(/^2 已核实: /));
  expect(await casesOf(model)).toEqual([]);
  expect((await send('同意晚于操作')).outcomes).toEqual(['added']);
  expect((await send('同意晚于操作')).outcomes).toEqual(['unchanged']);
  expect((await send('')).outcomes).toEqual(['unchanged']);
});

test("are read with a roster's habits, and from blocks side by side", async () => {
  const model = await modelOf();
  const [one, two, three] = [newChild(), newChild(), newChild()];
  const block = [
    '姓名',
    '性别',
    '出生日期',
    '证件类型',
    '证件号码',
    '班级',
    '班主任',
    '电话',
    '家长',
    '电话',
  ];
  const rest = (phone) => [new Date('2020-02-03'), '钱大年', '12800007777', '家长', phone];
  const left = [`${one.name}（班长）`, '', '', '居民身份证', one.idCard];
  const right = ['林外籍', '女', '2013-05-06', '护照', 'E00000018'];
  const rows = [
    ['模型', ...block, ...block],
    [model.name, ...left, ...rest('0086 12800001000'), ...right, ...rest(0)],
    [model.name, `${two.name}\n${three.name}`, '', '', '', two.idCard],
  ];
  const { faults, warnings } = await importInto(admin, CASES, await workbook({ 表: rows }));
  expect([faults, warnings]).toEqual([like(/^3 姓名: .*不止一个/), []]);
  expect(await casesOf(model)).toMatchObject([
    { name: one.name, idCard: one.idCard, documentType: null, guardianPhone: '12800001000' },
    {
      idCard: null,
      documentType: 'passport',
      documentNumber: 'E00000018',
      guardianPhone: null,
      grade: 2,
      className: '3',
    },
  ]);
});

test("warn once of each day outside the model's dates", async () => {
  const model = await modelOf();
  const days = ['2020.10.2', '2020.11.15', '2020.11.15'];
  const rows = days.map((day) => row(model, newChild(), four('无龋'), day));
  const { warnings, rows: added } = await importInto(admin, CASES, [HEAD, ...rows]);
  expect(added).toHaveLength(3);
  expect(warnings).toMatchObject([{ row: 3, message: expect.stringMatching(/^2020-11-15 不在/) }]);
});
