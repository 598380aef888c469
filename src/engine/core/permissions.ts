// Who may do what: the signed-in user, grants to roles and tags, and the scope of rows.
import type { Deployment, Edition, Role, Tag } from '@/config';
import type { Field } from './fields';
import type { Resource } from './resource';

/** What permissions, scopes and validation need to know of a signed-in user. */
export interface Viewer {
  readonly role: Role;
  readonly tags: readonly Tag[];
  readonly edition: Edition;
  /** The hospital of a hospital admin or doctor. Area and super admins have none. */
  readonly hospitalId: number | null;
  /**
   * Where the user may place things: an area admin's region, the province of a user's hospital,
   * or the deployment's province for a super admin. Null is the whole country.
   */
  readonly territory: string | null;
  /** The deployment that the user signed in to. */
  readonly deployment?: Deployment;
}

/** A right is granted to a role (a number) or to the holders of a tag. */
export type Grant = Role | Tag;

type Holder = Pick<Viewer, 'role' | 'tags'>;

export function isGranted(viewer: Holder, grants: readonly Grant[] | undefined): boolean {
  return (grants ?? []).some((grant) =>
    typeof grant === 'number' ? grant === viewer.role : viewer.tags.includes(grant),
  );
}

/**
 * Names the fields that decide who can reach a row.
 *
 * Hospital admins and doctors see the rows of their hospital. Area and super admins see the rows
 * in their territory: by the row's own region if it has one, and otherwise by its hospital's. A
 * row with neither is for super admins alone. If the region is computed, it is the author's
 * territory, and a row with neither is then the whole country's: no province's site has it.
 */
export interface RowScope<Name extends string = string> {
  /** The reference to the row's hospital; `id` on the hospital itself. */
  readonly hospital?: Name | 'id';
  readonly region?: Name;
  /** Regions, or references to rows with a `regionCode`. The row also counts toward the first one filled. */
  readonly regionOf?: readonly Name[];
  /** References to doctors. A doctor sees only the rows that name them there. */
  readonly assigned?: Name;
  /** In place of the owners above: the row is in scope when a row that it refers to is. */
  readonly through?: Name | readonly Name[];
  /** In place of the owners above: by resource, a reference to this row. It is in scope when one of those rows is. */
  readonly namedBy?: Readonly<Record<string, string>>;
  /** Holds an account's id. That person sees the row too; with no other owner named, only they do. */
  readonly person?: Name;
  /** A row that names editions exists in those only. */
  readonly editions?: Name;
  /** Narrows the scope of some roles to the rows whose `field` has one of their values. */
  readonly byRole?: {
    readonly field: Name;
    readonly values: Readonly<Partial<Record<Role, readonly (string | number)[]>>>;
    /** Its holders are not narrowed. */
    readonly unless?: Tag;
  };
}

/** `shared` rows belong to nobody: every reader sees them all. */
export type Scope<Name extends string = string> = RowScope<Name> | 'shared';

export function scopeFields(scope: Scope): RowScope {
  return scope === 'shared' ? {} : scope;
}

const STANDARD_ACTIONS = ['lookup', 'read', 'create', 'update', 'delete'] as const;

export function rightNames({ access, actions }: Resource): string[] {
  return [...STANDARD_ACTIONS, ...Object.keys(actions), ...Object.keys(access.others ?? {})];
}

/** Who may do `action`: a standard one, or one the manifest declares. Nobody, for any other. */
export function grantsFor({ access, actions, log }: Resource, action: string): readonly Grant[] {
  switch (action) {
    case 'lookup':
      return log ? [] : [...access.read, ...(access.lookup ?? [])];
    case 'read':
      return access.read;
    case 'create':
    case 'update':
    case 'delete':
      return access[action] ?? access.write ?? [];
    default:
      return actions[action]?.allow ?? access.others?.[action] ?? [];
  }
}

export function can(viewer: Holder, action: string, resource: Resource): boolean {
  return isGranted(viewer, grantsFor(resource, action));
}

/** Whether someone who may write the row may also set this field of it. */
export function canSet(viewer: Holder, field: Field, action: 'create' | 'update'): boolean {
  if (field.computed || (field.fixed && action === 'update')) {
    return false;
  }
  return field.write === undefined || isGranted(viewer, field.write);
}
