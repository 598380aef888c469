import { and, sql, type SQL } from 'drizzle-orm';
import { parentFields } from '../../core/conditions';
import type { ReferenceField } from '../../core/fields';
import type { Resource, Row, RowOf } from '../../core/resource';
import { personalFields } from '../../core/sensitive';
import type { Option } from '../../core/wire';
import { columnOf, columnsNamed, hasId, inBatches, resources, runFor, tableOf } from '../database';
import { Code, Refusal } from '../refusal';
import { record } from './audit';
import { demand, type Context } from './context';
import { sourceOf } from './derived';
import { addNames } from './names';
import { readableScope } from './scope';
import { rowSelection } from './selection';
import { orderSql } from './sorting';

/** Also the answer for a row out of scope, so that nobody learns that it exists. */
export function notFound({ label: [zh, en] }: Resource): Refusal {
  return new Refusal(Code.notFound, [
    `该${zh}不存在或已被删除`,
    `${en} not found; it may have been deleted`,
  ]);
}

function selecting(
  context: Context,
  resource: Resource,
  where: SQL | undefined,
  order: SQL,
  part: 'columns' | 'unnamed' = 'columns',
): SQL {
  const { principal } = context;
  demand(context, 'read', resource);
  return sql`
    select ${rowSelection(resource, principal.edition)[part]} from ${sourceOf(resource, principal)}
    where ${and(readableScope(resource, principal), where) ?? sql`true`}
    order by ${order}`;
}

/** Every row in scope that meets the condition, unmasked, by default in the manifest's order. */
export async function readAll<R extends Resource>(
  context: Context,
  resource: R,
  where?: SQL,
  order: SQL = orderSql(resource, context.principal.edition),
): Promise<RowOf<R>[]> {
  const { rows } = await context.db.execute(selecting(context, resource, where, order));
  return rows.map(rowSelection(resource, context.principal.edition).toRow) as RowOf<R>[];
}

const NAMED_ROW_BY_ROW = 15;

/** Those of the rows that are in scope, unmasked, oldest first. */
export async function readMany<R extends Resource>(
  context: Context,
  resource: R,
  ids: readonly number[],
): Promise<RowOf<R>[]> {
  demand(context, 'read', resource);
  if (ids.length === 0) {
    return [];
  }
  const { rehearsal, ...rest } = context;
  if (rehearsal && resource.list.large && parentFields(resource).length === 0) {
    // Every write of a row changes its `xmin`, so the transaction need not read the rest again.
    const wanted = and(hasId(resource, ids), readableScope(resource, context.principal));
    await context.db.execute(sql`select id, xmin::text from ${tableOf(resource)} where ${wanted}`);
    const found: RowOf<R>[] = [];
    for (const batch of inBatches([...new Set(ids)].sort((one, other) => one - other))) {
      found.push(...(await readMany({ ...rest, db: rehearsal.unnoted }, resource, batch)));
    }
    return found;
  }
  const byId = sql`${columnOf(resource, 'id')}`;
  const isMany = ids.length > NAMED_ROW_BY_ROW;
  const rows = await runFor(
    context.db,
    ids,
    selecting(context, resource, hasId(resource, ids), byId, isMany ? 'unnamed' : 'columns'),
  );
  if (isMany) {
    await addNames(context, resource, rows);
  }
  return rows.map(rowSelection(resource, context.principal.edition).toRow) as RowOf<R>[];
}

export async function read<R extends Resource>(
  context: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  const [row] = await readMany(context, resource, [id]);
  if (!row) {
    throw notFound(resource);
  }
  return row;
}

/** Reads the rows in one statement, and gives a function that answers for each of them as `read` would. */
export async function readEach<R extends Resource>(
  context: Context,
  resource: R,
  ids: readonly (number | null)[],
): Promise<(id: number) => RowOf<R>> {
  const wanted = [...new Set(ids)].filter((id) => id !== null);
  const byId = new Map((await readMany(context, resource, wanted)).map((row) => [row.id, row]));
  return (id) => {
    const row = byId.get(id);
    if (!row) {
      throw notFound(resource);
    }
    return row;
  };
}

/** As `lockRows`, giving some of the rows' stored fields, where whole rows would cost too much. */
export async function lockFields<R extends Resource, Name extends keyof RowOf<R> & string>(
  { db }: Context,
  resource: R,
  where: SQL | undefined,
  names: readonly Name[],
): Promise<Pick<RowOf<R>, Name | 'id'>[]> {
  const locked = await db
    .select(columnsNamed(resource, ['id', ...names]))
    .from(tableOf(resource))
    .where(where)
    .orderBy(columnOf(resource, 'id'))
    .for('no key update');
  return locked as Pick<RowOf<R>, Name | 'id'>[];
}

/** No other transaction can change the rows, in scope or not, until this one ends. Gives their ids. */
export async function lockRows(
  context: Context,
  resource: Resource,
  where: SQL | undefined,
): Promise<number[]> {
  return (await lockFields(context, resource, where, [])).map(({ id }) => id);
}

/**
 * A parent that the rows' conditions test cannot change until this transaction ends. A shared lock
 * would deadlock two hooks that go on to change it.
 */
async function holdParents({ db }: Context, resource: Resource, ids: number[]): Promise<void> {
  for (const name of new Set(parentFields(resource).map(({ reference }) => reference))) {
    const parent = resources.named((resource.fields[name] as ReferenceField).target);
    const held = sql`select ${columnOf(resource, name)} from ${tableOf(resource)} where ${hasId(resource, ids)}`;
    await db.execute(
      sql`select from ${tableOf(parent)} where ${columnOf(parent, 'id')} = any(array(${held})) order by id for no key update`,
    );
  }
}

/** As `readAll`, oldest first, with the rows locked. */
export async function readLocked<R extends Resource>(
  context: Context,
  resource: R,
  where: SQL | undefined,
): Promise<RowOf<R>[]> {
  const ids = await lockRows(context, resource, where);
  await holdParents(context, resource, ids);
  return readMany(context, resource, ids);
}

/** One row for a person to see. The read is audited if the resource has personal fields. */
export async function show<R extends Resource>(
  context: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  const row = await read(context, resource, id);
  if (personalFields(resource).length > 0) {
    await record(context, resource, 'read', [{ rowId: id }]);
  }
  return row;
}

export function toOption({ id, displayName }: Row): Option {
  return { id, name: displayName };
}
