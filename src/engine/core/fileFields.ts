// The field kinds that hold uploads.
import {
  DEFAULT_MAX_BYTES,
  DEFAULT_MAX_FILES,
  MAX_UPLOAD_BYTES,
  MB,
  type FileFormat,
} from '../../config/files';
import type { Label } from '../../config/label';
import type { Bounds, Field, FieldOptions, Holding, Kind, Only, Optional } from './fields';
import type { StoredFile } from './wire/files';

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
