import { readSheets } from '../../../../engine/server/spreadsheet/readSheets';
import { answerWith } from '../../../../engine/server/spreadsheet/thread';
import type { RosterOptions, RosterReading } from '../../calls';
import { rosterOf } from './roster';

await answerWith<RosterOptions, RosterReading>(async ({ bytes, options }) =>
  rosterOf(await readSheets(bytes), options),
);
