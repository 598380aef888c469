// A case's photos. A new one is kept on the device, and is uploaded with its save.
import { useQueries } from '@tanstack/react-query';
import { useId, type ReactNode } from 'react';
import { filesIn, LOCAL_ADDRESS } from '@/engine/core/fileFields';
import { cleanName, type StoredFile, type UploadedFile } from '@/engine/core/wire';
import { useSay } from '@/engine/web/i18n/say';
import FileInput from '@/engine/web/widgets/upload/FileInput';
import { NO_ADDRESS } from '@/engine/web/widgets/upload/Picture';
import { examFields } from '@/resources/case';
import { isOnDevice, readPhoto, takePhoto } from '../queue/photos';
import { queue } from '../queue/state';
import type { RosterEntry } from './roster';
import type { Exam } from './useExam';

/** By a file's first three bytes. The server would refuse any other, but only when it is too late. */
const FORMATS: Readonly<Partial<Record<string, string>>> = {
  '255,216,255': 'image/jpeg',
  '137,80,78': 'image/png',
};

const addresses = new Map<string, string>();

async function addressOf(key: string): Promise<string> {
  const blob = addresses.has(key) ? undefined : await readPhoto(queue.owner, key);
  if (blob) {
    addresses.set(key, URL.createObjectURL(blob));
  }
  // One that is lost is still listed, so that it can be removed.
  return addresses.get(key) ?? NO_ADDRESS;
}

async function keepOnDevice(file: File): Promise<UploadedFile> {
  // Copied, since a camera's file may be gone before the network is back.
  const bytes = await file.arrayBuffer();
  const mime = FORMATS[new Uint8Array(bytes.slice(0, 3)).join()];
  const key = mime ? await takePhoto(queue.owner, new Blob([bytes], { type: mime })) : '';
  const url = key && (await addressOf(key));
  return { key, url, name: cleanName(file.name), size: file.size, mime: mime ?? '', type: 'image' };
}

/** An address on the device ends with the page, so no draft or save holds one. */
function storable({ url, ...file }: UploadedFile): StoredFile {
  return isOnDevice(file) ? file : ({ ...file, url } as StoredFile);
}

interface Props {
  readonly exam: Exam;
  readonly entry: RosterEntry;
}

function PhotoInput({ exam, entry }: Props): ReactNode {
  const say = useSay();
  const id = useId();
  const { caseId, drafts } = exam.editor;
  const { row } = entry;
  const photos = filesIn<UploadedFile>(drafts[row.id]?.changes.photos ?? row.photos);
  useQueries({
    queries: photos
      .filter(isOnDevice)
      .map(({ key }) => ({ queryKey: ['photo', key], queryFn: () => addressOf(key) })),
    combine: (results) => results.map(({ data }) => data),
  });
  const shown = photos.map((photo) =>
    isOnDevice(photo) ? { ...photo, url: addresses.get(photo.key) ?? NO_ADDRESS } : photo,
  );
  return (
    <div className="exam-field" hidden={row.id !== caseId}>
      <label htmlFor={id}>{say(examFields.photos.label)}</label>
      <FileInput
        control={{ id }}
        field={examFields.photos}
        files={shown}
        upload={keepOnDevice}
        onChange={(files) => exam.type(entry, { photos: files.map(storable) })}
      />
    </div>
  );
}

/** The current child's photos. A child whose photos are still being stored keeps a hidden input. */
export function Photos({ exam }: Pick<Props, 'exam'>): ReactNode {
  const { caseId, drafts } = exam.editor;
  const isStoring = (one: number): boolean =>
    filesIn(drafts[one]?.changes.photos).some(({ key }) => key.startsWith(LOCAL_ADDRESS));
  return exam.roster
    .filter(({ row }) => row.id === caseId || isStoring(row.id))
    .map((entry) => <PhotoInput key={entry.row.id} exam={exam} entry={entry} />);
}
