// The default matcher: a line is the record in the user's scope that has its unique key.
import { and, sql, type SQL } from 'drizzle-orm';
import { groupedBy } from '@/config';
import { scopeFields } from '../../core/permissions';
import { newRowValues } from '../../core/record';
import type { Resource, Values } from '../../core/resource';
import { columnOf, columnsNamed, hasId, tableOf } from '../database';
import { readableScope, readLocked } from '../gateway';
import { titleSql } from '../gateway/selection';
import { isAmong, spelling } from '../spreadsheet/values';
import { WHOLE_ROW, type Entry, type ImportJob, type Matcher } from './entries';
import * as fault from './faults';
import { fillInSoleChoices, loadReferences, resolveReferences } from './references';
import { findSameRows } from './sameRows';

/** A tree's rows are saved a level at a time, to this depth. */
const MAX_LEVELS = 10;

type Stored = Values & { readonly id: number; readonly displayName: string };

/** The first unique key, and those of its parts that every record has. */
function keyFields({ unique: [whole = []], fields }: Resource): Record<'whole' | 'core', string[]> {
  return { whole: [...whole], core: whole.filter((name) => fields[name]?.required) };
}

function keyText(values: Values, names: readonly string[]): string {
  const parts = names.map((name) => values[name] ?? null);
  return JSON.stringify(parts.map((part) => (typeof part === 'string' ? spelling(part) : part)));
}

/** Free text is compared by its spelling, so the database narrows by the other parts only. */
function mayMatch(resource: Resource, name: string, rows: readonly Values[]): SQL | undefined {
  const field = resource.fields[name];
  const wanted = sql.param([...new Set(rows.map((values) => values[name]))]);
  return field?.kind === 'text' && !field.format
    ? undefined
    : sql`${columnOf(resource, name)} = any(${wanted})`;
}

async function storedKeys(
  { context, resource }: ImportJob,
  rows: readonly Values[],
): Promise<Stored[]> {
  const { whole, core } = keyFields(resource);
  const stored = await context.db
    .select({
      ...columnsNamed(resource, ['id', ...whole]),
      displayName: titleSql(resource, context.principal.edition),
    })
    .from(tableOf(resource))
    .where(
      and(
        readableScope(resource, context.principal),
        ...core.map((name) => mayMatch(resource, name, rows)),
      ),
    );
  // An edition may show, and so export, a row under another title than its stored one.
  return (stored as Stored[]).flatMap((row) =>
    typeof row[resource.title] !== 'string' || row[resource.title] === row.displayName
      ? row
      : [row, { ...row, [resource.title]: row.displayName }],
  );
}

/**
 * The id of each entry's record. If no row has the whole key, an optional part that either side
 * lacks agrees with anything, so a file without that column does not add every record again.
 */
async function findStoredIds(
  job: ImportJob,
  keys: ReadonlyMap<Entry, Values>,
): Promise<Map<Entry, number>> {
  const { whole, core } = keyFields(job.resource);
  const stored = await storedKeys(job, [...keys.values()]);
  const byCore = groupedBy(stored, (row) => keyText(row, core));
  const inFile = new Set([...keys.values()].map((key) => keyText(key, whole)));
  const ids = new Map<Entry, number>();
  for (const [entry, key] of keys) {
    const alike = byCore.get(keyText(key, core)) ?? [];
    const open = (row: Stored): string[] =>
      whole.filter((name) => !entry.values[name] || !row[name]);
    const agrees = (row: Stored): boolean =>
      !inFile.has(keyText(row, whole)) &&
      whole.every(
        (name) => core.includes(name) || open(row).includes(name) || row[name] === key[name],
      );
    const exact =
      alike.find((row) => whole.every((name) => row[name] === key[name])) ??
      alike.find((row) => keyText(row, whole) === entry.identity);
    const [match, another] = exact ? [exact] : core.length > 0 ? alike.filter(agrees) : [];
    if (another) {
      const label = job.resource.fields[open(another)[0] ?? '']?.label;
      entry.problems[WHOLE_ROW] = fault.severalMatches(label ?? job.resource.label);
      entry.unmatched = true;
    } else if (match) {
      ids.set(entry, match.id);
    }
  }
  return ids;
}

/** An import never renames: with a mistyped key, it would rename another record. */
function refuseRenaming({ resource }: ImportJob, { values, before, problems }: Entry): void {
  const { title, fields } = resource;
  const { whole } = keyFields(resource);
  const given = values[title];
  const names = [String(before?.[title]), before?.displayName ?? ''];
  const isOther =
    typeof given === 'string'
      ? !isAmong(given, names)
      : (given ?? before?.[title]) !== before?.[title];
  if (before && isOther) {
    const label = fields[whole.at(-1) ?? '']?.label ?? resource.label;
    problems[title] = fault.otherTitle(label, before.displayName);
  }
}

async function matchLevel(job: ImportJob, entries: readonly Entry[]): Promise<void> {
  const { context, resource } = job;
  const { whole, core } = keyFields(resource);
  const defaults = newRowValues(resource, context.principal.viewer);
  const references = await loadReferences(job, entries);
  const keys = new Map<Entry, Values>();
  for (const entry of entries) {
    resolveReferences(references, entry);
    if (whole.some((name) => references.get(name)?.field.within)) {
      fillInSoleChoices(references, entry, defaults);
    }
    const key = { ...defaults, ...entry.values };
    entry.unmatched = core.some((name) => name in entry.problems);
    // As in the table's unique index, a key with an empty part is no duplicate, unless that part
    // is the field that the resource is scoped by.
    const { hospital } = scopeFields(resource.access.scope);
    if (
      !entry.unmatched &&
      whole.length > 0 &&
      whole.every((name) => name === hospital || (key[name] ?? null) !== null)
    ) {
      entry.identity = keyText(key, whole);
    }
    if (!entry.unmatched && core.every((name) => (key[name] ?? null) !== null)) {
      keys.set(entry, key);
    }
  }
  const ids = await (whole.length > 0 ? findStoredIds : findSameRows)(job, keys);
  const rows = await readLocked(context, resource, hasId(resource, [...ids.values()]));
  const byId = new Map<unknown, Entry['before']>(rows.map((row) => [row.id, row]));
  for (const entry of entries) {
    entry.before = byId.get(ids.get(entry));
    refuseRenaming(job, entry);
    if (!entry.before) {
      fillInSoleChoices(references, entry, defaults);
    }
  }
}

/** Those entries of a tree whose parent is another of them. */
function withParentAmong({ resource, columns }: ImportJob, entries: readonly Entry[]): Set<Entry> {
  const parents = columns.filter(
    ({ field }) => field.kind === 'reference' && field.target === resource.name,
  );
  const titles = new Set(entries.map(({ cells }) => spelling(cells[resource.title]?.text ?? '')));
  return new Set(
    entries.filter(({ cells }) =>
      parents.some(({ name }) => cells[name] && titles.has(spelling(cells[name].text))),
    ),
  );
}

export const byUniqueKey: Matcher = {
  async *match(job, entries) {
    let waiting = entries;
    for (let depth = 1; waiting.length > 0; depth++) {
      const later = depth < MAX_LEVELS ? withParentAmong(job, waiting) : new Set<Entry>();
      const level = waiting.filter((entry) => !later.has(entry));
      await matchLevel(job, level);
      yield level;
      waiting = [...later];
    }
  },
};
