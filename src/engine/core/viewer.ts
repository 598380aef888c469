import type { Deployment } from '../../config/deployment';
import type { Edition } from '../../config/enumerations';
import type { Role } from '../../config/roles';
import type { Tag } from '../../config/tags';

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

export function isGranted(
  viewer: Pick<Viewer, 'role' | 'tags'>,
  grants: readonly Grant[] | undefined,
): boolean {
  return (grants ?? []).some((grant) =>
    typeof grant === 'number' ? grant === viewer.role : viewer.tags.includes(grant),
  );
}
