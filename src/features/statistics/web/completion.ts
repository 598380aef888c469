import type { Label } from '../../../config/label';
import { Programme } from '../../../dental/form';
import { completionRatio, ratioText } from '../../../dental/indicators';
import type { Values } from '../../../engine/core/resource';
import { typeOf } from '../../visits/web/models/typeOf';

export function unitOf(row: Values): Label {
  return typeOf(row)?.type === Programme.sealant ? ['颗牙', 'teeth'] : ['名儿童', 'children'];
}

export function completionText({ done, amount }: Values): string {
  return ratioText(completionRatio(Number(done), Number(amount)));
}
