import { sql } from 'drizzle-orm';
import {
  isTable,
  PARENT,
  POSITION,
  rowsIn,
  type ChildRow,
  type TableField,
} from '../../core/childTable';
import { isDerived } from '../../core/derived';
import { isPersonal, type Field, type Fields } from '../../core/fields';
import { emptyValue, isEmpty } from '../../core/parse';
import { entriesOf, only, sameValue } from '../../core/record';
import type { Resource, Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { audit, idArray, resources, type Changes } from '../database';
import { mapGently } from '../runtime/giveWay';
import type { Context } from './context';
import { later } from './planned';

export interface Event {
  readonly rowId: number;
  readonly before?: Values;
  readonly after?: Values;
  /** An action's questions and answers. Each is logged, whether or not it changed a field. */
  readonly asked?: readonly [fields: Fields, answers: Values];
}

/** For what is done to a resource's list, and not to one of its rows. */
export const WHOLE_LIST: Event = { rowId: 0 };

type Logged = Pick<Resource, 'name' | 'fields' | 'partOf'>;

/**
 * The rows that `other` lacks or has otherwise. A cell whose value is not for the log holds only
 * whether it differs.
 */
function differingRows(field: TableField, value: unknown, other: unknown): ChildRow[] {
  const columns = only(field.columns, (name) => !isDerived(field.columns[name]));
  return rowsIn(value).flatMap((row, index) => {
    const twin = rowsIn(other).find(({ id }) => id === row.id);
    const differs = (name: string): boolean => !sameValue(row[name] ?? null, twin?.[name] ?? null);
    const cells = Object.entries(columns).map(([name, column]): [string, unknown] => [
      name,
      isUnlogged(column) ? differs(name) : row[name],
    ]);
    return twin && !Object.keys(columns).some(differs)
      ? []
      : { id: row.id, [POSITION]: row[POSITION] ?? index, ...Object.fromEntries(cells) };
  });
}

function changeOf(field: Field, from: unknown, to: unknown): Changes[string] | undefined {
  if (isUnlogged(field) || !isTable(field)) {
    return isUnlogged(field) ? 'changed' : { from, to };
  }
  const rows = { from: differingRows(field, from, to), to: differingRows(field, to, from) };
  const order = (value: unknown): string => String(rowsIn(value).map(({ id }) => id));
  // With no row to show, the rows have only been moved.
  return rows.from.length + rows.to.length > 0 || order(from) !== order(to) ? rows : undefined;
}

/** Whether the trail says only that the field changed. */
export function isUnlogged(field: Field | undefined): boolean {
  return field !== undefined && (field.unlogged === true || isPersonal(field) || isSecret(field));
}

function changedFields(resource: Logged, { before, after, asked = [{}, {}] }: Event): Changes {
  const changes: Changes = {};
  const [questions, answers] = asked;
  for (const [name, to] of Object.entries(answers).filter(([, value]) => !isEmpty(value))) {
    const field = resource.fields[name];
    const from = (field && before?.[name]) ?? null;
    changes[name] = [field, questions[name]].some(isUnlogged) ? 'changed' : { from, to };
  }
  for (const [name, field] of entriesOf(resource.fields)) {
    if (before?.[name] === after?.[name]) {
      continue;
    }
    const from = before?.[name] ?? emptyValue(field);
    const to = after?.[name] ?? emptyValue(field);
    // A derived value depends on who reads it, and the log has other readers.
    const change = isDerived(field) || sameValue(from, to) ? undefined : changeOf(field, from, to);
    if (change) {
      changes[name] = change;
    }
  }
  return changes;
}

/** Records who did `action` to each row, and each field's value before and after. */
export async function record(
  context: Context,
  resource: Logged,
  action: string,
  events: readonly Event[],
): Promise<void> {
  const { principal } = context;
  const { partOf } = resource;
  // A child table's rows have their parent's history, and its deletion lists them already.
  if (partOf) {
    const ofParents = events.flatMap(({ before, after }) =>
      before && after
        ? {
            rowId: Number(before[PARENT]),
            before: { [partOf.field]: [before] },
            after: { [partOf.field]: [after] },
          }
        : [],
    );
    return record(context, resources.named(partOf.resource), action, ofParents);
  }
  if (events.length === 0) {
    return;
  }
  // A batch's rows mostly change alike, so the database is sent each different change once.
  const distinct = new Map<string, number>();
  const places = await mapGently(events, (event) => {
    const text = JSON.stringify(
      (event.before ?? event.after) ? changedFields(resource, event) : {},
    );
    return distinct.get(text) ?? distinct.set(text, distinct.size).size - 1;
  });
  const { accountId, name, who, realm } = principal;
  const statement = sql`
    insert into ${audit} (account_id, actor, role, hospital, phone, realm, resource, action, row_id, changes)
    select ${accountId}::integer, ${name}, ${who?.role ?? null}::integer, ${who?.hospital ?? null},
      ${who?.phone ?? null}, ${realm ?? null}, ${resource.name}, ${action}, row_id,
      ${`[${[...distinct.keys()].join()}]`}::jsonb -> place
    from unnest(${idArray(events.map(({ rowId }) => rowId))}, ${idArray(places)}) as event (row_id, place)`;
  await later(context, ({ db }) => db.execute(statement));
}
