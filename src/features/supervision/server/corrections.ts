// Keeps a sample that is still to be re-examined in step with its cases.
import { and, eq, inArray, isNull, sql, type SQL } from 'drizzle-orm';
import { idsOf } from '@/config';
import { isExamined } from '@/dental/case';
import { sameValue } from '@/engine/core/record';
import { columnOf, idArray } from '@/engine/server/database';
import { lockRows, type Context, type RowChange } from '@/engine/server/gateway';
import type { Case } from '@/features/visits/calls';
import type { caseResource } from '@/resources/case';
import { supervision } from '@/resources/supervision';
import { namedChild } from './sample';
import { supervisionSample } from './tables';

/**
 * The supervisor calls the child whom the case now names, and nobody whose exam has been taken back.
 * One who has changed school is marked absent.
 * A child who has been re-examined stays as drawn, or a hospital could edit a bad result away.
 */
export async function followCorrections(
  context: Context,
  changes: readonly RowChange<typeof caseResource>[],
): Promise<void> {
  const edited = changes.flatMap(({ before, after }) =>
    after &&
    isExamined(before) &&
    (!isExamined(after) ||
      after.schoolId !== before.schoolId ||
      !sameValue(namedChild(before), namedChild(after)))
      ? [
          {
            ...after,
            isAnother: after.childId !== before.childId,
            hasLeft: after.schoolId !== before.schoolId,
          },
        ]
      : [],
  );
  if (edited.length === 0) {
    return;
  }
  const { db } = context;
  const { caseId, supervisionId, teeth } = supervisionSample;
  const among = (rows: readonly Case[]): SQL => sql`${caseId} = any(${idArray(idsOf(rows))})`;
  const drawnFor = db.select({ supervisionId }).from(supervisionSample).where(among(edited));
  const waiting = await lockRows(
    context,
    supervision,
    and(
      inArray(columnOf(supervision, 'id'), drawnFor),
      eq(columnOf(supervision, 'status'), 'waiting'),
    ),
  );
  if (waiting.length === 0) {
    return;
  }
  const unseen = (rows: readonly Case[]): SQL | undefined =>
    and(among(rows), inArray(supervisionId, waiting), isNull(teeth));
  const stayed = edited.filter(({ hasLeft }) => !hasLeft);
  const renamed = stayed.filter(isExamined);
  const named = JSON.stringify(Object.fromEntries(renamed.map((row) => [row.id, namedChild(row)])));
  const others = among(renamed.filter(({ isAnother }) => isAnother));
  await db
    .update(supervisionSample)
    .set({ absence: 'transferred' })
    .where(unseen(edited.filter(({ hasLeft }) => hasLeft)));
  await db
    .update(supervisionSample)
    .set({
      child: sql`${named}::jsonb -> ${caseId}::text`,
      absence: sql`case when not ${others} then ${supervisionSample.absence} end`,
    })
    .where(unseen(renamed));
  // The size follows at submission. A change now would tell the hospital that this child was drawn.
  await db.delete(supervisionSample).where(unseen(stayed.filter((row) => !isExamined(row))));
}
