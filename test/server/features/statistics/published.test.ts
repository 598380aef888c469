// Published figures, entered as cases through the API. The kappa example is in supervision.test.ts.
import { expect, test } from 'vitest';
import { indicatorRatio, ratioText } from '../../../../src/dental/indicators';
import { importInto } from '../../../support/imports';
import { CASES, MODELS, SEALANT, startProgramme } from '../../../support/programme';

const MOLARS = [16, 26, 36, 46];
const CHILD = ['模型', '姓名', '性别', '出生日期', '身份证号'];
const EXAM = ['知情同意', '同意书日期', '检查医生', '检查日期', '操作医生', '操作日期'];

const { root, admin, doctor, newModel, newChild } = await startProgramme();
const doctorName = (await doctor.get('/user')).name;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each entry has the `child`, and may have `consent` and the cells of its four `molars`. */
async function enter(model, day, entries) {
  const rows = entries.map(({ child, consent, molars }) => [
    model.name,
    child.name,
    '男女'[child.gender],
    child.birthDate,
    child.idCard,
    ...(consent ? ['同意', `${model.year}-09-20`] : ['', '']),
    ...(molars ? [doctorName, day, doctorName, day, ...molars] : times(8, () => '')),
  ]);
  const { faults } = await importInto(admin, CASES, [[...CHILD, ...EXAM, ...MOLARS], ...rows]);
  expect(faults.slice(0, 3)).toEqual([]);
}

async function figuresOf({ year, yearType }, ...indicators) {
  const { sum } = await admin.get('/api/fad/statistics', { modelTypeId: SEALANT, year, yearType });
  return { ...sum, rates: indicators.map((name) => ratioText(indicatorRatio(name, sum))) };
}

async function rateWarningsOn({ id: modelId }) {
  const warnings = await root.rows('/api/fad/warning', { modelId });
  return warnings
    .filter(({ kind }) => kind.endsWith('Rate'))
    .map(({ kind, figure }) => [kind, figure]);
}

test("Haiyan county's programme report gives its rates, and a sealing warning only", async () => {
  // 872 children with three sealed teeth and 1,360 with two make the 5,336 that were rechecked.
  const sealedOf = (index) => (index < 872 ? 3 : index < 2232 ? 2 : 0);
  const children = times(3769, () => newChild());
  const first = await newModel();
  await enter(
    first,
    '2020-10-02',
    children.map((child, index) => ({
      child,
      consent: index < 3398,
      molars:
        index < 3258 &&
        times(4, (place) =>
          place < sealedOf(index) ? '已封闭' : place === 0 && index < 2520 ? '不配合' : '0',
        ),
    })),
  );
  const revisit = await admin.post(`${MODELS}/${first.id}/revisit`, {
    startDate: '2021-04-01',
    endDate: '2021-04-09',
  });
  const recheck = (index, place) =>
    place === 0 && index < 529 ? '0；全部脱落；重新封闭' : '6；保留：完好';
  await enter(
    revisit,
    '2021-04-02',
    times(2232, (index) => ({
      child: children[index],
      molars: times(4, (place) => (place < sealedOf(index) ? recheck(index, place) : '0')),
    })),
  );

  expect(await figuresOf(first, 'consentedExamRate', 'examRate', 'sealingRate')).toMatchObject({
    enrolled: 3769,
    consented: 3398,
    examined: 3258,
    indicatedChildren: 2520,
    sealedChildren: 2232,
    rates: ['95.88%', '86.44%', '88.57%'],
  });
  expect(await figuresOf(revisit, 'intactRate')).toMatchObject({
    recheckedTeeth: 5336,
    intactTeeth: 4807,
    sealedTeeth: 0,
    rates: ['90.09%'],
  });
  await root.post('/api/fad/warning/evaluate');
  expect(await rateWarningsOn(first)).toEqual([['sealingRate', 88.57]]);
  expect(await rateWarningsOn(revisit)).toEqual([]);
});

// doi:10.12290/xhyxzz.20200279
test("Hainan's survey of 12-year-olds gives its prevalence, mean DMFT and filled ratio", async () => {
  const affected = [...times(880, () => '1'), '4', ...times(139, () => '3')];
  const survey = await newModel({ year: 2021, startDate: '2021-10-01', endDate: '2021-10-09' });
  await enter(
    survey,
    '2021-10-02',
    // The 1,020 teeth are dealt out among the first 339 children.
    times(595, (index) => ({
      child: newChild(),
      molars: times(4, (place) => (index < 339 && affected[place * 339 + index]) || '0'),
    })),
  );
  expect(await figuresOf(survey, 'prevalence', 'meanDmft', 'filledRatio')).toMatchObject({
    examined: 595,
    cariesChildren: 339,
    decayedTeeth: 880,
    missingTeeth: 1,
    filledTeeth: 139,
    rates: ['56.97%', '1.71', '13.64%'],
  });
});
