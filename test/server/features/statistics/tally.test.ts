// Whatever is done to the cases, statistics equal a recount of them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indicatorRatio, INDICATORS } from '../../../../src/dental/indicators';
import { recount } from '../../../../src/features/statistics/server/tally';
import {
  CASES,
  FLUORIDE,
  MODELS,
  molars,
  SEALANT,
  SEALED,
  startProgramme,
} from '../../../support/programme';
import { amountsIn, casesBehind, COUNTS, sumOf, withReferrals } from '../../../support/recount';

const STATISTICS = '/api/fad/statistics';
const SCHOOLS = '/api/sys/school';
const OPEN = { code: '0', indicated: true };
const DISTRICTS = ['330102', '330106', '330108'];
const PRIMARY = [5, 6, 7, 8].flatMap((side) => [1, 2, 3, 4, 5].map((place) => side * 10 + place));
const ROUNDS = [SEALANT, FLUORIDE].flatMap((modelTypeId) =>
  [1, 2].map((yearType) => ({ modelTypeId, yearType })),
);

const { site, area, admin, newModel, newChild } = await startProgramme();
const doctors = (await admin.rows('/api/sys/doctor')).slice(0, 3).map(({ id }) => id);
const campuses = await admin.rows('/api/sys/hospital/campus');

/** The number of times that each kind of step went through, and each count was above zero. */
const seen = {};
const note = (what) => (seen[what] = (seen[what] ?? 0) + 1);

async function worldOf(year) {
  const [cases, models] = await Promise.all([
    admin.rows(CASES, { year, order: '+id', reveal: true }),
    admin.rows(MODELS, { year, order: '+id' }),
  ]);
  return { year, cases: await withReferrals(site, cases), models };
}

function toothFor(pick, earlier) {
  if (earlier?.sealed) {
    return pick([
      { code: '6', retention: 'intact' },
      { code: '6', retention: 'partlyLost' },
      { code: '0', retention: 'lost', resealed: true },
      { code: '1', retention: 'lost' },
    ]);
  }
  return pick([SEALED, SEALED, OPEN, ...'012348'.split('').map((code) => ({ code }))]);
}

function examFor(pick, { cases }, { modelTypeId, yearType, firstCaseId }) {
  const first = cases.find(({ id }) => id === firstCaseId);
  const day = (months) => `2021-0${pick(months) + (yearType - 1) * 4}-15`;
  const findings =
    modelTypeId === SEALANT
      ? {
          teeth: Object.fromEntries(
            [16, 26, 36, 46].map((at) => [at, toothFor(pick, first?.teeth[at])]),
          ),
        }
      : {
          teeth: Object.fromEntries(
            PRIMARY.map((at) => [at, { code: pick('AAAAAAAAAAAABCDE'.split('')) }]),
          ),
          fluorideApplied: pick([true, true, true, false]),
          fluorideMethod: 1,
        };
  return {
    ...findings,
    consent: 'given',
    consentDate: '2021-01-01',
    examinerId: pick(doctors),
    operatorId: pick(doctors),
    examDate: day([1, 2]),
    treatmentDate: day([2, 3]),
  };
}

const edit = (row, values) =>
  admin.call('PUT', `${CASES}/${row.id}`, { body: { version: row.version, ...values } });
const post = (path, body) => admin.call('POST', path, { body });
const examined = ({ cases }) => cases.filter(({ status }) => status !== 1);
const childOf = ({ name, gender, birthDate, idCard }) => ({ name, gender, birthDate, idCard });
const fluoride = (rows) => rows.filter(({ modelTypeId }) => modelTypeId === FLUORIDE);

const STEPS = {
  create(pick, world) {
    const model = pick(world.models);
    const exam = pick([{}, examFor(pick, world, model), examFor(pick, world, model)]);
    const child = newChild(pick([{}, {}, { idCard: null }]));
    return post(CASES, { modelId: model.id, ...child, ...exam });
  },
  examine(pick, world, row = pick(world.cases)) {
    return edit(row, examFor(pick, world, row));
  },
  examineAgain: (pick, world) =>
    STEPS.examine(pick, world, pick(world.cases.filter(({ yearType }) => yearType === 2))),
  changeOperator: (pick, world, row = pick(examined(world))) =>
    edit(row, { operatorId: pick(doctors) }),
  /** Another doctor seals, some weeks later, what is still to be sealed. */
  async secondSitting(pick, world) {
    const row = pick(
      world.cases.filter((each) => each.modelTypeId === SEALANT && each.yearType === 1),
    );
    const half = { 16: SEALED, 26: SEALED, 36: OPEN, 46: OPEN };
    const { code, data } = await edit(row, { ...examFor(pick, world, row), teeth: half });
    const later = { teeth: molars(SEALED), operatorId: pick(doctors), treatmentDate: '2021-03-28' };
    return code === 200 ? edit(data, later) : { code };
  },
  withdraw: (pick, world) =>
    edit(pick(world.cases), { consent: 'withdrawn', consentDate: '2021-08-01' }),
  review(pick, world, rows = [1, 2, 3].map(() => pick(examined(world)))) {
    const cases = rows.map(({ id, version }) => ({ id, version }));
    return post(`${CASES}/review`, {
      cases,
      ...pick([{ verify: 1 }, { verify: 2, reason: '存疑' }]),
    });
  },
  remove: (pick, world) => admin.call('DELETE', `${CASES}/${pick(world.cases).id}`),
  /** The child's other round, keyed in before or after this one. */
  async enrolElsewhere(pick, { cases, models }) {
    const child = newChild();
    const inRound = (round) => pick(fluoride(models).filter(({ yearType }) => yearType === round));
    const [one, other] = pick([
      [1, 2],
      [2, 1],
    ]).map(inRound);
    await post(CASES, { modelId: one.id, ...child, ...examFor(pick, { cases }, one) });
    return post(`${MODELS}/${other.id}/enrol`, childOf(child));
  },
  revisit(pick, { cases = [], models }) {
    const firsts = models.filter(({ yearType }) => yearType === 1);
    const owing = firsts.filter(({ id }) =>
      cases.some(({ modelId, followUp }) => modelId === id && followUp === 2),
    );
    return post(`${MODELS}/${pick(owing.length > 0 ? owing : firsts).id}/revisit`, {
      startDate: '2021-05-01',
      endDate: '2021-07-31',
    });
  },
  async moveSchool(pick, { models }) {
    await area.change(SCHOOLS, pick(models.filter(({ schoolId }) => schoolId)).schoolId, {
      regionCode: pick(DISTRICTS),
    });
    return { code: 200 };
  },
  async correctPlace(pick, { models }) {
    await admin.change(MODELS, pick(models).id, { regionCode: pick(DISTRICTS) });
    return { code: 200 };
  },
  /** A revisit and its first visit, two saves of one case and a new case, all at once. */
  async race(pick, world) {
    const revisit = pick(world.cases.filter(({ firstCaseId }) => firstCaseId));
    const first = world.cases.find(({ id }) => id === revisit.firstCaseId);
    const other = pick(world.cases);
    const answers = await Promise.all([
      STEPS.examine(pick, world, revisit),
      STEPS.changeOperator(pick, world, first),
      STEPS.review(pick, world, [pick([first, revisit])]),
      STEPS.examine(pick, world, other),
      STEPS.examine(pick, world, other),
      STEPS.create(pick, world),
    ]);
    return answers.find(({ code }) => code === 500) ?? answers[0];
  },
};

function anyQuery(pick) {
  return {
    ...pick(ROUNDS),
    by: pick(['model', 'hospital', 'doctor', 'school', 'region', 'month']),
    ...pick([{}, {}, { approvedOnly: true }]),
    ...pick([{}, {}, { dateFrom: '2021-02-15', dateTo: '2021-06-15' }]),
    ...pick([
      {},
      {},
      {},
      { regionCode: pick(DISTRICTS) },
      { doctorId: pick([...doctors, 'none']) },
    ]),
  };
}

async function expectRecount(world, query) {
  const amounts = amountsIn(world, query);
  const { list, sum } = await admin.get(STATISTICS, { ...query, year: world.year });
  expect(sum, JSON.stringify(query)).toEqual(sumOf(amounts));
  const groups = list.filter((row) => COUNTS.some((name) => row[name] > 0));
  expect(new Set(groups.map(({ id }) => id))).toEqual(
    new Set(amounts.map((each) => each[query.by])),
  );
  for (const group of groups) {
    expect(group).toMatchObject(sumOf(amounts.filter((each) => each[query.by] === group.id)));
  }
  for (const [name, { mean }] of Object.entries(INDICATORS)) {
    const ratios = mean ? [] : [sum, ...list].map((row) => indicatorRatio(name, row));
    expect(ratios.filter(({ numerator, denominator }) => numerator > denominator)).toEqual([]);
  }
  amounts.forEach(({ name }) => note(name));
}

async function expectCasesBehind(world, { by: _by, ...query }, pick) {
  const amounts = amountsIn(world, query);
  const count = pick([...amounts.map(({ name }) => name), 'enrolled']);
  const behind = casesBehind(amounts, count);
  const page = pick([1, 1, 2]);
  const answer = await admin.get(`${STATISTICS}/cases`, {
    ...query,
    year: world.year,
    count,
    page,
    perPage: 3,
  });
  expect([answer.total, answer.sum]).toEqual([behind.length, sumOf(amounts)[count]]);
  expect(answer.list.map(({ id, counted }) => [id, counted])).toEqual(
    behind.slice(page * 3 - 3, page * 3),
  );
}

async function newYear(year, pick) {
  const schools = await admin.rows(SCHOOLS, { type: 2 });
  const common = { year, startDate: '2021-01-10', endDate: '2021-03-31', doctorIds: doctors };
  for (const modelTypeId of [SEALANT, FLUORIDE]) {
    const model = await newModel({ ...common, modelTypeId, schoolId: pick(schools).id });
    await newModel({ ...common, modelTypeId, appointment: true, campusId: pick(campuses).id });
    for (let count = 0; count < 5; count++) {
      await admin.post(CASES, {
        modelId: model.id,
        ...newChild(),
        ...examFor(pick, { cases: [] }, model),
      });
    }
    const { code } = await STEPS.revisit(pick, { models: [model] });
    note(code === 200 ? 'revisit' : 'refused');
  }
  // Races end differently from run to run, so the second round's counts are not left to them.
  const world = await worldOf(year);
  for (const row of world.cases.filter(({ yearType }) => yearType === 2)) {
    await edit(row, { ...examFor(pick, world, row), confirmed: ['toothChange'] });
  }
}

test('statistics equal a recount after any creates, edits, reviews, deletions, races and moves', async () => {
  let year = 2000;
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat())), async (numbers) => {
      const pick = (items) => items[numbers.next().value % items.length];
      await newYear(++year, pick);
      let world = await worldOf(year);
      for (let count = 0; count < 45; count++) {
        const step = pick([...Object.keys(STEPS), 'examineAgain', 'race']);
        const { code, message } = await STEPS[step](pick, world);
        // A step may break a rule and be refused, which must leave the figures right too.
        expect(code, `${step}: ${message}`).toBeOneOf([200, 400, 409]);
        note(code === 200 ? step : 'refused');
        world = await worldOf(year);
        const query = anyQuery(pick);
        await Promise.all([
          ...ROUNDS.map((round) => expectRecount(world, { ...round, by: 'doctor' })),
          expectRecount(world, query),
          expectCasesBehind(world, query, pick),
        ]);
      }
    }),
    { seed: 20_210_315, numRuns: 2, endOnFailure: true },
  );
  expect([...Object.keys(STEPS), 'refused', ...COUNTS].filter((what) => !seen[what])).toEqual([]);

  const stored = () =>
    site.query('select * from tally order by model_id, grain, doctor_id, day, pending, case_id');
  const kept = await stored();
  await site.db.transaction(recount);
  expect(await stored()).toEqual(kept);
});
