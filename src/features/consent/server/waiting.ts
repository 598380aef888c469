import { and, desc, inArray, sql } from 'drizzle-orm';
import { columnOf, tableOf } from '@/engine/server/database';
import { readableScope, type Context } from '@/engine/server/gateway';
import { consentResponse } from '@/resources/consentResponse';

interface Waiting {
  /** The model's. */
  readonly id: number;
  /** Responses. */
  readonly unmatched: number;
  /** Children. */
  readonly disputed: number;
}

/** The user's models in which staff have responses to link or to settle, the newest first. */
export function waitingResponses({ db, principal }: Context): Promise<Waiting[]> {
  const modelId = columnOf(consentResponse, 'modelId');
  const status = columnOf(consentResponse, 'status');
  const caseId = columnOf(consentResponse, 'caseId');
  return db
    .select({
      id: sql<number>`${modelId}`.mapWith(Number),
      unmatched: sql<number>`count(*) filter (where ${status} = 'unmatched')`.mapWith(Number),
      disputed:
        sql<number>`count(distinct ${caseId}) filter (where ${status} = 'disputed')`.mapWith(
          Number,
        ),
    })
    .from(tableOf(consentResponse))
    .where(
      and(inArray(status, ['unmatched', 'disputed']), readableScope(consentResponse, principal)),
    )
    .groupBy(modelId)
    .orderBy(desc(modelId));
}
