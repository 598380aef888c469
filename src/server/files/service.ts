import { join } from 'node:path';
import type { Bucket } from './cos';
import { diskStorage, type Storage } from './storage';

/** What the server keeps and signs files with. */
export interface FileService {
  readonly storage: Storage;
  /** The local folder that holds uploads while they arrive. */
  readonly incoming: string;
  /** Signs addresses, tokens and policies. Every server reads it from the database. */
  readonly secret: string;
  /** Where signed forms go. Without one they come to this server. */
  readonly bucket?: Bucket;
}

export function fileService(data: string, secret: string, bucket?: Bucket): FileService {
  const storage = diskStorage(join(data, 'files'));
  return { storage, incoming: join(data, 'incoming'), secret, bucket };
}
