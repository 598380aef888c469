// Unpacks an `.xlsx` or `.xlsb` within the limits, and mends what SheetJS would misread.
import { createInflateRaw } from 'node:zlib';
import { Unzip, UnzipPassThrough, zipSync } from 'fflate';
import { MB } from '@/config';
import { checkLimit } from './limits';
import { dropStruckRuns, restyleXlsb, restyleXlsx } from './restyle';

/** Excel's error for a value that is not there yet. Here it is a formula without a stored result. */
export const NO_RESULT = '#GETTING_DATA';

/** Some programs give every tag a prefix, as in `<x:row>`. */
const tags = (pattern: string): RegExp =>
  new RegExp(pattern.replace(/<\/?(?=[a-z(])/g, '$&(?:\\w+:)?'), 'gs');

const FORMULA = '<f\\b[^<>]*(?:/>|>[^<]*</f>)';
const NO_VALUE = '<v(?: ?/>|></v>)';
const EMPTY_CELL = `<c [^<>]*(?:/>|></c>)|<c [^<>]*t="str"[^<>]*>${FORMULA}${NO_VALUE}</c>`;

/** Only a row that states its number can go without moving those below it. */
const EMPTY_ROW = tags(`<row r="[^<>]*(?:/>|>(?:${EMPTY_CELL})*</row>)`);

/** From a row's first value to its end, so that rows which are only formatted do not count. */
const FILLED_ROW = tags('</(?:v|is)>.*?(?:</row>|$)');

const VALUELESS_FORMULA = tags(`<c\\b([^<>]*)>\\s*${FORMULA}\\s*(${NO_VALUE})?\\s*</c>`);

/** Pictures, macros, themes and the like are left in the file. */
const READ_PART = /^(?!.*theme\d*\.xml).*\.(xml|rels)$|^xl\/(worksheets\/)?(?!vba)\w+\.bin$/i;

const DEFLATED = 8;

/** Hands on the packed bytes, for Node's own inflater, which is several times as fast as fflate's. */
class StillPacked extends UnzipPassThrough {
  static override readonly compression = DEFLATED;
}

interface Part {
  readonly name: string;
  readonly deflated: boolean;
  readonly chunks: Uint8Array[];
}

function listParts(bytes: Uint8Array): Part[] {
  const parts: Part[] = [];
  const unzip = new Unzip((part) => {
    if (READ_PART.test(part.name)) {
      const chunks: Uint8Array[] = [];
      parts.push({ name: part.name, deflated: part.compression === DEFLATED, chunks });
      part.ondata = (error, chunk): void => {
        if (error) {
          throw error;
        }
        chunks.push(chunk);
      };
      part.start();
    }
  });
  unzip.register(StillPacked);
  unzip.push(bytes, true);
  return parts;
}

/**
 * Counts the bytes as they come out, since the sizes that a zip states may be false. Borders that
 * were dragged to the foot of a sheet make a million empty rows, and those are dropped on the way.
 */
async function unpack(part: Part, used: { kept: number; all: number }): Promise<Buffer> {
  const packed = Buffer.concat(part.chunks);
  const chunks = part.deflated ? createInflateRaw({ chunkSize: MB }).end(packed) : [packed];
  const kept: Buffer[] = [];
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    // Latin-1 keeps the bytes of a character that the chunk's end cuts in two.
    const rest = /worksheets\/.*xml$/.test(part.name)
      ? Buffer.from(chunk.toString('latin1').replace(EMPTY_ROW, ''), 'latin1')
      : chunk;
    checkLimit('unpackedBytes', (used.kept += rest.length));
    checkLimit('bytesWithEmptyRows', (used.all += chunk.length));
    kept.push(rest);
  }
  return Buffer.concat(kept);
}

/** SheetJS cuts `&#134071;` down to 16 bits, which turns 𠮷 into another character. */
export function spellOutEntities(xml: string): string {
  return xml.replace(/&#(x[\da-f]+|\d+);/gi, (entity, digits: string) => {
    const code = Number(`0${digits}`);
    return code < 128 ? entity : String.fromCodePoint(code);
  });
}

/** A formula whose result is the empty text has the type `str`, and a value with nothing in it. */
function markMissingResults(xml: string): string {
  return xml.replace(VALUELESS_FORMULA, (cell, attributes: string, value?: string) =>
    value && attributes.includes('t="str"')
      ? cell
      : `<c${attributes.replace(/\st="\w+"/, '')} t="e"><v>${NO_RESULT}</v></c>`,
  );
}

/** Gives the parts that hold cells and their styles, as a zip that is safe to hand to SheetJS. */
export async function repack(bytes: Uint8Array): Promise<Uint8Array> {
  const parts: Record<string, Uint8Array> = {};
  const used = { kept: 0, all: 0, rows: 0 };
  for (const part of listParts(bytes)) {
    const { name } = part;
    const content = await unpack(part, used);
    if (name.endsWith('.bin')) {
      parts[name] = name.endsWith('styles.bin') ? restyleXlsb(content) : content;
      continue;
    }
    let xml = content.toString();
    if (name.includes('worksheets/')) {
      checkLimit('rows', (used.rows += xml.match(FILLED_ROW)?.length ?? 0));
      xml = markMissingResults(xml);
    }
    const mend = name.endsWith('styles.xml') ? restyleXlsx : dropStruckRuns;
    parts[name] = Buffer.from(spellOutEntities(mend(xml)));
  }
  return zipSync(parts, { level: 0 });
}
