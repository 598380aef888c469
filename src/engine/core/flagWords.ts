import type { Label } from '../../config/label';
import type { FlagField } from './fields';

/** What a flag's two states are called. */
export function flagWords({ words }: FlagField): { on: Label; off: Label } {
  return words ?? { on: ['是', 'Yes'], off: ['否', 'No'] };
}
