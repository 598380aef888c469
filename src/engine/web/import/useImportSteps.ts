import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { MAX_SPREADSHEET_BYTES, MB } from '../../../config/files';
import { say } from '../i18n/say';

/** What the server made of an upload: a file, with what the user has decided about it. */
export interface Reading<Upload, Result> {
  readonly upload: Upload;
  readonly result: Result;
  readonly imported: boolean;
}

interface Importing<Upload, Result> {
  /** The upload of a file that has just been chosen. */
  readonly begin: (file: File) => Upload;
  readonly send: (upload: Upload, preview: boolean) => Promise<Result>;
  readonly onImported: (result: Result) => void;
}

export interface ImportSteps<Upload, Result> {
  readonly reading: Reading<Upload, Result> | undefined;
  readonly busy: boolean;
  readonly error: Error | null;
  readonly choose: (file: File) => void;
  readonly preview: (upload: Upload) => void;
  readonly commit: (upload: Upload) => void;
  readonly clear: () => void;
}

/** So that what is imported is what was previewed, even if the file is saved again. */
async function copyOf(file: File): Promise<File> {
  if (file.size > MAX_SPREADSHEET_BYTES) {
    const most = MAX_SPREADSHEET_BYTES / MB;
    throw new Error(
      say([
        `文件超过 ${most} MB，请删去多余的内容，或分成几个文件`,
        `The file is larger than ${most} MB. Remove what is not needed, or split it.`,
      ]),
    );
  }
  return new File([await file.arrayBuffer()], file.name);
}

/** The steps of an import, one at a time. A step that fails leaves the last reading as it was. */
export function useImportSteps<Upload, Result>({
  begin,
  send,
  onImported,
}: Importing<Upload, Result>): ImportSteps<Upload, Result> {
  type Step = () => Promise<Reading<Upload, Result>>;
  const [reading, setReading] = useState<Reading<Upload, Result>>();
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (step: Step) => step(),
    // An answer may hold passwords, which must not linger in the cache.
    gcTime: 0,
    onSuccess(next) {
      setReading(next);
      if (next.imported) {
        onImported(next.result);
      }
    },
  });
  // The second click of a double click comes before the button is drawn as disabled.
  const running = useRef(false);
  const run = (step: Step): void => {
    if (!running.current) {
      running.current = true;
      mutate(step, { onSettled: () => (running.current = false) });
    }
  };
  const read = async (upload: Upload, preview: boolean): ReturnType<Step> => ({
    upload,
    result: await send(upload, preview),
    imported: !preview,
  });
  return {
    reading,
    busy: isPending,
    error,
    choose(file) {
      setReading(undefined);
      run(async () => read(begin(await copyOf(file)), true));
    },
    preview: (upload) => run(() => read(upload, true)),
    commit: (upload) => run(() => read(upload, false)),
    clear() {
      running.current = false;
      setReading(undefined);
      reset();
    },
  };
}
