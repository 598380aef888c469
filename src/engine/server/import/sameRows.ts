// Matching where a manifest has no unique key. A line is a stored row that says the same in all of
// the file's columns, so importing a file again adds nothing, and two equal lines are two rows.
import { and, sql } from 'drizzle-orm';
import { groupedBy } from '@/config';
import { scopeFields } from '../../core/permissions';
import type { Values } from '../../core/resource';
import { columnOf } from '../database';
import { readableScope, readAll } from '../gateway';
import { spelling } from '../spreadsheet/values';
import type { Entry, ImportJob } from './entries';

/** `wholes` has each entry's values over a new row's. */
export async function findSameRows(
  { context, resource }: ImportJob,
  wholes: ReadonlyMap<Entry, Values>,
): Promise<Map<Entry, number>> {
  const { hospital = [] } = scopeFields(resource.access.scope);
  const given = [...wholes.keys()].flatMap(({ values }) => Object.keys(values));
  const names = [...new Set(given.concat(hospital))];
  const content = (values: Values): string =>
    spelling(JSON.stringify(names.map((name) => values[name] ?? null)));
  const titles = [...new Set([...wholes.values()].map((values) => values[resource.title]))];
  const title = columnOf(resource, resource.title);
  const stored = await readAll(
    context,
    resource,
    and(
      readableScope(resource, context.principal),
      sql`(${title} = any(${sql.param(titles)}) or ${title} is null)`,
    ),
  );
  const unmatched = groupedBy(stored, content);
  const ids = new Map<Entry, number>();
  for (const [entry, values] of wholes) {
    const row = unmatched.get(content(values))?.pop();
    if (row) {
      ids.set(entry, row.id);
    }
  }
  return ids;
}
