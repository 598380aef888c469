import { Readable } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import Decoder from 'autodetect-decoder-stream';
import iconv from 'iconv-lite';

const SAMPLE_BYTES = 16 * 1024;

// The decoder calls every Chinese Windows file GB2312, whose table lacks the rare characters in
// names. GB18030 extends it. The table of encodings is there once one has been asked for.
iconv.encodingExists('gb18030');
Object.assign(iconv.encodings ?? {}, { gb2312: 'gb18030' });

export function decodeText(bytes: Buffer): Promise<string> {
  // The decoder examines all of the first part, which for a whole file takes seconds.
  const parts = [bytes.subarray(0, SAMPLE_BYTES), bytes.subarray(SAMPLE_BYTES)];
  return readAll(Readable.from(parts).pipe(new Decoder({ consumeSize: SAMPLE_BYTES })));
}
