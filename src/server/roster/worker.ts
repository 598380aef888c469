import type { RosterOptions, RosterReading } from '../../protocol/roster';
import { readSheets } from '../spreadsheet/readSheets';
import { answerWith } from '../spreadsheet/thread';
import { rosterOf } from './roster';

await answerWith<RosterOptions, RosterReading>(async ({ bytes, options }) =>
  rosterOf(await readSheets(bytes), options),
);
