// From a chosen file to an uploaded one that its field accepts. Whatever fails gives a warning.
import { FILE_FORMATS, mediaTypeOf } from '../../../../config/files';
import type { Label } from '../../../../config/label';
import { fileProblem, oversized, wrongFormat, type FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire/files';
import { ApiError } from '../../api/ApiError';
import type { Api, Transfer } from '../../api/providers';
import { toast } from '../../feedback';
import { say } from '../../i18n/say';
import { halved } from './pictures';
import { probe } from './probe';

export function warn(problem: Label): undefined {
  toast(say(problem), 'warning');
}

/** For a file chooser's `accept`. */
export function extensionsOf({ accept }: FileField): string[] | undefined {
  return accept?.flatMap((format) => FILE_FORMATS[format].extensions.map((one) => `.${one}`));
}

/** Goes by the name, to spare a useless upload. The server goes by the content. */
export function looksAcceptable(field: FileField, { name }: File): boolean {
  const fits = extensionsOf(field)?.some((extension) => name.toLowerCase().endsWith(extension));
  if (fits === false) {
    warn(wrongFormat(field));
  }
  return fits ?? true;
}

/** Stands for a file in the form, and previews it, until it is uploaded. */
export function localFile(file: File): UploadedFile {
  const url = URL.createObjectURL(file);
  const { name, size, type: mime } = file;
  return { key: url, url, name, size, mime, type: mediaTypeOf(mime) };
}

async function withinLimit(field: FileField, file: File): Promise<File | undefined> {
  const shrinks = file.size > field.maxBytes && ['image/jpeg', 'image/png'].includes(file.type);
  const fitted = shrinks ? await halved(file).catch(() => file) : file;
  return fitted.size > field.maxBytes ? warn(oversized(field)) : fitted;
}

async function send(
  api: Api,
  field: FileField,
  file: File,
  transfer: Transfer,
): Promise<UploadedFile | undefined> {
  const uploaded = await api.upload(file, transfer);
  const problem = fileProblem(field, uploaded);
  if (problem) {
    return warn(problem);
  }
  if (uploaded.type !== 'video' && uploaded.type !== 'audio') {
    return uploaded;
  }
  const { duration, thumbnail } = await probe(file);
  const { signal } = transfer;
  // A lost thumbnail is no reason to lose the video.
  const still = thumbnail && (await api.upload(thumbnail, { signal }).catch(() => undefined));
  return { ...uploaded, duration, thumbnail: still };
}

/** Gives nothing if the file was refused, or the upload failed or was cancelled. */
export async function takeIn(
  api: Api,
  field: FileField,
  chosen: File,
  transfer: Transfer,
): Promise<UploadedFile | undefined> {
  try {
    const file = await withinLimit(field, chosen);
    return file && (await send(api, field, file, transfer));
  } catch (error) {
    const isKnown = error instanceof ApiError || transfer.signal?.aborted;
    return isKnown
      ? undefined
      : warn([`“${chosen.name}”上传失败，请重试`, `“${chosen.name}” was not uploaded. Try again`]);
  }
}
