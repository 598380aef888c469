import { strToU8, Zip, ZipDeflate } from 'fflate';
import {
  frameParts,
  rowXml,
  SHEET_END,
  SHEET_PATH,
  sheetStart,
  WORKBOOK_TYPE,
  type SheetRow,
} from './sheetXml';

/** What a sheet holds below its heading. */
export const MAX_SHEET_ROWS = 1_048_575;

/**
 * Writes an `.xlsx` a batch of rows at a time, and keeps only the compressed bytes. The browser's
 * spreadsheet libraries hold every cell until the end, which for 100,000 cases is most of a
 * gigabyte and one long freeze.
 */
export class SheetWriter {
  private readonly chunks: BlobPart[] = [];
  private readonly zip = new Zip((error, chunk) => {
    if (error) {
      throw error;
    }
    this.chunks.push(chunk);
  });
  private sheet: ZipDeflate | undefined;
  /** How many rows were added. */
  count = 0;

  constructor(
    title: string,
    private readonly headings: readonly string[],
  ) {
    for (const [path, xml] of frameParts(title)) {
      this.startPart(path).push(strToU8(xml), true);
    }
  }

  /** The first batch sets the columns' widths. */
  add(rows: readonly SheetRow[]): void {
    const xml = rows.map((row, index) => rowXml(row, this.count + index + 2));
    this.startedSheet(rows).push(strToU8(xml.join('')));
    this.count += rows.length;
  }

  finish(): Blob {
    this.startedSheet([]).push(strToU8(SHEET_END), true);
    this.zip.end();
    return new Blob(this.chunks, { type: WORKBOOK_TYPE });
  }

  private startPart(path: string): ZipDeflate {
    const part = new ZipDeflate(path, { level: 3 });
    this.zip.add(part);
    return part;
  }

  private startedSheet(sample: readonly SheetRow[]): ZipDeflate {
    if (!this.sheet) {
      this.sheet = this.startPart(SHEET_PATH);
      this.sheet.push(strToU8(sheetStart(this.headings, sample)));
    }
    return this.sheet;
  }
}
