import { sql } from 'drizzle-orm';
import { FollowUp } from '../../../dental/case';
import { Round } from '../../../dental/form';
import { idArray, runFor } from '../../../engine/server/database/plans';
import { hasId, tableOf } from '../../../engine/server/database/tables';
import { assign, readLocked, type Context } from '../../../engine/server/gateway';
import { caseResource } from '../../../resources/case';

/**
 * Joins a fluoride revisit to the same child's first visit when that visit, or an ID number, is
 * keyed in afterwards. It looks at the cases `ids`, or at all of them.
 */
export async function linkLateVisits(own: Context, ids?: readonly number[]): Promise<void> {
  const rows = await runFor<{ one: number; other: number }>(
    own.db,
    ids ?? [],
    sql`
    select one.id as one, other.id as other
    from ${tableOf(caseResource)} as one
    join ${tableOf(caseResource)} as other using (model_type_id, year, edition, id_card, name)
    where ${ids ? sql`one.id = any(${idArray(ids)})` : sql`true`}
      and other.year_type = ${Round.firstVisit + Round.revisit} - one.year_type
      and coalesce(one.first_case_id, other.first_case_id) is null`,
  );
  for (const { one, other } of rows) {
    const pair = await readLocked(own, caseResource, hasId(caseResource, [one, other]));
    const [first, revisit] = pair.toSorted((left, right) => left.yearType - right.yearType);
    if (first?.followUp === FollowUp.none && revisit?.firstCaseId === null) {
      await assign(own, caseResource, [revisit], { firstCaseId: first.id }, 'followUp');
      await assign(own, caseResource, [first], { followUp: FollowUp.hasRevisit }, 'followUp');
    }
  }
}
