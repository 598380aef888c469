// Keeps responses true to their cases, as those are edited, moved, merged or deleted.
import { groupedBy, idsOf } from '@/config';
import { isDeclined } from '@/dental/case';
import { isAnotherChild, isNearName, numbersAgree } from '@/dental/matching';
import { hasId } from '@/engine/server/database';
import {
  assignEach,
  readLocked,
  unrestricted,
  type Behaviour,
  type Context,
  type RowChange,
} from '@/engine/server/gateway';
import { Code, refuseField } from '@/engine/server/refusal';
import { isSameName } from '@/features/families/server';
import { caseResource } from '@/resources/case';
import { consentResponse } from '@/resources/consentResponse';
import type { ConsentResponse } from '../calls';
import {
  agrees,
  changingResponses,
  countingFor,
  counts,
  lockCase,
  placeOf,
  recount,
  setStatus,
} from './standing';

type Edit = Required<RowChange<typeof caseResource>>;

export async function lockResponses(
  context: Context,
  caseIds: readonly number[],
  by: 'caseId' | 'formerCaseId' = 'caseId',
): Promise<ConsentResponse[]> {
  return caseIds.length > 0
    ? readLocked(unrestricted(context), consentResponse, hasId(consentResponse, caseIds, by))
    : [];
}

/** What a guardian signed waits to be linked again. A tick is simply dropped. */
export function release(context: Context, responses: readonly ConsentResponse[]): Promise<void> {
  const revisions = responses.map((before) => {
    const status = before.source === 'phone' ? 'unmatched' : 'dismissed';
    const waits = counts(before) && { status, mismatch: 'caseGone' };
    return { before, values: { caseId: null, formerCaseId: before.caseId, ...waits } };
  });
  return assignEach(context, consentResponse, revisions, 'update');
}

/** With no number to vouch for it, a wholly new name may be a twin's, unless the guardian wrote it. */
function isOfAnother(response: ConsentResponse, { before, after }: Edit): boolean {
  const isRenamed = !numbersAgree(before, after) && !isNearName(before.name, after.name);
  return (
    (isRenamed || isAnotherChild(before, after)) &&
    !(isSameName(response.name, after.name) && !isSameName(before.name, after.name))
  );
}

/** Staff have entered another answer than these responses give. */
function overruledBy({ after }: Edit, standing: readonly ConsentResponse[]): ConsentResponse[] {
  if (isDeclined(after)) {
    return standing.every(agrees) ? [...standing] : [];
  }
  return standing.filter((one) => after.consent === 'unknown' || !agrees(one));
}

const WATCHED = [
  'consent',
  'modelId',
  'grade',
  'className',
  'name',
  'birthDate',
  'idCard',
] as const;

async function followEdits(context: Context, edits: readonly Edit[]): Promise<boolean> {
  const ids = edits.map(({ after }) => after.id);
  const byCase = groupedBy(await lockResponses(context, ids), ({ caseId }) => caseId);
  const sorted = edits.map((edit) => {
    const all = byCase.get(edit.after.id) ?? [];
    const gone = all.filter((one) => isOfAnother(one, edit));
    const kept = all.filter((one) => !gone.includes(one));
    const isAnswered = edit.before.consent !== edit.after.consent;
    return { edit, gone, kept, isAnswered };
  });
  const moved = sorted.flatMap(({ edit: { after }, kept }) =>
    kept
      .map((before) => ({ before, values: placeOf(after) }))
      .filter(({ before, values }) =>
        Object.keys(values).some((key) => before[key] !== values[key]),
      ),
  );
  await assignEach(context, consentResponse, moved, 'update');
  await release(
    context,
    sorted.flatMap(({ gone }) => gone),
  );
  const overruled = sorted.flatMap(({ edit, kept, isAnswered }) =>
    isAnswered ? overruledBy(edit, kept.filter(counts)) : [],
  );
  await setStatus(context, overruled, 'overruled');
  // One child's guardian cannot consent for another, nor hold up their treatment.
  const bereft = sorted.filter(({ gone, isAnswered }) => gone.some(counts) && !isAnswered);
  for (const { edit, kept } of bereft) {
    const row = await lockCase(context, edit.after.id);
    await (row && recount(context, row, kept));
  }
  return bereft.length > 0;
}

export const caseFollower: Behaviour<typeof caseResource> = {
  async complete(context, changes) {
    const revived = changes.flatMap(({ before, values }) =>
      before && isDeclined(before) && !isDeclined(values) && !isAnotherChild(before, values)
        ? before.id
        : [],
    );
    const standing = revived.length > 0 ? await countingFor(context, revived) : [];
    const bar = standing.find(
      (one) => one.status === 'disputed' || (one.source === 'phone' && !agrees(one)),
    );
    if (bar) {
      const name = String(bar.names.caseId);
      refuseField(
        caseResource.fields,
        'consent',
        [
          `“${name}”有家长表示不同意或已撤回。请先与家长核实，并在“家长回执”中确定结论`,
          `A guardian of “${name}” has refused or withdrawn. Speak to them, then settle it under Consent responses`,
        ],
        Code.conflict,
      );
    }
    return changes.map(({ values }) => values);
  },

  async afterChanges(context, changes) {
    const edits = changes.filter((change): change is Edit =>
      WATCHED.some((name) => change.after && change.after[name] !== change.before[name]),
    );
    return (await followEdits(context, edits)) ? { changedAgain: true } : {};
  },

  async beforeDeletions(context, rows) {
    await release(context, await lockResponses(context, idsOf(rows)));
  },
};

/** Gives the case that stays in a merge the responses of the one that is about to go. */
export async function mergeResponses(
  system: Context,
  goesId: number,
  staysId: number,
): Promise<void> {
  const responses = await lockResponses(system, [goesId]);
  const row = responses.length > 0 ? await lockCase(system, staysId) : undefined;
  if (row) {
    const values = { ...placeOf(row), formerCaseId: goesId };
    const revisions = responses.map((before) => ({ before, values }));
    await changingResponses(system, row, () =>
      assignEach(system, consentResponse, revisions, 'update'),
    );
  }
}

/** Gives the cases that an undone merge has brought back their responses, with any change since. */
export async function returnResponses(system: Context, ids: readonly number[]): Promise<void> {
  const responses = await lockResponses(system, ids, 'formerCaseId');
  for (const [id, own] of groupedBy(responses, ({ formerCaseId }) => formerCaseId)) {
    const row = await lockCase(system, id);
    const holder = await lockCase(system, own.find(({ caseId }) => caseId)?.caseId ?? null);
    if (row) {
      const revisions = own.map((before) => {
        const waits = before.status === 'unmatched' && { status: 'counted', mismatch: null };
        return { before, values: { ...placeOf(row), formerCaseId: null, ...waits } };
      });
      await changingResponses(system, holder, () =>
        assignEach(system, consentResponse, revisions, 'update'),
      );
      if (own.some((one) => counts(one) || one.status === 'unmatched')) {
        await recount(system, row, own);
      }
    }
  }
}
