// Looks everywhere that a site keeps anything, knowing nothing of what is kept where.
import { readdir, readFile } from 'node:fs/promises';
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

/** The files under a folder whose bytes hold one of the words. */
export async function filesHolding(folder, words) {
  const holding = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const bytes = entry.isFile() && (await readFile(path));
    if (bytes && words.some((word) => bytes.includes(word))) {
      holding.push(path);
    }
  }
  return holding;
}
