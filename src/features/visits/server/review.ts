import { Status, Verify } from '@/dental/case';
import { reviewedElsewhere, reviewIn, reviewsOf } from '@/dental/credit';
import { validate } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { MAX_BULK_BATCH } from '@/engine/core/wire';
import { hasId } from '@/engine/server/database';
import {
  actOn,
  assignEach,
  inTransaction,
  notFound,
  readLocked,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import { isSeenRows } from '@/engine/server/gateway/bulk';
import { Code, Refusal, refuseProblems, refuseUnknown } from '@/engine/server/refusal';
import { caseResource, verdictFields } from '@/resources/case';
import type { Case, Review } from '../calls';
import { foreignModelIds } from './sittings';

const FIELDS = {
  verify: { ...verdictFields.verify, default: undefined },
  reason: verdictFields.rejectReason,
};

/**
 * Work that left its hospital unreviewed is approved by an admin who is over that hospital too. No
 * other verdict touches it, since a rejection may be about the later work alone.
 */
async function approveEarlierWork(context: Context, rows: readonly Case[]): Promise<void> {
  const foreign = await foreignModelIds(context, rows);
  const approvals = rows.flatMap((before) => {
    const ids = reviewedElsewhere(before);
    const due = ids.filter(
      (id) => reviewIn(before, id) === Verify.pending && !foreign.includes(id),
    );
    const earlierReviews = reviewsOf(ids, (id) =>
      due.includes(id) ? Verify.approved : reviewIn(before, id),
    );
    return due.length > 0 ? { before, values: { earlierReviews } } : [];
  });
  await assignEach(context, caseResource, approvals, 'review');
}

export const afterReview: Behaviour<typeof caseResource>['afterAction'] = async (
  context,
  action,
  rows,
  { verify },
) => {
  if (action === 'review' && verify === Verify.approved) {
    await approveEarlierWork(context, rows);
  }
};

/** Unlike the bulk action, this reviews all of the cases or none. */
export function review(outer: Context, given: Values): Promise<number> {
  return inTransaction(outer, async (context) => {
    refuseUnknown(given, ['cases', ...Object.keys(FIELDS)]);
    const { values, problems } = validate(FIELDS, given);
    if (!isSeenRows(given.cases) || given.cases.length === 0) {
      problems.cases = [
        `须为1到${MAX_BULK_BATCH}个 {id, version}`,
        `Must be 1 to ${MAX_BULK_BATCH} of {id, version}`,
      ];
    }
    refuseProblems(problems, FIELDS);
    const seen = new Map((given.cases as Review['cases']).map(({ id, version }) => [id, version]));
    const rows = await readLocked(context, caseResource, hasId(caseResource, [...seen.keys()]));
    if (rows.length < seen.size) {
      throw notFound(caseResource);
    }
    for (const { id, name, status, version, updatedBy } of rows) {
      if (status === Status.notExamined) {
        throw new Refusal(Code.invalid, [
          `${name}尚未检查，不能审核`,
          `${name} has not been examined, so cannot be reviewed`,
        ]);
      }
      if (version !== seen.get(id)) {
        throw new Refusal(Code.conflict, [
          `${name}的记录已被${updatedBy}修改，请刷新后再审核`,
          `${updatedBy} has changed the case of ${name}. Refresh, then review`,
        ]);
      }
    }
    const verdict = {
      verify: values.verify,
      ...(values.reason ? { rejectReason: values.reason } : {}),
    };
    await actOn(context, caseResource, 'review', rows, verdict);
    return rows.length;
  });
}
