import { and, eq, ne } from 'drizzle-orm';
import { idsOf, pick } from '@/config';
import { FollowUp, Verify } from '@/dental/case';
import { Programme, Round } from '@/dental/form';
import { sampleSizeFor } from '@/dental/schedule';
import { parseField } from '@/engine/core/parse';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  addMany,
  create,
  inTransaction,
  lockFields,
  read,
  readAll,
  unrestricted,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseField, refuseUnknown } from '@/engine/server/refusal';
import { caseResource, childFields } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import { model, samplePercent } from '@/resources/model';
import type { Case, Model, RevisitRequest } from '../calls';
import {
  caseColumn,
  drawAtRandom,
  hasSealedTooth,
  inModel,
  inSameRound,
  notErased,
} from './caseQueries';
import { managedType } from './models';

const REQUEST_FIELDS: (keyof RevisitRequest)[] = [
  'startDate',
  'endDate',
  'doctorIds',
  'samplePercent',
];

/** What a revisit takes from its first visit. */
const KEPT = [
  ...(Object.keys(childFields) as (keyof typeof childFields)[]),
  ...(['childId', 'consent', 'consentDate', 'contraindications'] as const),
];

type Due = Pick<Case, 'id' | (typeof KEPT)[number]>;

/** For sealant the sealed children, and for fluoride the whole roster, less any revisited or erased. */
async function dueCases(system: Context, first: Model): Promise<Due[]> {
  const sealed = and(hasSealedTooth, ne(caseColumn('verify'), Verify.rejected));
  const cases = await lockFields(
    system,
    caseResource,
    and(
      inModel(first.id),
      notErased,
      eq(caseColumn('followUp'), FollowUp.none),
      first.type === Programme.sealant ? sealed : undefined,
    ),
    KEPT,
  );
  const revisits = and(
    inSameRound({ ...first, yearType: Round.revisit }),
    hasId(
      caseResource,
      cases.map(({ childId }) => childId),
      'childId',
    ),
  );
  const found = await system.db
    .select({ childId: caseColumn('childId') })
    .from(tableOf(caseResource))
    .where(revisits);
  const elsewhere = new Set(found.map(({ childId }) => childId));
  return cases.filter(({ childId }) => !elsewhere.has(childId));
}

/** The values of the revisit case that follows a first visit's case. */
export function revisitValues(first: Due, modelId: number): Values {
  return {
    ...pick(first, ...KEPT),
    modelId,
    firstCaseId: first.id,
    // An ulcer will have healed by the revisit; the other contraindications are lasting.
    contraindications: first.contraindications.filter((one) => one !== 'ulcer'),
  };
}

function refuseBadRequest(first: Model, { startDate }: Model, percent: unknown): void {
  if (startDate < first.startDate) {
    refuseField(model.fields, 'startDate', [
      '不能早于初诊的开始日期',
      'Cannot be before the first visit starts',
    ]);
  }
  if (first.type === Programme.fluoride && percent !== 100) {
    refuseField({ samplePercent }, 'samplePercent', [
      '第二次涂氟包含全部儿童，不能抽样',
      'The second application takes every child',
    ]);
  }
}

/** Makes a revisit model from a first visit, with its children. */
export function createRevisit(outer: Context, firstId: number, given: Values): Promise<Model> {
  return inTransaction(outer, async (context) => {
    const system = unrestricted(context);
    const first = await read(context, model, firstId);
    await managedType(context, first.modelTypeId);
    if (first.yearType !== Round.firstVisit) {
      throw new Refusal(Code.invalid, [
        '只能从初诊模型创建复查',
        'A revisit is made from a first visit',
      ]);
    }
    refuseUnknown(given, REQUEST_FIELDS);
    const { value: percent, problem } = parseField(samplePercent, given.samplePercent ?? 100);
    refuseField({ samplePercent }, 'samplePercent', problem);

    // Those of the first visit's doctors who have since left the hospital are left out.
    const staff = await readAll(
      system,
      doctor,
      and(hasId(doctor, first.doctorIds), eq(columnOf(doctor, 'hospitalId'), first.hospitalId)),
    );
    const { startDate, endDate, doctorIds = idsOf(staff) } = given;
    const same = {
      ...first,
      name: null,
      regionCode: null,
      yearType: Round.revisit,
      firstModelId: first.id,
    };
    const revisit = await create(system, model, { ...same, startDate, endDate, doctorIds });
    refuseBadRequest(first, revisit, percent);
    const due = await dueCases(system, first);
    const cases = drawAtRandom(due, sampleSizeFor(due.length, percent as number));
    if (cases.length === 0) {
      throw new Refusal(Code.conflict, ['没有待复查的儿童', 'No child is due for a revisit']);
    }
    const children = cases.map((each) => revisitValues(each, revisit.id));
    await addMany(system, caseResource, children);
    return revisit;
  });
}
