// Keeps a sample that is still to be re-examined in step with its cases.
import { and, eq, isNull, sql } from 'drizzle-orm';
import { idsOf } from '@/config';
import { isExamined } from '@/dental/case';
import { sameValue } from '@/engine/core/record';
import { columnOf, hasId, idArray } from '@/engine/server/database';
import { readLocked, unrestricted, type Context, type RowChange } from '@/engine/server/gateway';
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
  const system = unrestricted(context);
  const { db } = context;
  const { caseId, supervisionId, teeth } = supervisionSample;
  const drawn = await db
    .select({ caseId, supervisionId })
    .from(supervisionSample)
    .where(sql`${caseId} = any(${idArray(idsOf(edited))})`);
  for (const sample of drawn) {
    const row = edited.find(({ id }) => id === sample.caseId);
    const [waiting] = await readLocked(
      system,
      supervision,
      and(
        hasId(supervision, [sample.supervisionId]),
        eq(columnOf(supervision, 'status'), 'waiting'),
      ),
    );
    const unseen = and(eq(caseId, sample.caseId), isNull(teeth));
    if (waiting && row?.hasLeft) {
      await db.update(supervisionSample).set({ absence: 'transferred' }).where(unseen);
    } else if (waiting && row && isExamined(row)) {
      await db
        .update(supervisionSample)
        .set({ child: namedChild(row), ...(row.isAnother && { absence: null }) })
        .where(unseen);
    } else if (waiting) {
      // The size follows at submission. A change now would tell the hospital that this child was drawn.
      await db.delete(supervisionSample).where(unseen);
    }
  }
}
