import type { RosterOptions, RosterReading } from '../../protocol/roster';
import { inWorker } from '../spreadsheet/thread';

export { rosterTemplate } from './template';

/** Reads a school's class list. A file that cannot be read at all throws a `Refusal`. */
export function readRoster(bytes: Uint8Array, options: RosterOptions): Promise<RosterReading> {
  return inWorker('rosterWorker', { bytes, options });
}
