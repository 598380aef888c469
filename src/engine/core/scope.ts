import type { Role } from '../../config/roles';

/**
 * Names the fields that say whose a row is.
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
  /** References to rows with a `regionCode`. The row also counts toward the first one's region. */
  readonly regionOf?: readonly Name[];
  /** References to doctors. A doctor sees only the rows that name them there. */
  readonly assigned?: Name;
  /** In place of the owners above: the row is in scope when a row that it refers to is. */
  readonly through?: Name | readonly Name[];
  /** Holds an account's id. That person sees the row too; with no other owner named, only they do. */
  readonly person?: Name;
  /** A row that names editions exists in those only. */
  readonly editions?: Name;
  /** Narrows the scope of some roles to the rows whose `field` has one of their values. */
  readonly byRole?: {
    readonly field: Name;
    readonly values: Readonly<Partial<Record<Role, readonly (string | number)[]>>>;
  };
}

/** `shared` rows belong to nobody: every reader sees them all. */
export type Scope<Name extends string = string> = RowScope<Name> | 'shared';

export function rowScopeOf(scope: Scope): RowScope {
  return scope === 'shared' ? {} : scope;
}
