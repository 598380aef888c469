// A row in scope through `namedBy` is shared by owners who may disagree about it. So a user reads
// its entered fields from their own rows that name it, and never what another owner wrote.
import { and, eq, getTableColumns, getTableName, sql, type SQL } from 'drizzle-orm';
import { can, scopeFields } from '../../core/permissions';
import type { Resource } from '../../core/resource';
import { columnOf, resources, tableOf } from '../database';
import type { Principal } from './context';
import type { Filter } from './filters';
import { readableScope } from './scope';

interface Namer {
  readonly other: Resource;
  readonly reference: SQL;
  /** A FROM clause of the user's rows that meet a condition. */
  readonly rows: (where: SQL | undefined) => SQL;
}

function namersOf(resource: Resource, principal: Principal): Namer[] {
  return Object.entries(scopeFields(resource.access.scope).namedBy ?? {}).flatMap(
    ([name, field]) => {
      const other = resources.named(name);
      const rows: Namer['rows'] = (where) =>
        sql`${tableOf(other)} where ${and(readableScope(other, principal), where) ?? sql`true`}`;
      return principal.viewer && can(principal.viewer, 'read', other)
        ? { other, reference: sql`${columnOf(other, field)}`, rows }
        : [];
    },
  );
}

function ownFields(resource: Resource, { other }: Namer): string[] {
  return Object.keys(other.fields).filter(
    (name) => name in resource.fields && !resource.fields[name]?.computed,
  );
}

/** Of the user's rows, the one that is most like the stored row speaks, and else the newest. */
function ownValue(resource: Resource, namer: Namer, name: string): SQL {
  const { other, reference, rows } = namer;
  const differences = ownFields(resource, namer).map(
    (each) => sql`${columnOf(other, each)} is distinct from ${columnOf(resource, each)}`,
  );
  return sql`(select ${columnOf(other, name)} from ${rows(eq(reference, columnOf(resource, 'id')))}
    order by ${sql.join(differences, sql`, `)}, ${columnOf(other, 'id')} desc limit 1)`;
}

/** The stored rows as this user reads them, under the table's name and with its columns. */
export function storedSource(resource: Resource, principal: Principal): SQL {
  const table = tableOf(resource);
  const namers = namersOf(resource, principal);
  if (namers.length === 0) {
    return sql`${table}`;
  }
  const columns = Object.entries(getTableColumns(table)).map(([name, column]) => {
    const values = namers
      .filter((namer) => ownFields(resource, namer).includes(name))
      .map((namer) => ownValue(resource, namer, name));
    return values.length > 0
      ? sql`coalesce(${sql.join(values, sql`, `)}) as ${sql.identifier(column.name)}`
      : column;
  });
  return sql`(select ${sql.join(columns, sql`, `)} from ${table}) as ${sql.identifier(getTableName(table))}`;
}

/** The search and those fields' filters ask the user's rows, whose indexes can answer them. */
export function ownFilters(
  resource: Resource,
  principal: Principal,
  filtersOf: (other: Resource) => Record<string, Filter>,
): Record<string, Filter> {
  const namers = namersOf(resource, principal);
  const names = namers.flatMap((namer) => ['keyword', ...ownFields(resource, namer)]);
  const filter: (name: string) => Filter = (name) => (written, parameter) => {
    const ids = namers.flatMap(({ other, reference, rows }) => {
      const own = filtersOf(other)[name];
      return own ? sql`select ${reference} from ${rows(own(written, parameter))}` : [];
    });
    return sql`${columnOf(resource, 'id')} in (${sql.join(ids, sql` union all `)})`;
  };
  return Object.fromEntries(names.map((name) => [name, filter(name)]));
}
