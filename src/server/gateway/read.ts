import { and, eq, sql, type SQL } from 'drizzle-orm';
import { isReferring, type Field } from '../../manifest/fields';
import { masked, personalFieldsOf } from '../../manifest/personal';
import { NOT_A_CHOICE, NOT_A_FLAG } from '../../manifest/problems';
import type { Resource, Row, RowOf } from '../../manifest/resource';
import { Code, type Option, type Page } from '../../protocol/answer';
import { columnOf, hasId, resources, tableOf } from '../database/tables';
import { Refusal, refuseProblems } from '../refusal';
import { record, WHOLE_LIST } from './audit';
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

/** Every row in scope that meets the condition, unmasked, by default in the manifest's order. */
export async function readAll<R extends Resource>(
  context: Context,
  resource: R,
  where?: SQL,
  order: SQL[] = orderOf(resource, context.principal.edition),
): Promise<RowOf<R>[]> {
  const { db, principal } = context;
  demand(context, 'read', resource);
  const selected = await db
    .select(selectionOf(resource, principal.edition))
    .from(tableOf(resource))
    .where(and(scopeOf(resource, principal), where))
    .orderBy(...order);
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

/** As `readAll`, oldest first, and no other transaction can change the rows until this one ends. */
export async function readLocked<R extends Resource>(
  context: Context,
  resource: R,
  where: SQL | undefined,
): Promise<RowOf<R>[]> {
  const id = columnOf(resource, 'id');
  const locked = await context.db
    .select({ id })
    .from(tableOf(resource))
    .where(where)
    .orderBy(id)
    .for('no key update');
  return readAll(
    context,
    resource,
    hasId(
      resource,
      locked.map((row) => row.id as number),
    ),
    [sql`${id}`],
  );
}

/** One row for a person to see. Reading personal fields leaves a trace. */
export async function show<R extends Resource>(
  context: Context,
  resource: R,
  id: number,
): Promise<RowOf<R>> {
  const row = await read(context, resource, id);
  await record(
    context,
    resource,
    'read',
    personalFieldsOf(resource).length > 0 ? [{ rowId: id }] : [],
  );
  return row;
}

/** Masks the personal fields, unless `reveal` asks for them, which is logged row by row. */
async function guarded<R extends Resource>(
  context: Context,
  resource: R,
  rows: RowOf<R>[],
  reveal: string,
): Promise<RowOf<R>[]> {
  if (reveal === 'false' || personalFieldsOf(resource).length === 0) {
    return rows.map((row) => masked(resource, row));
  }
  await record(
    context,
    resource,
    reveal === 'export' ? 'export' : 'reveal',
    rows.map(({ id }) => ({ rowId: id })),
  );
  return rows;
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
  const { order, reveal = 'false', ...rest } = parameters;
  refuseProblems(['true', 'false', 'export'].includes(reveal) ? {} : { reveal: NOT_A_CHOICE });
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
  const rows = selected.map((values) => toRow(resource, values) as RowOf<R>);
  // An export of personal data is logged row by row instead.
  if (reveal === 'export' && slice.offset === 0 && personalFieldsOf(resource).length === 0) {
    await record(context, resource, 'export', [WHOLE_LIST]);
  }
  return {
    list: await guarded(context, resource, rows, reveal),
    total: await db.$count(tableOf(resource), where),
  };
}

/** What selectors narrow by. A filter on any other field would leak its value. */
function narrowingFields(resource: Resource, wide: boolean): [string, Field][] {
  const asked = resources.all
    .flatMap(({ fields, actions }) => [fields, ...Object.values(actions).map((one) => one.fields)])
    .flatMap((fields) => Object.values(fields ?? {}).filter(isReferring))
    .filter(({ target }) => target === resource.name)
    .flatMap(({ where = {} }) => Object.keys(where));
  return Object.entries(resource.fields).filter(
    ([name, { kind }]) => asked.includes(name) || (kind === 'reference' && !wide),
  );
}

/** Ids and names for a selector. */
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
  const narrowing = narrowingFields(resource, wide === 'true');
  const slice = sliceOf(rest, filtersOf(resource, narrowing, [name]));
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
