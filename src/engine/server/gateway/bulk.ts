// An action or a deletion on many rows: the count, and then short batches.
import { and, sql } from 'drizzle-orm';
import { idsOf, type Label } from '@/config';
import { actionNamed, conditionForRight } from '../../core/actions';
import { whyNot, type Condition } from '../../core/conditions';
import { isEmpty, isId, isPlainObject } from '../../core/parse';
import { NOT_A_FLAG, NOT_AN_OBJECT } from '../../core/problems';
import { only } from '../../core/record';
import type { Resource, Row, Values } from '../../core/resource';
import {
  MAX_BULK_BATCH,
  MAX_BULK_ROWS,
  type BulkCount,
  type BulkOutcome,
  type RefusedRow,
  type SeenRow,
} from '../../core/wire';
import { columnOf, hasId } from '../database';
import { Code, Refusal, refuseProblems, refuseUnknown } from '../refusal';
import { actOn, answersTo } from './act';
import { demand, inTransaction, type Context } from './context';
import { sourceOf } from './derived';
import type { Parameters } from './filters';
import { obstacleTo, refuseUnlessWritable } from './guards';
import { matching } from './list';
import { notFound, readLocked, readMany } from './read';
import { removeAsked, removeMany } from './remove';
import { readableScope, writableScope } from './scope';
import { testedValuesSql, titleSql } from './selection';

const NAMES_SHOWN = 8;

/** A batch starts no further rows after so long, since others may be waiting for the database. */
const BATCH_MS = 400;
const FIRST_SET = 200;
const MOST_GROWTH = 8;

const READ_ONLY: Label = ['不在您可修改的范围内', 'Outside what you may change'];

type Candidate = Pick<Row, 'id' | 'version'> & { name: string; writable: boolean; tested: Values };

function namesOf(rows: readonly Candidate[]): string[] {
  return rows.slice(0, NAMES_SHOWN).map(({ name }) => name);
}

/** What a row must also meet unless the user has ticked it. */
function unlessTicked({ actions }: Resource, right: string, ticked: boolean): Condition {
  const { bulk } = actions[right] ?? {};
  return typeof bulk === 'object' && !ticked ? bulk : {};
}

/** Which of the rows that match a list's filters the right applies to, and why not to the rest. */
export async function countBulk(
  context: Context,
  resource: Resource,
  right: string,
  filters: Parameters,
): Promise<BulkCount<Label>> {
  const { db, principal } = context;
  demand(context, right, resource);
  demand(context, 'read', resource);
  if (right === 'delete' && !resource.bulkDelete && filters.ids === undefined) {
    refuseProblems({ ids: ['此类记录须逐条勾选后删除', 'Name the records to delete'] });
  }
  const id = columnOf(resource, 'id');
  const unseen = unlessTicked(resource, right, filters.ids !== undefined);
  const tested = testedValuesSql(
    resource,
    Object.keys({ ...conditionForRight(resource, right), ...unseen }),
  );
  // Newest first, since in a tree it is the newer rows that refer to the older.
  const { rows: found } = await db.execute<Candidate>(sql`
    select ${id}, version, ${titleSql(resource, principal.edition)} as name, ${tested} as tested,
      ${writableScope(resource, principal) ?? sql`true`} as writable
    from ${sourceOf(resource, principal)}
    where ${and(readableScope(resource, principal), matching(context, resource, filters)) ?? sql`true`}
    order by ${id} desc limit ${MAX_BULK_ROWS + 1}`);
  if (found.length > MAX_BULK_ROWS) {
    throw new Refusal(Code.tooLarge, [
      `一次最多处理 ${MAX_BULK_ROWS} 条记录，请缩小搜索范围`,
      `At most ${MAX_BULK_ROWS} records can be taken at once. Narrow the search.`,
    ]);
  }
  const due: Candidate[] = [];
  const skipped = new Map<string, { reason: Label; rows: Candidate[] }>();
  for (const row of found) {
    const reason = row.writable
      ? (obstacleTo(resource, right, row.tested) ?? whyNot(unseen, resource.fields, row.tested))
      : READ_ONLY;
    if (reason && !skipped.has(reason[1])) {
      skipped.set(reason[1], { reason, rows: [] });
    }
    (reason ? skipped.get(reason[1])?.rows : due)?.push(row);
  }
  return {
    rows: due.map((row) => ({ id: row.id, version: row.version })),
    names: namesOf(due),
    skipped: [...skipped.values()].map(({ reason, rows }) => ({
      reason,
      count: rows.length,
      names: namesOf(rows),
    })),
  };
}

export function isSeenRows(value: unknown): value is SeenRow[] {
  const fits = Array.isArray(value) && value.length <= MAX_BULK_BATCH;
  return fits && value.every((item) => isPlainObject(item) && isId(item.id) && isId(item.version));
}

function refuseUnlessAsSeen(resource: Resource, seen: readonly SeenRow[], rows: Row[]): void {
  const versions = new Map(seen.map(({ id, version }) => [id, version]));
  const changed = rows.find(({ id, version }) => version !== versions.get(id));
  if (rows.length < versions.size) {
    throw notFound(resource);
  }
  if (changed) {
    throw new Refusal(Code.conflict, [
      `该记录刚被${changed.updatedBy}修改过，请查看后再操作`,
      `${changed.updatedBy} has just changed this record. Look at it first`,
    ]);
  }
}

/** Does all of the rows, or refuses. */
type Work = (context: Context, seen: readonly SeenRow[]) => Promise<void>;

/** A hook for one row expects the rows before it to be done, as when it keeps the last of them. */
function goesByRow({ behaviours }: Context, resource: Resource, right: string): boolean {
  const { beforeDelete, removeAsked: replaced, actions } = behaviours[resource.name] ?? {};
  return Boolean(right === 'delete' ? (beforeDelete ?? replaced) : actions?.[right]);
}

function deleting(resource: Resource): Work {
  return async (context, seen) => {
    if (goesByRow(context, resource, 'delete')) {
      for (const one of seen) {
        refuseUnlessAsSeen(resource, [one], [await removeAsked(context, resource, one.id)]);
      }
    } else {
      const gone = await removeMany(context, resource, hasId(resource, idsOf(seen)));
      refuseUnlessAsSeen(resource, seen, gone);
    }
  };
}

async function acting(
  outer: Context,
  resource: Resource,
  name: string,
  given: Values,
  unseen: Condition,
): Promise<Work> {
  const asked = await answersTo(outer, resource, actionNamed(resource, name), {}, given);
  // A question that was left empty must not wipe what each row has.
  const answers = only(asked, (key) => !isEmpty(asked[key]) && String(asked[key]) !== '');
  return async (context, seen) => {
    const rows = await readLocked(context, resource, hasId(resource, idsOf(seen)));
    refuseUnlessAsSeen(resource, seen, rows);
    await refuseUnlessWritable(context, resource, idsOf(rows));
    // The version does not tell of an action that keeps it, such as a colleague's verdict.
    const reason = rows.map((row) => whyNot(unseen, resource.fields, row)).find(Boolean);
    if (reason) {
      throw new Refusal(Code.conflict, reason);
    }
    await actOn(context, resource, name, rows, answers);
  };
}

/** Undoes the work if it is refused, and gives the refusal. */
async function attempt(context: Context, work: Work, seen: SeenRow[]): Promise<Refusal | void> {
  try {
    await context.db.transaction((db) => work({ ...context, db }, seen));
  } catch (error) {
    return error instanceof Refusal ? error : Promise.reject(error);
  }
}

/**
 * Works through `given.rows` from the start, for a moment. It takes sets as large as the time left
 * allows, and starts again from one row after a refusal, so that no row holds up the others.
 */
export function runBulk(
  outer: Context,
  resource: Resource,
  right: string,
  given: Values,
): Promise<BulkOutcome<Label>> {
  const { rows, answers = {}, ticked = false } = given;
  return inTransaction(outer, async (context) => {
    demand(context, right, resource);
    demand(context, 'read', resource);
    refuseUnknown(given, ['rows', 'answers', 'ticked']);
    refuseProblems({
      ...(!(isSeenRows(rows) && new Set(idsOf(rows)).size === rows.length) && {
        rows: [
          `须为至多${MAX_BULK_BATCH}个不重复的 {id, version}`,
          `Must be up to ${MAX_BULK_BATCH} different {id, version}`,
        ],
      }),
      ...(!isPlainObject(answers) && { answers: NOT_AN_OBJECT }),
      ...(typeof ticked !== 'boolean' && { ticked: NOT_A_FLAG }),
    });
    const seen = rows as SeenRow[];
    const unseen = unlessTicked(resource, right, ticked === true);
    const work =
      right === 'delete'
        ? deleting(resource)
        : await acting(context, resource, right, answers as Values, unseen);
    if (context.rehearsal) {
      // If it is refused, the batch runs again in a transaction, and takes the way below.
      await work(context, seen.slice(0, 1));
      return { taken: Math.min(seen.length, 1), refused: [] };
    }
    const refused: RefusedRow<Label>[] = [];
    let end = performance.now() + BATCH_MS;
    let [taken, size] = [0, goesByRow(context, resource, right) ? 1 : FIRST_SET];
    while (taken < seen.length && size > 0 && (taken === 0 || performance.now() < end)) {
      const some = seen.slice(taken, taken + size);
      const start = performance.now();
      const refusal = await attempt(context, work, some);
      if (refusal && some.length === 1) {
        const [row] = await readMany(context, resource, idsOf(some));
        refused.push({
          id: some[0]?.id ?? 0,
          name: row?.displayName ?? null,
          reason: refusal.reason,
        });
      }
      taken += refusal && some.length > 1 ? 0 : some.length;
      const now = performance.now();
      // Or a slow first set that fails would leave time for only one row in every batch.
      end += refusal && taken === 0 && some.length > 1 ? now - start : 0;
      const growth = Math.min(MOST_GROWTH, (end - now) / (now - start));
      size = refusal ? 1 : Math.floor(some.length * growth);
    }
    return { taken, refused };
  });
}
