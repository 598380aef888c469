import { strToU8, Zip, ZipDeflate } from 'fflate';
import {
  columnWidths,
  frameParts,
  mergedRanges,
  rowXml,
  SHEET_PATH,
  sheetEnd,
  sheetStart,
  WORKBOOK_TYPE,
  type SheetRow,
} from './sheetXml';

/** What a sheet holds below its heading. */
export const MAX_SHEET_ROWS = 1_048_575;

/** A table that is printed and signed: the rows that stand above its records, headers included. */
interface Form {
  readonly head: readonly SheetRow[];
}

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
  private readonly head: readonly SheetRow[];
  private readonly printed: boolean;
  private readonly merges: string[] = [];
  private widths: readonly number[] = [];
  private written = 0;
  /** How many rows were added. */
  count = 0;

  constructor(title: string, headings: readonly string[] | Form) {
    this.printed = 'head' in headings;
    this.head =
      'head' in headings ? headings.head : [headings.map((value) => ({ value, style: 'heading' }))];
    for (const [path, xml] of frameParts(title)) {
      this.startPart(path).push(strToU8(xml), true);
    }
  }

  /** The first batch sets the columns' widths. */
  add(rows: readonly SheetRow[]): void {
    this.write(this.startedSheet(rows), rows);
    this.count += rows.length;
  }

  finish(): Blob {
    this.startedSheet([]).push(strToU8(sheetEnd(this.merges, this.printed)), true);
    this.zip.end();
    return new Blob(this.chunks, { type: WORKBOOK_TYPE });
  }

  private write(sheet: ZipDeflate, rows: readonly SheetRow[]): void {
    const xml = rows.map((row) => {
      this.written += 1;
      this.merges.push(...mergedRanges(row, this.written));
      return rowXml(row, this.written, this.widths);
    });
    sheet.push(strToU8(xml.join('')));
  }

  private startPart(path: string): ZipDeflate {
    const part = new ZipDeflate(path, { level: 3 });
    this.zip.add(part);
    return part;
  }

  private startedSheet(sample: readonly SheetRow[]): ZipDeflate {
    if (!this.sheet) {
      this.sheet = this.startPart(SHEET_PATH);
      this.widths = columnWidths([...this.head, ...sample]);
      this.sheet.push(strToU8(sheetStart(this.widths, this.head.length, this.printed)));
      this.write(this.sheet, this.head);
    }
    return this.sheet;
  }
}
