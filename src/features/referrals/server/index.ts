import { sql } from 'drizzle-orm';
import { idsOf } from '@/config';
import { isExamined } from '@/dental/case';
import { hasId, tableOf } from '@/engine/server/database';
import type { ServerFeature } from '@/engine/server/feature';
import {
  lockFields,
  runWrite,
  unrestricted,
  type Behaviour,
  type Context,
} from '@/engine/server/gateway';
import type { Case } from '@/features/visits/calls';
import type { caseResource } from '@/resources/case';
import { referral } from '@/resources/referral';
import { referEarlierExams, startIfDue } from './earlier';
import {
  childrenOfBookings,
  childrenOfCases,
  followCases,
  followChildren,
  FOLLOWED,
} from './follow';
import { guardianEndpoints } from './guardian';

export { followCases } from './follow';

/** After each write of the rows, follows the children whom they belong to, and any whom they left. */
function following(
  childrenOf: typeof childrenOfCases,
  followed?: readonly string[],
): Behaviour['outerWrite'] {
  return async (context: Context, ids, write, changed) => {
    if (context.preview || (followed && changed?.every((name) => !followed.includes(name)))) {
      return write();
    }
    const left = (changed?.includes('childId') ?? true) ? await childrenOf(context.db, ids) : [];
    const added = await write();
    await followChildren(context, [...left, ...(await childrenOf(context.db, [...ids, ...added]))]);
    return added;
  };
}

/** The exam was saved on the wrong child, or the case is now another's. */
function disowns(before: Case, after: Case): boolean {
  const isOther = before.name !== after.name || before.birthDate !== after.birthDate;
  return (
    (isExamined(before) && !isExamined(after)) || (before.childId !== after.childId && isOther)
  );
}

const caseBehaviour: Behaviour<typeof caseResource> = {
  outerWrite: following(childrenOfCases, FOLLOWED),

  async afterChanges(context, changes) {
    const ids = changes.flatMap(({ before, after }) =>
      after && disowns(before, after) ? before.id : [],
    );
    if (ids.length > 0) {
      await context.db
        .update(tableOf(referral))
        .set({ answer: null, answeredBy: null, answeredAt: null })
        .where(hasId(referral, ids, 'caseId'));
      await followCases(context, ids);
    }
  },
};

const referralBehaviour: Behaviour<typeof referral> = {
  // An action stores only what was said. The status follows once that is dated.
  async afterAction(context, _action, rows) {
    const answeredBy = context.principal.viewer ? 'staff' : 'guardian';
    const [ids, stamp] = [idsOf(rows), { answeredBy, answeredAt: sql`clock_timestamp()` }];
    const statement = context.db.update(tableOf(referral)).set(stamp).where(hasId(referral, ids));
    await runWrite(context, referral, ids, () => statement.then(() => []), Object.keys(stamp));
  },

  async outerWrite(context, ids, write, changed) {
    const added = await write();
    if (changed?.includes('answeredAt')) {
      const rows = await lockFields(unrestricted(context), referral, hasId(referral, ids), [
        'caseId',
      ]);
      await followCases(
        context,
        rows.map(({ caseId }) => Number(caseId)),
      );
    }
    return added;
  },
};

export const referralsServer: ServerFeature = {
  behaviours: {
    diagnose: caseBehaviour,
    appoint: { outerWrite: following(childrenOfBookings) },
    referral: referralBehaviour,
  },
  endpoints: guardianEndpoints,
  jobs: [referEarlierExams],
  setUp: startIfDue,
};
