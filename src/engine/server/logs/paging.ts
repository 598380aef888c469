// The two calls of any log, and realms, which decide whose entries a reader sees.
import { and, asc, desc, eq, like, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Edition } from '@/config';
import { normalisePhone, phoneProblem } from '../../core/credentials';
import { mask } from '../../core/formats';
import { standardCalls } from '../../core/openapi/operations';
import { NOT_A_CHOICE } from '../../core/problems';
import type { Resource, Row } from '../../core/resource';
import { COUNT_AHEAD, type Page } from '../../core/wire';
import { notFound, record, WHOLE_LIST } from '../gateway';
import { listFilters, parseSlice, type Filter, type Slice } from '../gateway/filters';
import { endpoint, type Call, type Endpoint } from '../http/endpoint';
import { idIn } from '../http/request';
import { refuseProblems } from '../refusal';

/** An edition and a province, such as `government/33`, or `government/` for the whole country. */
export function realmName(edition: Edition, region: string | null): string {
  return `${edition}/${region?.slice(0, 2) ?? ''}`;
}

export function isCountrywide(realm: string): boolean {
  return realm.endsWith('/');
}

export function inRealm(column: PgColumn, realm: string): SQL {
  return isCountrywide(realm) ? like(column, `${realm}%`) : eq(column, realm);
}

type LogTable = PgTable & { readonly id: PgColumn; readonly at: PgColumn };

/** The server's half of a log's manifest. */
interface Log<Table extends LogTable> {
  readonly resource: Resource;
  readonly table: Table;
  /** The entries that the caller may see. */
  readonly scope: (call: Call) => SQL | undefined;
  /** Lets a filter find more than its column holds. */
  readonly widen?: (name: string, filter: Filter) => Filter;
  readonly present: (call: Call, entries: Table['$inferSelect'][]) => Promise<Row[]>;
}

export async function readEntries<Table extends LogTable>(
  { db }: Pick<Call, 'db'>,
  table: Table,
  { where, limit, offset }: Slice,
  direction: typeof desc = desc,
): Promise<Page<Table['$inferSelect']>> {
  const from: PgTable = table;
  const list = await db
    .select()
    .from(from)
    .where(where)
    .orderBy(direction(table.at), direction(table.id))
    .limit(limit)
    .offset(offset);
  // In order, so that the count walks the same index as the page does.
  const ahead = db
    .select({ one: sql`1` })
    .from(from)
    .where(where)
    .orderBy(direction(table.at))
    .limit(offset + COUNT_AHEAD);
  return { list, total: await db.$count(sql`(${ahead}) as ahead`) };
}

/** Gives an entry the keys that every row has, so that the generated screens can show it. */
export function entryAsRow(id: number, at: string, author: string, name: string | null): Row {
  const stamps = { createdAt: at, createdBy: author, updatedAt: at, updatedBy: author };
  return { id, at, name, version: 1, ...stamps, displayName: name ?? '', names: {} };
}

/** A log's only two calls. */
export function logEndpoints<Table extends LogTable>(log: Log<Table>): Endpoint[] {
  const { resource, table, scope, widen, present } = log;
  const filtered = Object.entries(resource.fields).filter(([name]) =>
    resource.list.filters.includes(name),
  );
  const { keyword: _, ...plain } = listFilters(table, filtered, []);
  const filters = Object.fromEntries(
    Object.entries(plain).map(([name, filter]) => [name, widen?.(name, filter) ?? filter]),
  );

  async function list(call: Call, query: Call['query']): Promise<Page<Row>> {
    const { order = '-at', reveal = 'false', ...rest } = query;
    refuseProblems({
      ...(!/^[-+ ]at$/.test(order) && {
        order: ['日志只能按 +at 或 -at 排序', 'A log is ordered by +at or -at'],
      }),
      ...(!['true', 'false', 'export'].includes(reveal) && { reveal: NOT_A_CHOICE }),
    });
    // A log holds only the masked form of a phone, so a whole one is sought as that.
    const whole = rest.phone && !phoneProblem(rest.phone) && normalisePhone(rest.phone);
    const slice = parseSlice(whole ? { ...rest, phone: mask(whole) } : rest, filters);
    const where = and(scope(call), slice.where);
    const page = await readEntries(call, table, { ...slice, where }, order === '-at' ? desc : asc);
    if (reveal === 'export' && slice.offset === 0) {
      await record(call, resource, 'export', [WHOLE_LIST]);
    }
    return { ...page, list: await present(call, page.list) };
  }

  async function show(call: Call): Promise<Row> {
    const [row] = (await list(call, { ids: String(idIn(call, resource)) })).list;
    if (!row) {
      throw notFound(resource);
    }
    return row;
  }

  const calls = standardCalls(resource);
  return [
    endpoint({ ...calls.list, handle: (call) => list(call, call.query) }),
    endpoint({ ...calls.read, handle: show }),
  ];
}
