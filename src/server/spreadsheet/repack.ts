import { Unzip, UnzipInflate, zipSync } from 'fflate';
import { checkLimit } from './limits';

/** Small enough that no slice unpacks to much before the limit is checked. */
const SLICE_BYTES = 16 * 1024;

/** From a row's first value to its end, so that rows which are only formatted do not count. */
const FILLED_ROW = /<\/(v|is)>.*?(<\/row>|$)/gs;

/** Counts the bytes as they come out, since the sizes that a zip states may be false. */
function unzipParts(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const parts = new Map<string, Uint8Array[]>();
  let size = 0;
  const unzip = new Unzip((part) => {
    if (!/\.(xml|rels)$/i.test(part.name)) {
      return;
    }
    const chunks: Uint8Array[] = [];
    parts.set(part.name, chunks);
    part.ondata = (error, chunk): void => {
      if (error) {
        throw error;
      }
      size += chunk.length;
      checkLimit('unpackedBytes', size);
      chunks.push(chunk);
    };
    part.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    const end = start + SLICE_BYTES;
    unzip.push(bytes.subarray(start, end), end >= bytes.length);
  }
  return parts;
}

/** SheetJS cuts `&#134071;` down to 16 bits, which turns 𠮷 into another character. */
function spellOutEntities(xml: string): string {
  return xml.replace(/&#(x[\da-f]+|\d+);/gi, (entity, digits: string) => {
    const code = Number(`0${digits}`);
    return code < 128 ? entity : String.fromCodePoint(code);
  });
}

/** Unpacks an `.xlsx`, and gives its XML parts as a zip that is safe to hand to SheetJS. */
export function repack(bytes: Uint8Array): Uint8Array {
  const parts: Record<string, Uint8Array> = {};
  let rows = 0;
  for (const [name, chunks] of unzipParts(bytes)) {
    const xml = Buffer.concat(chunks).toString();
    rows += name.includes('worksheets/') ? (xml.match(FILLED_ROW)?.length ?? 0) : 0;
    checkLimit('rows', rows);
    parts[name] = Buffer.from(spellOutEntities(xml));
  }
  return zipSync(parts, { level: 0 });
}
