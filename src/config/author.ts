import type { Label } from './label';

/** The author of the rows that set-up makes. Its Chinese name is what they store. */
export const SYSTEM: Label = ['系统', 'System'];

/** A row's `createdBy` or `updatedBy`, for showing. */
export function authorLabel(name: string): Label {
  return name === SYSTEM[0] ? SYSTEM : [name, name];
}
