import { describe, expect, test } from 'vitest';
import { addDays, schoolYearOf, today } from '../../../../src/config/calendar';
import { warningStatement } from '../../../../src/dental/warnings';
import { systemPrincipal } from '../../../../src/engine/server/gateway';
import { evaluate } from '../../../../src/features/warnings/server/evaluate';
import { addMissingRules } from '../../../../src/features/warnings/server/rules';
import { behaviours } from '../../../../src/server/features';
import { PHONES } from '../../../support/client';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  SEALED,
  startProgramme,
} from '../../../support/programme';

const { site, root, area, admin, doctor, ningbo, doctorId, newModel, newCase, exam } =
  await startProgramme();
const WARNINGS = '/api/fad/warning';
const RULES = '/api/fad/warning/rule';
const system = { db: site.db, behaviours, principal: systemPrincipal('测试') };
const UNSEALED = { code: '0', indicated: true, reason: 'uncooperative' };
const DECAYED = molars({ code: '0' }, { 16: { code: '1' } });

const evaluateNow = () => root.post(`${WARNINGS}/evaluate`);
const evaluateOn = (day) => evaluate(system, day);
const warningsOf = ({ id }, kind, rest = {}) =>
  root.rows(WARNINGS, { modelId: id, kind, order: '+id', ...rest });
const statusesOf = async (model, kind) =>
  (await warningsOf(model, kind)).map(({ status }) => status);
const handle = (client, { id }, body = { note: '已联系学校' }) =>
  client.call('POST', `${WARNINGS}/${id}/handle`, { body });
const examine = (model, teeth, day) =>
  newCase(model, exam({ teeth, ...(day && { consentDate: day }) }, day));

async function setRule(kind, values) {
  const [rule] = await root.rows(RULES, { kind });
  return root.call('PUT', `${RULES}/${rule.id}`, { body: { version: rule.version, ...values } });
}

/** Two of its three indicated children are sealed. */
async function poorlySealed(values = {}) {
  const model = await newModel(values);
  const cases = [];
  for (const tooth of [SEALED, SEALED, UNSEALED]) {
    cases.push(await examine(model, molars(tooth), values.startDate));
  }
  return { model, unsealed: cases[2] };
}

const recent = () => {
  const day = addDays(today(), -3);
  return { year: schoolYearOf(day), startDate: day, endDate: day };
};

async function noticesDuring(work) {
  const [{ last }] = await site.query('select coalesce(max(id), 0) as last from notice');
  await work();
  return site.query(
    `select phone, title, title_en, body, link from notice join account on account.id = account_id where notice.id > ${last} order by phone`,
  );
}

describe('rules', () => {
  test('there is one of each kind, and a start adds only those that are missing', async () => {
    await setRule('highRisk', { minSample: 2 });
    await site.query("delete from warning_rule where kind = 'quotaBehind'");
    await addMissingRules(system);
    const rules = await root.rows(RULES);
    expect(
      Object.fromEntries(
        rules.map((rule) => [rule.kind, [rule.threshold, rule.minSample, rule.enabled]]),
      ),
    ).toEqual({
      intactRate: [null, 20, true],
      sealingRate: [null, 20, true],
      consentedExamRate: [null, 20, true],
      revisitOverdue: [30, 1, true],
      secondFluorideOverdue: [30, 1, true],
      lostSealant: [1, 1, true],
      quotaBehind: [20, 1, true],
      lowAgreement: [0.4, 20, true],
      highRisk: [1, 2, true],
    });
    await setRule('highRisk', { minSample: 1 });
  });

  test.each([
    ['sealingRate', { threshold: 100.5 }],
    ['lowAgreement', { threshold: 40 }],
    ['revisitOverdue', { threshold: null }],
    ['highRisk', { threshold: 1.5 }],
    ['highRisk', { minSample: 0 }],
  ])('%s refuses %j', async (kind, values) => {
    const { code, data } = await setRule(kind, values);
    expect([code, Object.keys(data.errors)]).toEqual([400, Object.keys(values)]);
  });

  test("the rules, the list and evaluating are the super admin's, and nobody writes a warning", async () => {
    const [[rule], [warning]] = [await root.rows(RULES), await root.rows(WARNINGS)];
    const nobodys = [
      ['POST', RULES],
      ['DELETE', `${RULES}/${rule.id}`],
      ['POST', WARNINGS],
      ['PUT', `${WARNINGS}/${warning.id}`],
      ['DELETE', `${WARNINGS}/${warning.id}`],
    ];
    const supers = [
      ['GET', `${RULES}/list`],
      ['PUT', `${RULES}/${rule.id}`],
      ['GET', `${WARNINGS}/list`],
      ['GET', `${WARNINGS}/lookup`],
      ['GET', `${WARNINGS}/${warning.id}`],
      ['POST', `${WARNINGS}/evaluate`],
    ];
    for (const client of [root, area, admin, doctor]) {
      for (const [method, path] of client === root ? nobodys : [...nobodys, ...supers]) {
        expect((await client.call(method, path)).code, `${method} ${path}`).toBe(403);
      }
    }
  });
});

describe('a rate', () => {
  test("is judged after the end date, given its sample, against the type's target or the rule's", async () => {
    const { model } = await poorlySealed();
    await evaluateNow();
    expect(await statusesOf(model, 'sealingRate')).toEqual([]);
    await setRule('sealingRate', { minSample: 3 });
    await evaluateOn('2020-10-09');
    expect(await statusesOf(model, 'sealingRate')).toEqual([]);
    await evaluateOn('2020-10-10');
    const [raised] = await warningsOf(model, 'sealingRate');
    expect(raised).toMatchObject({
      status: 'open',
      figure: 66.67,
      threshold: 90,
      createdBy: '系统',
    });
    expect(warningStatement(raised)).toEqual([
      '封闭率 66.67%（2/3），低于 90%',
      'Sealing rate is 66.67% (2/3), below 90%',
    ]);

    await setRule('sealingRate', { threshold: 66.67 });
    await evaluateNow();
    expect(await warningsOf(model, 'sealingRate')).toMatchObject([
      { status: 'open', threshold: 66.67 },
    ]);
    await setRule('sealingRate', { threshold: 66.66 });
    await evaluateNow();
    expect(await warningsOf(model, 'sealingRate')).toMatchObject([
      { status: 'cleared', closedAt: expect.any(String) },
    ]);
    await setRule('sealingRate', { threshold: null });
  });

  test('of exams counts those who consented', async () => {
    await setRule('consentedExamRate', { minSample: 2 });
    const model = await newModel();
    await examine(model, molars(SEALED));
    await newCase(model);
    await evaluateNow();
    expect(await statusesOf(model, 'consentedExamRate')).toEqual([]);
    await newCase(model, { consent: 'given', consentDate: '2020-09-20' });
    await evaluateNow();
    expect(await warningsOf(model, 'consentedExamRate')).toMatchObject([
      { numerator: 1, sample: 2 },
    ]);
  });
});

describe('a warning', () => {
  test('is raised and told once when evaluations meet, and follows its figures', async () => {
    await evaluateNow();
    const { model, unsealed } = await poorlySealed(recent());
    const notices = await noticesDuring(() =>
      Promise.all([evaluateNow(), site.runJob('warnings'), evaluateNow()]),
    );
    const [raised, ...twins] = await warningsOf(model, 'sealingRate');
    expect(twins).toEqual([]);
    // The admins of Hangzhou, the hospital, the province and the district.
    expect(notices.map(({ phone }) => phone.slice(-2))).toEqual(['02', '03', '11', '13']);
    expect(notices[0]).toMatchObject({
      title: `封闭率未达标：${model.name}`,
      title_en: `Low sealing rate: ${model.name}`,
      body: warningStatement(raised)[0],
      link: '/home/index',
    });

    await examine(model, molars(SEALED), model.startDate);
    expect(await noticesDuring(evaluateNow)).toEqual([]);
    expect(await warningsOf(model, 'sealingRate')).toMatchObject([
      { id: raised.id, figure: 75, sample: 4 },
    ]);
    const before = await site.contents();
    expect(await evaluateNow()).toEqual({ raised: 0, cleared: 0 });
    expect(await site.contents()).toEqual(before);

    await admin.delete(`${CASES}/${unsealed.id}`);
    expect(await evaluateNow()).toEqual({ raised: 0, cleared: 1 });
  });

  test('stays handled while its condition lasts, and returns if that ends and comes back', async () => {
    const { model, unsealed } = await poorlySealed();
    await evaluateNow();
    const [raised] = await warningsOf(model, 'sealingRate');
    expect((await handle(admin, raised, { note: ' ' })).data.errors).toEqual({ note: '不能为空' });
    const twice = await Promise.all([handle(admin, raised), handle(admin, raised)]);
    expect(twice.map(({ code }) => code).sort()).toEqual([200, 409]);
    const handled = {
      status: 'handled',
      note: '已联系学校',
      handledBy: (await admin.get('/user')).name,
      figure: 66.67,
    };

    await examine(model, molars(SEALED));
    for (const enabled of [false, true]) {
      await setRule('sealingRate', { enabled });
      await evaluateNow();
    }
    expect(await warningsOf(model, 'sealingRate')).toMatchObject([handled]);
    await admin.delete(`${CASES}/${unsealed.id}`);
    await evaluateNow();
    await examine(model, molars(UNSEALED));
    await evaluateNow();
    expect(await warningsOf(model, 'sealingRate')).toMatchObject([
      handled,
      { status: 'open', figure: 75 },
    ]);
  });

  test('groups the children at high risk, and returns only for more of them', async () => {
    await evaluateNow();
    const model = await newModel({ ...recent(), endDate: addDays(today(), 5) });
    await examine(model, DECAYED, model.startDate);
    await examine(model, DECAYED, model.startDate);
    const notices = await noticesDuring(evaluateNow);
    expect(notices.map(({ phone }) => phone)).toEqual([PHONES.hospitalAdmin, PHONES.doctor]);
    const [raised] = await warningsOf(model, 'highRisk');
    expect((await handle(doctor, raised)).code).toBe(200);
    await examine(model, molars(SEALED), model.startDate);
    await evaluateNow();
    expect(await statusesOf(model, 'highRisk')).toEqual(['handled']);
    await examine(model, DECAYED, model.startDate);
    await evaluateNow();
    expect(await warningsOf(model, 'highRisk')).toMatchObject([
      { status: 'handled', figure: 2, sample: 2 },
      { status: 'open', figure: 3, sample: 4 },
    ]);
  });

  test('is handled only by those responsible, within their scope and edition', async () => {
    const { model } = await poorlySealed();
    await examine(model, DECAYED);
    await evaluateNow();
    const [[rate], [risk]] = [
      await warningsOf(model, 'sealingRate'),
      await warningsOf(model, 'highRisk'),
    ];
    const elsewhere = [
      ningbo,
      await site.signIn('12800000012'),
      await site.signIn(PHONES.superAdmin, { host: 'business.localhost' }),
      await site.signIn(PHONES.superAdmin, { host: 'hn.localhost' }),
    ];
    await admin.change(MODELS, model.id, { doctorIds: [] });
    for (const client of [...elsewhere, area, doctor]) {
      expect((await handle(client, risk)).code).toBe(404);
    }
    await admin.change(MODELS, model.id, { doctorIds: [doctorId] });
    for (const client of [...elsewhere, doctor]) {
      expect((await handle(client, rate)).code).toBe(404);
    }
    expect([(await handle(area, rate)).code, (await handle(root, risk)).code]).toEqual([200, 200]);
  });

  test('about a long-past year tells nobody, and many at once make one notice', async () => {
    await evaluateNow();
    const { model } = await poorlySealed();
    expect(await noticesDuring(evaluateNow)).toEqual([]);
    expect(await statusesOf(model, 'sealingRate')).toEqual(['open']);
    for (let count = 0; count < 4; count++) {
      await examine(await newModel(recent()), DECAYED, recent().startDate);
    }
    const digest = { title: '您有 4 条新预警', body: '高风险儿童 4 条' };
    expect(await noticesDuring(evaluateNow)).toMatchObject([digest, digest]);
  });

  test('goes with its model', async () => {
    const model = await newModel();
    await newCase(model, { consent: 'given', consentDate: '2020-09-20' });
    await newCase(model, { consent: 'given', consentDate: '2020-09-20' });
    await evaluateNow();
    expect(await statusesOf(model, 'consentedExamRate')).toEqual(['open']);
    await admin.delete(`${MODELS}/${model.id}`);
    expect(await statusesOf(model, 'consentedExamRate')).toEqual([]);
  });
});

describe('a revisit', () => {
  const revisitOf = (first) =>
    admin.post(`${MODELS}/${first.id}/revisit`, { startDate: '2021-06-01', endDate: '2021-06-05' });

  test('is overdue after the grace until it begins, and then its sealant is judged', async () => {
    const { model: first } = await poorlySealed();
    // Due on 9 April, six months after the first visit's last day.
    await evaluateOn('2021-05-09');
    expect(await statusesOf(first, 'revisitOverdue')).toEqual([]);
    const revisit = await revisitOf(first);
    await evaluateOn('2021-05-10');
    expect(await warningsOf(first, 'revisitOverdue')).toMatchObject([
      { figure: 31, threshold: 30, sample: 2 },
    ]);

    const [child] = await admin.rows(CASES, { modelId: revisit.id });
    const teeth = molars(
      { code: '6', retention: 'intact' },
      {
        16: { code: '0', retention: 'lost' },
        26: { code: '0', retention: 'lost', resealed: true },
      },
    );
    await doctor.change(CASES, child.id, exam({ teeth }, '2021-06-02'));
    await setRule('intactRate', { minSample: 4 });
    await evaluateOn('2021-06-05');
    expect(await statusesOf(first, 'revisitOverdue')).toEqual(['cleared']);
    expect(await statusesOf(revisit, 'lostSealant,intactRate')).toEqual([]);
    await evaluateOn('2021-06-06');
    expect(await warningsOf(revisit, 'lostSealant,intactRate', { order: '+kind' })).toMatchObject([
      { kind: 'intactRate', figure: 50, threshold: 85 },
      { kind: 'lostSealant', figure: 1, sample: 4 },
    ]);
  });

  test('for fluoride has a rule of its own', async () => {
    const [school] = await admin.rows('/api/sys/school', { type: 1 });
    const first = await newModel({ modelTypeId: FLUORIDE, schoolId: school.id });
    const places = [5, 6, 7, 8].flatMap((quadrant) =>
      [1, 2, 3, 4, 5].map((place) => quadrant * 10 + place),
    );
    const teeth = Object.fromEntries(places.map((tooth) => [tooth, { code: 'A' }]));
    await newCase(first, exam({ teeth, fluorideApplied: true, fluorideMethod: 1 }));
    await evaluateNow();
    expect(await root.rows(WARNINGS, { modelId: first.id })).toMatchObject([
      { kind: 'secondFluorideOverdue', sample: 1 },
    ]);
  });
});

test("a supervision's failing kappa is a warning until the correction is closed", async () => {
  const [poor] = await root.rows('/api/fad/supervision', { verdict: 'failed' });
  const raised = () => root.rows(WARNINGS, { kind: 'lowAgreement' });
  const figures = { supervisionId: poor.id, figure: poor.kappa, sample: poor.comparedTeeth };
  await evaluateNow();
  expect(await raised()).toMatchObject([{ ...figures, status: 'open', threshold: 0.4 }]);
  await admin.post(`/api/fad/supervision/${poor.id}/answer`, { text: '已培训' });
  await (await site.signIn(PHONES.supervisor)).post(`/api/fad/supervision/${poor.id}/close`);
  await evaluateNow();
  expect(await raised()).toMatchObject([{ status: 'cleared' }]);
});

test('a quota is behind when it trails the school year by more than the threshold', async () => {
  const dates = { year: 2018, startDate: '2018-10-01', endDate: '2018-10-09' };
  const { model } = await poorlySealed(dates);
  const { hospitalId, modelTypeId, year } = model;
  const quota = await area.post('/api/fad/quota', { hospitalId, modelTypeId, year, amount: 40 });
  const raised = () => root.rows(WARNINGS, { quotaId: quota.id });
  // 8 teeth are 20%, and 146 days are 40% of the year.
  await evaluateOn('2019-01-25');
  expect(await raised()).toEqual([]);
  await evaluateOn('2019-01-26');
  expect(await raised()).toMatchObject([
    { kind: 'quotaBehind', numerator: 8, sample: 40, threshold: 20.27, regionCode: null },
  ]);
  // Its link shows the work in the quota's region alone.
  const { regionCode } = model;
  await area.change('/api/fad/quota', quota.id, { regionCode });
  await evaluateOn('2019-01-26');
  expect(await raised()).toMatchObject([{ numerator: 8, regionCode }]);
  expect((await handle(ningbo, (await raised())[0])).code).toBe(404);
  await area.delete(`/api/fad/quota/${quota.id}`);
  expect(await raised()).toEqual([]);
});
