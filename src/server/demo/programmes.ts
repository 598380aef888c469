// Two school years of both programmes: the last one finished and revisited, and this one under way.
import { and } from 'drizzle-orm';
import { addDays, schoolYearOf, today } from '../../config/calendar';
import { Verify } from '../../dental/case';
import { Programme, Round } from '../../dental/form';
import type { RowOf, Values } from '../../engine/core/resource';
import {
  addMany,
  assign,
  create,
  readAll,
  readLocked,
  type Context,
} from '../../engine/server/gateway';
import type { Case, Model } from '../../features/visits/calls';
import { inModel, isExamined, revisitValues, type ModelType } from '../../features/visits/server';
import { caseResource } from '../../resources/case';
import { doctor } from '../../resources/doctor';
import { hospital } from '../../resources/hospital';
import { model } from '../../resources/model';
import { modelType } from '../../resources/modelType';
import { pathogen } from '../../resources/pathogen';
import { quota } from '../../resources/quota';
import { school } from '../../resources/school';
import { child, seeded, type Random } from './children';
import { consentOf, examOf, type Day } from './exams';
import { clinic, demoHospitals, hangzhou, ningbo, xiaoshan } from './places';

const CLASS_SIZE = 12;
const CLASSES = 2;

/** The hospitals that have done programme work, in several cities and two provinces. */
const ACTIVE = [
  hangzhou,
  xiaoshan,
  ningbo,
  clinic,
  ...demoHospitals.filter(({ regionCode }) => ['330302', '460106'].includes(regionCode)),
];

interface Setting {
  readonly context: Context;
  readonly random: Random;
  readonly pathogenIds: readonly number[];
  readonly type: ModelType;
  /** What the school's models have in common. */
  readonly common: Values;
  readonly firstSerial: number;
}

function schedule(
  { context, common }: Setting,
  year: number,
  startDate: string,
  more: Values = {},
): Promise<Model> {
  return create(context, model, {
    ...common,
    year,
    startDate,
    endDate: addDays(startDate, 9),
    ...more,
  });
}

/** Sealant sees a new second grade each year. Fluoride sees the same children, a year older. */
function rosterOf(
  { type, firstSerial }: Setting,
  { id, year }: Model,
  firstYear: number,
): Values[] {
  const [offset, birthYear, grade] =
    type.type === Programme.sealant
      ? [(year - firstYear) * 50, year - 8, 2]
      : [0, firstYear - 4, 2 + year - firstYear];
  return Array.from({ length: CLASSES * CLASS_SIZE }, (_, index) => ({
    ...child(firstSerial + offset + index, birthYear),
    modelId: id,
    grade,
    className: String(1 + Math.floor(index / CLASS_SIZE)),
  }));
}

export async function approveAll(context: Context, { id }: Model): Promise<Case[]> {
  const cases = await readLocked(context, caseResource, and(inModel(id), isExamined));
  await assign(context, caseResource, cases, { verify: Verify.approved }, 'review');
  return cases;
}

async function fillLastYear(setting: Setting, year: number): Promise<void> {
  const { context, type } = setting;
  const first = await schedule(setting, year, `${year}-10-15`);
  const day: Day = { ...setting, model: first, underWay: false };
  const roster = rosterOf(setting, first, year).map((each): Values => ({
    ...each,
    ...consentOf(day),
  }));
  await addMany(
    context,
    caseResource,
    roster.map((each) => ({ ...each, ...examOf(day, each.consent) })),
  );
  const due = (await approveAll(context, first)).filter(
    ({ sealedTeeth }) => type.type === Programme.fluoride || sealedTeeth > 0,
  );
  const revisit = await schedule(setting, year, `${year + 1}-04-15`, {
    yearType: Round.revisit,
    firstModelId: first.id,
  });
  const again = due.map((each) => ({
    ...revisitValues(each, revisit.id),
    ...examOf({ ...day, model: revisit }, each.consent, each.teeth),
  }));
  await addMany(context, caseResource, again);
  await approveAll(context, revisit);
}

/** The first class has been examined and awaits review. The second has only handed in its consent. */
async function fillThisYear(setting: Setting, year: number): Promise<void> {
  const [firstDay, twoDaysAgo] = [`${year}-09-01`, addDays(today(), -2)];
  const current = await schedule(setting, year, twoDaysAgo < firstDay ? firstDay : twoDaysAgo);
  const day: Day = { ...setting, model: current, underWay: true };
  const roster = rosterOf(setting, current, year - 1).map((each): Values => ({
    ...each,
    ...consentOf(day),
  }));
  await addMany(
    setting.context,
    caseResource,
    roster.map((each, index) => ({
      ...each,
      ...(index < CLASS_SIZE && examOf(day, each.consent)),
    })),
  );
}

async function fillHospital(
  base: Pick<Setting, 'context' | 'random' | 'pathogenIds'>,
  { id: hospitalId, editions }: RowOf<typeof hospital>,
): Promise<void> {
  const { context } = base;
  const year = schoolYearOf(today());
  const ofHospital = <Row extends Values>(rows: Row[]): Row[] =>
    rows.filter((row) => row.hospitalId === hospitalId).reverse();
  const schools = ofHospital(await readAll(context, school));
  const doctorIds = ofHospital(await readAll(context, doctor))
    .slice(0, 3)
    .map(({ id }) => id);
  for (const type of await readAll(context, modelType)) {
    const sealant = type.type === Programme.sealant;
    const owner = { hospitalId, modelTypeId: type.id, edition: editions[0] };
    const schoolId = schools.find((each) => each.type === (sealant ? 2 : 1))?.id;
    const setting = {
      ...base,
      type,
      common: { ...owner, schoolId, doctorIds },
      firstSerial: hospitalId * 200 + (sealant ? 0 : 100),
    };
    await addMany(
      context,
      quota,
      [year - 1, year].map((each) => ({ ...owner, year: each, amount: sealant ? 60 : 24 })),
    );
    await fillLastYear(setting, year - 1);
    await fillThisYear(setting, year);
  }
}

export async function fillProgrammes(context: Context): Promise<void> {
  const pathogenIds = (await readAll(context, pathogen))
    .filter(({ advice }) => advice)
    .map(({ id }) => id);
  const base = { context, random: seeded(20_260_901), pathogenIds };
  for (const row of await readAll(context, hospital)) {
    if (ACTIVE.some(({ name }) => name === row.name)) {
      await fillHospital(base, row);
    }
  }
}
