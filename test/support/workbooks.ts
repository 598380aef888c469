import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ExcelJS from 'exceljs';

export const samplePath = (name) =>
  fileURLToPath(new URL(`../fixtures/rosters/${name}`, import.meta.url));

/** By file name: the options to read it with, its children and its problem rows. */
export const SAMPLES = JSON.parse(readFileSync(samplePath('expected.json'), 'utf8'));

/** An `.xlsx` of `{ sheetName: rows }`. `adjust` may then merge, format or hide. */
export async function workbook(sheets, adjust = (_firstSheet, _book) => {}) {
  const book = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) {
    book.addWorksheet(name).addRows(rows);
  }
  adjust(book.worksheets[0], book);
  return Buffer.from(await book.xlsx.writeBuffer());
}

export const csv = (rows, separator = ',') =>
  Buffer.from(rows.map((row) => row.join(separator)).join('\r\n'));
