// Holds every write of a case to the clinical rules, and ties it to its model and its first visit.
import { and, eq } from 'drizzle-orm';
import { findChoice, gradesBySchoolType, pick, today } from '@/config';
import { FollowUp, Verify } from '@/dental/case';
import { checkCase } from '@/dental/exam';
import { isSealantRevisit } from '@/dental/form';
import { sealedSurfaces, toothEntries } from '@/dental/teeth';
import { sittingOperatorIds } from '@/dental/treatments';
import type { Problems } from '@/engine/core/problems';
import { sameValue } from '@/engine/core/record';
import { columnOf, tableOf } from '@/engine/server/database';
import {
  assign,
  unrestricted,
  type Behaviour,
  type Completion,
  type Context,
} from '@/engine/server/gateway';
import { Code, refuseProblems } from '@/engine/server/refusal';
import { caseResource, type CaseValues } from '@/resources/case';
import { doctor } from '@/resources/doctor';
import type { Case } from '../calls';
import { caseColumn, isExamined } from './caseQueries';
import { assignChildren } from './identity/assignment';
import { followIdentities } from './identity/corrections';
import { closedToNewcomers, loadModelSetup, schoolTypeFor, type ModelSetup } from './modelSetup';
import {
  linkLateVisits,
  lockFirstVisits,
  passOnWithdrawal,
  unlinkFirstVisit,
  unlinkForeignRevisits,
} from './roundLinks';

type Change = Completion<typeof caseResource>;

/** What is the same for every case of one model in one write. */
interface Batch extends ModelSetup {
  readonly staff: Set<unknown>;
  readonly today: string;
}

async function hospitalDoctorIds({ db }: Context, { model }: ModelSetup): Promise<Set<unknown>> {
  const ofHospital = eq(columnOf(doctor, 'hospitalId'), model.hospitalId);
  const rows = await db
    .select({ id: columnOf(doctor, 'id') })
    .from(tableOf(doctor))
    .where(ofHospital);
  return new Set(rows.map(({ id }) => id));
}

function staffProblems(staff: Set<unknown>, { values, before }: Change): Problems {
  const problems: Problems = {};
  for (const name of ['examinerId', 'operatorId'] as const) {
    const id = values[name];
    if (id && id !== before?.[name] && !staff.has(id)) {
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

/** A change to one of these needs a new review. Consent, a note or the child's details do not. */
const REVIEWED = [
  'examinerId',
  'examDate',
  'operatorId',
  'treatmentDate',
  'material',
  'batch',
  'teeth',
  'fluorideApplied',
  'fluorideMethod',
  'fluorideReason',
  'answers',
  'pathogenIds',
  'photos',
] as const;

/** The problems that only other rows can show. */
async function conflictProblems({ db }: Context, { values, before }: Change): Promise<Problems> {
  const rechecked =
    before?.followUp === FollowUp.hasRevisit &&
    sealedSurfacesKey(before) !== sealedSurfacesKey(values) &&
    and(eq(caseColumn('firstCaseId'), before.id), isExamined);
  if (rechecked && (await db.$count(tableOf(caseResource), rechecked)) > 0) {
    return {
      teeth: [
        '已有复查记录，不能再更改封闭过的牙',
        'A revisit has rechecked the sealed teeth, so they cannot change',
      ],
    };
  }
  return {};
}

async function completeOne(
  context: Context,
  batch: Batch,
  change: Change,
  first: Case | undefined,
): Promise<CaseValues> {
  const { model, form, schoolType } = batch;
  const { before } = change;
  const rechecks = isSealantRevisit(model);
  if (rechecks && !first) {
    throw closedToNewcomers();
  }
  const { values, problems } = checkCase(change.values, {
    form: before?.form ?? form,
    first: rechecks ? first?.teeth : undefined,
    notBefore: first?.treatmentDate ?? first?.examDate,
    today: batch.today,
    before,
  });
  if (
    schoolType &&
    values.grade &&
    values.grade !== before?.grade &&
    !findChoice(gradesBySchoolType[schoolType], values.grade)
  ) {
    problems.grade = ['该学校没有这个年级', 'This school has no such grade'];
  }
  const checked = { values, before };
  refuseProblems({ ...problems, ...staffProblems(batch.staff, checked) }, caseResource.fields);
  const conflicts = await conflictProblems(context, checked);
  refuseProblems(conflicts, caseResource.fields, Code.conflict);
  return {
    ...values,
    ...pick(model, 'schoolId', 'hospitalId', 'modelTypeId', 'year', 'yearType', 'edition'),
    schoolType: schoolTypeFor(batch),
    firstCaseId: first?.id ?? null,
    sittingOperatorIds: sittingOperatorIds(values.teeth),
    ...(before &&
      REVIEWED.some((name) => !sameValue(values[name], before[name])) && {
        verify: Verify.pending,
        rejectReason: null,
      }),
  };
}

export const caseBehaviour: Behaviour<typeof caseResource> = {
  async complete(context, changes) {
    const system = unrestricted(context);
    const completed = new Map<Change, CaseValues>();
    for (const modelId of new Set(changes.map(({ values }) => values.modelId))) {
      const setup = await loadModelSetup(system, modelId);
      const ofModel = changes.filter(({ values }) => values.modelId === modelId);
      const batch: Batch = {
        ...setup,
        staff: await hospitalDoctorIds(system, setup),
        today: today(),
      };
      await assignChildren(context, setup.model, ofModel);
      const firstVisitFor = await lockFirstVisits(system, batch, ofModel);
      for (const change of ofModel) {
        completed.set(change, await completeOne(context, batch, change, firstVisitFor(change)));
      }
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

  afterUpdate: passOnWithdrawal,
  afterChanges: followIdentities,

  async beforeDelete(context, row) {
    await unlinkFirstVisit(unrestricted(context), row);
    await unlinkForeignRevisits(unrestricted(context), row);
  },
};
