// A record's own history, for whoever may read the record.
import { and, desc, eq, gte, notInArray, sql, type SQL } from 'drizzle-orm';
import type { Label } from '../../../config/label';
import type { Resource } from '../../core/resource';
import { rowScopeOf } from '../../core/scope';
import type { Page } from '../../core/wire/answer';
import type { Step } from '../../core/wire/logs';
import { audit } from '../database/systemTables';
import { columnOf, resources, tableOf } from '../database/tables';
import { scopeOf, show, type Context } from '../gateway';
import { sliceOf } from '../gateway/listQuery';
import type { Call } from '../http/endpoint';
import { idIn } from '../http/request';
import { entriesOf } from './paging';
import { tell } from './stories';

/** The actions that leave a record as it was, and so are no part of its history. */
const READS = ['read', 'reveal', 'export', 'print'];

const ARRIVED: Label = [
  '从您的范围之外转入，此前的内容不予显示',
  'Moved here from outside your scope, so nothing earlier is shown',
];

/** For each reference that the scope goes through: that an entry took it from a row out of reach. */
function fromElsewhere({ principal }: Context, { access, fields }: Resource): SQL[] {
  return [rowScopeOf(access.scope).through ?? []].flat().flatMap((name) => {
    const field = fields[name];
    if (field?.kind !== 'reference') {
      return [];
    }
    const target = resources.named(field.target);
    const from = sql`(${audit.changes} -> ${name}::text ->> 'from')::integer`;
    const reached = and(eq(columnOf(target, 'id'), from), scopeOf(target, principal));
    return sql`(${from} is not null and not exists (select from ${tableOf(target)} where ${reached}))`;
  });
}

/** The entry by which the record last came into the reader's scope. */
async function arrivalAmong(
  context: Context,
  resource: Resource,
  entries: SQL | undefined,
): Promise<number | undefined> {
  const moved = sql.join([sql`false`, ...fromElsewhere(context, resource)], sql` or `);
  const [arrival] = await context.db
    .select({ id: audit.id })
    .from(audit)
    .where(and(entries, sql`(${moved})`))
    .orderBy(desc(audit.id))
    .limit(1);
  return arrival?.id;
}

/** Newest first. */
export async function historyOf(call: Call, resource: Resource): Promise<Page<Step>> {
  const slice = sliceOf(call.query, {});
  const { id } = await show(call, resource, idIn(call, resource));
  const changes = and(
    eq(audit.resource, resource.name),
    eq(audit.rowId, id),
    notInArray(audit.action, READS),
  );
  const arrival = await arrivalAmong(call, resource, changes);
  const where = and(changes, gte(audit.id, arrival ?? 0));
  const { list, total } = await entriesOf(call, audit, { ...slice, where });
  const steps = (await tell(call, list)).map(({ entry, story }) => ({
    id: entry.id,
    at: entry.at,
    actor: entry.actor,
    story: entry.id === arrival ? { deed: story.deed, changes: [], note: ARRIVED } : story,
  }));
  return { list: steps, total };
}
