// A file on its way in: streamed to a local folder, and measured as it passes.
import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileTypeFromFile } from 'file-type';
import { formatSize } from '../../../config/files';
import { Code } from '../../core/wire/answer';
import { Refusal } from '../refusal';
import type { FileService } from './service';

export const UNKNOWN_MIME = 'application/octet-stream';

export interface Arrival {
  readonly path: string;
  /** SHA-256 of the whole content. */
  readonly hash: string;
  readonly size: number;
  readonly mime: string;
}

export function tooLarge(maxBytes: number): Refusal {
  const size = formatSize(maxBytes);
  return new Refusal(Code.tooLarge, [
    `上传文件大小不能超过 ${size}！`,
    `uploaded file size cannot exceed ${size}!`,
  ]);
}

/** Lends `work` a path to receive a file at, and clears away whatever is left there. */
export async function withLandingPlace<Result>(
  { incoming }: Pick<FileService, 'incoming'>,
  work: (path: string) => Promise<Result>,
): Promise<Result> {
  await mkdir(incoming, { recursive: true, mode: 0o700 });
  const path = join(incoming, randomUUID());
  return work(path).finally(() => rm(path, { force: true }));
}

export async function receive(
  source: AsyncIterable<Uint8Array>,
  path: string,
  maxBytes: number,
): Promise<Arrival> {
  const digest = createHash('sha256');
  let size = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of source) {
      size += chunk.length;
      if (size > maxBytes) {
        throw tooLarge(maxBytes);
      }
      digest.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured, createWriteStream(path, { mode: 0o600, flush: true }));
  if (size === 0) {
    throw new Refusal(Code.invalid, ['不能上传空文件', 'The file is empty']);
  }
  // The detector throws on some damaged files, which are then of no known type.
  const detected = await fileTypeFromFile(path).catch(() => undefined);
  return { path, hash: digest.digest('hex'), size, mime: detected?.mime ?? UNKNOWN_MIME };
}
