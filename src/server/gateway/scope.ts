// Turns a manifest's scope into SQL. Hand-written queries use the same predicate.
import {
  and,
  arrayContains,
  between,
  eq,
  inArray,
  isNotNull,
  isNull,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { areaAdmins, Role } from '../../access/roles';
import { rowScopeOf } from '../../access/scope';
import type { Viewer } from '../../access/viewer';
import { provinceOf, regionPath, regionPrefix } from '../../config/regionCode';
import type { Resource } from '../../manifest/resource';
import { columnOf, resources, rowsOfView, tableOf } from '../database/tables';
import type { Principal } from './context';

const NOTHING = sql`false`;

export function inRegion(column: PgColumn, region: string | null): SQL {
  return region === null
    ? isNotNull(column)
    : between(column, region, regionPrefix(region).padEnd(6, '9'));
}

function inEdition(resource: Resource, viewer: Viewer): SQL | undefined {
  const { editions } = rowScopeOf(resource.access.scope);
  const column = editions && columnOf(resource, editions);
  return column ? or(sql`${column} = '{}'`, arrayContains(column, [viewer.edition])) : undefined;
}

function inTerritory(resource: Resource, viewer: Viewer): SQL | undefined {
  const scope = rowScopeOf(resource.access.scope);
  const region = scope.region ? columnOf(resource, scope.region) : undefined;
  const byRegion = region && inRegion(region, viewer.territory);
  if (region?.notNull) {
    return byRegion;
  }
  const owner = resource.fields[scope.hospital ?? ''];
  const hospital = scope.hospital ? columnOf(resource, scope.hospital) : undefined;
  const noRegion = region && isNull(region);
  const byHospital =
    hospital && owner?.kind === 'reference'
      ? and(noRegion, sql`${hospital} in (${idsInScope(resources.named(owner.target), viewer)})`)
      : undefined;
  const unowned =
    viewer.role === Role.superAdmin && !hospital?.notNull
      ? and(noRegion, hospital && isNull(hospital))
      : undefined;
  return or(byRegion, byHospital, unowned) ?? NOTHING;
}

function inHospital(resource: Resource, { hospitalId }: Viewer): SQL {
  const { hospital } = rowScopeOf(resource.access.scope);
  return hospital && hospitalId !== null ? eq(columnOf(resource, hospital), hospitalId) : NOTHING;
}

function ownRows(resource: Resource, viewer: Viewer): SQL | undefined {
  if (resource.access.scope === 'shared') {
    return undefined;
  }
  const whose = areaAdmins.includes(viewer.role) ? inTerritory : inHospital;
  return and(whose(resource, viewer), inEdition(resource, viewer));
}

function idsInScope(resource: Resource, viewer: Viewer): SQL {
  return sql`select ${columnOf(resource, 'id')} from ${tableOf(resource)} where ${ownRows(resource, viewer)}`;
}

/** The rows of a resource that the principal may see. */
export function scopeOf(resource: Resource, { viewer }: Principal): SQL | undefined {
  return and(rowsOfView(resource), viewer && ownRows(resource, viewer));
}

/** The rows whose names the principal may look up in a `wide` selector. */
export function wideScopeOf(resource: Resource, principal: Principal): SQL | undefined {
  const { viewer } = principal;
  const { lookupAlso, scope } = resource.access;
  const { region } = rowScopeOf(scope);
  if (!viewer?.regionCode || !lookupAlso || !region) {
    return scopeOf(resource, principal);
  }
  const column = columnOf(resource, region);
  const further =
    lookupAlso === 'province'
      ? inRegion(column, provinceOf(viewer.regionCode))
      : inArray(column, regionPath(viewer.regionCode));
  return or(
    scopeOf(resource, principal),
    and(rowsOfView(resource), further, inEdition(resource, viewer)),
  );
}
