// Province-wide statistics calls, against a plain GROUP BY over the same cases.
import assert from 'node:assert/strict';
import { Client, PHONES } from '../test/support/client';
import { medianOf, report, reportRatio } from './measure';
import { provinceAdmin } from './province';

const STATISTICS = '/api/fad/statistics';
const ROUND = { modelTypeId: 1, yearType: 1 };
const AIM_MS = 50;
const LEAST_SPEED_UP = 10;

const KEYS = {
  model: 'this.model_id',
  hospital: 'this.hospital_id',
  doctor: 'this.examiner_id',
  school: 'this.school_id',
  region: 'model.region_code',
  month: "date_trunc('month', this.exam_date::timestamp)",
};

const sumOf = (amount, name) => `sum((${amount})::integer) filter (where verify <> 2) as "${name}"`;
const teeth = (test) => `count(*) filter (where ${test})`;

const OF_COLUMNS = [
  'count(*) as enrolled',
  sumOf('status > 1', 'examined'),
  sumOf("consent = 'given'", 'consented'),
  sumOf('sealed_teeth', 'sealedTeeth'),
];

const OF_TEETH = [
  sumOf('indicated > 0', 'indicatedChildren'),
  sumOf('decayed + missing + filled > 0', 'cariesChildren'),
  ...['decayed', 'missing', 'filled'].map((kind) => sumOf(kind, `${kind}Teeth`)),
];

const MOUTH = `cross join lateral (
  select ${teeth("value->>'code' in ('1', '2')")} as decayed, ${teeth("value->>'code' = '4'")} as missing,
    ${teeth("value->>'code' = '3'")} as filled, ${teeth("value->'indicated' = 'true' and sealed_before->key is null")} as indicated
  from jsonb_each(teeth)) as mouth`;

/** Without the teeth it cannot give the caries figures, but it is the cheapest that a scan can be. */
function plainQuery(by, { withTeeth }) {
  return `
    select ${KEYS[by]} as key, ${[...OF_COLUMNS, ...(withTeeth ? OF_TEETH : [])].join()}
    from diagnose this join model on model.id = coalesce(this.counted_in_id, this.model_id) ${withTeeth ? MOUTH : ''}
    where this.model_type_id = ${ROUND.modelTypeId} and this.year_type = ${ROUND.yearType}
      and this.edition = 'government' and model.region_code like '33%'
    group by 1`;
}

export async function benchStatistics({ url, database }) {
  const admin = await provinceAdmin(url);
  const [, lastYear] = await admin.get('/api/fad/model/year/list');
  const { rows } = await database.query(plainQuery('region', { withTeeth: true }));
  const { sum } = await admin.get(STATISTICS, ROUND);
  for (const name of Object.keys(rows[0]).slice(1)) {
    assert.equal(
      sum[name],
      rows.reduce((all, row) => all + Number(row[name]), 0),
      name,
    );
  }

  const calls = [
    ...Object.keys(KEYS).map((by) => ({ name: `by ${by}`, by, path: '', query: { ...ROUND, by } })),
    ...['hospital', 'doctor'].map((by) => ({
      name: `workload by ${by}`,
      by,
      path: '/workload',
      query: { ...ROUND, by },
    })),
    { name: 'quotas', by: 'hospital', path: '/quota', query: { modelTypeId: 1, year: lastYear } },
    {
      name: 'quotas by region',
      by: 'region',
      path: '/quota',
      query: { modelTypeId: 1, year: lastYear, level: 'city' },
    },
    {
      name: 'cases behind a number',
      by: 'model',
      path: '/cases',
      query: { ...ROUND, count: 'decayedTeeth' },
    },
  ];
  for (const { name, by, path, query } of calls) {
    const time = await medianOf(41, () => admin.get(STATISTICS + path, query));
    report(`Statistics, ${name}`, time, { aim: AIM_MS });
    for (const withTeeth of [true, false]) {
      const plain = await medianOf(3, () => database.query(plainQuery(by, { withTeeth })));
      const what = `  against ${plain.toFixed(0)} ms for the plain query${withTeeth ? '' : ' without teeth'}`;
      reportRatio(what, plain / time, withTeeth ? { least: LEAST_SPEED_UP } : {});
    }
  }

  const root = await Client.signIn(url, PHONES.superAdmin);
  report(
    'Evaluating every warning rule',
    await medianOf(3, () => root.post('/api/fad/warning/evaluate')),
  );
  report("The province's Home", await medianOf(5, () => admin.get('/api/home/work')));
}
