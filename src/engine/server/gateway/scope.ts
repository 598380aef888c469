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
  type SQLWrapper,
} from 'drizzle-orm';
import { provinceOf, regionPath, regionPrefix } from '../../../config/regionCode';
import { areaAdmins, Role } from '../../../config/roles';
import { scopeFields } from '../../core/permissions';
import type { Resource } from '../../core/resource';
import { columnOf, resources, rowsOfView, tableOf } from '../database/tables';
import type { Principal } from './context';

type User = NonNullable<Principal['viewer']>;

const NOTHING = sql`false`;

export function inRegion(column: SQLWrapper, region: string | null): SQL {
  return region === null
    ? isNotNull(column)
    : between(column, region, regionPrefix(region).padEnd(6, '9'));
}

/** The rows whose reference `name` points at a row that meets a condition. */
function pointingAt(
  resource: Resource,
  name: string,
  condition: (target: Resource) => SQL | undefined,
): SQL | undefined {
  const field = resource.fields[name];
  if (field?.kind !== 'reference') {
    return undefined;
  }
  const target = resources.named(field.target);
  const ids = sql`select ${columnOf(target, 'id')} from ${tableOf(target)} where ${condition(target) ?? sql`true`}`;
  return sql`${columnOf(resource, name)} in (${ids})`;
}

function inEdition(resource: Resource, { edition }: User): SQL | undefined {
  const { editions } = scopeFields(resource.access.scope);
  if (!editions) {
    return undefined;
  }
  const column = columnOf(resource, editions);
  return resource.fields[editions]?.kind === 'choice'
    ? eq(column, edition)
    : or(sql`${column} = '{}'`, arrayContains(column, [edition]));
}

/** Joined when reading, so a school's move to another district takes its past work along. */
function countsToward(resource: Resource, territory: string | null): SQL | undefined {
  const { regionOf = [] } = scopeFields(resource.access.scope);
  return or(
    ...regionOf.map((name, index) =>
      and(
        ...regionOf.slice(0, index).map((earlier) => isNull(columnOf(resource, earlier))),
        pointingAt(resource, name, (place) => inRegion(columnOf(place, 'regionCode'), territory)),
      ),
    ),
  );
}

function inTerritory(resource: Resource, user: User): SQL | undefined {
  const scope = scopeFields(resource.access.scope);
  const region = scope.region ? columnOf(resource, scope.region) : undefined;
  const byRegion = region && inRegion(region, user.territory);
  const hospital = scope.hospital ? columnOf(resource, scope.hospital) : undefined;
  if (region?.notNull) {
    // A clinic's own schools are no business of the bureau's, nor the reverse.
    const ofEdition = pointingAt(resource, scope.hospital ?? '', (target) =>
      inEdition(target, user),
    );
    return and(byRegion, hospital && ofEdition && or(isNull(hospital), ofEdition));
  }
  const noRegion = region && isNull(region);
  const ofHospital = pointingAt(resource, scope.hospital ?? '', (target) =>
    rowsInScope(target, user),
  );
  // A computed region is the author's territory, so an empty one is wider than any province.
  const isBeyond = resource.fields[scope.region ?? '']?.computed && user.territory !== null;
  const unowned =
    user.role === Role.superAdmin && !hospital?.notNull && !isBeyond
      ? and(noRegion, hospital && isNull(hospital))
      : undefined;
  return (
    or(
      byRegion,
      ofHospital && and(noRegion, ofHospital),
      unowned,
      countsToward(resource, user.territory),
    ) ?? NOTHING
  );
}

function inHospital(resource: Resource, { hospitalId, role, id }: User): SQL | undefined {
  const { hospital, assigned } = scopeFields(resource.access.scope);
  if (!hospital || hospitalId === null) {
    return NOTHING;
  }
  return and(
    eq(columnOf(resource, hospital), hospitalId),
    assigned && role === Role.doctor
      ? arrayContains(columnOf(resource, assigned), [id])
      : undefined,
  );
}

function forRole(resource: Resource, { role }: User): SQL | undefined {
  const { byRole } = scopeFields(resource.access.scope);
  const values = byRole?.values[role];
  return values && inArray(columnOf(resource, byRole.field), values);
}

function rowsInScope(resource: Resource, user: User): SQL | undefined {
  const { scope } = resource.access;
  if (scope === 'shared') {
    return undefined;
  }
  const named = scope.person ? eq(columnOf(resource, scope.person), user.id) : undefined;
  if (scope.through) {
    const through = [scope.through]
      .flat()
      .map((name) => pointingAt(resource, name, (target) => rowsInScope(target, user)));
    return and(or(...through, named) ?? NOTHING, forRole(resource, user));
  }
  const whose = areaAdmins.includes(user.role) ? inTerritory : inHospital;
  return and(
    or(scope.hospital || scope.region ? whose(resource, user) : undefined, named),
    inEdition(resource, user),
    forRole(resource, user),
  );
}

/** The rows of a resource that the principal may change, given the right. */
export function writableScope(resource: Resource, { viewer }: Principal): SQL | undefined {
  return and(rowsOfView(resource), viewer && rowsInScope(resource, viewer));
}

/** The rows of a resource that the principal may see. */
export function readableScope(resource: Resource, principal: Principal): SQL | undefined {
  const through = resource.access.alsoReadThrough;
  if (!through || !principal.viewer) {
    return writableScope(resource, principal);
  }
  const other = resources.named(through.resource);
  const ids = sql`select ${columnOf(other, through.field)} from ${tableOf(other)} where ${writableScope(other, principal)}`;
  return or(writableScope(resource, principal), sql`${columnOf(resource, 'id')} in (${ids})`);
}

/** The rows whose names the principal may look up in a `wide` selector. */
export function wideLookupScope(resource: Resource, principal: Principal): SQL | undefined {
  const { viewer } = principal;
  const { lookupAlso, scope } = resource.access;
  const { region } = scopeFields(scope);
  if (!viewer?.regionCode || !lookupAlso || !region) {
    return readableScope(resource, principal);
  }
  const column = columnOf(resource, region);
  const further =
    lookupAlso === 'province'
      ? inRegion(column, provinceOf(viewer.regionCode))
      : inArray(column, regionPath(viewer.regionCode));
  return or(
    readableScope(resource, principal),
    and(rowsOfView(resource), further, inEdition(resource, viewer)),
  );
}
