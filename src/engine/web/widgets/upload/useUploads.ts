import { useEffect, useRef, useState } from 'react';
import type { FileField } from '../../../core/fileFields';
import type { UploadedFile } from '../../../core/wire/files';
import { useApi } from '../../api/providers';
import { localFile, takeIn } from './intake';

interface Uploads {
  /** From 0 to 1, for each file that is under way, by key. */
  readonly progress: Readonly<Record<string, number>>;
  readonly add: (file: File) => Promise<void>;
  readonly remove: (file: UploadedFile) => void;
}

interface Sending {
  readonly cancel: AbortController;
  /** What the file takes the place of, and gives it back to unless it arrives. */
  readonly replaced: readonly UploadedFile[];
}

export function limitOf(field: FileField): number {
  return field.kind === 'files' ? field.max : 1;
}

/** Uploads into a field's list of files. Each is in the list at once, under its local address. */
export function useUploads(
  field: FileField,
  files: readonly UploadedFile[],
  onChange: (files: UploadedFile[]) => void,
): Uploads {
  const api = useApi();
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
    const replaces = limitOf(field) === 1;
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
    const uploaded = await takeIn(api, field, file, { signal: cancel.signal, onProgress });
    if (!cancel.signal.aborted) {
      swap(local.key, uploaded ? [uploaded] : replaced);
    }
    sending.delete(local.key);
    URL.revokeObjectURL(local.url);
  };
  return { progress, add, remove };
}
