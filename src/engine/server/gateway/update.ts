import { idsOf, pick } from '@/config';
import { isTable } from '../../core/childTable';
import { isId } from '../../core/parse';
import { only, sameValue } from '../../core/record';
import { fieldNames, type Resource, type Row, type RowOf, type Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { hasId, reviseRows, tableOf, updateRows, type Database } from '../database';
import { refuseProblems } from '../refusal';
import { holdFiles, holdSameFiles } from './attachments';
import { record } from './audit';
import { storeChildRows } from './childRows';
import { demand, inTransaction, runChange, type Context } from './context';
import { refusingDuplicates } from './duplicates';
import {
  lockWritableRow,
  readWritable,
  refuseUnlessApplies,
  refuseUnlessWritable,
  stale,
} from './guards';
import { later, type Write } from './planned';
import { prepare, type Change } from './prepare';

interface Revision {
  readonly values: Values;
  /** Locked by this transaction. */
  readonly before: Row;
}

/** Its row needs only the fields that are set. */
interface Assignment {
  readonly values: Values;
  readonly before: Values & Pick<Row, 'id'>;
}

/** The fields in which any of the rows changes, and each row's values for them. The rest need no writing. */
function differences(
  resource: Resource,
  revisions: readonly Assignment[],
): { changed: string[]; rows: (Values & Pick<Row, 'id'>)[] } {
  const stored = fieldNames(resource.fields, (field) => !isSecret(field) && !isTable(field));
  // Row by row, which is several times quicker than going through all rows for each field.
  const kept = revisions.reduce(
    (names, { values, before }) =>
      names.filter((name) => sameValue(values[name], before[name]) || !(name in values)),
    stored,
  );
  const changed = stored.filter((name) => !kept.includes(name));
  const rows = revisions.map(({ values, before }) => {
    const row: Values & Pick<Row, 'id'> = { id: before.id };
    changed.forEach((name) => (row[name] = name in values ? values[name] : before[name]));
    return row;
  });
  return { changed, rows };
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
  const { changed, rows: written } = differences(resource, revisions);
  const statement = (): Promise<void> => reviseRows(db, tableOf(resource), written, principal.name);
  await refusingDuplicates(context, resource, revisions, () =>
    runChange(context, resource, ids, statement, changed),
  );
  const hasSecrets = Object.values(resource.fields).some(isSecret);
  for (const revision of hasSecrets ? revisions : []) {
    await storeSecrets(context, resource, revision);
  }
  await storeChildRows(context, resource, revisions);
  const rows = await readWritable(context, resource, ids);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const events = revisions.map(({ values, before }) => ({
    rowId: before.id,
    before,
    // The values add the secrets, so that the log can say that one has changed.
    after: (hasSecrets ? { ...values, ...byId.get(before.id) } : byId.get(before.id)) as Row,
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

/** The valid values of those changes that alter an entered field. */
export async function revisionsFor(
  context: Context,
  resource: Resource,
  changes: readonly Required<Change>[],
): Promise<Revision[]> {
  demand(context, 'update', resource);
  const entered = fieldNames(resource.fields, ({ computed }) => !computed);
  const prepared = changes.length > 0 ? await prepare(context, resource, changes) : [];
  const revisions = changes
    .map(({ before }, index) => ({ before, values: prepared[index] ?? {} }))
    .filter(({ before, values }) =>
      entered.some((name) => !sameValue(values[name], before[name] ?? null)),
    );
  revisions.forEach(({ before }) => refuseUnlessApplies(resource, 'update', before));
  return revisions;
}

export async function storeRevisions(
  context: Context,
  resource: Resource,
  revisions: readonly Revision[],
): Promise<Map<number, Row>> {
  if (revisions.length > 0) {
    await refuseUnlessWritable(
      context,
      resource,
      revisions.map(({ before }) => before.id),
    );
  }
  return storePrepared(context, resource, revisions);
}

/** `updateMany`, up to its write. */
export async function planUpdates(
  context: Context,
  resource: Resource,
  changes: readonly Required<Change>[],
): Promise<Write<Row[]>> {
  const revisions = await revisionsFor(context, resource, changes);
  return async (transaction) => {
    const rows = await storeRevisions(
      { ...transaction, principal: context.principal },
      resource,
      revisions,
    );
    return changes.map(({ before }) => rows.get(before.id) ?? before);
  };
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
  return inTransaction(outer, async (context) =>
    (await planUpdates(context, resource, changes))(context),
  );
}

/**
 * Sets computed fields on rows that the caller has read locked. Their versions stay, since no edit
 * can overwrite such a field.
 */
export function assign(
  context: Context,
  resource: Resource,
  rows: readonly Assignment['before'][],
  values: Values,
  action: string,
): Promise<void> {
  const where = hasId(resource, idsOf(rows));
  return writeAssigned(
    context,
    resource,
    rows.map((before) => ({ before, values })),
    action,
    (db) => db.update(tableOf(resource)).set(values).where(where),
  );
}

/** As `assign`, with each row's own values. */
export function assignEach(
  context: Context,
  resource: Resource,
  revisions: readonly Assignment[],
  action: string,
): Promise<void> {
  const { changed, rows } = differences(resource, revisions);
  return writeAssigned(context, resource, revisions, action, (db) =>
    updateRows(db, tableOf(resource), changed.length > 0 ? rows : []),
  );
}

async function writeAssigned(
  context: Context,
  resource: Resource,
  revisions: readonly Assignment[],
  action: string,
  statement: (db: Database) => PromiseLike<unknown>,
): Promise<void> {
  if (revisions.length > 0) {
    const names = [...new Set(revisions.flatMap(({ values }) => Object.keys(values)))];
    const events = revisions.map(({ before, values }) => ({
      rowId: before.id,
      // A child table's row is logged whole, in its parent's history.
      before: resource.partOf ? before : pick(before, ...Object.keys(values)),
      after: resource.partOf ? { ...before, ...values } : values,
    }));
    const ids = events.map(({ rowId }) => rowId);
    await later(context, (now) => runChange(now, resource, ids, () => statement(now.db), names));
    await record(context, resource, action, events);
  }
}
