// Reads the audit trail: one record's history for whoever may read the record, and the whole log.
import { and, desc, eq, gte, inArray, isNull, notInArray, or, sql, type SQL } from 'drizzle-orm';
import { pick, type Label } from '@/config';
import { isPrivate } from '../../core/log';
import { standardCalls } from '../../core/openapi/operations';
import { scopeFields } from '../../core/permissions';
import { only } from '../../core/record';
import type { Resource, Row } from '../../core/resource';
import { BACKUP_JOB } from '../../core/wire';
import type { Page, Step, WorkflowStep } from '../../core/wire';
import { audit, columnOf, resources, tableOf, type Changes } from '../database';
import { read, readableScope, show, type Context } from '../gateway';
import { parseSlice } from '../gateway/filters';
import { endpoint, type Call, type Endpoint } from '../http/endpoint';
import { idIn } from '../http/request';
import { alsoByAccount, withWho, type Actors } from './actors';
import { entryAsRow, inRealm, isCountrywide, logEndpoints, readEntries, realmName } from './paging';
import {
  auditLog,
  describeEntries,
  loggedResource,
  type DescribedEntry,
  type Entry,
} from './wording';

/** The actions that leave a record as it was, and so are no part of its history. */
const READS = ['read', 'reveal', 'export', 'print'];

const ARRIVED: Label = [
  '从您的范围之外转入，此前的内容不予显示',
  'Moved here from outside your scope, so nothing earlier is shown',
];

/** For each `through` reference: whether an entry changed it from a row outside the reader's scope. */
function fromElsewhere({ principal }: Context, { access, fields }: Resource): SQL[] {
  return [scopeFields(access.scope).through ?? []].flat().flatMap((name) => {
    const field = fields[name];
    if (field?.kind !== 'reference') {
      return [];
    }
    const target = resources.named(field.target);
    const from = sql`(${audit.changes} -> ${name}::text ->> 'from')::integer`;
    const reached = and(eq(columnOf(target, 'id'), from), readableScope(target, principal));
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

/** The entries of a row's history that the reader may see, and the one by which it arrived. */
async function historyOf(
  call: Call,
  resource: Resource,
  id: number,
): Promise<{ where: SQL | undefined; arrival?: number }> {
  const changes = and(
    eq(audit.resource, resource.name),
    eq(audit.rowId, id),
    notInArray(audit.action, READS),
  );
  const arrival = await arrivalAmong(call, resource, changes);
  return { where: and(changes, gte(audit.id, arrival ?? 0)), arrival };
}

/** Newest first. */
async function recordHistory(call: Call, resource: Resource, actors: Actors): Promise<Page<Step>> {
  const slice = parseSlice(call.query, {});
  const { id } = await show(call, resource, idIn(call, resource));
  const { where, arrival } = await historyOf(call, resource, id);
  const { list, total } = await readEntries(call, audit, { ...slice, where });
  const described = await describeEntries(call, await withWho(call, actors, list));
  const steps = described.map(({ entry, story }) => ({
    ...pick(entry, 'id', 'at', 'actor', 'role', 'hospital', 'phone'),
    story: entry.id === arrival ? { deed: story.deed, changes: [], note: ARRIVED } : story,
  }));
  return { list: steps, total };
}

/** Oldest first: the row's creation, its actions, and whatever else changed its state. */
async function workflowSteps(
  call: Call,
  resource: Resource,
  field: string,
): Promise<WorkflowStep[]> {
  const row = await read(call, resource, idIn(call, resource));
  const isStep = or(
    inArray(audit.action, ['create', ...Object.keys(resource.actions)]),
    sql`${audit.changes} ? ${field}`,
  );
  const { where, arrival } = await historyOf(call, resource, row.id);
  const entries = await call.db.select().from(audit).where(and(where, isStep)).orderBy(audit.id);
  const moves = entries.map(({ action, changes: { [field]: move } }) =>
    action !== 'create' && typeof move === 'object' ? move : undefined,
  );
  const answered = entries.map((entry) => {
    const asked = (entry.id !== arrival && resource.actions[entry.action]?.fields) || {};
    return { ...entry, changes: only(entry.changes, (name) => name in asked) as Changes };
  });
  return (await describeEntries(call, answered)).map(({ entry, story }, index) => ({
    ...pick(entry, 'id', 'at', 'actor', 'role', 'hospital', 'phone'),
    story: pick(story, 'deed', 'changes'),
    // A creation in a batch logs no values, so the next move tells where a step left the row.
    state: moves[index]?.to ?? moves.slice(index).find(Boolean)?.from ?? row[field],
  }));
}

const WITHHELD: Label = [
  '记录已删除，且无法确定其所属版本，因此不显示名称和内容',
  'The record is deleted and its edition unknown, so its name and values are withheld',
];

/** Whether the entry's record is in the caller's scope; null if there is no such record. */
function reachesRecord({ principal }: Call): SQL {
  const branches = resources.records.map((resource) => {
    const { name, access } = resource;
    const reached =
      access.scope === 'shared'
        ? sql`true`
        : sql`(select coalesce(${readableScope(resource, principal) ?? sql`true`}, false)
              from ${tableOf(resource)} where ${eq(columnOf(resource, 'id'), audit.rowId)})`;
    return sql`when ${name} then ${reached}`;
  });
  return sql`case ${audit.resource} ${sql.join(branches, sql` `)} end`;
}

function scope(call: Call): SQL | undefined {
  const { realm, edition } = call.session.principal;
  // An entry with no province is shown if its record is now in the reader's scope.
  const unplaced = isCountrywide(realm)
    ? and(isNull(audit.realm), sql`coalesce(${reachesRecord(call)}, true)`)
    : and(or(isNull(audit.realm), eq(audit.realm, realmName(edition, null))), reachesRecord(call));
  // A backup holds every province's records, so each sees what was done with it.
  const sitewide = eq(audit.resource, BACKUP_JOB);
  const unlisted = resources.all.filter(isPrivate).map(({ name }) => name);
  return and(
    notInArray(audit.resource, unlisted),
    or(inRealm(audit.realm, realm), unplaced, sitewide),
  );
}

function auditRow({ entry, subject, story }: DescribedEntry): Row {
  const { id, at, actor, action, resource, realm } = entry;
  const withheld =
    realm === null &&
    subject?.deleted !== false &&
    loggedResource(entry)?.access.scope !== 'shared';
  return {
    ...entryAsRow(id, at, actor, withheld ? null : (subject?.markedName ?? null)),
    ...pick(entry, 'actor', 'role', 'hospital', 'phone'),
    action,
    resource,
    story: withheld ? { deed: story.deed, changes: [], note: WITHHELD } : story,
  };
}

/** The calls of the audit log, and the history of each resource's records. */
export function auditEndpoints(actors: Actors): Endpoint[] {
  const log = auditLog();
  const present = async (call: Call, entries: Entry[]): Promise<Row[]> =>
    (await describeEntries(call, await withWho(call, actors, entries))).map(auditRow);
  const widen = alsoByAccount(actors);
  return [
    ...(log ? logEndpoints({ resource: log, table: audit, scope, widen, present }) : []),
    ...resources.records.flatMap((resource) => {
      const { changes, steps } = standardCalls(resource);
      const field = resource.workflow?.field;
      return [
        endpoint({ ...changes, handle: (call) => recordHistory(call, resource, actors) }),
        ...(field
          ? [endpoint({ ...steps, handle: (call) => workflowSteps(call, resource, field) })]
          : []),
      ];
    }),
  ];
}
