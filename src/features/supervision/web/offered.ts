import { currentSession } from '../../../authProvider/session';
import { can } from '../../../engine/core/permissions';
import { applies } from '../../../engine/core/record';
import type { Values } from '../../../engine/core/resource';
import { supervision } from '../../../resources/supervision';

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
