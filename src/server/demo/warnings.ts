// Work that has gone wrong, and the warnings that the rules raise about the whole demo.
import { and, eq } from 'drizzle-orm';
import { schoolYearOf, today } from '@/config';
import { Verify } from '@/dental/case';
import { Programme } from '@/dental/form';
import { columnOf } from '@/engine/server/database';
import {
  addMany,
  assign,
  create,
  readAll,
  readLocked,
  type Context,
} from '@/engine/server/gateway';
import type { Model } from '@/features/visits/calls';
import { inModel, isExamined } from '@/features/visits/server';
import { evaluate } from '@/features/warnings/server';
import { caseResource } from '@/resources/case';
import { model } from '@/resources/model';
import { school } from '@/resources/school';
import { warning } from '@/resources/warning';
import { child, inventConsent, inventExam, seeded, type Day } from './exams';
import { clinic, hangzhou } from './organisation';
import { approveAll } from './programmes';

const CLASS_SIZE = 28;
const FIRST_SERIAL = 40_000;

/** The same team's model at another school last winter, left unfinished and never revisited. */
async function fillNeglected(context: Context, { year, type, ...like }: Model): Promise<void> {
  const sealant = type === Programme.sealant;
  const { hospitalId, modelTypeId, doctorIds, edition } = like;
  const schools = await readAll(context, school, eq(columnOf(school, 'hospitalId'), hospitalId));
  const neglected = await create(context, model, {
    hospitalId,
    modelTypeId,
    doctorIds,
    edition,
    schoolId: schools.find((each) => each.type === (sealant ? 2 : 1))?.id,
    year: year - 1,
    startDate: `${year}-01-05`,
    endDate: `${year}-01-09`,
  });
  const day: Day = {
    random: seeded(year * 4099),
    model: neglected,
    pathogenIds: [],
    underWay: true,
  };
  const cases = Array.from({ length: CLASS_SIZE }, (_, index) => {
    const consent = inventConsent(day);
    return {
      ...child(FIRST_SERIAL + like.id * CLASS_SIZE + index, year - (sealant ? 9 : 5)),
      modelId: neglected.id,
      grade: 2,
      className: '1',
      ...consent,
      ...inventExam(day, consent.consent),
    };
  });
  await addMany(context, caseResource, cases);
  await approveAll(context, neglected);
}

/** One of the cases that the team's first doctor examined. */
async function rejectOne(context: Context, { id, doctorIds }: Model): Promise<void> {
  const examined = await readLocked(context, caseResource, and(inModel(id), isExamined));
  const theirs = examined.filter(({ examinerId }) => examinerId === doctorIds[0]).slice(-1);
  const verdict = { verify: Verify.rejected, rejectReason: '牙位记录与纸质登记表不一致，请核对' };
  await assign(context, caseResource, theirs, verdict, 'review');
}

/** Last year's children at high risk were seen to at the time. */
async function handleOldRisks(context: Context, year: number): Promise<void> {
  const old = and(eq(columnOf(warning, 'kind'), 'highRisk'), eq(columnOf(warning, 'year'), year));
  const handled = {
    status: 'handled',
    note: '已向家长发放结果通知单，建议尽早到院治疗。',
    handledBy: context.principal.name,
    closedAt: new Date().toISOString(),
  };
  await assign(context, warning, await readLocked(context, warning, old), handled, 'handle');
}

export async function fillWarnings(context: Context): Promise<void> {
  const year = schoolYearOf(today());
  const current = await readAll(context, model, eq(columnOf(model, 'year'), year));
  for (const each of current.filter(({ appointment }) => !appointment).reverse()) {
    const sealant = each.type === Programme.sealant;
    const at = ({ name }: { name: string }): boolean => each.names.hospitalId === name;
    if (at(hangzhou) || (at(clinic) && sealant)) {
      await fillNeglected(context, each);
    }
    if (at(hangzhou) && !sealant) {
      await rejectOne(context, each);
    }
  }
  await evaluate(context);
  await handleOldRisks(context, year - 1);
}
