// A resource's list, and the ids and names for a selector.
import { and, or, sql, type SQL } from 'drizzle-orm';
import { editions, MAX_PAGE_SIZE, remembered } from '@/config';
import { openParent } from '../../core/conditions';
import { isReferring, type Field } from '../../core/fields';
import { scansQuickly, searchedFields } from '../../core/large';
import { NOT_A_CHOICE, NOT_A_FLAG } from '../../core/problems';
import { borrowsName, fieldEntries, type Resource, type RowOf } from '../../core/resource';
import { masked, personalFields } from '../../core/sensitive';
import type { Option, Page } from '../../core/wire';
import { columnOf, resources, tableOf } from '../database';
import { refuseProblems } from '../refusal';
import { record, WHOLE_LIST } from './audit';
import { demand, type Context } from './context';
import { readTotals, sourceOf } from './derived';
import { containing, listFilters, parseSlice, type Filter, type Parameters } from './filters';
import { ownFilters } from './ownView';
import { readPage } from './page';
import { readableScope, wideLookupScope } from './scope';
import { titleSql } from './selection';
import { cursorAt, orderSql, parseCursor, parseSorting } from './sorting';

const filtersByPlan = remembered((resource: Resource) => {
  const fields = Object.entries(resource.fields);
  const isBorrowed = resource.fields[resource.title]?.kind === 'reference';
  const titles = isBorrowed ? editions.map(({ value }) => titleSql(resource, value)) : [];
  const searched = [...searchedFields(resource).map((name) => columnOf(resource, name)), ...titles];
  const filters = (indexed: boolean): Record<string, Filter> => ({
    ...listFilters(tableOf(resource), fields, searched, indexed),
    ...(borrowsName(resource) && { name: containing(titles) }),
  });
  return { plain: filters(false), indexed: filters(resource.list.large) };
});

function filtersFor(context: Context, resource: Resource): Record<string, Filter> {
  const { principal, behaviours } = context;
  // Scanning one hospital's rows is quicker than using an index that covers every hospital's.
  const filters = {
    ...filtersByPlan(resource)[principal.viewer?.hospitalId ? 'plain' : 'indexed'],
    ...ownFilters(resource, principal, (other) => filtersFor(context, other)),
  };
  for (const [name, alsoFound] of Object.entries(behaviours[resource.name]?.alsoFound ?? {})) {
    const own = filters[name];
    filters[name] = (written, parameter) =>
      or(own?.(written, parameter), alsoFound(written.trim()));
  }
  return filters;
}

/** The condition that a list's filters make. */
export function matching(
  context: Context,
  resource: Resource,
  filters: Parameters,
): SQL | undefined {
  return parseSlice(filters, filtersFor(context, resource)).where;
}

export async function list<R extends Resource>(
  context: Context,
  resource: R,
  parameters: Parameters,
): Promise<Page<RowOf<R>>> {
  const { principal } = context;
  demand(context, 'read', resource);
  const { order, cursor, reveal = 'false', ...rest } = parameters;
  refuseProblems(['true', 'false', 'export'].includes(reveal) ? {} : { reveal: NOT_A_CHOICE });
  const slice = parseSlice(rest, filtersFor(context, resource));
  const sorting = parseSorting(resource, principal.edition, order);
  const after = parseCursor(sorting, cursor);
  const offset = cursor === undefined ? slice.offset : 0;
  const givesCursor = cursor !== undefined || reveal === 'export';
  // One row more shows whether there is a next page.
  const limit = slice.limit + Number(givesCursor);
  const scope = readableScope(resource, principal);
  const page = await readPage(context, resource, {
    ...slice,
    scope,
    sorting,
    after,
    limit,
    offset,
  });
  const rows = page.list.slice(0, slice.limit).map(({ row }) => row as RowOf<R>);
  const reveals = reveal !== 'false' && personalFields(resource).length > 0;
  // Personal data is logged row by row. Any other export is logged once, at its first page.
  if (reveals) {
    const events = rows.map(({ id }) => ({ rowId: id }));
    await record(context, resource, reveal === 'export' ? 'export' : 'reveal', events);
  } else if (reveal === 'export' && !after && offset === 0) {
    await record(context, resource, 'export', [WHOLE_LIST]);
  }
  const last = page.list.length > slice.limit ? page.list[slice.limit - 1] : undefined;
  const isTotalled = resource.list.totals?.length && !after && scansQuickly(resource, page.total);
  return {
    list: reveals ? rows : rows.map((row) => masked(resource, row)),
    total: page.total,
    ...(isTotalled && { totals: await readTotals(context, resource, and(scope, slice.where)) }),
    ...(givesCursor && { next: last ? cursorAt(sorting, last) : null }),
  };
}

/** The fields that a lookup may filter by. A filter on any other would leak its value. */
function narrowingFields(resource: Resource, wide: boolean): [string, Field][] {
  const ofParents = resources.records.flatMap((other) =>
    fieldEntries(other.fields, isReferring).flatMap(([name, { target }]) =>
      target === resource.name ? Object.keys(openParent(other, name)) : [],
    ),
  );
  const asked = resources.stored
    .flatMap(({ fields, actions }) => [fields, ...Object.values(actions).map((one) => one.fields)])
    .flatMap((fields) => Object.values(fields ?? {}).filter(isReferring))
    .filter(({ target }) => target === resource.name)
    .flatMap(({ where, within }) => Object.keys({ ...where, ...(!wide && within) }));
  return Object.entries(resource.fields).filter(
    ([name, { kind }]) =>
      [...asked, ...ofParents].includes(name) || (kind === 'reference' && !wide),
  );
}

/** A `where` may list several values of any kind, and they arrive between commas. */
function withAlternatives(
  filters: Record<string, Filter>,
  fields: [string, Field][],
): typeof filters {
  const several = fields
    .filter(([, { kind }]) => !['choice', 'choices', 'reference', 'references'].includes(kind))
    .map(([name]): [string, Filter] => [
      name,
      (written, parameter) =>
        or(...written.split(',', MAX_PAGE_SIZE).map((one) => filters[name]?.(one, parameter))),
    ]);
  return { ...filters, ...Object.fromEntries(several) };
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
  const name = titleSql(resource, principal.edition);
  const narrowing = narrowingFields(resource, wide === 'true');
  const { keyword } = ownFilters(resource, principal, (other) => filtersFor(context, other));
  const slice = parseSlice(rest, {
    ...withAlternatives(
      listFilters(tableOf(resource), narrowing, [name], resource.list.large),
      narrowing,
    ),
    ...(keyword && { keyword }),
  });
  const source = sourceOf(resource, principal);
  const where = and(
    (wide === 'true' ? wideLookupScope : readableScope)(resource, principal),
    slice.where,
  );
  const { order } = resource.list;
  const options = await db
    .select({ id: sql`${columnOf(resource, 'id')}`, name })
    .from(source)
    .where(where)
    // A list shows the newest first, but a selector reads best with the oldest, main rows on top.
    .orderBy(orderSql(resource, principal.edition, order === '-id' ? '+id' : order))
    .limit(slice.limit)
    .offset(slice.offset);
  return { list: options as Option[], total: await db.$count(source, where) };
}
