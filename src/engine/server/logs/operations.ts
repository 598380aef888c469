// The operation log. docs/logs.md says who sees which of its entries, and why.
import { and, eq, isNull, notInArray, or, sql, type SQL } from 'drizzle-orm';
import type { Label } from '../../../config/label';
import { isPrivate } from '../../core/log';
import type { Row } from '../../core/resource';
import { audit } from '../database/systemTables';
import { columnOf, resources, tableOf } from '../database/tables';
import { scopeOf } from '../gateway';
import { reading, type Call, type Endpoint } from '../http/endpoint';
import { historyOf } from './history';
import { endpointsOfLog, stampsOf } from './paging';
import { inRealm, isCountrywide, realmOf } from './realm';
import { auditLog, resourceOf, tell, type Entry, type Told } from './stories';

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
        : sql`(select coalesce(${scopeOf(resource, principal) ?? sql`true`}, false)
              from ${tableOf(resource)} where ${eq(columnOf(resource, 'id'), audit.rowId)})`;
    return sql`when ${name} then ${reached}`;
  });
  return sql`case ${audit.resource} ${sql.join(branches, sql` `)} end`;
}

function scope(call: Call): SQL | undefined {
  const { realm, edition } = call.session.principal;
  // An entry that names no province goes by where its record is now.
  const unplaced = isCountrywide(realm)
    ? and(isNull(audit.realm), sql`coalesce(${reachesRecord(call)}, true)`)
    : and(or(isNull(audit.realm), eq(audit.realm, realmOf(edition, null))), reachesRecord(call));
  const unlisted = resources.all.filter(isPrivate).map(({ name }) => name);
  return and(notInArray(audit.resource, unlisted), or(inRealm(audit.realm, realm), unplaced));
}

function rowOf({ entry, subject, story }: Told): Row {
  const { id, at, actor, action, resource, realm } = entry;
  const withheld =
    realm === null && subject?.deleted !== false && resourceOf(entry)?.access.scope !== 'shared';
  return {
    ...stampsOf(id, at, actor, withheld ? null : (subject?.name ?? null)),
    actor,
    action,
    resource,
    story: withheld ? { deed: story.deed, changes: [], note: WITHHELD } : story,
  };
}

/** The calls of the audit log, and the history of each resource's records. */
export function auditEndpoints(): Endpoint[] {
  const log = auditLog();
  const present = async (call: Call, entries: Entry[]): Promise<Row[]> =>
    (await tell(call, entries)).map(rowOf);
  return [
    ...(log ? endpointsOfLog({ resource: log, table: audit, scope, present }) : []),
    ...resources.records.map((resource) =>
      reading(`${resource.api}/:id/changes`, (call) => historyOf(call, resource), [
        'page',
        'perPage',
      ]),
    ),
  ];
}
