import { can } from '../../access/permissions';
import { currentSession } from '../../authProvider/session';
import { applies } from '../../manifest/record';
import type { Values } from '../../manifest/resource';
import { supervision } from '../../resources/supervision';

export function isMine({ supervisorId }: Values): boolean {
  return supervisorId === currentSession().user.id;
}

/** Whether the user can take this step now. A doctor acts only on the supervisions that name them. */
export function isOffered(name: string, row: Values): boolean {
  const { viewer, groups } = currentSession();
  const action = supervision.actions[name];
  return (
    action !== undefined &&
    can(viewer, name, supervision) &&
    applies(action, row) &&
    (groups.anyAdmin || isMine(row))
  );
}
