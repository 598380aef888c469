import { readSheets } from '../spreadsheet/readSheets';
import { answerWith } from '../spreadsheet/thread';
import { linesOf, type Found, type Search } from './lines';

await answerWith<Search, Found>(async ({ bytes, options }) =>
  linesOf(await readSheets(bytes), options),
);
