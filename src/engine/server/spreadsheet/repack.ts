import { inflateRawSync } from 'node:zlib';
import { Unzip, zipSync, type AsyncFlateStreamHandler, type UnzipDecoder } from 'fflate';
import { checkLimit, LIMITS, pastLimit } from './limits';

/** From a row's first value to its end, so that rows which are only formatted do not count. */
const FILLED_ROW = /<\/(v|is)>.*?(<\/row>|$)/gs;

function inflated(packed: Buffer): Buffer<ArrayBuffer> {
  try {
    return inflateRawSync(packed, { maxOutputLength: LIMITS.unpackedBytes });
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw isTooLarge ? pastLimit('unpackedBytes') : error;
  }
}

/** Node's own inflater, which is several times as fast as fflate's. */
class Inflater implements UnzipDecoder {
  static readonly compression = 8;
  declare ondata: AsyncFlateStreamHandler;
  private readonly packed: Uint8Array[] = [];

  push(chunk: Uint8Array, final: boolean): void {
    this.packed.push(chunk);
    if (final) {
      this.ondata(null, inflated(Buffer.concat(this.packed)), true);
    }
  }
}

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
  unzip.register(Inflater);
  unzip.push(bytes, true);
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
