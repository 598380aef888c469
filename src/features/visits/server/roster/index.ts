import { inWorker } from '../../../../engine/server/spreadsheet/thread';
import type { RosterOptions, RosterReading } from '../../calls';

export { rosterTemplate } from './template';

/** Reads a school's class list. A file that cannot be read at all throws a `Refusal`. */
export function readRoster(bytes: Uint8Array, options: RosterOptions): Promise<RosterReading> {
  return inWorker('rosterWorker', { bytes, options });
}
