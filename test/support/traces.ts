// Looks everywhere that a site keeps anything, knowing nothing of what is kept where.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** Each `table.column` that matches one of the patterns, and `storage` if a file's name does. */
export async function tracesOf(site, patterns) {
  const columns = await site.query(
    "select table_name, column_name from information_schema.columns where table_schema = 'public'",
  );
  const pattern = patterns.join('|');
  const searches = columns.map(
    ({ table_name: table, column_name: column }) =>
      `(select '${table}.${column}' as place from "${table}" where "${column}"::text ~ '${pattern}' limit 1)`,
  );
  const found = await site.query(searches.join(' union all '));
  const files = await readdir(join(site.data, 'files'), { recursive: true }).catch(() => []);
  const stored = files.some((file) => new RegExp(pattern).test(file));
  return [...found.map(({ place }) => place), ...(stored ? ['storage'] : [])].sort();
}
