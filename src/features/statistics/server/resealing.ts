// Keeps each case's `sealedBefore` and `sealedTeeth` true to the child's other cases.
import { sql, type SQL } from 'drizzle-orm';
import { idsOf } from '@/config';
import { Verify } from '@/dental/case';
import { Programme } from '@/dental/form';
import { idArray, literalNumber, runFor, tableOf, type Database } from '@/engine/server/database';
import { caseResource } from '@/resources/case';
import { modelType } from '@/resources/modelType';
import { reviewSql } from './counting';
import { keepingTally } from './tally';

const CASES = tableOf(caseResource);

const SEALANT_TYPES = sql`(select id from ${tableOf(modelType)} where type = ${literalNumber(Programme.sealant)})`;

/** A revisit knows its own first visit's teeth already, so the two are not related in this sense. */
const RELATED = sql`other.child_id = this.child_id
  and (other.year, other.model_type_id) <> (this.year, this.model_type_id)
  and this.model_type_id in ${SEALANT_TYPES} and other.model_type_id in ${SEALANT_TYPES}`;

const TOOTH_REVIEW = sql.raw(reviewSql('other', `value->>'modelId'`));

interface Related {
  readonly id: number;
  /** Either case has a sealed tooth or knows of one. Otherwise neither can be wrong. */
  readonly sealing: boolean;
}

/** With this lock two of a child's cases never change at once, each from a stale copy of the other. */
function lockingRelated(ids: readonly number[]): SQL {
  return sql`
    select other.id, this.sealed_teeth + other.sealed_teeth > 0
      or coalesce(this.sealed_before, other.sealed_before) is not null as sealing
    from ${CASES} as this join ${CASES} as other on ${RELATED}
    where this.id = any(${idArray(ids)}) order by other.id for no key update of other`;
}

/** Of the cases with these ids, those whose stored values are wrong, with the right ones. */
function corrections(ids: SQL): SQL {
  return sql`
    select this.id, earlier.sealed_before, own.sealed_teeth
    from ${CASES} as this
    cross join lateral (
      select jsonb_object_agg(key, day) as sealed_before from (
        select key, min(value->>'treatedOn') as day
        from ${CASES} as other, jsonb_each(other.teeth)
        where ${RELATED} and ${TOOTH_REVIEW} <> ${Verify.rejected} and value->'sealed' = 'true'
          and (other.year, other.exam_date, other.id) < (this.year, coalesce(this.exam_date, 'infinity'), this.id)
        group by key
      ) as tooth
    ) as earlier
    cross join lateral (
      select count(*) as sealed_teeth from jsonb_each(this.teeth)
      where value->'sealed' = 'true' and earlier.sealed_before->key is null
    ) as own
    where this.id = any(${ids})
      and (this.sealed_before, this.sealed_teeth) is distinct from (earlier.sealed_before, own.sealed_teeth)`;
}

/**
 * Runs a write of the locked cases `ids`, then corrects them and their children's other cases. That
 * bypasses the gateway: the values are derived, so they take no new version and no row in the log.
 */
export async function keepingSealedBefore(
  db: Database,
  ids: readonly number[],
  write: () => Promise<number[]>,
): Promise<number[]> {
  const before = ids.length > 0 ? await runFor<Related>(db, ids, lockingRelated(ids)) : [];
  const added = await write();
  const written = [...ids, ...added];
  // The write may have given a case to another child. Most children have no related case, so this
  // looks no further than an index.
  const after = await runFor<Related>(
    db,
    written,
    sql`select * from (${lockingRelated(written)}) as related union all
      select id, true from ${CASES} where id = any(${idArray(written)}) and sealed_before is not null`,
  );
  const suspects = [...before, ...after].filter(({ sealing }) => sealing);
  if (suspects.length > 0) {
    await correct(db, [...written, ...idsOf(suspects)]);
  }
  return added;
}

async function correct(db: Database, suspects: readonly number[]): Promise<void> {
  const { rows } = await db.execute<{ id: number }>(
    sql`${corrections(idArray(suspects))} order by this.id for no key update of this`,
  );
  const ids = idsOf(rows);
  if (ids.length > 0) {
    await keepingTally(db, ids, async () => {
      await db.execute(sql`
        update ${CASES} as stored set sealed_before = fresh.sealed_before, sealed_teeth = fresh.sealed_teeth
        from (${corrections(idArray(ids))}) as fresh where stored.id = fresh.id`);
      return [];
    });
  }
}
