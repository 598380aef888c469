// The field kinds that hold uploads, and the rules for them that forms and server share.
import {
  DEFAULT_MAX_BYTES,
  DEFAULT_MAX_FILES,
  FILE_FORMATS,
  formatNames,
  formatSize,
  MAX_UPLOAD_BYTES,
  MB,
  type FileFormat,
  type Label,
} from '@/config';
import type { Bounds, Field, FieldOptions, Holding, Kind, Only, Optional } from './fields';
import type { Parsed } from './parse';
import { isFileKey, type StoredFile } from './wire';

interface Publishing {
  /** Anyone who has a file's address may fetch it, for as long as a row holds it. */
  readonly public?: boolean;
}

interface FileOptions extends FieldOptions<never>, Publishing {
  readonly accept?: readonly FileFormat[];
  readonly maxBytes?: number;
}

export interface Crop {
  /** The box's size, which is also the result's, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly format: 'png' | 'jpeg';
  /** From 0 to 1. */
  readonly quality: number;
}

interface ImageOptions extends FileOptions {
  /** The user picks the part to keep, in a fixed box. */
  readonly crop?: true | Partial<Crop>;
}

interface FilesOptions extends FileOptions, Bounds {}

interface RichTextOptions extends FieldOptions<string>, Publishing {
  /** Counts the markup too. */
  readonly max?: number;
}

type Sized = { readonly maxBytes: number };

export type ImageField = Kind<'image', ImageOptions> & Sized;
export type MediaField = Kind<'video' | 'audio', FileOptions> & Sized;
export type FilesField = Kind<'files', FilesOptions> & Sized & { readonly max: number };
export type FileField = ImageField | MediaField | FilesField;
export type RichTextField = Kind<'richText', RichTextOptions> & { readonly max: number };

/** One JPEG or PNG of at most 5 MB, unless the options say otherwise. */
export function image<const O extends ImageOptions = object>(
  label: Label,
  options?: Only<O, ImageOptions>,
): ImageField & Holding<Optional<StoredFile, O>> {
  return { kind: 'image', label, accept: ['jpeg', 'png'], maxBytes: DEFAULT_MAX_BYTES, ...options };
}

/** Up to five files of any type and at most 5 MB each, unless the options say otherwise. */
export function files(label: Label, options?: FilesOptions): FilesField & Holding<StoredFile[]> {
  return { kind: 'files', label, max: DEFAULT_MAX_FILES, maxBytes: DEFAULT_MAX_BYTES, ...options };
}

export function video<const O extends FileOptions = object>(
  label: Label,
  options?: Only<O, FileOptions>,
): MediaField & Holding<Optional<StoredFile, O>> {
  const accept = ['mp4', 'mov', 'webm'] as const;
  return { kind: 'video', label, accept, maxBytes: MAX_UPLOAD_BYTES, ...options };
}

export function audio<const O extends FileOptions = object>(
  label: Label,
  options?: Only<O, FileOptions>,
): MediaField & Holding<Optional<StoredFile, O>> {
  const accept = ['mp3', 'm4a', 'wav', 'ogg'] as const;
  return { kind: 'audio', label, accept, maxBytes: 20 * MB, ...options };
}

/** Sanitised HTML. Pictures in it need lasting addresses, so only a `public` one takes them. */
export function richText<const O extends RichTextOptions = object>(
  label: Label,
  options?: Only<O, RichTextOptions>,
): RichTextField & Holding<Optional<string, O>> {
  return { kind: 'richText', label, max: 50_000, ...options };
}

/** The rules for a picture that is part of something else: a rich text, or a video's thumbnail. */
export const PICTURE: ImageField = image(['图片', 'Picture'], { accept: ['jpeg', 'png', 'gif'] });

export function holdsFiles(field: Field): field is FileField {
  return 'maxBytes' in field;
}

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

export function oversized({ kind, maxBytes }: Pick<FileField, 'kind' | 'maxBytes'>): Label {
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
