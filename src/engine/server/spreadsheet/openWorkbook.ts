// From bytes to a workbook, whatever the format of the file.
import { read, type WorkBook } from '@e965/xlsx';
import type { Label } from '@/config';
import { Code, Refusal } from '../refusal';
import { checkLimit } from './limits';
import { repack, spellOutEntities } from './repack';
import { restyleXls, restyleXml2003 } from './restyle';

const ENCRYPTED: Label = [
  '文件已加密，请在 Excel 或 WPS 中取消密码后重新保存',
  'The file is encrypted. Remove its password in Excel or WPS and save it again.',
];

export const UNREADABLE: Label = [
  '文件已损坏，或不是 .xlsx、.xls、.csv 表格',
  'The file is damaged, or is not an .xlsx, .xls or .csv spreadsheet.',
];

const ZIP = '504b0304';
const COMPOUND_FILE = 'd0cf11e0';

// Without `raw`, an ID number in a text file becomes a rounded number. Dates stay day numbers,
// since SheetJS's own Date objects depend on the time zone.
const OPTIONS = {
  raw: true,
  dense: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
};

// The readers of text are slow to load, and most files are not text.
async function readPage(html: string): Promise<WorkBook> {
  return (await import('./webPage')).readWebPage(html);
}

/** Some systems export a web page, a web archive or XML, and name it `.xls`. */
async function readText(bytes: Buffer): Promise<WorkBook> {
  if (/^MIME-Version:/im.test(bytes.toString('utf8', 0, 1024).replace('\uFEFF', ''))) {
    const { default: PostalMime } = await import('postal-mime');
    return readPage((await PostalMime.parse(bytes)).html ?? '');
  }
  const text = await (await import('./decodeText')).decodeText(bytes);
  if (text.includes('\0') || text.startsWith('%PDF')) {
    throw new Refusal(Code.invalid, UNREADABLE);
  }
  const isMarkup = /^\s*</.test(text);
  if (isMarkup && /<table\b/i.test(text) && !/<(\w+:)?Workbook\b/.test(text)) {
    return readPage(text);
  }
  const filledRow = isMarkup ? /Data>.*?(Row>|$)/gs : /[^\s,;"].*/g;
  checkLimit('rows', text.match(filledRow)?.length ?? 0);
  const mended = isMarkup ? spellOutEntities(restyleXml2003(text)) : text;
  return read(mended, { ...OPTIONS, type: 'string' });
}

/** Goes by the content, as files are often misnamed. */
async function parse(bytes: Buffer): Promise<WorkBook> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === ZIP) {
    // The lowest bit of the first entry's flags says that the zip is encrypted.
    if (bytes.readUInt16LE(6) % 2 === 1) {
      throw new Refusal(Code.invalid, ENCRYPTED);
    }
    const zip = Buffer.from(await repack(bytes));
    // Here SheetJS tells of hidden rows only along with the styles, which take time.
    return read(zip, { ...OPTIONS, cellStyles: zip.includes(' hidden="') });
  }
  return signature === COMPOUND_FILE ? read(restyleXls(bytes), OPTIONS) : readText(bytes);
}

export function openWorkbook(bytes: Uint8Array): Promise<WorkBook> {
  return parse(Buffer.from(bytes)).catch((error: unknown) => {
    const reason = /password|encrypt/i.test(String(error)) ? ENCRYPTED : UNREADABLE;
    throw error instanceof Refusal ? error : new Refusal(Code.invalid, reason);
  });
}
