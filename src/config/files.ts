// The limits on uploads, and the formats that the product knows by name.
import type { Label } from './label';

export const MB = 1024 * 1024;

/** No field may allow more, and the server stops reading past it. */
export const MAX_UPLOAD_BYTES = 200 * MB;
export const MAX_SPREADSHEET_BYTES = 20 * MB;
export const DEFAULT_MAX_BYTES = 5 * MB;
export const DEFAULT_MAX_FILES = 5;

export type MediaType = 'image' | 'video' | 'audio' | 'any';

interface FormatFacts {
  readonly type: MediaType;
  readonly extensions: readonly string[];
  /** What its content may be detected as. */
  readonly mimes: readonly string[];
}

export const FILE_FORMATS = {
  jpeg: { type: 'image', extensions: ['jpg', 'jpeg', 'jfif'], mimes: ['image/jpeg'] },
  png: { type: 'image', extensions: ['png'], mimes: ['image/png', 'image/apng'] },
  gif: { type: 'image', extensions: ['gif'], mimes: ['image/gif'] },
  mp4: { type: 'video', extensions: ['mp4', 'm4v'], mimes: ['video/mp4', 'video/x-m4v'] },
  mov: { type: 'video', extensions: ['mov'], mimes: ['video/quicktime'] },
  webm: { type: 'video', extensions: ['webm'], mimes: ['video/webm'] },
  mp3: { type: 'audio', extensions: ['mp3'], mimes: ['audio/mpeg'] },
  // Phones' recorders write the container of a video, with only sound in it.
  m4a: { type: 'audio', extensions: ['m4a'], mimes: ['audio/x-m4a', 'audio/mp4', 'video/mp4'] },
  wav: { type: 'audio', extensions: ['wav'], mimes: ['audio/wav'] },
  ogg: { type: 'audio', extensions: ['ogg'], mimes: ['audio/ogg', 'audio/ogg; codecs=opus'] },
  pdf: { type: 'any', extensions: ['pdf'], mimes: ['application/pdf'] },
} as const satisfies Record<string, FormatFacts>;

export type FileFormat = keyof typeof FILE_FORMATS;

export function mediaTypeOf(mime: string): MediaType {
  const formats: FormatFacts[] = Object.values(FILE_FORMATS);
  return formats.find(({ mimes }) => mimes.includes(mime))?.type ?? 'any';
}

export function formatNames(formats: readonly FileFormat[]): Label {
  const names = formats.map((format) => FILE_FORMATS[format].extensions[0].toUpperCase());
  return [names.join('、'), names.join(', ')];
}

export function formatSize(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB'];
  const power = units.findLastIndex((_, index) => index === 0 || bytes >= 1024 ** index);
  return `${Number((bytes / 1024 ** power).toFixed(2))} ${units[power]}`;
}
