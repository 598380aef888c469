// What everyResource.spec.ts does to each resource, in order. One that is not here gets its steps
// from manifestSteps.ts. A step is `[action, options]`:
//
//   fill     what is entered in its form, by field; a choice or a reference by the option's text
//   gives    what the server's answer must hold; by default, nothing more than success
//   row      sets up, or finds, the row to go on with; otherwise it is the last step's
//   confirm  the button that answers its question
//   dismiss  the button that closes what it shows afterwards
//   start    in place of the list's button, and `finish` in place of 确定, for a hand-built screen
//   call     the path that is written to, where it is not the generated one
//   list     the list that shows the row from here on, where it is not the resource's own
//   inList   text of a list that stands in for the detail
//   as       another user from here on, and `host` where they sign in
import { addDays, today } from '../../src/config/calendar';
import { addFactor } from '../support/authenticator';
import { childNumbered } from '../support/children';
import { DELIVERIES, MESSAGES, schoolOf } from '../support/push';
import { respond, RESPONSES, running } from '../support/consent';
import { press } from './examSheet';
import { expect, PASSWORD, PHONES } from './fixtures';
import { goWithin } from './frame';
import { button, row, textbox } from './screen';

const [MODELS, CASES, SUPERVISIONS] = ['model', 'diagnose', 'supervision'].map(
  (name) => `/api/fad/${name}`,
);
const HOSPITAL = '杭州市晨曦口腔医院';
const PERIOD = { startDate: today(), endDate: addDays(today(), 9) };
const PASSWORD_SHOWN = { dismiss: '我已记下' };
const SEALED = { code: '0', indicated: true, sealed: true };

/** The four steps of a plain resource, with any others before the last. */
const lifeOf = (fill, change, ...others) => [
  ['create', fill.fill ? fill : { fill }],
  ['read'],
  ['update', { fill: change, gives: change }],
  ...others,
  ['delete'],
];

const first = (path, query) => async (api) => (await api.rows(path, { perPage: 1, ...query }))[0];

/** The demo has no channel, so a message to guardians fails within a few seconds. */
async function unsentDelivery(api) {
  const { model } = await schoolOf(api, [['补发儿童', '12800009901']]);
  await api.post(MESSAGES, { audience: 'model', modelId: model.id, title: '补发', body: '内容' });
  const find = () => first(DELIVERIES, { name: '补发儿童', outcome: 'noChannel' })(api);
  await expect.poll(find, { timeout: 60_000 }).toBeDefined();
  return find();
}

/** The account's owner turns two-step sign-in on. */
const withFactor = (path) => async (api, account, server) => {
  const { oneTimePassword: password } = await api.post(`${path}/${account.id}/resetPassword`);
  const once = await server.api(account.phone, { password });
  await once.put('/api/home/update', { oldPassword: password, newPassword: PASSWORD });
  await addFactor(await server.api(account.phone));
};

const resetFactor = (path) => ({
  row: withFactor(path),
  confirm: '确定',
  gives: { secondFactor: false },
});

let serial = 250_000;

/** A model of the Hangzhou hospital, with one sealed child. */
async function treatedModel(api) {
  const [{ id: doctorId, hospitalId }] = await api.rows('/api/sys/doctor', {
    keyword: PHONES.doctor,
  });
  const day = '2020-10-02';
  const plan = { modelTypeId: 1, year: 2020, appointment: true, startDate: day, endDate: day };
  const model = await api.post(MODELS, { ...plan, hospitalId, name: `全资源${++serial}` });
  await api.post(CASES, {
    ...childNumbered(serial, { modelId: model.id, consent: 'given' }),
    consentDate: day,
    examDate: day,
    treatmentDate: day,
    examinerId: doctorId,
    operatorId: doctorId,
    teeth: { 16: SEALED, 26: SEALED, 36: SEALED, 46: SEALED },
  });
  return model;
}

async function newSupervision(api) {
  const [{ id: supervisorId }] = await api.rows('/api/sys/doctor', { keyword: PHONES.supervisor });
  const { id: modelId } = await treatedModel(api);
  return api.post(SUPERVISIONS, { modelId, supervisorId, samplePercent: 100 });
}

/** Sends a child to the hospital next door, and gives the row of the side with this status. */
const newTransfer = (status) => async (api) => {
  const model = await treatedModel(api);
  const { id } = await first(CASES, { modelId: model.id })(api);
  const { id: hospitalId } = await first('/api/sys/hospital', { keyword: '青禾医院' })(api);
  const { modelTypeId, year, appointment, startDate, endDate } = model;
  const plan = { modelTypeId, year, appointment, startDate, endDate };
  await api.post(MODELS, { ...plan, hospitalId, name: `转入${serial}` });
  await api.post(`${CASES}/${id}/transfer`, { toHospitalId: hospitalId });
  return first('/api/fad/transfer', { caseId: id, status })(api);
};

async function newReferral(api) {
  const { id, teeth } = await first(CASES, { modelId: (await treatedModel(api)).id })(api);
  await api.change(CASES, id, { teeth: { ...teeth, 55: { code: 'B' } } });
  return first('/api/fad/referral', { caseId: id })(api);
}

/** A response whose digits are wrong, so that it waits to be linked. */
async function newResponse(api) {
  const [{ hospitalId }] = await api.rows('/api/sys/doctor', { keyword: PHONES.doctor });
  const plan = { modelTypeId: 1, appointment: true, hospitalId, name: `全资源${++serial}` };
  const { id: modelId } = await api.post(MODELS, { ...plan, ...running() });
  const child = await api.post(CASES, childNumbered(serial, { modelId, name: '全回执' }));
  await respond(api, api, child, { phoneDigits: '9999' });
  return first(RESPONSES, { modelId })(api);
}

async function newMerge(api) {
  const { id: modelId } = await treatedModel(api);
  const [stays] = await api.rows(CASES, { modelId });
  const goes = await api.post(CASES, childNumbered(++serial, { modelId, idCard: null }));
  return api.post(`/api/fad/child/${stays.childId}/merge/${goes.childId}`, { drop: [goes.id] });
}

/** A supervision's steps are taken on its own page. */
const onItsPage =
  (name) =>
  async (page, { id }) => {
    await goWithin(page, `/diagnose/supervise/detail/${id}`);
    await button(page, name).click();
  };

async function newNotice(api) {
  const title = `全资源通知${++serial}`;
  await api.post('/api/msg/message', { audience: 'role', roles: [1], title, body: '请查收' });
  return first('/api/msg/notice', { keyword: title })(api);
}

async function issuedCode(api) {
  const coupon = await first('/api/biz/coupon', { keyword: '满200减30' })(api);
  await api.post(`/api/biz/coupon/${coupon.id}/issue`, { phone: String(12800000000 + ++serial) });
  return first('/api/biz/coupon/issued')(api);
}

const organisation = {
  hospital: lifeOf({ name: '全资源医院', regionCode: '西湖区' }, { address: '全资源路1号' }),
  campus: lifeOf(
    { hospitalId: HOSPITAL, name: '全资源院区', regionCode: '西湖区' },
    { halfDayCapacity: 7 },
  ),
  doctor: lifeOf(
    {
      fill: { name: '全医生', phone: '12890000051', level: '主治医师', hospitalId: '青禾医院' },
      ...PASSWORD_SHOWN,
    },
    { introduction: '全资源' },
    ['resetFactor', resetFactor('/api/sys/doctor')],
    ['resetPassword', { confirm: '确定', ...PASSWORD_SHOWN }],
  ),
  school: lifeOf({ name: '全资源小学', type: '小学', regionCode: '西湖区' }, { contact: '校医室' }),
  institution: lifeOf(
    { name: '全资源办公室', kind: '项目办公室', regionCode: '西湖区' },
    { contact: '值班室' },
  ),
  admin: lifeOf(
    {
      fill: { name: '全管理', phone: '12890000052', role: '医院管理员', hospitalId: HOSPITAL },
      ...PASSWORD_SHOWN,
    },
    { phone: '12890000053' },
    ['resetFactor', resetFactor('/api/sys/admin')],
    ['resetPassword', { confirm: '确定', ...PASSWORD_SHOWN }],
  ),
};

const programmes = {
  quota: lifeOf(
    { hospitalId: HOSPITAL, modelTypeId: '局部涂氟', year: /年/, amount: 5 },
    { amount: 6 },
  ),
  model: lifeOf(
    {
      async start(page) {
        await button(page, '新增').click();
        await page.getByRole('menuitem', { name: '局部涂氟' }).click();
      },
      fill: { appointment: true, hospitalId: HOSPITAL, ...PERIOD },
    },
    { name: '全资源模型' },
  ),
  diagnose: [
    [
      'create',
      {
        row: treatedModel,
        async start(page, { id }) {
          await goWithin(page, `/diagnose/model/add/${id}`);
          await button(page, '现场添加').click();
          await textbox(page, '姓名').fill('全儿童');
          await textbox(page, '身份证号').fill(childNumbered(++serial).idCard);
        },
        finish: (page) => button(page, '添加').click(),
        queued: true,
        gives: { name: '全儿童' },
      },
    ],
    ['read'],
    [
      'update',
      {
        fill: { note: '全资源' },
        finish: (page) => page.getByRole('button', { name: /保存/ }).click(),
        queued: true,
        gives: { note: '全资源' },
      },
    ],
    [
      'moveExam',
      {
        async row(api, { id, modelId }) {
          await api.change(CASES, id, { consent: 'given', consentDate: '2020-10-02' });
          return first(CASES, { modelId, status: 3 })(api);
        },
        fill: { targetId: /全儿童/ },
        finish: (page) => button(page, '转移').click(),
        gives: { status: 1 },
      },
    ],
    [
      'clearExam',
      {
        row: (api, { modelId }) => first(CASES, { modelId, status: 3 })(api),
        finish: (page) => button(page, '清除').click(),
        gives: { name: '全儿童', status: 1 },
      },
    ],
    ['delete'],
    [
      'transfer',
      {
        row: async (api) => first(CASES, { modelId: (await treatedModel(api)).id })(api),
        fill: { toHospitalId: /青禾医院/ },
        gives: { done: false },
      },
    ],
    [
      'review',
      {
        row: async (api) => first(CASES, { modelId: (await treatedModel(api)).id })(api),
        fill: {},
        call: /\/bulk\/review$/,
        gives: { taken: 1, refused: [] },
      },
    ],
  ],
  transfer: [
    ['read', { row: newTransfer('awaited'), alsoBy: ['side'] }],
    ['withdraw', { alsoBy: ['side'], confirm: '确定', gives: { status: 'withdrawn' } }],
    [
      'decline',
      {
        row: newTransfer('toAnswer'),
        alsoBy: ['side'],
        fill: { reason: '查无此人' },
        gives: { status: 'declined' },
      },
    ],
    [
      'agree',
      {
        row: newTransfer('toAnswer'),
        alsoBy: ['side'],
        fill: { modelId: /转入/ },
        gives: { status: 'done' },
      },
    ],
  ],
  consentResponse: [
    ['read', { row: newResponse }],
    ['dismiss', { gives: { status: 'dismissed' } }],
    ['link', { fill: { caseId: /全回执/ }, gives: { status: 'counted' } }],
    ['settle', { fill: { decision: /^同意/, note: '已核实' }, gives: { status: 'counted' } }],
    ['unlink', { confirm: '确定', gives: { status: 'unmatched' } }],
    ['delete'],
  ],
  referral: [
    ['read', { row: newReferral }],
    ['decline', { confirm: '确定', gives: { status: 'declined' } }],
    ['treated', { confirm: '确定', gives: { status: 'treated' } }],
    ['reopen', { gives: { status: 'notified' } }],
  ],
  child: [['read', { row: first('/api/fad/child') }]],
  merge: [
    ['read', { row: newMerge }],
    ['undo', { confirm: '确定', gives: { status: 'undone' } }],
  ],
  supervision: [
    [
      'create',
      {
        row: treatedModel,
        async start(page, { name }) {
          await goWithin(page, `/diagnose/report?name=${name}`);
          await button(row(page, name), '更多').click();
          await page.getByRole('menuitem', { name: '抽样督导' }).click();
        },
        fill: { supervisorId: /青禾医院/ },
        list: '/diagnose/report/supervision',
      },
    ],
    ['read'],
    [
      'reassign',
      {
        async row(api, current) {
          const other = await first('/api/sys/doctor', { supervise: false, level: 3 })(api);
          await api.change('/api/sys/doctor', other.id, { supervise: true, name: '全督导' });
          return current;
        },
        start: onItsPage('更换督导专家'),
        fill: { supervisorId: /全督导/ },
        gives: { names: { supervisorId: '全督导' } },
      },
    ],
    ['delete'],
    [
      'submit',
      {
        row: newSupervision,
        as: PHONES.supervisor,
        async start(page, { name }) {
          await goWithin(page, '/diagnose/supervise');
          await button(row(page, name), '录入复核').click();
          await page.getByRole('region', { name: '当前儿童' }).waitFor();
          await press(page, ['KeyI', 'KeyI', 'KeyI', 'KeyI', 'Enter']);
          await button(page, '提交复核（1/1）').click();
        },
        confirm: '确定',
        gives: { status: 'submitted' },
      },
    ],
    [
      'order',
      { start: onItsPage('下达整改'), fill: { text: '请补封' }, gives: { status: 'ordered' } },
    ],
    [
      'answer',
      {
        as: PHONES.hospitalAdmin,
        start: onItsPage('回复整改'),
        fill: { text: '已补封' },
        gives: { status: 'answered' },
      },
    ],
    [
      'sendBack',
      {
        as: PHONES.supervisor,
        start: onItsPage('退回整改'),
        fill: { text: '还差一颗' },
        gives: { status: 'ordered' },
      },
    ],
    [
      'close',
      {
        async row(_, { id }, server) {
          const admin = await server.api(PHONES.hospitalAdmin);
          return admin.post(`${SUPERVISIONS}/${id}/answer`, { text: '都补好了' });
        },
        as: PHONES.supervisor,
        start: onItsPage('确认整改'),
        fill: { text: '合格' },
        gives: { status: 'closed' },
      },
    ],
  ],
};

async function mergeIntoTonglu(page) {
  await page.getByRole('dialog').getByRole('combobox').fill('桐庐县');
  await page.getByRole('option', { name: '桐庐县' }).click();
  await button(page, '确定').click();
  await button(
    page.getByRole('alertdialog').filter({ hasText: '没有记录需要转移' }),
    '合并',
  ).click();
}

const settings = {
  pathogen: lifeOf({ name: '全资源病因' }, { advice: '少吃糖' }),
  question: lifeOf({ question: '全资源问题', categoryId: /./, kind: '文本' }, { order: 7 }),
  modelType: lifeOf({ name: '全资源类型', type: '涂氟' }, { revisitMonths: 3 }),
  region: [
    ['create', { fill: { name: '全资源区', code: '330197' } }],
    ['read'],
    ['update', { fill: { name: '全资源新区' }, gives: { otherNames: '全资源区' } }],
    ['retire', { confirm: '确定', gives: { status: 2 } }],
    ['reinstate', { gives: { status: 1 } }],
    ['merge', { finish: mergeIntoTonglu, gives: { mergedInto: '330122' } }],
  ],
  wallLink: [
    ['create', { fill: { name: '全资源大厅' }, ...PASSWORD_SHOWN }],
    ['read'],
    ['revoke', { confirm: '确定', gives: { status: 'revoked' } }],
  ],
  miniProgram: lifeOf(
    { name: '全资源小程序', appId: 'wx0001', secret: '不再显示' },
    { appId: 'wx0002' },
  ),
  pushTemplate: lifeOf(
    { name: '全资源模板', title: '提醒', body: '请按时复查' },
    { title: '复查提醒' },
  ),
  message: [
    [
      'create',
      {
        fill: {
          audience: '员工：按医院',
          hospitalId: HOSPITAL,
          sendAt: `${addDays(today(), 2)}T09:00`,
          title: '全资源消息',
          body: '下周培训',
        },
        confirm: '定时发送',
      },
    ],
    ['read'],
    ['cancel', { confirm: '确定', gives: { status: 'cancelled' } }],
    ['delete'],
    [
      'resend',
      {
        row: first('/api/msg/message', { audience: 'model' }),
        confirm: '确定',
        gives: { status: 'sending' },
      },
    ],
  ],
  delivery: [
    ['read', { row: first('/api/msg/delivery') }],
    ['resend', { row: unsentDelivery, gives: { outcome: 'waiting' } }],
  ],
  notice: [['markRead', { row: newNotice, gives: { readStatus: 2 } }], ['read'], ['delete']],
  warning: [
    ['read', { row: first('/api/fad/warning', { status: 'open' }) }],
    ['handle', { fill: { note: '已联系医院' }, gives: { status: 'handled' } }],
  ],
  warningRule: [
    // Its list says all that there is to see, so it has no detail.
    ['read', { row: first('/api/fad/warning/rule'), inList: '触发条件' }],
    ['update', { fill: { minSample: 77 }, gives: { minSample: 77 } }],
  ],
  operationLog: [['read', { row: first('/api/sys/log/operation') }]],
  loginLog: [['read', { row: first('/api/sys/log/login') }]],
};

const booking = { guardianPhone: '12890000054', date: today() };

const business = {
  department: lifeOf({ campusId: '主院区', name: '全资源科' }, { order: 7 }),
  appoint: [
    ['create', { fill: { name: '全预约', ...booking, campusId: '主院区', halfDay: '下午' } }],
    ['read'],
    ['update', { fill: { note: '怕疼' }, gives: { note: '怕疼' } }],
    ['cancel', { confirm: '确定', gives: { status: 2 } }],
    [
      'arrive',
      {
        row: (api, { campusId }) =>
          api.post('/api/biz/appoint', { name: '全到院', ...booking, campusId, halfDay: 2 }),
        confirm: '确定',
        gives: { status: 1, arrivedAt: /^20/ },
      },
    ],
    ['delete'],
  ],
  banner: lifeOf({ title: '全资源轮播', image: 'banner.png' }, { order: 7 }),
  activity: lifeOf(
    { title: '全资源活动', ...PERIOD, content: '爱牙日义诊' },
    { place: '门诊大厅' },
    ['publish', { gives: { published: true } }],
    ['withdraw', { gives: { published: false } }],
  ),
  service: lifeOf({ name: '全资源服务', price: '88.50' }, { price: '99.00' }),
  coupon: [
    ...lifeOf({ name: '全资源券', amountOff: '10', quantity: 5, ...PERIOD }, { quantity: 6 }),
    [
      'issue',
      {
        row: first('/api/biz/coupon', { keyword: '满200减30' }),
        fill: { phone: '12890000055' },
        gives: { code: /^\w{8,14}$/ },
        dismiss: '关闭',
      },
    ],
  ],
  signUp: [['read', { row: first('/api/biz/activity/sign-up') }], ['delete']],
  issuedCoupon: [
    ['read', { row: issuedCode }],
    ['redeem', { fill: { spend: '250' }, gives: { payable: '220.00' }, dismiss: '关闭' }],
    ['revoke', { row: issuedCode, confirm: '确定', gives: { status: 3 } }],
  ],
};

export const TOURS = [
  { name: 'the organisation', phone: PHONES.areaAdmin, steps: organisation },
  { name: 'the programmes', phone: PHONES.areaAdmin, steps: programmes },
  { name: 'the settings', phone: PHONES.superAdmin, steps: settings },
  { name: 'a clinic', phone: PHONES.businessAdmin, host: 'business.localhost', steps: business },
];
