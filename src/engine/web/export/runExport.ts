import { formatTime } from '../../../config/calendar';
import type { Row } from '../../core/resource';
import { collect, type PageSource } from '../api/collect';
import { saveBlob } from '../browser/storage';
import { say } from '../i18n/say';
import { MAX_SHEET_ROWS, SheetWriter } from './SheetWriter';
import type { SheetValue } from './sheetXml';

export interface ExportColumn {
  readonly heading: string;
  readonly value: (row: Row) => SheetValue;
}

export interface ExportJob {
  /** Names the sheet and the file. */
  readonly title: string;
  readonly columns: readonly ExportColumn[];
  readonly source: PageSource<Row>;
}

export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** Any export, as its dialog sees it. */
export interface ExportTask {
  readonly title: string;
  /** Saves the file and gives the number of rows. With none, it saves nothing. */
  readonly run: (signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<number>;
}

/** Saves the sheet under its title and the time. */
export function saveSheet(writer: SheetWriter, title: string): void {
  const time = formatTime(new Date().toISOString()).replace(':', '');
  saveBlob(writer.finish(), `${title} ${time}.xlsx`);
}

/** Runs the export of a whole list. */
export async function runExport(
  { title, columns, source }: ExportJob,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<number> {
  const writer = new SheetWriter(
    title,
    columns.map(({ heading }) => heading),
  );
  for await (const { list, total } of collect(source, signal)) {
    if (total > MAX_SHEET_ROWS) {
      throw new Error(
        say([
          `一个工作表最多容纳 ${MAX_SHEET_ROWS} 条记录，请缩小搜索范围`,
          `A sheet holds at most ${MAX_SHEET_ROWS} records. Narrow the search.`,
        ]),
      );
    }
    writer.add(list.map((row) => columns.map(({ value }) => value(row))));
    onProgress({ done: Math.min(writer.count, total), total });
  }
  signal.throwIfAborted();
  if (writer.count > 0) {
    saveSheet(writer, title);
  }
  return writer.count;
}
