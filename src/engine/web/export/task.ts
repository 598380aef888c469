import { formatTime } from '@/config';
import type { Row } from '../../core/resource';
import { saveBlob } from '../browser/storage';
import type { SheetWriter } from './SheetWriter';
import type { SheetRow } from './sheetXml';

export interface ExportColumn {
  readonly heading: string;
  readonly value: (row: Row) => SheetRow[number];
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
  /** The same export of only the rows that are ticked, if any are. */
  readonly ticked?: Pick<ExportTask, 'run'> & { readonly count: number };
}

/** Saves the sheet under its title and the time. */
export function saveSheet(writer: SheetWriter, title: string): void {
  const time = formatTime(new Date().toISOString()).replace(':', '');
  saveBlob(writer.finish(), `${title} ${time}.xlsx`);
}
