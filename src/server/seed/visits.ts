// A school's year: a first visit and its revisit. The cases skip the gateway, which is too slow for
// a million; the clinical rules still complete each one, and the tally and the census are kept.
import { addDays, today } from '@/config';
import { FollowUp, Verify } from '@/dental/case';
import { checkCase } from '@/dental/exam';
import { Programme, Round } from '@/dental/form';
import { emptyValue } from '@/engine/core/parse';
import type { RowOf, Values } from '@/engine/core/resource';
import { insertRows, tableOf } from '@/engine/server/database';
import { keepingCensus } from '@/engine/server/database/census';
import { create, type Context } from '@/engine/server/gateway';
import { followCases } from '@/features/referrals/server';
import { keepingTally } from '@/features/statistics/server';
import {
  addChildren,
  loadModelSetup,
  revisitValues,
  type ModelSetup,
  type ModelType,
} from '@/features/visits/server';
import { caseResource, type CaseValues } from '@/resources/case';
import { model } from '@/resources/model';
import type { school } from '@/resources/school';
import { child, inventConsent, inventExam, type Day, type Random } from '../demo/exams';
import type { Team } from '.';

const CHILDREN = 160;
const CLASS_SIZE = 40;
const CLASSES_A_DAY = 2;
const DOCTORS_A_MODEL = 3;
const SHARE_REVIEWED = 0.9;

const BLANK = Object.fromEntries(
  Object.entries(caseResource.fields).map(([name, field]) => [name, emptyValue(field)]),
);

export interface Plan {
  readonly context: Context;
  readonly random: Random;
  readonly team: Team;
  readonly school: RowOf<typeof school>;
  readonly type: ModelType;
  readonly year: number;
  /** The first child's serial number. */
  readonly serial: number;
  /** The most cases to add. */
  readonly room: number;
}

async function schedule(plan: Plan, firstDay: string, more: Values): Promise<ModelSetup> {
  const { context, random, team, year } = plan;
  const startDate = addDays(firstDay, Math.floor(random() * 90));
  const lead = Math.floor(random() * (team.doctorIds.length - DOCTORS_A_MODEL + 1));
  const { id } = await create(context, model, {
    modelTypeId: plan.type.id,
    year,
    schoolId: plan.school.id,
    hospitalId: team.hospitalId,
    campusId: team.campusId,
    edition: 'government',
    doctorIds: team.doctorIds.slice(lead, lead + DOCTORS_A_MODEL),
    startDate,
    endDate: addDays(startDate, 4),
    ...more,
  });
  return loadModelSetup(context, id);
}

function examDay({ random }: Plan, { model: scheduled }: ModelSetup, { className }: Values): Day {
  const startDate = addDays(
    scheduled.startDate,
    Math.floor((Number(className) - 1) / CLASSES_A_DAY),
  );
  return { random, model: { ...scheduled, startDate }, pathogenIds: [], underWay: false };
}

function examined(plan: Plan, setup: ModelSetup, enrolled: Values, first?: CaseValues): CaseValues {
  const { id, schoolId, hospitalId, modelTypeId, year, yearType, edition } = setup.model;
  const findings = inventExam(examDay(plan, setup, enrolled), enrolled.consent, first?.teeth);
  const { values, problems } = checkCase({ ...BLANK, ...enrolled, ...findings } as CaseValues, {
    form: setup.form,
    first: plan.type.type === Programme.sealant ? first?.teeth : undefined,
    today: today(),
  });
  if (Object.keys(problems).length > 0) {
    throw new Error(`A synthetic case breaks the rules: ${JSON.stringify(problems)}`);
  }
  const reviewed = values.examDate && plan.random() < SHARE_REVIEWED;
  return {
    ...values,
    modelId: id,
    schoolId,
    hospitalId,
    modelTypeId,
    year,
    yearType,
    edition,
    schoolType: setup.schoolType,
    verify: reviewed ? Verify.approved : Verify.pending,
    followUp: FollowUp.none,
  };
}

async function insert({ context }: Plan, cases: readonly Values[]): Promise<number[]> {
  const { db, principal } = context;
  const authors = { createdBy: principal.name, updatedBy: principal.name };
  const write = (): Promise<number[]> => insertRows(db, tableOf(caseResource), cases, authors);
  const ids = await keepingTally(db, [], () => keepingCensus(db, caseResource, [], write));
  await followCases(context, ids);
  return ids;
}

/** Gives the number of cases added. */
export async function addSchoolYear(plan: Plan): Promise<number> {
  const { year, serial, room } = plan;
  const sealant = plan.type.type === Programme.sealant;
  const first = await schedule(plan, `${year}-09-10`, {});
  const cases = Array.from({ length: Math.min(CHILDREN, room) }, (_, index) => {
    const enrolled = {
      ...child(serial + index, year - (sealant ? 8 : 4)),
      grade: 2,
      className: String(1 + Math.floor(index / CLASS_SIZE)),
    };
    return examined(plan, first, { ...enrolled, ...inventConsent(examDay(plan, first, enrolled)) });
  });
  const due = cases
    .filter(({ sealedTeeth, examDate }) => (sealant ? sealedTeeth > 0 : examDate))
    .slice(0, room - cases.length);
  for (const each of due) {
    each.followUp = FollowUp.hasRevisit;
  }
  const childIds = await addChildren(plan.context, first.model.edition, cases);
  cases.forEach((each, at) => (each.childId = childIds[at] ?? 0));
  const ids = await insert(plan, cases);
  if (due.length > 0) {
    const link = { yearType: Round.revisit, firstModelId: first.model.id };
    const revisit = await schedule(plan, `${year + 1}-03-10`, link);
    const again = due.map((each) => {
      const enrolled = revisitValues(
        { ...each, id: ids[cases.indexOf(each)] ?? 0 },
        revisit.model.id,
      );
      return examined(plan, revisit, enrolled, each);
    });
    await insert(plan, again);
  }
  return cases.length + due.length;
}
