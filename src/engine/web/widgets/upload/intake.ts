// From a chosen file to an uploaded one that its field accepts. Whatever fails gives a warning.
import { useEffect, useRef, useState } from 'react';
import { FILE_FORMATS, formatSize, mediaTypeOf, type Label } from '@/config';
import { fileProblem, oversized, wrongFormat, type FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire';
import { ApiError } from '../../api/ApiError';
import { useApi, type Api, type Transfer } from '../../api/providers';
import { toast } from '../../feedback';
import { say } from '../../i18n/say';
import { halved, probe } from './media';

export function warn(problem: Label): undefined {
  toast(say(problem), 'warning');
}

/** For a file chooser's `accept`. */
export function acceptedExtensions({ accept }: FileField): string[] | undefined {
  return accept?.flatMap((format) => FILE_FORMATS[format].extensions.map((one) => `.${one}`));
}

/** Checks only the file's name, to spare a useless upload. The server checks the content. */
export function looksAcceptable(field: FileField, { name }: File): boolean {
  const fits = acceptedExtensions(field)?.some((extension) =>
    name.toLowerCase().endsWith(extension),
  );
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
  if (fitted.size > field.maxBytes) {
    return warn(oversized(field));
  }
  if (fitted !== file) {
    const limit = formatSize(field.maxBytes);
    warn([
      `“${file.name}”超过 ${limit}，已将宽和高各缩小一半`,
      `“${file.name}” was over ${limit}, so its width and height were halved`,
    ]);
  }
  return fitted;
}

async function send(
  api: Pick<Api, 'upload'>,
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
export async function checkAndUpload(
  api: Pick<Api, 'upload'>,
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

interface Uploads {
  /** From 0 to 1, for each file that is under way, by key. */
  readonly progress: Readonly<Record<string, number>>;
  readonly add: (file: File) => Promise<void>;
  readonly remove: (file: UploadedFile) => void;
}

interface Sending {
  readonly cancel: AbortController;
  /** The field's former file, which comes back if the upload fails or is cancelled. */
  readonly replaced: readonly UploadedFile[];
}

export function maxFiles(field: FileField): number {
  return field.kind === 'files' ? field.max : 1;
}

/** Uploads into a field's list of files. Each is in the list at once, under its local address. */
export function useUploads(
  field: FileField,
  files: readonly UploadedFile[],
  onChange: (files: UploadedFile[]) => void,
  upload?: Api['upload'],
): Uploads {
  const server = useApi();
  const api = upload ? { upload } : server;
  const [progress, setProgress] = useState<Uploads['progress']>({});
  const [sending] = useState(() => new Map<string, Sending>());
  // Uploads end long after the render that began them, and several may end between two renders.
  const latest = useRef({ files, onChange });
  useEffect(() => {
    latest.current = { files, onChange };
  });
  useEffect(() => () => sending.forEach(({ cancel }) => cancel.abort()), [sending]);

  const change = (next: UploadedFile[]): void => {
    latest.current.files = next;
    latest.current.onChange(next);
  };
  const swap = (key: string, successors: readonly UploadedFile[]): void =>
    change(latest.current.files.flatMap((file) => (file.key === key ? successors : file)));

  const remove = ({ key }: UploadedFile): void => {
    sending.get(key)?.cancel.abort();
    swap(key, sending.get(key)?.replaced ?? []);
  };

  const add = async (file: File): Promise<void> => {
    const replaces = maxFiles(field) === 1;
    if (replaces) {
      latest.current.files.filter(({ key }) => sending.has(key)).forEach(remove);
    }
    const local = localFile(file);
    const cancel = new AbortController();
    const replaced = replaces ? latest.current.files : [];
    const onProgress = (share: number): void =>
      setProgress((all) => ({ ...all, [local.key]: share }));
    sending.set(local.key, { cancel, replaced });
    onProgress(0);
    change(replaces ? [local] : [...latest.current.files, local]);
    const uploaded = await checkAndUpload(api, field, file, { signal: cancel.signal, onProgress });
    if (!cancel.signal.aborted) {
      swap(local.key, uploaded ? [uploaded] : replaced);
    }
    sending.delete(local.key);
    URL.revokeObjectURL(local.url);
  };
  return { progress, add, remove };
}
