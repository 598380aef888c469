import { join } from 'node:path';
import { bucketFrom, type Bucket } from './cos';
import { s3StorageFrom } from './s3';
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

/** The S3 bucket that the environment names, or else a folder in the site's own. */
function openStorage(data: string): Storage {
  return s3StorageFrom(process.env) ?? diskStorage(join(data, 'files'));
}

/** All of the service that is known before the database is open. */
export function openFiles(data: string): Omit<FileService, 'secret'> {
  return {
    storage: openStorage(data),
    incoming: join(data, 'incoming'),
    bucket: bucketFrom(process.env),
  };
}
