// The table of each resource, derived from its manifest.
import { inArray, sql, type SQL } from 'drizzle-orm';
import {
  index,
  integer,
  pgTable,
  text,
  timestamp,
  unique,
  type ExtraConfigColumn,
  type PgColumn,
  type PgColumnBuilderBase,
  type PgTable,
  type PgTableExtraConfigValue,
} from 'drizzle-orm/pg-core';
import { checkManifests } from '../../core/check';
import { isTable } from '../../core/childTable';
import { isDerived } from '../../core/derived';
import { isPersonal, type Field } from '../../core/fields';
import { searchedFields } from '../../core/large';
import { scopeFields } from '../../core/permissions';
import { isAlwaysFilled } from '../../core/record';
import type { Catalogue, Resource } from '../../core/resource';
import { OperatorError } from '../runtime/installation';
import { byPinyin } from './collation';
import { columnFor, columnIn, snakeCase } from './columns';
import { characterArray } from './search';
import { idArray } from './statements';

let catalogue: Catalogue | undefined;

function loadedCatalogue(): Catalogue {
  if (!catalogue) {
    throw new Error(
      'The resources are not known before loadCatalogue(). Read them inside a function, not as a module loads.',
    );
  }
  return catalogue;
}

/** The resources that `loadCatalogue` was given. */
export const resources: Catalogue = {
  get all() {
    return loadedCatalogue().all;
  },
  get records() {
    return loadedCatalogue().records;
  },
  get stored() {
    return loadedCatalogue().stored;
  },
  named: (name) => loadedCatalogue().named(name),
};

/** By table name. */
const tables = new Map<string, PgTable>();

/** PostgreSQL cuts longer names short. */
const MAX_NAME_LENGTH = 63;

function tableNameOf(resource: Resource): string {
  return snakeCase(resource.view?.table ?? resource.name);
}

export function uniqueKeyName(resource: Resource, key: readonly string[]): string {
  return snakeCase([tableNameOf(resource), ...key, 'key'].join('_')).slice(0, MAX_NAME_LENGTH);
}

function mergedFields(views: readonly Resource[]): Map<string, Field> {
  const all = views.flatMap(({ fields }) => Object.entries(fields));
  return new Map(all.filter(([, field]) => !isDerived(field)));
}

function buildColumns(views: readonly Resource[]): Record<string, PgColumnBuilderBase> {
  const columns: Record<string, PgColumnBuilderBase> = {
    id: integer('id').primaryKey().generatedByDefaultAsIdentity(),
  };
  for (const [name, field] of mergedFields(views)) {
    if (isTable(field)) {
      continue;
    }
    const column = columnFor(name, field, (target) => columnOf(resources.named(target), 'id'));
    const filled = views.every(({ fields }) => isAlwaysFilled(fields[name]));
    columns[name] = filled ? column.notNull() : column;
  }
  for (const { view } of views) {
    if (view) {
      columns[view.column] = integer(snakeCase(view.column)).notNull();
    }
  }
  return {
    ...columns,
    version: integer('version').notNull().default(1),
    createdAt: timestamp('created_at', { withTimezone: true }).notNull().defaultNow(),
    createdBy: text('created_by').notNull(),
    updatedAt: timestamp('updated_at', { withTimezone: true }).notNull().defaultNow(),
    updatedBy: text('updated_by').notNull(),
  };
}

/** The unique keys, and an index on each field that scopes, deletions and exact filters search by. */
function buildKeys(
  views: readonly Resource[],
  columns: Record<string, ExtraConfigColumn>,
): PgTableExtraConfigValue[] {
  const pick = (names: readonly string[]): [ExtraConfigColumn, ...ExtraConfigColumn[]] =>
    names.map((name) => columns[name]) as [ExtraConfigColumn, ...ExtraConfigColumn[]];
  const keys = new Map(
    views.flatMap((view) => view.unique.map((key) => [uniqueKeyName(view, key), key] as const)),
  );
  const leading = [...keys.values()].map(([first]) => first);
  const optionalOwners = views.flatMap(({ access, fields }) => {
    const { hospital = '' } = scopeFields(access.scope);
    return isAlwaysFilled(fields[hospital]) ? [] : hospital;
  });
  const filtered = views.flatMap(({ list }) => list.filters);
  const people = views.map(({ access }) => scopeFields(access.scope).person);
  const indexed = [...mergedFields(views)].filter(
    ([name, field]) =>
      (['reference', 'region'].includes(field.kind) ||
        people.includes(name) ||
        (isPersonal(field) && filtered.includes(name))) &&
      !leading.includes(name),
  );
  return [
    // Empty values never clash, except that "no hospital" is one owner like any other.
    ...[...keys].map(([name, key]) => {
      const built = unique(name).on(...pick(key));
      return key.some((part) => optionalOwners.includes(part)) ? built.nullsNotDistinct() : built;
    }),
    // Leaving out the empty values makes large imports cheaper.
    ...indexed.map(([name, field]) => {
      const built = index().on(...pick([name]));
      return isAlwaysFilled(field)
        ? built
        : built.where(sql.raw(`"${snakeCase(name)}" is not null`));
    }),
  ];
}

/** A large list's searched fields get one index to sort by, and one to search in. */
function buildSearchIndexes(
  resource: Resource,
  columns: Record<string, ExtraConfigColumn>,
): PgTableExtraConfigValue[] {
  return (resource.list.large ? searchedFields(resource) : []).flatMap((name) => {
    const column = snakeCase(name);
    return [
      index(`${tableNameOf(resource)}_${column}_id_index`).on(
        byPinyin(sql.identifier(column)),
        columns.id as ExtraConfigColumn,
      ),
      index(`${tableNameOf(resource)}_${column}_characters`).using(
        'gin',
        characterArray(sql.identifier(column)),
      ),
    ];
  });
}

/** A table of one resource needs only its manifest. One that views share needs the catalogue. */
function buildTable(resource: Resource): PgTable {
  const name = tableNameOf(resource);
  const views = resource.view
    ? resources.all.filter((each) => tableNameOf(each) === name)
    : [resource];
  const table = pgTable(name, buildColumns(views), (columns) => [
    ...buildKeys(views, columns),
    ...views.flatMap((view) => buildSearchIndexes(view, columns)),
  ]);
  tables.set(name, table);
  return table;
}

/** Hands the engine the product's resources, checks their manifests, and builds their tables. */
export function loadCatalogue(given: Catalogue): void {
  const faults = checkManifests(given.all);
  if (faults.length > 0) {
    throw new OperatorError(`The manifests have mistakes:\n${faults.join('\n')}`);
  }
  catalogue = given;
  for (const resource of given.stored) {
    if (!tables.has(tableNameOf(resource))) {
      buildTable(resource);
    }
  }
}

export function tableOf(resource: Resource): PgTable {
  const table = tables.get(tableNameOf(resource));
  if (!table && catalogue) {
    throw new Error(`${resource.name} is not in the list of resources.`);
  }
  return table ?? buildTable(resource);
}

export function columnOf(resource: Resource, name: string): PgColumn {
  return columnIn(tableOf(resource), name);
}

/** For `select`, where whole rows with their names would cost too much. */
export function columnsNamed(
  resource: Resource,
  names: readonly string[],
): Record<string, PgColumn> {
  return Object.fromEntries(names.map((name) => [name, columnOf(resource, name)]));
}

/** Picks a view's rows out of its table. Nothing, for a resource with a table of its own. */
export function rowsOfView(resource: Resource): SQL | undefined {
  const { view } = resource;
  return view && inArray(columnOf(resource, view.column), [...view.values]);
}

/** Sends the ids as one parameter, so there may be any number of them. */
export function hasId(resource: Resource, ids: readonly number[], name: string = 'id'): SQL {
  return sql`${columnOf(resource, name)} = any(${idArray(ids)})`;
}

/** A subquery for the ids of the rows that meet the condition, whatever the user's scope. */
export function idsWhere(resource: Resource, where: SQL = sql`true`): SQL {
  return sql`(select ${columnOf(resource, 'id')} from ${tableOf(resource)} where ${where})`;
}
