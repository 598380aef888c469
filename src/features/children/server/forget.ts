import { eq, inArray, or, sql } from 'drizzle-orm';
import { idsOf } from '@/config';
import { attachment, columnOf, hasId, tableOf } from '@/engine/server/database';
import { lockRows, readAll, type Context } from '@/engine/server/gateway';
import { caseResource } from '@/resources/case';
import { merge } from '@/resources/merge';
import { heldBy } from './setAside';
import { distinctPair, mergeUndoing } from './tables';

export interface Forgotten {
  /** The cases that had been set aside. The log tells of them as deleted. */
  readonly caseIds: number[];
  /** The uploads of their photos, which no row holds any more. */
  readonly fileKeys: string[];
}

/**
 * Deletes all that this feature keeps of the children: their merges, the cases set aside in those,
 * and whom they were told apart from. The log's rows about a merge hold no name.
 */
export async function forgetChildren(
  context: Context,
  childIds: readonly number[],
): Promise<Forgotten> {
  const { db } = context;
  const ids = [...childIds];
  const involving = or(hasId(merge, ids, 'childId'), hasId(merge, ids, 'mergedId'));
  const mergeIds = await lockRows(context, merge, involving);
  const kept = await db.select().from(mergeUndoing).where(inArray(mergeUndoing.mergeId, mergeIds));
  const files = await db.delete(attachment).where(heldBy(mergeIds)).returning();
  await db.delete(tableOf(merge)).where(hasId(merge, mergeIds));
  await db
    .delete(distinctPair)
    .where(or(inArray(distinctPair.oneId, ids), inArray(distinctPair.otherId, ids)));
  return {
    caseIds: kept.flatMap(({ undoing }) => idsOf(undoing.setAside.cases)),
    fileKeys: files.map(({ key }) => key),
  };
}

/**
 * For children who live on beyond the user's scope: deletes only the merges that the user may see,
 * and those that set one of the erased cases aside.
 */
export async function forgetMerges(
  context: Context,
  childIds: readonly number[],
  erasedCaseIds: readonly number[],
): Promise<void> {
  const { db } = context;
  const involving = or(hasId(merge, childIds, 'childId'), hasId(merge, childIds, 'mergedId'));
  const all = await lockRows(context, merge, involving);
  const kept = await db.select().from(mergeUndoing).where(inArray(mergeUndoing.mergeId, all));
  const mergeIds = [
    ...idsOf(await readAll(context, merge, involving)),
    ...kept.flatMap(({ mergeId, undoing }) =>
      undoing.setAside.cases.some(({ id }) => erasedCaseIds.includes(id)) ? mergeId : [],
    ),
  ];
  await db.delete(attachment).where(heldBy(mergeIds));
  await db.delete(tableOf(merge)).where(hasId(merge, mergeIds));
}

/** Rewrites these fields in the cases that were set aside from the models. */
export async function redactSetAside(
  { db }: Context,
  modelIds: readonly number[],
  fields: readonly string[],
  redact: (value: unknown) => unknown,
): Promise<void> {
  const columns = fields.map((name) => columnOf(caseResource, name).name);
  const holding = modelIds.map((id) => {
    const part = JSON.stringify({ setAside: { cases: [{ model_id: id }] } });
    return sql`${mergeUndoing.undoing} @> ${part}::text::jsonb`;
  });
  const kept = await db
    .select()
    .from(mergeUndoing)
    .where(or(sql`false`, ...holding))
    .for('no key update');
  for (const { mergeId, undoing } of kept) {
    for (const stored of undoing.setAside.cases) {
      if (modelIds.includes(Number(stored.model_id))) {
        Object.assign(stored, ...columns.map((name) => ({ [name]: redact(stored[name]) })));
      }
    }
    await db.update(mergeUndoing).set({ undoing }).where(eq(mergeUndoing.mergeId, mergeId));
  }
}
