import { isId } from '../../core/parse';
import { only, sameValue } from '../../core/record';
import { fieldNames, type Resource, type Row, type RowOf, type Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { hasId, reviseRows, tableOf } from '../database';
import { refuseProblems } from '../refusal';
import { holdFiles, holdSameFiles } from './attachments';
import { record } from './audit';
import { storeChildRows, withoutChildRows } from './childRows';
import { demand, inTransaction, runChange, type Context } from './context';
import { refusingDuplicates } from './duplicates';
import {
  lockWritableRow,
  readWritable,
  refuseUnlessApplies,
  refuseUnlessWritable,
  stale,
} from './guards';
import { prepare, type Change } from './prepare';

interface Revision {
  readonly values: Values;
  /** Locked by this transaction. */
  readonly before: Row;
}

/** Written apart from the rest, since a secret that was left empty stays as it is. */
async function storeSecrets(
  { db }: Context,
  resource: Resource,
  { values, before }: Revision,
): Promise<void> {
  const secrets = only(values, (name) => isSecret(resource.fields[name]) && values[name] !== null);
  if (Object.keys(secrets).length > 0) {
    await db
      .update(tableOf(resource))
      .set(secrets)
      .where(hasId(resource, [before.id]));
  }
}

/** Writes prepared values in one statement, and gives the rows as they now are, by id. */
export async function storePrepared(
  context: Context,
  resource: Resource,
  revisions: readonly Revision[],
  action: string = 'update',
): Promise<Map<number, Row>> {
  if (revisions.length === 0) {
    return new Map();
  }
  const { db, principal } = context;
  const ids = revisions.map(({ before }) => before.id);
  const written = revisions.map(({ values, before }) => ({
    ...only(withoutChildRows(resource, values), (name) => !isSecret(resource.fields[name])),
    id: before.id,
  }));
  await refusingDuplicates(context, resource, revisions, () =>
    runChange(context, resource, ids, () =>
      reviseRows(db, tableOf(resource), written, principal.name),
    ),
  );
  for (const revision of revisions) {
    await storeSecrets(context, resource, revision);
  }
  await storeChildRows(context, resource, revisions);
  const rows = await readWritable(context, resource, ids);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const events = revisions.map(({ values, before }) => ({
    rowId: before.id,
    before,
    // The values add the secrets, so that the log can say that one has changed.
    after: { ...values, ...(byId.get(before.id) as Row) },
  }));
  const refiled = events
    .filter(({ before, after }) => !holdSameFiles(resource, before, after))
    .map(({ after }) => after);
  if (refiled.length > 0) {
    await holdFiles(context, resource, refiled);
  }
  await record(context, resource, action, events);
  for (const { before, after } of events) {
    await context.behaviours[resource.name]?.afterUpdate?.(context, after, before);
  }
  const followed = await context.behaviours[resource.name]?.afterChanges?.(context, events);
  if (followed?.changedAgain) {
    (await readWritable(context, resource, ids)).forEach((row) => byId.set(row.id, row));
  }
  return byId;
}

/** Changes the given fields and keeps the rest. `given.version` is the version the caller read. */
export function update<R extends Resource>(
  outer: Context,
  resource: R,
  id: number,
  given: Values,
): Promise<RowOf<R>> {
  return inTransaction(outer, async (context) => {
    demand(context, 'update', resource);
    const before = await lockWritableRow(context, resource, id);
    if (!isId(given.version)) {
      refuseProblems({
        version: ['须为读取该记录时的版本号', 'Must be the version that was read'],
      });
    }
    if (given.version !== before.version) {
      throw stale(before);
    }
    refuseUnlessApplies(resource, 'update', before);
    const [values = {}] = await prepare(context, resource, [{ given, before }]);
    const rows = await storePrepared(context, resource, [{ values, before }]);
    return rows.get(id) as RowOf<R>;
  });
}

/**
 * Changes rows that the caller has read locked, all or none, and answers with them in order. A row
 * whose entered fields would come out the same is not written, and keeps its version.
 */
export function updateMany(
  outer: Context,
  resource: Resource,
  changes: readonly Required<Change>[],
): Promise<Row[]> {
  const entered = fieldNames(resource.fields, ({ computed }) => !computed);
  return inTransaction(outer, async (context) => {
    demand(context, 'update', resource);
    const prepared = await prepare(context, resource, changes);
    const revisions = changes
      .map(({ before }, index) => ({ before, values: prepared[index] ?? {} }))
      .filter(({ before, values }) =>
        entered.some((name) => !sameValue(values[name], before[name] ?? null)),
      );
    revisions.forEach(({ before }) => refuseUnlessApplies(resource, 'update', before));
    const ids = revisions.map(({ before }) => before.id);
    await refuseUnlessWritable(context, resource, ids);
    const rows = await storePrepared(context, resource, revisions);
    return changes.map(({ before }) => rows.get(before.id) ?? before);
  });
}

/**
 * Sets computed fields on rows that the caller has read locked. Their versions stay, since no edit
 * can overwrite such a field.
 */
export async function assign(
  context: Context,
  resource: Resource,
  rows: readonly Row[],
  values: Values,
  action: string,
): Promise<void> {
  if (rows.length > 0) {
    const ids = rows.map(({ id }) => id);
    await runChange(context, resource, ids, () =>
      context.db.update(tableOf(resource)).set(values).where(hasId(resource, ids)),
    );
    await record(
      context,
      resource,
      action,
      rows.map((before) => ({ rowId: before.id, before, after: { ...before, ...values } })),
    );
  }
}
