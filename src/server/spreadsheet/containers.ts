// What a file's cells come wrapped in, opened within the limits before any cell is parsed.
import { Readable } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import Decoder from 'autodetect-decoder-stream';
import { Unzip, UnzipInflate, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { checkLimit } from './limits';

const SLICE_BYTES = 16 * 1024;

function* slices(bytes: Uint8Array): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    yield Buffer.from(bytes.subarray(start, start + SLICE_BYTES));
  }
}

function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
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
  unzip.register(UnzipInflate);
  for (const slice of slices(bytes)) {
    unzip.push(slice);
  }
  unzip.push(new Uint8Array(), true);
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
    // From a row's first value to its end, so that rows which are only formatted do not count.
    rows += name.includes('worksheets/') ? countMatches(xml, /<\/(v|is)>.*?(<\/row>|$)/gs) : 0;
    checkLimit('rows', rows);
    parts[name] = Buffer.from(spellOutEntities(xml));
  }
  return zipSync(parts, { level: 0 });
}

// The decoder calls every Chinese Windows file GB2312, whose table lacks the rare characters in
// names. GB18030 extends it. The table of encodings is there once one has been asked for.
iconv.encodingExists('gb18030');
Object.assign(iconv.encodings ?? {}, { gb2312: 'gb18030' });

export async function decodeText(bytes: Uint8Array): Promise<string> {
  const text = await readAll(
    Readable.from(slices(bytes)).pipe(new Decoder({ consumeSize: SLICE_BYTES })),
  );
  // Some systems export a web page and name it `.xls`.
  const row = /^\s*</.test(text) ? /<(tr|row)\b/gi : /[^\s,;"].*/g;
  checkLimit('rows', countMatches(text, row));
  return text;
}
