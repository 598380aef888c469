import { isPersonal, type Field, type Fields } from '../../core/fields';
import { emptyValue, isEmpty } from '../../core/parse';
import { sameValue } from '../../core/record';
import type { Resource, Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { audit, insertRows, type Changes } from '../database';
import type { Context } from './context';

export interface Event {
  readonly rowId: number;
  readonly before?: Values;
  readonly after?: Values;
  /** An action's questions and answers. Each is logged, whether or not it changed a field. */
  readonly asked?: readonly [fields: Fields, answers: Values];
}

/** For what is done to a resource's list, and not to one of its rows. */
export const WHOLE_LIST: Event = { rowId: 0 };

type Logged = Pick<Resource, 'name' | 'fields'>;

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
  for (const [name, field] of Object.entries(resource.fields)) {
    const from = before?.[name] ?? emptyValue(field);
    const to = after?.[name] ?? emptyValue(field);
    if (!sameValue(from, to)) {
      changes[name] = isUnlogged(field) ? 'changed' : { from, to };
    }
  }
  return changes;
}

/** Records who did `action` to each row, and each field's value before and after. */
export async function record(
  { db, principal }: Context,
  resource: Logged,
  action: string,
  events: readonly Event[],
): Promise<void> {
  const rows = events.map((event) => ({
    accountId: principal.accountId,
    actor: principal.name,
    ...principal.who,
    realm: principal.realm ?? null,
    resource: resource.name,
    rowId: event.rowId,
    action,
    changes: (event.before ?? event.after) ? changedFields(resource, event) : {},
  }));
  await insertRows(db, audit, rows);
}
