import { and, eq, type SQL } from 'drizzle-orm';
import type { Field } from '../../manifest/fields';
import { NOT_A_FLAG } from '../../manifest/problems';
import type { Resource, Row, RowOf } from '../../manifest/resource';
import { Code, type Option, type Page } from '../../protocol/answer';
import { columnOf, tableOf } from '../database/tables';
import { Refusal, refuseProblems } from '../refusal';
import { demand, type Context } from './context';
import { filtersOf } from './filters';
import { orderOf, sliceOf, type Parameters } from './listQuery';
import { scopeOf, wideScopeOf } from './scope';
import { selectionOf, titleOf, toRow } from './selection';

/** Said of a row out of scope too, so that nobody learns that it exists. */
export function notFound({ label: [zh, en] }: Resource): Refusal {
  return new Refusal(Code.notFound, [
    `该${zh}不存在或已被删除`,
    `${en} not found; it may have been deleted`,
  ]);
}

/** Every row in scope that meets the condition, in the manifest's order. */
export async function readAll<R extends Resource>(
  context: Context,
  resource: R,
  where?: SQL,
): Promise<RowOf<R>[]> {
  const { db, principal } = context;
  demand(context, 'read', resource);
  const selected = await db
    .select(selectionOf(resource, principal.edition))
    .from(tableOf(resource))
    .where(and(scopeOf(resource, principal), where))
    .orderBy(...orderOf(resource, principal.edition));
  return selected.map((values) => toRow(resource, values) as RowOf<R>);
}

export async function read<R extends Resource>(
  context: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  const [row] = await readAll(context, resource, eq(columnOf(resource, 'id'), id));
  if (!row) {
    throw notFound(resource);
  }
  return row;
}

export function toOption({ id, displayName }: Row): Option {
  return { id, name: displayName };
}

function isSearched(field: Field): boolean {
  return 'search' in field && field.search === true;
}

export async function list<R extends Resource>(
  context: Context,
  resource: R,
  parameters: Parameters,
): Promise<Page<RowOf<R>>> {
  const { db, principal } = context;
  demand(context, 'read', resource);
  const { order, ...rest } = parameters;
  const fields = Object.entries(resource.fields);
  const searched = fields.flatMap(([name, field]) =>
    isSearched(field) ? columnOf(resource, name) : [],
  );
  const slice = sliceOf(rest, filtersOf(resource, fields, searched));
  const where = and(scopeOf(resource, principal), slice.where);
  const selected = await db
    .select(selectionOf(resource, principal.edition))
    .from(tableOf(resource))
    .where(where)
    .orderBy(...orderOf(resource, principal.edition, order))
    .limit(slice.limit)
    .offset(slice.offset);
  return {
    list: selected.map((values) => toRow(resource, values) as RowOf<R>),
    total: await db.$count(tableOf(resource), where),
  };
}

/** Ids and names for a selector. Only references filter it: any other field would leak its value. */
export async function lookup(
  context: Context,
  resource: Resource,
  parameters: Parameters,
): Promise<Page<Option>> {
  const { db, principal } = context;
  demand(context, 'lookup', resource);
  const { wide = 'false', ...rest } = parameters;
  refuseProblems(wide === 'true' || wide === 'false' ? {} : { wide: NOT_A_FLAG });
  const name = titleOf(resource, principal.edition);
  const references = Object.entries(resource.fields).filter(
    ([, field]) => field.kind === 'reference',
  );
  const slice = sliceOf(rest, filtersOf(resource, wide === 'true' ? [] : references, [name]));
  const where = and((wide === 'true' ? wideScopeOf : scopeOf)(resource, principal), slice.where);
  const { order } = resource.list;
  const options = await db
    .select({ id: columnOf(resource, 'id'), name })
    .from(tableOf(resource))
    .where(where)
    // A list shows the newest first, but a selector reads best with the oldest, main rows on top.
    .orderBy(...orderOf(resource, principal.edition, order === '-id' ? '+id' : order))
    .limit(slice.limit)
    .offset(slice.offset);
  return { list: options as Option[], total: await db.$count(tableOf(resource), where) };
}
