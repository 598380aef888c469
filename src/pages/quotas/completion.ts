import type { Label } from '../../config/label';
import { Programme } from '../../dental/form';
import type { Values } from '../../manifest/resource';
import { typeOf } from '../models/columns';

export const COMPLETION: Label = ['任务完成率', 'Completion'];

export function unitOf(row: Values): Label {
  return typeOf(row)?.type === Programme.sealant ? ['颗牙', 'teeth'] : ['名儿童', 'children'];
}

/** Rounded down, so that 100% is never shown before the quota is met. */
export function completionOf({ done, amount }: Values): string {
  return `${Math.floor((Number(done) * 1000) / Number(amount)) / 10}%`;
}
