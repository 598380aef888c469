// The entry of the thread that reads uploaded spreadsheets. It starts anew for each file, so it
// imports the readers directly: a feature's index would load the whole server.
import { findLines } from '@/engine/server/import/lines';
import { readSheets } from '@/engine/server/spreadsheet/readSheets';
import { serveReaders } from '@/engine/server/spreadsheet/thread';
import { findChildren } from '@/features/visits/server/roster/reading';

await serveReaders(readSheets, { records: findLines, roster: findChildren });
