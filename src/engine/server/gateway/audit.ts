import { isPersonal } from '../../core/fields';
import { emptyValue } from '../../core/parse';
import { sameValue } from '../../core/record';
import type { Resource, Values } from '../../core/resource';
import { isSecret } from '../../core/sensitive';
import { audit, insertRows, type Changes } from '../database';
import type { Context } from './context';

export interface Event {
  readonly rowId: number;
  readonly before?: Values;
  readonly after?: Values;
}

/** For what is done to a resource's list, and not to one of its rows. */
export const WHOLE_LIST: Event = { rowId: 0 };

type Logged = Pick<Resource, 'name' | 'fields'>;

function changedFields(resource: Logged, { before, after }: Event): Changes {
  const changes: Changes = {};
  for (const [name, field] of Object.entries(resource.fields)) {
    const from = before?.[name] ?? emptyValue(field);
    const to = after?.[name] ?? emptyValue(field);
    if (!sameValue(from, to)) {
      changes[name] =
        field.unlogged || isPersonal(field) || isSecret(field) ? 'changed' : { from, to };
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
