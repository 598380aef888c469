import { useId, type ReactNode } from 'react';
import { filesIn, LOCAL_ADDRESS } from '../../../../engine/core/parseFiles';
import type { UploadedFile } from '../../../../engine/core/wire/files';
import { useSay } from '../../../../engine/web/i18n/say';
import { FileInput } from '../../../../engine/web/widgets/upload/FileInput';
import { examFields } from '../../../../resources/case';
import type { Exam } from './useExam';

/** The current child's photos. A child whose photos are still uploading keeps a hidden input. */
export function Photos({ exam }: { readonly exam: Exam }): ReactNode {
  const say = useSay();
  const id = useId();
  const { caseId, drafts } = exam.desk;
  const isUploading = (one: number): boolean =>
    filesIn(drafts[one]?.changes.photos).some(({ key }) => key.startsWith(LOCAL_ADDRESS));
  return exam.roll
    .filter(({ row }) => row.id === caseId || isUploading(row.id))
    .map((pupil) => {
      const { row } = pupil;
      return (
        <div key={row.id} className="exam-field" hidden={row.id !== caseId}>
          <label htmlFor={id + row.id}>
            {say(['照片（需要联网才能上传）', 'Photos (these need the network)'])}
          </label>
          <FileInput
            control={{ id: id + row.id }}
            field={examFields.photos}
            files={filesIn<UploadedFile>(drafts[row.id]?.changes.photos ?? row.photos)}
            onChange={(photos) => exam.type(pupil, { photos })}
          />
        </div>
      );
    });
}
