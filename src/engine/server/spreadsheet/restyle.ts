// SheetJS tells a cell's number format and nothing of its font, and lacks the formats that are built
// into Chinese Excel. So a file's styles are first given formats that say all we need to know.
import { CFB } from '@e965/xlsx';

/** Minutes, seconds and tenths, which no list uses. Here it means that the cell is struck out. */
export const STRUCK_FORMAT = { id: 47, code: 'mmss.0' };

/** The combining long stroke, which marks a struck text where there is no format to do so. */
export const STROKE = '\u0336';

/** From ECMA-376 18.8.30: 2018年9月, then the dates with a day, each with its nearest in SheetJS. */
const CHINESE_FORMATS = new Map([
  ...[27, 36, 50, 52, 57].map((id) => [id, 17] as const),
  ...[28, 29, 30, 31, 51, 53, 54, 58].map((id) => [id, 14] as const),
]);

interface Styles {
  /** By font. */
  readonly struck: boolean[];
  /** The formats that the file spells out itself. */
  readonly defined: Set<number>;
}

function formatFor({ struck, defined }: Styles, font: number, id: number): number {
  return struck[font] ? STRUCK_FORMAT.id : (!defined.has(id) && CHINESE_FORMATS.get(id)) || id;
}

const STRIKE = /<(\w+:)?strike\b(?!\s+val="(0|false)")/;

export function restyleXlsx(xml: string): string {
  const [fonts = ''] = /<(\w+:)?fonts\b.*?<\/(\w+:)?fonts>/s.exec(xml) ?? [];
  const ids = [...xml.matchAll(/<(?:\w+:)?numFmt\b[^<]*?numFmtId="(\d+)"/g)];
  const styles = {
    struck: fonts
      .split(/<(?:\w+:)?font\b/)
      .slice(1)
      .map((font) => STRIKE.test(font)),
    defined: new Set(ids.map(([, id]) => Number(id))),
  };
  return xml.replace(/(<(?:\w+:)?xf\b)([^<>]*)/g, (_, opening: string, rest: string) => {
    const [font = 0, id = 0] = [/fontId="(\d+)"/, /numFmtId="(\d+)"/].map((attribute) =>
      Number(attribute.exec(rest)?.[1] ?? 0),
    );
    return `${opening} numFmtId="${formatFor(styles, font, id)}"${rest.replace(/\snumFmtId="\d+"/, '')}`;
  });
}

/** A text that is struck in part was corrected, and the rest of it holds. */
export function dropStruckRuns(xml: string): string {
  const withoutStruck = (text: string): string => {
    const rest = text.replace(/<r>.*?<\/r>/gs, (run) => (STRIKE.test(run) ? '' : run));
    return rest.replace(/<[^<>]*>/g, '').trim() ? rest : text.replace('</t>', `${STROKE}</t>`);
  };
  return STRIKE.test(xml) ? xml.replace(/<(si|is)>.*?<\/\1>/gs, withoutStruck) : xml;
}

/** Excel 2003's XML, which some systems export as `.xls`. The last format of a style counts. */
export function restyleXml2003(xml: string): string {
  const format = `<NumberFormat ss:Format="${STRUCK_FORMAT.code}"/>`;
  return xml.replace(/<Style\b[^<>]*[^/]>.*?(?=<\/Style>)/gs, (style) =>
    style.includes('StrikeThrough="1"') ? style + format : style,
  );
}

/** Both binary formats keep a font's flags in its second word, with this bit for a stroke. */
const isStruck = (font: Buffer): boolean => (font.readUInt16LE(2) & 0x08) > 0;

/** The part of SheetJS's untyped reader of compound files that is used here. */
const compoundFiles = CFB as {
  read(bytes: Buffer, options: { type: 'buffer' }): object;
  find(file: object, name: string): { content: Uint8Array } | null;
};

/** The records of [MS-XLS] 2.3. */
const XLS = { font: 0x31, format: 0x41e, style: 0xe0, end: 0x0a, password: 0x2f };

export function restyleXls(bytes: Buffer): Buffer {
  const entry = compoundFiles.find(compoundFiles.read(bytes, { type: 'buffer' }), 'Workbook');
  if (!entry) {
    return bytes;
  }
  const stream = Buffer.from(entry.content);
  const styles: Styles = { struck: [], defined: new Set() };
  for (let at = 0; at + 4 <= stream.length;) {
    const type = stream.readUInt16LE(at);
    const record = stream.subarray(at + 4, (at += 4 + stream.readUInt16LE(at + 2)));
    if (type === XLS.end || type === XLS.password) {
      break;
    } else if (type === XLS.font) {
      // No font has the number 4.
      styles.struck.push(...(styles.struck.length === 4 ? [false] : []), isStruck(record));
    } else if (type === XLS.format) {
      styles.defined.add(record.readUInt16LE(0));
    } else if (type === XLS.style) {
      record.writeUInt16LE(formatFor(styles, record.readUInt16LE(0), record.readUInt16LE(2)), 2);
    }
  }
  // SheetJS takes the stream as it is, without the file around it.
  return stream;
}

/** The records of [MS-XLSB] 2.3. */
const XLSB = { font: 43, format: 44, style: 47 };

export function restyleXlsb(part: Buffer): Buffer {
  const styles: Styles = { struck: [], defined: new Set() };
  let at = 0;
  // Seven bits to a byte, whose eighth says that another follows.
  const readNumber = (): number => {
    const byte = part.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * readNumber();
  };
  while (at < part.length) {
    const [type, length] = [readNumber(), readNumber()];
    const record = part.subarray(at, (at += length));
    if (type === XLSB.font) {
      styles.struck.push(isStruck(record));
    } else if (type === XLSB.format) {
      styles.defined.add(record.readUInt16LE(0));
    } else if (type === XLSB.style) {
      record.writeUInt16LE(formatFor(styles, record.readUInt16LE(4), record.readUInt16LE(2)), 2);
    }
  }
  return part;
}
