// Where a supervision's pages are, and which of its steps the user may take.
import { currentSession } from '@/authProvider/session';
import { can, type Viewer } from '@/engine/core/permissions';
import { applies } from '@/engine/core/record';
import type { Values } from '@/engine/core/resource';
import { printPath } from '@/features/printing/web';
import { WORK_PATH } from '@/features/visits/web';
import { supervision } from '@/resources/supervision';
import type { Supervision } from '../calls';

/** Admins lack the tag of supervision's menu entry, so their list is under the Work page. */
export const OVERSIGHT_PATH = `${WORK_PATH}/supervision`;

export function listPathFor({ tags }: Viewer): string {
  return tags.includes('supervise') ? supervision.route : OVERSIGHT_PATH;
}

export function sheetPath(id: number | ':id'): string {
  return `${supervision.route}/sheet/${id}`;
}

export function samplePrintPath({ id, modelId }: Supervision): string {
  return `${printPath('p4', modelId)}?supervision=${id}`;
}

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
