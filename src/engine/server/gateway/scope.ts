// Turns a manifest's scope into SQL conditions, for the gateway and for hand-written queries.
// A condition that is undefined lets every row through.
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
import { areaAdmins, CHONGQING, provinceOf, regionEnd, Role } from '@/config';
import { currentRegion } from '@/config/regions';
import { can, scopeFields } from '../../core/permissions';
import type { Resource } from '../../core/resource';
import { columnOf, resources, rowsOfView, tableOf } from '../database';
import type { Principal } from './context';

type User = NonNullable<Principal['viewer']>;

const NOTHING = sql`false`;

export function inRegion(column: SQLWrapper, region: string | null): SQL {
  const code = region && currentRegion(region);
  return code === null ? isNotNull(column) : between(column, code, regionEnd(code));
}

/** `isWithin`, for an outer region that is itself stored. */
export function liesIn(code: SQLWrapper | string, outer: SQLWrapper): SQL {
  const end = sql`case when ${outer} = ${CHONGQING.city} then ${CHONGQING.last}
    when length(${outer}) > 6 then ${outer}
    else rpad(regexp_replace(${outer}, '(00){1,2}$', ''), 6, '9') end`;
  return sql`(${code} between ${outer} and ${end})`;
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

/**
 * The rows whose first filled `regionOf` field lies in the territory. A reference's region is looked
 * up when reading, so its past rows move with its target. A region of the row's own stays.
 */
function countsToward(resource: Resource, territory: string | null): SQL | undefined {
  const { regionOf = [] } = scopeFields(resource.access.scope);
  return or(
    ...regionOf.map((name, index) =>
      and(
        ...regionOf.slice(0, index).map((earlier) => isNull(columnOf(resource, earlier))),
        resource.fields[name]?.kind === 'region'
          ? inRegion(columnOf(resource, name), territory)
          : pointingAt(resource, name, (place) =>
              inRegion(columnOf(place, 'regionCode'), territory),
            ),
      ),
    ),
  );
}

/** What an area or super admin reaches: by the row's region, or else by its hospital's. */
function inTerritory(resource: Resource, user: User): SQL | undefined {
  const scope = scopeFields(resource.access.scope);
  const region = scope.region ? columnOf(resource, scope.region) : undefined;
  const byRegion = region && inRegion(region, user.territory);
  const hospital = scope.hospital ? columnOf(resource, scope.hospital) : undefined;
  if (region?.notNull) {
    // A row that belongs to a hospital of the other edition is hidden, even within the territory.
    const ofEdition = pointingAt(resource, scope.hospital ?? '', (target) =>
      inEdition(target, user),
    );
    return and(byRegion, hospital && ofEdition && or(isNull(hospital), ofEdition));
  }
  const noRegion = region && isNull(region);
  const ofHospital = pointingAt(resource, scope.hospital ?? '', (target) =>
    rowsInScope(target, user),
  );
  // A row with neither region nor hospital is for super admins. But a computed region is the author's
  // territory, so an empty one means the whole country, which a province's site must not see.
  const isBeyondProvince = resource.fields[scope.region ?? '']?.computed && user.territory !== null;
  const unplaced =
    user.role === Role.superAdmin && !hospital?.notNull && !isBeyondProvince
      ? and(noRegion, hospital && isNull(hospital))
      : undefined;
  return (
    or(
      byRegion,
      ofHospital && and(noRegion, ofHospital),
      unplaced,
      countsToward(resource, user.territory),
    ) ?? NOTHING
  );
}

/** What a hospital admin or a doctor reaches. */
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

function forRole(resource: Resource, { role, tags }: User): SQL | undefined {
  const { byRole } = scopeFields(resource.access.scope);
  const values = byRole?.values[role];
  return values && !tags.some((tag) => tag === byRole.unless)
    ? inArray(columnOf(resource, byRole.field), values)
    : undefined;
}

/** The rows that are named by one which the user may read. */
function namedInScope(
  resource: Resource,
  namedBy: Readonly<Record<string, string>>,
  user: User,
): SQL {
  const ids = Object.entries(namedBy).flatMap(([name, field]) => {
    const other = resources.named(name);
    return can(user, 'read', other)
      ? sql`select ${columnOf(other, field)} from ${tableOf(other)} where ${rowsInScope(other, user) ?? sql`true`}`
      : [];
  });
  return ids.length > 0
    ? sql`${columnOf(resource, 'id')} in (${sql.join(ids, sql` union all `)})`
    : NOTHING;
}

/** The manifest's `access.scope`, for one user. */
function rowsInScope(resource: Resource, user: User): SQL | undefined {
  const { scope } = resource.access;
  if (scope === 'shared') {
    return undefined;
  }
  if (scope.namedBy) {
    return namedInScope(resource, scope.namedBy, user);
  }
  const namesUser = scope.person ? eq(columnOf(resource, scope.person), user.id) : undefined;
  if (scope.through) {
    const through = [scope.through]
      .flat()
      .map((name) => pointingAt(resource, name, (target) => rowsInScope(target, user)));
    return and(
      or(...through, namesUser) ?? NOTHING,
      inEdition(resource, user),
      forRole(resource, user),
    );
  }
  const byOwner = areaAdmins.includes(user.role) ? inTerritory : inHospital;
  return and(
    or(scope.hospital || scope.region ? byOwner(resource, user) : undefined, namesUser),
    inEdition(resource, user),
    forRole(resource, user),
  );
}

/** The rows that the principal may change, if they have the right to. For the system, all rows. */
export function writableScope(resource: Resource, { viewer }: Principal): SQL | undefined {
  return and(rowsOfView(resource), viewer && rowsInScope(resource, viewer));
}

/** The rows that the principal may read: the writable ones, and any that `alsoReadThrough` adds. */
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
      : liesIn(viewer.regionCode, column);
  return or(
    readableScope(resource, principal),
    and(rowsOfView(resource), further, inEdition(resource, viewer)),
  );
}
