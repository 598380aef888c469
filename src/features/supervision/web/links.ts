// Addresses of supervision's pages. Admins lack the menu entry's tag, so their list is under Work.
import type { Viewer } from '../../../engine/core/viewer';
import { supervision } from '../../../resources/supervision';
import { printPath } from '../../printing/web';
import { WORK_PATH } from '../../visits/web';
import type { Supervision } from '../calls';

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
