// Holds every write of a case to the clinical rules, and ties it to its model and its first visit.
import { and, eq } from 'drizzle-orm';
import { findChoice, gradesBySchoolType, groupedBy, pick, today } from '@/config';
import { FollowUp, Verify } from '@/dental/case';
import { kindsOf } from '@/dental/doubts';
import { baselineOn } from '@/dental/earlier';
import { checkCase, reopensReview } from '@/dental/exam';
import { isSealantRevisit } from '@/dental/form';
import { formAfter } from '@/dental/saves';
import { sealedSurfaces, toothEntries } from '@/dental/teeth';
import { sittingOperatorIds } from '@/dental/treatments';
import type { Problems } from '@/engine/core/problems';
import type { Values } from '@/engine/core/resource';
import { columnOf, hasId, tableOf } from '@/engine/server/database';
import {
  assign,
  record,
  unrestricted,
  type Behaviour,
  type Completion,
  type Context,
} from '@/engine/server/gateway';
import { Code, Refusal, refuseProblems } from '@/engine/server/refusal';
import { giveWay } from '@/engine/server/runtime/giveWay';
import { caseResource, type CaseValues } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import type { Unconfirmed } from '../calls';
import { caseColumn, isExamined } from './caseQueries';
import { loadEarlierExams, type EarlierExams } from './earlierExams';
import { assignChildren } from './identity/assignment';
import { followIdentities } from './identity/corrections';
import { closedToNewcomers, loadModelSetup, schoolTypeFor, type ModelSetup } from './modelSetup';
import {
  linkLateVisits,
  lockFirstVisits,
  passOnWithdrawals,
  unlinkFirstVisits,
  unlinkForeignRevisits,
  type FirstVisit,
} from './roundLinks';
import { takenForm } from './saves/forms';
import { correctionsOf, foreignModelIds, withOwnBatch } from './sittings';

type Change = Completion<typeof caseResource>;

/** What is the same for every case of one model in one write. */
interface Batch extends ModelSetup {
  readonly staff: Set<unknown>;
  readonly today: string;
  readonly earlierFor: EarlierExams;
  readonly foreignModelIds: readonly number[];
  readonly rechecked: Set<unknown>;
  /** Gathers the doubts that the user has confirmed, for the log. */
  readonly confirmations: { rowId: number; after: Values }[];
}

async function hospitalDoctorIds({ db }: Context, { model }: ModelSetup): Promise<Set<unknown>> {
  const ofHospital = eq(columnOf(doctor, 'hospitalId'), model.hospitalId);
  const rows = await db
    .select({ id: columnOf(doctor, 'id') })
    .from(tableOf(doctor))
    .where(ofHospital);
  return new Set(rows.map(({ id }) => id));
}

/** Only a doctor who is newly named must be on the staff: an earlier one may be elsewhere by now. */
function staffProblems(staff: Set<unknown>, { values, before }: Change): Problems {
  // A save that names no operator continues the latest sitting, unless a transfer came between.
  const continued = before?.countedInId ? undefined : before?.operatorId;
  const stamped = toothEntries(values.teeth).flatMap(([number, { operatorId, later }]) => {
    const earlier = before?.teeth?.[number];
    const known = [earlier?.later?.operatorId, continued];
    const ids = [operatorId === earlier?.operatorId ? undefined : operatorId, later?.operatorId];
    return ids.filter((id) => !known.includes(id));
  });
  const named = {
    examinerId: values.examinerId === before?.examinerId ? [] : [values.examinerId],
    operatorId:
      values.fluorideApplied && values.operatorId !== before?.operatorId
        ? [values.operatorId]
        : stamped,
  };
  const problems: Problems = {};
  for (const [name, ids] of Object.entries(named)) {
    if (ids.some((id) => id && !staff.has(id))) {
      problems[name] = ['不是执行医院的医生', 'Not a doctor of the hospital that does the work'];
    }
  }
  return problems;
}

function sealedSurfacesKey({ teeth }: CaseValues): string {
  return toothEntries(teeth)
    .flatMap(([number, tooth]) => sealedSurfaces(tooth).map((surface) => number + surface))
    .join();
}

/** Of these cases, those whose revisit has been examined. */
async function recheckedIds({ db }: Context, changes: readonly Change[]): Promise<Set<unknown>> {
  const ids = changes.flatMap(({ before }) =>
    before?.followUp === FollowUp.hasRevisit ? before.id : [],
  );
  if (ids.length === 0) {
    return new Set();
  }
  const revisits = await db
    .select({ id: caseColumn('firstCaseId') })
    .from(tableOf(caseResource))
    .where(and(hasId(caseResource, ids, 'firstCaseId'), isExamined));
  return new Set(revisits.map(({ id }) => id));
}

/** The problems that only other rows can show. */
function conflictProblems({ rechecked }: Batch, { values, before }: Change): Problems {
  if (
    before &&
    rechecked.has(before.id) &&
    sealedSurfacesKey(before) !== sealedSurfacesKey(values)
  ) {
    return {
      teeth: [
        '已有复查记录，不能再更改封闭过的牙',
        'A revisit has rechecked the sealed teeth, so they cannot change',
      ],
    };
  }
  return {};
}

function changesChart({ values, before }: Change): boolean {
  return toothEntries(values.teeth).some(
    ([number, { code }]) => code !== before?.teeth?.[number]?.code,
  );
}

function completeOne(
  context: Context,
  batch: Batch,
  change: Change,
  first: FirstVisit | undefined,
): CaseValues {
  const { model, form, schoolType } = batch;
  const { before } = change;
  const rechecks = isSealantRevisit(model);
  if (rechecks && !first) {
    throw closedToNewcomers();
  }
  const isUser = context.principal.viewer !== undefined;
  const placed = { ...change.values, year: model.year, firstCaseId: first?.id ?? null };
  const { values, problems, doubts } = checkCase(withOwnBatch(change), {
    form: (before && formAfter(before, change.values, takenForm(context, before))) ?? form,
    first: rechecks ? first?.teeth : undefined,
    notBefore: first?.treatmentDate ?? first?.examDate,
    today: batch.today,
    before,
    period: model,
    carriedConsentDate: isUser ? first?.consentDate : placed.consentDate,
    baseline: baselineOn(batch.earlierFor(placed, before?.id), placed.examDate),
    corrections: correctionsOf(context, before),
    foreignModelIds: batch.foreignModelIds,
  });
  if (
    schoolType &&
    values.grade &&
    values.grade !== before?.grade &&
    !findChoice(gradesBySchoolType[schoolType], values.grade)
  ) {
    problems.grade = ['该学校没有这个年级', 'This school has no such grade'];
  }
  const checked = { ...change, values };
  const { confirmed: unconfirmed, ...faults } = problems;
  refuseProblems({ ...faults, ...staffProblems(batch.staff, checked) }, caseResource.fields);
  const conflicts = conflictProblems(batch, checked);
  refuseProblems(conflicts, caseResource.fields, Code.conflict);
  const confirmed = kindsOf(doubts);
  if (unconfirmed) {
    const question: Unconfirmed = { kind: 'confirm', doubts: confirmed };
    throw new Refusal(Code.invalid, unconfirmed, { problems, question });
  }
  if (before && confirmed.length > 0) {
    batch.confirmations.push({ rowId: before.id, after: { confirmed } });
  }
  return {
    ...values,
    ...pick(model, 'schoolId', 'hospitalId', 'modelTypeId', 'year', 'yearType', 'edition'),
    schoolType: schoolTypeFor(batch),
    firstCaseId: first?.id ?? null,
    sittingOperatorIds: sittingOperatorIds(values.teeth),
    ...(before &&
      reopensReview(values, before) && {
        verify: Verify.pending,
        rejectReason: null,
      }),
  };
}

export const caseBehaviour: Behaviour<typeof caseResource> = {
  async complete(context, changes) {
    const system = unrestricted(context);
    const completed = new Map<Change, CaseValues>();
    for (const [modelId, ofModel] of groupedBy(changes, ({ values }) => values.modelId)) {
      const setup = await loadModelSetup(system, modelId);
      await assignChildren(context, setup.model, ofModel);
      // Nobody is there to confirm what the system writes.
      const charted = context.principal.viewer ? ofModel.filter(changesChart) : [];
      const batch: Batch = {
        ...setup,
        staff: await hospitalDoctorIds(system, setup),
        today: today(),
        earlierFor: await loadEarlierExams(
          context,
          charted.map(({ values }) => values),
        ),
        foreignModelIds: await foreignModelIds(
          context,
          ofModel.flatMap(({ before }) => before ?? []),
        ),
        rechecked: await recheckedIds(context, ofModel),
        confirmations: [],
      };
      const firstVisitFor = await lockFirstVisits(system, batch, ofModel);
      for (const change of ofModel) {
        completed.set(change, completeOne(context, batch, change, firstVisitFor(change)));
        await giveWay();
      }
      await record(context, caseResource, 'confirm', batch.confirmations);
      const followed = ofModel.flatMap((change) =>
        change.before ? [] : (firstVisitFor(change) ?? []),
      );
      await assign(system, caseResource, followed, { followUp: FollowUp.hasRevisit }, 'followUp');
    }
    return changes.map((change) => completed.get(change) ?? change.values);
  },

  // Link after `write()`, so that the tally has counted this write before the link makes another.
  async aroundWrite(context, ids, write) {
    const added = await write();
    await linkLateVisits(unrestricted(context), [...ids, ...added]);
    return added;
  },

  async afterChanges(context, changes) {
    await passOnWithdrawals(unrestricted(context), changes);
    return followIdentities(context, changes);
  },

  async beforeDeletions(context, rows) {
    await unlinkFirstVisits(unrestricted(context), rows);
    await unlinkForeignRevisits(unrestricted(context), rows, 'goes');
  },
};
