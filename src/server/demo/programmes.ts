// Two school years of both programmes: the last one finished and revisited, and this one under way.
import { and } from 'drizzle-orm';
import { addDays, schoolYearOf, today } from '@/config';
import { Verify } from '@/dental/case';
import { Programme, Round } from '@/dental/form';
import { hasSealed } from '@/dental/teeth';
import type { RowOf, Values } from '@/engine/core/resource';
import {
  addMany,
  assign,
  create,
  createMany,
  readAll,
  readLocked,
  update,
  type Context,
} from '@/engine/server/gateway';
import type { Case, Model } from '@/features/visits/calls';
import {
  inModel,
  isExamined,
  placeChildren,
  revisitValues,
  type Child,
  type ModelType,
} from '@/features/visits/server';
import { caseResource } from '@/resources/case';
import { category } from '@/resources/category';
import { doctor } from '@/resources/doctor';
import { hospital } from '@/resources/hospital';
import { model } from '@/resources/model';
import { modelType } from '@/resources/modelType';
import { pathogen } from '@/resources/pathogen';
import { question } from '@/resources/question';
import { quota } from '@/resources/quota';
import { school } from '@/resources/school';
import { fillChildren } from './children';
import { child, inventConsent, inventExam, seeded, type Day, type Random } from './exams';
import { clinic, demoHospitals, hangzhou, ningbo, xiaoshan } from './organisation';

const PATHOGENS = {
  口腔卫生: {
    菌斑较多: '请每天早晚帮孩子刷牙，每次至少两分钟，并使用含氟牙膏。',
    牙龈红肿: '刷牙时要刷到牙齿和牙龈交界处；两周后仍出血请就诊。',
  },
  饮食习惯: {
    常吃甜食: '少吃糖果、少喝含糖饮料，吃完后漱口。',
    睡前进食: '晚上刷牙后，除白开水外不要再吃喝任何东西。',
  },
  牙齿发育: {
    乳牙滞留: '恒牙已长出而乳牙未掉，请尽快到口腔科检查。',
    牙列不齐: '建议到口腔正畸科咨询是否需要早期矫治。',
  },
};

const QUESTIONS = [
  { question: '每天刷牙几次？', kind: 'single', options: '两次及以上\n一次\n不是每天刷' },
  { question: '平时用哪些清洁用品？', kind: 'multiple', options: '含氟牙膏\n牙线\n漱口水' },
  { question: '每周喝几次含糖饮料？', kind: 'number' },
];

export async function fillTypeSettings(context: Context): Promise<void> {
  for (const [order, [name, members]] of Object.entries(PATHOGENS).entries()) {
    const { id: parentId } = await create(context, pathogen, { name, order });
    await createMany(
      context,
      pathogen,
      Object.entries(members).map(([member, advice], place) => ({
        name: member,
        advice,
        parentId,
        order: place,
      })),
    );
  }
  const categoryId = (await readAll(context, category))[0]?.id;
  const questions = await createMany(
    context,
    question,
    QUESTIONS.map((each, order) => ({ ...each, categoryId, order })),
  );
  for (const { id, version, type } of await readAll(context, modelType)) {
    const asked = questions.slice(0, type === Programme.sealant ? 3 : 1);
    await update(context, modelType, id, { version, questionIds: asked.map((each) => each.id) });
  }
}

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
function inventRoster({ type, firstSerial }: Setting, day: Day, firstYear: number): Values[] {
  const { id, year } = day.model;
  const [offset, birthYear, grade] =
    type.type === Programme.sealant
      ? [(year - firstYear) * 50, year - 8, 2]
      : [0, firstYear - 4, 2 + year - firstYear];
  return Array.from({ length: CLASSES * CLASS_SIZE }, (_, index) => ({
    ...child(firstSerial + offset + index, birthYear),
    modelId: id,
    grade,
    className: String(1 + Math.floor(index / CLASS_SIZE)),
    ...inventConsent(day),
  }));
}

export async function approveAll(context: Context, { id }: Model): Promise<Case[]> {
  const cases = await readLocked(context, caseResource, and(inModel(id), isExamined));
  await assign(context, caseResource, cases, { verify: Verify.approved }, 'review');
  return cases;
}

/** Adds the cases of a list, each under its child of an earlier year if there is one. */
async function addCases(context: Context, visit: Model, roster: readonly Values[]): Promise<void> {
  const placements = await placeChildren(context, visit, roster as Child[]);
  await addMany(
    context,
    caseResource,
    placements.map((placement, at) => ({
      ...roster[at],
      childId: placement.outcome === 'added' ? placement.childId : null,
    })),
  );
}

async function fillLastYear(setting: Setting, year: number): Promise<void> {
  const { context, type } = setting;
  const first = await schedule(setting, year, `${year}-10-15`);
  const day: Day = { ...setting, model: first, underWay: false };
  const roster = inventRoster(setting, day, year);
  await addMany(
    context,
    caseResource,
    roster.map((each) => ({ ...each, ...inventExam(day, each.consent) })),
  );
  const due = (await approveAll(context, first)).filter(
    (row) => type.type === Programme.fluoride || hasSealed(row),
  );
  const revisit = await schedule(setting, year, `${year + 1}-04-15`, {
    yearType: Round.revisit,
    firstModelId: first.id,
  });
  const again = due.map((each) => ({
    ...revisitValues(each, revisit.id),
    ...inventExam({ ...day, model: revisit }, each.consent, each.teeth),
  }));
  await addMany(context, caseResource, again);
  await approveAll(context, revisit);
}

/** The first class has been examined and awaits review. The second has only handed in its consent. */
async function fillThisYear(setting: Setting, year: number): Promise<void> {
  const [firstDay, twoDaysAgo] = [`${year}-09-01`, addDays(today(), -2)];
  const current = await schedule(setting, year, twoDaysAgo < firstDay ? firstDay : twoDaysAgo);
  const day: Day = { ...setting, model: current, underWay: true };
  const roster = inventRoster(setting, day, year - 1);
  await addCases(
    setting.context,
    current,
    roster.map((each, index) => ({
      ...each,
      ...(index < CLASS_SIZE && inventExam(day, each.consent)),
    })),
  );
}

async function fillHospital(
  base: Pick<Setting, 'context' | 'random' | 'pathogenIds'>,
  { id: hospitalId, name, editions }: RowOf<typeof hospital>,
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
    // A hospital that serves one district has its quota for that district.
    const [district, another] = new Set(schools.map(({ regionCode }) => regionCode));
    const planned = { ...owner, regionCode: another ? null : district };
    await addMany(
      context,
      quota,
      [year - 1, year].map((each) => ({ ...planned, year: each, amount: sealant ? 60 : 24 })),
    );
    if (name === hangzhou.name && !sealant) {
      await fillChildren(context, setting.common);
    }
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
