// The rows of child tables, which are checked and written with their parent, a table at a time.
import type { Label } from '@/config';
import { childTables, inRow, PARENT, POSITION, rowsIn, type ChildRow } from '../../core/childTable';
import { isDerived } from '../../core/derived';
import { parseField } from '../../core/parse';
import { UNKNOWN_FIELD, type Problems } from '../../core/problems';
import { applies, only, sameValue } from '../../core/record';
import { fieldNames, type Resource, type Row, type Values } from '../../core/resource';
import { hasId, insertRows, tableOf } from '../database';
import { holdFirstFiles, releaseFiles } from './attachments';
import type { Context } from './context';
import type { Draft } from './references';

const NOT_ITS_ROW: Label = [
  '不是本记录现有的行。新增的行不要带编号',
  'Not one of the rows that this record has. A new row has no id',
];
const REPEATED_ROW: Label = ['同一行出现了两次', 'This row is given twice'];

/** As a row is read: a caller may send it back so. */
const ROW_KEYS = ['id', 'names'];

type Drafting = (
  rows: Resource,
  changes: readonly { given: Values; before?: Row }[],
) => Promise<Draft[]>;

function shapeProblems(
  columns: readonly string[],
  rows: readonly ChildRow[],
  index: number,
  before: ChildRow | undefined,
): Problems {
  const { id = null, ...cells } = rows[index] ?? {};
  const unknown = Object.keys(cells).find((key) => ![...columns, ...ROW_KEYS].includes(key));
  const isRepeated = id !== null && rows.findIndex((row) => row.id === id) < index;
  return {
    ...(unknown !== undefined && { [unknown.slice(0, 60)]: UNKNOWN_FIELD }),
    ...(id !== null && !before && { id: NOT_ITS_ROW }),
    ...(isRepeated && { id: REPEATED_ROW }),
  };
}

/**
 * Completes each row that was sent from its stored cells or the defaults, and notes on its parent
 * what `drafting` finds wrong with it. The parent's validation does the rest.
 */
export async function draftChildRows(
  resource: Resource,
  parents: readonly Draft[],
  drafting: Drafting,
): Promise<void> {
  for (const { name, field, rows: stored } of childTables(resource)) {
    const columns = Object.keys(field.columns);
    const sent = parents.flatMap((parent) => {
      const { values, before } = parent;
      const isSent = values[name] !== before?.[name] && applies(field, values);
      const rows = isSent ? rowsIn(parseField(field, values[name]).value) : [];
      const had = new Map(rowsIn(before?.[name]).map((row) => [row.id, row as Row]));
      return rows.map((row, index) => ({
        parent,
        rows,
        index,
        given: only(row, (key) => columns.includes(key)),
        before: had.get(row.id),
      }));
    });
    const drafts = new Map<object, Draft | undefined>();
    // Apart, since a batch that holds an edit is planned as one.
    for (const batch of [sent.filter((row) => row.before), sent.filter((row) => !row.before)]) {
      const drafted = batch.length > 0 ? await drafting(stored, batch) : [];
      batch.forEach((row, at) => drafts.set(row, drafted[at]));
    }
    for (const row of sent) {
      const { parent, rows, index, before } = row;
      const { values, problems } = drafts.get(row) ?? {};
      const wrong = { ...shapeProblems(columns, rows, index, before), ...problems };
      Object.assign(parent.problems, inRow(name, index, wrong));
      rows[index] = { ...values, id: rows[index]?.id, names: before?.names };
      parent.values[name] = rows;
    }
  }
}

/** The values that have columns in the resource's own table. */
export function withoutChildRows(resource: Resource, values: Values): Values {
  const tables = childTables(resource);
  return tables.length > 0
    ? only(values, (name) => !tables.some((table) => table.name === name))
    : values;
}

/**
 * Stores the tables that have changed, and gives their new rows their ids. Each is written anew,
 * with its rows' ids kept: an update could not swap the values of a unique key.
 */
export async function storeChildRows(
  context: Context,
  resource: Resource,
  parents: readonly { readonly values: Values; readonly before?: Row }[],
): Promise<void> {
  const { db, principal } = context;
  const stamps = { createdBy: principal.name, updatedBy: principal.name };
  for (const { name, field, rows: stored } of childTables(resource)) {
    const changed = parents.filter(
      ({ values, before }) => name in values && !sameValue(values[name], before?.[name] ?? []),
    );
    const former = changed.flatMap(({ before }) => rowsIn(before?.[name]) as Row[]);
    if (former.length > 0) {
      const ids = former.map(({ id }) => id);
      await db.delete(tableOf(stored)).where(hasId(stored, ids));
      await releaseFiles(context, stored, former);
    }
    const columns = fieldNames(field.columns, (column) => !isDerived(column));
    const placed = changed.flatMap(({ values, before }) =>
      rowsIn(values[name]).map((row, index) => ({
        row,
        cells: {
          ...Object.fromEntries(columns.map((key) => [key, row[key] ?? null])),
          ...(row.id && { id: row.id }),
          [PARENT]: before?.id ?? values.id,
          [POSITION]: index,
        },
      })),
    );
    for (const batch of [placed.filter(({ row }) => row.id), placed.filter(({ row }) => !row.id)]) {
      const cells = batch.map((each) => each.cells);
      const ids = await insertRows(db, tableOf(stored), cells, stamps);
      batch.forEach(({ row }, index) => Object.assign(row, { id: ids[index] }));
    }
    const rows = placed.map(({ row }) => row as Row);
    await holdFirstFiles(context, stored, rows);
  }
}
