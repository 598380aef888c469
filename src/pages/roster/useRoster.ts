import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { MAX_SPREADSHEET_BYTES, MB } from '../../config/files';
import { announceWrite } from '../../dataProvider/rows';
import { say } from '../../i18n/say';
import type { RosterResult } from '../../protocol/programme';
import { diagnose } from '../../resources/diagnose';
import { sendRoster, type Upload } from './calls';

/** What the server made of an upload. */
export interface Reading {
  readonly upload: Upload;
  readonly result: RosterResult;
  readonly imported: boolean;
}

export interface Roster {
  readonly reading: Reading | undefined;
  readonly busy: boolean;
  readonly error: Error | null;
  readonly choose: (file: File) => void;
  readonly preview: (upload: Upload) => void;
  readonly commit: (upload: Upload) => void;
  readonly clear: () => void;
}

/** A copy, so that what is imported is what was previewed even if the file is saved again. */
async function uploadOf(file: File): Promise<Upload> {
  if (file.size > MAX_SPREADSHEET_BYTES) {
    const most = MAX_SPREADSHEET_BYTES / MB;
    throw new Error(
      say([
        `文件超过 ${most} MB，请删去多余的内容，或分成几个文件`,
        `The file is larger than ${most} MB. Remove what is not needed, or split it.`,
      ]),
    );
  }
  return { file: new File([await file.arrayBuffer()], file.name), mapping: {}, withoutIdCard: [] };
}

/** The steps of an import, one at a time. A step that fails leaves the last reading as it was. */
export function useRoster(modelId: number): Roster {
  const [reading, setReading] = useState<Reading>();
  const {
    mutate: run,
    isPending,
    error,
    reset,
  } = useMutation({
    mutationFn: (step: () => Promise<Reading>) => step(),
    onSuccess(next) {
      setReading(next);
      if (next.imported) {
        announceWrite(diagnose.name);
      }
    },
  });
  const send = async (upload: Upload, preview: boolean): Promise<Reading> => ({
    upload,
    result: await sendRoster(modelId, upload, preview),
    imported: !preview,
  });
  return {
    reading,
    busy: isPending,
    error,
    choose(file) {
      setReading(undefined);
      run(async () => send(await uploadOf(file), true));
    },
    preview: (upload) => run(() => send(upload, true)),
    commit: (upload) => run(() => send(upload, false)),
    clear() {
      setReading(undefined);
      reset();
    },
  };
}
