// The rules for uploads that the forms and the server share.
import { FILE_FORMATS, formatNames, formatSize } from '../../config/files';
import type { Label } from '../../config/label';
import type { FileField } from './fileFields';
import type { Parsed } from './parse';
import { isFileKey, type StoredFile } from './wire/files';

const MAX_DURATION_SECONDS = 24 * 3600;

/** A form holds a file under its local address until it is uploaded, and cannot be saved meanwhile. */
export const LOCAL_ADDRESS = 'blob:';

export const STILL_UPLOADING: Label = [
  '文件正在上传，请在完成后再保存',
  'A file is still uploading. Save when it has finished',
];

const NOT_A_FILE: Label = ['必须是已上传的文件，含 key', 'Must be an uploaded file, with its key'];
const NOT_A_DURATION: Label = [
  '时长必须是不超过一天的秒数',
  'The duration must be in seconds, and at most a day',
];

export function wrongFormat({ kind, accept = [] }: FileField): Label {
  const [zh, en] = formatNames(accept);
  return kind === 'image'
    ? ['文件必须是图片！', 'file must be an image!']
    : [`文件必须是 ${zh} 格式！`, `file must be one of ${en}!`];
}

export function oversized({ kind, maxBytes }: FileField): Label {
  const size = formatSize(maxBytes);
  return kind === 'image'
    ? [`上传图片大小不能超过 ${size}！`, `uploaded image size cannot exceed ${size}!`]
    : [`上传文件大小不能超过 ${size}！`, `uploaded file size cannot exceed ${size}!`];
}

/** Why a field cannot hold a file whose content has this type and size. */
export function fileProblem(
  field: FileField,
  { mime, size }: Pick<StoredFile, 'mime' | 'size'>,
): Label | undefined {
  const mimes: string[] | undefined = field.accept?.flatMap((name) => FILE_FORMATS[name].mimes);
  if (mimes && !mimes.includes(mime)) {
    return wrongFormat(field);
  }
  return size > field.maxBytes ? oversized(field) : undefined;
}

/** Checks the shape. What the file really is, and whose, is for the server, which has it. */
export function parseFile(raw: unknown): Parsed {
  const { key, duration, thumbnail }: Partial<StoredFile> =
    typeof raw === 'object' ? { ...raw } : {};
  if (typeof key === 'string' && key.startsWith(LOCAL_ADDRESS)) {
    return { problem: STILL_UPLOADING };
  }
  if (!isFileKey(key) || (thumbnail && !isFileKey(thumbnail.key))) {
    return { problem: NOT_A_FILE };
  }
  const seconds = duration ?? 0;
  return typeof seconds === 'number' && seconds >= 0 && seconds <= MAX_DURATION_SECONDS
    ? { value: raw }
    : { problem: NOT_A_DURATION };
}

/** The valid value of any file field as a list: none, one or several. */
export function filesIn<File extends StoredFile = StoredFile>(value: unknown): File[] {
  return [value ?? []].flat() as File[];
}
