// Keeps the unique keys. The tables' own refuse exact copies. Names that only look alike are refused
// here, and only when a write makes them so: a site may hold such rows already, and must keep them.
import { and, isNull, or, sql } from 'drizzle-orm';
import { getTableConfig } from 'drizzle-orm/pg-core';
import { groupedBy, plainText, type Label } from '@/config';
import { scopeFields } from '../../core/permissions';
import type { Resource, Row, Values } from '../../core/resource';
import {
  columnOf,
  columnsNamed,
  postgresError,
  resources,
  tableOf,
  takeTurn,
  uniqueKeyName,
} from '../database';
import { Code, fieldRefusal, type Refusal } from '../refusal';
import { may, type Context } from './context';
import { readMany } from './read';

type Key = readonly string[];

interface Write {
  readonly values: Values;
  readonly before?: Row;
}

/** Adds to a problem the name and the owner of the record that it is about. */
export type Namer = (problem: Label, id: number | undefined) => Label;

/** A record that the user may not read adds nothing. */
export async function loadNamer(
  context: Context,
  resource: Resource,
  ids: readonly number[],
): Promise<Namer> {
  const named = new Map<number | undefined, Label>();
  // A doctor's phone may be an admin's.
  const views = resources.records.filter((view) => tableOf(view) === tableOf(resource));
  for (const view of views.filter((each) => ids.length > 0 && may(context, 'read', each))) {
    const { hospital, through } = scopeFields(view.access.scope);
    for (const { id, displayName, names } of await readMany(context, view, ids)) {
      const owner = String(names[String(hospital ?? through)] ?? '');
      const [zh, en] = displayName.includes(owner) ? ['', ''] : [`（${owner}）`, ` (${owner})`];
      named.set(id, [
        `。参见${view.label[0]}“${displayName}”${zh}`,
        `. See the ${view.label[1].toLowerCase()} “${displayName}”${en}`,
      ]);
    }
  }
  return ([zh, en], id) => [zh + (named.get(id)?.[0] ?? ''), en + (named.get(id)?.[1] ?? '')];
}

function isFreeText({ fields }: Resource, name: string): boolean {
  const field = fields[name];
  return field?.kind === 'text' && !field.format && !field.hidden;
}

function keyText(resource: Resource, key: Key, row: Values): string {
  const part = (name: string, value: unknown = null): unknown =>
    typeof value === 'string' && isFreeText(resource, name) ? plainText(value).trim() : value;
  return JSON.stringify(key.map((name) => part(name, row[name])));
}

/** The rows as they will be, but for those with an empty part that the table lets repeat. */
function keyedRows(resource: Resource, key: Key, writes: readonly Write[]): Values[] {
  const emptiesClash = getTableConfig(tableOf(resource)).uniqueConstraints.some(
    ({ name, nullsNotDistinct }) => name === uniqueKeyName(resource, key) && nullsNotDistinct,
  );
  return writes
    .map(({ values, before }) => ({ ...before, ...values, id: before?.id }))
    .filter((row: Values) => emptiesClash || key.every((name) => (row[name] ?? null) !== null));
}

/** The id of another stored row, in scope or not, that has the key of one of these. */
async function findHolder(
  { db }: Context,
  resource: Resource,
  key: Key,
  rows: readonly Values[],
): Promise<number | undefined> {
  const narrowing = key
    .filter((name) => !isFreeText(resource, name))
    .map((name) => {
      const wanted = new Set(rows.map((row) => row[name] ?? null));
      const column = columnOf(resource, name);
      const orEmpty = wanted.has(null) ? isNull(column) : undefined;
      return or(sql`${column} = any(${sql.param([...wanted])})`, orEmpty);
    });
  const stored = await db
    .select(columnsNamed(resource, ['id', ...key]))
    .from(tableOf(resource))
    .where(and(...narrowing))
    .orderBy(columnOf(resource, 'id'));
  const byKey = groupedBy(stored, (row) => keyText(resource, key, row));
  const [holder] = rows.flatMap<Values>(
    (row) => byKey.get(keyText(resource, key, row))?.find(({ id }) => id !== row.id) ?? [],
  );
  return holder?.id as number | undefined;
}

async function duplicate(
  context: Context,
  resource: Resource,
  key: Key,
  holder: number | undefined,
): Promise<Refusal> {
  const naming = await loadNamer(context, resource, holder ? [holder] : []);
  const problem = naming(['已存在，不能重复', 'Already exists'], holder);
  return fieldRefusal({ [key.at(-1) ?? '']: problem }, resource.fields, Code.conflict);
}

async function refuseLookalikes(
  context: Context,
  resource: Resource,
  key: Key,
  writes: readonly Write[],
): Promise<void> {
  const text = (row: Values): string => keyText(resource, key, row);
  const renaming = writes.filter(
    ({ values, before }) => !before || text(before) !== text({ ...before, ...values }),
  );
  const rows = keyedRows(resource, key, renaming);
  if (rows.length > 0) {
    // Of two saves at once, the second waits here and then sees the first.
    await takeTurn(context.db, uniqueKeyName(resource, key));
    const holder = await findHolder(context, resource, key, rows);
    if (holder || new Set(rows.map(text)).size < rows.length) {
      throw await duplicate(context, resource, key, holder);
    }
  }
}

/** Runs `write`, which stores `writes` in the context's transaction, unless one is a duplicate. */
export async function refusingDuplicates<Result>(
  context: Context,
  resource: Resource,
  writes: readonly Write[],
  write: () => Promise<Result>,
): Promise<Result> {
  const changes = (name: string): boolean =>
    writes.some(
      ({ values, before }) => !before || (name in values && values[name] !== before[name]),
    );
  const keys = resource.unique.filter((key) => key.some(changes));
  for (const key of keys.filter((each) => each.some((name) => isFreeText(resource, name)))) {
    await refuseLookalikes(context, resource, key, writes);
  }
  try {
    // A savepoint keeps the transaction usable, to find the other row with.
    return await (keys.length > 0 ? context.db.transaction(write) : write());
  } catch (error) {
    const constraint = postgresError(error)?.constraint;
    const key = keys.find((each) => uniqueKeyName(resource, each) === constraint);
    if (!key) {
      throw error;
    }
    const holder = await findHolder(context, resource, key, keyedRows(resource, key, writes));
    throw await duplicate(context, resource, key, holder);
  }
}
